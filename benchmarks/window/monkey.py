"""10,000 seeded clicks, drags and keys in the real window, with `tiny` at work, and a frame after each.

CITYSIM_MONKEY is `SEED` or `SEED,INPUTS`. The seed fixes the inputs, but not what the model says in between.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.common import release
from benchmarks.common.figures import Figure
from benchmarks.common.virtual_screen import virtual_screen
from citysim_app import paths
from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import Thinking
from citysim_app.ui.app.launch import open_window
from citysim_app.ui.playing.play import Play

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

INPUTS = 10_000
TEXTS = (
    *("0", "7", "12", "40", "-1", "1e9", "9" * 30, "nan", " ", "a", "cafe", "job:", "main", "tiny"),
    *(
        "Zoë Ångström",
        "李小龙",
        "مرحبا",
        "🙂",
        "<b>&amp;</b>",
        "=1+1",
        "{name}",
        "%s",
        "'; --",
        "CON",
        "x" * 500,
    ),
    "The bakery is giving away cake.",
)
SIZES = (1280, 720), (1024, 640), (1100, 700)


def _fence_in(folder: Path) -> None:
    """Random clicks must not write outside the folder, climb out of it, or reach the network."""
    writes = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect")

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("socket.getaddrinfo", "socket.connect", "webbrowser.open"):
            raise PermissionError(13, "Not during this benchmark")
        is_write = event in writes or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if not (is_write or event in ("os.listdir", "os.scandir")) or not isinstance(
            arguments[0], str | Path
        ):
            return
        if "?mode=ro" in str(arguments[0]):
            return
        path = Path(str(arguments[0]).removeprefix("file://")).absolute()
        is_allowed = path.is_relative_to(folder) or "__pycache__" in path.parts or str(path) == os.devnull
        if path in folder.parents or (is_write and not is_allowed):
            raise PermissionError(13, "Not during this benchmark")

    sys.addaudithook(check)


class Monkey:
    def __init__(self, window: "Window", seed: int) -> None:
        self._window, self._chance = window, random.Random(seed)
        self.pressed = Counter[str]()

    def _send(self, event: str, *arguments: object) -> None:
        self._window.dispatch_event(event, *arguments)
        self._window.dispatch_events()

    def _anywhere(self) -> tuple[int, int]:
        return self._chance.randrange(self._window.width), self._chance.randrange(self._window.height)

    def _click_at(self, x: float, y: float, button: int = 1) -> None:
        self._send("on_mouse_press", x, y, button, 0)
        self._send("on_mouse_release", x, y, button, 0)

    def _click_a_control(self) -> None:
        """Those seldom pressed are preferred, so that it gets deep into the dialogs."""
        canvas = self._window.canvas
        controls = [
            spot for spot in canvas.hotspots if spot.action and canvas.hotspot_at(*_middle(spot.box)) is spot
        ]
        if controls:
            weights = [1 / (1 + self.pressed[spot.name]) for spot in controls]
            (spot,) = self._chance.choices(controls, weights)
            self.pressed[spot.name] += 1
            x, y = _middle(spot.box)
            self._click_at(x * canvas.scale, self._window.height - y * canvas.scale)

    def _click(self) -> None:
        self._click_at(*self._anywhere(), self._chance.choice((1, 1, 1, 1, 2, 4)))

    def _drag(self) -> None:
        x, y = self._anywhere()
        y = self._chance.choice((y, y, 44))  # the timeline
        self._send("on_mouse_press", x, y, 1, 0)
        for _ in range(2):
            x, y = self._anywhere()
            self._send("on_mouse_drag", x, y, 0, 0, 1, 0)
            self.frame()
        self._send("on_mouse_release", x, y, 1, 0)

    def _scroll(self) -> None:
        self._send("on_mouse_scroll", *self._anywhere(), 0, self._chance.choice((-5, -1, -0.4, 1, 5)))

    def _key(self) -> None:
        from arcade import key

        letters = [*range(key.A, key.Z + 1), *range(key.KEY_0, key.KEY_9 + 1), *range(key.F1, key.F10)]
        others = [key.ESCAPE, key.ESCAPE, key.ENTER, key.ENTER, key.TAB, key.SPACE, key.COMMA, key.MINUS]
        moves = [key.LEFT, key.RIGHT, key.UP, key.DOWN, key.BACKSPACE, key.DELETE, key.HOME, key.END]
        symbol = self._chance.choice(self._chance.choice((letters, letters, others, others, moves)))
        modifiers = self._chance.choice((0, 0, 0, 0, key.MOD_CTRL, key.MOD_SHIFT))
        self._send("on_key_press", symbol, modifiers)
        if symbol in moves:
            self._send("on_text_motion_select" if modifiers else "on_text_motion", symbol)
        elif symbol < 127 and modifiers != key.MOD_CTRL:
            self._send("on_text", chr(symbol))
        self._send("on_key_release", symbol, modifiers)

    def _type(self) -> None:
        self._send("on_text", self._chance.choice(TEXTS))

    def _resize(self) -> None:
        self._window.set_size(*self._chance.choice(SIZES))

    def act(self) -> None:
        weights = {self._click_a_control: 50, self._click: 12, self._key: 25, self._scroll: 5, self._drag: 3}
        weights |= {self._type: 20 if self._window.canvas.focus else 0, self._resize: 1}
        self._chance.choices(list(weights), list(weights.values()))[0]()

    def frame(self) -> None:
        self._window.play.wants_to_quit = False
        self._window.on_update(1 / 30)
        self._window.on_draw()
        self._window.flip()


def _middle(box: Any) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def _play(seed: int, inputs: int) -> dict[str, int]:
    settings = load_settings()
    play = Play(
        City.create(library.unused_path()), Thinking("tiny", settings, beside_a_window=True), settings
    )
    window = open_window(play)
    # A Quit that is clicked while the world is busy takes effect in a later frame, and would end the run.
    window.on_close = lambda: None  # type: ignore[method-assign]
    _fence_in(Path.cwd())
    monkey, crashes = Monkey(window, seed), Counter[str]()
    for number in range(inputs):
        try:
            monkey.act()
            monkey.frame()
        except Exception as error:  # noqa: BLE001
            where = str(traceback.extract_tb(error.__traceback__)[-1])
            if where not in crashes:
                print(f"Input {number}: {traceback.format_exc()}", file=sys.stderr)
            crashes[where] += 1
            window.game.close_dialogs()
            play.select()
    for close in (window.game.close, play.close, play.thinking.close, play.city.close):
        close()
    return {"crashes": crashes.total(), "controls": len(monkey.pressed)}


def measure(folder: Path) -> Iterator[Figure]:
    seed, _, inputs = os.environ.get("CITYSIM_MONKEY", "1").partition(",")
    with Thinking("tiny") as fetching:
        fetching.wait_until_settled()
    # A copy, since a click may remove a model.
    shutil.copytree(paths.models_folder(), folder / "models")
    # And of the program, since an export's own process could write among the maps that come with it.
    shutil.copytree(release.TODAY, folder / "program", ignore=shutil.ignore_patterns(".*"))
    with virtual_screen() as display:
        environment = dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", HOME=str(folder))
        environment |= {"CITYSIM_MODELS": str(folder / "models"), "TMPDIR": str(folder)}
        environment["PYTHONPATH"] = str(folder / "program")
        command = [sys.executable, "-m", "benchmarks.window.monkey", seed, inputs or str(INPUTS)]
        done = subprocess.run(command, env=environment, cwd=folder, stdout=subprocess.PIPE, check=True)
    counts = json.loads(done.stdout.splitlines()[-1])
    yield Figure(f"Crashes in {int(inputs or INPUTS):,} inputs, seed {seed}", counts["crashes"], most=0)
    yield Figure("Controls with different names that were pressed", counts["controls"])


if __name__ == "__main__":
    print(json.dumps(_play(int(sys.argv[1]), int(sys.argv[2]))))
