"""The town as a whole: its figures, firms, government, culture, chronicle and scenario."""

from collections.abc import Callable
from functools import partial

from citysim_app.scenarios.context import plans_of
from citysim_app.ui.dialogs.town.chronicle_tab import ChronicleTab
from citysim_app.ui.dialogs.town.culture_tab import CultureTab
from citysim_app.ui.dialogs.town.figures_tab import FiguresTab
from citysim_app.ui.dialogs.town.firms_tab import FirmsTab
from citysim_app.ui.dialogs.town.government_tab import GovernmentTab
from citysim_app.ui.dialogs.town.scenario_tab import ScenarioTab
from citysim_app.ui.dialogs.town.tab import Tab, Visits
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.world.core import clock
from citysim_app.world.views.town import Town

TABS: dict[str, type[Tab]] = {
    "Figures": FiguresTab,
    "Firms": FirmsTab,
    "Government": GovernmentTab,
    "Culture": CultureTab,
    "Chronicle": ChronicleTab,
    "Scenario": ScenarioTab,
}


class TownDialog(Dialog):
    title = "Town"
    size = 960, 612

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        visits = Visits(*(partial(self._leave_for, go) for go in (interface.visit, interface.visit_place)))
        self._tabs = {name: make(self._play, visits) for name, make in TABS.items()}
        self._tab = "Scenario" if plans_of(self._play.world) else next(iter(TABS))

    def _leave_for(self, visit: Callable[[int], object], number: int) -> None:
        self._then_close(partial(visit, number))

    def scroll(self, notches: int) -> None:
        self._tabs[self._tab].panes.scroll(notches)

    def _toggle_clock(self) -> None:
        play = self._play
        if play.halted:
            play.paused = play.in_dialog = False
        else:
            play.in_dialog = True

    def _content(self, canvas: Canvas, area: Box) -> None:
        play, town = self._play, Town(self._play.world)
        now = f"Year {town.year}, {town.season}, {town.weather}  ·  {clock.date_text(play.world.tick)}"
        canvas.text(now, area.x + 66, area.y - 37, colour=theme.MUTED)
        tip, running = f"Watch the town change, at {play.speed.label}", not play.halted
        canvas.button("Run the clock", area.right - 164, area.y - 44, self._toggle_clock, tip=tip, on=running)
        show = partial(setattr, self, "_tab")
        canvas.tabs(TABS, self._tab, area._replace(y=area.y - 6, height=27), show, theme.BODY)
        self._tabs[self._tab].draw(canvas, area._replace(y=area.y + 32, height=area.height - 22))
        if canvas.focus not in canvas.fields:
            canvas.focus = None
