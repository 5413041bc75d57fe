"""A newcomer's looks, job, manner and ties."""

from collections import Counter

import numpy as np
import pytest

from citysim_app.cli.main import main
from citysim_app.engine.city import City, verify
from citysim_app.errors import CitySimError
from citysim_app.llm import WriteJob
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import RICH, Context
from citysim_app.minds.tasks import thoughts
from citysim_app.world.commands import EditProfile, MoveIn, Newcomer, Tie
from citysim_app.world.core.arrays import NOBODY
from citysim_app.world.economy import placements
from citysim_app.world.life import departures
from citysim_app.world.residents import demeanour
from citysim_app.world.saving import state_checks
from citysim_app.world.state import snapshot
from citysim_app.world.step import invariants, minute
from citysim_app.world.views import newcomers
from citysim_app.world.views.resident import Resident
from tests.helpers import twin
from tests.minds.prompts.test_prompts import only, play


def ana(age=34, ties=(), **more):
    ties = [Tie(kind=kind, resident=who) for kind, who in ties]
    return Newcomer(name="Ana Quill", age=age, ties=ties, **more)


def someone(world, fits):
    return next(who for who in (Resident(world, n) for n in world.living.tolist()) if fits(who))


def refused(world, why, *people, **more):
    before = snapshot.state_hash(world)
    with pytest.raises(CitySimError, match=why):
        MoveIn(people=people, **more).apply(world)
    assert snapshot.state_hash(world) == before


def test_chosen_looks_are_kept_and_the_rest_is_as_suggested(world):
    suggested = newcomers.suggested_looks(world, 0, "Zyx Quill", 34, None)
    chosen = {"skin": "dark", "hair_colour": "grey"}
    MoveIn(people=[Newcomer(name="Zyx Quill", age=34, looks=chosen)]).apply(world)
    assert Resident(world, 100).looks == suggested | chosen
    for feature, value in (("outfit", "Teal Coat"), ("hair_colour", "")):
        EditProfile(resident=100, field=f"looks.{feature}", value=value).apply(world)
    assert Resident(world, 100).looks == suggested | {"skin": "dark", "outfit": "teal coat"}
    refused(world, "Use cropped", ana(looks={"hair": "mohawk"}))
    refused(world, "Looks have no", ana(looks={"hat": "red"}))
    world.people.looks[3, 0] = 6
    assert "people.looks" in state_checks.flaw(world)


def test_a_newcomer_starts_the_job_with_the_skill_and_children_start_school(world):
    MoveIn(people=[ana(job="Doctor"), Newcomer(name="Cy", age=7), Newcomer(name="Di", age=2)]).apply(world)
    doctor, cy, di = (Resident(world, who) for who in (100, 101, 102))
    assert (doctor.job, doctor.skill >= 70, cy.job, di.job) == ("doctor", True, "pupil", None)
    while world.doing.place[100] != doctor.workplace or doctor.activity != "work":
        assert world.tick < 4 * 1440
        minute.step(world)
    assert invariants.broken(world) == []


def test_a_job_that_cannot_be_had_is_refused(world):
    bakery = newcomers.openings(world)["baker"][0]
    refused(world, "no job called 'pupil'. It has: accountant", ana(job="pupil"))
    refused(world, "no work for a doctor. It has: baker", ana(job="doctor", workplace=bakery))
    refused(world, "no job", ana(workplace=bakery))
    refused(world, "no place", ana(job="baker", workplace=-1))
    refused(world, "cannot have a job at 9", ana(), ana(9, job="baker"))
    refused(world, "cannot have a job at 70", ana(70, job="baker"))
    room = int(placements.room(world)[newcomers.openings(world)["baker"]].sum())
    refused(world, "No workplace has room", *[ana(job="baker")] * (room + 1))
    MoveIn(people=[ana(job="baker")] * room).apply(world)
    refused(world, "no room for more staff", ana(job="baker", workplace=bakery))
    assert newcomers.openings(world)["baker"] == []


def test_manners_fit_character_and_age_and_last(world):
    keys = [demeanour.natural(world, who) for who in range(100)]
    assert len(set(keys)) >= 12
    assert max(Counter(keys).values()) <= 20
    world.tick += 10_000
    world.people.age += 20
    assert keys == [demeanour.natural(world, who) for who in range(100)]

    talker = dict.fromkeys(("curious", "diligent", "anxious", "active"), 50) | {"sociable": 0}
    people = [ana(traits=talker), ana(manner="Never  swears"), ana(7, manner="Blunt")]
    MoveIn(people=people).apply(world)
    assert demeanour.natural(world, 100) in ("shy", "blunt", "dry", "gruff")
    assert Resident(world, 101).manner == "Never swears"
    assert Resident(world, 102).manner.startswith("cheeky")
    world.people.age[102] = 30
    assert Resident(world, 102).manner.startswith("blunt")


