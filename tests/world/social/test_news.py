import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Effect, News, Whisper
from citysim_app.world.commands.model import Appraise, Gauge
from citysim_app.world.core import clock
from citysim_app.world.daily import leanings
from citysim_app.world.founding import new_world
from citysim_app.world.residents import stories
from citysim_app.world.social.hearsay import NO, YES
from citysim_app.world.social.requests import AGREE
from citysim_app.world.space import places
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.story import Story
from tests.helpers import (
    appraised_news,
    everyone,
    journal,
    pulling,
    remembered,
    run,
    run_answering,
    skip,
    twin,
)

UNTIL_EVENING = 13 * clock.HOUR
TUESDAY_AT_SEVEN = clock.DAY + 12 * clock.HOUR


def visits(world, place):
    """From now to the evening, by those who do not live or work there."""
    count, there = 0, world.doing.place == place
    while world.tick < UNTIL_EVENING:
        now = skip(world, 10).doing.visiting & (world.doing.place == place) & ~world.doing.travelling
        count, there = count + (now & ~there).sum(), now
    return count


@pytest.fixture(scope="module")
def usual_visits(town_layout):
    world = new_world.found(town_layout, 100, seed=1)
    return visits(world, places.find(world, "cafe"))


@pytest.fixture
def village(town_layout):
    return new_world.found(town_layout, 25, seed=1)


def test_good_news_at_least_doubles_visits(world, usual_visits):
    cafe = places.find(world, "cafe")
    story = appraised_news(world, "Free cake today.", pulling(70, place=cafe))
    assert visits(world, cafe) >= 2 * usual_visits >= 20
    assert Story(world, story).effect == "Believers are drawn to Copper Kettle Cafe for 3 days."


def test_bad_news_at_least_halves_visits(world, usual_visits):
    cafe = places.find(world, "cafe")
    appraised_news(world, "Rats in the kitchen.", pulling(-70, place=cafe))
    assert visits(world, cafe) <= usual_visits / 2


def test_news_that_nobody_has_appraised_sends_nobody_anywhere(village):
    story = News(text="Free cake at the cafe today.").apply(village)
    everybody = stories.holders(run(village, 20), story)
    towards, away = leanings.sway(village, everybody, np.full((25, 1), places.find(village, "cafe")))
    assert (len(everybody), towards.any(), away.any()) == (25, False, False)


def test_a_refutation_ends_a_storys_pull(village):
    cafe = places.find(village, "cafe")
    rumour = appraised_news(village, "Rats in the kitchen.", pulling(-70, place=cafe))
    believers = stories.holders(run_answering(village, 20, believe=YES), rumour, stories.CERTAIN)
    at_the_cafe = np.full((25, 1), cafe)
    assert leanings.sway(village, believers, at_the_cafe)[1].ravel().tolist() == [70] * 25
    appraised_news(village, "There never were any rats.", refutes=rumour)
    run_answering(village, 20, believe=YES)
    assert not leanings.sway(village, believers, at_the_cafe)[1].any()
    assert (Story(village, rumour).known_by, Story(village, rumour).believed_by) == (25, 0)
    assert not any(who.knowledge[0].retells for who in everyone(village))


@pytest.mark.parametrize("minutes_before_denial", [1, 40])
def test_a_gathering_that_is_called_off_leaves_nobodys_plan_holding_it(village, minutes_before_denial):
    square = places.find(village, "square")
    party = appraised_news(
        village, "A party tomorrow!", Effect(kind="gather", place=square, tick=TUESDAY_AT_SEVEN)
    )
    run_answering(village, minutes_before_denial, believe=YES, invitation=AGREE)
    appraised_news(village, "The party is off.", refutes=party)
    run_answering(village, 40, believe=YES, invitation=AGREE)
    assert [item for who in everyone(village) for item in who.plan if "gathering" in item.text] == []


@pytest.mark.parametrize(
    ("believe", "retell", "belief"), [(YES, YES, 100), (YES, NO, 100), (NO, NO, stories.DOUBTFUL)]
)
def test_believing_and_retelling_follow_the_answers(village, believe, retell, belief):
    News(text="The mayor has resigned.", to=range(12)).apply(village)
    run_answering(village, 26, believe=believe, retell=retell)
    told = [Resident(village, number).knowledge[0] for number in range(12)]
    assert [(known.belief, known.retells) for known in told] == [(belief, retell == YES)] * 12


def test_news_spreads_only_if_it_is_retold(village):
    News(text="The mayor has resigned.", to=(0, 5, 10)).apply(village)
    loud = run_answering(twin(village), 480, believe=YES, retell=YES)
    quiet = run_answering(village, 480, believe=YES, retell=NO)
    assert Story(quiet, 0).known_by == 3
    assert Story(loud, 0).known_by >= 8


@pytest.fixture(scope="module")
def party_town(town_layout):
    world = new_world.found(town_layout, 25, seed=1)
    square = places.find(world, "square")
    appraised_news(
        world, "A party tomorrow!", Effect(kind="gather", place=square, tick=TUESDAY_AT_SEVEN), to=(0,)
    )
    for resident, goal in ((1, False), (2, True)):
        secret = Whisper(resident=resident, text="The library is wonderful.", goal=goal).apply(world)
        Appraise(
            story=secret, effects=[pulling(80, place=places.find(world, "library"))], interest=3000
        ).apply(world)
    return skip(run_answering(world, 30, believe=YES, retell=YES), 2 * clock.DAY - 30)


def test_a_gathering_told_to_one_reaches_half_the_town_and_guests_come(party_town):
    guests = [
        who
        for who in everyone(party_town)
        if "I went to the gathering at Fountain Square." in remembered(who)
    ]
    assert Story(party_town, 0).known_by >= 13
    assert len(guests) >= 5
    assert all(who.knowledge[0].story == 0 for who in guests)


def test_everyone_who_knows_has_a_chain_back_to_the_source(party_town):
    known = {who.id: entry for who in everyone(party_town) for entry in who.knowledge if entry.story == 0}
    assert [resident for resident, entry in known.items() if entry.heard_from is None] == [0]
    for resident, entry in known.items():
        if resident != 0:
            teller = Resident(party_town, entry.heard_from)
            assert known[teller.id].tick < entry.tick
            assert f"{teller.name} told me: A party tomorrow!" in remembered(Resident(party_town, resident))


def test_whispers_and_goals_never_spread(party_town):
    assert [row for row in journal(party_town, "learned", "resident", "story") if row[1]] == [(1, 1), (2, 2)]
    assert Resident(party_town, 2).goal == "The library is wonderful."


def test_a_story_is_appraised_once(village):
    story = appraised_news(village, "Rain again.", Effect(kind="opinion", key="the weather", strength=-10))
    with pytest.raises(CitySimError, match="only once"):
        Appraise(story=story).apply(village)
    assert Story(village, story).pull == -10


def test_a_story_is_gauged_after_its_appraisal_and_keeps_its_pull(village):
    story, table = (
        appraised_news(village, "Rain again.", Effect(kind="opinion", key="the weather", strength=-10)),
        village.stories,
    )
    Gauge(story=story, credibility=120, interest=-40).apply(village)
    assert (Story(village, story).pull, table.credibility[story], table.interest[story]) == (-10, 120, -40)
