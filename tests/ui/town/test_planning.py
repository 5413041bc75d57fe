import numpy as np

from citysim_app.engine.thinking import run
from citysim_app.ui.town import kit, townscape
from citysim_app.world.commands import Build, ChangeGround, Demolish
from citysim_app.world.core import clock
from citysim_app.world.core.layout import Ground
from citysim_app.world.space import places
from citysim_app.world.town import seasons


def tile_picture(player, x, y, width=1, height=1):
    camera = player.window.scene.camera
    (left, top), (right, bottom) = camera.to_window(x, y), camera.to_window(x + width, y + height)
    return player.picture()[round(top) : round(bottom), round(left) : round(right)]


def test_bridge_demolish_build_and_a_rewind_takes_it_all_back(start):
    player = start()
    play, camera = player.play, player.window.scene.camera
    play.paused, play.roofs = True, "on"
    camera.zoom = camera.wanted_zoom = 24
    camera.move_to(64, 44)
    player.frames(9)
    tea_room = places.find(play.world, "Rosehip Tea Room")
    x, y, width, height = site = play.world.places.bounds[tea_room].tolist()
    before, river = tile_picture(player, *site), tile_picture(player, 76, 48)

    player.do("key", "c")
    player.press("Road or bridge")
    player.point_at(70, 48)
    player.do("mousedown", 1)
    player.point_at(81, 49)
    assert "Road, 12 x 2" in player.words
    player.do("mouseup", 1)
    assert play.world.cells.ground[48 * play.world.width + 76] == Ground.ROAD
    red, _, blue = tile_picture(player, 76, 48).mean(axis=(0, 1))
    assert red > blue + 40, "planks lie where water was"

    player.do("key", "c")
    player.press("Home")
    player.point_at(x + width // 2, y + height // 2)
    assert "Those tiles are part of Rosehip Tea Room" in player.words
    player.do("key", "c")
    player.press("Demolish")
    player.click(*camera.to_window(x + 2, y + 2))
    assert "Rosehip Tea Room" not in player.window.canvas.lines
    red, green, _ = tile_picture(player, *site).mean(axis=(0, 1))
    assert green > red + 40, "grass grows where it stood"

    player.do("key", "c")
    player.press("Home")
    player.point_at(x + width // 2, y + height // 2)
    assert "Home: $3,000" in player.words
    player.do("click", 1)
    home = len(play.world.places) - 1
    player.press(f"{play.world.places.name[home]} has been built.")
    assert play.selected_place == home

    play.scrub_tick = 0
    play.finish_scrub(at_an_event=True)
    assert play.selected_place is None
    player.move(5, 20)
    camera.move_to(64, 44)
    player.frames(1)
    assert np.abs(tile_picture(player, *site) - before).max() <= 2
    assert np.abs(tile_picture(player, 76, 48) - river).max() <= 2


def test_every_kind_of_place_is_painted_at_any_size(start):
    city = start().play.city
    world, original = city.world, city.scenery()
    park = places.find(world, "park")
    x, y, width, height = world.places.bounds[park].tolist()
    city.do(Demolish(place=park))
    city.do(ChangeGround(x=x, y=y, width=width, height=height, ground="open"))
    for kind in world.rules.place_kinds:
        for across, down in (kind.size, (4, 4), (11, 5)):
            site = Build(kind=kind.key, x=x + 1, y=y + 1, width=across, height=down).survey(world)
            outdoors = kind.key in ("park", "square")
            layers = kit.paint_place(kind.key, 0, outdoors, site.ground, site.uses)
            assert np.asarray(layers["ground"])[..., 3].min() == 255
            assert (np.asarray(layers["roofs"])[..., 3].mean() > 150) != outdoors
            assert layers["glow"].getbbox() is not None
    city.do(Build(kind="square", x=x + 1, y=y + 1))
    assert townscape.repainted(original, world).light_radius[y + 2, x + 1] > 0


def test_events_are_scheduled_and_bad_entries_are_refused(start):
    player = start()
    play = player.play
    play.paused = True
    player.do("key", "e")
    player.press("Blackout")
    player.press("strength")
    player.type("900\n")
    assert "Choose 10 to 400" in player.words
    assert len(play.world.events) == 0
    for name in ("Strong", "3 hours", "Week", "Go"):
        player.press(name)
    (planned,) = [entry for entry in play.city.town.agenda if entry.kind == "blackout"]
    assert (planned.tick, planned.strength) == (play.city.tick + 3 * clock.HOUR, 200)
    assert planned.every_minutes == 7 * clock.DAY


def test_winter_comes_and_only_the_living_are_on_the_map(start):
    player = start(constants={"days_per_year": 2})
    play, scene = player.play, player.window.scene
    play.paused = True
    scene.camera.zoom = scene.camera.wanted_zoom = 6
    founders = play.world.population
    run(play.city, 5 * clock.HOUR)
    player.frames(1)
    summer = player.picture()[200:500, 400:900]
    play.city.start_event("newcomers")
    run(play.city, clock.DAY)
    assert seasons.season(play.world).key == "winter"
    for home in np.flatnonzero(play.world.places.beds)[1:].tolist():
        play.do(Demolish(place=home))
    player.frames(1)
    assert player.picture()[200:500, 400:900, 2].mean() > summer[..., 2].mean() + 40
    assert "Winter, year 1" in player.words
    assert len(play.world.living) < founders < play.world.population
    assert scene.crowd.residents.tolist() == play.world.living.tolist()

    play.select(play.world.population - 1)
    play.scrub_tick = 10
    player.frames(1)
    assert (play.selected, len(scene.crowd.residents)) == (None, founders)
