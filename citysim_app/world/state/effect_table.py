"""The effects of every story, in the order in which they were added. A row's number is its id."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.tables import Table, column, text_column


class Effects(Table):
    """The columns are those of `Effect` in rules/effect.py, and then what has come of it."""

    story: Array = column(np.int32)
    kind: Array = text_column()
    resident: Array = column(np.int32, NOBODY)
    other: Array = column(np.int32, NOBODY)
    place: Array = column(np.int32, NOWHERE)
    place_kind: Array = text_column()
    key: Array = text_column()
    strength: Array = column(np.int32)
    amount: Array = column(np.int32)
    cents: Array = column(np.int32)
    reach_tiles: Array = column(np.int32)
    start_tick: Array = column(np.int32)
    end_tick: Array = column(np.int32)
    implied: Array = column(np.bool_)  # it is how another effect of its story is brought about
    bit: Array = column(np.uint8)  # in `knowledge.heeds`; 0 unless it is one for believers
    heeded: Array = column(np.int32)  # by how many so far
    event: Array = column(np.int32, NOTHING)  # the one that it has started
    before: Array = column(np.int32)  # a value to put back at its end
