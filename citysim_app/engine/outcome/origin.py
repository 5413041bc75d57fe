"""The moment at which the player began a story, and the town as it was just before."""

from dataclasses import dataclass

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.history import replay
from citysim_app.history.archive import Archive, Branch
from citysim_app.world.commands import CancelEvent, Command
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Events, Stories
from citysim_app.world.views.story import Story
from citysim_app.world.views.town import Town

NOT_THE_PLAYERS = (
    "Story {} is the town's own doing. Choose news, a happening, a whisper or an event of yours."
)
OTHER_RULES = (
    "Story {} was played under the rules of another version of CitySim, so it cannot be played again "
    "without it. Tell it anew, and look at that one."
)


@dataclass(frozen=True)
class Origin:
    world: World
    applied: int  # how many of that tick's commands it has had
    # None if it is the next command that begins the story. A planned event is called off instead.
    prevention: Command | None


@dataclass(frozen=True)
class Subject:
    """What is read of the present, so that the rest needs only the file."""

    story: int
    tick: int
    text: str
    event: tuple[str, int] | None  # its kind and place


def is_the_players(world: World) -> Array:
    """By story. A scenario's count as the player's."""
    return ~Stories(world).fleeting


def subject(world: World, story: int) -> Subject:
    told, events = Story(world, story), Events(world)
    if not is_the_players(world)[story]:
        raise CitySimError(NOT_THE_PLAYERS.format(story))
    its = [
        (world.rules.events[events.kind[n]].key, int(events.place[n]))
        for n in np.flatnonzero(events.story == story)
    ]
    return Subject(story, told.tick, told.text, next(iter(its), None))


def _is_exact(archive: Archive, branch: Branch, tick: int, applied: int) -> bool:
    """Every change of rules leaves a checkpoint, so the last one before tells which were in force."""
    earlier = [
        point for point in archive.checkpoints(branch) if (point.tick, point.applied) <= (tick, applied)
    ]
    return earlier[-1].is_of_todays_rules


def find(archive: Archive, branch: Branch, of: Subject) -> Origin:
    story, tick = of.story, of.tick
    given = archive.commands(branch, tick, tick).get(tick, [])
    # A world that was opened under new rules at this tick can be played again from there on.
    first = next((n for n in range(len(given) + 1) if _is_exact(archive, branch, tick, n)), None)
    if first is None:
        raise CitySimError(OTHER_RULES.format(story))
    world = replay.state_at(archive, branch, tick, first)
    if len(Stories(world)) > story:
        return _planned(archive, branch, of, is_exact=not first)
    for applied, command in enumerate(given[first:], first):
        is_next = len(Stories(world)) == story
        command.apply(world)
        if len(Stories(world)) > story:
            if not is_next:
                break
            return Origin(replay.state_at(archive, branch, tick, applied), applied, None)
    raise CitySimError(NOT_THE_PLAYERS.format(story))


def _planned(archive: Archive, branch: Branch, of: Subject, *, is_exact: bool) -> Origin:
    if not of.tick and is_exact:
        raise CitySimError(f"Story {of.story} is older than the town's first minute. Choose one told since.")
    tick = of.tick - 1
    applied = len(archive.commands(branch, tick, tick).get(tick, []))
    if not (is_exact and _is_exact(archive, branch, tick, applied)):
        raise CitySimError(OTHER_RULES.format(of.story))
    world = replay.state_at(archive, branch, tick, applied)
    due = [
        entry
        for entry in Town(world).agenda
        if of.event and (entry.tick, entry.kind) == (of.tick, of.event[0])
    ]
    if not (of.event and due):
        raise CitySimError(NOT_THE_PLAYERS.format(of.story))
    place = of.event[1]
    return Origin(world, applied, CancelEvent(id=min(due, key=lambda entry: entry.place != place).id))
