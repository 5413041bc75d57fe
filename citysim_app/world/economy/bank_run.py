"""Those who believe bad news of the bank decide whether to take their money out."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array, first_occurrences
from citysim_app.world.core.clock import DAY
from citysim_app.world.daily import free_time, outings
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.money import bank
from citysim_app.world.residents import stories
from citysim_app.world.residents.experiences import experience_at_home
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social.announcements import announce
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import effects

WITHDRAW, STAY = range(2)
MINUTES_TO_DECIDE = 15


def worry(world: World) -> None:
    """Each household thinks it over once a day, while the bank is open."""
    table, branches = world.households, places.of_kind(world, "bank")
    branches = branches[world.premises.trading[branches]]
    if len(branches) and not places.is_open(world, branches, world.tick + MINUTES_TO_DECIDE).any():
        return
    for story in world.effects.story[effects.under_way(world, "withdraw")].tolist():
        believers = np.intersect1d(stories.holders(world, story, stories.CERTAIN), world.adults)
        household = world.people.household[believers]
        due = (table.deposit_cents[household] > 0) & (table.worried_tick[household] <= world.tick - DAY)
        due &= first_occurrences(household)
        table.worried_tick[household[due]] = world.tick
        simple_kinds.ask(world, SAVINGS, believers[due], story, MINUTES_TO_DECIDE)


def raise_the_alarm(world: World, text: str, households: Array) -> None:
    if world.town.bank_suspended_tick[0] <= world.tick - 3 * DAY:
        world.town.bank_suspended_tick[0] = world.tick
        heads = np.intersect1d(world.households.head[households], world.living)
        branch = int(places.of_kind(world, "bank").max(initial=NOWHERE))
        announce(world, "bank", text, heads, branch, calls=[Effect(kind="withdraw", strength=90)])


def _weigh(world: World, residents: Array, story: Array) -> simple_kinds.Weights:
    trust = world.opinions.of_topic[residents, world.rules.topic_ids["the bank"]].astype(np.int64)
    has_savings = world.households.deposit_cents[world.people.household[residents]] > 0
    return (20 + simple_kinds.trait(world, residents, "anxious")) * has_savings, 110 + trust


def _queue_at_the_bank(world: World, savers: Array) -> None:
    """Whoever is free goes in person, and waits outside if it is full."""
    savers = savers[free_time.at_leisure(world, savers)]
    if len(savers) and len(places.of_kind(world, "bank")):
        branch = places.nearby(world, "bank")[world.people.home[savers], 0].astype(np.int64)
        outings.go_in_or_crowd_outside(world, savers, world.rules.pastime_ids["banking"], branch)


def _apply(world: World, residents: Array, action: Array, story: Array) -> None:
    table, households = world.households, np.unique(world.people.household[residents[action == WITHDRAW]])
    effects.mark_by_story(world, "withdraw", residents[action == WITHDRAW], story[action == WITHDRAW])
    _queue_at_the_bank(world, residents[action == WITHDRAW])
    paid = bank.withdraw(world, households, table.deposit_cents[households])
    table.wary_until_tick[households] = world.tick + world.rules.constants.wary_days * DAY
    world.days.withdrawals_cents[-1] += paid.sum()
    refused = table.deposit_cents[households] > 0
    experience_at_home(world, households[~refused], "emptied_account")
    experience_at_home(world, households[refused], "bank_refused")
    if refused.any():
        raise_the_alarm(world, "The bank has run out of cash and turned savers away.", households[refused])


SAVINGS = simple_kinds.register(
    "savings",
    ("take all the money out of the bank", "leave the money in the bank"),
    (),
    _weigh,
    _apply,
    about=lambda world, story: world.stories.text[story],
)
