"""What a scenario does to a world, with no model."""

import contextlib

import numpy as np
import pytest

from citysim_app import City, CitySimError, Scenario, Stage, maps
from citysim_app.cli.main import main
from citysim_app.engine.city import verify
from citysim_app.lab.export import export
from citysim_app.minds.tasks import discussion
from citysim_app.world.commands import Build
from citysim_app.world.money import ledger
from citysim_app.world.residents.memory import Kind
from citysim_app.world.step import invariants
from tests.cli.csv_files import rows
from tests.helpers import remembered

GAME = """
residents = 30
length = "1h"
variables.wins = 0
store.rounds = 0

[[events]]
every = "10m"
who = "adult"
pair = "anyone"
store.rounds = "rounds + 1"
ask = "hand"

[decisions.hand]
within = "5m"
options = ["heads", "tails"]
then = { who = "hand == other.hand", set.wins = "wins + 1" }

[measures]
wins = { value = "wins", stat = "sum", every = "10m" }
"""


def last(stage, measure, group="all"):
    return [row.value for row in stage.results() if row[1:3] == (measure, group)][-1]


def test_a_scenario_goes_on_after_a_load_and_repeats_itself_after_a_rewind(tmp_path):
    with Scenario(GAME).create(path := tmp_path / "w.city") as city:
        at_the_start = city.state_hash
        Stage(city).run(23)
    with City.open(path) as city:
        Stage(city).run()
        stage, at_the_end = Stage(city), city.state_hash
        assert (city.tick, stage.store["rounds"]) == (60, 7)
        assert last(stage, "wins") == stage.get("wins").sum() > 0
        for tick in (35, 10, 0):
            city.rewind(tick)
            assert stage.store["rounds"] == (tick + 9) // 10
            assert tick or city.state_hash == at_the_start
            stage.run()
            assert city.state_hash == at_the_end
    assert verify(path).ok


def test_a_second_scenario_adds_to_the_first_at_a_tick_that_has_been_played(staged):
    stage = staged(GAME)
    stage.run(20)
    Scenario({"events": [{"set": {"wins": 100}}, {"at": "5m", "note": "Later"}]}).begin(stage.city)
    stage.run(5)
    assert (stage.store["rounds"], stage.get("wins").min()) == (3, 100)
    assert (stage.city.world.notes.tick[-1], stage.city.world.notes.text[-1]) == (25, "Later")


def test_roles_and_fields_are_dealt_in_proportion_and_alike_in_every_arm(staged):
    text = """
        parameters.few = 3
        roles.seed = { who = "adult", count = "few", memories = "I am {name}.", profile.past = "A spy" }
        roles.elder = { count = 2, top = "age" }
        fields.diet = { values = { vegan = 1, other = 3 } }
        fields.arm = { values = ["paid", "control"], households = true, reach = "results" }
    """
    stage, larger = staged(text), staged(text, {"few": 6})
    seeds, spy = stage.search("role == 'seed'"), stage.city.resident(int(stage.search("role == 'seed'")[0]))
    assert (len(seeds), set(seeds) < set(larger.search("role == 'seed'"))) == (3, True)
    assert (
        stage.get("age")[stage.search("role == 'elder'")].min()
        >= stage.get("age")[stage.search("not role")].max()
    )
    assert (len(stage.search("diet == 'vegan'")), stage.get("diet").tolist()) == (
        10,
        larger.get("diet").tolist(),
    )
    assert set(stage.get("mean(arm == 'paid', household)")) == {0, 1}
    assert (remembered(spy)[-1], spy.fields(private=True)["past"]) == (f"I am {spy.given_name}.", "A spy")


def test_news_is_targeted_told_by_someone_and_refuted(staged):
    stage = staged("""
        roles.liar = { who = "adult", count = 1 }
        [[events]]
        who = "age > 50 and not role"
        news = "The bank is broke."
        story = "rumour"
        by = "sum(id * (role == 'liar'))"
        belief = 100
        [[events]]
        at = "2m"
        who = "believes('rumour')"
        news = "The bank is sound."
        refutes = "rumour"
        belief = 100
    """)
    stage.run(0)
    (liar,), old = stage.search("role"), stage.search("age > 50 and not role")
    assert set(stage.search("believes('rumour')")) == {liar, *old}
    assert set(stage.get("teller('rumour')")[old]) == {liar}
    stage.run(2)
    assert (stage.get("belief('rumour')")[old].max(), stage.get("knows('rumour')")[old].min()) == (0, 1)


