"""Every entry of the catalogue, played out in a real town."""

import re

import numpy as np
import pytest

from citysim_app.minds.tasks import deliberation
from citysim_app.world.lives import circumstances, effects, outcomes
from citysim_app.world.residents import beats, concerns, telling
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.lives import MOST_CONCERNS, MOST_OUTCOMES, clauses
from citysim_app.world.rules.rulebook import default_rulebook
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import MAX_OPTIONS, MOST_ACTIONS
from citysim_app.world.step import invariants
from citysim_app.world.views.resident import Resident
from tests.helpers import skip, town_of, twin

RULES = default_rulebook(Constants(), set())
LIVES = RULES.lives


@pytest.fixture(scope="module")
def evening(town_layout):
    return skip(town_of(town_layout), 11 * 60)


def test_it_is_broad_and_fits_where_it_is_stored():
    assert len(RULES.concerns) >= 40
    assert len({entry.area for entry in RULES.concerns}) == 8
    assert len(RULES.concerns) <= MOST_CONCERNS
    assert max(len(LIVES.outcomes), len(RULES.moves) * len(telling.Obstacle)) <= MOST_OUTCOMES
    assert max(len(RULES.approaches), len(RULES.replies)) <= MOST_ACTIONS


def test_a_move_ends_by_a_reply_or_by_luck_and_never_by_both():
    for move, replies in zip(RULES.moves, LIVES.replies_to, strict=True):
        assert len({bool(each.answer) for each in move.outcomes}) == 1, move.key
        assert bool(move.outcomes[0].answer) == bool(move.asks), move.key
        assert len(set(replies.tolist())) <= MAX_OPTIONS, move.key
        assert move.whom or not move.asks, move.key


def test_whatever_passes_between_two_people_needs_a_meeting():
    between_two = {"pair", "part", "hire", "bond", "nurse", "promote", "damages", "forgive_rent"}
    for move in RULES.moves:
        for outcome in move.outcomes:
            if not move.whom:
                assert not between_two & {each.name for each in clauses(outcome.then)}, move.key
                assert not outcome.regard[1], move.key


def test_every_concern_can_come_about():
    raised = {
        each.key.partition(" over ")[0]
        for text in [f"{each.then}, {each.stings}" for each in LIVES.outcomes]
        + [e.then for e in RULES.concerns]
        for each in clauses(text)
        if each.name == "concern"
    }
    unreachable = {
        entry.key
        for entry in RULES.concerns
        if not (entry.arises or entry.opens or entry.raised_by or entry.whim)
    } - raised
    # It is raised by an effect.
    assert unreachable == {"accused"}


def test_love_is_for_adults():
    assert all(entry.ages[0] >= ADULT_AGE for entry in RULES.concerns if entry.area == "love")


def test_whoever_confides_has_something_to_say():
    for entry in RULES.concerns:
        for key in entry.moves:
            texts = " ".join(each.text for each in RULES.moves[LIVES.move_ids[key]].outcomes)
            assert entry.matter or "matter}" not in texts, (entry.key, key)


def assert_reads_well(text):
    assert not re.search(r"[{}|\0]|\b(I's|meself|I and|I were|to I|with I|at I|told I|asked I)\b", text), text
    assert re.match(r"[A-Z].*[.?!]$", text), text


@pytest.mark.parametrize("area", sorted({entry.area for entry in RULES.concerns}))
def test_every_outcome_leaves_a_sound_town_and_words_that_read(evening, area):
    paired = evening.adults[evening.kin.partner[evening.adults] >= 0]
    done = set()
    for kind, entry in enumerate(RULES.concerns):
        for move in [LIVES.move_ids[key] for key in entry.moves if entry.area == area and key not in done]:
            done.add(RULES.moves[move].key)
            world = twin(evening)
            for turn, outcome in enumerate(RULES.moves[move].outcomes):
                one = paired[[(kind + 2 * turn) % len(paired)]]
                strangers = np.setdiff1d(world.adults, [one[0], evening.kin.partner[one[0]]])
                other = evening.kin.partner[one] if "part " in outcome.then else strangers[[turn]]
                what = concerns.draw_what(world, entry, one)
                cast = Cast.of(one, other=other, third=strangers[-1], concern=kind, what=what)
                outcomes.come_to_pass(
                    world, np.array([LIVES.first_outcomes[move] + turn]), cast, np.zeros(1, int)
                )
                assert invariants.broken(world) == [], (entry.key, RULES.moves[move].key)
                for who in (int(one[0]), int(other[0])):
                    for text in [each.text for each in Resident(world, who).concerns]:
                        assert_reads_well(text)


