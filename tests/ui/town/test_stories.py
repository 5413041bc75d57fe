"""Stories in the window: on the map, in their panel, followed, and recalled."""

from typing import get_args

from citysim_app.ui.drawing import art
from citysim_app.ui.playing.play import SPEEDS
from citysim_app.ui.town.acting import GESTURES
from citysim_app.ui.widgets.kinds import ICONS
from citysim_app.world.core.clock import DAY
from citysim_app.world.rules.lives import Emote
from citysim_app.world.step.minute import step
from citysim_app.world.views.lives import arcs, scenes
from tests.helpers import twin


def test_every_emote_and_kind_has_its_art():
    wanted = [f"{use}_{emote}" for use in ("shows", "means") for emote in get_args(Emote)]
    assert {*wanted, *(f"icon_{icon}" for icon in ICONS.values())} <= art.load().sprites.keys()
    assert GESTURES.keys() == set(get_args(Emote))


def named(player, start):
    return [each.name for each in player.window.canvas.hotspots if each.name.startswith(start)]


def one_with_a_scene_to_come(world):
    ahead = twin(world)
    known = {arc.id: arc for arc in arcs.sift(world) if not scenes.next_of(world, arc.id)}
    while not (
        found := [
            known[each.arc]
            for each in scenes.under_way(ahead)
            if each.arc in known and each.until_tick > world.tick + 30
        ]
    ):
        assert ahead.tick < world.tick + DAY
        step(ahead)
    return found[0]


def test_stories_are_recalled_read_looked_back_on_and_followed(start):
    player = start(constants={"intrigues": 40})
    play, game, camera = player.play, player.window.game, player.window.scene.camera
    player.do("key", "4")
    for _ in range(DAY + 60):
        play.city.step()
    player.frames(1)
    assert "While you were away" not in player.words and game.panels.stories.news > 5
    player.do("key", "space")
    assert "While you were away" in player.words and not player.window.dialog
    item = next(item for item in game.panels.away.items if item.arc is not None)
    player.press(f"away: {item.news.text}")
    assert game.panels.stories.arc == item.arc and not game.panels.stories.news
    player.press("Dismiss")
    player.press("All stories")
    assert "While you were away" not in player.words

    # A name narrows the list, and a beat shows its scene without losing the present.
    world, now = play.world, play.city.moment
    arc, beat = next(
        (arc, beat)
        for arc in arcs.sift(world)
        for beat in arc.beats[:3]
        if len(beat.present) == 2 and not arc.open
    )
    player.press("story of")
    player.type("nobody at all")
    assert "No story matches." in player.words
    player.do("key", "ctrl+a")
    player.type(play.city.resident(beat.present[0]).name)
    player.press(f"story {arc.id}")
    left_at = camera.x, camera.y
    player.press(f"beat {beat.id}")
    assert play.world.tick == beat.tick + 1 and play.city.moment == now
    (scene,) = (each for each in player.window.scene.acting.scenes if each.one == beat.present[0])
    assert scene.caption == beat.brief and named(player, f"scene of {scene.one}")
    crowd = player.window.scene.crowd
    one, other = (crowd.facing[crowd.row_of(who)] for who in beat.present)
    assert {one, other} in ({art.LEFT, art.RIGHT}, {art.UP, art.DOWN})
    player.press("Back to now")
    assert play.world is world and (camera.x, camera.y) == left_at

    # The clock slows in time for the scene, however fast it ran, and speeds up again afterwards.
    arc = one_with_a_scene_to_come(world)
    game.show_arc(arc.id)
    player.frames(1)
    player.press("Follow this story")
    player.press("Next scene")
    player.until(lambda: play.pace == 1, rest=0)
    lead = play.kept_in_view
    assert scenes.next_of(world, arc.id) == (lead, True) and arcs.find(world, arc.id).length == arc.length
    player.frames(5)
    assert (
        camera.view.contains(*camera.to_window(*crowd.position_of(lead))) and "Slowed to 1x" in player.words
    )
    while play.pace < 60:
        play.update(0.2)
    assert play.running_speed is SPEEDS[3] and arcs.find(world, arc.id).length > arc.length
    player.do("key", "space")
    for _ in range(3):
        player.do("key", "Escape")
    assert play.followed_arc is None and not game.panels.stories.is_open
