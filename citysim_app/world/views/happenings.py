"""Events, and what has been told and plotted."""

import numpy as np

from citysim_app.world.residents import stories
from citysim_app.world.state.world import World
from citysim_app.world.views.many import Many, Shown


class Event:
    def __init__(self, world: World, event: int) -> None:
        table, self._world, self.id = world.events, world, event
        self.kind = world.rules.events[table.kind[event]]
        self.place, self.cell = int(table.place[event]), int(table.cell[event])
        self.y, self.x = divmod(self.cell, world.width)
        self.start_tick, self.end_tick = int(table.start_tick[event]), int(table.end_tick[event])
        self.strength = int(table.strength[event])

    @property
    def bounds(self) -> list[int]:
        """Of its place."""
        return self._world.places.bounds[self.place].tolist()


class Events(Many):
    """All that there have been, oldest first."""

    kind = Shown(lambda world: world.events.kind)
    story = Shown(lambda world: world.events.story)
    place = Shown(lambda world: world.events.place)
    cell = Shown(lambda world: world.events.cell)
    start_tick = Shown(lambda world: world.events.start_tick)
    end_tick = Shown(lambda world: world.events.end_tick)
    strength = Shown(lambda world: world.events.strength)
    cause = Shown(lambda world: world.events.cause)
    turnout = Shown(lambda world: world.events.turnout)


class Beats(Many):
    """Those that are kept, oldest first."""

    id = Shown(lambda world: world.beats.id)
    cause = Shown(lambda world: world.beats.cause)
    tick = Shown(lambda world: world.beats.tick)
    concern = Shown(lambda world: world.beats.concern)
    outcome = Shown(lambda world: world.beats.outcome)
    one = Shown(lambda world: world.beats.one)
    other = Shown(lambda world: world.beats.other)


class Stories(Many):
    text = Shown(lambda world: world.stories.text)
    tick = Shown(lambda world: world.stories.tick)
    kind = Shown(lambda world: world.stories.kind)
    fleeting = Shown(lambda world: world.stories.fleeting)  # the town's own, and not a user's
    beat = Shown(lambda world: world.stories.beat)  # of which it is the gossip
    named = Shown(lambda world: world.stories.named)
    appraised = Shown(lambda world: world.stories.appraised)
    to_gauge = Shown(lambda world: world.stories.to_gauge)
    gathering_tick = Shown(lambda world: world.stories.gathering_tick)

    def __len__(self) -> int:
        return len(self.tick)

    def news_since(self, tick: int) -> list[int]:
        return np.flatnonzero((self.kind == stories.Kind.NEWS) & (self.tick >= tick)).tolist()
