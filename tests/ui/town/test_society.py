from itertools import combinations

import numpy as np
import pytest

from citysim_app.engine.thinking import run
from citysim_app.ui.sound import ambience
from citysim_app.ui.town import distant_crowd
from citysim_app.ui.town.overlays import OVERLAYS
from citysim_app.world.commands import ScheduleEvent
from citysim_app.world.commands.press import Article, Publish
from citysim_app.world.views import newspaper_facts

# Of linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
SIGHT = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_WHITE_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(colour, sight):
    linear = ((np.array(colour[:3]) / 255 + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_WHITE_XYZ @ np.clip(np.array(sight) @ linear, 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHT)
def test_an_overlays_colours_stay_apart_for_the_colour_blind(sight):
    for overlay in OVERLAYS:
        seen = [lab(colour, SIGHT[sight]) for colour in overlay.colours]
        assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 20, overlay.name


def pixels_of(player, colour):
    """On the map, clear of the legend."""
    return np.count_nonzero(np.abs(player.picture()[50:540, 310:860] - colour[:3]).max(axis=2) < 12)


def test_overlays_colour_the_town_and_lead_to_residents(start, monkeypatch):
    player = start(residents=40)
    play, scene = player.play, player.window.scene
    play.paused = True
    first = play.city.tell_news("The park is to be sold.", to=[3])
    play.change(lambda: play.city.tell_news("It will snow in June."))
    player.press("overlay_story")
    assert "It will snow in June. Have not heard 0" in player.words
    player.press("overlay subject")
    player.press("The park is to be sold.")
    assert "Have not heard 39" in player.words
    reading = scene.overlays.read()
    band = reading.shading.of_resident[3]
    player.press(reading.shading.labels[band])
    assert (reading.subject, play.selected) == (first, 3)
    player.move(*scene.camera.to_window(*scene.crowd.position_of(3)))
    assert "Had it first hand, Mon 07:00" in player.words
    assert pixels_of(player, reading.overlay.colours[band]) > 20

    run(play.city, 70)
    play.select()
    scene.camera.zoom = scene.camera.wanted_zoom = 8
    scene.camera.move_to(0, 0)
    for overlay in OVERLAYS[1:]:
        player.do("key", "o")
        reading = scene.overlays.read()
        assert {overlay.label, *reading.shading.labels} <= set(player.window.canvas.lines)
        assert pixels_of(player, overlay.colours[np.argmax(reading.counts)]) > 0, overlay.name
    monkeypatch.setattr(distant_crowd, "FEWEST", 1)
    monkeypatch.setattr("citysim_app.ui.town.overlays.MOST_MARKED", 1)
    player.do("key", "F5")
    assert all(pixels_of(player, colour) for colour in scene.overlays.current.colours)
    player.press("Hide")
    assert (scene.overlays.current, "Wealth" in player.words) == (None, False)


def test_drama_stops_the_clock_and_the_feed_charts_and_paper_tell_of_it(start):
    player = start(residents=25)
    play, panels, scene = player.play, player.window.game.panels, player.window.scene
    bank, fire = play.city.place("bank"), "A fire broke out at Penny Bank."
    player.do("key", "space", "l", "g")
    player.press("Pause on drama")
    play.do(ScheduleEvent(kind="fire", place=bank.id, tick=12))
    player.do("key", "3")
    player.until(lambda: play.paused)
    assert (play.world.tick, play.selected_place) == (12, bank.id)
    assert ambience.loudness(play.world, scene)["fire"] > 0.5
    assert [sample.tick for sample in panels.charts.samples] == [0, 5, 10]
    assert f"Out of home {panels.charts.samples[-1].out}" in player.words

    play.select()
    player.frames(1)
    player.press(fire)
    assert play.selected_place == bank.id
    player.press(f"time of {fire}")
    assert (play.world.tick, play.city.tick) == (7, 12)
    play.finish_scrub(False)
    player.frames(2)
    assert (fire in player.words, [sample.tick for sample in panels.charts.samples]) == (False, [0, 5])

    run(play.city, newspaper_facts.press_tick(1) - play.city.tick)
    player.frames(1)
    player.press("The evening paper of day 1 is out.")
    assert {fire, "No model has written this paper, so its facts are listed plainly."} <= set(
        player.window.canvas.lines
    )
    article = Article(facts=(fire,), headline="Fire at bank", text="There was a fire.", place=bank.id)
    play.do(Publish(day=1, model="fake", articles=(article,)))
    play.select()
    player.do("key", "Right", "Left")
    assert f"There was a fire. The facts: {fire}" in player.words
    player.press("Fire at bank")
    assert (player.window.dialog, play.selected_place) == (None, bank.id)
    player.do("key", "u")
    assert not play.settings.sound
