"""Tables in CSV and xlsx files, as spreadsheets really save them."""

from citysim_app.engine.sheets.sheet import Sheet, key_of, read_sheet

__all__ = ["Sheet", "key_of", "read_sheet"]