def test_payments_go_through_the_ledger_and_nobody_pays_more_than_they_have(staged):
    stage = staged()
    one, other = stage.search("head and savings > 100", count=2)
    before = stage.get("savings")
    stage.intervene(one, pay=12.5)
    assert stage.get("savings")[one] == pytest.approx(before[one] + 12.5)
    stage.intervene([one], pay=-9_000_000, payer=int(other))
    after = stage.get("savings")
    assert after[one] < before[one]
    assert after[one] + after[other] == pytest.approx(before[one] + before[other] + 12.5)
    assert (ledger.total(stage.city.world), invariants.broken(stage.city.world)) == (
        ledger.ALL_MONEY_CENTS,
        [],
    )


def test_habit_follows_the_weights_and_each_choice_is_counted_and_explained(staged):
    stage = staged("""
        [surveys.mayor]
        at = "0m"
        within = "2m"
        question = "Do you trust the mayor?"
        options.yes = { text = "Yes", weight = "adult", value = 1, remember = "I backed the mayor." }
        options.no = { text = "No", weight = "not adult", value = 0 }
        by = "adult"
    """)
    stage.run(2)
    adults = stage.search("adult")
    assert (last(stage, "mayor"), last(stage, "mayor: no", "adult=0")) == (len(adults) / 40, 1)
    assert stage.outcomes()["mayor"].tolist() == stage.get("adult").tolist()
    why = next(one for one in stage.city.why(int(adults[0])) if one.kind == "mayor")
    assert (why.choice, why.source) == ("Yes", "habit")
    assert "I backed the mayor." in remembered(stage.city.resident(int(adults[0])))
    assert stage.city.info()["decisions"]["habit"] >= 40


def test_one_resident_decides_about_many_things_with_fresh_luck_for_each(staged):
    stage = staged(
        '[decisions.pick]\nsituation = "{Size}."\nfacts.size = ["big", "small"]\noptions = '
        + str(list("abcde"))
    )
    stage.choose("pick", [3] * 700, about=np.arange(700), facts={"size": "big"}, minutes=1)
    with pytest.raises(CitySimError, match="needs the fact size"):
        stage.choose("pick", 3)
    with pytest.raises(CitySimError, match="Did you mean small"):
        stage.choose("pick", 3, facts={"size": "smal"})
    stage.step()
    made = stage.chosen("pick")
    assert sorted(made.about) == list(range(700))
    assert np.unique(made.options, return_counts=True)[1].tolist() == pytest.approx([140] * 5, abs=35)
    assert last(stage, "pick: a") == pytest.approx((made.options == "a").mean())
    stage.step()
    assert len(stage.chosen("pick")) == 0


def test_statistics(staged):
    stage = staged(
        "\n".join(
            f'measures.{stat} = {{value = "age", stat = "{stat}"}}' for stat in ("median", "sd", "gini")
        )
    )
    ages = stage.get("age")
    gini = np.abs(ages[:, None] - ages).mean() / (2 * ages.mean())
    assert [row.value for row in stage.results()] == pytest.approx([np.median(ages), ages.std(), gini])


def test_a_cue_that_fails_stops_the_run_once_and_spoils_no_other(staged):
    stage = staged(
        '[[events]]\nat = "1m"\nground = {x = 9999, y = 0, to = "road"}\n[[events]]\nat = "1m"\nnote = "Fine"'
    )
    with pytest.raises(CitySimError, match=r"events\[1\].*Run the world again"):
        stage.run(5)
    Stage(stage.city).run(4)
    assert (stage.city.tick, stage.city.world.notes.text.tolist()[1:]) == (5, ["Fine"])


def test_a_world_holds_no_script_and_says_so(staged):
    stage = staged('name = "unheard-of"', script=lambda stage: stage.store.update(seen=[stage.minute]))
    stage.run(3)
    assert dict(stage.store) == {"seen": [3]}
    with pytest.raises(CitySimError, match="never holds code"):
        Stage(stage.city).run(1)
    with pytest.raises(CitySimError, match="cannot be stored"):
        stage.store["bad"] = {1, 2}


def test_a_file_sets_the_map_the_people_the_modes_and_the_policies(tmp_path):
    (folder := tmp_path / "study").mkdir()
    assert main(["map", "generate", str(folder / "m.tmx"), "--residents", "25"]) == 0
    (folder / "p.csv").write_text("name;age;party\nAda Lund;30;red\nBo Ek;50;blue\nCy Ek;70;red\n")
    (folder / "s.toml").write_text("""
        map = "m.tmx"
        people = "p.csv"
        memory_mode = "short"
        talk_mode = "agent"
        policies.tax = 31
        constants.tie_gain_per_chat = 2
        measures.years = { value = "age", by = "party", at = "0m" }
    """)
    with Scenario.load(folder / "s.toml").create(tmp_path / "w.city") as city:
        stage, constants = Stage(city), city.world.rules.constants
        stage.run(0)
        assert (constants.memory_mode, constants.talk_mode, constants.tie_gain_per_chat) == (
            "short",
            "agent",
            2,
        )
        assert stage.get("policy('tax')").tolist() == [31] * 3
        assert city.world.width == maps.read_map(folder / "m.tmx").layout.ground.shape[1]
        assert (last(stage, "years"), last(stage, "years", "party=red")) == (50, 50)


