import os
import subprocess
import sys

import numpy as np
from PIL import Image

from benchmarks.common.virtual_screen import virtual_screen
from citysim_app.engine.city import City, verify
from citysim_app.engine.settings import Budget
from citysim_app.engine.thinking import run
from citysim_app.minds.tasks.ready_thoughts import ReadyThoughts
from citysim_app.world.space import places
from citysim_app.world.views.place import Place


def test_click_a_resident_start_a_fire_save_load_and_drag_back(borrowed_models, start, monkeypatch):
    # Ready thoughts for a whole street would take a minute, and have tests of their own.
    monkeypatch.setattr(ReadyThoughts, "fill", lambda *_: None)
    # A new town's first lessons would take most of the time, once the clock waits for the model.
    player = start("tiny", budget=Budget(decision=4, thought=2, talk=0, practice=0))
    play = player.play
    player.press("Pause")
    run(play.city, 330 - play.city.tick)
    cafe = places.find(play.world, "cafe")
    worker = play.city.resident(
        next(w for w in Place(play.world, cafe).present if play.city.resident(w).activity == "work")
    )
    player.click_tile(play.world.walks.cell[worker.id])
    assert worker.name in player.words
    player.until(
        lambda: (
            play.thinking.ready
            and not play.thinking.working_for("thought") + play.thinking.working_for("decision")
        )
    )
    while not worker.thoughts:
        player.press("thought")
        player.until(lambda: not play.thinking.working_for("thought"))
    assert worker.thoughts[-1].text.split()[0] in player.words
    assert "Written by tiny" in player.words
    assert "Model: tiny" in player.words

    player.choose_event("Fire")
    player.click_tile(play.world.places.cell[cafe])
    player.press("Memories")
    assert "I ran out of Copper Kettle Cafe" in player.words
    player.press("10x")
    player.until(lambda: play.city.tick >= 360, rest=0)
    player.press("Pause")
    assert cafe not in play.world.cells.place[play.world.walks.cell]
    player.until(lambda: play.thinking.idle and play.world.stories.appraised.all())
    player.press("Save")
    burning = play.city.state_hash

    player.press("Worlds")
    player.press("New world")
    player.press("Create the world")
    assert (play.city.path.stem, len(play.world.events)) == ("Town 2", 0)
    player.press("Worlds")
    player.press("Town 1")
    assert (play.city.state_hash, play.paused) == (burning, True)

    timeline, y = player.window.timeline, player.window.height - 44
    player.move(timeline.x_of(play.city.tick), y)
    player.do("mousedown", 1)
    player.move(timeline.x_of(330) + 3, y)
    assert (play.world.tick, play.city.branch.name) == (330, "main")
    player.do("mouseup", 1)
    assert (play.city.tick, play.city.branch.name, len(play.world.events)) == (330, "branch-2", 0)
    assert worker.id in Place(play.world, cafe).present
    player.do("key", "6")
    player.until(lambda: play.city.tick >= 335)
    player.press("Branches")
    player.press("main")
    assert len(play.world.events) == 1
    play.city.save()
    assert verify(play.city.path).ok


def test_events_are_placed_with_the_mouse_and_can_be_seen(start):
    player = start()
    play = player.play
    player.press("Pause")
    assert "No model is chosen. Life goes on, without words." in player.words
    player.choose_event("Road closure")
    player.click_tile(play.world.places.cell[0])
    assert "There is no road there" in player.words
    player.do("key", "Escape")
    square, road = play.world.places.cell[places.find(play.world, "square")], 33 * play.world.width + 28
    for label, cell in (("Road closure", road), ("Festival", square), ("Flood", square)):
        player.choose_event(label)
        player.window.scene.camera.move_to(cell % play.world.width, cell // play.world.width)
        player.move(5, 700)
        before = player.picture()[120:640]
        player.click_tile(cell)
        player.move(5, 700)
        assert play.world.rules.events[play.world.events.kind[-1]].label == label
        assert np.count_nonzero(np.abs(player.picture()[120:640] - before).sum(axis=2) > 12) > 8000


def test_pan_zoom_follow_and_nightfall(start):
    player = start()
    play, camera = player.play, player.window.scene.camera
    x = camera.x
    player.move(600, 340)
    player.do("mousedown", 1)
    player.move(440, 340)
    player.do("mouseup", 1)
    assert (camera.x, play.selected, play.selected_place) == (x + 5, None, None)
    player.do("click", 5)
    assert camera.zoom == 24

    run(play.city, 60)
    play.select(int(np.flatnonzero(play.world.doing.travelling)[0]))
    player.do("key", "f")
    player.frames(40)
    assert camera.view.contains(*camera.to_window(*player.window.scene.crowd.position_of(play.selected)))
    player.press("Life")
    player.do("click", "--repeat", 6, 5)
    assert "Sleeps" in player.words
    player.do("key", "Escape", "space")
    camera.move_to(50, 30)
    player.frames(2)
    day = player.picture()[50:640]
    run(play.city, 15 * 60 - play.city.tick)
    player.frames(2)
    night = player.picture()[50:640]
    assert night.mean() < day.mean() * 0.75
    assert np.count_nonzero((night[..., 0] > 235) & (night[..., 1] > 190)) > 300


def test_a_copy_gets_the_name_typed_and_a_bad_name_is_refused(start):
    player = start(residents=400)
    player.press("Worlds")
    player.press("Copy Town 1")
    player.do("type", "a/b")
    player.do("key", "Return")
    assert "cannot be a file's name" in player.words
    player.do("key", "BackSpace", "BackSpace", "Return")
    with City.open(player.play.city.path.with_name("a.city")) as copy:
        assert copy.world.population == 400
    player.do("key", "Escape")
    player.move(600, 300)
    player.do("click", "--repeat", 9, 5)
    assert player.window.scene.camera.zoom <= 8


def play_command(*arguments, **environment):
    command = [sys.executable, "-m", "citysim_app", "--model", "none", *map(str, arguments)]
    return subprocess.run(
        command, env=dict(os.environ, **environment), capture_output=True, text=True, timeout=300
    )


def test_a_screenshot_and_the_next_launch_goes_on_from_there(screen, tmp_path, home):
    done = [play_command("--screenshot", tmp_path / "town.png", "--after", 0.2) for _ in range(2)]
    assert [(run.returncode, run.stderr) for run in done] == [(0, "")] * 2
    assert Image.open(tmp_path / "town.png").size == (1280, 720)
    assert [path.name for path in (home / "worlds").iterdir()] == ["Town 1.city"]


def test_no_screen_and_no_opengl_get_plain_messages(screen):
    with virtual_screen("-extension", "GLX") as without_opengl:
        for environment, complaint in (
            ({"DISPLAY": ""}, "no screen"),
            ({"DISPLAY": without_opengl}, "OpenGL 3.3"),
            ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3"),
        ):
            done = play_command(**environment)
            assert (done.returncode, complaint in done.stderr, "Traceback" in done.stderr) == (2, True, False)
