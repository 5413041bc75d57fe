"""Invitations, favours and haggling. A request is a proposed promise, which the one asked decides on."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.daily import leanings
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, mood, promises, stories, ties
from citysim_app.world.residents.promises import Stage
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS, Trait
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms

AGREE, REFUSE, BARGAIN = range(3)
MINUTES_TO_ANSWER = 4
EVENING = 18 * clock.HOUR + 30
LEAST_NOTICE_MINUTES = 2 * clock.HOUR


def next_evening(world: World, count: int, days_later: int = 0) -> Array:
    soonest = world.tick + LEAST_NOTICE_MINUTES
    evening = soonest + (EVENING - clock.minute_of_day(soonest)) % clock.DAY
    return np.full(count, evening + days_later * clock.DAY)


def meeting_place(world: World, hosts: Array, guests: Array) -> Array:
    home, age = world.people.home[hosts], world.people.age
    pub, cafe, park = (places.nearby(world, kind)[home, 0] for kind in ("pub", "cafe", "park"))
    grown = np.minimum(age[hosts], age[guests]) >= ADULT_AGE
    return np.where(grown, np.where(hosts % 2, pub, cafe), park)


def _propose(
    world: World, kind: DecisionKind, askers: Array, asked: Array, pastime: str, place: Array
) -> Array:
    when = next_evening(world, len(askers))
    can = promises.could_keep(world, askers, place, when) & promises.could_keep(world, asked, place, when)
    can &= leanings.sway(world, askers, place[:, None])[1][:, 0] == 0
    number = world.rules.pastime_ids[pastime]
    slot = promises.add(world, asked[can], Stage.PROPOSED, number, place[can], when[can], askers[can])
    questions.ask(world, kind, asked[can], world.tick + MINUTES_TO_ANSWER, slot)
    return can


def invite(world: World, hosts: Array, guests: Array) -> Array:
    """Returns which of them found a time and a place to suggest."""
    return _propose(world, INVITATION, hosts, guests, "meet_up", meeting_place(world, hosts, guests))


def ask_favour(world: World, askers: Array, helpers: Array) -> Array:
    return _propose(world, FAVOUR, askers, helpers, "help_out", world.people.home[askers])


def invite_to_gathering(world: World, residents: Array, terms: Terms) -> None:
    story, place, when = (
        np.full(len(residents), each) for each in (terms.story, terms.place, terms.start_tick)
    )
    is_pub = world.places.kind[place] == world.rules.place_kind_ids["pub"]
    too_young = is_pub & (world.people.age[residents] < ADULT_AGE)
    can = promises.could_keep(world, residents, place, when) & ~too_young
    who, story = residents[can], story[can]
    teller = world.knowledge.heard_from[who, stories.slots(world, who, story)[1]]
    party = world.rules.pastime_ids["party"]
    slot = promises.add(world, who, Stage.PROPOSED, party, place[can], when[can], teller, story)
    questions.ask(world, INVITATION, who, world.tick + 3 * MINUTES_TO_ANSWER, slot)


def call_off(world: World, residents: Array, story: Array) -> None:
    """Those who no longer believe in a gathering drop their promise to go, or the question whether to."""
    table, pending = world.promises, world.questions
    held = table.stage[residents] != Stage.NONE
    row, slot = np.nonzero(held & (table.story[residents] == story[:, None]))
    if not len(row):
        return
    who, slots = residents[row], table.stage.shape[1]
    about_it = np.isin(pending.resident.astype(np.int64) * slots + pending.subject, who * slots + slot)
    pending.keep(~(about_it & (pending.kind == questions.kind_id(world, INVITATION))))
    had_promised = table.stage[who, slot] == Stage.MADE
    table.stage[who, slot] = Stage.NONE
    who, slot = who[had_promised], slot[had_promised]
    table.revised_tick[who] = world.tick
    memory.remember(world, who, memory.Kind.CHANGED_PLAN, 3, place=table.place[who, slot])


def _open_requests(world: World) -> tuple[Array, tuple[Array, Array]]:
    """The rows of the questions that will settle a request, and each one's promise as (resident, slot)."""
    pending = world.questions
    haggle, *others = (questions.known_kind_id(world, kind.name) for kind in (HAGGLE, INVITATION, FAVOUR))
    rows = np.flatnonzero(np.isin(pending.kind, [haggle, *others]))
    # A haggle's subject names the helper and the slot; the others' is the slot alone.
    helper, slot = np.divmod(pending.subject[rows], world.promises.stage.shape[1])
    return rows, (np.where(pending.kind[rows] == haggle, helper, pending.resident[rows]), slot)