def test_events_change_the_town_and_can_name_a_place_that_they_build(staged):
    world = staged().city.world
    x, y = next(
        (x, y) for y in range(0, world.height, 2) for x in range(0, world.width, 2) if can_build(world, x, y)
    )
    stage = staged(f"""
        events = [
            {{ at = "1m", build = {{ kind = "cafe", x = {x}, y = {y}, name = "The Annexe" }} }},
            {{ at = "2m", event = "fire", place = "The Annexe", lasts = "3m", story = "fire" }},
            {{ at = "2m", policies.tax = 5, constants.tie_gain_per_chat = 2 }},
            {{ at = "3m", who = "id == 1", story = "fire", belief = 100, whisper = "Keep calm, {{name}}." }},
            {{ at = "6m", demolish = "The Annexe" }},
        ]
        measures.inside = {{ value = "count(at('The Annexe'))", every = "1m" }}
    """)
    stage.run(7)
    world = stage.city.world
    assert (world.places.name[-1], world.places.standing[-1]) == ("The Annexe", False)
    assert (world.events.place[-1], world.events.end_tick[-1]) == (len(world.places) - 1, 5)
    assert (stage.get("policy('tax')")[0], world.rules.constants.tie_gain_per_chat) == (5, 2)
    assert stage.get("believes('fire')")[1]
    assert f"Keep calm, {stage.city.resident(1).given_name}." in remembered(stage.city.resident(1))
    assert [row.tick for row in stage.results()] == list(range(8))


def can_build(world, x, y):
    with contextlib.suppress(CitySimError):
        return Build(kind="cafe", x=x, y=y).survey(world)


def test_a_scripts_general_functions(staged):
    stage = staged()
    one, other, third = stage.search("adult", count=3).tolist()
    stage.remember([one], "I lost my hat.")
    stage.broadcast("Hats are back.", [one, other], story="hats", belief=100)
    stage.converse([[other, third]], "hats")
    assert "I lost my hat." in remembered(stage.city.resident(one))
    assert stage.search("believes('hats')").tolist() == [one, other]
    assert stage.city.resident(third).memories[-1].kind == Kind.DISCUSSED
    assert stage.random("a").random() == stage.random("a").random() != stage.random("b").random()
    for slip, fix in {
        lambda: stage.remember(40, "x"): "numbered 0 to 39",
        lambda: stage.set("nothing", one, 1): "no variable or field",
        lambda: stage.intervene(pya=3): "Did you mean pay",
        lambda: stage.interview(one, "Well?"): "needs a model",
    }.items():
        with pytest.raises(CitySimError, match=fix):
            slip()


def test_readings_and_variables_are_exported(staged, tmp_path):
    stage = staged(GAME)
    stage.run(10)
    export(stage.city, tmp_path)
    residents, readings = rows(tmp_path / "variables.csv"), rows(tmp_path / "readings.csv")
    assert [row["hand"] for row in residents] == stage.get("hand").tolist()
    total = str(sum(float(row["wins"]) for row in residents))
    assert readings[-1] == {"tick": "10", "measure": "wins", "group": "all", "value": total}


def test_a_line_in_a_discussion_has_to_express_its_speakers_view(staged):
    city = staged().city
    ban, keep = (
        discussion.Turn(city.resident(0), city.resident(1), "cars in the town centre", view)
        for view in ("Cars should be banned from the town centre.", "Cars should not be banned.")
    )
    wanted = {
        "I think cars should be banned.": True,
        "Let us just ban them.": True,
        "Cars should not be banned.": False,
        "The town centre should be open to all cars.": False,
        "I agree, cars should be banned.": False,
    }
    assert {line: discussion._fits(ban, [(keep, "Keep them.")], line) for line in wanted} == wanted
    assert discussion._fits(ban, [(ban, "Ban them.")], "I agree, cars should be banned.")


def test_a_scenario_uses_the_vocabulary_of_effects_and_is_checked_beforehand(staged, complaint):
    happening = """
    [[events]]
    at = "10m"
    happen = "Beer costs more."
    effects = [{ kind = "price", place = "pub", amount = 100, lasts = "1h" }]
    [[events]]
    news = "Stay in!"
    effects = [{ kind = "stay_home" }]
    """
    stage = staged(happening)
    world, pub = stage.city.world, stage.city.place("pub").id
    before = int(world.premises.price_cents[pub])
    stage.run(30)
    assert world.premises.price_cents[pub] == 2 * before
    assert (world.routines.home_until_tick > 0).sum() > 15
    assert "no effect called 'prize'" in complaint(happening.replace('"price"', '"prize"'))
    assert "Use happen" in complaint(happening.replace("stay_home", "holiday"))
