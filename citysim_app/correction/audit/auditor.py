"""Takes every check through a branch's past, in pieces small enough to fit between two frames."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from citysim_app.correction.audit import behaviour, character, choices, claims, past, state, tracking
from citysim_app.correction.audit.findings import Finding, Kind, Words, speaker_of
from citysim_app.correction.audit.grounds import Grounds
from citysim_app.correction.audit.repetition import Repetitions, matters_of
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history import model_log, upgrading
from citysim_app.history.archive import Checkpoint
from citysim_app.history.packing import DamagedError
from citysim_app.world.commands.model import Think
from citysim_app.world.core.arrays import NEVER
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

# An audit that starts late first reads this far back, for what was building up.
RUN_UP_MINUTES = 2 * DAY
# An error that is seen again within this long is the same one going on.
SAME_ERROR_MINUTES = DAY
# The present tells what a resident knew this long ago.
RECENT_MINUTES = 3 * HOUR
# How long before its words a model may have been asked for them.
WRITING_MINUTES = 2 * HOUR
MOST_OF_A_KIND = 1000

Pieces = Iterator[None]


@dataclass(frozen=True)
class Audit:
    findings: list[Finding]
    checked: dict[str, int]
    # Of each kind, how many there were beyond the latest MOST_OF_A_KIND.
    left_out: dict[str, int]


class Auditor:
    def __init__(self, city: City, since: int = 0, *, loads_checkpoints: bool = True) -> None:
        self._city, self.since, self._loads_checkpoints = city, since, loads_checkpoints
        # All has been read up to the step that reaches this tick, and so many of the commands given at it.
        self.tick, self._commands_read = max(since - RUN_UP_MINUTES, 0), 0
        self.checked: Counter[str] = Counter()
        self.left_out: Counter[str] = Counter()
        self.revision = 0
        self._found: dict[Kind, list[Finding]] = defaultdict(list)
        self._seen: dict[tuple[int | None, Kind, str], tuple[int, int]] = {}
        self._watches: dict[str, list[tracking.Watch]] = {"decision": [], "activity": [], "promise": []}
        for watch in (choices.Drift, *behaviour.WATCHES):
            self._watches[watch.reads].append(watch())
        self._repetitions = Repetitions(lambda resident: matters_of(city.world, resident))
        self._earlier: World | None = None
        self._inspected_tick = since
        self._last_choice, self._choices_read_until = np.zeros(city.world.population, np.int64), 0

    @property
    def findings(self) -> list[Finding]:
        return sorted((one for found in self._found.values() for one in found), key=lambda one: one.tick)

    def _goes_on(self, finding: Finding) -> bool:
        key, tick = (finding.resident, finding.kind, finding.subject), finding.tick
        first, last = self._seen.get(key, (NEVER, NEVER))
        goes_on = first - SAME_ERROR_MINUTES <= tick <= last + SAME_ERROR_MINUTES
        self._seen[key] = (first, max(last, tick)) if goes_on else (tick, tick)
        return goes_on

    def _note(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if (finding.words or not self._goes_on(finding)) and finding.tick >= self.since:
                found = self._found[finding.kind]
                found.append(finding)
                if len(found) > MOST_OF_A_KIND:
                    self.left_out[found.pop(0).kind] += 1
                self.revision += 1

    def _inspect(self, world: World, sound_tick: int) -> Pieces:
        """What is wrong with this state began after that tick, at which it was last looked at."""
        self.checked["states"] += 1
        for check in state.CHECKS:
            self._note(self._with_its_start(finding, sound_tick) for finding in check(world))
            yield

    def inspect_the_present(self) -> Pieces:
        before = max(self._inspected_tick, self._earlier.tick if self._earlier else 0)
        self._inspected_tick = self._city.tick
        yield from self._inspect(self._city.world, before)

    def _with_its_start(self, finding: Finding, sound_tick: int) -> Finding:
        if finding.since_tick is None:
            finding = replace(finding, since_tick=min(sound_tick + 1, finding.tick))
        is_read = self._choices_read_until >= finding.tick and finding.kind == Kind.STUCK
        return self._with_its_choice(finding, []) if is_read else finding

    def read_on(self) -> Pieces:
        """Up to what the file holds now."""
        archive = self._city.archive
        branch = past.stored(archive, self._city.branch)
        points = archive.checkpoints(branch)
        yield
        ahead = {point.tick: point for point in points}
        for tick, point in ahead.items():
            if tick > self.tick or (tick == self.tick and not self.checked["states"]):
                yield from self._read_until(tick, point)
        yield from self._read_until(branch.head_tick, None)

    def _read_until(self, tick: int, point: Checkpoint | None) -> Pieces:
        archive, world = self._city.archive, self._city.world
        loads = self._loads_checkpoints
        arrays = past.checkpoint(archive, self._city.branch, point) if point and loads else None
        if point and arrays:
            yield
            world = upgrading.restore(arrays, point.rules_stamp)
            yield
        if tick > self.tick:
            try:
                yield from self._read_journal(tick, world)
            except (IndexError, KeyError, ValueError) as error:
                raise DamagedError(f"its journal before tick {tick} does not fit the world") from error
        if arrays:
            yield from self._inspect(world, self._earlier.tick if self._earlier else self.tick)
        log = archive.commands(self._city.branch, self.tick, tick if point is None else tick - 1)
        yield
        for given, commands in sorted(log.items()):
            for command in commands[self._commands_read if given == self.tick else 0 :]:
                if isinstance(command, Words):
                    yield from self._read_words(command, given, world)
        if tick > self.tick or point is None:
            self.tick, self._commands_read = tick, len(log.get(tick, ()))
        if arrays:
            self._earlier = world

    def _read_journal(self, tick: int, world: World) -> Pieces:
        population, found = world.population, list[Finding]()
        chosen = list[tracking.Rows]()
        for kind, watches in self._watches.items():
            for watch in watches:
                if len(watch) < population:
                    watch.append(population - len(watch))
            for chunk in past.journal(self._city.archive, self._city.branch, kind, self.tick, tick):
                self.checked[kind] += int(np.count_nonzero(chunk["tick"] >= self.since))
                yield
                if kind == "decision":
                    chosen.append(chunk := choices.of_what_to_do(world, chunk))
                for rows in tracking.rounds(chunk):
                    for watch in watches:
                        found += watch.observe(world, rows)
                    yield
            for watch in watches:
                found += watch.conclude(world, tick)
        self._last_choice = np.pad(self._last_choice, (0, max(population - len(self._last_choice), 0)))
        for finding in sorted(found, key=lambda one: one.tick):
            self._note([self._with_its_choice(finding, chosen)])
            yield
        for rows in chosen:
            np.maximum.at(self._last_choice, rows["resident"], rows["tick"])
        self._choices_read_until = tick

    def _with_its_choice(self, finding: Finding, chosen: list[tracking.Rows]) -> Finding:
        latest = int(self._last_choice[finding.resident])
        for rows in chosen:
            theirs = (rows["resident"] == finding.resident) & (rows["tick"] <= finding.tick)
            latest = int(rows["tick"][theirs].max(initial=latest))
        return replace(finding, decision_tick=latest if 0 < latest <= finding.tick else None)

    def _read_words(self, words: Words, tick: int, world: World) -> Pieces:
        if not 0 <= speaker_of(words) < world.population:
            raise DamagedError(f"words at tick {tick} are nobody's")
        faults = [(Kind.REPETITION, self._repetitions.hear(words, tick), False)]
        if tick >= self.since:
            self.checked["words"] += 1
            is_recent = world.tick - tick <= RECENT_MINUTES
            if world is not self._city.world or self._loads_checkpoints or is_recent:
                yield
                if _against(Grounds([world], words, tick)):
                    # Most words pass on the one state, and the rest of the evidence costs more to gather.
                    yield
                    worlds = [world, self._earlier] if self._earlier else [world]
                    faults += _against(Grounds(worlds, words, tick, self._prompts(words, tick)))
        name = wording.full_name(world, speaker_of(words))
        self._note(
            Finding(tick, speaker_of(words), kind, f'{name} {what}: "{words.text}"', hard, words)
            for kind, what, hard in faults
            if what
        )
        yield

    def _prompts(self, words: Words, tick: int) -> list[str]:
        calls = model_log.calls(self._city.archive, self._city.branch, tick - WRITING_MINUTES, tick)
        return [call["prompt"] for call in calls if wrote(call["answer"], words)]


def wrote(answer: str, words: Words) -> bool:
    """The words were tidied. A question's first word is in the prompt, and slang was once put in front."""
    written = " ".join(answer.split())
    return (
        words.text in written
        or (len(written) > len(words.text) / 2 and words.text.endswith(written))
        or (len(own := words.text.partition("! ")[2]) > 1 and own in written)
    )


