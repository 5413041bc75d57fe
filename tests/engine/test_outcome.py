import json

import pytest

from citysim_app.cli.main import main
from citysim_app.engine.city import City
from citysim_app.engine.outcome import inquiry
from citysim_app.errors import CitySimError
from citysim_app.history.carrying import carried
from citysim_app.world.commands import Effect, News, ScheduleEvent
from citysim_app.world.commands.model import Answer, Appraise
from citysim_app.world.decisions import questions
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot
from citysim_app.world.views.story import Story

FLEE = Effect(kind="leave_town", strength=90)


@pytest.fixture
def city(tmp_path):
    with City.create(tmp_path / "w.city", residents=30) as city:
        run(city, 5)
        yield city


def run(city, minutes):
    for _ in range(minutes):
        city.step()


def test_it_tells_who_acted_and_what_moved_and_changes_nothing(city, capsys):
    story = city.tell_news("Flee", effects=[FLEE, Effect(kind="regard", resident=3, strength=-80)])
    run(city, 90)
    city.close()
    before = city.path.read_bytes()
    assert main(["outcome", str(city.path), str(story), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["tick"], found["end_tick"], found["heard"]) == (5, 95, Story(city.world, story).known_by)
    left = next(each for each in found["effects"] if each["kind"] == "leave_town")
    assert len(left["residents"]) == left["count"] > 5
    away = next(each for each in found["conduct"] if each["title"] == "Hours out of town")
    assert away["with_it"] > away["without"] == 0
    assert [each["resident"] for each in found["figures"] if "standing" in each["title"]] == [3]
    assert found["arcs"][0]["beats"][0]["residents"][0] == 3
    assert city.path.read_bytes() == before


def test_an_idle_story_is_not_credited_with_a_later_one_or_with_the_models_answers(city):
    idle = city.tell_news("Octopuses have three hearts", effects=[])
    run(city, 2)
    city.do(Appraise(story=city.tell_news("Flee", refutes=idle), effects=(FLEE,)))
    for _ in range(60):
        for row in questions.awaiting_answer(city.world).tolist():
            asked = questions.read(city.world, row)
            city.do(Answer(question=asked.id, weights=(*[1] * (len(asked.actions) - 1), 3)))
        city.step()
    found = city.outcome(idle)
    assert (found.effects, found.arcs, found.most_moved) == ([], [], None)


def test_commands_find_their_story_and_question_where_the_numbers_differ(city):
    world, other = city.world, snapshot.copied(city.world)
    city.tell_news("One")
    second = city.tell_news("Two")
    News(text="Two").apply(other)
    denial = News(text="No", refutes=second - 1, effects=(Effect(kind="refute", story=second), FLEE))
    meant = carried(denial, world).meant_in(other)
    assert (meant.refutes, [each.story for each in meant.effects]) == (None, [second - 1, None])
    with pytest.raises(CitySimError):
        carried(Appraise(story=second - 1), world).meant_in(other)
    asked = questions.read(world, len(world.questions) - 1)
    answer = carried(Answer(question=asked.id, weights=(1, 9)), world).meant_in(other)
    theirs = questions.read(other, questions.row_of(other, answer.question))
    assert (theirs.resident, theirs.occasion, answer.weights) == (asked.resident, "Two", (1, 9))
    assert theirs.id != asked.id


def test_a_planned_event_is_called_off_in_the_other_town_even_after_a_rewind(city):
    city.do(ScheduleEvent(kind="windfall", strength=200, tick=10))
    run(city, 60)
    city.rewind(55)
    found = city.outcome(int(city.world.events.story[0]))
    assert (found.tick, found.end_tick) == (10, 54) and found.figures
    assert len(city.branches) == 2


def test_what_cannot_be_followed_says_why(city, monkeypatch):
    story = city.tell_news("Flee", effects=[FLEE])
    with pytest.raises(CitySimError, match="Let the town run"):
        city.outcome(story)
    with pytest.raises(CitySimError, match="no story 99"):
        city.outcome(99)
    run(city, 70)
    monkeypatch.setattr(inquiry, "MOST_WORK", 30)
    assert inquiry.Inquiry(city, story).minutes == 60
    city.close()
    later = version.stamp() + 1
    monkeypatch.setattr(version, "stamp", lambda: later)
    with City.open(city.path) as newer:
        with pytest.raises(CitySimError, match="another version"):
            newer.outcome(story)
        story = newer.tell_news("Told under the new rules", effects=[])
        run(newer, 10)
        assert newer.outcome(story).heard
