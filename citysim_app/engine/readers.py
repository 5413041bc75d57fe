"""The models beside the one that decides: the voice, and its helpers. Each starts when it is first needed."""

from collections.abc import Callable, Iterable, Mapping

from citysim_app.engine.machine import memory_bytes
from citysim_app.engine.model_watch import ModelFailedError, ModelWatch
from citysim_app.engine.settings import AUTOMATIC, Settings
from citysim_app.errors import CitySimError
from citysim_app.llm import (
    PRESETS,
    ModelService,
    ModelSpec,
    ModelState,
    ModelStatus,
    identity,
    is_stored,
    resolve_model,
)
from citysim_app.minds.running import work

# With `large`, all processes take under 4.5 GB. What is sold as 8 GB shows as somewhat less.
MEMORY_FOR_LARGE_BYTES = 7_000_000_000
SECOND_LARGE_BYTES = 2_300_000_000
VOICE_FIX = "Put that right, or choose another with --voice."


class OnDemand:
    def __init__(self, spec: ModelSpec, start: Callable[[ModelSpec], ModelService]) -> None:
        self.spec, self._start = spec, start
        self._service: ModelService | None = None

    def __call__(self) -> ModelService:
        self._service = self._service or self._start(self.spec)
        return self._service

    def retry_now(self) -> None:
        if self._service:
            self._service.retry_now()

    def use_threads(self, count: int) -> None:
        if self._service:
            self._service.threads = count

    @property
    def status(self) -> ModelStatus | None:
        """None until it has been needed."""
        return self._service.status if self._service else None

    def close(self) -> None:
        if self._service:
            self._service.close()


class Voice:
    """The model that writes what people read, where that is another than the one that decides."""

    def __init__(self, service: OnDemand) -> None:
        self.service, self.spec, self.name = service, service.spec, service.spec.name
        self._watch = ModelWatch()
        self.at_work = work.Voice(self.name, service, self._watch.tally)

    @property
    def status(self) -> ModelStatus:
        return self.service.status or ModelStatus(ModelState.LOADING, f"{self.name} waits until it is needed")

    @property
    def ready(self) -> bool:
        return self.status.state is ModelState.READY

    @property
    def trouble(self) -> str | None:
        return self._watch.trouble and f"{self.name}, the voice: {self._watch.trouble}"

    def check(self, *, is_idle: bool) -> None:
        """Raises if it has been needed and has never worked, or has stopped for good."""
        try:
            self._watch.check(self.status, is_idle=is_idle)
        except ModelFailedError as error:
            raise ModelFailedError(f"{self.name}, the voice: {error.cause}", VOICE_FIX) from None


def language_model(name: str) -> ModelSpec | None:
    spec = identity.located(named) if (named := resolve_model(name)) else None
    if spec and spec.embeds:
        raise CitySimError("That model only compares sentences. Choose another, such as small.")
    return spec


def large_is_at_hand() -> bool:
    return is_stored(PRESETS["large"]) and memory_bytes() >= MEMORY_FOR_LARGE_BYTES


def _is_lesser(model: ModelSpec | None) -> bool:
    return model is not None and (model.is_small or model == PRESETS["standard"])


def large_is_worth_offering(model: ModelSpec | None, voice: str | None) -> bool:
    """It would be the voice if only it were stored."""
    is_wanted = voice == AUTOMATIC and _is_lesser(model) and memory_bytes() >= MEMORY_FOR_LARGE_BYTES
    return is_wanted and not is_stored(PRESETS["large"])


def best_at_hand(settings: Settings) -> str:
    """For surveys, where a small model hardly reads the profile. Nothing larger is downloaded unasked."""
    spec = resolve_model(settings.model)
    if (spec is None or _is_lesser(spec)) and large_is_at_hand():
        return "large"
    return settings.model if spec else "small"


def lacks_room_for_large(in_use: Iterable[ModelSpec | None]) -> bool:
    """In another process, beside a window that has one already."""
    return PRESETS["large"] in in_use and memory_bytes() < MEMORY_FOR_LARGE_BYTES + SECOND_LARGE_BYTES


def best_beside(in_use: Mapping[str, ModelSpec | None]) -> str:
    """As `best_at_hand`, beside a window with these models, by name. No other server is chosen."""
    own = {name: spec for name, spec in in_use.items() if spec and spec != PRESETS["large"]}
    if capable := [name for name, spec in own.items() if not _is_lesser(spec)]:
        return capable[0]
    has_large = large_is_at_hand() or PRESETS["large"] in in_use.values()
    if has_large and not lacks_room_for_large(in_use.values()):
        return "large"
    return min(own, key=lambda name: own[name].is_small, default="small")


def voice_beside(model: ModelSpec | None, voice: str | None) -> ModelSpec | None:
    """None if the deciding model does everything. Nothing is downloaded that was not named."""
    if voice is not None and voice.strip().lower() == AUTOMATIC:
        return PRESETS["large"] if _is_lesser(model) and large_is_at_hand() else None
    spec = None if voice is None else language_model(voice)
    return None if spec == model else spec


def chosen(settings: Settings, model: str | None, voice: str | None) -> tuple[str, str | None]:
    """What `--model` and `--voice` come to. Given alone, the model does everything."""
    if model is None:
        return settings.model, settings.voice if voice is None else voice
    return model, voice
