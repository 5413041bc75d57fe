"""Runs an experiment on forks of the open world. It goes on when the dialog is closed."""

import itertools
import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from citysim_app import outputs, paths
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.files import unwritable
from citysim_app.lab.background import experiment
from citysim_app.lab.background.job import Background
from citysim_app.lab.experiment.folder import BUNDLE, REPORT, slug
from citysim_app.lab.experiment.progress import MOST_BARS
from citysim_app.lab.experiment.reporting.digest import Digest
from citysim_app.lab.experiment.reporting.tables import TABLES
from citysim_app.lab.experiment.spec import MOST_SEEDS, ExperimentFile, built_in
from citysim_app.ui.dialogs.file_chooser import write_or_ask
from citysim_app.ui.dialogs.studies import running
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField, typed_path

HOW = "Each condition is run once for each seed, in the background. This world is not changed."
FORKED = "Every run begins on a copy of this world: now, or at the file's tick."
AS_WRITTEN = "Runs begin in new towns, or in the saved world that the file names."
LONGEST_PATH = 1000


class Experiment(Dialog):
    title = "Experiment"
    size = 720, 460
    # One at a time for the whole program, since it takes every core, whatever world is open by then.
    latest: ClassVar[Background[Digest] | None] = None
    typed: ClassVar[tuple[str, str, bool]] = "", "", True

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        hint = "An experiment's TOML file, or a built-in one"
        self.field = self._file = TextField("experiment file", hint, self._run, self.typed[0], LONGEST_PATH)
        self._seeds = TextField("seeds", "Seeds", self._run, self.typed[1], len(str(MOST_SEEDS)))
        self._forks = self.typed[2]

    def _choose(self, name: str) -> None:
        # Their times of day are for a town that starts in the morning.
        self._forks = False
        self._file.set(name)

    def _given(self) -> tuple[str, int | None]:
        name, seeds = self._file.text.strip().strip('"'), self._seeds.text.strip()
        if not name:
            raise CitySimError("Type where the experiment's file is, or click a built-in one.")
        if seeds and not (seeds.isdecimal() and 1 <= int(seeds) <= MOST_SEEDS):
            raise CitySimError(f"{seeds!r} seeds will not do. Choose 1 to {MOST_SEEDS}, or leave it empty.")
        return str(typed_path(name)), int(seeds) if seeds else None

    def _run(self) -> None:
        write_or_ask(self._interface, self._begin)

    def _begin(self, force: bool) -> None:
        if self.latest and self.latest.running:
            raise CitySimError("An experiment is running. Wait for it, or cancel it.")
        play, (name, seeds) = self._play, self._given()
        city, file = play.city, ExperimentFile.load(name)
        if not self._forks:
            file.check_fork()
        # The same experiment from the same state finds the runs that it has finished.
        fork = f"-{slug(city.path.stem)}-{city.state_hash[:8]}" if self._forks else ""
        out = paths.data_folder() / "experiments" / f"{slug(file.path.stem)}{fork}"
        outputs.check([out / name for name in (*TABLES, REPORT, BUNDLE)], force=force)
        if model := None if file.spec.model else play.thinking.model:
            play.thinking.refuse_if_withheld()
        if self._forks:
            file = file.forking(_copy(city, out))
        Experiment.typed = self._file.text, self._seeds.text, self._forks
        work = partial(experiment.conduct, file=file, out=out, model=model, seeds=seeds, force=force)
        Experiment.latest = Background(work, out, partial(running.announce, play, self.title))

    def _content(self, canvas: Canvas, area: Box) -> None:
        run, y = self.latest, area.bottom - 30
        state = self._forks, run and (run, run.running, run.remark, *run.under_way)
        self._scroller.draw(canvas, area._replace(height=area.height - 44), self._write, state)
        if run and run.running:
            running.draw_progress(canvas, run, area.x, y)
            return
        self._file.draw(canvas, area.x, y, area.width - 136)
        self._seeds.draw(canvas, area.right - 128, y, 72)
        canvas.button("Run", area.right - 48, y, self._run, primary=True)

    def _write(self, page: Page) -> None:
        page.text(HOW)
        page.gap(8)
        page.buttons(
            (name, partial(setattr, self, "_forks", forks), forks == self._forks)
            for name, forks in (("Fork this world", True), ("As the file says", False))
        )
        page.note(FORKED if self._forks else AS_WRITTEN)
        if warning := self._play.thinking.warning:
            page.text(warning, theme.ACCENT)
        if names := built_in():
            page.heading("Built in")
            page.links((name, partial(self._choose, name)) for name in names)
        if run := self.latest:
            self._write_state(page, run)

    def _write_state(self, page: Page, run: Background[Digest]) -> None:
        if run.running:
            page.heading("Running")
            page.note(f"The results go to {run.out}")
            for line in filter(None, [run.remark, *run.under_way[:MOST_BARS]]):
                page.text(line)
        elif run.result:
            page.heading("Finished")
            page.text(run.result.verdict, theme.ACCENT)
            page.text(f"The report is {run.out / REPORT}")
            page.gap(8)
            page.buttons([("Open the report", partial(running.open_report, run.out / REPORT), False)])
            for title, lines in run.result.sections.items():
                page.heading(title)
                for line in lines:
                    page.text(line)
        elif run.error:
            page.heading("Failed")
            page.text(run.error, theme.BAD)
        else:
            page.heading("Cancelled")
            page.text(f"The finished runs are kept in {run.out}. Run it again from the same start to go on.")


def _copy(city: City, out: Path) -> Path:
    """Beside any earlier copy, which may have been played on."""
    folders = itertools.chain([out], (out / f"try-{number}" for number in itertools.count(2)))
    path = next(path for folder in folders if not os.path.lexists(path := folder / city.path.name))
    with unwritable(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    city.save_copy(path)
    return path
