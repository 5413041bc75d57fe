"""Believers decide, each by their own character, whether to do what a story calls for."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.decisions import questions, simple_kinds
from citysim_app.world.residents import stories
from citysim_app.world.rules.catalogue import ADULT_AGE, Trait
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Terms

HEED = 0
MINUTES_TO_DECIDE = 2


def decision(
    name: str, options: tuple[str, str], *, keen: Trait, loath: Trait, odds: int
) -> Callable[[Terms], str]:
    """Registers the choice. `odds`, in percent, are those of a middling character at a strength of 60."""

    def weigh(world: World, residents: Array, rows: Array) -> simple_kinds.Weights:
        table = world.effects
        known, slot = stories.slots(world, residents, table.story[rows])
        stands = known & (world.knowledge.belief[residents, slot] > 0) & (table.end_tick[rows] > world.tick)
        urge = odds * table.strength[rows].astype(np.int64) ** 2 // 3600
        for_it = 1 + urge * (20 + simple_kinds.trait(world, residents, keen))
        return for_it * stands, 100 * (20 + simple_kinds.trait(world, residents, loath)) * stands

    def apply(world: World, residents: Array, action: Array, rows: Array, source: Array) -> None:
        for row in np.unique(rows[action == HEED]).tolist():
            _heed(world, row, residents[(action == HEED) & (rows == row)])
        # Whatever they have just set out on, this is what chose it.
        set_out = (action == HEED) & (world.doing.started_tick[residents] == world.tick)
        world.doing.source[residents[set_out]] = source[set_out]

    def news(world: World, row: int) -> str:
        return world.stories.text[world.effects.story[row]]

    plain = simple_kinds.plain(name, options, (), weigh, apply, about=news)
    questions.register(replace(plain, occasion=lambda world, resident, row: news(world, row)))
    return lambda terms: name


def _heed(world: World, row: int, residents: Array) -> None:
    asks = effects.kind_of(world, row).asks
    if not asks:
        effects.mark(world, row, residents)
    if asks or world.effects.start_tick[row] <= world.tick:
        effects.act_on_believers(world, row, residents)


def _calls(world: World, residents: Array, story: Array) -> list[tuple[int, Array]]:
    """Each effect for believers that is not over, and those of the residents whose story it belongs to."""
    table = world.effects
    if not len(table) or not len(residents):
        return []
    rows = np.flatnonzero((table.bit > 0) & (table.end_tick > world.tick)).tolist()
    return [(row, who) for row in rows if len(who := residents[story == table.story[row]])]


def respond(world: World, believers: Array, story: Array) -> None:
    """A whisper is their own thought, and needs no deciding. Children do as their household does."""
    table = world.effects
    for row, who in _calls(world, believers, story):
        who, name = (
            who[who != table.resident[row]],
            effects.kind_of(world, row).decision(effects.terms_of(world, row)),
        )
        if name and world.stories.kind[table.story[row]] <= stories.Kind.NEWS:
            adults = who[world.people.age[who] >= ADULT_AGE]
            questions.ask(world, questions.KINDS[name], adults, world.tick + MINUTES_TO_DECIDE, row)
        else:
            _heed(world, row, who)


def take_personally(world: World, residents: Array, story: Array) -> None:
    """Those of them whom their story is about."""
    for row, who in _calls(world, residents, story):
        subject, react = who[who == world.effects.resident[row]], effects.kind_of(world, row).on_subject
        if len(subject) and react:
            slot = stories.slots(world, subject, int(world.effects.story[row]))[1]
            cast = Cast.of(subject, other=world.knowledge.heard_from[subject, slot])
            react(world, cast, effects.terms_of(world, row))


def think_again(world: World, residents: Array, story: Array) -> None:
    """They believe it no longer, and stop what they were doing about it."""
    for row, who in _calls(world, residents, story):
        who, undo = who[effects.heeding(world, row, who)], effects.kind_of(world, row).undo
        slot = stories.slots(world, who, int(world.effects.story[row]))[1]
        world.knowledge.heeds[who, slot] &= ~world.effects.bit[row]
        if len(who) and undo:
            undo(world, Cast.of(who, other=int(world.effects.resident[row])), effects.terms_of(world, row))


def shun(world: World, one: Array, other: Array) -> Array:
    """Whether either of a pair will not speak to the other."""
    table, found = world.effects, np.zeros(len(one), bool)
    for row in effects.under_way(world, "regard"):
        if table.strength[row] < 0 and table.resident[row] != NOBODY:
            for shunned, by in ((one, other), (other, one)):
                pairs = np.flatnonzero(shunned == table.resident[row])
                found[pairs] |= effects.heeding(world, row, by[pairs])
    return found


def with_households(world: World, residents: Array, *, only_children: bool) -> Array:
    people, theirs = world.people, np.zeros(len(world.households), bool)
    theirs[people.household[residents]] = True
    along = theirs[people.household] & people.present & ((people.age < ADULT_AGE) | (not only_children))
    along[residents] = True
    return np.flatnonzero(along)
