"""Each kind beside a branch where nothing was said: people behave otherwise, and later much less so."""

from typing import NamedTuple

import numpy as np
import pytest

from citysim_app.world.commands import Effect, Happen, News, Whisper
from citysim_app.world.commands.base import parse
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.money import ledger
from citysim_app.world.residents import concerns
from citysim_app.world.social import heeding
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.town.effect_checks import offered
from tests.helpers import skip, town_of, twin

# Monday 16:00, when some are at work and more are free.
START = 9 * HOUR
ONE, OTHER, THIRD, FOURTH = 10, 20, 30, 41


def at(kind):
    def count(world):
        there = np.isin(world.doing.place, places.of_kind(world, kind)) & world.doing.visiting
        return there.sum()

    return count


def doing(*keys):
    return lambda world: np.isin(world.doing.pastime, [world.rules.pastime_ids[key] for key in keys]).sum()


def out(world):
    return (world.doing.place != world.people.home)[world.living].sum()


def pub_is_serving(world):
    return world.premises.stock[places.of_kind(world, "pub")].any()


def feeling(key):
    return lambda world: (
        (world.moods.kind == world.rules.mood_ids[key]) & (world.moods.until_tick > world.tick)
    ).sum()


class Case(NamedTuple):
    verb: str
    parts: dict
    measure: object
    change: int  # at least this much, on average while it acts
    acts: tuple  # from and to, in hours after it is said
    faded: tuple


BRIEF = {
    "visit": Case(
        "news", {"place_kind": "cafe", "minutes": 150, "strength": 100}, at("cafe"), 3, (1, 2), (4, 5)
    ),
    "avoid": Case(
        "news", {"place_kind": "outside", "minutes": 180, "strength": 100}, out, -5, (1, 2), (5, 6)
    ),
    "gather": Case("news", {"place_kind": "park", "tick": START + 150}, doing("party"), 8, (2, 4), (6, 7)),
    "stay_home": Case("news", {"minutes": 120}, out, -20, (1, 2), (5, 6)),
    "skip_work": Case("news", {"minutes": 90}, doing("work"), -6, (0, 1), (2, 3)),
    "stock_up": Case("news", {"minutes": 120}, at("market"), 3, (0, 2), (3, 4)),
    "protest": Case("news", {"minutes": 90}, doing("protest"), 8, (1, 2), (3, 4)),
    "leave_town": Case("news", {"minutes": 120}, doing("away"), 50, (1, 2), (3, 4)),
    "help": Case("news", {"place_kind": "school", "minutes": 90}, doing("lend_a_hand"), 10, (0, 1), (2, 3)),
    "shut": Case("happen", {"place_kind": "pub", "minutes": 180}, at("pub"), -2, (1, 3), (5, 7)),
    "price": Case(
        "happen", {"place_kind": "pub", "amount": 900, "minutes": 180}, at("pub"), -2, (2, 3), (5, 7)
    ),
    "weather": Case(
        "happen",
        {"key": "rain", "minutes": 180},
        lambda world: at("park")(world) + at("square")(world),
        -2,
        (1, 3),
        (4, 5),
    ),
    "holiday": Case("happen", {"minutes": 90}, doing("work"), -10, (0, 1), (2, 3)),
    "policy": Case("happen", {"key": "curfew", "amount": 17, "minutes": 180}, out, -15, (2, 3), (5, 6)),
    "spectacle": Case("happen", {"place_kind": "park", "minutes": 90}, doing("look_on"), 4, (0, 1), (2, 3)),
    "errand": Case(
        "whisper",
        {"resident": FOURTH, "key": "declare_love"},
        lambda world: len(world.orders),
        0.2,
        (0, 1),
        (6, 7),
    ),
}
LATER = 5 * 24 + 1, 5 * 24 + 2
# These take days to fade, and so share one run.
LASTING = {
    "withdraw": Case(
        "news",
        {"minutes": DAY},
        lambda world: world.days.withdrawals_cents[-2:].sum(),
        100_000,
        (26, 27),
        LATER,
    ),
    "regard": Case(
        "news",
        {"resident": ONE, "strength": -60, "minutes": DAY},
        lambda world: heeding.shun(world, world.living, np.full(len(world.living), ONE)).sum(),
        20,
        (1, 2),
        LATER,
    ),
    "opinion": Case(
        "news",
        {"key": "the gym", "strength": 100},
        lambda world: world.opinions.of_topic[world.adults, world.rules.topic_ids["the gym"]].mean(),
        20,
        (1, 2),
        LATER,
    ),
    "feel": Case("news", {"strength": -50}, feeling("bad_news"), 50, (1, 2), LATER),
    "supply": Case(
        "happen", {"place_kind": "pub", "strength": -100, "minutes": 60}, pub_is_serving, -1, (1, 2), LATER
    ),
    "money": Case("happen", {"amount": 500}, feeling("good_fortune"), 40, (1, 2), LATER),
    "job_loss": Case("happen", {"place_kind": "office", "amount": 3}, feeling("setback"), 3, (1, 2), LATER),
    "illness": Case(
        "happen",
        {"resident": OTHER, "key": "injury"},
        lambda world: world.health.points[OTHER],
        -25,
        (1, 2),
        LATER,
    ),
    "death": Case("happen", {"resident": THIRD}, feeling("grief"), 1, (1, 2), LATER),
    "bond": Case(
        "happen", {"resident": ONE, "other": FOURTH, "strength": -60}, feeling("feud"), 2, (1, 2), LATER
    ),
    "newcomers": Case(
        "happen",
        {"amount": 3},
        lambda world: concerns.have(world, world.living, "newcomer").sum(),
        3,
        (1, 2),
        LATER,
    ),
}


