"""The models' lifetimes: starting, changing, waiting for and closing them."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

from citysim_app.engine import readers
from citysim_app.engine.adapters import Fitting
from citysim_app.engine.model_watch import ModelFailedError, ModelWatch
from citysim_app.engine.readers import Voice
from citysim_app.engine.settings import Settings, load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import CHECKER, EMBEDDER, ENCODER, ModelService, ModelSpec, ModelState, ModelStatus
from citysim_app.llm.turns import Turns

NO_MODEL = ModelStatus(ModelState.UNAVAILABLE, "No model is chosen", None, 0)
SETTLED = (ModelState.READY, ModelState.UNAVAILABLE)
WAIT_SECONDS = 0.2
ENCODER_FIX = (
    "Put that right, and get it with `citysim model fetch encoder`. Or name the effects with --effect."
)


class Models(ABC):
    def __init__(
        self,
        model: str,
        settings: Settings | None = None,
        *,
        voice: str | None = None,
        beside_a_window: bool = False,
        service: ModelService | None = None,
    ) -> None:
        settings = settings or load_settings()
        if not beside_a_window:
            settings.check_spelling()
        self.model = model
        self.spec = spec = readers.language_model(model)
        voiced = readers.voice_beside(spec, voice)
        self.name = spec.name if spec else "none"
        self._settings = settings
        self._threads = settings.model_threads(beside_a_window=beside_a_window)
        self._turns = Turns()
        # As it was named, and the model that this comes to.
        self.chosen_voice, self.voice = voice, self._voice_of(voiced)
        self._encoder = readers.OnDemand(ENCODER, lambda spec: ModelService(spec, threads=1))
        self._checker = readers.OnDemand(CHECKER, lambda spec: ModelService(spec, threads=1))
        # Set while the player has yet to accept that prompts leave the machine.
        self.is_withheld = False
        self.service = service
        if spec and not service:
            self.service = self._start(spec, waits=bool(spec.remote_host))
        self._beside_a_window, self._watch = beside_a_window, ModelWatch()
        # `fitting.adapter` is the world's adapter while it is in use, and `fitting.note` says why one is not.
        self.fitting = Fitting(spec)
        self._embedder: ModelService | None = None
        self._reloading = ""

    @property
    @abstractmethod
    def idle(self) -> bool: ...

    @abstractmethod
    def _part_with_the_voice(self) -> None:
        """Called just before it is closed."""

    def _start(self, spec: ModelSpec, **options: Any) -> ModelService:
        return ModelService(spec, threads=self._threads, turns=self._turns, **options)

    def _voice_of(self, spec: ModelSpec | None) -> Voice | None:
        return Voice(readers.OnDemand(spec, self._start)) if spec else None

    @property
    def _writer(self) -> Voice | None:
        """The voice, unless the deciding model stands in for it."""
        stands_in = self._beside_a_window and self.service and self.voice and not self.voice.ready
        return None if stands_in else self.voice

    @property
    def voice_name(self) -> str:
        """Of the model that writes just now."""
        return writer.name if (writer := self._writer) else self.name

    @property
    def remote_hosts(self) -> set[str]:
        specs = self.spec, self.voice.spec if self.voice else None
        return {spec.remote_host for spec in specs if spec and spec.remote_host}

    def change_voice(self, voice: str | None) -> None:
        """The model that decides goes on. If the new voice is refused, so does the old."""
        spec, old = readers.voice_beside(self.spec, voice), self.voice
        self.chosen_voice = voice
        if spec != (old.spec if old else None):
            self._part_with_the_voice()
            self.voice = self._voice_of(spec)
            if old:
                old.service.close()

    def leave_a_core(self, for_drawing: bool) -> None:
        """A window whose picture stands still needs none."""
        self._threads = self._settings.model_threads(beside_a_window=for_drawing)
        if self.service:
            self.service.threads = self._threads
        if self.voice:
            self.voice.service.use_threads(self._threads)

    def start_models(self) -> None:
        """For a window, once prompts may be sent. The voice comes last, so that the town starts soon."""
        if self.service:
            self.service.begin()
        if self.voice and self.settled:
            self.voice.service()
        if self.ready and self.settled:
            # The first thought and the first line that is typed should not wait for these.
            self._checker()
            self._encoder()
        if self.status.state is ModelState.BUILDING:
            self._fetch_the_others()

    def _fetch_the_others(self) -> None:
        """While llama.cpp is built, one after the other, so that nothing is left to wait for after it."""
        self._embedder = self._embedder or ModelService(EMBEDDER, threads=1)
        for before, after in (self._embedder, self._encoder), (self._encoder, self._checker):
            if before.status and before.status.state is ModelState.BUILDING:
                after()

    def _load_again(self) -> None:
        """With the adapter that is now in use."""
        if self.spec and self.service:
            self._reloading = self._identity()
            self.service.close()
            self.service = self._start(self.spec, adapter=self.fitting.file)

    def __repr__(self) -> str:
        voice = f", with the voice {self.voice.name}" if self.voice else ""
        state = f": {self.status.state.name.lower()}" * bool(self.service)
        return f"<{type(self).__name__} {self.name}{voice}{state}>"

    @property
    def warning(self) -> str | None:
        """To be shown before any prompt is sent."""
        host = " and ".join(sorted(self.remote_hosts))
        return f"Prompts, with residents' memories and your news, will be sent to {host}." if host else None

    def refuse_if_withheld(self) -> None:
        if self.is_withheld:
            raise CitySimError(f"{self.warning} Close this and press Space first.")

    @property
    def status(self) -> ModelStatus:
        return self.service.status if self.service else NO_MODEL

    @property
    def ready(self) -> bool:
        return self.status.state is ModelState.READY

    @property
    def answers_given(self) -> int:
        """By the model and the voice, since they started."""
        return self._watch.tally.answers + (self.voice.at_work.tally.answers if self.voice else 0)

    @property
    def trouble(self) -> str | None:
        """What has gone wrong with a model that was not given up."""
        return self._watch.trouble or (self.voice.trouble if self.voice else None)

    @property
    def embedder_status(self) -> ModelStatus:
        """It starts once the model is ready. Without it, recall goes by recency and importance alone."""
        if self._embedder is None and self.ready:
            self._embedder = ModelService(EMBEDDER, threads=1)
        return self._embedder.status if self._embedder else NO_MODEL

    def _embedder_if_ready(self) -> ModelService | None:
        return (
            self._embedder if self.embedder_status.state in (ModelState.READY, ModelState.LOADING) else None
        )

    def _checker_if_ready(self) -> ModelService | None:
        """A window's words do not wait for a download. Without it, they are checked more strictly."""
        checker = self._checker()
        return None if self._beside_a_window and checker.status.state is not ModelState.READY else checker

    @property
    def settled(self) -> bool:
        """Both models are ready, or known to be unavailable."""
        return self.status.state in SETTLED and self.embedder_status.state in SETTLED

    @property
    def can_read(self) -> bool:
        return bool(self.service or self.voice)

    @property
    def reading_status(self) -> ModelStatus:
        """Of whichever model a reading has to wait for, or has failed by."""
        needed = self._encoder.status, writer.service.status if (writer := self._writer) else self.status
        waited_for = [status for status in needed if status and status.state is not ModelState.READY]
        return waited_for[0] if waited_for else ModelStatus(ModelState.READY, f"{self.voice_name} reads")

    def _identity(self) -> str:
        """Known while the model is ready, or is only being loaded again with another adapter."""
        if (status := self.status).state in SETTLED:
            self._reloading = ""
        return status.identity or self._reloading

    def _fitted(self, model: str) -> str:
        """With an adapter it is another model, with its own cache of scores and its own lessons."""
        return f"{model}+{self.fitting.stamp}" if model and self.fitting.adapter else model

    def check(self) -> None:
        """Raises ModelFailedError if the model has never worked, or has stopped for good."""
        if self.service:
            self._watch.check(self.status, is_idle=self.idle)
        if writer := self._writer:
            writer.check(is_idle=self.idle)
        if (status := self._encoder.status) and status.state is ModelState.UNAVAILABLE:
            raise ModelFailedError(
                f"{ENCODER.name}, which reads typed sentences: {status.cause}", ENCODER_FIX
            )

    def wait_for_model(self, seconds: float) -> None:
        if self.status.state is ModelState.UNAVAILABLE:
            time.sleep(seconds)
        elif service := self._embedder or self.service:
            (self.service if self.service and not self.ready else service).wait_until_settled(seconds)

    def wait_until_settled(self, on_status: Callable[[ModelStatus], None] = lambda status: None) -> None:
        while not self.settled:
            on_status(self.embedder_status if self.ready else self.status)
            self.wait_for_model(WAIT_SECONDS)
        self._watch.note(self.status)

    def wait_for_voice(self, on_status: Callable[[ModelStatus], None] = lambda status: None) -> None:
        """For work without a window that will need words. Raises ModelFailedError if they cannot be had."""
        if self.voice:
            while (status := self.voice.service().wait_until_settled(WAIT_SECONDS)).state not in SETTLED:
                on_status(status)
            self.voice.check(is_idle=True)

    def is_at_hand(self) -> bool:
        """Whether a clock that waits may go on. If not, a moment has been waited. Raises as `check`."""
        self.check()
        if not (at_hand := self.service is None or (self.ready and self.settled)):
            self.wait_for_model(WAIT_SECONDS)
        elif self.service and (writer := self._writer) and not (at_hand := writer.ready):
            writer.service()
            time.sleep(WAIT_SECONDS)
        return at_hand

    def close(self) -> None:
        helpers = self._embedder, self._encoder, self._checker
        for service in (self.service, self.voice and self.voice.service, *helpers):
            if service:
                service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
