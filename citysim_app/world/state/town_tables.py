"""The map, the news, the open questions, and what a model has written. A cell is y * width + x."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.tables import Table, column, text_column

MAX_OPTIONS = 5
MOST_ACTIONS = 48


class Source(IntEnum):
    """What made a decision."""

    HABIT = 0
    INSTINCT = 1
    DELIBERATE = 2
    PLAYER = 3


# Decisions are counted by these. An order of the player's is no decision of a resident's.
OWN_SOURCES = Source.HABIT, Source.INSTINCT, Source.DELIBERATE


class Cells(Table):
    ground: Array = column(np.uint8)
    use: Array = column(np.uint8)
    place: Array = column(np.int32, NOWHERE)
    closures: Array = column(np.uint8)  # how many road closures cover it
    rebuilt: Array = column(np.bool_)  # no longer what the map's art shows


class Places(Table):
    name: Array = text_column()
    kind: Array = column(np.int16)
    bounds: Array = column(np.int32, width=4)  # x, y, width, height
    cell: Array = column(np.int32)  # the floor tile nearest its middle
    outdoors: Array = column(np.bool_)
    opens_minute: Array = column(np.int32)
    open_minutes: Array = column(np.int32)
    open_days: Array = column(np.uint8)  # bit 0 is Monday
    standing: Array = column(np.bool_, True)  # False once it is demolished
    repaired_tick: Array = column(np.int32)
    shut_until_tick: Array = column(np.int32)  # for whatever reason; see closures.py
    capacity: Array = column(np.int32)
    beds: Array = column(np.int32)
    posts: Array = column(np.int32)
    members: Array = column(np.int32)  # those who live, work or study here always have room
    visitors: Array = column(np.int32)  # here or on their way
    first_spot: Array = column(np.int32)
    spot_count: Array = column(np.int32)


class Spots(Table):
    """The floor tiles of places, each held by one resident at most."""

    cell: Array = column(np.int32)
    holder: Array = column(np.int32, NOBODY)


class Names(Table):
    text: Array = text_column()


class Discussions(Table):
    """The topics that groups have been given to talk about."""

    topic: Array = text_column()


class Stories(Table):
    text: Array = text_column()
    tick: Array = column(np.int32)
    importance: Array = column(np.uint8)
    kind: Array = column(np.uint8)
    source: Array = column(np.int32, NOBODY)  # the first resident told, unless everyone was
    truth: Array = column(np.int8, NOTHING)  # 1 or 0 where it is known; residents never see it
    refutes: Array = column(np.int32, NOTHING)
    # The town's own talk can be forgotten. What a user or a scenario tells never is.
    fleeting: Array = column(np.bool_)
    # Gossip interests only those who know someone whom it is about, and is no news to those who took part.
    beat: Array = column(np.int32, NOTHING)
    about: Array = column(np.int32, NOBODY, width=2)
    took_part: Array = column(np.int32, NOBODY, width=2)
    blames: Array = column(np.int32, NOBODY)
    stings: Array = column(np.int32, NOBODY)  # until they have heard it
    named: Array = column(np.int32, NOBODY, width=2)  # in a user's text
    # What the model made of it, besides its rows in `effects`.
    appraised: Array = column(np.bool_)
    to_gauge: Array = column(
        np.bool_
    )  # it came with its effects, and still lacks its credibility and interest
    gathering_tick: Array = column(np.int32, NEVER)
    credibility: Array = column(np.int32)
    interest: Array = column(np.int32)
    goal: Array = column(np.int16, NOTHING)  # the concern that a typed goal comes to
    goal_detail: Array = column(np.int16, NOTHING)


class Instincts(Table):
    """A row for each feature of each fitted decision kind."""

    kind: Array = column(np.int16)
    log_odds: Array = column(np.int16, width=MOST_ACTIONS)


class Lines(Table):
    """The latest talk in a model's words."""

    conversation: Array = column(np.int32)
    speaker: Array = column(np.int32)
    by_user: Array = column(np.bool_)
    recited: Array = column(np.bool_)  # from its brief, nearly word for word
    is_late: Array = column(np.bool_)  # written when someone asked for it, after the two had parted
    lasts: Array = column(np.bool_)  # late, or of a scene: small talk does not push it out
    tick: Array = column(np.int32)
    text: Array = text_column()


class Reflections(Table):
    """Memories in words of their own: conclusions, and those that the user has rewritten."""

    resident: Array = column(np.int32)
    memory: Array = column(np.int32)  # its own id among that resident's memories
    cites: Array = column(np.int32, NOTHING, width=4)
    text: Array = text_column()


class Events(Table):
    kind: Array = column(np.int16)
    story: Array = column(np.int32)
    place: Array = column(np.int32, NOWHERE)
    cell: Array = column(np.int32, NOWHERE)
    start_tick: Array = column(np.int32)
    end_tick: Array = column(np.int32)
    strength: Array = column(np.int32, 100)  # percent
    cause: Array = column(np.int8, NOTHING)  # of a protest
    turnout: Array = column(np.int32)  # people, however often each came


class Attendance(Table):
    """Who has been counted at the events under way."""

    event: Array = column(np.int32)
    resident: Array = column(np.int32)


class Questions(Table):
    """Open questions, in the order of their ids."""

    id: Array = column(np.int64)
    kind: Array = column(np.int16)  # a row of `names`, so that it does not depend on registration order
    resident: Array = column(np.int32)
    subject: Array = column(np.int32)
    deadline_tick: Array = column(np.int32)
    postponed: Array = column(np.bool_)
    action: Array = column(np.int16, width=MAX_OPTIONS)
    target: Array = column(np.int32, width=MAX_OPTIONS)
    prior: Array = column(np.int32, width=MAX_OPTIONS)  # 0 marks an unused option
    answer: Array = column(np.int16, 1, MAX_OPTIONS)
    source: Array = column(np.uint8, Source.HABIT)


class FormerKinds(Table):
    """Decisions that earlier rules asked, kept so that the journal and labels can still be read."""

    json: Array = text_column()


class Overrulings(Table):
    """Choices that the user has made for residents, until the decisions come up."""

    resident: Array = column(np.int32)
    kind: Array = column(np.int16)
    action: Array = column(np.int16)
    target: Array = column(np.int32)
    until_tick: Array = column(np.int32)


class Thoughts(Table):
    resident: Array = column(np.int32)
    by_user: Array = column(np.bool_)
    tick: Array = column(np.int32)
    text: Array = text_column()


class Totals(Table):
    """A single row."""

    questions_raised: Array = column(np.int64)
    conversations: Array = column(np.int64)
    events_scheduled: Array = column(np.int64)
    beats: Array = column(np.int64)
    decisions: Array = column(np.int64, width=len(OWN_SOURCES))
    free_choices: Array = column(np.int64, width=len(OWN_SOURCES))
