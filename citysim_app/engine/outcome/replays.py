"""Plays the time since a story again: as it went, and with other luck, with the story and without."""

import contextlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from citysim_app.engine.outcome.measures import SAMPLE_MINUTES, Look, Measure
from citysim_app.engine.outcome.origin import Origin
from citysim_app.errors import CitySimError
from citysim_app.history.carrying import Carried, carried
from citysim_app.world.commands import Command, Reseed
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.commands.press import Publish
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Beats, Stories

# They belong to a moment that the other towns do not have, and change nothing that anyone does.
WORDS = Think | Say | Reflect | Publish
# Far from the numbers that a user would choose.
OTHER_LUCK = 0x5EED_0000_0000


@dataclass
class Run:
    samples: Array  # [measure, sample]
    # Of each beat since the story: its concern, outcome, whose doing it was, and to whom.
    beats: list[tuple[int, int, int, int]]
    news: dict[str, int]  # what the town itself has announced since, and when
    counted: dict[int, list[Array]] = field(default_factory=dict)  # by measure: whom, at each sample


class Replays:
    """`as_it_went` comes first, since the others take their commands from it."""

    def __init__(
        self,
        origin: Origin,
        story: int,
        log: dict[int, list[Command]],
        minutes: int,
        measures: list[Measure],
        each_minute: Callable[[], None],
    ) -> None:
        self._origin, self._story, self._measures, self._each_minute = origin, story, measures, each_minute
        self._start, self._minutes = origin.world.tick, minutes
        self._log = log | {self._start: log.get(self._start, [])[origin.applied :]}
        self._script: dict[int, list[Carried]] = defaultdict(list)

    def as_it_went(self, watch: Callable[[World], None]) -> tuple[Run, World]:
        def give(world: World) -> None:
            for command in self._log.get(world.tick, ()):
                if not isinstance(command, WORDS):
                    self._script[world.tick].append(carried(command, world))
                command.apply(world)
            watch(world)

        world = snapshot.copied(self._origin.world)
        return self._play(world, give, with_names=True), world

    def otherwise(self, luck: int, *, with_story: bool) -> Run:
        """Luck 0 is the town's own."""
        world, prevention = snapshot.copied(self._origin.world), self._origin.prevention
        left_out, twist = None if with_story else self._story, luck and OTHER_LUCK + luck
        Reseed(luck=world.luck ^ twist).apply(world)
        if prevention and not with_story:
            prevention.apply(world)

        def give(world: World) -> None:
            is_first_left_out = world.tick == self._start and not (with_story or prevention)
            for each in self._script.get(world.tick, [])[is_first_left_out:]:
                # One that rested on what is different here no longer applies.
                with contextlib.suppress(CitySimError):
                    command = each.meant_in(world, left_out)
                    (Reseed(luck=command.luck ^ twist) if isinstance(command, Reseed) else command).apply(
                        world
                    )

        return self._play(world, give, with_names=not luck)

    def _play(self, world: World, give: Callable[[World], None], *, with_names: bool) -> Run:
        places, first_beat = len(Places(world)), int(Beats(world).id.max(initial=-1))
        first_story = len(Stories(world))
        look, samples, counted = None, [], defaultdict(list)
        for minute in range(self._minutes + 1):
            if minute:
                step(world)
                self._each_minute()
            if minute % SAMPLE_MINUTES == 0:
                look = Look(world, places, look)
                samples.append([measure.read(look) for measure in self._measures])
                for number, measure in enumerate(self._measures):
                    if with_names and measure.whom:
                        counted[number].append(np.packbits(measure.whom(world)))
            if minute < self._minutes:
                give(world)
            world.happenings.clear()
        beats = Beats(world, np.flatnonzero(Beats(world).id > first_beat))
        told = np.column_stack([beats.concern, beats.outcome, beats.one, beats.other]).tolist()
        since = Stories(world, slice(first_story, None))
        own = since.fleeting & (since.beat == NOTHING)
        news = dict(zip(since.text[own][::-1], since.tick[own][::-1].tolist(), strict=True))
        return Run(np.array(samples, float).T, list(map(tuple, told)), news, counted)
