"""Finding errors, reviewing the model's answers, and teaching it."""

from arcade import key

from citysim_app.ui.dialogs.correction.findings_tab import FindingsTab
from citysim_app.ui.dialogs.correction.review_tab import ReviewTab
from citysim_app.ui.dialogs.correction.tune_tab import TuneTab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface

TABS = {
    "Findings": "What the audit has found amiss",
    "Review": "Score and revise the model's answers",
    "Tune": "Train the model on your labels",
}


class Correct(Dialog):
    title = "Correct"
    size = 960, 612

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._show("Findings")

    def _show(self, name: str) -> None:
        if name == "Findings":
            self._tab: FindingsTab | ReviewTab | TuneTab = FindingsTab(self._interface, self._close)
        else:
            self._tab = ReviewTab(self._play) if name == "Review" else TuneTab(self._interface)
        self._name = name

    def scroll(self, notches: int) -> None:
        self._tab.scroll(notches)

    def back(self) -> bool:
        return isinstance(self._tab, ReviewTab) and self._tab.back()

    def key(self, symbol: int, with_control: bool) -> None:
        if symbol == key.TAB:
            names = list(TABS)
            self._show(names[(names.index(self._name) + 1) % len(names)])
        elif isinstance(self._tab, ReviewTab):
            self._tab.key(symbol, with_control)

    def _content(self, canvas: Canvas, area: Box) -> None:
        canvas.tabs(TABS, self._name, area._replace(y=area.y - 6, height=27), self._show, theme.BODY, TABS)
        self._tab.draw(canvas, area._replace(y=area.y + 32, height=area.height - 26))
        if canvas.focus not in canvas.fields:
            canvas.focus = None
