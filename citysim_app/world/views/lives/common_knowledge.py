"""Arcs as far as the town could know them: what was done in public, and what has got about as gossip."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.residents import beats
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import arcs

# What fewer have heard is still a private matter.
FEWEST_FOR_A_RUMOUR = 5
HEARSAY = "People are saying: "
# Wherever these are spoken of, they are nobody's business until they get about.
PRIVATE_THEMES = ("affair", "jealousy", "theft", "secret", "illness")
# A city has thousands a day.
MOST_LOOKED_AT = 200


@dataclass(frozen=True)
class Known:
    tick: int  # when the town came to know
    text: str
    stakes: int
    theme: str
    residents: tuple[int, ...]
    place: int | None
    is_hearsay: bool


def _gossip(world: World, until: int) -> dict[int, tuple[int, int]]:
    """By beat: its story, and when enough had heard it."""
    table, found = world.knowledge, {}
    is_of_a_beat = np.append(world.stories.beat != NOTHING, False)
    heard = is_of_a_beat[table.story] & (table.tick < until) & world.people.present[:, None]
    order = np.lexsort((table.tick[heard], table.story[heard]))
    ticks = table.tick[heard][order]
    for story, first, count in zip(
        *np.unique(table.story[heard][order], return_index=True, return_counts=True), strict=True
    ):
        if count >= FEWEST_FOR_A_RUMOUR:
            found[int(world.stories.beat[story])] = int(story), int(ticks[first + FEWEST_FOR_A_RUMOUR - 1])
    return found


def _known(world: World, rows: Array, gossip: dict[int, tuple[int, int]]) -> Iterator[Known]:
    for row in rows.tolist():
        beat, facts = arcs.beat(world, row), beats.facts(world, row)
        theme = world.rules.concerns[facts.concern].theme
        cast = [who for who in (facts.one, facts.other, facts.third) if who != NOBODY]
        if world.people.age[cast].min() < ADULT_AGE:
            continue
        is_indoors = beat.place is not None and world.places.beds[beat.place] > 0
        if beat.is_public and not is_indoors and theme not in PRIVATE_THEMES:
            yield Known(beat.tick, beat.text, beat.stakes, theme, beat.residents, beat.place, False)
        elif beat.id in gossip:
            story, tick = gossip[beat.id]
            about = tuple(who for who in world.stories.about[story].tolist() if who != NOBODY)
            yield Known(tick, HEARSAY + world.stories.text[story], beat.stakes, theme, about, None, True)


def moved_on(world: World, since: int, until: int) -> list[list[Known]]:
    """What was known, oldest first, of each arc of which the town learned more between those ticks."""
    table, gossip = world.beats, _gossip(world, until)
    talked_of = np.isin(table.id, [beat for beat, (_, tick) in gossip.items() if tick >= since])
    rows = np.flatnonzero(talked_of | ((table.tick >= since) & (table.tick < until) & (table.outcome >= 0)))
    rows = rows[np.argsort(-beats.all_stakes(world)[rows], kind="stable")[:MOST_LOOKED_AT]]
    of_arc = defaultdict(list)
    for row in np.flatnonzero(np.isin(table.arc, table.arc[rows]) & (table.tick < until)).tolist():
        of_arc[table.arc[row]].append(row)
    told = (
        sorted(_known(world, np.array(each), gossip), key=lambda known: known.tick)
        for each in of_arc.values()
    )
    return [known for known in told if known and known[-1].tick >= since]
