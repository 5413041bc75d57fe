"""The automatic mode: on a hard error, go back to before its cause and take another way.

The world is deterministic, so each retry changes something. Retries are played on a copy, and only one that
works is played again in the file, as ordinary commands on a new branch.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from citysim_app.correction.audit import Finding, Kind, LiveAudit, state
from citysim_app.correction.audit.live import minutes_between_inspections
from citysim_app.correction.repairs import Choice
from citysim_app.engine import thinking as running
from citysim_app.engine.city import City
from citysim_app.engine.explanations import Decision
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.history.carrying import Carried, carried_by_story
from citysim_app.world.commands import Command
from citysim_app.world.commands.model import Answer, Appraise, FitInstinct, Gauge, Reflect, Say, Think
from citysim_app.world.commands.press import Publish
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step
from citysim_app.world.views.population import Residents

MOST_RETRIES = 6
MOST_REPAIRS_A_DAY = 12
FAILED_BRANCHES_KEPT = 5
FAILED = "failed-at-"
LOOK_BACK_MINUTES = clock.DAY
# A retry has to get this far beyond the error, or it has only put it off.
PROOF_MINUTES = 30
# They belong to one question, chat or moment, which another course of events does not have.
OF_THE_MOMENT = Answer | Think | Say | Reflect | Publish
OF_THE_MODEL = OF_THE_MOMENT | Appraise | FitInstinct | Gauge

Log = dict[int, list[Command]]
Script = dict[int, list[Carried]]


class GaveUp(CitySimError):
    """No retry worked. The world is sound, and as it was just before the error."""


@dataclass(frozen=True)
class Repair:
    error: Finding
    back_to_tick: int
    remedy: str
    retries: int
    # None where the log was sound, so that there is no other course to keep.
    failed_branch: str | None

    @property
    def text(self) -> str:
        kept = f" What failed is kept as the branch {self.failed_branch}." if self.failed_branch else ""
        return f"{self.error.text} Went back to {clock.date_text(self.back_to_tick)} and {self.remedy}.{kept}"


@dataclass(frozen=True)
class _Retry:
    tick: int
    remedy: str
    left_out: Command | None = None
    added: list[Command] = field(default_factory=list)
    # Whether events may then take another course.
    diverges: bool = True

    def script(self, log: Log, world: World) -> Script:
        """`world` is the one that the log led to."""

        def stays(tick: int, command: Command) -> bool:
            is_void = self.diverges and tick > self.tick and isinstance(command, OF_THE_MOMENT)
            return command is not self.left_out and not is_void

        kept = {tick: [one for one in given if stays(tick, one)] for tick, given in log.items()}
        kept[self.tick] = kept.get(self.tick, []) + self.added
        return {tick: [carried_by_story(one, world) for one in given] for tick, given in kept.items()}


class AutoFix:
    """Call `step` in place of `city.step`. A repair leaves the clock where it was, and joins `repairs`."""

    def __init__(self, city: City, thinking: Thinking | None = None, *, retries: int = MOST_RETRIES) -> None:
        self.city, self.thinking, self._retries = city, thinking, retries
        self.repairs: list[Repair] = []
        self._watch_from_now()

    def _watch_from_now(self) -> None:
        self._audit, self._world = LiveAudit(since=self.city.tick), self.city.world

    def step(self) -> None:
        city = self.city
        if city.world is not self._world:
            self._watch_from_now()
        tick = city.tick + 1
        try:
            city.step()
        except Exception as error:
            if not city.interrupted:
                raise
            city.recover()
            text = f"The minute could not be played ({type(error).__name__}: {error})."
            self._repair(Finding(tick, None, Kind.BROKEN_INVARIANT, text, hard=True), tick)
        if tick % minutes_between_inspections(city.world) == 0:
            self._check_the_state()
        if tick % clock.HOUR == 0:
            self._check_the_words()

    def run(self, minutes: int, should_go_on: Callable[[], bool] = lambda: True) -> None:
        running.run(self.city, minutes, self.thinking, should_go_on, self.step)
        self._check_the_state()
        self._check_the_words()
        self.city.save()

    def _check_the_state(self) -> None:
        if faults := state.faults(self.city.world):
            self._repair(max(faults, key=lambda fault: fault.resident is not None), self.city.tick)

    def _check_the_words(self) -> None:
        while True:
            self._audit.catch_up(self.city)
            error = next((one for one in self._audit.findings if one.hard and one.words), None)
            if error is None:
                return
            self._repair(error, self.city.tick)
            if self.thinking is not None and isinstance(error.words, Think):
                self.thinking.think_now(self.city, error.words.resident)

    def _repair(self, error: Finding, end: int) -> None:
        city = self.city
        lately = [repair for repair in self.repairs if 0 <= end - repair.error.tick < clock.DAY]
        if len(lately) >= MOST_REPAIRS_A_DAY:
            raise self._give_up(error, f"It has already made {len(lately)} repairs within a game day.")
        city.flush()
        log = city.archive.commands(city.branch, max(error.tick - 2 * LOOK_BACK_MINUTES, 0), city.tick)
        tried = 0
        for tried, retry in enumerate(itertools.islice(self._ways_round(error, log), self._retries), 1):
            script = retry.script(log, city.world)
            if _works(city.past(retry.tick), script, end):
                failed = self._branch_off(retry.tick, error)
                _play(city.world, city.do, city.step, script, retry.tick, end)
                self._world, kept = city.world, bool(retry.left_out or retry.added)
                if not kept:
                    with contextlib.suppress(CitySimError):  # it holds a save state
                        city.delete_branch(failed)
                self.repairs.append(Repair(error, retry.tick, retry.remedy, tried, failed if kept else None))
                return
        raise self._give_up(error, f"It tried {tried} ways round, and none worked.")

    def _ways_round(self, error: Finding, log: Log) -> Iterator[_Retry]:
        """The least change first, then further and further back."""
        if error.words:
            for command in log.get(error.tick, []):
                if command == error.words:
                    yield _Retry(error.tick, "left those words out", command, diverges=False)
            return
        sound = self._last_sound_tick(error)
        if sound is None:
            return
        as_before = _Retry(sound, "rebuilt the state from the log", diverges=False)
        # It differs only if the error came from outside the log, so it is no retry otherwise.
        if _works(self.city.past(sound), as_before.script(log, self.city.world), error.tick):
            yield as_before
        omissions = [
            _Retry(tick, f"left out the command {command.type} given then", command)
            for tick, given in sorted(log.items(), reverse=True)
            for command in reversed(given)
            if not isinstance(command, Think | Say) and tick >= error.tick - LOOK_BACK_MINUTES
        ]
        # The model's commands come all the time, so an older one is seldom the cause.
        omissions.sort(key=lambda retry: isinstance(retry.left_out, OF_THE_MODEL) and retry.tick < sound)
        for pair in itertools.zip_longest(self._overrulings(error), omissions):
            yield from filter(None, pair)

    def _latest_choices(self, error: Finding) -> Iterator[tuple[int, Decision]]:
        """The resident's or, where the error is nobody's, those of whoever last began something."""
        city = self.city
        if error.resident is not None:
            suspects, count = [error.resident], 2 * self._retries
        else:
            living = city.world.living
            began = Residents(city.world, living).started_tick
            suspects, count = living[np.argsort(-began, kind="stable")].tolist(), 1
        for who in suspects[: 2 * self._retries]:
            yield from ((who, decision) for decision in city.why(who, until_tick=error.tick, count=count))

    def _overrulings(self, error: Finding) -> Iterator[_Retry]:
        for who, decision in self._latest_choices(error):
            others = [option for option in decision.options if not option.chosen]
            if others and 0 < decision.tick >= error.tick - LOOK_BACK_MINUTES:
                other = max(others, key=lambda option: option.share)
                name = wording.full_name(self.city.world, who)
                remedy = f"had {name} {other.text} and not {decision.choice}"
                yield _Retry(decision.tick - 1, remedy, added=[Choice(who, decision).overrule(other)])

    def _last_sound_tick(self, error: Finding) -> int | None:
        interval = minutes_between_inspections(self.city.world)
        for back in (interval, clock.HOUR, 6 * clock.HOUR, LOOK_BACK_MINUTES):
            tick = max(min(error.tick - back, self.city.tick), 0)
            if not state.faults(self.city.past(tick)):
                return tick
        return None

    def _branch_off(self, tick: int, error: Finding) -> str:
        """The branch that is played keeps its name. Returns that of the one that is left."""
        city, name = self.city, self.city.branch.name
        taken = {branch.name for branch in city.branches}
        names = (f"{FAILED}{error.tick}" + f"-{number}" * (number > 1) for number in itertools.count(1))
        failed = next(each for each in names if each not in taken)
        city.rewind(tick, failed)
        spare = next(each for each in names if each not in taken)
        for old, new in ((name, spare), (failed, name), (spare, failed)):
            city.rename_branch(old, new)
        others = [one.name for one in city.branches if one != city.branch]
        old_failures = [other for other in others if other.startswith(FAILED)]
        for old in old_failures[:-FAILED_BRANCHES_KEPT]:
            with contextlib.suppress(CitySimError):  # it holds a save state
                city.delete_branch(old)
        return failed

    def _give_up(self, error: Finding, why: str) -> GaveUp:
        city, left = self.city, ""
        if state.faults(city.world):
            if (sound := self._last_sound_tick(error)) is None:
                left = " It was already so a day before, and has been left as it is."
            else:
                failed = self._branch_off(sound, error)
                left = f" What failed, with any commands since, is the branch {failed}."
        city.save()
        self._watch_from_now()
        return GaveUp(
            f"Automatic fixing stopped at tick {error.tick}: {error.text} {why} The world is saved at tick "
            f"{city.tick}.{left} Rewind further and change something, or go on without automatic fixing."
        )


def _play(
    world: World,
    do: Callable[[Command], object],
    advance: Callable[[], None],
    script: Script,
    start: int,
    end: int,
) -> None:
    for tick in range(start, end + 1):
        for command in script.get(tick, ()):
            # One that rested on what was left out no longer applies.
            with contextlib.suppress(CitySimError):
                do(command.meant_in(world))
        if tick < end:
            advance()


def _works(world: World, script: Script, end: int) -> bool:
    def advance() -> None:
        step(world)
        world.happenings.clear()
        is_due = world.tick == end or world.tick % minutes_between_inspections(world) == 0
        if is_due and state.faults(world):
            raise RuntimeError("a hard error")

    try:
        _play(world, lambda command: command.apply(world), advance, script, world.tick, end + PROOF_MINUTES)
    except Exception:  # noqa: BLE001 - whatever goes wrong on the copy, this way does not work
        return False
    return True
