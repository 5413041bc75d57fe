"""The audit, the judge and tuning, which go on in the background of a game."""

from collections.abc import Callable, Sequence

from citysim_app.correction.audit import Finding, LiveAudit
from citysim_app.correction.audit.live import MOST_FOR_CHECKPOINTS
from citysim_app.correction.judge import Judging
from citysim_app.correction.rollback import AutoFix
from citysim_app.correction.tuning.rounds import Tuning
from citysim_app.engine.adapters import Method
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.labels import Call
from citysim_app.ui.widgets.words import counted
from citysim_app.world.core.clock import HOUR


class Corrections:
    """For one city. `thinking` gives the model in use, which may be swapped."""

    def __init__(
        self,
        city: City,
        thinking: Callable[[], Thinking],
        settings: Settings,
        tell: Callable[[str, bool], None],
    ) -> None:
        self._city, self._thinking, self._settings, self._tell = city, thinking, settings, tell
        self._audit = LiveAudit()
        self._automatic: AutoFix | None = None
        self.judging: Judging | None = None
        self._judge: Thinking | None = None
        self._warned = False
        # The latest round, and whether it is still under way.
        self.tuning: Tuning | None = None
        self.is_tuning = False
        self._is_reading = False

    @property
    def at_work(self) -> bool:
        """It wants `update` to be called often."""
        return self._is_reading or self.judging is not None

    @property
    def findings(self) -> Sequence[Finding]:
        return self._audit.findings

    @property
    def unread(self) -> str:
        """Why the findings may not be all that there are, or nothing."""
        city, audit = self._city, self._audit
        if audit.trouble:
            return f"The past cannot be read, so only the present is checked. {audit.trouble}"
        if city.tick - audit.audited_tick > HOUR:
            return f"Still reading the past: {100 * audit.audited_tick // city.tick}% so far."
        if city.world.population > MOST_FOR_CHECKPOINTS:
            return "In a city this large, old states and words are left to Audit, under This world."
        return ""

    @property
    def automatic(self) -> bool:
        return self._automatic is not None

    def toggle_automatic(self) -> None:
        self._automatic = None if self._automatic else AutoFix(self._city)

    def step(self) -> bool:
        """One minute of the city. Returns whether it took a repair."""
        if (fixer := self._automatic) is None:
            self._city.step()
            return False
        fixer.thinking, before = self._thinking(), len(fixer.repairs)
        fixer.step()
        for repair in fixer.repairs[before:]:
            self._tell(repair.text, False)
        return len(fixer.repairs) > before

    def update(self) -> None:
        read_to = self._audit.audited_tick
        self._audit.update(self._city)
        self._is_reading = self._audit.audited_tick != read_to
        if judging := self.judging:
            judging.poll()
            if judging.done:
                self.stop_judging()
                revised = counted(sum(label.corrects for label in judging.labels), "revision")
                scored = counted(len(judging.labels), "answer")
                done = f"The judge has scored {scored}, and proposes {revised}."
                self._tell(" ".join([done, *judging.failures[:1]]), bool(judging.failures))
        if self.is_tuning and self.tuning and self.tuning.poll():
            self.is_tuning, result, error = False, self.tuning.result, self.tuning.error
            self._tell(result.reason if result else str(error or "Tuning was cancelled."), bool(error))

    def judge(self, calls: Sequence[Call]) -> None:
        if not calls:
            raise CitySimError("All of these have labels. Mark some with Space to have them judged again.")
        self.stop_judging()
        if self._settings.judge:
            self._judge = Thinking(self._settings.judge, self._settings, beside_a_window=True)
        judge = self._judge or self._thinking()
        if (warning := judge.warning) and not self._warned:
            self._warned = True
            self.stop_judging()
            raise CitySimError(f"{warning} Ask the judge again to go on.")
        self.judging = Judging(self._city, judge, calls)

    def stop_judging(self) -> None:
        if self.judging:
            self.judging.cancel()
        if self._judge:
            self._judge.close()
        self.judging = self._judge = None

    def tune(self, method: Method) -> None:
        model, settings = self._thinking().model, self._settings
        self.tuning = Tuning(self._city, model, method, install=True, settings=settings, beside_a_window=True)
        self.is_tuning = True

    def close(self) -> None:
        self.stop_judging()
        if self.tuning:
            with self.tuning:
                self.is_tuning = False
