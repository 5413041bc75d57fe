"""Who hears a sentence, whom it is about, and what is refused."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import EditProfile, Effect, Happen, MakeMove, News, Whisper
from citysim_app.world.commands.model import Appraise
from citysim_app.world.core.clock import HOUR
from citysim_app.world.residents import concerns
from citysim_app.world.space import places
from citysim_app.world.state import snapshot, wording
from citysim_app.world.step import invariants
from citysim_app.world.town import policies
from citysim_app.world.views import effects
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.story import Story
from tests.helpers import remembered, run_answering, skip

THIEF = 10
SLUR = Effect(kind="regard", resident=THIEF, strength=-70)


def slur(world, **parts):
    return News(text=f"{wording.full_name(world, THIEF)} stole from the school.", **parts).apply(world)


@pytest.mark.parametrize("read_later", [False, True])
def test_whoever_a_story_is_about_takes_it_personally_and_does_not_spread_it(town, read_later):
    story = slur(town, effects=None if read_later else [SLUR])
    if read_later:
        Appraise(story=story, effects=[SLUR]).apply(skip(town, 30))
    assert concerns.have(town, np.array([THIEF]), "accused")[0]
    assert skip(town, HOUR).civics.standing[THIEF] < 25
    assert not any(
        known.retells or known.belief for known in Resident(town, THIEF).knowledge if known.story == story
    )


def test_with_no_reading_they_still_keep_it_to_themselves(town):
    story = slur(town, to=[THIEF])
    assert Story(skip(town, 6 * HOUR), story).known_by == 1


def test_a_denial_wins_back_some_of_those_who_shunned_them(town):
    story = slur(town, effects=[SLUR])
    run_answering(town, 31, believe=0, shun=0)
    shunning, standing = len(effects.of_story(town, story)[0].heeded_by()), town.civics.standing[THIEF]
    MakeMove(resident=THIEF, move="deny_it").apply(town)
    run_answering(town, 30, believe=0)
    assert len(effects.of_story(town, story)[0].heeded_by()) < shunning
    assert town.civics.standing[THIEF] > standing


def test_a_rename_carries_through_to_stories_about_them_alone(town):
    given = wording.given_name(town, THIEF)
    story, other = slur(town), News(text="Somebody stole a bicycle.").apply(town)
    brief = News(text=f"I never liked {given}'s hat.").apply(town)
    EditProfile(resident=THIEF, field="name", value=r"Zed \1 Quark").apply(town)
    assert town.stories.text[[story, other, brief]].tolist() == [
        r"Zed \1 Quark stole from the school.",
        "Somebody stole a bicycle.",
        "I never liked Zed's hat.",
    ]


def test_what_happens_to_someone_is_known_at_first_only_to_those_nearby(town):
    story = Happen(text="A win!", effects=[Effect(kind="money", resident=THIEF, amount=900)]).apply(
        skip(town, 3 * HOUR)
    )
    assert "I was there: A win!" in remembered(Resident(town, THIEF))
    assert 3 <= (at_first := Story(town, story).known_by) < 50
    assert Story(skip(town, 8 * HOUR), story).known_by > at_first


def test_news_changes_nothing_but_belief(town):
    before = town.premises.price_cents.copy(), town.accounts.cents.copy()
    News(text="Run!", effects=[Effect(kind="leave_town"), Effect(kind="stock_up")]).apply(town)
    assert not town.routines.away_until_tick.any()
    assert np.array_equal(before[0], town.premises.price_cents) and np.array_equal(
        before[1], town.accounts.cents
    )


def test_one_effect_does_not_keep_people_in_what_another_has_shut(town):
    both = [Effect(kind="visit", place_kind="pub"), Effect(kind="shut", place_kind="home")]
    Happen(text="Everybody out!", effects=both).apply(town)
    assert invariants.broken(town) == []


def test_a_whispered_errand_is_run(town):
    one, other = town.adults[[3, 30]].tolist()
    Whisper(
        resident=one, text="Say it", effects=[Effect(kind="errand", resident=other, key="declare_love")]
    ).apply(town)
    assert any("that I loved" in text for text in remembered(Resident(skip(town, 15 * HOUR), one)))


def test_decrees_and_prices_that_overlap_go_back_to_where_they_were(town):
    market, before = places.find(town, "market"), town.premises.price_cents.copy()
    for hour, dearer in ((7, 100), (21, 300)):
        both = [
            Effect(kind="policy", key="curfew", amount=hour, minutes=60),
            Effect(kind="price", amount=dearer, minutes=60),
        ]
        Happen(text="Hard times.", effects=both).apply(skip(town, 15))
    assert (policies.value(town, "curfew"), town.premises.price_cents[market]) == (21, 4 * before[market])
    assert np.array_equal(skip(town, 60).premises.price_cents, before)
    assert not policies.value(town, "curfew") and not town.policies.pinned.any()


def test_completing_an_effect_twice_changes_nothing(town):
    parts = {
        "resident": THIEF,
        "other": 41,
        "place": places.find(town, "pub"),
        "story": News(text="Hm.").apply(town),
    }
    for offer in effects.offered(town, "happen"):
        for key in offer.keys or [""]:
            for strength in (-40, 70):
                given = {
                    name: parts[name]
                    for name in (*offer.needs, *["place"] * (offer.kind == "shut"))
                    if name != "key"
                }
                once = effects.completed(town, Effect(kind=offer.kind, key=key, strength=strength, **given))
                assert effects.completed(town, once) == once and once.text


def child(world):
    return int(np.flatnonzero(world.people.age == 12)[0])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda world: News(text="x", effects=[Effect(kind="death", resident=1)]), "Use happen"),
        (lambda world: News(text="x", effects=[Effect(kind="stay_home", resident=1)]), "takes no resident"),
        (lambda world: News(text="x", effects=[Effect(kind="feel")] * 5), "up to 4"),
        (lambda world: News(text="x", effects=[Effect(kind="regard")]), "needs a resident"),
        (
            lambda world: Happen(text="x", effects=[Effect(kind="holiday"), Effect(kind="orders")]),
            "no effect called",
        ),
        (lambda world: Happen(text="x", effects=[Effect(kind="shut", place_kind="zoo")]), "no 'zoo'"),
        (
            lambda world: Happen(text="x", effects=[Effect(kind="supply", place_kind="outside")]),
            "no 'outside'",
        ),
        (lambda world: Happen(text="x", effects=[Effect(kind="policy", key="tax", amount=99)]), "0 to 70"),
        (
            lambda world: Happen(
                text="x", effects=[Effect(kind="bond", resident=THIEF, other=child(world), key="love")]
            ),
            "adults",
        ),
        (
            lambda world: Whisper(
                resident=THIEF,
                text="x",
                effects=[Effect(kind="errand", resident=child(world), key="ask_out")],
            ),
            "too young",
        ),
    ],
)
def test_a_sentence_that_cannot_be_carried_out_changes_nothing(town, make, cause):
    before = snapshot.state_hash(town)
    with pytest.raises(CitySimError, match=cause):
        make(town).apply(town)
    assert snapshot.state_hash(town) == before
