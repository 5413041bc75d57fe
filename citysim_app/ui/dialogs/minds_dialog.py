"""Which models decide and write, how well instinct follows it, and how minds work in this world."""

from collections.abc import Callable
from functools import partial
from typing import Any

from citysim_app.engine.settings import AUTOMATIC
from citysim_app.llm import HELPERS, PRESETS, identity, resolve_model, stored_models
from citysim_app.minds.learning.fitting import Agreement
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.decision_words import kind_words
from citysim_app.ui.widgets.page import Page, Painting, Panes
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands import Configure
from citysim_app.world.views import live_figures

ROW, AGREEMENT_ROW, LABEL_WIDTH = 36, 15, 180
SHORTEST, TALLEST = 540, 612
TALLY = (
    "Who made the choices that no shift or sleep settled: the model (deliberate), "
    "a quick policy fitted to the model (instinct), or routine and needs alone (habit)."
)
INSTINCT_X, AVERAGE_X, ANSWERS_X = 140, 250, 360
Swap = Callable[[str, str | None], None]
VOICES = {
    AUTOMATIC: ("Auto", "large, if it is on this machine and fits its memory"),
    "none": ("The same model", "One model does everything"),
    "large": ("large", "To be downloaded: 1.9 GB"),
}
MODES: dict[tuple[str, str], tuple[tuple[str, Any, str], ...]] = {
    ("memory_mode", "Memory"): (
        ("Short", "short", "Only the latest few memories come to mind"),
        ("Long", "long", "Any memory can come to mind"),
        ("Reflective", "reflective", "Any can, and residents reflect on them"),
    ),
    ("talk_mode", "Talk"): (
        ("Agent", "agent", "A call for each line, which knows only the speaker's mind"),
        ("Script", "script", "One call for both sides"),
        ("Hybrid", "hybrid", "Agent in view, script elsewhere"),
    ),
    ("always_deliberate", "Every decision deliberate"): (
        ("Off", False, "Instinct decides what the model has no time for"),
        ("On", True, "For small studies: the clock waits for every answer"),
    ),
}


