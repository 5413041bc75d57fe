"""The effects of stories: adding them, which are under way and where, and who acts on them."""

from collections.abc import Iterable

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOWHERE, Array, rows_where
from citysim_app.world.rules.effect import OUTSIDE, Effect
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Terms, kinds

CALLS_A_STORY = 8


def is_for_believers(kind: Kind) -> bool:
    return kind.of in ("believers", "self")


def kind_of(world: World, row: int) -> Kind:
    return kinds()[world.effects.kind[row]]


def terms_of(world: World, row: int) -> Terms:
    table = world.effects
    numbers = "amount", "strength", "story", "place", "reach_tiles", "start_tick", "end_tick"
    given = {name: getattr(table, name).item(row) for name in numbers}
    return Terms(key=table.key[row], place_kind=table.place_kind[row], row=row, **given)


def add(world: World, story: int, effect: Effect, *, implied: bool = False) -> int:
    """Gives its row. Nothing is done about it yet."""
    table, kind = world.effects, kinds()[effect.kind]
    start = world.tick if effect.tick is None else effect.tick
    calls = np.count_nonzero(table.bit[table.story == story])
    given = effect.model_dump(exclude={"story", "minutes", "tick", "text"}, exclude_none=True)
    row = table.append(
        1,
        story=story,
        start_tick=start,
        end_tick=min(start + (effect.minutes or kind.minutes), NEVER),
        implied=implied,
        bit=1 << calls if is_for_believers(kind) and calls < CALLS_A_STORY else 0,
        **given,
    )[0]
    if effect.story is not None:
        world.stories.refutes[story] = effect.story
    if kind.prepare:
        kind.prepare(world, terms_of(world, int(row)))
    return int(row)


def begin(world: World, story: int, effects: Iterable[Effect], *, implied: bool = False) -> list[int]:
    """Those on the world take effect at once, or at their time. The others wait for believers."""
    rows = [add(world, story, effect, implied=implied) for effect in effects]
    for row in rows:
        if world.effects.start_tick[row] <= world.tick:
            _act_on_the_world(world, row)
    return rows


def _act_on_the_world(world: World, row: int) -> None:
    kind, table = kind_of(world, row), world.effects
    named = np.array([who for who in (table.resident[row], table.other[row]) if who != NOBODY], np.int64)
    if not is_for_believers(kind) and world.people.present[named].all():
        kind.act(world, Cast.of(named[:1], other=int(table.other[row])), terms_of(world, row))


def act_on_believers(world: World, row: int, residents: Array) -> None:
    subject = int(world.effects.resident[row])
    if len(residents) and (subject == NOBODY or world.people.present[subject]):
        kind_of(world, row).act(world, Cast.of(residents, other=subject), terms_of(world, row))


def end(world: World, row: int) -> None:
    world.effects.end_tick[row] = world.tick
    if (kind := kind_of(world, row)).undo and not is_for_believers(kind):
        kind.undo(world, Cast.of(np.zeros(0)), terms_of(world, row))


def pass_a_minute(world: World) -> None:
    table = world.effects
    if not len(table):
        return
    for row in rows_where(table.end_tick == world.tick).tolist():
        end(world, row)
    for row in rows_where(table.start_tick == world.tick).tolist():
        _act_on_the_world(world, row)
        if table.bit[row] and not kind_of(world, row).asks:
            act_on_believers(world, row, world.living[heeding(world, row, world.living)])


def under_way(world: World, kind: str | None = None) -> list[int]:
    table = world.effects
    if not len(table):
        return []
    rows = rows_where(table.end_tick > world.tick).tolist()
    return [row for row in rows if kind in (None, table.kind[row]) and table.start_tick[row] <= world.tick]


def calls_of(world: World, story: int) -> list[int]:
    """The rows of what it calls on its believers to do."""
    return np.flatnonzero((world.effects.story == story) & (world.effects.bit > 0)).tolist()


def heeding(world: World, row: int, residents: Array) -> Array:
    table = world.knowledge
    theirs = table.story[residents] == world.effects.story[row]
    return np.logical_or.reduce(theirs & (table.heeds[residents] & world.effects.bit[row] > 0), axis=1)


def mark(world: World, row: int, residents: Array) -> None:
    """They act on it."""
    residents = residents[~heeding(world, row, residents)]
    who, slot = np.nonzero(world.knowledge.story[residents] == world.effects.story[row])
    world.knowledge.heeds[residents[who], slot] |= world.effects.bit[row]
    world.effects.heeded[row] += len(who)


def mark_by_story(world: World, kind: str, residents: Array, stories: Array) -> None:
    for story in np.unique(stories).tolist():
        for row in calls_of(world, story):
            if world.effects.kind[row] == kind:
                mark(world, row, residents[stories == story])


def within(world: World, terms: Terms, bounds: Array) -> Array:
    """Whether any part of each rectangle is in its reach."""
    y, x = divmod(int(world.places.cell[terms.place]), world.width)
    left, top, width, height = bounds.astype(np.int64).T
    across, down = np.clip(x, left, left + width - 1) - x, np.clip(y, top, top + height - 1) - y
    return across**2 + down**2 <= terms.reach_tiles**2


def places_of(world: World, terms: Terms) -> Array:
    """Every place, if it names none."""
    table = world.places
    if terms.place_kind == OUTSIDE:
        return np.flatnonzero(table.outdoors & table.standing)
    if terms.place_kind:
        return places.of_kind(world, terms.place_kind)
    if terms.place == NOWHERE:
        return np.arange(len(table))
    return (
        np.flatnonzero(within(world, terms, table.bounds)) if terms.reach_tiles else np.array([terms.place])
    )


def touched(world: World, kind: str) -> Array:
    """By place: whether an effect of that kind is under way there."""
    found = np.zeros(len(world.places), bool)
    for row in under_way(world, kind):
        found[places_of(world, terms_of(world, row))] = True
    return found


def implied_by(terms: Terms, kind: str, **parts: object) -> Effect:
    """Another effect at the same places, for the same time."""
    place = None if terms.place == NOWHERE else terms.place
    same = {"place": place, "place_kind": terms.place_kind, "reach_tiles": terms.reach_tiles}
    return Effect.model_validate(same | {"kind": kind, "minutes": terms.end_tick - terms.start_tick} | parts)
