"""Surveys from Python. The command line and the window come here too."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import cached_property, partial
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

from citysim_app import outputs, toml_files
from citysim_app.engine.city import City
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.files import write_whole
from citysim_app.lab.export import write_csv
from citysim_app.lab.report import page
from citysim_app.lab.survey import checks, findings, report, tables
from citysim_app.lab.survey.findings import Findings
from citysim_app.lab.survey.progress import Remarks, on_standard_error
from citysim_app.lab.table import Table
from citysim_app.surveys import people_file, residents
from citysim_app.surveys.interviewer import Interviewer, Progress
from citysim_app.surveys.questions import Questionnaire

REPORT = "report.html"


def files_in(folder: Path) -> list[Path]:
    return [folder / REPORT, *(folder / f"{name}.csv" for name in tables.TABLES)]


def _table(name: str) -> "cached_property[Table]":
    return cached_property(lambda self: Table(tables.TABLES[name](self.findings)))


class Results:
    """A finished survey. Each table has the rows of the CSV file of its name."""

    answers, shares, distances = _table("answers"), _table("shares"), _table("distances")
    changes, prompts = _table("changes"), _table("prompts")

    def __init__(self, found: Findings) -> None:
        self.findings, self._checks = found, checks.of(found)
        self.verdict, self.notices = checks.in_words(found, self._checks), found.panel.notices
        rows = [(check.name, check.outcome, check.finding) for check in self._checks]
        self.checks = Table([("check", "outcome", "finding"), *rows])
        self.worth = {name: one.worth for name, one in found.estimates.items() if len(one.anchors)}

    def write(self, out: StrPath, *, force: bool = False) -> Path:
        """The tables and the report. Returns where the report is."""
        report_file, *files = files_in(Path(out))
        contents: dict[Path, outputs.Content] = {report_file: report.html(self.findings, self._checks)}
        for path, rows in zip(files, tables.TABLES.values(), strict=True):
            contents[path] = partial(write_csv, rows(self.findings))
        outputs.write(contents, force=force)
        return report_file

    def __str__(self) -> str:
        shares = [f"  {line}" for line in report.lines(self.findings)]
        return "\n".join([self.verdict, report.who_answered(self.findings), *shares])

    def __repr__(self) -> str:
        return f"{self}\nTables: {', '.join(['checks', *tables.TABLES])}."

    def _repr_html_(self) -> str:
        return str(
            page.joined(
                *report.summary(self.findings, self._checks), page.bullets(report.lines(self.findings))
            )
        )


def _check_counts(**counts: tuple[object, int]) -> None:
    for name, (count, least) in counts.items():
        if count is not None and (
            isinstance(count, bool) or not isinstance(count, Integral) or int(count) < least
        ):
            raise CitySimError(
                f"{count!r:.60} will not do for `{name}`. Give a whole number, {least} or more."
            )


class Survey:
    """From TOML text, a dictionary of the same form, or a file."""

    def __init__(self, questions: StrPath | Mapping[str, Any]) -> None:
        self._inputs: list[Path] = []
        if isinstance(questions, Mapping):
            self._asked = Questionnaire.of_table(questions)
        elif isinstance(questions, str) and toml_files.is_text(questions):
            self._asked = Questionnaire.of_text(questions)
        elif isinstance(questions, str | os.PathLike):
            self._asked, self._inputs = Questionnaire.of_file(Path(questions)), [Path(questions)]
        else:
            raise CitySimError(
                f"{questions!r:.60} has no questions. Give TOML text, a dictionary, or a file."
            )

    def run(
        self,
        people: StrPath | City,
        out: StrPath | None = None,
        *,
        model: StrPath | None = None,
        anchor: int = 0,
        codebook: StrPath | None = None,
        sample: int | Literal["all"] | None = None,
        who: str | None = None,
        before: int | None = None,
        seed: int = 0,
        force: bool = False,
        progress: bool | Progress = True,
    ) -> Results:
        """As `citysim survey` does. `people` is a people file, a `.city` file or an open `City`."""
        size = people_file.MOST_PEOPLE if isinstance(sample, str) and sample == "all" else sample
        _check_counts(anchor=(anchor, 0), sample=(size, 1), before=(before, 0), seed=(seed, 0))
        if not isinstance(people, City | str | os.PathLike):
            raise CitySimError("Give the people as a file or a City. Save a data frame with `to_csv` first.")
        source, book = (
            people if isinstance(people, City) else Path(people),
            Path(codebook) if codebook else None,
        )
        if out is not None:
            if Path(out).is_file():
                raise CitySimError(f"{out} is a file. Name a folder for the results.")
            inputs = [path for path in (*self._inputs, source, book) if isinstance(path, Path)]
            outputs.check(files_in(Path(out)), force=force, inputs=inputs)
        shown = progress if isinstance(progress, Progress) else on_standard_error() if progress else Remarks()
        with ExitStack() as held:
            held.enter_context(closing(shown))
            if isinstance(source, Path) and source.suffix.lower() == ".city":
                source = held.enter_context(City.open(source, read_only=True))
            prompts = source.prompts if isinstance(source, City) else ""
            interviewer = held.enter_context(
                Interviewer(None if model is None else os.fspath(model), shown, prompts)
            )
            if isinstance(source, Path):
                if who is not None or before is not None:
                    raise CitySimError("`who` and `before` are for a world's residents. Name a .city file.")
                panel = people_file.read(source, self._asked, book)
            elif book or anchor:
                raise CitySimError("A codebook and anchors go with a people file, and not with a world.")
            else:
                panel = residents.read(
                    source, self._asked, who, before, size or interviewer.usual_sample, seed, shown
                )
            findings.check_anchors(panel, anchor)
            if out is not None:
                # A folder that cannot be written should not cost the whole run.
                write_whole(Path(out) / f".{REPORT}.trial", "").unlink()
            for notice in (*panel.notices, *self._remarks(panel.hidden)):
                shown.say(notice)
            results = Results(findings.gather(panel, self._asked, interviewer, size, int(anchor), int(seed)))
        if out is not None:
            results.write(out, force=force)
        return results

    def _remarks(self, hidden: list[str]) -> list[str]:
        unlisted = [name for name, question in self._asked.questions.items() if question.kind == "open"]
        return [
            *[f"Kept from respondents: {', '.join(hidden)}."] * bool(hidden),
            *[f"With no options, these are open text: {', '.join(unlisted)}."] * bool(unlisted),
        ]

    def __repr__(self) -> str:
        name = self._asked.spec.title or self._asked.origin.name
        return f"<Survey {name!r}: {', '.join(self._asked.questions)}>"
