"""From a concern to a scene, and on to whatever it causes."""

import numpy as np
import pytest

from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.economy import firms
from citysim_app.world.life import departures
from citysim_app.world.lives import conditions, errands, gossip, outcomes
from citysim_app.world.residents import concerns, stories
from citysim_app.world.residents.experiences import experience
from citysim_app.world.residents.telling import Obstacle
from citysim_app.world.social import conversation, hearsay
from citysim_app.world.step.minute import step
from citysim_app.world.views.lives import arcs, scenes
from citysim_app.world.views.resident import Resident
from tests.helpers import answer, journal, remembered, skip, town_of, twin
from tests.lives import give, intend


@pytest.fixture(scope="module")
def quiet_evening(town_layout):
    """Concerns can be given, but none arises or is thought over by itself."""
    constants = {"courtship_percent": 0, "dispute_percent": 0, "intrigue_percent": 0, "beat_minutes": 5}
    world = skip(town_of(town_layout, drama_percent=0, **constants), 11 * HOUR)
    world.rules = world.rules.changed(constants=world.rules.constants.changed({"intrigues": 1}))
    return world


@pytest.fixture
def town(quiet_evening):
    return twin(quiet_evening)


def strangers(world):
    """Two adults at home, in different houses."""
    doing = world.doing
    at_home = world.adults[conditions.is_up_and_about(world, world.adults)]
    at_home = at_home[doing.place[at_home] == world.people.home[at_home]]
    return int(at_home[0]), int(at_home[world.people.home[at_home] != world.people.home[at_home[0]]][0])


def until(world, is_reached, **wanted):
    for _ in range(2 * DAY):
        if is_reached():
            return
        answer(world, wanted)
        step(world)
    raise AssertionError("it never happened")


def reply(world, key):
    return [each.key for each in world.rules.replies].index(key)


@pytest.mark.parametrize(("said", "told"), [("forgive them", "forgotten"), ("refuse", "sorry came cheap")])
def test_they_walk_there_stand_together_and_the_others_reply_decides(town, said, told):
    one, other = strangers(town)
    intend(town, one, give(town, "remorse", one, other=other), "apologise")
    assert Resident(town, one).concerns[0].intention == f"say sorry to {Resident(town, other).given_name}"
    until(town, lambda: town.doing.travelling[one])
    assert not any("sorry" in text for text in remembered(Resident(town, other)))

    until(town, lambda: town.errands.stage[one] == errands.Stage.NONE, reply=reply(town, said))
    assert town.distance(town.walks.cell[[one]], town.walks.cell[[other]])[0] <= 3
    (scene,) = scenes.under_way(town)
    assert (scene.one, scene.other, scene.is_settled, told in scene.caption) == (one, other, True, True)
    assert all(told in remembered(Resident(town, who))[-1] for who in (one, other))
    (arc,) = arcs.sift(town, resident=one)
    assert (arc.beats[1].cause, arc.beats[1].present, arc.open) == (
        arc.beats[0].id,
        (one, other),
        said == "refuse",
    )


def test_someone_who_is_not_where_they_are_expected_is_missed_and_nothing_passes(town):
    one, other = strangers(town)
    intend(town, one, give(town, "remorse", one, other=other), "apologise")
    until(town, lambda: town.errands.stage[one] == errands.Stage.UNDER_WAY)
    park = np.flatnonzero(town.places.kind == town.rules.place_kind_ids["park"])[:1]
    errands.go(town, np.array([other]), np.array([town.rules.pastime_ids["wedding"]]), park, np.zeros(1, int))
    until(town, lambda: town.errands.stage[one] == errands.Stage.PLANNED)
    assert any("was not there" in text for text in remembered(Resident(town, one)))
    assert "Missed" in Resident(town, one).concerns[0].errand
    assert not town.beats.met.any()


@pytest.mark.parametrize("obstacle", [Obstacle.GONE, Obstacle.NO_TIME, Obstacle.OVERTAKEN])
def test_an_errand_that_fails_says_why(town, obstacle):
    one, other = strangers(town)
    slots = give(town, "remorse", one, other=other)
    intend(town, one, slots, "apologise")
    if obstacle == Obstacle.GONE:
        departures.die(town, np.array([other]))
    elif obstacle == Obstacle.NO_TIME:
        town.errands.began_tick[one] -= 2 * DAY
    else:
        concerns.end(town, np.array([one]), slots)
    skip(town, 10)
    assert journal(town, "errand", "resident", "obstacle") == [(one, obstacle)]


def test_a_couple_go_on_a_date_together(town):
    one = next(
        who for who in town.adults.tolist() if town.kin.partner[who] >= 0 and town.people.age[who] > 66
    )
    other = int(town.kin.partner[one])
    intend(town, one, give(town, "devoted", one, other=other), "stroll_together")
    until(town, lambda: town.errands.stage[one] == errands.Stage.NONE)
    assert [Resident(town, who).doing.startswith("on a date") for who in (one, other)] == [True, True]
    assert town.places.kind[town.beats.place[-1]] == town.rules.place_kind_ids["park"]


