"""The models beside the one that decides: the voice, and the encoder. Each starts when it is first needed."""

from collections.abc import Callable

from citysim_app.engine.machine import memory_bytes
from citysim_app.engine.settings import AUTOMATIC, Settings
from citysim_app.errors import CitySimError
from citysim_app.llm import PRESETS, ModelService, ModelSpec, ModelStatus, identity, is_stored, resolve_model

# `large` takes 3.5 GB while it runs. What is sold as 8 GB shows as somewhat less.
MEMORY_FOR_LARGE_BYTES = 7_000_000_000


class OnDemand:
    def __init__(self, spec: ModelSpec, start: Callable[[ModelSpec], ModelService]) -> None:
        self.spec, self._start = spec, start
        self._service: ModelService | None = None

    def __call__(self) -> ModelService:
        self._service = self._service or self._start(self.spec)
        return self._service

    @property
    def status(self) -> ModelStatus | None:
        """None until it has been needed."""
        return self._service.status if self._service else None

    def close(self) -> None:
        if self._service:
            self._service.close()


def language_model(name: str) -> ModelSpec | None:
    spec = identity.located(named) if (named := resolve_model(name)) else None
    if spec and spec.embeds:
        raise CitySimError("That model only compares sentences. Choose another, such as small.")
    return spec


def large_is_at_hand() -> bool:
    return is_stored(PRESETS["large"]) and memory_bytes() >= MEMORY_FOR_LARGE_BYTES


def voice_beside(model: ModelSpec | None, voice: str | None) -> ModelSpec | None:
    """None if the deciding model does everything. Nothing is downloaded that was not named."""
    if voice is not None and voice.strip().lower() == AUTOMATIC:
        is_lesser = model is not None and (model.is_small or model == PRESETS["standard"])
        return PRESETS["large"] if is_lesser and large_is_at_hand() else None
    spec = None if voice is None else language_model(voice)
    return None if spec == model else spec


def chosen(settings: Settings, model: str | None, voice: str | None) -> tuple[str, str | None]:
    """What `--model` and `--voice` come to. Given alone, the model does everything."""
    if model is None:
        return settings.model, settings.voice if voice is None else voice
    return model, voice
