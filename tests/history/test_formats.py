"""A world of every format there has been stays here, and must open for good."""

import shutil

import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.history.schema import FORMAT
from tests.history.formats.make import FOLDER


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_world_of_each_format_opens_whole_and_goes_on(tmp_path, number):
    path = shutil.copyfile(FOLDER / f"format-{number}.city", tmp_path / "w.city")
    assert int.from_bytes(path.read_bytes()[60:64]) == number
    assert verify(path).problems == []
    with City.open(path) as city:
        assert (city.branch.name, city.tick, len(city.world.living)) == ("stormy", 65, 12)
        assert [(b.name, b.parent, b.fork_tick) for b in city.branches] == [
            ("main", None, 0),
            ("stormy", 1, 30),
        ]
        assert [call.answer for call in city.answers.calls()] == ["go to the park", "Cake!"]
        assert [(label.score, label.revision) for label in city.answers.labels] == [
            (2, "stay at home"),
            (5, None),
        ]
        assert [lesson.lifts for lesson in city.lessons()] == [(40, -40)]
        assert [command.type for command in city.commands()[20]] == ["start_event", "news", "think"]
        assert sum(len(chunk["tick"]) for chunk in city.journal("learned")) >= 2
        assert city.scenery().ground.shape == (city.world.height, city.world.width)
        assert (len(city.world.events), len(city.head_of("main").events)) == (2, 1)
        city.go_to_state("the fire")
        assert (city.tick, city.resident(1).thoughts[0].text) == (20, "Cake!")
        run(city, 45)
    assert verify(path).problems == []