def _against(grounds: Grounds) -> list[tuple[Kind, str | None, bool]]:
    if contradiction := character.contradiction(grounds):
        return [(Kind.OUT_OF_CHARACTER, contradiction, False)]
    if claim := claims.baseless(grounds):
        return [(Kind.BASELESS_CLAIM, f"speaks of {claim.what}", claim.certain and not grounds.words.by_user)]
    return []


def warm_up(world: World) -> None:
    """Patterns are compiled on first use, which takes several frames."""
    text = f"Well, I remember that we went to the end of {world.rules.topics[0].key}. Yes, it was."
    _against(Grounds([world], Think(resident=0, text=text), world.tick))


def audit(city: City, *, since: int = 0) -> Audit:
    """The current branch, from that tick to the present."""
    if not 0 <= since <= city.tick:
        raise CitySimError(f"Tick {since} is not in this branch's past. Choose one from 0 to {city.tick}.")
    city.flush()
    auditor = Auditor(city, since)
    for pieces in (auditor.read_on(), auditor.inspect_the_present()):
        for _ in pieces:
            pass
    counts = auditor.checked
    checked = {
        "first_tick": since,
        "last_tick": city.tick,
        "residents": len(city.world.living),
        "journal_stride": city.journal_stride,
        "states": counts["states"],
        "activities": counts["activity"],
        "decisions": counts["decision"],
        "promises": counts["promise"],
        "words": counts["words"],
    }
    return Audit(auditor.findings, checked, dict(auditor.left_out))