class Minds(Dialog):
    title = "Minds"

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        play = self._play
        hint = "Or a GGUF file, a hub repository (owner/name) or a server's URL"
        self.field = self._typed = TextField("model text", hint, self._use_typed)
        self._typed_voice = TextField("voice text", hint, self._use_typed_voice)
        self._stored: list[str] = []
        # Read once: the clock stands still here, so no new answers come.
        self._agreement: dict[str, Agreement] = {}
        with play.telling_errors():
            self._stored = [model.name for model in stored_models() if model.name not in HELPERS]
        with play.telling_errors():
            self._agreement = play.city.agreement()
        self.size = 960, min(max(220 + AGREEMENT_ROW * len(self._agreement), SHORTEST), TALLEST)
        self._panes = Panes((480, self._write), (412, self._write_agreement))
        self._awaiting_consent: tuple[Swap, str, str] | None = None

    def _use_typed(self) -> None:
        self._choose(self._play.swap_model, self._typed.text.strip())

    def _use_typed_voice(self) -> None:
        self._choose(self._play.swap_voice, self._typed_voice.text.strip())

    def _choose(self, swap: Swap, model: str) -> None:
        spec = None if model == AUTOMATIC else resolve_model(model)
        if spec and (host := identity.located(spec).remote_host):
            self._awaiting_consent = swap, model, host
        else:
            self._swap(swap, str(spec.path) if spec and spec.path else model)

    def _swap(self, swap: Swap, model: str, host: str | None = None) -> None:
        self._awaiting_consent = None
        swap(model, host)

    def _content(self, canvas: Canvas, area: Box) -> None:
        if self._awaiting_consent:
            self._ask_consent(canvas, area, *self._awaiting_consent)
        else:
            self._panes.draw(canvas, area._replace(height=area.height + 10))

    def _ask_consent(self, canvas: Canvas, area: Box, swap: Swap, model: str, host: str) -> None:
        canvas.text("Prompts will leave this machine", area.x, area.y, theme.STRONG, theme.BAD)
        warning = f"They hold residents' memories and the news that you type, and will be sent to {host}."
        y = canvas.paragraph(warning, area.x, area.y + 26, area.width) + 14
        x = canvas.button(
            "Cancel", area.x, y, partial(setattr, self, "_awaiting_consent", None), primary=True
        )
        canvas.button("Send prompts there", x + 4, y, partial(self._swap, swap, model, host))

    def _write(self, page: Page) -> None:
        page.heading("Model: decides")
        page.add(24, partial(self._status, page.width))
        page.flow(ROW, 4, map(self._model_button, dict.fromkeys([*PRESETS, *self._stored, "none"])))
        page.add(ROW, partial(self._typed_row, self._typed, "Use", self._use_typed, page.width))
        page.heading("Voice: writes what you read")
        page.add(24, partial(self._voice_status, page.width))
        page.flow(ROW, 4, map(self._voice_button, dict.fromkeys([*VOICES, *self._stored])))
        page.add(
            ROW,
            partial(
                self._typed_row, self._typed_voice, "Use as the voice", self._use_typed_voice, page.width
            ),
        )
        page.heading("This world")
        for setting, title in MODES:
            page.add(ROW, partial(self._mode_row, setting, title))

    def _write_agreement(self, page: Page) -> None:
        page.heading("Free choices so far")
        counts = live_figures.by_source(live_figures.tally(self._play.present).free_choices)
        page.text(", ".join(f"{count:,} {source}" for source, count in counts.items()))
        page.note(TALLY)
        page.heading("Same first choice as the model")
        if not self._agreement:
            page.note("Nothing is measured yet. Instinct is tested on each fresh answer, once it is fitted.")
            return
        page.add(18, self._columns)
        for kind, agreement in sorted(self._agreement.items(), key=lambda item: -item[1].answers):
            page.add(AGREEMENT_ROW, partial(self._agreement_row, kind, agreement))

    def _status(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        thinking = self._play.thinking
        text = (
            f"{thinking.name} is ready. Jobs waiting: {thinking.status.queued}"
            if thinking.ready
            else thinking.status.message
        )
        canvas.text(text, x, y, theme.LIST, theme.GOOD if thinking.ready else theme.ACCENT, width)

    def _voice_status(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        thinking, colour = self._play.thinking, theme.MUTED
        if voice := thinking.voice:
            text, colour = voice.status.message, theme.GOOD if voice.ready else theme.ACCENT
        else:
            text = f"{thinking.name} writes too" if thinking.service else "Nothing is written"
        canvas.text(text, x, y, theme.LIST, colour, width)

    def _voice_button(self, voice: str) -> tuple[float, Painting]:
        play = self._play
        label, tip = VOICES.get(voice) or (shortened(voice, theme.BODY, 400), "")
        tip = "On this machine" if voice in self._stored else tip

        def paint(canvas: Canvas, x: float, y: float) -> None:
            choose, on = (
                partial(self._choose, play.swap_voice, voice),
                voice == (play.thinking.chosen_voice or "none"),
            )
            canvas.button(f"voice {voice}", x, y, choose, label=label, tip=tip, on=on)

        return button_width(label), paint

    def _model_button(self, model: str) -> tuple[float, Painting]:
        play, label = self._play, shortened(model, theme.BODY, 400)
        tip = "Residents act without a model" if model == "none" else "To be downloaded"
        tip = "On this machine" if model in self._stored else tip

        def paint(canvas: Canvas, x: float, y: float) -> None:
            on = model in (play.thinking.name, play.swapped_to)
            canvas.button(
                model, x, y, partial(self._choose, play.swap_model, model), label=label, tip=tip, on=on
            )

        return button_width(label), paint

    def _typed_row(
        self, field: TextField, name: str, use: Action, width: float, canvas: Canvas, x: float, y: float
    ) -> None:
        field.draw(canvas, x, y, width - 50)
        canvas.button(name, x + width - 44, y, use, label="Use", tip="Swap to the model typed here (Enter)")

    def _mode_row(self, setting: str, title: str, canvas: Canvas, x: float, y: float) -> None:
        canvas.text(title, x, y + 6)
        x, current = x + LABEL_WIDTH, getattr(self._play.world.rules.constants, setting)
        for label, value, tip in MODES[setting, title]:
            change = partial(self._play.do, Configure(**{setting: value}))
            x = canvas.button(label, x, y, change, tip=tip, on=value == current)

    def _columns(self, canvas: Canvas, x: float, y: float) -> None:
        for title, left in (("Instinct", INSTINCT_X), ("Town average", AVERAGE_X), ("Answers", ANSWERS_X)):
            canvas.note(title, x + left, y)

    def _agreement_row(self, kind: str, agreement: Agreement, canvas: Canvas, x: float, y: float) -> None:
        canvas.text(kind_words(kind), x, y, theme.LIST, width=INSTINCT_X - 6)
        for share, left, colour in (
            (agreement.instinct, INSTINCT_X, theme.GOOD),
            (agreement.town_average, AVERAGE_X, theme.MUTED),
        ):
            canvas.text(f"{share:.0%}", x + left, y, theme.LIST)
            canvas.bar(Box(x + left + 38, y + 5, 58, 8), share, colour)
        canvas.text_ending_at(str(agreement.answers), x + ANSWERS_X + 48, y, theme.LIST, theme.TEXT)
