"""A past for each adult, from data/pasts.toml. What befell several is drawn once, so their memories agree."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.compiled import kernel
from citysim_app.world.life import old_friends
from citysim_app.world.life.old_friends import Pairs
from citysim_app.world.residents import memory, past_wording, ties
from citysim_app.world.residents.past_wording import MOST_YEARS, Side
from citysim_app.world.rules.catalogue import ADULT_AGE, Past
from citysim_app.world.space import places
from citysim_app.world.state.world import World

FALLEN_OUT_PERCENT = 30
# They were friends, and a quarrel much older than this would have cooled.
FALLEN_OUT_TIE, FALLEN_OUT_LIKING, FALLEN_OUT_YEARS = 100, -70, 6
OLD_LOVE_PERCENT = 70
# The others remember a job that they had on their own.
SHARED_JOB_PERCENT = 40
# The youngest who would remember a loss.
REMEMBERING_AGE = 6


class _Drawn(NamedTuple):
    """An episode for each row. Where nothing in the catalogue fits, `found` is False."""

    found: Array
    entry: Array
    years: Array
    variant: Array
    place: Array


@kernel
def _deal(fits: Array, luck: Array) -> tuple[Array, Array]:
    """For each row, the least used entry that fits and its next variant, so a town seldom repeats itself."""
    count = fits.shape[1]
    chosen, variant = np.zeros(len(fits), np.int64), np.zeros(len(fits), np.int64)
    used = np.zeros(count, np.int64)
    for row in range(len(fits)):
        best = luck[row] % count
        for turn in range(count):
            column = (luck[row] + turn) % count
            if fits[row, column] and (not fits[row, best] or used[column] < used[best]):
                best = column
        chosen[row], variant[row] = best, luck[0] % 1000 + best + used[best]
        used[best] += 1
    return chosen, variant


class _Biographer:
    def __init__(self, world: World, residents: Array) -> None:
        self.world, self.age = world, world.people.age.astype(np.int64)
        self.adults = residents[self.age[residents] >= ADULT_AGE]
        self.native = old_friends.grew_up_here(world)
        self.rows: list[Array] = []

    def draw(
        self,
        part: str,
        one: Array,
        other: Array | None = None,
        least_years: Array | int = 1,
        most_years: Array | int = MOST_YEARS - 1,
        needs: dict[str, Array] | None = None,
    ) -> _Drawn:
        """`needs` says which rows need which of an entry's wordings."""
        world, other = self.world, one if other is None else other
        numbers = np.array([n for n, entry in enumerate(world.rules.pasts) if entry.part == part])
        entries = [world.rules.pasts[number] for number in numbers]
        youngest, oldest = np.array([entry.ages for entry in entries]).T[..., None]
        least = np.maximum(np.maximum(self.age[one], self.age[other]) - oldest, least_years).T
        most = np.minimum(np.minimum(self.age[one], self.age[other]) - youngest, most_years).T
        place = np.stack([self._place(entry, one) for entry in entries], axis=1)
        fits = least <= most
        for column, entry in enumerate(entries):
            if entry.at:
                fits[:, column] &= place[:, column] != NOWHERE
            if entry.native is not None:
                fits[:, column] &= (self.native[one] == entry.native) & (self.native[other] == entry.native)
            for side, rows in (needs or {}).items():
                fits[:, column] &= ~rows | bool(getattr(entry, side))
        dealt, variant = _deal(np.ascontiguousarray(fits), world.draw(f"past {part}", one))
        at = np.arange(len(one)), dealt
        span = np.maximum(most[at] - least[at] + 1, 1)
        years = least[at] + world.draw(f"past {part} year", one) % span
        if part == "partner":
            # Most couples met young.
            years = np.maximum(years, least[at] + world.draw("past partner year again", one) % span)
        return _Drawn(fits[at], numbers[dealt], years, variant, place[at])

    def _place(self, entry: Past, who: Array) -> Array:
        """Nothing befell a newcomer in this town."""
        world = self.world
        if entry.at not in world.rules.place_kind_ids:
            return np.full(len(who), NOWHERE, np.int32)
        nearest = places.nearby(world, entry.at)[world.people.home[who], 0]
        return np.where(world.kin.came_tick[who] == 0, nearest, NOWHERE)

    def tell(self, drawn: _Drawn, side: Side, who: Array, other: Array | int = NOBODY) -> None:
        subject = past_wording.pack(drawn.entry, side, drawn.years, drawn.variant)
        row = np.stack(np.broadcast_arrays(who, drawn.years, drawn.entry, subject, drawn.place, other))
        self.rows.append(row[:, drawn.found & (who != NOBODY)])

    def alone(self, part: str, who: Array, most_years: int = MOST_YEARS - 1) -> None:
        self.tell(self.draw(part, who, most_years=most_years), Side.FIRST, who)

    def together(
        self, part: str, pairs: Pairs, least_years: Array | int = 1, most_years: int = MOST_YEARS - 1
    ) -> _Drawn:
        one, other = pairs
        drawn = self.draw(part, one, other, least_years, most_years)
        self.tell(drawn, Side.FIRST, one, other)
        self.tell(drawn, Side.OTHER, other, one)
        return drawn

    def write(self) -> None:
        """Each one's memories, earliest first."""
        rows = np.concatenate(self.rows, axis=1)
        rows = rows[:, np.lexsort((-rows[1], rows[0]))]
        turn = np.arange(rows.shape[1]) - np.searchsorted(rows[0], rows[0])
        importance = np.array([entry.importance for entry in self.world.rules.pasts])
        for each in np.unique(turn):
            who, _, entry, subject, place, other = rows[:, turn == each]
            memory.remember(
                self.world,
                who,
                memory.Kind.PAST,
                importance[entry],
                subject=subject,
                place=place,
                other=other,
            )


