"""The first thing seen: what to play, beside the town that was played last."""

from functools import partial

from arcade import key

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.world.core import clock

WIDTH, MARGIN, FADE, FADE_STEP = 400, 48, 160, 4
CHOICE_HEIGHT, CONTINUE_HEIGHT = 42, 62
LOGO_PIXEL = 7
LOGO = (
    ".####..##............  .####..##...........",
    "##..##.....##........  ##..##..............",
    "##.....##.####.##.##.  ##.....##.#######...",
    "##.....##..##..##.##.  .####..##.##.##.##..",
    "##.....##..##..##.##.  ....##.##.##.##.##..",
    "##..##.##..##..##.##.  ##..##.##.##.##.##..",
    ".####..##...##..####.  .####..##.##.##.##..",
    "..................##.  ....................",
    "...............####..  ....................",
)
CHOICES = (
    ("new", "New world", "home"),
    ("worlds", "Load a world", "load"),
    ("examples", "Example worlds", "library"),
    ("settings", "Settings", "workshop"),
    ("quit", "Quit", "moon"),
)


def _logo(canvas: Canvas, left: float, top: float) -> None:
    for drop, colours in ((4, (theme.NIGHTTIME,) * 2), (0, (theme.PAPER, theme.ACCENT))):
        for y, row in enumerate(LOGO):
            city, sim = row.split()
            for x, mark in enumerate(city + sim):
                if mark == "#":
                    box = Box(left + x * LOGO_PIXEL, top + y * LOGO_PIXEL + drop, LOGO_PIXEL, LOGO_PIXEL)
                    canvas.fill(box, colours[x >= len(city)])


class StartScreen(Dialog):
    hides_the_game = True

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._actions: list[Action] = [close, *(partial(interface.run, entry) for entry, _, _ in CHOICES)]
        self._current = 0
        self._mouse = (-1.0, -1.0)

    def key(self, symbol: int, with_control: bool) -> None:
        if symbol in (key.UP, key.DOWN):
            self._current = (self._current + (1 if symbol == key.DOWN else -1)) % len(self._actions)
        elif symbol in (key.ENTER, key.NUM_ENTER, key.SPACE):
            self._actions[self._current]()

    def draw(self, canvas: Canvas) -> None:
        shade, play = theme.BACKDROP[:3], self._play
        canvas.clickable("start screen", canvas.whole)
        canvas.fill(Box(0, 0, WIDTH, canvas.height), (*shade, 244))
        for x in range(0, FADE, FADE_STEP):
            opacity = round(244 * (1 - x / FADE) ** 2)
            canvas.fill(Box(WIDTH + x, 0, FADE_STEP, canvas.height), (*shade, opacity))
        y = (canvas.height - 520) // 2
        _logo(canvas, MARGIN, y)
        canvas.text("A town whose people think for themselves", MARGIN, y + 78, theme.QUOTE, theme.MUTED)

        box = Box(MARGIN, y + 136, WIDTH - 2 * MARGIN, CONTINUE_HEIGHT)
        detail = f"{play.city.path.stem}, {clock.date_text(play.present.tick)}"
        self._choice(canvas, 0, box, "Continue", "play", detail)
        box = box._replace(y=box.bottom + 14, height=CHOICE_HEIGHT)
        for number, (_, label, icon) in enumerate(CHOICES, 1):
            self._choice(canvas, number, box, label, icon)
            box = box._replace(y=box.bottom + 6)
        self._mouse = canvas.mouse

        thinking = play.thinking
        status = f"Model: {thinking.name}, ready" if thinking.ready else thinking.status.message
        canvas.rounded(Box(MARGIN, box.y + 25, 10, 10), theme.GOOD if thinking.ready else theme.ACCENT)
        canvas.note(status, MARGIN + 18, box.y + 22, box.width - 18)

    def _choice(self, canvas: Canvas, number: int, box: Box, label: str, icon: str, detail: str = "") -> None:
        if canvas.mouse != self._mouse and box.contains(*canvas.mouse):
            self._current = number
        lit = number == self._current
        canvas.raised(box, theme.ACCENT if lit else theme.RAISED)
        canvas.icon(icon, box.x + 16, box.y + box.height // 2 - 9)
        canvas.text(label, box.x + 46, box.y + 9, theme.FIGURE, theme.INK if lit else theme.TEXT)
        if detail:
            colour = theme.INK if lit else theme.MUTED
            canvas.text(detail, box.x + 46, box.y + 33, theme.LIST, colour, box.width - 56)
        canvas.clickable(label, box, self._actions[number])
