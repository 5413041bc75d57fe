from dataclasses import replace

from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.llm import ModelState
from citysim_app.ui.panels import tour_stops
from citysim_app.ui.playing import world_keeping
from citysim_app.world.core.clock import HOUR


def test_the_tour_opens_on_a_scene_follows_the_player_and_leaves_talk_until_minds_wake(start, monkeypatch):
    from citysim_app.ui.app.opening import open_on_a_scene

    player = start()
    play, game = player.play, player.window.game
    building = replace(play.thinking.status, state=ModelState.BUILDING)
    monkeypatch.setattr(Thinking, "status", building)
    game.tour.begin(open_on_a_scene(game))
    player.frames(2)
    scene = game.tour.scene
    assert set(game.scene.watched(0, 0, 2)) == {scene.one, scene.other}
    player.click(*game.scene.camera.to_window(*game.scene.crowd.position_of(scene.one)))
    assert game.tour.stop is tour_stops.EVENT
    assert not {"deliberate", "instinct", "habit"} & set(player.words.lower().split())

    play.city.start_event("storm")
    player.frames(1)
    assert game.tour.stop is tour_stops.WAIT
    run(play.city, 3 * HOUR)
    player.frames(2)
    player.press("What came of it?")
    player.do("key", "Escape")
    assert game.tour.stop is tour_stops.REWIND
    player.click(game.timeline.x_of(play.city.tick // 2), player.window.height - 44)
    assert "Once their minds are awake" in player.words

    monkeypatch.setattr(play.thinking, "service", object())
    game.tour.next()
    monkeypatch.undo()
    player.frames(1)
    assert (game.tour.stop, load_settings().tour_seen) == (None, False)
    monkeypatch.setattr(Thinking, "status", replace(building, state=ModelState.LOADING))
    player.frames(1)
    assert game.tour.stop is tour_stops.TALK


def test_the_charts_are_as_they_were_after_a_load_and_a_rewind(start):
    player = start(residents=12)
    play, game = player.play, player.window.game
    player.do("key", "space", "g")
    for minute in range(90):
        if minute == 33:
            play.city.start_event("storm")
        play.city.step()
        game.panels.update(0)
    seen = list(game.panels.charts.samples)
    world_keeping.rename(play, play.city.path, "Opened again")
    player.frames(1)
    player.until(lambda: list(game.panels.charts.samples) == seen)
    world_keeping.rename(play, play.city.path, "And again")
    play.city.rewind(60)
    player.frames(1)
    player.until(lambda: list(game.panels.charts.samples) == seen[:13])