def test_ties_are_felt_and_remembered_on_both_sides(world):
    single = someone(world, lambda who: 25 < who.age < 50 and who.partner is None and not who.parents)
    mother = someone(world, lambda who: who.female and 60 < who.age < 90)
    friend, enemy = 7, 20
    world.ties.other[friend], world.ties.strength[friend] = np.arange(50, 66), 900
    ties = ("partner", single.id), ("parent", mother.id), ("friend", friend), ("enemy", enemy)
    MoveIn(people=[ana(ties=ties)]).apply(world)
    new = Resident(world, 100)
    assert (new.partner, single.partner, new.parents) == (single.id, 100, [mother.id])
    for (_, who), kind, word in zip(
        ties,
        ("partner", "family", "friend", "disliked"),
        ("partner", "child", "friend", "enemy"),
        strict=True,
    ):
        other = Resident(world, who)
        assert (100, kind) in [(tie.other, tie.kind) for tie in other.relationships]
        assert (who, kind) in [(tie.other, tie.kind) for tie in new.relationships]
        assert any(word in memory.text and new.name in memory.text for memory in other.memories)
        assert any(other.name in memory.text for memory in new.memories)
    assert any(f"my mother, {mother.name}" in memory.text for memory in new.memories)
    assert invariants.broken(world) == []


def test_a_newcomer_lives_with_their_partner_and_not_with_their_enemy(world):
    def home_with(*ties):
        MoveIn(people=[ana(ties=ties)]).apply(trial := twin(world))
        return Resident(trial, 100).home

    usual = home_with()
    assert home_with(("enemy", someone(world, lambda who: who.home == usual).id)) != usual
    single = someone(world, lambda who: who.age > 20 and who.partner is None and who.home != usual)
    assert home_with(("partner", single.id)) == single.home


def test_a_manner_reaches_their_thoughts(world):
    def prompt():
        return only(WriteJob, play(thoughts.think(Context(world, templates.load(), RICH), 3))[0])[0].prompt

    assert (natural := demeanour.voice(world, 3)) in prompt()
    EditProfile(resident=3, field="manner", value="pompous").apply(world)
    assert ("thinks, like someone who is pompous" in prompt(), natural in prompt()) == (True, False)


def test_a_named_parent_goes_before_a_step_parent(world):
    father = someone(world, lambda who: 30 < who.age < 60)
    MoveIn(people=[ana(), ana(), ana(7, [("parent", father.id)])]).apply(world)
    assert Resident(world, 102).parents == [father.id, 100]


def test_ties_that_cannot_be_are_refused(world):
    single = someone(world, lambda who: 20 < who.age < 45 and who.partner is None and not who.parents).id
    taken = someone(world, lambda who: who.partner is not None and not who.parents and who.age < 60)
    child = someone(world, lambda who: who.age < 14 and len(who.parents) == 2).id
    old = someone(world, lambda who: 65 < who.age < 90).id
    refused(world, "18 or older", ana(ties=[("partner", child)]))
    refused(world, "18 or older", ana(), ana(17, [("partner", single)]))
    refused(world, "they are with", ana(ties=[("partner", taken.id)]))
    refused(world, "two partners", ana(ties=[("partner", single)]), ana())
    refused(world, "another couple", *[ana(ties=[("partner", single)])] * 2, couple=False)
    refused(world, "years older", ana(ties=[("parent", child)]))
    refused(world, "years older", ana(ties=[("child", old)]))
    refused(world, "two parents already", ana(50, [("child", child)]))
    refused(world, "close kin", *[ana(ties=[("parent", old)])] * 2)
    refused(world, "close kin", ana(82, [("child", taken.id), ("child", taken.partner)]))
    refused(world, "a tie already", ana(ties=[("friend", old), ("enemy", old)]))
    refused(world, "no kind of tie", ana(ties=[("cousin", old)]))
    refused(world, "no resident", ana(ties=[("friend", NOBODY)]))
    refused(world, "or fewer", ana(ties=[("friend", who) for who in range(17)]))
    departures.die(world, np.array([old]))
    refused(world, "has died", ana(ties=[("friend", old)]))


def test_details_follow_each_person_on_the_command_line_and_replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    City.create("w.city", residents=25).close()
    details = ["job=baker", "workplace=bakery", "hair-colour=red", "manner=dry", "rival=3", "goal=Rest, 60"]
    assert main(["move-in", "w.city", "Ana Quill,34", *details, "Bo,36", "curious=99"]) == 0
    assert "Ana starts as a baker at" in capsys.readouterr().out
    for wrong in (["job=baker"], ["Al,30", "hat=red"], ["Al,30", "friend=Bo"], ["Al,30", "active=101"]):
        assert main(["move-in", "w.city", *wrong]) == 2
    with City.open("w.city") as city:
        who = city.resident(25)
        assert (who.looks["hair_colour"], who.manner[:3], who.goal) == ("red", "dry", "Rest, 60")
        assert (city.resident(26).trait_scores["curious"], city.world.population) == (99, 27)
    assert verify("w.city").problems == []
