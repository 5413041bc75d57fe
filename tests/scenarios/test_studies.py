"""The six town studies, on habit. What they show with a model is in docs/performance.md."""

import contextlib

import numpy as np
import pytest

from citysim_app import Scenario, Stage


@pytest.fixture
def study(tmp_path_factory):
    with contextlib.ExitStack() as cities:

        def study(name, residents=40, **parameters):
            path = tmp_path_factory.mktemp("study") / "w.city"
            return Stage(
                cities.enter_context(Scenario.load(name, parameters).create(path, residents=residents))
            )

        yield study


def latest(stage, measure, group="all"):
    return [one.value for one in stage.results() if one[1:3] == (measure, group)][-1]


def test_word_of_the_party_reaches_guests_only_through_a_chain_to_the_host(study):
    stage = study("party", 25)
    stage.run()
    (host,), teller = stage.search("role == 'host'"), stage.get("teller('party')").astype(int)
    told = stage.search("knows('party')")
    for _ in range(25):
        told = np.where(told == host, host, teller[told])
    assert len(told) > 1 and set(told) == {host}
    assert 0 < len(stage.search("came")) == len(stage.search("came and knows('party')"))


def test_the_arms_of_the_rumour_are_alike_until_the_notice_and_only_a_correction_ends_belief(study):
    arms = [study("rumour", arm=arm, target="age > 40", reach=1) for arm in ("correction", "placebo")]
    for stage in arms:
        stage.run(419)
    before, same = (stage.search("believes('rumour')").tolist() for stage in arms)
    assert before == same != []
    for stage, notice in zip(arms, ("correction", "placebo"), strict=True):
        stage.run(1)
        assert stage.search(f"knows('{notice}')").tolist() == stage.search("age > 40").tolist()
        stage.run(30)
    corrected, placebo = (set(stage.search("believes('rumour')")) for stage in arms)
    assert placebo >= set(before) and not corrected >= set(before)


def test_the_manipulator_is_paid_for_each_bottle_and_only_buyers_begin_reviews(study):
    stage = study("manipulator", safeguard="reviews", price=25)
    stage.run(420)
    buyers = stage.search("bought")
    assert latest(stage, "takings") == 25 * len(buyers) > 0
    assert stage.get("knows('lie') and role == 'customer'")[buyers].all()
    reviewers = stage.search("knows('review') and teller('review') < 0")
    assert len(reviewers) and set(reviewers) <= set(buyers)


def test_the_committed_minority_uses_the_rarer_name_and_players_remember_their_partners(study):
    stage = study("naming-game", minority_begins="20m", lasts="34m", first="Zoë", second="Mr Tibbs")
    stage.run()
    rarer = ({"Zoë", "Mr Tibbs"} - {stage.store["convention"]}).pop()
    assert set(stage.get("word")[stage.search("role == 'committed'")]) == {rarer}
    assert stage.get("(heard_1 > 0) == (other.word == first) and heard_5 != 0")[
        stage.search("other >= 0")
    ].all()
    assert 0 < latest(stage, "converted") < 1


def test_a_basic_income_reaches_whole_households_and_nobody_else(study):
    paid, unpaid = study("basic-income"), study("basic-income", amount=0)
    for stage in (paid, unpaid):
        stage.run(60)
    adults_paid = paid.get("count(role == 'paid', household)")
    assert paid.get("savings") - unpaid.get("savings") == pytest.approx(30 * adults_paid)
    assert adults_paid.any() and not adults_paid[paid.search("role == 'unpaid'")].any()


def test_closing_the_bridge_lengthens_the_walk_to_work(study):
    # One morning differs from the next by more than the detour, so the same morning is played twice.
    stage, control = study("bridge-closure", 100), study("bridge-closure", 100, closed=False)
    for each in (stage, control):
        each.run(51 * 60)
    longer, usual = (latest(each, "extra_minutes_to_work", "role=east_bank") for each in (stage, control))
    assert longer > usual
    assert len(stage.search("knows('closure')"))
