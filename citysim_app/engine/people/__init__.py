"""People from a CSV, xlsx or JSON file, with an optional codebook."""

from citysim_app.engine.people.reader import read_people
from citysim_app.engine.people.summary import ColumnSummary, PeopleFile

__all__ = ["ColumnSummary", "PeopleFile", "read_people"]
