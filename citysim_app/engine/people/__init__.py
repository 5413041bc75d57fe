"""People from a CSV or xlsx file, with an optional codebook."""

from citysim_app.engine.people.reader import ColumnSummary, PeopleFile, read_people

__all__ = ["ColumnSummary", "PeopleFile", "read_people"]
