"""Labels in and out of files, training an adapter on them, and taking it off again."""

from collections import Counter
from functools import partial

from citysim_app import paths
from citysim_app.correction import label_files
from citysim_app.correction.tuning import extra
from citysim_app.engine.adapters import Method
from citysim_app.ui.dialogs.file_chooser import write_or_ask
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.text_field import TextField, typed_path
from citysim_app.ui.widgets.words import counted

HOW = (
    "A round trains a LoRA adapter on these labels. It is adopted only if it errs less on labels that were "
    "held out, and does no worse on the model test. You can play on meanwhile."
)
METHODS: dict[Method, str] = {"sft": "Learn the revisions (SFT)", "ppo": "Learn from the scores (PPO)"}


class TuneTab:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self._scroller = Scroller()
        usual = paths.data_folder() / f"{self._play.city.path.stem} labels.jsonl"
        self._file = TextField("labels file", "A JSON Lines file", lambda: None, str(usual))
        self._needs_install = bool(extra.missing())

    def scroll(self, notches: int) -> None:
        self._scroller.scroll(notches)

    def _export(self, force: bool) -> None:
        done = label_files.export_labels(self._play.city, typed_path(self._file.text), force=force)
        self._play.tell(f"Wrote {counted(done.lines, 'answer')}, {done.labelled:,} with labels.")

    def _import(self) -> None:
        done = label_files.import_labels(self._play.city, typed_path(self._file.text))
        self._play.tell(f"Read {counted(done.labelled, 'label')}, {done.new:,} of them new.")

    def draw(self, canvas: Canvas, area: Box) -> None:
        city, corrections, y = self._play.city, self._play.corrections, area.bottom - 32
        state = city.answers.revision, corrections.is_tuning, corrections.tuning, city.adapters.adopted
        listing = area._replace(height=area.height - 44)
        self._scroller.draw(canvas, listing, self._write, state, stale_seconds=1)
        self._file.draw(canvas, area.x, y, area.width - 230)
        x = canvas.button(
            "Export labels", area.right - 224, y, partial(write_or_ask, self._interface, self._export)
        )
        canvas.button("Import labels", x, y, self._import)

    def _write(self, page: Page) -> None:
        labels, corrections = self._play.city.answers.for_tuning, self._play.corrections
        authors = Counter(label.by for label in labels)
        page.figures(
            (title, f"{count:,}", theme.TEXT)
            for title, count in (
                ("Scores", sum(label.score is not None for label in labels)),
                ("Revisions", sum(label.revision is not None for label in labels)),
                ("By a person", authors["person"]),
                ("By a rule", authors["rule"]),
                ("By a model", authors["model"]),
            )
        )
        page.heading("A round of tuning")
        page.text(HOW)
        page.gap(10)
        if corrections.is_tuning and corrections.tuning:
            page.buttons([("Cancel", corrections.tuning.cancel, False)])
            page.beside(self._progress, 80)
        else:
            page.buttons((name, partial(corrections.tune, method), False) for method, name in METHODS.items())
            if self._needs_install:
                page.note("The first round installs torch and peft, which take about 1 GB.")
            self._outcome(page)
        self._adapters(page)

    def _progress(self, canvas: Canvas, x: float, y: float) -> None:
        if tuning := self._play.corrections.tuning:
            canvas.bar(Box(x, y + 11, 260, 8), tuning.progress.fraction, theme.ACCENT)
            canvas.text("Stopping" if tuning.cancelled else tuning.progress.text, x + 274, y + 6, width=540)

    def _outcome(self, page: Page) -> None:
        tuning = self._play.corrections.tuning
        if tuning and tuning.error:
            page.text(str(tuning.error), theme.BAD)
        elif tuning and (result := tuning.result):
            page.text(result.reason, theme.GOOD if result.adopted else theme.ACCENT)
            page.note(
                f"Trained on {result.trained_on:,} labels, and tested on {result.held_out:,} others. "
                f"Model test: {result.test_before} of {result.test_cases} right before, "
                f"{result.test_after} after."
            )

    def _adapters(self, page: Page) -> None:
        adapters = self._play.city.adapters
        if numbers := adapters.numbers:
            page.heading("Adapters in this world")
        if note := self._play.thinking.fitting.note:
            page.text(note, theme.ACCENT)
            page.gap()
        for number in reversed(numbers):
            adapter, adopted = adapters.get(number), number == adapters.adopted
            record = adapter.record
            page.card(
                f"Adapter {number}: " + ("adopted; click to take it off" if adopted else "click to use it"),
                f"{record.method.upper()} on {adapter.model}, {counted(record.labels, 'label')}; held-out "
                f"errors went from {record.error_before:.0%} to {record.error_after:.0%}",
                adapters.take_off if adopted else partial(adapters.use, number),
                marked=adopted,
            )
