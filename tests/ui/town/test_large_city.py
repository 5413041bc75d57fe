import threading

import numpy as np

from citysim_app.engine.city import verify
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing import world_thread
from citysim_app.ui.town import distant_crowd
from citysim_app.ui.town.camera import Camera
from citysim_app.world.state import snapshot


def test_a_tick_world_thread_holds_up_neither_drawing_nor_a_click(start, monkeypatch):
    monkeypatch.setattr(world_thread, "LARGEST_TOWN", 10)
    player = start()
    play, city = player.play, player.play.city
    stepped, go_on, step = threading.Event(), threading.Event(), city.step
    play.settle()
    before = snapshot.state_hash(play.world)
    monkeypatch.setattr(city, "step", lambda: (step(), stepped.set(), go_on.wait(60)))
    player.until(stepped.is_set)
    assert (snapshot.state_hash(play.world), city.tick) == (before, play.world.tick + 1)

    player.click_tile(play.world.walks.cell[7])
    assert city.resident(play.selected).name in player.words
    player.do("key", "n")
    assert player.window.dialog is None
    go_on.set()
    player.until(lambda: player.window.dialog)
    player.do("key", "Escape", "4")
    player.until(lambda: play.world.tick >= 40)
    timeline, y = player.window.timeline, player.window.height - 44
    player.click(timeline.x_of(20), y)
    player.until(lambda: "Rewound" in player.words)
    assert (play.world.tick, city.branch.name, verify(city.path).ok) == (20, "branch-2", True)


def test_from_afar_the_crowd_is_drawn_in_bulk_and_the_minimap_moves_the_view(start, monkeypatch):
    monkeypatch.setattr(distant_crowd, "FEWEST", 500)
    player = start(residents=2000)
    play, camera = player.play, player.window.scene.camera
    player.press("Pause")
    box = next(hotspot.box for hotspot in player.window.canvas.hotspots if hotspot.name == "minimap")
    player.click(box.x + box.width * 0.25, box.y + box.height * 0.75)
    assert np.allclose((camera.x / play.world.width, camera.y / play.world.height), (0.25, 0.75), atol=0.02)

    player.move(600, 300)
    player.do("click", "--repeat", 12, "--delay", 5, 5)
    for _ in range(40):
        play.city.step()
    player.move(5, 700)
    walkers = np.flatnonzero(play.world.walks.move_tick == play.world.tick + 1)
    dots = np.count_nonzero((player.picture()[46:640] == (255, 240, 130)).all(axis=2))
    assert dots > len(walkers) > 50
    player.click_tile(play.world.walks.cell[0])
    assert play.world.distance(play.world.walks.cell[play.selected], play.world.walks.cell[0]) <= 3


def test_the_zoom_glides_and_keeps_the_point_under_the_mouse():
    camera = Camera(1000, 1000, Box(0, 46, 1280, 600))
    point, zooms = camera.to_map(200, 150), [camera.zoom]
    camera.zoom_by(-4, 200, 150)
    for _ in range(10):
        camera.glide(1 / 60)
        zooms.append(camera.zoom)
        assert np.allclose(camera.to_map(200, 150), point, atol=0.1)
    assert (zooms[-1], bool((np.diff(zooms) < 0).all())) == (8, True)
