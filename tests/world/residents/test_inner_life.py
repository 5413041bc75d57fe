import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Configure, EditProfile, News, Whisper
from citysim_app.world.commands.model import Answer, Reflect
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.residents.memory import Kind
from citysim_app.world.social.hearsay import YES
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import Source
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.search import search
from tests.helpers import appraised_news, everyone, journal, policy, pulling, run, run_answering, skip, twin


@pytest.fixture
def village(town_layout):
    return new_world.found(town_layout, 25, seed=1)


def intentions(resident):
    return [item.text for item in resident.plan if item.origin == "intention"]


def pastime_at(world, kind):
    return next(n for n in questions.KINDS["plan"].wording(world) if world.rules.pastimes[n].at == kind)


def topic_at(world, kind):
    return [topic.at for topic in world.rules.topics].index(kind)


def test_plans_are_made_on_waking_and_revised_by_news(village):
    walk = pastime_at(village, "park")
    sleepers = [who for who in everyone(skip(village, 20 * clock.HOUR)) if who.asleep]
    assert not any(intentions(who) for who in sleepers)
    run_answering(village, 5 * clock.HOUR, plan=walk)
    planners = [who for who in sleepers if intentions(who) == [village.rules.pastimes[walk].option]]
    assert len(planners) >= 5
    assert all(village.promises.planned_tick[who.id] > 20 * clock.HOUR for who in planners)

    told = village.tick
    appraised_news(village, "Wasps have taken over the parks.", pulling(-80, place_kind="park"))
    run_answering(village, 16, believe=YES)
    assert not any(village.rules.pastimes[walk].option in intentions(who) for who in planners)
    changed = [who for who in planners if Kind.CHANGED_PLAN in [memory.kind for memory in who.memories]]
    assert len(changed) == len(planners)
    assert all(who.plan_revised_tick > told for who in changed)
    run(village, 20)
    assert sum(bool(intentions(who)) for who in changed) > len(changed) / 2


def test_a_fitted_instinct_makes_every_free_choice_and_its_log_odds_shape_the_town(village):
    towns = {kind: twin(village) for kind in ("park", "library")}
    for kind, town in towns.items():
        before = town.totals.free_choices[0].copy()
        for name in questions.KINDS:
            policy(town, name, pastime_at(town, kind) if name in ("next_activity", "plan") else None).apply(
                town
            )
        made = skip(town, 13 * clock.HOUR).totals.free_choices[0] - before
        assert made[Source.INSTINCT] == made.sum() > 50

    def times(town, kind):
        return journal(town, "activity", "pastime").count((pastime_at(town, kind),))

    assert times(towns["park"], "park") > 2 * times(towns["library"], "park")
    assert times(towns["library"], "library") > 2 * times(towns["park"], "library")


def test_always_deliberate_lets_the_model_see_every_choice(village):
    Configure(always_deliberate=True).apply(village)
    before = village.totals.free_choices[0].copy()
    appraised_news(village, "The streets are not safe.", pulling(-90, place_kind="outside"))
    for _ in range(400):
        for question in [questions.read(village, row) for row in questions.awaiting_answer(village)]:
            Answer(question=question.id, weights=[1] * len(question.actions)).apply(village)
        run(village, 1)
    made = village.totals.free_choices[0] - before
    assert made[Source.DELIBERATE] == made.sum() > 50


def test_always_deliberate_without_a_model_falls_back_on_habit(village):
    Configure(always_deliberate=True).apply(village)
    assert run(village, 200).totals.free_choices[0, Source.HABIT] > 25


def test_configure_leaves_the_other_modes_alone_and_is_saved(village):
    Configure(memory_mode="short").apply(village)
    Configure(talk_mode="script").apply(village)
    constants = twin(village).rules.constants
    assert (constants.memory_mode, constants.talk_mode, constants.always_deliberate) == (
        "short",
        "script",
        False,
    )


def test_a_reflection_cites_real_memories_and_reading_changes_nothing(village):
    with pytest.raises(CitySimError, match="never had a memory 999"):
        Reflect(resident=3, text="I like it here.", cites=(999,)).apply(village)
    Reflect(resident=3, text="I like it here.", cites=(0, 1)).apply(run(village, 60))
    before = snapshot.state_hash(village)
    last = Resident(village, 3).memories[-1]
    assert (last.kind, last.text, last.cites) == (Kind.REFLECTED, "I like it here.", (0, 1))
    assert all(who.memories and who.profile and who.plan for who in everyone(village))
    assert snapshot.state_hash(village) == before


def edit(world, resident, field, value, private=False):
    EditProfile(resident=resident, field=field, value=value, private=private).apply(world)
    return Resident(world, resident)


def test_profile_edits(village):
    adult = int(village.people.age.argmax())
    assert edit(village, adult, "Name", "Zoë van Dam").name == "Zoë van Dam"
    assert edit(village, adult, "name", "Ada").name == "Ada van Dam"
    assert edit(village, adult, "age", "44").age == 44
    assert edit(village, adult, "curious", "100").trait_scores["curious"] == 100
    edit(village, adult, "goal", "Open a shop")
    assert edit(village, adult, "goal", "Sail away").goal == "Sail away"
    assert [known.belief for known in Resident(village, adult).knowledge] == [0, 100]
    assert edit(village, adult, "hobby", "chess").profile["public"]["static"]["hobby"] == "chess"
    profile = edit(village, adult, "hobby", "poker", private=True).profile
    assert (profile["private"]["static"]["hobby"], "hobby" in profile["public"]["static"]) == ("poker", False)
    assert edit(village, adult, "hobby", "").fields(private=True) == {}


@pytest.mark.parametrize(
    ("field", "value", "complaint"),
    [
        ("age", "9", "18 to 110"),
        ("curious", "lots", "0 to 100"),
        ("job", "king", "cannot be edited"),
        ("name", " ", "empty"),
    ],
)
def test_bad_profile_edits_are_refused(village, field, value, complaint):
    with pytest.raises(CitySimError, match=complaint):
        edit(village, int(village.people.age.argmax()), field, value)


def test_search_by_name_trait_job_profile_and_knowledge(village):
    edit(village, 4, "name", "Zoë Quill")
    edit(village, 6, "hobby", "keeps bees")
    News(text="Zoë has won a yacht.", to=(2, 9)).apply(village)
    Whisper(resident=9, text="I once saw a comet.").apply(village)
    people = everyone(village)
    job = next(who.job for who in people if who.job and " " not in who.job)
    assert search(village, "name:ZOË") == [4]
    assert search(village, "zoë") == [4, 2, 9]
    assert search(village, "knows:yacht comet") == [9]
    assert search(village, "profile:bees") == [6]
    assert search(village, "trait:shy") == [who.id for who in people if "shy" in who.traits] != []
    assert search(village, f"job:{job}") == [who.id for who in people if job in (who.job or "")]
    assert search(village, "unicorn") == []
    with pytest.raises(CitySimError, match="name, trait, job"):
        search(village, "shoe:9")