def drop(world: World, leaving: Array) -> None:
    """Every promise by or to those who are leaving lapses, with any question about it."""
    table = world.promises
    void = np.isin(table.other, leaving) & (table.story == NOTHING)
    void[leaving] = True
    table.stage[void] = Stage.NONE
    rows, at = _open_requests(world)
    stale = np.zeros(len(world.questions), bool)
    stale[rows] = void[at]
    world.questions.keep(~stale)


def forgotten(world: World) -> Array:
    """Per resident: whether a proposed promise has no open question to settle it. That would be a fault."""
    waiting = world.promises.stage == Stage.PROPOSED
    if waiting.any():
        waiting[_open_requests(world)[1]] = False
    return waiting.max(axis=1)


def _standing(world: World, residents: Array, ticks: Array, slot: Array) -> Array:
    other = world.promises.other[residents, slot]
    return np.where(other == NOBODY, 0, ties.standing(world, residents, other))


def _goodwill(world: World, residents: Array, slot: Array, trait: Trait) -> Array:
    own = 40 + world.people.traits[residents, TRAITS.index(trait)].astype(np.int64)
    repute = 50 + world.civics.standing[world.promises.other[residents, slot]].astype(np.int64)
    return own * repute * np.array([100, 140, 30])[_standing(world, residents, slot, slot)] // 10_000


def _make_binding(world: World, residents: Array, slot: Array) -> None:
    """The asker, if there is one, undertakes to be there too."""
    table = world.promises
    at = residents, slot
    table.stage[at], table.revised_tick[residents] = Stage.MADE, world.tick
    promises.set_reminders(world, residents)
    other, place, pastime = table.other[at], table.place[at], table.pastime[at]
    when = table.tick[at].astype(np.int64)
    to_whom = np.where(table.story[at] == NOTHING, other, NOBODY)
    memory.remember(world, residents, memory.Kind.PROMISED, 4, subject=when, place=place, other=to_whom)
    mood.feel(world, residents[pastime != world.rules.pastime_ids["help_out"]], "looking_forward")
    mutual = (to_whom != NOBODY) & first_occurrences(other)
    mutual[mutual] = promises.could_keep(world, other[mutual].astype(np.int64), place[mutual], when[mutual])
    askers, asked = other[mutual].astype(np.int64), residents[mutual]
    place, when = place[mutual], when[mutual]
    promises.add(world, askers, Stage.MADE, pastime[mutual], place, when, asked)
    table.revised_tick[askers] = world.tick
    memory.remember(world, askers, memory.Kind.PROMISED, 4, subject=when, place=place, other=asked)
    ties.warm(world, askers, asked, world.rules.constants.agreed_liking)


def _turn_down(world: World, residents: Array, slot: Array) -> None:
    table = world.promises
    table.stage[residents, slot] = Stage.NONE
    other = table.other[residents, slot].astype(np.int64)
    personal = (other != NOBODY) & (table.story[residents, slot] == NOTHING) & first_occurrences(other)
    askers, refusers = other[personal], residents[personal]
    pastime = table.pastime[refusers, slot[personal]]
    memory.remember(world, askers, memory.Kind.TURNED_DOWN, 4, subject=pastime, other=refusers)
    mood.feel(world, askers, "turned_down", refusers)
    ties.warm(world, askers, refusers, world.rules.constants.refused_liking)


