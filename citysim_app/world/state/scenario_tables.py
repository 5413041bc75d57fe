"""The tables of a scenario. Commands fill them, and a step only adds to `Choices`."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.core.tables import Table, column, text_column


class Store(Table):
    key: Array = text_column()
    json: Array = text_column()


class Variables(Table):
    """A number or a word for each resident. Each has a stretch of `Values`, in this order."""

    name: Array = text_column()
    words: Array = text_column()  # one a line
    initial: Array = column(np.float64)  # for those beyond its stretch, such as newcomers
    count: Array = column(np.int32)


class Values(Table):
    # Floats are safe here: a step never reads them.
    value: Array = column(np.float64)


class CustomKinds(Table):
    json: Array = text_column()


class Choices(Table):
    """For each custom decision, what was chosen when it was last settled."""

    kind: Array = column(np.int16)
    tick: Array = column(np.int32)
    resident: Array = column(np.int32)
    about: Array = column(np.int32)
    action: Array = column(np.int16)
    source: Array = column(np.uint8)


class Turns(Table):
    """Lines that a scenario wants the model to write, in the order in which they are spoken."""

    conversation: Array = column(np.int32)
    speaker: Array = column(np.int32)
    until_tick: Array = column(np.int32)
    topic: Array = text_column()
    view: Array = text_column()  # what the line is to express


class Series(Table):
    measure: Array = text_column()
    group: Array = text_column()


class Readings(Table):
    series: Array = column(np.int32)
    tick: Array = column(np.int32)
    value: Array = column(np.float64)


class Notes(Table):
    """The scenario's latest happenings."""

    tick: Array = column(np.int32)
    text: Array = text_column()
    resident: Array = column(np.int32, NOBODY)
    by_model: Array = column(np.bool_)
