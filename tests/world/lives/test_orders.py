"""A player takes a resident's next decisions, and gives them a long goal."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import (
    CallOff,
    ChooseReply,
    GoTo,
    LeaveWork,
    MakeMove,
    MoveIn,
    Newcomer,
    SetGoal,
    TalkTo,
    Whisper,
)
from citysim_app.world.commands.model import Appraise
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.life import couples
from citysim_app.world.lives import orders as ordering
from citysim_app.world.residents import concerns
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.views.lives import orders
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.story import Story
from tests.helpers import journal, remembered, skip, town_of, twin


@pytest.fixture(scope="module")
def morning(town_layout):
    """As quiet as a scenario's town."""
    return skip(town_of(town_layout, drama_percent=0, courtship_percent=0, beat_minutes=5), 3 * HOUR)


@pytest.fixture
def town(morning):
    return twin(morning)


def adults(world, activity=None):
    return [
        who
        for who in (Resident(world, one) for one in world.adults.tolist())
        if activity in (None, who.activity)
    ]


def until(world, is_reached):
    for _ in range(2 * DAY):
        if is_reached():
            assert invariants.broken(world) == []
            return world.tick
        step(world)
    raise AssertionError("it never happened")


def refused(world, command, message):
    before = {name: table.arrays() for name, table in twin(world).tables.items()}
    with pytest.raises(CitySimError, match=message):
        command.apply(world)
    for name, table in world.tables.items():
        assert all(np.array_equal(values, before[name][key]) for key, values in table.arrays().items())


def test_someone_at_leisure_goes_at_once_and_does_it_there(town):
    who, library = adults(town, "leisure")[0], places.find(town, "library")
    GoTo(resident=who.id, place=library).apply(town)
    assert (who.place, who.source) == (library, "player")
    until(town, lambda: not who.travelling)
    assert who.doing.startswith("reading at")
    assert orders.given(town, who.id) is None


@pytest.mark.parametrize("activity", ["work", "sleep"])
def test_a_duty_comes_first_and_they_go_when_it_was_said_that_they_would(town, activity):
    if activity == "sleep":
        skip(town, 16 * HOUR)
    sent, park = adults(town, activity)[:6], places.find(town, "park")
    said = {who.id: orders.at_place(town, who.id, park)[0].tick for who in sent}
    for who in sent:
        GoTo(resident=who.id, place=park).apply(town)
        assert orders.given(town, who.id).progress.startswith(f"Has to {activity} first. Will set out")
    went = {}
    until(
        town,
        lambda: (
            [went.setdefault(who.id, town.tick) for who in sent if who.source == "player"] and len(went) == 6
        ),
    )
    assert all(abs(went[who] - said[who]) <= 15 for who in said)


def test_they_can_leave_work_for_it_or_have_it_called_off(town):
    (keen, other), park = adults(town, "work")[:2], places.find(town, "park")
    for who in (keen, other):
        GoTo(resident=who.id, place=park).apply(town)
    LeaveWork(resident=keen.id).apply(town)
    CallOff(resident=other.id).apply(town)
    assert (keen.place, other.activity, len(town.orders)) == (park, "work", 0)
    until(town, lambda: keen.activity == "work")


def test_talking_takes_a_meeting_and_leaves_no_concern(town):
    one = adults(town, "leisure")[0]
    other = next(
        who for who in adults(town, "work") if who.id not in [tie.other for tie in one.relationships]
    )
    TalkTo(resident=one.id, other=other.id).apply(town)
    assert one.place == other.workplace
    until(town, lambda: len(town.beats))
    assert one.place == other.place
    assert any(one.name in text for text in remembered(other))
    skip(town, 10)
    assert (one.concerns, len(town.orders)) == ([], 0)


def test_they_look_where_the_other_should_be_and_can_miss_them(town):
    one = adults(town, "leisure")[0]
    other = next(
        who for who in adults(town, "work") if town.doing.latest_end_tick[who.id] > town.tick + 2 * HOUR
    )
    TalkTo(resident=one.id, other=other.id).apply(town)
    GoTo(resident=other.id, place=places.find(town, "library")).apply(town)
    LeaveWork(resident=other.id).apply(town)
    until(town, lambda: orders.given(town, one.id).progress.startswith(f"Missed {other.given_name}"))
    assert not len(town.beats)


@pytest.mark.parametrize(("reply", "concern"), [("say yes", "courting"), ("say no", "rebuffed")])
def test_the_player_can_take_the_reply_too_and_it_has_its_consequences(town, reply, concern):
    one, other = (each.ravel() for each in np.meshgrid(town.adults, town.adults))
    pair = np.flatnonzero(couples.could_pair(town, one, other) & (one != other))[0]
    one, other = int(one[pair]), int(other[pair])
    refused(town, MakeMove(resident=one, move="ask_out", other=other, reply="deny it"), "say yes, say no")
    MakeMove(resident=one, move="ask_out", other=other, reply="say yes").apply(town)
    ChooseReply(resident=one, reply=reply).apply(town)
    assert [key for key, chosen in orders.replies(town, one).items() if chosen] == [reply]
    until(town, lambda: orders.given(town, one) is None)
    assert [each.kind for each in Resident(town, one).concerns] == [concern]
    assert (other, 1) in journal(town, "decision", "resident", "overruled")


