"""The tables with a row for each resident, from their name to their memories."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.tables import Table, column
from citysim_app.world.rules.catalogue import NEEDS, TRAITS

ROUTE_BYTES = 32
MOOD_SLOTS = PROMISE_SLOTS = 4


class People(Table):
    present: Array = column(np.bool_, True)  # False for those who have died or moved away
    given_name: Array = column(np.int32)
    family_name: Array = column(np.int32)
    age: Array = column(np.int16)
    female: Array = column(np.bool_)
    household: Array = column(np.int32)
    home: Array = column(np.int32)
    traits: Array = column(np.uint8, width=len(TRAITS))  # 0 to 100
    aim: Array = column(np.int16, NOTHING)  # NOTHING once they have a goal in words of its own
    looks: Array = column(np.int8, NOTHING, width=4)  # what the player has chosen; see looks.py


class Opinions(Table):
    of_topic: Array = column(np.int8, 0, "topic_count")


class Moods(Table):
    kind: Array = column(np.int8, 0, MOOD_SLOTS)
    until_tick: Array = column(np.int32, 0, MOOD_SLOTS)
    other: Array = column(np.int32, NOBODY, MOOD_SLOTS)


class Promises(Table):
    stage: Array = column(np.uint8, 0, PROMISE_SLOTS)
    pastime: Array = column(np.int16, 0, PROMISE_SLOTS)
    place: Array = column(np.int32, NOWHERE, PROMISE_SLOTS)
    tick: Array = column(np.int32, 0, PROMISE_SLOTS)
    other: Array = column(np.int32, NOBODY, PROMISE_SLOTS)
    story: Array = column(np.int32, NOTHING, PROMISE_SLOTS)
    reminder_tick: Array = column(np.int32, NEVER)
    planned_tick: Array = column(np.int32)
    revised_tick: Array = column(np.int32, -1)


class Routines(Table):
    rise_minute: Array = column(np.int32)
    sleep_minutes: Array = column(np.int32)
    job: Array = column(np.int16, NOTHING)
    workplace: Array = column(np.int32, NOWHERE)
    work_days: Array = column(np.uint8)
    shift_minute: Array = column(np.int32)
    shift_minutes: Array = column(np.int32)
    lunch_minutes: Array = column(np.int32)
    off_until_tick: Array = column(np.int32)  # ill in bed, on strike, or on holiday
    home_until_tick: Array = column(np.int32)  # they will not go out
    away_until_tick: Array = column(np.int32)  # out of town, and coming back


class Needs(Table):
    """Levels are brought up to date only when their rate changes."""

    levels: Array = column(np.int16, width=len(NEEDS))
    as_of_tick: Array = column(np.int32)


class Doing(Table):
    """The current pastime or, while travelling, the one that the trip is for."""

    pastime: Array = column(np.int16)
    place: Array = column(np.int32, NOWHERE)
    spot: Array = column(np.int32, NOWHERE)
    visiting: Array = column(np.bool_)
    travelling: Array = column(np.bool_)
    just_begun: Array = column(np.bool_)  # until the next beat, when it is paid for and counted
    source: Array = column(np.uint8)
    started_tick: Array = column(np.int32)
    latest_end_tick: Array = column(np.int32)
    until_tick: Array = column(np.int32, NEVER)
    ask_tick: Array = column(np.int32, NEVER)
    meal: Array = column(np.int16, NOTHING)  # the latest pastime at which something was served
    dish: Array = column(np.uint8)  # of that pastime's, counted from 1
    meals_running: Array = column(np.uint8)


class Walks(Table):
    cell: Array = column(np.int32)
    goal: Array = column(np.int32)
    route: Array = column(np.uint8, width=ROUTE_BYTES)  # four steps a byte; a longer way is planned in parts
    steps_taken: Array = column(np.int16)
    steps_planned: Array = column(np.int16)
    stride: Array = column(np.int16)  # steps in the coming minute
    move_tick: Array = column(np.int32, NEVER)


class Chats(Table):
    partner: Array = column(np.int32, NOBODY)
    until_tick: Array = column(np.int32)
    next_tick: Array = column(np.int32)
    conversation: Array = column(np.int32, NOTHING)
    act: Array = column(np.uint8)
    subject: Array = column(np.int32, NOTHING)
    reply: Array = column(np.int8, NOTHING)  # to the latest request


class Ties(Table):
    other: Array = column(np.int32, NOBODY, "tie_slots")
    strength: Array = column(np.int16, 0, "tie_slots")
    liking: Array = column(np.int8, 0, "tie_slots")  # -100 to 100, and not always returned


class Memories(Table):
    made: Array = column(np.int32)  # how many so far; the next one's id
    id: Array = column(np.int32, NOTHING, "memory_slots")
    tick: Array = column(np.int32, 0, "memory_slots")
    kind: Array = column(np.uint8, 0, "memory_slots")
    importance: Array = column(np.uint8, 0, "memory_slots")
    subject: Array = column(np.int32, 0, "memory_slots")
    place: Array = column(np.int32, 0, "memory_slots")
    other: Array = column(np.int32, 0, "memory_slots")
    third: Array = column(np.int32, NOBODY, "memory_slots")  # whom it was about
    conversation: Array = column(np.int32, NOTHING, "memory_slots")  # in which it was said
    # A repeat keeps the id of the first time, and takes all else from the latest.
    repeats: Array = column(np.uint16, 0, "memory_slots")
    span_minutes: Array = column(np.int32, 0, "memory_slots")  # from the first time to the latest


class Knowledge(Table):
    story: Array = column(np.int32, NOTHING, "story_slots", widens=True)
    tick: Array = column(np.int32, 0, "story_slots", widens=True)
    heard_from: Array = column(np.int32, NOBODY, "story_slots", widens=True)
    belief: Array = column(np.uint8, 0, "story_slots", widens=True)  # percent
    retells: Array = column(np.bool_, 0, "story_slots", widens=True)
    acted: Array = column(np.bool_, 0, "story_slots", widens=True)  # they have been where it draws them
    heeds: Array = column(np.uint8, 0, "story_slots", widens=True)  # a bit for each effect that they act on


class Attention(Table):
    """When the model last worked for each resident, so that turns go round."""

    deliberated_tick: Array = column(np.int32, -1)
    thought_tick: Array = column(np.int32, -1)
    reflected_tick: Array = column(np.int32, -1)
