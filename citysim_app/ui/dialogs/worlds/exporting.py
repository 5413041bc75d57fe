"""Everything that can be written out of a world, each to a file of the player's choosing."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from citysim_app.correction.label_files import export_labels
from citysim_app.files import write_whole
from citysim_app.lab.chronicle import write_chronicle
from citysim_app.lab.export import FILES, csv_text
from citysim_app.scenarios import Stage
from citysim_app.scenarios.context import plans_of
from citysim_app.scenarios.measuring import Reading
from citysim_app.ui.dialogs.file_chooser import ask_to_replace, choose_file
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.side_job import SideJob
from citysim_app.ui.widgets.page import CARD_HEIGHT, Page
from citysim_app.ui.widgets.words import counted
from citysim_app.world.state import wording
from citysim_app.world.views.staged import Readings


def save_as(
    interface: Interface, title: str, name: str, suffix: str, write: Callable[[Path], object]
) -> None:
    """Asks where, with a name that every system allows. `write` may return a remark."""

    def save(path: Path) -> None:
        remark = write(path)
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

    def _tables(self, folder: Path) -> None:
        if not (there := [name for name in FILES if os.path.lexists(folder / f"{name}.csv")]):
            self._write_tables(folder)
            return
        others = f", with {len(there) - 1} more of the tables" * (len(there) > 1)
        text = f"{there[0]}.csv is in that folder already{others}."
        ask_to_replace(self._interface, text, partial(self._write_tables, folder))

    def _write_tables(self, folder: Path) -> None:
        stride = self._play.city.journal_stride
        sampled = f" The journal's tables cover one resident in {stride}." * (stride > 1)
        SideJob(self._play, "Exporting", "export", [str(folder.absolute())], lambda line: line + sampled)

    def _results(self, path: Path) -> None:
        write_whole(path, csv_text([Reading._fields, *Stage(self._play.city).results()]))

    def _answers(self, only_labelled: bool, path: Path) -> str:
        done = export_labels(self._play.city, path, only_labelled=only_labelled)
        return f"{counted(done.lines, 'answer')}, {done.labelled:,} with labels"

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._scroller.draw(canvas, area, self._write)

    def _write(self, page: Page) -> None:
        interface, play, stem = self._interface, self._play, self._play.city.path.stem

        def file(name: str, detail: str, suffix: str, write: Callable[[Path], object]) -> None:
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
