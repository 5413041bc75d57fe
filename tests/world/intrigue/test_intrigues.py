"""Crushes, feuds, debts and secrets, and what residents' decisions make of them."""

import numpy as np
import pytest

from citysim_app.engine import beginnings
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context, own_mind
from citysim_app.world.civic import disputes
from citysim_app.world.commands import Configure
from citysim_app.world.decisions import questions, simple_kinds
from citysim_app.world.founding import new_world
from citysim_app.world.founding.roster import Roster
from citysim_app.world.intrigue import turns
from citysim_app.world.life import families
from citysim_app.world.money import ledger
from citysim_app.world.residents import stories
from citysim_app.world.saving import state_checks
from citysim_app.world.social import affairs, conversation
from citysim_app.world.social.affairs import Kind
from citysim_app.world.views import developments
from citysim_app.world.views.resident import Resident
from tests.helpers import everyone, remembered, skip, twin


@pytest.fixture(scope="module")
def opened(town_layout):
    return new_world.found(town_layout, 100, 1, beginnings.constants_for(100, 1, None, {}))


@pytest.fixture
def town(opened):
    return twin(opened)


def first(world, kind):
    row = affairs.in_play(world, kind)[0]
    return row, *affairs.pair(world, row)


def decide(world, kind, one, other, action):
    simple_kinds.ask(world, kind, one, other, 0)
    world.questions.answer[-1] = world.questions.action[-1] == action
    world.questions.deadline_tick[-1] = world.tick
    questions.settle_due(world)


def kinds_noted(world):
    return [each.kind for each in developments.since(world, 0)]


def test_only_the_default_town_opens_with_intrigues_and_a_constant_turns_them_off():
    cases = (
        (100, None, {}),
        (100, None, {"intrigues": 0}),
        (Roster(50), None, {}),
        (50, "my.tmx", {}),
        (500, None, {}),
    )
    assert [beginnings.constants_for(who, 1, *rest).intrigues for who, *rest in cases] == [20, 0, 0, 0, 0]


def test_they_show_in_memories_prompts_and_the_view_but_only_to_those_who_know(town):
    assert all(len(affairs.in_play(town, kind)) >= 2 for kind in Kind)
    assert max(len(who.intrigues) for who in everyone(town)) == 1
    admirer, beloved = (Resident(town, int(who[0])) for who in first(town, Kind.CRUSH)[1:])
    assert [(each.kind, each.other) for each in admirer.intrigues] == [("crush", beloved.id)]
    assert any(f"fallen for {beloved.name}" in text for text in remembered(admirer))
    prompts = [own_mind(Context(town, templates.load(), PLAIN), who)["profile"] for who in (admirer, beloved)]
    assert prompts[0].endswith(f"has a crush on {beloved.name}.")
    assert (prompts[1], beloved.intrigues, kinds_noted(town)) == ("", [], [])


@pytest.mark.parametrize(("answer", "outcome"), [(families.YES, "couple"), (families.NO, "rebuff")])
def test_a_crush_is_for_both_to_decide(town, answer, outcome):
    row, admirer, beloved = first(town, Kind.CRUSH)
    decide(town, turns.CRUSH, admirer, beloved, turns.HOLD_BACK)
    assert (town.intrigues.in_play[row], kinds_noted(town)) == (True, [])
    decide(town, turns.CRUSH, admirer, beloved, turns.ACT)
    assert developments.worth_watching(town)[0].resident == beloved[0]
    decide(town, families.ROMANCE, beloved, admirer, answer)
    assert kinds_noted(town) == ["courtship", outcome]
    assert developments.since(town, 0)[-1].residents == (beloved[0], admirer[0])


def test_a_debt_is_paid_in_real_money(town):
    row, debtor, creditor = first(town, Kind.DEBT)
    purses = town.people.household[[debtor[0], creditor[0]]]
    before, cents = ledger.cash(town, purses), 100 * int(town.intrigues.dollars[row])
    decide(town, turns.DEBT, debtor, creditor, turns.ACT)
    assert (ledger.cash(town, purses) - before).tolist() == [-cents, cents]
    assert Resident(town, int(debtor[0])).intrigues == []


def test_a_debt_put_off_sours_into_a_dispute_that_ends_it(town):
    row, debtor, creditor = first(town, Kind.DEBT)
    decide(town, turns.DEBT, debtor, creditor, turns.HOLD_BACK)
    decide(town, turns.DEBT, debtor, creditor, turns.HOLD_BACK)
    assert affairs.liking(town, creditor, debtor) <= -20
    decide(town, disputes.DISPUTE, creditor, debtor, disputes.NEGOTIATE)
    decide(town, disputes.SETTLEMENT, debtor, creditor, disputes.AGREE)
    assert kinds_noted(town) == ["default", "default", "grievance", "peace"]
    assert developments.since(town, 0)[-1].text.endswith(" over a debt.")
    assert not town.intrigues.in_play[row]
    assert any(text.startswith("I paid") for text in remembered(Resident(town, int(debtor[0]))))


def test_a_feud_waits_while_its_answer_is_pending(town):
    _, one, other = first(town, Kind.FEUD)
    decide(town, disputes.DISPUTE, one, other, disputes.NEGOTIATE)
    Configure(constants={"intrigue_percent": 100}).apply(town)
    skip(town, 170)
    assert [each.kind for each in developments.since(town, 0) if one[0] in each.residents] == ["grievance"]


def test_a_secret_that_comes_back_to_its_owner_starts_a_feud(town):
    row, teller, owner = first(town, Kind.SECRET)
    decide(town, turns.SECRET, teller, owner, turns.ACT)
    story = int(town.intrigues.story[row])
    assert not town.stories.appraised[story]
    assert stories.worth_telling(town, teller, np.array([99]))[0] == story
    assert conversation.pass_on_news(town, teller, owner).tolist() == [-1]
    stories.learn(town, owner, story, stories.UNDECIDED)
    turns.pass_an_hour(town)
    assert kinds_noted(town) == ["secret", "betrayal"]
    assert [(each.kind, each.other) for each in Resident(town, int(owner[0])).intrigues] == [
        ("feud", teller[0])
    ]


def test_the_first_ten_hours_bring_developments_worth_following(town):
    assert state_checks.flaw(skip(town, 600)) is None
    noted = [each for each in developments.since(town, 0) if each.weight >= developments.WORTH_FOLLOWING]
    assert len({frozenset(each.residents) for each in noted if len(each.residents) == 2}) >= 3
    assert developments.since(town, noted[-1].tick)[-1].tick >= noted[-1].tick
