"""Finds out what came of a story. It only reads the file, and may run on any thread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from citysim_app.engine.branching import Branching
from citysim_app.engine.outcome import origin, sifting
from citysim_app.engine.outcome.measures import SAMPLE_MINUTES, measures
from citysim_app.engine.outcome.replays import Replays
from citysim_app.engine.outcome.sifting import MOST_NAMED, Figure
from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.world.core.arrays import NOBODY
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.residents.stories import CERTAIN
from citysim_app.world.state.world import World
from citysim_app.world.views import effects
from citysim_app.world.views.happenings import Events, Stories
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Beat
from citysim_app.world.views.population import Knowledge
from citysim_app.world.views.story import Story

# With fewer, chance cannot be told from cause.
PAIRS = 4
USUAL_MINUTES, SHORTEST_MINUTES, LONGEST_MINUTES = DAY, 2 * SAMPLE_MINUTES, 7 * DAY
# Residents times hours: a few minutes' work.
MOST_WORK = 300_000
MOST_ARCS = 12
METHOD = (
    "This town, against a replay without the story and with all else that you did. "
    f"A difference is shown only if it came again in {PAIRS - 1} more pairs of replays with other luck."
)


@dataclass(frozen=True)
class Response:
    """One effect, and who acted on it."""

    kind: str
    text: str
    done: str  # as in "12 stayed at home"; empty for an effect on the world
    count: int
    residents: list[int]  # the first of them


@dataclass(frozen=True)
class Thread:
    """The part of an arc that the story caused."""

    arc: int
    title: str
    beats: list[Beat]
    alike: list[int]  # the first of those to whom the same happened
    alike_count: int


@dataclass(frozen=True)
class Sequel:
    """News that the town made of it, such as that the bank has shut its doors."""

    tick: int
    text: str


@dataclass(frozen=True)
class Outcome:
    story: int
    text: str
    kind: str
    tick: int
    end_tick: int
    residents: int
    heard: int
    believed: int  # at any time
    believe_still: int
    effects: list[Response]
    note: str  # why it ends early, if it does
    method: str = METHOD
    followed: list[Sequel] = field(default_factory=list)
    arcs: list[Thread] = field(default_factory=list)
    # Each with the most striking first.
    conduct: list[Figure] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    @property
    def most_moved(self) -> Figure | None:
        return max(self.conduct + self.figures, key=lambda figure: figure.weight, default=None)


def longest_minutes(world: World) -> int:
    return min(max(MOST_WORK // max(len(world.living), 1), 1) * HOUR, LONGEST_MINUTES)


class _Audience:
    """Everyone who has heard, believed or acted so far: people forget, leave, and are talked round."""

    def __init__(self, story: int) -> None:
        self._story = story
        self.heard = self.believed = np.zeros(0, np.int64)
        self.acted: dict[int, dict[int, None]] = {}

    def watch(self, world: World, *, now: bool = False) -> None:
        if len(Stories(world)) <= self._story or not (now or world.tick % SAMPLE_MINUTES == 0):
            return
        known = Knowledge(world)
        who, slot = np.nonzero(known.story == self._story)
        self.heard = np.union1d(self.heard, who)
        self.believed = np.union1d(self.believed, who[known.belief[who, slot] == CERTAIN])
        for effect in effects.of_story(world, self._story):
            acted = self.acted.setdefault(effect.id, {})
            if len(acted) < min(effect.heeded, MOST_NAMED):
                acted |= dict.fromkeys(effect.heeded_by(who)[:MOST_NAMED].tolist())

    def responses(self, world: World) -> list[Response]:
        every = effects.of_story(world, self._story)
        is_typed = not all(each.implied for each in every)
        shown = [each for each in every if each.heeded or not (each.implied and (is_typed or each.done))]
        found = [
            Response(
                each.kind, each.effect.text, each.done, each.heeded, list(self.acted[each.id])[:MOST_NAMED]
            )
            for each in shown
        ]
        return sorted(found, key=lambda response: (bool(response.done), -response.count))


def _threads(world: World, beats: list[tuple[int, Beat]], named: list[int]) -> list[Thread]:
    """Those of the people whom it names come first, and then those with most at stake."""
    by_arc: dict[int, list[Beat]] = {}
    concerns: dict[int, int] = {}
    for concern, beat in beats:
        by_arc.setdefault(beat.arc, []).append(beat)
        concerns.setdefault(beat.arc, concern)

    def rank(told: list[Beat]) -> tuple[bool, int, int]:
        return told[0].residents[0] not in named, -max(beat.stakes for beat in told), -len(told)

    by_concern: dict[tuple[int, int], list[list[Beat]]] = {}
    for told in sorted(by_arc.values(), key=rank):
        lead = told[0].residents[0]
        by_concern.setdefault((concerns[told[0].arc], lead if lead in named else NOBODY), []).append(told)
    threads = []
    for first, *rest in list(by_concern.values())[:MOST_ARCS]:
        alike = [*dict.fromkeys(told[0].residents[0] for told in [first, *rest])][1:]
        if arc := arcs.find(world, first[0].arc):
            threads.append(Thread(arc.id, arc.title, first, alike[:MOST_NAMED], len(alike)))
    return threads


def _named(world: World, story: int) -> tuple[list[int], list[int]]:
    """Places and residents."""
    told, events = Story(world, story), Events(world)
    places = [each.place for each in told.effects if not each.place_kind]
    places += events.place[events.story == story].tolist()
    people = [
        told.source if told.kind in ("whisper", "goal") else None,
        *Stories(world).named[story].tolist(),
    ]
    one, other = (
        [n for n in dict.fromkeys(ids) if n is not None and n != NOBODY] for ids in (places, people)
    )
    return one, other


class Inquiry:
    """Make it on the city's thread. `run` then leaves the city alone."""

    def __init__(self, city: Branching, story: int, minutes: int | None = None) -> None:
        world = city.world
        self._subject, self._names = origin.subject(world, story), _named(world, story)
        passed, longest = city.tick - self._subject.tick, longest_minutes(world)
        if minutes is not None and minutes < SHORTEST_MINUTES:
            raise CitySimError(
                f"Nothing shows in so short a time. Ask for {SHORTEST_MINUTES} minutes or more."
            )
        if passed < SHORTEST_MINUTES:
            raise CitySimError("Nothing can have come of it yet. Let the town run for an hour or two first.")
        wanted = min(minutes or USUAL_MINUTES, passed)
        self.story, self.minutes = story, min(wanted, longest) // SAMPLE_MINUTES * SAMPLE_MINUTES
        hours = f"{longest // HOUR} hours" if longest > HOUR else "an hour"
        self._note = f"In a town of this size, {hours} is the most that is followed." * (wanted > longest)
        # Who heard and who acted, which are known long before the rest.
        self.so_far: Outcome | None = None
        city.flush()
        self._archive, self._branch = city.archive, city.branch

    @odd_values_refused("play that time again")
    def run(self, progress: Callable[[float], None] = lambda share: None) -> Outcome:
        """`progress` is told the share that is done, and may raise an exception to stop it."""
        archive, branch, story, played = self._archive, self._branch, self.story, 0

        def each_minute() -> None:
            nonlocal played
            played += 1
            progress(played / (2 * PAIRS * self.minutes))

        before = origin.find(archive, branch, self._subject)
        start, (places, people) = before.world.tick, self._names
        people = [who for who in people if who < before.world.population]
        measured, audience = measures(before.world, places, people), _Audience(story)
        log = archive.commands(branch, start, start + self.minutes)
        replays = Replays(before, story, log, self.minutes, measured, each_minute)
        real, world = replays.as_it_went(audience.watch)
        audience.watch(world, now=True)
        told = Story(world, story)
        self.so_far = Outcome(
            story,
            self._subject.text,
            told.kind,
            told.tick,
            world.tick,
            max(len(world.living), len(audience.heard)),
            len(audience.heard),
            len(audience.believed),
            told.believed_by,
            audience.responses(world),
            self._note,
        )
        pairs = [
            (
                replays.otherwise(luck, with_story=True) if luck else real,
                replays.otherwise(luck, with_story=False),
            )
            for luck in range(PAIRS)
        ]
        moved = [
            (measure.is_conduct, figure)
            for number, measure in enumerate(measured)
            if (figure := sifting.figure(number, measure, pairs, start))
        ]
        moved.sort(key=lambda pair: -pair[1].weight)
        return replace(
            self.so_far,
            followed=[Sequel(*each) for each in sifting.news_caused(pairs)[:MOST_ARCS]],
            arcs=_threads(world, sifting.beats_caused(world, pairs), people),
            conduct=[figure for is_conduct, figure in moved if is_conduct],
            figures=[figure for is_conduct, figure in moved if not is_conduct],
        )
