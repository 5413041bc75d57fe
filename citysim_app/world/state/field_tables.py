"""The tables of custom fields. Only modules of `residents` read them."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.tables import Table, column, text_column


class Fields(Table):
    name: Array = text_column()
    label: Array = text_column()  # what a prompt calls it
    in_prompts: Array = column(np.bool_, True)
    feature: Array = column(np.int8, NOTHING)  # its place among the fields that instinct reads
    banded: Array = column(np.bool_)  # its levels are ranges of numbers
    # By a codebook, a scenario or an edit. Prompts then have it whole, and as it stands.
    asked_for: Array = column(np.bool_)
    part: Array = text_column()  # of the profile, if it says more of one: see `own_rows`


class FieldTexts(Table):
    """The distinct values of each field, in order of field."""

    field: Array = column(np.int16)
    text: Array = text_column()
    level: Array = column(np.uint8)  # from 1; 0 where instinct has none for it


class FieldEntries(Table):
    """Who has which value, in order of field and resident."""

    field: Array = column(np.int16)
    resident: Array = column(np.int32)
    text: Array = column(np.int32)  # counted from the field's first
    private: Array = column(np.bool_)


class FieldLevels(Table):
    """What instinct tells apart in a field. They are only ever added to, so that lessons stay true."""

    field: Array = column(np.int16)
    text: Array = text_column()  # of a band: a value from its middle
    highest: Array = text_column()  # of a band
