import numpy as np
import pytest

from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.ui.drawing import art
from citysim_app.ui.town import signs
from citysim_app.ui.town.crowd import Crowd
from citysim_app.ui.widgets.kinds import icon_of_effect
from citysim_app.world.rules.effect import Effect
from citysim_app.world.views import effects
from citysim_app.world.views.lives.goings_on import goings_on
from citysim_app.world.views.population import Residents


@pytest.fixture
def city(tmp_path):
    with City.create(tmp_path / "town.city", residents=25) as city:
        run(city, 120)
        yield city


def crowd_of(world):
    crowd = Crowd()
    crowd.update(world, (0, 0, world.width, world.height), 0, 0, with_bodies=False)
    return crowd


def shows(drawn, sprite):
    return any((quads[:, 4:8] == art.load().sprites[sprite]).all(axis=1).any() for quads in drawn)


def test_every_effect_and_event_has_an_icon_of_its_own(city):
    kinds = [*effects.offered(city.world, "happen"), *effects.offered(city.world, "whisper")]
    every = [(kind.kind, key, sign) for kind in kinds for key in ("", *kind.keys) for sign in (1, -1)]
    icons = {icon_of_effect(*each) for each in every + [(kind.key,) for kind in city.world.rules.events]}
    assert "event" not in icons and {f"icon_{icon}" for icon in icons} <= set(art.load().sprites)


def test_those_who_leave_carry_bags_and_are_then_neither_seen_nor_asleep(city):
    city.tell_news("Run", effects=[Effect(kind="leave_town", strength=100)])
    while not Residents(city.world).at("away").any():
        run(city, 1)
    assert shows(signs.carried(city.world, crowd_of(city.world)), "suitcase")
    assert "leaving town" in {city.resident(who).doing for who in range(25)}
    run(city, 90)
    people = Residents(city.world)
    gone = np.flatnonzero(people.at("away"))
    assert len(gone) > 5 and not people.asleep[gone].any()
    assert set(crowd_of(city.world).residents) == set(range(25)) - set(gone)


def test_a_fire_is_one_going_on_and_the_hurt_are_marked(city):
    cafe = city.place("cafe").id
    story = city.happen("Fire!", [Effect(kind="shut", key="fire", place=cafe)])
    assert [(each.story, each.kind, each.place) for each in goings_on(city.world)] == [(story, "fire", cafe)]
    city.happen("Ouch", [Effect(kind="illness", key="injury", resident=3)])
    assert goings_on(city.world)[0].residents == (3,) and Residents(city.world, 3).hurt


def test_shops_show_their_prices_until_the_effect_is_over(city):
    city.happen("Bargains", [Effect(kind="price", strength=-50, minutes=10)])
    shown, whole = signs.Signs(), (0, 0, city.world.width, city.world.height)
    for is_on in (True, False):
        shown.read(city.world, city.tick)
        assert shows(shown.on_places(city.world, whole), "sale") == is_on
        run(city, 10)
