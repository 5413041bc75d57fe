"""Whose turn it is: the selected resident, then those in view or with fresh news, then the rest in turn."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from citysim_app.minds.running import scope
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.clock import DAY, HOUR, minute_of_day
from citysim_app.world.decisions import questions
from citysim_app.world.rules.catalogue import TALKING_AGE
from citysim_app.world.social.conversation import Act
from citysim_app.world.state.world import World
from citysim_app.world.views import talk
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Knowledge, Residents
from citysim_app.world.views.talk import Questions

# Being watched counts as having waited this much longer. It is finite, so nobody is starved.
IN_VIEW_MINUTES, SURPRISED_MINUTES = 6 * HOUR, 3 * HOUR
# A first turn goes before anybody's second, however surprised.
FIRST_TURN_MINUTES = SURPRISED_MINUTES + HOUR
# In a large city, a turn goes to the best of those watched and this many others, drawn by lot.
MOST_CANDIDATES = 1000
MOST_STRAGGLERS, STRAGGLERS_ONE_IN = 20, 8
SELECTED_MINUTES = 30 * DAY
# For those worth watching, and the few nearest to the pointer: they are the likeliest to be clicked.
LIKELY_MINUTES, MOST_NEAR = 12 * HOUR, 3
REFLECTION_BEGINS_HOUR, REFLECTION_ENDS_HOUR = 19, 6
SELECTED_THINKS_EVERY, OTHERS_THINK_EVERY = 20, 2 * HOUR


@dataclass(frozen=True)
class Focus:
    selected: int | None = None
    in_view: tuple[int, ...] = ()  # the nearest to the player's pointer first
    likely: tuple[int, ...] = ()  # to be clicked


def has_words(world: World) -> Array:
    """Per resident: in town, and old enough to think in sentences."""
    return Residents(world).present & (Residents(world).age >= TALKING_AGE)


def _has_fresh_news(world: World, residents: Array, last_turn: Array) -> Array:
    """Heard within the hour, and since their last turn."""
    known, told = Knowledge(world, residents), Stories(world)
    if not len(told) or told.tick[-1] < world.tick - DAY:
        return np.zeros(len(residents), bool)
    heard = np.where(known.story == NOTHING, -1, known.tick).max(axis=1, initial=-1)
    return (heard > last_turn) & (heard > world.tick - HOUR)


def _claim(world: World, focus: Focus, residents: Array, last_turn: Array) -> Array:
    waited = np.where(last_turn < 0, world.tick + FIRST_TURN_MINUTES, world.tick - last_turn).astype(np.int64)
    watched = np.isin(residents, focus.in_view) * IN_VIEW_MINUTES
    watched += np.isin(residents, focus.likely) * LIKELY_MINUTES
    watched += (residents == focus.selected) * SELECTED_MINUTES
    watched += _has_fresh_news(world, residents, last_turn) * SURPRISED_MINUTES
    # Lots break ties, or the low ids would always go first.
    return (waited + watched) * 1024 + world.draw("attention", residents) % 1024


def _shortlist(world: World, focus: Focus, residents: Array) -> Array:
    """Indices into `residents`."""
    if len(residents) <= MOST_CANDIDATES:
        return np.arange(len(residents))
    watched = np.zeros(world.population, bool)
    in_focus = [who for who in (focus.selected, *focus.in_view, *focus.likely) if who is not None]
    watched[[who for who in in_focus if who < len(watched)]] = True
    listed, every = watched[residents], len(residents) // MOST_CANDIDATES + 1
    listed[world.draw("shortlist", np.zeros(1, np.int64))[0] % every :: every] = True
    return np.flatnonzero(listed)


def _best(world: World, focus: Focus, residents: Array, last_turn: Array) -> int | None:
    """An index into `residents`. `last_turn` has a value for everyone."""
    listed = _shortlist(world, focus, residents)
    claims = _claim(world, focus, residents[listed], last_turn[residents[listed]])
    return int(listed[claims.argmax()]) if len(listed) else None


def _best_of(world: World, focus: Focus, due: Array, taken: Collection[int], last_turn: Array) -> int | None:
    due[list(taken)] = False
    residents = np.flatnonzero(due)
    best = _best(world, focus, residents, last_turn)
    return None if best is None else int(residents[best])


def next_question(
    world: World, focus: Focus, taken: Collection[int], minutes_needed: float, among: Array | None = None
) -> int | None:
    """The row of the open question with the best claim, of those that can be answered in time."""
    table, rows = Questions(world), questions.awaiting_answer(world)
    kinds = scope.kinds(world)
    if len(kinds) < len(questions.KINDS) and not world.rules.constants.always_deliberate:
        rows = rows[np.isin(table.kind[rows], [questions.known_kind_id(world, name) for name in kinds])]
    in_time = table.deadline_tick[rows] - world.tick >= minutes_needed
    rows = rows[in_time & ~np.isin(table.id[rows], list(taken))]
    if among is not None:
        rows = rows[np.isin(table.resident[rows], among)]
    best = _best(world, focus, table.resident[rows], Residents(world).deliberated_tick)
    return None if best is None else int(rows[best])


def stragglers(world: World) -> Array:
    """The last few who have never deliberated. Their rare questions can miss every lot of a budget."""
    waiting = Residents(world).present & (Residents(world).deliberated_tick < 0)
    few = np.count_nonzero(waiting) <= min(MOST_STRAGGLERS, world.population // STRAGGLERS_ONE_IN)
    return np.flatnonzero(waiting) if few else np.empty(0, np.int64)


def without_a_thought(world: World, residents: list[int], minutes: float) -> list[int]:
    """Those of them who could have had one in the last so many minutes, and have not."""
    among = np.array([who for who in residents if who < world.population], np.int64)
    people = Residents(world, among)
    is_stale = (people.thought_tick < world.tick - minutes) & ~people.asleep
    return among[
        ((people.thought_tick < 0) | is_stale) & people.present & (people.age >= TALKING_AGE)
    ].tolist()


def next_thinker(world: World, focus: Focus, taken: Collection[int]) -> int | None:
    last = Residents(world).thought_tick
    due = (last < 0) | (last <= world.tick - OTHERS_THINK_EVERY)
    if focus.selected is not None and focus.selected < world.population:
        due[focus.selected] |= last[focus.selected] <= world.tick - SELECTED_THINKS_EVERY
    due &= ~Residents(world).asleep & Residents(world).on_the_map & has_words(world)
    return _best_of(world, focus, due, taken, last)


def next_speaker(world: World, focus: Focus, taken: Collection[int]) -> int | None:
    """Someone with something to say in a chat under way; news and requests before small talk."""
    people, speakers = Residents(world), talk.ready_speakers(world)
    speakers = speakers[~np.isin(speakers, list(taken))]
    if not len(speakers):
        return None
    speakers = speakers[_shortlist(world, focus, speakers)]
    news_value = (people.chat_act[speakers] != Act.GIVES_AN_OPINION) * HOUR
    last_turn = np.full(len(speakers), world.tick + 2 * HOUR) - news_value
    sides = speakers, people.chat_partner[speakers]
    claims = np.maximum(*(_claim(world, focus, side, last_turn) for side in sides))
    return int(speakers[claims.argmax()])


def next_to_reflect(world: World, focus: Focus, taken: Collection[int]) -> int | None:
    """People reflect at home in the evening or in bed, about once a day."""
    last, hour = Residents(world).reflected_tick, minute_of_day(world.tick) // HOUR
    is_daytime = REFLECTION_ENDS_HOUR <= hour < REFLECTION_BEGINS_HOUR
    if is_daytime or world.rules.constants.memory_mode != "reflective":
        return None
    at_home = Residents(world).place == Residents(world).home
    due = ((last < 0) | (last <= world.tick - 16 * HOUR)) & at_home & has_words(world)
    return _best_of(world, focus, due, taken, last)
