"""Plays the real game from inside its own process, and prints what it timed as JSON."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from citysim_app.cli.main import main
from citysim_app.ui.app import launch
from citysim_app.ui.town.camera import USUAL_ZOOM
from citysim_app.world.core import clock

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

SECONDS_A_SCENE = 20
CLICKS = 15
samples: dict[str, list[float]] = defaultdict(list)


def _frames(scene: str) -> Iterator[None]:
    """Each sample is the time from one finished frame to the next."""
    began = last = time.perf_counter()
    while last - began < SECONDS_A_SCENE:
        yield
        samples[scene].append(time.perf_counter() - last)
        last = time.perf_counter()


def _click_people(window: "Window") -> Iterator[None]:
    play, scene = window.play, window.scene
    while len(samples["click"]) < CLICKS:
        standing = [
            who
            for who in scene.crowd.residents[~scene.crowd.walking].tolist()
            if who != play.selected and scene.camera.view.contains(*on_screen(window, who))
        ]
        if not standing:
            yield
            continue
        resident = standing[len(samples["click"]) % len(standing)]
        x, y = on_screen(window, resident)
        before, began = play.city.resident(resident).thoughts, time.perf_counter()
        subprocess.run(["xdotool", "mousemove", str(int(x)), str(int(y)), "click", "1"], check=True)
        while play.selected != resident and time.perf_counter() - began < 1:
            yield
        while play.selected == resident and play.city.resident(resident).thoughts == before:
            yield
        if play.selected == resident:
            samples["click"].append(time.perf_counter() - began)
        rest = time.perf_counter() + 1
        while time.perf_counter() < rest:
            yield


def on_screen(window: "Window", resident: int) -> tuple[float, float]:
    x, y = window.scene.crowd.position_of(resident) or (0, 0)
    return window.scene.camera.to_window(x, y - 0.25)


def _every_panel(window: "Window") -> Iterator[None]:
    game = window.game
    game.visit(0)
    for entry in ("charts", "feed", "stories", "overlay_friendships"):
        if not (is_on := game.entries[entry].is_on) or not is_on(game):
            game.run(entry)
    yield from _frames("inspector, stories, feed, charts and an overlay")
    game.run("town")
    window.play.in_dialog = False
    yield from _frames("the same under the Town dialog, clock running")


def _script(window: "Window", mode: str, launched: float) -> Iterator[None]:
    samples["first_frame"].append(time.time() - launched)
    if mode == "launch":
        return
    while window.play.compiling:
        yield
    play, camera = window.play, window.scene.camera
    # The middle of town has more to draw than the close-up that a new one opens on.
    window.game.tour.end()
    camera.jump_to_zoom(USUAL_ZOOM)
    window.scene.look_at_the_middle()
    while not play.thinking.ready:
        yield
    samples["model_ready"].append(time.time() - launched)
    yield from _click_people(window)
    yield from _frames("morning, inspector open")
    while clock.minute_of_day(play.city.tick) < 19 * clock.HOUR + 30:
        play.city.step()
    for event in ("festival", "fire"):
        play.city.start_event(event)
    play.select()
    yield from _frames("dusk, fire and festival")
    play.city.start_event("storm")
    window.scene.camera.zoom_by(-9, 640, 360)
    yield from _frames("whole town, night, storm")
    window.scene.camera.zoom_by(4, 640, 360)
    yield from _every_panel(window)


def drive(make_script: Callable[["Window"], Iterator[None]], *arguments: str) -> None:
    """Launches the game as a user does, and takes a step of the script after each frame."""
    open_window = launch.open_window

    def open_and_watch(play: Any) -> "Window":
        window = open_window(play)
        script, flip = make_script(window), window.flip

        def flip_and_act() -> None:
            import arcade

            flip()
            if next(script, "done"):
                arcade.exit()

        setattr(window, "flip", flip_and_act)  # noqa: B010
        return window

    setattr(launch, "open_window", open_and_watch)  # noqa: B010
    main(["play", *arguments, "--model", "small"])


if __name__ == "__main__":
    drive(lambda window: _script(window, sys.argv[1], float(sys.argv[2])))
    print(json.dumps(samples))
