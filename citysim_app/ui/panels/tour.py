"""A few cards that show a newcomer round. The town goes on behind them."""

from collections.abc import Callable
from dataclasses import dataclass

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, button_width
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host import keys
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.play import Play

WIDTH, PADDING = 380, 16


@dataclass(frozen=True)
class Stop:
    title: str
    text: str  # `{name}` is the key of that entry
    points_at: tuple[str, ...] = ()  # hotspots
    # The tour moves on by itself when this changes.
    progress: Callable[[Play], object] = lambda play: None


STOPS = (
    Stop(
        "Welcome to town",
        "Everyone here has a home, friends, worries and a mind of their own. Drag to look around, "
        "turn the wheel to zoom, and click someone.",
        progress=lambda play: play.selected,
    ),
    Stop(
        "Read their mind",
        "The inspector has what they think, remember and plan, and why they did what they did. "
        "Every name in it is a link. Chat with them, or whisper to them.",
        ("inspector",),
    ),
    Stop(
        "Stir things up",
        "Type any news{news} and watch what they make of it. Or start a fire or a festival{events}.",
        ("News", "Events"),
        progress=lambda play: len(play.undoable),
    ),
    Stop(
        "Nothing is for good",
        "Undo{undo} takes back whatever you did. Drag the timeline to go back further; "
        "the future that you leave is kept as a branch.",
        ("Undo", "timeline"),
    ),
    Stop(
        "See the whole town",
        "Speed the clock up, and follow the town's fortunes in Town{town}. "
        "The menu has everything else, with its keys.",
        ("60x", "Town", "Menu"),
    ),
)


class Tour:
    def __init__(self, interface: Interface) -> None:
        self._interface = interface
        self._number: int | None = None
        self._progress: object = None

    def begin(self) -> None:
        self._go_to(0)

    def _go_to(self, number: int) -> None:
        if number < len(STOPS):
            self._number, self._progress = number, STOPS[number].progress(self._interface.play)
        else:
            self._number = None
            self._interface.play.remember(tour_seen=True)

    def _next(self) -> None:
        play, scene = self._interface.play, self._interface.scene
        if self._number == 0 and play.selected is None:
            nearest = [*scene.crowd.nearest(scene.camera.x, scene.camera.y, 1), *play.world.living[:1]]
            if nearest:
                self._interface.visit(int(nearest[0]))
        if self._number is not None:
            self._go_to(self._number + 1)

    def draw(self, canvas: Canvas, view: Box) -> None:
        progress = None if self._number is None else STOPS[self._number].progress(self._interface.play)
        if progress not in (self._progress, None):
            self._next()
        if self._number is None:
            return
        stop, is_last = STOPS[self._number], self._number == len(STOPS) - 1
        for hotspot in canvas.hotspots:
            if hotspot.name in stop.points_at:
                canvas.outline(hotspot.box.shrunk(-3 if hotspot.box.height < 40 else 0), theme.ACCENT)
        bindings = self._interface.bindings
        bound = {name: f" ({keys.as_printed(key)})" * bool(key) for name, key in bindings.items()}
        text, room = stop.text.format_map(bound), WIDTH - 2 * PADDING
        height = len(wrapped(text, theme.BODY, room)) * theme.BODY.line_height + 98
        box = Box(view.right - WIDTH - 16, view.bottom - height - 16, WIDTH, height)
        canvas.card("tour", box, theme.ACCENT)
        x, y = box.x + PADDING, box.bottom - 42
        canvas.text(stop.title, x, box.y + 12, theme.FIGURE, theme.ACCENT)
        canvas.paragraph(text, x, box.y + 40, room)
        for number in range(len(STOPS)):
            dot = Box(box.right - PADDING - 13 * (len(STOPS) - number) + 5, box.y + 19, 8, 8)
            canvas.rounded(dot, theme.ACCENT if number <= self._number else theme.HOVERED)
        if not is_last:
            tip = "It stays in the menu"
            canvas.link("Skip the tour", x, y + 7, lambda: self._go_to(len(STOPS)), theme.LIST, tip=tip)
        label = "Done" if is_last else "Next"
        canvas.button(label, box.right - PADDING - button_width(label), y, self._next, primary=True)