def for_founders(world: World, met: dict[str, Pairs]) -> None:
    """`met` is their friendships, by how each began."""
    book = _Biographer(world, world.living)
    _family_life(book)
    colleagues = _friendships(book, met)
    book.alone("job", np.setdiff1d(book.adults, colleagues))
    _fall_out(book)
    book.write()


def for_newcomers(world: World, residents: Array) -> None:
    if world.rules.constants.drama_percent and len(residents):
        book = _Biographer(world, residents)
        book.native[residents] = False
        _family_life(book)
        book.alone("job", book.adults)
        book.tell(book.draw("move", book.adults, least_years=0, most_years=0), Side.FIRST, book.adults)
        book.write()


def _family_life(book: _Biographer) -> None:
    world, adults, kin = book.world, book.adults, book.world.kin
    parent = kin.parents[adults].max(axis=1)
    raised, partner = parent != NOBODY, kin.partner[adults]
    book.alone("childhood", adults[~raised])
    book.tell(book.draw("upbringing", adults[raised]), Side.FIRST, adults[raised], parent[raised])

    # The last row is NOBODY's.
    eldest_child = np.zeros(world.population + 1, np.int64)
    np.maximum.at(eldest_child, kin.parents.ravel(), book.age.repeat(2))
    one, other = adults[partner > adults], partner[partner > adults]
    meeting = book.together("partner", (one, other), np.maximum(eldest_child[one], eldest_child[other]) + 2)
    years_together = np.full(world.population, MOST_YEARS - 1)
    years_together[one] = np.where(meeting.found, meeting.years - 1, 1)
    has_loved = (partner == NOBODY) & (world.draw("old love", adults) % 100 < OLD_LOVE_PERCENT)
    book.alone("old_love", adults[has_loved])
    _losses(book, years_together)


def _losses(book: _Biographer, years_together: Array) -> None:
    """One for each family. It is a couple's first, or someone single; the others remember it as theirs."""
    adults, kin = book.adults, book.world.kin
    partner, parent = kin.partner[adults], kin.parents[adults, 0]
    at_home = (partner == NOBODY) & (parent != NOBODY)
    children, heads = adults[at_home], adults[~at_home & ((partner == NOBODY) | (partner > adults))]
    heads = heads[~np.isin(heads, kin.parents[heads])]
    children = children[np.isin(kin.parents[children, 0], heads)]
    family = np.searchsorted(heads, kin.parents[children, 0])
    most_years = years_together[heads]
    np.minimum.at(most_years, family, book.age[children] - REMEMBERING_AGE)
    needs = {"parent": kin.parents[heads, 0] != NOBODY, "child": np.isin(np.arange(len(heads)), family)}
    loss = book.draw("loss", heads, most_years=most_years, needs=needs)
    book.tell(loss, Side.FIRST, heads)
    book.tell(loss, Side.OTHER, kin.partner[heads], heads)
    for elder in kin.parents[heads].T:
        book.tell(loss, Side.PARENT, elder, heads)
    book.tell(_Drawn(*(column[family] for column in loss)), Side.CHILD, children, heads[family])


def _friendships(book: _Biographer, met: dict[str, Pairs]) -> Array:
    """An oldest friend, or failing that a later one, and an old colleague. Returns who has the latter."""
    world = book.world

    def recall(how: str, wanted: Array) -> Array:
        one, other = met[how]
        rows = (book.age[one] >= ADULT_AGE) & (wanted[one] | wanted[other])
        rows &= ties.know(world, one, other) & ties.know(world, other, one)
        one, other = one[rows], other[rows]
        # Friends stand in a line, so leaving out every second pair gives nobody two.
        rows = (np.arange(len(one)) % 2 == 0) | ~(np.isin(one, other) | np.isin(other, one))
        found = book.together(how, (one[rows], other[rows])).found
        return np.concatenate([one[rows][found], other[rows][found]])

    lacking = np.ones(world.population, bool)
    colleagues = recall(
        "old_job", world.draw("old colleague", np.arange(world.population)) % 100 < SHARED_JOB_PERCENT
    )
    for how in ("youth", "going_out", "pastime", "street"):
        lacking[recall(how, lacking)] = False
    return colleagues


def _fall_out(book: _Biographer) -> None:
    world, adults = book.world, book.adults
    who = adults[world.draw("fallen out", adults) % 100 < FALLEN_OUT_PERCENT]
    # With no slot to spare, the grudge would push out a friend.
    who = who[(world.ties.other[who] == NOBODY).any(axis=1)]
    about_their_age = book.age[who] + world.draw("fallen out age", who) % 12
    quarter = old_friends.quarter(world, who)
    one, other = old_friends.strangers_in_line(world, "falling out", who, quarter, about_their_age, 2)
    found = book.together("falling_out", (one, other), most_years=FALLEN_OUT_YEARS).found
    strength = world.rules.constants.friendship_strength + FALLEN_OUT_TIE
    ties.bind(world, one[found], other[found], strength, FALLEN_OUT_LIKING)
