"""When work without a window gives a model up. Habit would pass for the model's result, so none stands in."""

import time

from citysim_app.errors import CitySimError
from citysim_app.llm import ModelState, ModelStatus
from citysim_app.minds.running.work import Tally

PATIENCE_SECONDS = 60.0
MOST_FAILURES_IN_A_ROW = 12
UNCHANGED = "The world is as it was. "


class ModelFailedError(CitySimError):
    """The model that was asked for cannot be used. `cause` says why, without what was kept."""

    def __init__(self, cause: str, outcome: str = "Put that right, or choose another with --model.") -> None:
        self.cause = cause.rstrip(".")
        super().__init__(f"The model cannot be used: {self.cause}. {outcome}")
        self.outcome = outcome

    def before_any_play(self) -> "ModelFailedError":
        return ModelFailedError(self.cause, UNCHANGED + self.outcome.removeprefix(UNCHANGED))

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        """An experiment's runs raise it in other processes."""
        return type(self), (self.cause, self.outcome)


class ModelWatch:
    def __init__(self) -> None:
        self.tally = Tally()
        self._identity = self._last_outage = ""
        # How many answers there had been when the trouble began, and when patience ends.
        self._patience = -1, 0.0

    @property
    def trouble(self) -> str | None:
        tally = self.tally
        if tally.failures:
            return f"{tally.failures} of {tally.answers + tally.failures} calls failed. {tally.last_failure}"
        if tally.empty_texts and not tally.texts:
            return "The model sent only empty text."
        return f"The model was waited for, after this: {self._last_outage}." if self._last_outage else None

    def note(self, status: ModelStatus) -> None:
        """Only a model that has once been ready is waited for."""
        self._identity = self._identity or status.identity

    def check(self, status: ModelStatus, *, is_idle: bool) -> None:
        """Raises ModelFailedError, unless the model works or may soon work again."""
        tally = self.tally
        self.note(status)
        if status.state is ModelState.UNAVAILABLE:
            if self._patience[0] != tally.answers:
                self._patience = tally.answers, time.monotonic() + PATIENCE_SECONDS
            if not self._identity or status.retry_at is None or status.retry_at > self._patience[1]:
                raise ModelFailedError(status.cause or status.message)
            self._last_outage = status.cause
        elif status.identity not in ("", self._identity):
            raise ModelFailedError("Another model has taken its place")
        elif tally.failures_in_a_row >= (1 if is_idle and not tally.answers else MOST_FAILURES_IN_A_ROW):
            tally.failures_in_a_row = 0
            raise ModelFailedError(tally.last_failure)