def said(kind, case):
    effects = [Effect(kind=kind, **case.parts)]
    if case.verb == "whisper":
        return Whisper(resident=ONE, text=kind, effects=effects)
    return (News if case.verb == "news" else Happen)(text=kind, effects=effects)


def watched(world, cases):
    """By kind: the mean while it acts, and the mean later. It is sampled every quarter of an hour."""
    samples = {kind: ([], []) for kind in cases}
    for minute in range(15, max(case.faded[1] for case in cases.values()) * HOUR + 1, 15):
        for _ in range(15):
            step(world)
        for kind, case in cases.items():
            for (first, last), taken in zip((case.acts, case.faded), samples[kind], strict=True):
                if first * HOUR < minute <= last * HOUR:
                    taken.append(case.measure(world))
    assert invariants.broken(world) == []
    assert ledger.total(world) == ledger.ALL_MONEY_CENTS
    return {kind: np.array([np.mean(each) for each in taken]) for kind, taken in samples.items()}


@pytest.fixture(scope="module")
def afternoon(town_layout):
    return skip(town_of(town_layout), START)


@pytest.fixture(scope="module")
def untouched(afternoon):
    return watched(twin(afternoon), BRIEF)


def check(kind, case, difference, at_most_left=0.5):
    during, later = difference
    assert during / case.change >= 1, kind
    assert later / during <= at_most_left, kind


def test_every_kind_is_tried():
    assert BRIEF.keys() | LASTING.keys() | {"refute"} == {
        kind.name for verb in ("happen", "whisper") for kind in offered(verb)
    }


@pytest.mark.parametrize("kind", BRIEF)
def test_it_changes_what_people_do_and_wears_off_within_hours(afternoon, untouched, kind):
    said(kind, BRIEF[kind]).apply(world := twin(afternoon))
    check(kind, BRIEF[kind], watched(world, {kind: BRIEF[kind]})[kind] - untouched[kind])


def test_those_that_last_have_begun_to_fade_in_five_days(afternoon):
    world = twin(afternoon)
    for kind, case in LASTING.items():
        said(kind, case).apply(world)
    changed, usual = watched(world, LASTING), watched(twin(afternoon), LASTING)
    for kind, case in LASTING.items():
        check(kind, case, changed[kind] - usual[kind], at_most_left=0.65)


def test_a_denial_brings_people_back_and_leaves_nothing_behind(afternoon):
    world = twin(afternoon)
    alarm = News(text="Run!", effects=[Effect(kind="leave_town")]).apply(world)
    left_alone = skip(twin(skip(world, 45)), 90)
    News(text="False alarm.", effects=[Effect(kind="refute", story=alarm)]).apply(world)
    assert doing("away")(skip(world, 90)) < doing("away")(left_alone) / 4


def test_all_of_them_replay_from_their_logged_form(afternoon):
    first, second = twin(afternoon), twin(afternoon)
    for kind, case in (BRIEF | LASTING).items():
        if kind != "errand":
            said(kind, case).apply(skip(first, 5))
            parse(said(kind, case).model_dump_json()).apply(skip(second, 5))
    assert snapshot.state_hash(skip(first, 90)) == snapshot.state_hash(skip(second, 90))