def _apply(world: World, residents: Array, action: Array, slot: Array, source: Array) -> None:
    table = world.promises
    world.record("reply", residents, asker=table.other[residents, slot], action=action)
    world.chats.reply[residents] = action
    _make_binding(world, residents[action == AGREE], slot[action == AGREE])
    _turn_down(world, residents[action == REFUSE], slot[action == REFUSE])
    # The asker's question is about the helper's slot, so its subject names both.
    helpers, slot = residents[action == BARGAIN], slot[action == BARGAIN]
    askers = table.other[helpers, slot].astype(np.int64)
    subject = helpers * table.stage.shape[1] + slot
    questions.ask(world, HAGGLE, askers, world.tick + MINUTES_TO_ANSWER, subject)


def _apply_haggle(world: World, askers: Array, action: Array, subject: Array, source: Array) -> None:
    helpers, slot = np.divmod(subject, world.promises.stage.shape[1])
    rows = np.flatnonzero((action == AGREE) & first_occurrences(helpers))
    world.promises.stage[helpers, slot] = Stage.NONE
    memory.remember(world, askers, memory.Kind.HAGGLED, 4, subject=action, other=helpers)
    askers, helpers = askers[rows], helpers[rows]
    _make_binding(world, helpers, slot[rows])
    # The price: the asker stands a treat on the evening after.
    place, when = meeting_place(world, helpers, askers), next_evening(world, len(rows), days_later=1)
    can = promises.could_keep(world, askers, place, when) & promises.could_keep(world, helpers, place, when)
    meet_up = world.rules.pastime_ids["meet_up"]
    treat = promises.add(world, askers[can], Stage.PROPOSED, meet_up, place[can], when[can], helpers[can])
    _make_binding(world, askers[can], treat)


def _offer_haggle(world: World, askers: Array, deadlines: Array, subject: Array) -> Options:
    return questions.plain_options(subject, 100, 50)


def _haggler_standing(world: World, askers: Array, ticks: Array, subject: Array) -> Array:
    return ties.standing(world, askers, subject // world.promises.stage.shape[1])


def _outing(world: World, residents: Array, ticks: Array, slot: Array) -> Array:
    return world.promises.story[residents, slot] != NOTHING


def _always(world: World, residents: Array, options: Options) -> Array:
    return options.target != NOWHERE


_ASKER = Facet("asker", lambda world: ties.STANDING_WORDS, _standing)
_HAGGLER = Facet("asker", lambda world: ties.STANDING_WORDS, _haggler_standing)
_OUTING = Facet("outing", lambda world: ("meet up", "a party"), _outing)
INVITATION = questions.register(
    DecisionKind(
        name="invitation",
        wording=lambda world: {AGREE: "accept the invitation", REFUSE: "decline the invitation"},
        facets=(*facets.CHARACTER, facets.MOOD, _ASKER, _OUTING),
        offer=lambda world, who, deadlines, slot: questions.plain_options(
            slot, _goodwill(world, who, slot, "sociable"), 40
        ),
        possible=_always,
        apply=_apply,
    )
)
FAVOUR = questions.register(
    DecisionKind(
        name="favour",
        wording=lambda world: {
            AGREE: "agree to help",
            REFUSE: "refuse to help",
            BARGAIN: "help, but ask for something in return",
        },
        facets=(*facets.CHARACTER, facets.MOOD, _ASKER),
        offer=lambda world, who, deadlines, slot: questions.plain_options(
            slot, _goodwill(world, who, slot, "diligent"), 40, 60
        ),
        possible=_always,
        apply=_apply,
    )
)
HAGGLE = questions.register(
    DecisionKind(
        name="haggle",
        wording=lambda world: {AGREE: "accept the deal", REFUSE: "refuse the deal"},
        facets=(*facets.CHARACTER, facets.MOOD, _HAGGLER),
        offer=_offer_haggle,
        possible=_always,
        apply=_apply_haggle,
    )
)