def test_no_romance_is_open_to_a_child_or_between_kin(town):
    love = {
        key for entry in town.rules.concerns if entry.area == "love" and entry.whim for key in entry.moves
    }
    town.kin.partner[:] = -1
    children = [Resident(town, who) for who in np.flatnonzero(town.kin.parents[:, 0] >= 0).tolist()]
    town.people.age[[children[0].id, children[0].parents[0]]] = 30, 31
    minor, stranger = next(who for who in children[1:] if 12 < who.age < 18), int(town.adults[-1])
    for pair in ((children[0].id, children[0].parents[0]), (minor.id, stranger)):
        for one, other in (pair, pair[::-1]):
            assert not love & {each.key for each in orders.moves(town, one, other)}
            for move in love:
                refused(town, MakeMove(resident=one, move=move, other=other), "cannot")


def test_a_move_of_a_concern_is_made_for_that_concern(town):
    one, other = adults(town, "leisure")[0], adults(town, "work")[0]
    kind = town.rules.lives.concern_ids["remorse"]
    concerns.press(town, Cast.of(np.array([one.id]), other=other.id, concern=kind))
    MakeMove(resident=one.id, move="apologise", other=other.id, reply="forgive them").apply(town)
    assert [(each.kind, each.ordered) for each in one.concerns] == [("remorse", True)]
    until(town, lambda: not one.concerns)


def test_a_new_order_replaces_the_last(town):
    one, *others = adults(town, "work")
    other = next(who for who in others if who.place != one.place)
    TalkTo(resident=one.id, other=other.id, reply="enjoy it").apply(town)
    GoTo(resident=one.id, place=one.home, pastime="chores").apply(town)
    assert orders.given(town, one.id).text == "do the housework"
    assert (one.concerns, len(town.overrulings), bool(ordering.has_errand(town, one.id))) == ([], 0, False)


def test_impossible_orders_say_why_and_change_nothing(town):
    who, pub = adults(town, "leisure")[0].id, places.find(town, "pub")
    child = int(np.flatnonzero((town.people.age > 5) & (town.people.age < 18))[0])
    town.places.shut_until_tick[gym := places.find(town, "library")] = 3 * DAY
    for command, message in (
        (GoTo(resident=child, place=pub), "too young"),
        (GoTo(resident=who, place=pub, pastime="read"), "Choose from: drink"),
        (GoTo(resident=who, place=gym), "shut"),
        (GoTo(resident=who, place=-1), "no place"),
        (TalkTo(resident=who, other=who), "someone else"),
        (TalkTo(resident=who, other=-1), "no resident"),
        (MakeMove(resident=who, move="apologise"), "say with whom"),
        (MakeMove(resident=who, move="fly", other=child), "Choose from: have_a_word"),
        (ChooseReply(resident=who, reply="say yes"), "nothing to ask"),
        (LeaveWork(resident=who), "not at work"),
        (CallOff(resident=who), "no order"),
        (SetGoal(resident=child, goal="shop"), "18 or more"),
        (SetGoal(resident=who, goal="shop", detail="a zoo"), "a bakery"),
        (SetGoal(resident=who, goal="crush"), "no goal"),
        (
            MoveIn(people=(Newcomer(name="A", age=30, long_goal="seeking_love"), Newcomer(name="B", age=30))),
            "partner",
        ),
    ):
        refused(town, command, message)


def test_a_long_goal_is_acted_on_even_in_a_quiet_town(town):
    MoveIn(people=(Newcomer(name="Ana Quill", age=30, female=True, long_goal="mayor"),)).apply(town)
    who = Resident(town, town.population - 1)
    assert who.goal == "Wants to be mayor."
    SetGoal(resident=who.id, goal="shop", detail="bakery").apply(town)
    assert [each.text for each in who.concerns] == [who.goal] == ["Wants to run a bakery of her own."]
    until(town, lambda: who.concerns[0].progress)


def test_a_typed_goal_waits_for_a_model_and_then_becomes_a_long_one(town):
    who = next(
        each for each in adults(town) if not each.money.owns and each.age < 50 and each.partner is not None
    )
    old, new = (Whisper(resident=who.id, text=text, goal=True).apply(town) for text in ("rule", "bake"))
    assert "waits for a model" in Story(town, new).effect
    Appraise(story=new, goal="shop", detail="a bakery").apply(town)
    Appraise(story=old, goal="mayor").apply(town)
    assert ([each.kind for each in who.concerns], who.goal) == (["shop"], "bake")
    assert Story(town, new).effect == "It is the long goal to open a shop or a business (a bakery)."
    Appraise(
        story=(last := Whisper(resident=who.id, text="wed", goal=True).apply(town)), goal="seeking_love"
    ).apply(town)
    assert Story(town, last).effect.endswith(f"but {who.given_name} has a partner.")
