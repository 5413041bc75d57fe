import collections

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands.model import Say
from citysim_app.world.core import clock
from citysim_app.world.daily import free_time
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.residents import opinions, ties
from citysim_app.world.residents.memory import Kind
from citysim_app.world.residents.promises import Stage
from citysim_app.world.rules.constants import Constants
from citysim_app.world.social import conversation, requests
from citysim_app.world.social.requests import AGREE, BARGAIN, REFUSE
from citysim_app.world.views.resident import Resident
from tests.helpers import everyone, journal, remembered, run, run_answering, skip, twin


@pytest.fixture
def village(town_layout):
    return new_world.found(town_layout, 25, seed=1)


@pytest.fixture(scope="module")
def fortnight(town_layout):
    """A small town on its first morning, and two weeks on."""
    world = new_world.found(town_layout, 25, seed=1)
    return twin(world), skip(world, 14 * clock.DAY)


def ask_a_friend(world, request):
    """Returns the first asker and friend for whom this evening is free."""
    for asker in everyone(world):
        for friend in asker.friends:
            if request(world, np.array([asker.id]), np.array([friend]))[0]:
                return asker, Resident(world, friend)
    raise AssertionError("no two friends are free this evening")


def promised(resident):
    return [(item.tick, item.text) for item in resident.plan if item.origin == "promise"]


def tie(resident, other):
    return next(entry for entry in resident.relationships if entry.other == other.id)


def kinds_of(resident):
    return [memory.kind for memory in resident.memories]


def test_an_accepted_invitation_is_in_both_plans_and_is_kept(village):
    host, guest = ask_a_friend(village, requests.invite)
    run_answering(village, 5, invitation=AGREE)
    for one, other in ((host, guest), (guest, host)):
        ((tick, text),) = promised(one)
        assert (clock.clock_text(clock.minute_of_day(tick)), text.split()[-1]) == ("18:30", other.given_name)
    run_answering(skip(village, 600), 200, next_activity=village.rules.pastime_ids["meet_up"])
    assert Kind.KEPT_PROMISE in set(kinds_of(host)) & set(kinds_of(guest))


def test_a_broken_promise_lets_down_the_one_who_came(village):
    host, guest = ask_a_friend(village, requests.invite)
    skip(run_answering(village, 5, invitation=AGREE), 500)
    liking = tie(host, guest).liking
    # A late shift that the guest had not reckoned with.
    questions.withdraw(village, free_time.NEXT_ACTIVITY, np.array([guest.id]))
    village.doing.pastime[guest.id] = village.rules.pastime_ids["work"]
    village.doing.until_tick[guest.id], village.doing.ask_tick[guest.id] = 800, 790
    village.places.open_minutes[guest.place] = clock.DAY
    run_answering(village, 290, next_activity=village.rules.pastime_ids["meet_up"])
    assert Kind.BROKE_PROMISE in kinds_of(guest)
    assert any(text.endswith(f"{guest.name} never came.") for text in remembered(host))
    assert f"Was let down by {guest.given_name}" in [reason.text for reason in host.mood_reasons]
    assert tie(host, guest).liking <= liking - 15


def test_a_refused_favour_stings_for_six_hours(village):
    asker, helper = ask_a_friend(village, requests.ask_favour)
    liking, sting = tie(asker, helper).liking, f"Was turned down by {helper.given_name}"
    run_answering(village, requests.MINUTES_TO_ANSWER, favour=REFUSE)
    assert promised(asker) == promised(helper) == []
    assert f"{helper.name} refused me a favour." in remembered(asker)
    assert tie(asker, helper).liking == liking + Constants().refused_liking
    skip(village, 359)
    assert (sting, -8) in [(reason.text, reason.points) for reason in asker.mood_reasons]
    run(village, 1)
    assert sting not in [reason.text for reason in asker.mood_reasons]


@pytest.mark.parametrize(
    ("reply", "outcome", "evenings"), [(AGREE, "agreed", [690, 2130]), (REFUSE, "said no", [])]
)
def test_haggling_trades_a_favour_for_a_treat(village, reply, outcome, evenings):
    asker, helper = ask_a_friend(village, requests.ask_favour)
    run_answering(village, 2 * requests.MINUTES_TO_ANSWER, favour=BARGAIN, haggle=reply)
    assert f"{helper.name} wanted a treat in return for a favour, and I {outcome}." in remembered(asker)
    assert [tick for tick, _ in promised(asker)] == [tick for tick, _ in promised(helper)] == evenings


def test_groups_of_three_talk(fortnight):
    members = collections.Counter(
        number for number, _ in set(journal(fortnight[1], "talk", "conversation", "resident"))
    )
    assert min(members.values()) == 2
    assert sum(count >= 3 for count in members.values()) >= 10


def test_friendships_form(fortnight):
    before, after = (
        {(who.id, friend) for who in everyone(world) for friend in who.friends} for world in fortnight
    )
    assert after - before


def test_a_friendship_fades_after_months_apart_and_a_household_does_not(village):
    one = next(who for who in everyone(village) if who.friends and who.housemates)
    friend, housemate = Resident(village, one.friends[0]), Resident(village, one.housemates[0])
    at_home, kinds = tie(one, housemate).strength, []
    for _ in range(300):
        ties.fade(village, np.array([one.id]))
        kinds.append(friend.id in one.friends)
    assert 60 < sum(kinds) < 300
    assert tie(one, housemate).strength == at_home


def test_quarrels_sour_a_friendship(village):
    one = next(who for who in everyone(village) if who.friends)
    other = Resident(village, one.friends[0])
    village.opinions.of_topic[one.id], village.opinions.of_topic[other.id] = 90, -90
    village.promises.stage[one.id] = Stage.MADE  # too busy to suggest anything
    for _ in range(7):
        conversation.hold(village, np.array([one.id]), np.array([other.id]))
    assert (tie(one, other).kind, tie(other, one).kind) == ("disliked", "disliked")
    assert tie(one, other).liking <= ties.SOURED
    assert other.id not in one.friends
    assert Kind.QUARRELLED in kinds_of(other)


def test_opinions_move_but_stay_recognisable_over_two_weeks(fortnight):
    world = fortnight[1]
    own, held = opinions.natural(world, np.arange(25)), world.opinions.of_topic[:25]
    likeness = np.corrcoef(held, own)[:25, 25:]
    assert (held != own).mean() > 0.5
    assert likeness.argmax(axis=1).tolist() == list(range(25))
    assert held.std() > 0.6 * own.std()
    assert (world.people.traits[:25] == fortnight[0].people.traits).all()


def test_a_transcript_reaches_both_memories_and_no_other(village):
    while not (talker := next((who for who in everyone(village) if who.talking_with is not None), None)):
        run(village, 1)
    pair, number = (talker.id, talker.talking_with), int(village.chats.conversation[talker.id])
    Say(conversation=number, speaker=pair[0], listener=pair[1], text="Lovely day.").apply(village)
    Say(conversation=number, speaker=pair[1], listener=pair[0], text="It is.").apply(village)
    heard = {
        who.id: [(line.speaker, line.text) for line in memory.transcript]
        for who in everyone(village)
        for memory in who.memories
        if memory.transcript
    }
    assert heard == {who: [(pair[0], "Lovely day."), (pair[1], "It is.")] for who in pair}
    with pytest.raises(CitySimError, match="no story 0"):
        Say(conversation=number, speaker=pair[0], listener=pair[1], text="Heard?", story=0).apply(village)
