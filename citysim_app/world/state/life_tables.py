"""The tables of residents' concerns, of the errands that they run for them, and of what came of it."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.tables import Table, column, text_column

CONCERN_SLOTS = 4


class Concerns(Table):
    kind: Array = column(np.int16, NOTHING, CONCERN_SLOTS)
    other: Array = column(np.int32, NOBODY, CONCERN_SLOTS)
    third: Array = column(np.int32, NOBODY, CONCERN_SLOTS)
    what: Array = column(np.int16, 0, CONCERN_SLOTS)  # dollars, or a detail
    since_tick: Array = column(np.int32, 0, CONCERN_SLOTS)
    beat: Array = column(np.int32, NOTHING, CONCERN_SLOTS)  # the latest, and so the cause of the next
    progress: Array = column(np.int8, 0, CONCERN_SLOTS)
    move: Array = column(np.int16, NOTHING, CONCERN_SLOTS)  # what they last meant to do
    tried: Array = column(np.int32, 0, CONCERN_SLOTS)  # a bit for each of its moves
    rest_until_tick: Array = column(np.int32, NEVER, CONCERN_SLOTS)


class Errands(Table):
    """One at a time."""

    stage: Array = column(np.uint8)
    slot: Array = column(np.int8)  # of the concern
    move: Array = column(np.int16, NOTHING)
    other: Array = column(np.int32, NOBODY)
    third: Array = column(np.int32, NOBODY)
    place: Array = column(np.int32, NOWHERE)
    obstacle: Array = column(np.uint8)  # the latest
    source: Array = column(np.uint8)  # of the decision
    began_tick: Array = column(np.int32)
    due_tick: Array = column(np.int32, NEVER)
    # The scene that they are in, which may be another's errand.
    scene_of: Array = column(np.int32, NOBODY)
    scene_until_tick: Array = column(np.int32)
    conversation: Array = column(
        np.int32, NOTHING
    )  # of the latest scene of their own, if it was with someone


class Orders(Table):
    """What the player has told residents to do. One with no place is the errand that they are on."""

    resident: Array = column(np.int32)
    pastime: Array = column(np.int16, NOTHING)
    place: Array = column(np.int32, NOWHERE)
    until_tick: Array = column(np.int32)


class Beats(Table):
    """What has happened in residents' stories, in the order of their ids."""

    id: Array = column(np.int32)
    cause: Array = column(np.int32, NOTHING)
    arc: Array = column(np.int32)  # the id of the beat that it all began with
    tick: Array = column(np.int32)
    concern: Array = column(np.int16)
    outcome: Array = column(np.int16)  # below 0, one of the concern's own texts
    one: Array = column(np.int32)
    other: Array = column(np.int32, NOBODY)
    third: Array = column(np.int32, NOBODY)
    what: Array = column(np.int16)
    place: Array = column(np.int32, NOWHERE)
    met: Array = column(np.bool_)  # the other was there, and had a part in it
    conversation: Array = column(np.int32, NOTHING)  # in which the two spoke of it


class Act(IntEnum):
    """What the player does with a line. Saved as numbers: add at the end only."""

    TALK = 0
    KINDNESS = 1
    APOLOGY = 2
    INSULT = 3
    TELLING = 4
    ADVICE = 5


class Exchanges(Table):
    """Every turn of the player's conversations. The command `Exchange` explains the columns."""

    resident: Array = column(np.int32)
    tick: Array = column(np.int32)
    said: Array = text_column()
    answer: Array = text_column()
    source: Array = text_column()
    subject: Array = text_column()
    cited: Array = column(np.int32, NOTHING)
    act: Array = column(np.int8)
    is_taken: Array = column(np.bool_)
    trust: Array = column(np.int8)  # afterwards
    story: Array = column(np.int32, NOTHING)
