"""Experiments from Python."""

import os
from collections.abc import Mapping
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from citysim_app import toml_files
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.lab.experiment.folder import BUNDLE, REPORT
from citysim_app.lab.experiment.progress import Remarks, on_standard_error
from citysim_app.lab.experiment.reporting import report, tables
from citysim_app.lab.experiment.runner import Summary, conduct
from citysim_app.lab.experiment.spec import ExperimentFile, built_in
from citysim_app.lab.report import page
from citysim_app.lab.table import Table

_TABLES = [name.removesuffix(".csv") for name in tables.TABLES]


def _table(name: str) -> "cached_property[Table]":
    return cached_property(lambda self: Table(tables.TABLES[f"{name}.csv"](self._done.study)))


class Results:
    """A finished experiment. Each table has the rows of the CSV file of its name."""

    results = _table("results")
    effects = _table("effects")
    factors = _table("factors")
    replications = _table("replications")
    decisions = _table("decisions")
    series = _table("series")
    subgroups = _table("subgroups")
    runs = _table("runs")
    quotes = _table("quotes")
    prompts = _table("prompts")
    prefixes = _table("prefixes")

    def __init__(self, done: Summary, out: Path) -> None:
        self._done, self.verdict = done, done.digest.verdict
        self.report, self.bundle = out / REPORT, out / BUNDLE
        rows = [(check.name, check.outcome, check.finding) for check in done.checks]
        self.checks = Table([("check", "outcome", "finding"), *rows])

    def _where(self) -> str:
        return f"Tables: {', '.join(['checks', *_TABLES])}. The report is {self.report}."

    def __repr__(self) -> str:
        return f"{self._done.digest}\n{self._where()}"

    def _repr_html_(self) -> str:
        return str(
            page.joined(*report.summary(self._done.study, self._done.checks), page.note(self._where()))
        )


class Experiment:
    """From TOML text, a dictionary of the same form, a file, or the name of a built-in experiment."""

    def __init__(self, source: StrPath | Mapping[str, Any]) -> None:
        if isinstance(source, Mapping) or (isinstance(source, str) and toml_files.is_text(source)):
            self._file = ExperimentFile.given(source)
        elif isinstance(source, str | os.PathLike):
            self._file = ExperimentFile.load(os.fspath(source))
        else:
            raise CitySimError(
                f"{source!r:.60} is no experiment. Give TOML text, a dictionary, or the name of a file."
            )

    @classmethod
    def load(cls, name_or_file: StrPath) -> Self:
        return cls(Path(name_or_file))

    @staticmethod
    def built_in() -> list[str]:
        return list(built_in())

    @property
    def title(self) -> str:
        return self._file.spec.title or self._file.path.stem

    @property
    def conditions(self) -> Table:
        """As they will be run, with a column for each factor of the sweep."""
        cells = self._file.cells
        header = "condition", *(level.factor for level in cells[0].levels)
        return Table([header, *((cell.name, *(level.label for level in cell.levels)) for cell in cells)])

    def run(
        self,
        out: StrPath,
        *,
        model: str | None = None,
        voice: str | None = None,
        seeds: int | None = None,
        world: StrPath | None = None,
        workers: int | None = None,
        ray: str | None = None,
        force: bool = False,
        progress: bool = True,
    ) -> Results:
        """As `citysim experiment` does. Runs that are finished in the folder `out` are kept."""
        for name, value in {"out": out, "world": world, "model": model, "voice": voice, "ray": ray}.items():
            if not (isinstance(value, str | os.PathLike) or (value is None and name != "out")):
                raise CitySimError(f"{value!r:.60} will not do for `{name}`. Give one name, as a text.")
        for name, count in {"workers": workers, "seeds": seeds}.items():
            if count is not None and not (isinstance(count, Integral) and count >= 1):
                raise CitySimError(f"{count!r:.60} will not do for `{name}`. Give a whole number, 1 or more.")
        model, voice = (None if name is None else os.fspath(name) for name in (model, voice))
        done = conduct(
            self._file if world is None else self._file.forking(Path(world)),
            Path(out),
            model=model,
            voice=voice,
            seeds=seeds and int(seeds),
            workers=workers,
            ray=ray,
            force=force,
            progress=on_standard_error() if progress else Remarks(),
        )
        return Results(done, Path(out))

    def __repr__(self) -> str:
        cells, seeds = self._file.cells, len(self._file.spec.seeds)
        swept = f" ({' x '.join(level.factor for level in cells[0].levels)})" * bool(cells[0].levels)
        conditions = f"{len(cells)} condition{'s' * (len(cells) > 1)}{swept}"
        return f"<Experiment {self.title!r}: {conditions} on {seeds} seed{'s' * (seeds > 1)}>"
