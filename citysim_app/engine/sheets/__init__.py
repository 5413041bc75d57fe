"""Tables in CSV, xlsx and JSON files, as programs really save them."""

from citysim_app.engine.sheets.keys import key_of
from citysim_app.engine.sheets.sheet import Sheet, read_sheet

__all__ = ["Sheet", "key_of", "read_sheet"]
