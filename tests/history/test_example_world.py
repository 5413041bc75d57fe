from pathlib import Path

from citysim_app.engine.city import City, verify

EXAMPLE = Path(__file__).parents[2] / "saves" / "first-day.city"


def test_the_example_world_opens_and_verifies_without_a_model():
    with City.open(EXAMPLE, read_only=True) as city:
        assert (city.tick, len(set(city.world.thoughts.resident))) == (1440, 100)
    assert verify(EXAMPLE).problems == []


def test_the_later_example_has_stories_to_read():
    with City.open(EXAMPLE.with_name("ten-days.city"), read_only=True) as city:
        assert len({arc.kind for arc in city.arcs()}) >= 8
