"""Bounds on a spreadsheet. Files are shared between people, and a small one can claim a lot."""

MOST_BYTES = 256 * 2**20  # of a file, and of an xlsx file's parts once they are decompressed
LONGEST_LINE_BYTES = 2**20
MOST_JSON_BYTES = 32 * 2**20  # unless it is JSON Lines
MOST_JSON_GROUPS = 2_000_000  # each costs a Python object
MOST_PARTS = 2000
MOST_LINES = 1_048_576  # as in Excel
MOST_COLUMNS = 150
MOST_CELLS = 20_000_000
# An xlsx file can format cells that it leaves empty.
MOST_CELLS_WITH_EMPTY = 100_000_000
LINES_BEFORE_THE_HEADER = 40
