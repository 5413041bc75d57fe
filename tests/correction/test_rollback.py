import json

import pytest

from citysim_app.cli.main import main
from citysim_app.correction import rollback
from citysim_app.correction.audit import audit
from citysim_app.correction.rollback import AutoFix, GaveUp
from citysim_app.engine.city import City, verify
from citysim_app.errors import CitySimError
from citysim_app.world.commands import Effect, News, Overrule, StartEvent
from citysim_app.world.commands.model import Appraise, Think
from citysim_app.world.core.arrays import NEVER
from citysim_app.world.events import lifecycle
from citysim_app.world.step import invariants
from citysim_app.world.views.story import Story


@pytest.fixture
def city(tmp_path):
    with City.create(tmp_path / "w.city", residents=30) as city:
        yield city


@pytest.fixture
def bug(monkeypatch):
    """Puts a fault into the rules: it is called in every step, in replays too."""
    end_due = lifecycle.end_due
    return lambda fault: monkeypatch.setattr(
        lifecycle, "end_due", lambda world: (fault(world), end_due(world))
    )


def logged(city, kind):
    return [one for given in city.commands().values() for one in given if isinstance(one, kind)]


def is_sound(city):
    city.save()
    return invariants.broken(city.world) == [] and verify(city.path).ok


def test_a_sound_run_is_left_alone(city, tmp_path):
    fixer = AutoFix(city)
    fixer.run(70)
    with City.create(tmp_path / "plain.city", residents=30) as plain:
        for _ in range(70):
            plain.step()
        assert (fixer.repairs, city.state_hash, len(city.branches)) == ([], plain.state_hash, 1)


@pytest.mark.parametrize("tick", [20, 59])
def test_a_fault_from_outside_the_log_is_undone_without_a_trace(city, tick):
    fixer = AutoFix(city)
    fixer.run(tick)
    city.tell_news("The ferry is late.")
    city.world.accounts.cents[5] += 1
    fixer.run(5)
    assert [repair.remedy for repair in fixer.repairs] == ["rebuilt the state from the log"]
    assert (city.tick, [branch.name for branch in city.branches]) == (tick + 5, ["main"])
    assert len(logged(city, News)) == 1
    assert is_sound(city)


def test_a_command_that_makes_a_step_fail_is_left_out_and_the_rest_stay(city, bug):
    bug(lambda world: 1 / (not len(world.events) or world.tick < 30))
    fixer = AutoFix(city)
    fixer.run(10)
    city.start_event("storm")
    fixer.run(5)
    city.tell_news("The ferry is late.")
    fixer.run(25)
    (repair,) = fixer.repairs
    assert "ZeroDivisionError" in repair.text and repair.back_to_tick == 10
    assert (city.tick, city.branch.name, repair.failed_branch) == (40, "main", "failed-at-30")
    assert (len(logged(city, StartEvent)), len(logged(city, News))) == (0, 1)
    assert is_sound(city)


def test_later_commands_keep_their_stories_and_effects_when_an_earlier_story_is_left_out(city, bug):
    bug(lambda world: 1 / ("A storm" not in world.stories.text or world.tick < 30))
    fixer = AutoFix(city)
    fixer.run(10)
    city.happen("A storm", [Effect(kind="weather", key="storm")])
    fixer.run(5)
    first = city.tell_news("The ferry is late.")
    city.happen("Prices soar", [Effect(kind="price")])
    city.do(Appraise(story=first, effects=(Effect(kind="stay_home"),)))
    fixer.run(25)
    told = [Story(city.world, story) for story in (first - 1, first)]
    assert [(each.text, each.effects[0].kind) for each in told] == [
        ("The ferry is late.", "stay_home"),
        ("Prices soar", "price"),
    ]
    assert is_sound(city)


def test_a_choice_that_leads_to_a_fault_is_overruled(city, bug):
    AutoFix(city).run(40)
    who, choice = next(
        (who, made)
        for who in range(30)
        for made in city.why(who, count=1)
        if made.kind == "next_activity" and made.tick > 25 and len(made.options) > 1
    )
    pastime = next(option.action for option in choice.options if option.chosen)
    city.rewind(choice.tick - 1)
    city.delete_branch("main")

    def freeze(world):
        if world.tick == choice.tick + 2 and world.doing.pastime[who] == pastime:
            world.doing.until_tick[who] = world.walks.move_tick[who] = NEVER

    bug(freeze)
    fixer = AutoFix(city)
    fixer.run(10)
    assert [(repair.error.resident, repair.error.kind) for repair in fixer.repairs] == [(who, "stuck")]
    assert [command.resident for command in logged(city, Overrule)] == [who]
    assert is_sound(city)


def test_baseless_words_are_left_out_and_the_model_is_asked_again(city):
    class Asked(list):
        def think_now(self, city, resident):
            self.append(resident)

    fixer = AutoFix(city, asked := Asked())
    for minute in range(60):
        if minute in (10, 20):
            city.do(Think(resident=minute, text="That earthquake broke my window."))
            city.do(Think(resident=minute + 1, text="I am hungry."))
            city.do(Think(resident=minute + 2, text="The flood was awful.", by_user=True))
        fixer.step()
    assert asked == [10, 20]
    assert [thought.resident for thought in logged(city, Think)] == [11, 12, 21, 22]
    assert not any(finding.hard for finding in audit(city).findings)
    assert is_sound(city)


def test_failed_branches_and_repairs_are_bounded(city, monkeypatch):
    monkeypatch.setattr(rollback, "MOST_REPAIRS_A_DAY", 3)
    monkeypatch.setattr(rollback, "FAILED_BRANCHES_KEPT", 2)
    fixer = AutoFix(city)
    for resident in range(4):
        city.do(Think(resident=resident, text="That earthquake broke my window."))
    with pytest.raises(GaveUp, match="already made 3 repairs"):
        fixer.run(2)
    assert len(city.branches) == 3 and city.branch.name == "main"
    assert is_sound(city)


@pytest.mark.parametrize("raises", [True, False])
def test_when_nothing_helps_it_stops_at_the_last_sound_minute(city, bug, raises, capsys):
    def fault(world):
        world.accounts.cents[5] += world.tick == 12
        assert not raises or world.tick != 12

    bug(fault)
    for number in range(9):
        city.tell_news(f"Boat {number} is late.")
    city.close()
    assert main(["run", str(city.path), "--for", "1h", "--model", "none", "--auto-fix", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert "stopped at tick 12" in report["gave_up"] and "tried 6 ways" in report["gave_up"]
    with City.open(city.path) as reopened:
        assert (reopened.tick, len(reopened.world.stories)) == (11, 9)
        assert is_sound(reopened)


def test_trouble_with_the_file_is_no_error_of_the_world(city):
    city.close()
    with City.open(city.path, read_only=True) as reader, pytest.raises(CitySimError, match="read-only"):
        AutoFix(reader).step()