def test_a_death_brings_grief_and_a_funeral_that_others_come_to(town):
    dead = int(town.adults[(town.ties.strength[town.adults] >= 500).sum(axis=1).argmax()])
    departures.die(town, np.array([dead]))
    (host,) = town.living[concerns.have(town, town.living, "funeral")].tolist()
    assert concerns.have(town, town.living, "grief").sum() >= 2
    intend(
        town,
        host,
        np.flatnonzero(town.concerns.kind[host] == town.rules.lives.concern_ids["funeral"]),
        "hold_the_funeral",
    )
    until(town, lambda: town.errands.stage[host] == errands.Stage.NONE)
    assert "funeral" in town.chronicle.kind
    assert (town.doing.pastime == town.rules.pastime_ids["funeral"]).sum() >= 4


def test_a_bankruptcy_is_the_cause_of_its_workers_troubles(town):
    firm = int(np.bincount(town.routines.workplace[town.adults] + 1)[1:][: len(town.places)].argmax())
    firm = firm if town.premises.trading[firm] else int(firms.trading(town)[0])
    cause = experience(town, town.premises.owner[[firm]], "bankrupt", place=firm)
    staff = firms.wind_up(town, firm, cause)
    (arc,) = arcs.sift(town)
    assert set(staff.tolist()) <= set(arc.residents)
    assert {beat.cause for beat in arc.beats[1:]} == {cause}
    experience(town, staff[:1], "hired", place=firm)
    assert "found a job" in arcs.sift(town)[0].beats[-1].text


def test_a_lie_is_believed_beside_the_truth_travels_to_those_it_concerns_and_stings(town):
    liar, victim = strangers(town)
    friend = next(who for who in Resident(town, victim).friends if who != liar)
    slots, move = give(town, "feud", liar, other=victim), town.rules.lives.move_ids["spread_a_lie"]
    cast = concerns.at(town, np.array([liar]), slots).but(other=friend, third=victim)
    outcomes.come_to_pass(town, np.array([town.rules.lives.first_outcomes[move]]), cast, slots)
    story = len(town.stories) - 1
    until(town, lambda: Resident(town, friend).beliefs, believe=hearsay.YES)
    (belief,) = Resident(town, friend).beliefs
    assert (belief.about, belief.heard_from, belief.is_true) == (victim, liar, False)

    town.knowledge.retells[friend] = True
    knows_them = np.isin(town.ties.other[town.adults], [victim, friend]).any(axis=1)
    outsider = int(town.adults[~knows_them & ~np.isin(town.adults, [victim, friend, liar])][0])
    for listener, is_told in ((outsider, False), (liar, False), (victim, True)):
        conversation.pass_on_news(town, np.array([friend]), np.array([listener]))
        assert stories.knows(town, np.array([listener]), story)[0] == is_told
    gossip.sting(town)
    assert [(each.kind, each.other) for each in Resident(town, victim).concerns] == [("slandered", liar)]
    assert len(arcs.sift(town, resident=victim)[0].beats) == 3


def test_a_weightier_concern_displaces_the_least_and_a_slighter_one_waits(town):
    one, other = strangers(town)
    for key in ("grudge", "remorse", "feud", "debt", "grief", "out_of_touch"):
        give(town, key, one, other=other)
    assert [each.kind for each in Resident(town, one).concerns] == ["grief", "feud", "debt", "remorse"]


def test_a_scenarios_town_has_no_drama_unless_it_asks(town_layout):
    world = town_of(town_layout, drama_percent=0)
    experience(world, world.adults, "laid_off")
    skip(world, DAY)
    held = {world.rules.concerns[kind].paced_by for kind in world.concerns.kind[world.concerns.kind >= 0]}
    assert "drama" not in held
    assert not (world.stories.beat >= 0).any()


def test_in_a_lively_town_every_beat_between_two_has_both_there_and_errands_end(town_layout):
    world, met = town_of(town_layout, seed=4, intrigues=40, drama_percent=400, beat_minutes=5), 0
    for _ in range(3 * DAY):
        before, place = len(world.beats), np.where(world.doing.travelling, -1, world.doing.place)
        step(world)
        for row in before + np.flatnonzero(world.beats.met[before:] & (world.beats.outcome[before:] >= 0)):
            met += 1
            assert place[world.beats.one[row]] == place[world.beats.other[row]] == world.beats.place[row] >= 0
    assert met > 40
    under_way = world.errands.stage != errands.Stage.NONE
    assert (world.tick - world.errands.began_tick[under_way]).max() <= 2 * DAY
    assert sum(arc.length >= 3 for arc in arcs.sift(world)) >= 10
