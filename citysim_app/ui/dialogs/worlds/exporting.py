"""Everything that can be written out of a world, each to a file of the player's choosing."""

import re
from functools import partial
from pathlib import Path

from citysim_app import outputs
from citysim_app.correction.label_files import export_labels
from citysim_app.lab.chronicle import write_chronicle
from citysim_app.lab.export import csv_text, files_in
from citysim_app.scenarios import Stage
from citysim_app.scenarios.context import plans_of
from citysim_app.scenarios.measuring import Reading
from citysim_app.ui.dialogs.file_chooser import Taker, choose_file
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.side_job import SideJob
from citysim_app.ui.widgets.page import CARD_HEIGHT, Page
from citysim_app.ui.widgets.words import counted
from citysim_app.world.state import wording
from citysim_app.world.views.staged import Readings


def save_as(interface: Interface, title: str, name: str, suffix: str, write: Taker) -> None:
    """Asks where, with a name that every system allows. `write` takes `force`, and may return a remark."""

    def save(path: Path, force: bool) -> None:
        remark = write(path, force=force)
        interface.play.tell(f"Wrote {path}" + (f": {remark}." if isinstance(remark, str) else "."))

    stem = " ".join(re.sub(r"[^\w,'()-]", " ", name).split())
    choose_file(interface, title, (suffix,), save, save_as=stem + suffix)


def export_chronicle(interface: Interface, resident: int | None = None) -> None:
    city = interface.play.city
    name = city.path.stem if resident is None else wording.full_name(interface.play.world, resident)
    write = partial(write_chronicle, city, resident=resident)
    save_as(interface, f"The chronicle of {name}", f"Chronicle of {name}", ".md", write)


class Export(Dialog):
    title = "Export"

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        play = self._play
        self._has_results = bool(plans_of(play.world) or len(Readings(play.world)))
        self.size = 620, 80 + CARD_HEIGHT * (4 + self._has_results + (play.selected is not None))

    def _tables(self, folder: Path, force: bool) -> None:
        outputs.check(files_in(folder), force=force)
        SideJob(self._play, "Exporting", "export", [str(folder.absolute()), *["--force"] * force], str)

    def _results(self, path: Path, force: bool) -> None:
        outputs.write({path: csv_text([Reading._fields, *Stage(self._play.city).results()])}, force=force)

    def _answers(self, only_labelled: bool, path: Path, force: bool) -> str:
        done = export_labels(self._play.city, path, only_labelled=only_labelled, force=force)
        return f"{counted(done.lines, 'answer')}, {done.labelled:,} with labels"

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._scroller.draw(canvas, area, self._write)

    def _write(self, page: Page) -> None:
        interface, play, stem = self._interface, self._play, self._play.city.path.stem

        def file(name: str, detail: str, suffix: str, write: Taker) -> None:
            save = partial(save_as, interface, name, f"{stem} {name.lower()}", suffix, write)
            page.card(name, detail, save)

        if (who := play.selected) is not None:
            detail = "Markdown: what befell them, and what they said and thought. No private fields"
            title = f"The life of {wording.full_name(play.world, who)}"
            page.card(title, detail, partial(export_chronicle, interface, who))
        detail = "Markdown: what has happened, day by day"
        page.card("The town's chronicle", detail, partial(export_chronicle, interface))
        choose = partial(choose_file, interface, "A folder for the tables", (), self._tables, folder=True)
        detail = "A folder of CSV files: residents, activities, ties, knowledge, talk, prices and more"
        page.card("Tables", detail, choose)
        if self._has_results:
            file("Scenario results", "CSV: every reading of every measure", ".csv", self._results)
        answers, labels = partial(self._answers, False), partial(self._answers, True)
        file("Answers", "JSON Lines: the model's answers, ready to be scored", ".jsonl", answers)
        file("Labels", "JSON Lines: only the answers with a score or a revision", ".jsonl", labels)
