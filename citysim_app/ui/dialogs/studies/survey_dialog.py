"""Surveys a copy of the open world, or a people file. It goes on when the dialog is closed."""

import itertools
import os
import shutil
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from citysim_app import paths
from citysim_app.engine import readers
from citysim_app.errors import CitySimError
from citysim_app.files import unwritable
from citysim_app.lab.background import survey
from citysim_app.lab.background.job import Background
from citysim_app.lab.background.survey import Digest
from citysim_app.lab.experiment.folder import slug
from citysim_app.llm import PRESETS, is_stored
from citysim_app.ui.dialogs.studies import running, survey_results
from citysim_app.ui.dialogs.studies.survey_form import Filled, SurveyForm
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Page, Panes

HOW = (
    "A model answers for each respondent from their profile and, for residents, their memories. "
    "It works in the background, and this world is not changed.",
    "The answers are simulated. They come with a verdict on how far to trust them.",
)
NO_ROOM = (
    "This window is using large, and a second one may not fit in memory. To ask large, close the window "
    "and use `citysim survey`."
)


def _unused_folder(about: str) -> Path:
    first = paths.data_folder() / "surveys" / f"{time.strftime('%Y-%m-%d-%H%M')}-{slug(about)}"
    folders = itertools.chain([first], (Path(f"{first}-{number}") for number in itertools.count(2)))
    return next(folder for folder in folders if not os.path.lexists(folder))


def _end(play: Play, scratch: TemporaryDirectory[str], run: Background[Digest]) -> None:
    scratch.cleanup()
    if not run.result:
        shutil.rmtree(run.out, ignore_errors=True)
    running.announce(play, Survey.title, run)


class Survey(Dialog):
    title = "Survey"
    size = 1000, 560
    # One at a time for the whole program, whatever world is open by then.
    latest: ClassVar[Background[Digest] | None] = None
    filled: ClassVar[Filled] = Filled()

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._form, thinking = SurveyForm(interface, self.filled, self._ask), self._play.thinking
        self.field = self._form.first_field
        # By name. The player has been told where these send prompts, and of no other server.
        self._own = {thinking.model: thinking.spec}
        if thinking.voice and thinking.chosen_voice:
            self._own[thinking.chosen_voice] = thinking.voice.spec
        self._lacks_room = readers.lacks_room_for_large(self._own.values())
        self._best = readers.best_beside(self._own)
        self._cautioned: tuple[object, str] = None, ""
        self._begin_at_the_top()

    def _begin_at_the_top(self) -> None:
        self._panes = Panes(
            (11, lambda page: self._form.write(page, self._model, self._best)), (10, self._write_state)
        )

    @property
    def _model(self) -> str:
        chosen = self.filled.model
        return chosen if chosen and chosen in (*PRESETS, *self._own) else self._best

    @property
    def _host(self) -> str | None:
        return spec.remote_host if (spec := self._own.get(self._model)) else None

    @property
    def _is_running(self) -> bool:
        return bool(self.latest and self.latest.running)

    def closed(self) -> None:
        self._form.keep()

    def _ask(self) -> None:
        if self._is_running:
            raise CitySimError("A survey is running. Wait for it, or cancel it.")
        play, form = self._play, self._form
        questions, file, options = form.questions(), form.people_file(), form.options()
        if self._host:
            play.thinking.refuse_if_withheld()
        out = _unused_folder(questions.stem if isinstance(questions, Path) else form.first_field.text)
        with unwritable(Path("a temporary folder")):
            scratch = TemporaryDirectory(prefix="citysim-", ignore_cleanup_errors=True)
        people = file or Path(scratch.name, play.city.path.with_suffix(".city").name)
        options |= {"model": self._model, "accepted_host": self._host}

        def begin() -> None:
            work = partial(survey.conduct, questions, people, out, **options)
            Survey.latest = Background(work, out, partial(_end, play, scratch))
            self._begin_at_the_top()

        begin() if file else play.copy_to(people, begin)

    def _caution(self) -> str:
        model, told = (
            self._model,
            "residents' profiles and memories" if self.filled.of_residents else "profiles",
        )
        if self._host:
            return f"Prompts, with {told}, will be sent to {self._host}."
        if self._lacks_room:
            return NO_ROOM
        return f"{model} will be downloaded first." * (model in PRESETS and not is_stored(PRESETS[model]))

    def _content(self, canvas: Canvas, area: Box) -> None:
        run, y, form = self.latest, area.bottom - 30, self._form
        if form.wants_focus:
            canvas.focus = self.field = form.wants_focus
            form.wants_focus = None
        if self._cautioned[0] != (key := (self._model, form.state, self._is_running)):
            self._cautioned = key, self._caution()
        state = key, run and (run, run.remark, *run.under_way)
        self._panes.draw(canvas, area._replace(height=area.height - 44), state)
        if run and run.running:
            running.draw_progress(canvas, run, area.x, y)
            return
        left = area.right - button_width("Ask them")
        canvas.button("Ask them", left, y, self._ask, primary=True)
        if run and run.result:
            left -= button_width("Open the report") + 8
            canvas.button("Open the report", left, y, partial(running.open_report, run.result.report))
        canvas.paragraph(self._cautioned[1], area.x, y, left - area.x - 10, theme.LIST, theme.ACCENT)

    def _write_state(self, page: Page) -> None:
        if not (run := self.latest):
            for text in HOW:
                page.text(text)
                page.gap(8)
        elif run.running:
            page.heading("Running")
            for line in filter(None, [run.remark, *run.under_way]):
                page.text(line)
            page.gap(8)
            page.note("You can close this and play on.")
        elif run.result:
            survey_results.write(page, run.result)
        elif run.error:
            page.heading("Failed")
            page.text(run.error, theme.BAD)
        else:
            page.heading("Cancelled")
            page.text("A local model's answers to closed questions are kept, and need not be asked again.")
