import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import ChangeGround, StartEvent
from citysim_app.world.commands.model import Answer, Think
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.space import places
from citysim_app.world.state.world import Source
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from tests.helpers import drawn, everyone, remembered, run, twin


def test_a_fire_empties_the_cafe_and_is_remembered_near_by_only(world):
    cafe = places.find(run(world, 330), "cafe")
    inside = Place(world, cafe).present
    far = np.flatnonzero(world.distance(world.walks.cell, world.places.cell[cafe]) > 20).tolist()
    StartEvent(kind="fire", place=cafe).apply(world)
    assert inside
    assert all(
        "I ran out of Copper Kettle Cafe when it caught fire." in remembered(Resident(world, who))
        for who in inside
    )
    lately = [each for who in far for each in Resident(world, who).memories if not each.is_backstory]
    assert not any("fire" in each.text for each in lately)
    run(world, 6)
    for _ in range(200):
        assert cafe not in run(world, 1).cells.place[world.walks.cell]
    assert any("told me: A fire broke out" in text for who in everyone(world) for text in remembered(who))
    assert Place(run(world, 1100), cafe).status == "open"


def test_people_whose_home_burns_at_night_find_another_bed(world):
    home = int(np.bincount(run(world, 18 * 60).people.home).argmax())
    sleepers = [who.id for who in everyone(world) if who.home == home and who.asleep]
    StartEvent(kind="fire", place=home).apply(world)
    run(world, 100)
    assert sleepers
    assert all(Resident(world, who).asleep and Resident(world, who).place != home for who in sleepers)


def test_a_storm_keeps_people_in(world):
    calm = twin(run(world, 420))
    StartEvent(kind="storm").apply(world)
    out_of_doors = []
    for town in (run(world, 30), run(calm, 30)):
        outings = (run(town, 1).doing.visiting.sum() for _ in range(140))
        out_of_doors.append(sum(outings))
    assert out_of_doors[0] < out_of_doors[1] * 0.6
    assert all(
        "A violent storm hit the town." in remembered(who) for who in everyone(world) if not who.asleep
    )


def test_a_festival_draws_a_crowd_that_leaves_when_it_ends(world):
    square = places.find(run(world, 600), "square")
    StartEvent(kind="festival", place=square).apply(world)
    assert len(Place(run(world, 90), square).present) >= 20
    assert not any("festival" in who.doing for who in everyone(run(world, 215)))
    assert (
        sum(
            "I joined the festival at Fountain Square: " in " ".join(remembered(who))
            for who in everyone(world)
        )
        >= 25
    )


def test_nobody_enters_a_closed_road_until_it_opens_again(world):
    usual = twin(world)
    StartEvent(kind="road_closure", place=places.find(world, "market")).apply(world)
    closed = world.cells.closures > 0
    run(world, 2), run(usual, 2)
    assert sum(closed[run(world, 1).walks.cell].sum() for _ in range(470)) == 0
    assert sum(closed[run(usual, 1).walks.cell].sum() for _ in range(470)) > 10
    assert any("closed off" in text for who in everyone(world) for text in remembered(who))
    assert not run(world, 10).cells.closures.any()


def test_an_event_does_not_reshuffle_the_other_side_of_town(world):
    untouched = twin(run(world, 200))
    StartEvent(kind="fire", place=0).apply(world)
    run(world, 30), run(untouched, 30)
    drawn_to_it = np.isin(
        world.doing.pastime, [world.rules.pastime_ids[key] for key in ("lend_a_hand", "watch_fire")]
    )
    elsewhere = world.walks.cell != untouched.walks.cell
    assert 0 < np.count_nonzero(drawn_to_it) < 50
    assert np.count_nonzero(elsewhere & ~drawn_to_it) <= 2


TWO_BANKS = """
#####.....#####..#####
#bbb#.....#####..#sws#
#bbb#.....#####..#sss#
##.##.....#####..##.##
======================
"""


def test_those_cut_off_by_a_closure_get_home_and_stay_on_their_side():
    world = new_world.found(
        drawn(TWO_BANKS, ("Home", "home", 0, 0, 5, 4), ("Cafe", "cafe", 17, 0, 5, 4)), 6, 1
    )
    while not Place(run(world, 1), 1).present:
        pass
    StartEvent(kind="road_closure", tile=(12, 4)).apply(world)
    west = world.walks.cell % world.width < 10
    for _ in range(470):
        assert (run(world, 1).walks.cell[west] % world.width < 10).all()
    assert len(Place(run(world, 600), 0).present) == 6


def test_ground_can_be_changed_but_nobody_can_be_walled_in():
    world = new_world.found(
        drawn(TWO_BANKS, ("Home", "home", 0, 0, 5, 4), ("Cafe", "cafe", 17, 0, 5, 4)), 6, 1
    )
    with pytest.raises(CitySimError, match="wall in"):
        ChangeGround(x=12, y=4, ground="blocked").apply(world)
    ChangeGround(x=10, y=0, width=5, ground="road").apply(world)
    ChangeGround(x=12, y=4, ground="blocked").apply(world)
    assert any(0 < run(world, 1).walks.cell.min() < world.width for _ in range(700))


def test_an_answer_steers_the_choice_and_is_counted_as_deliberate(world):
    followed = 0
    run(world, 5)
    rows = [
        row for row in questions.awaiting_answer(world) if questions.read(world, row).kind == "next_activity"
    ]
    for row in rows[:12]:
        town = twin(world)
        question = questions.read(town, row)
        Answer(question=question.id, weights=(1, 1000, 1, 1, 1)[: len(question.actions)]).apply(town)
        wanted = town.questions.action[row, 1]
        run(town, question.deadline_tick - town.tick)
        followed += (
            town.doing.pastime[question.resident] == wanted
            and town.doing.source[question.resident] == Source.DELIBERATE
        )
    assert followed >= 9


def test_only_the_latest_thoughts_are_kept(world):
    for number in range(11):
        Think(resident=3, text=f"Thought {number}").apply(world)
    Think(resident=4, text="Mine").apply(world)
    assert [thought.text for thought in Resident(world, 3).thoughts] == [
        f"Thought {number}" for number in range(3, 11)
    ]
