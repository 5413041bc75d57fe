"""The command that says how a people file is read."""

import dataclasses
from argparse import Namespace

from citysim_app.cli.report import Report, sections
from citysim_app.engine.people import ColumnSummary, read_people

_REACHES = {
    "results": "results only",
    "prompts": "prompts and results",
    "instinct": "instinct, prompts and results",
}


def _line(column: ColumnSummary) -> str:
    uses = [column.profile.replace("_", " ")] if column.profile else []
    if column.field and column.reach:
        uses.append(f"{'private ' * column.private}field {column.field} for {_REACHES[column.reach]}")
    if not uses:
        return f"{column.column}: not used"
    missing = f"; {column.missing:,} missing" if column.missing else ""
    return f"{column.column or '(no name)'}: {', and '.join(uses)}. {column.values}{missing}"


def check(options: Namespace) -> Report:
    read = read_people(options.file, options.codebook)
    data = {
        "people": read.roster.count,
        "format": read.format,
        "header_line": read.header_line,
        "columns": [dataclasses.asdict(column) for column in read.columns],
        "generated": read.generated,
        "notices": read.notices,
    }
    parts = {
        "Columns": [_line(column) for column in read.columns],
        "Generated": [", ".join(read.generated)] * bool(read.generated),
        "Notices": read.notices,
    }
    heading = f"{read.roster.count:,} people. {read.format}; header on line {read.header_line}."
    return Report(data, "\n".join([heading, *sections(parts)]))