def test_every_wording_reads_from_every_side(evening):
    for kind, entry in enumerate(RULES.concerns):
        moves = [RULES.moves[LIVES.move_ids[key]] for key in entry.moves]
        told = [*entry.own_texts, *(each.text for move in moves for each in move.outcomes)]
        told += [each.story for move in moves for each in move.outcomes]
        what = int(concerns.draw_what(evening, entry, np.zeros(1, int))[0])
        for template in filter(None, " | ".join(told).split(" | ")):
            for teller in (-1, 0, 1):
                assert_reads_well(
                    telling.sentence(evening, template, telling.Facts(kind, 0, 1, 2, what, 3), teller)
                )


def test_one_sentence_serves_both_parties_and_the_town(evening):
    man, woman = (int(np.flatnonzero(evening.people.female == female)[0]) for female in (False, True))
    he, she = Resident(evening, man), Resident(evening, woman)
    template, facts = (
        "{one} asked {other.o} out, and {other.he} said yes. {both} left.",
        telling.Facts(0, man, woman),
    )
    assert [telling.sentence(evening, template, facts, teller) for teller in (-1, man, woman)] == [
        f"{he.name} asked {she.name} out, and she said yes. {he.given_name} and {she.given_name} left.",
        f"I asked {she.name} out, and she said yes. {she.given_name} and I left.",
        f"{he.name} asked me out, and I said yes. {he.given_name} and I left.",
    ]


def test_a_name_is_never_read_as_a_template(evening):
    world = twin(evening)
    world.people.given_name[0] = world.name_id("{other} | x. {one}")
    text = telling.sentence(world, "{one} left.", telling.Facts(0, 0, 1), brief=True)
    assert text == "{other} | x. {one} left."


def test_whatever_befalls_someone_fits_their_age_and_has_a_beat(evening):
    world = twin(evening)
    for kind, entry in enumerate(RULES.concerns):
        if entry.arises and len(cast := circumstances.befall_someone(world, kind, world.living)):
            assert entry.ages[0] <= world.people.age[cast.one[0]] <= entry.ages[1]
            assert bool(entry.begins) == (beats.rows_of(world, cast.cause)[0] >= 0) or entry.follows
    assert len(world.beats) > 25
    assert invariants.broken(world) == []


def test_parting_splits_the_purse_and_leaves_the_children(evening):
    world = twin(evening)
    child = int(np.flatnonzero((world.people.age < ADULT_AGE) & (world.kin.parents[:, 1] >= 0))[0])
    leaver, other = world.kin.parents[child]
    effects.apply(world, "part one other", Cast.of(np.array([leaver]), other=other))
    household = world.people.household
    assert (world.kin.partner[[leaver, other]] == -1).all()
    assert household[child] == household[other] != household[leaver]
    savings = [Resident(world, int(who)).money.deposit_cents for who in (leaver, other)]
    assert abs(savings[0] - savings[1]) <= 1
    assert invariants.broken(world) == []


def test_practice_never_puts_a_child_in_an_adults_situation(evening):
    for number in range(2 * len(RULES.concerns)):
        person, _, _, kind, *_ = deliberation.imagined(evening, "intention", number)
        assert (person < 2) == (RULES.concerns[kind].ages[1] < ADULT_AGE)
        assert deliberation.imagined(evening, "reply", number)[0] >= 2


def test_whoever_buys_a_shop_pays_for_it_and_works_there(evening):
    world, what = twin(evening), LIVES.detail_ids["a bakery"]
    bakery = int(np.flatnonzero(world.places.kind == RULES.place_kind_ids["bakery"])[0])
    seller = int(world.premises.owner[bakery])
    staff = world.adults[~np.isin(world.routines.workplace[world.adults], (-1, bakery))]
    buyer = int(staff[world.people.household[staff] != world.people.household[seller]][0])
    before = Resident(world, seller).money.cash_cents
    effects.apply(world, "take_over one", Cast.of(np.array([buyer]), what=what))
    assert (world.premises.owner[bakery], Resident(world, buyer).workplace) == (buyer, bakery)
    assert Resident(world, seller).money.cash_cents > before
    assert invariants.broken(world) == []
