"""Invitations, favours and haggling. A request is a proposed promise, which the one asked decides on."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, mood, promises, stories, ties
from citysim_app.world.residents.promises import Stage
from citysim_app.world.rules.rulebook import ADULT_AGE, TRAITS, Trait
from citysim_app.world.space import places
from citysim_app.world.state.world import World

AGREE, REFUSE, BARGAIN = range(3)
MINUTES_TO_ANSWER = 4
EVENING = 18 * clock.HOUR + 30
LEAST_NOTICE_MINUTES = 2 * clock.HOUR


def _next_evening(world: World, count: int, days_later: int = 0) -> Array:
    soonest = world.tick + LEAST_NOTICE_MINUTES
    return np.full(
        count, soonest + (EVENING - clock.minute_of_day(soonest)) % clock.DAY + days_later * clock.DAY
    )


def _meeting_place(world: World, hosts: Array, guests: Array) -> Array:
    home, grown = (
        world.people.home[hosts],
        np.minimum(world.people.age[hosts], world.people.age[guests]) >= ADULT_AGE,
    )
    pub_or_cafe = np.where(
        hosts % 2, places.nearby(world, "pub")[home, 0], places.nearby(world, "cafe")[home, 0]
    )
    return np.where(grown, pub_or_cafe, places.nearby(world, "park")[home, 0])


def _propose(
    world: World, kind: DecisionKind, askers: Array, asked: Array, pastime: str, place: Array
) -> Array:
    when = _next_evening(world, len(askers))
    can = promises.could_keep(world, askers, place, when) & promises.could_keep(world, asked, place, when)
    can &= stories.sway(world, askers, place[:, None])[1][:, 0] == 0
    slot = promises.add(
        world,
        asked[can],
        Stage.PROPOSED,
        world.rules.pastime_ids[pastime],
        place[can],
        when[can],
        askers[can],
    )
    questions.ask(world, kind, asked[can], world.tick + MINUTES_TO_ANSWER, slot)
    return can


def invite(world: World, hosts: Array, guests: Array) -> Array:
    """Returns which of them found a time and a place to suggest."""
    return _propose(world, INVITATION, hosts, guests, "meet_up", _meeting_place(world, hosts, guests))


def ask_favour(world: World, askers: Array, helpers: Array) -> Array:
    return _propose(world, FAVOUR, askers, helpers, "help_out", world.people.home[askers])


def invite_to_gathering(world: World, residents: Array, story: Array) -> None:
    place, when = world.stories.place[story], world.stories.gathering_tick[story].astype(np.int64)
    is_pub = world.places.kind[place] == world.rules.place_kind_ids["pub"]
    can = promises.could_keep(world, residents, place, when) & ~(
        is_pub & (world.people.age[residents] < ADULT_AGE)
    )
    who, story = residents[can], story[can]
    teller = world.knowledge.heard_from[who, stories.slots(world, who, story)[1]]
    slot = promises.add(
        world, who, Stage.PROPOSED, world.rules.pastime_ids["party"], place[can], when[can], teller, story
    )
    questions.ask(world, INVITATION, who, world.tick + 3 * MINUTES_TO_ANSWER, slot)


def call_off(world: World, residents: Array, story: Array) -> None:
    """Those who no longer believe in a gathering drop their promise to go, or the question whether to."""
    table, pending = world.promises, world.questions
    row, slot = np.nonzero(
        (table.story[residents] == story[:, None]) & (table.stage[residents] != Stage.NONE)
    )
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


def drop(world: World, leaving: Array) -> None:
    """Every promise by or to those who are leaving lapses, with any question about it."""
    table, pending = world.promises, world.questions
    void = np.isin(table.other, leaving) & (table.story == NOTHING)
    void[leaving] = True
    table.stage[void] = Stage.NONE
    asked, favour, haggle = (
        pending.kind == questions.known_kind_id(world, kind.name) for kind in (INVITATION, FAVOUR, HAGGLE)
    )
    stale = np.zeros(len(pending), bool)
    stale[asked | favour] = void[pending.resident[asked | favour], pending.subject[asked | favour]]
    stale[haggle] = void.ravel()[pending.subject[haggle]]
    pending.keep(~stale)


def forgotten(world: World) -> Array:
    """Per resident: whether a proposed promise has no open question to settle it. That would be a fault."""
    pending, waiting = world.questions, world.promises.stage == Stage.PROPOSED
    if waiting.any():
        asked, favour, haggle = (
            pending.kind == questions.known_kind_id(world, kind.name) for kind in (INVITATION, FAVOUR, HAGGLE)
        )
        waiting[pending.resident[asked | favour], pending.subject[asked | favour]] = False
        waiting[np.divmod(pending.subject[haggle], waiting.shape[1])] = False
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
    other, place, when, pastime = (
        table.other[at],
        table.place[at],
        table.tick[at].astype(np.int64),
        table.pastime[at],
    )
    memory.remember(
        world,
        residents,
        memory.Kind.PROMISED,
        4,
        subject=when,
        place=place,
        other=np.where(table.story[at] == NOTHING, other, NOBODY),
    )
    mood.feel(world, residents[pastime != world.rules.pastime_ids["help_out"]], "looking_forward")
    mutual = (other != NOBODY) & (table.story[at] == NOTHING) & first_occurrences(other)
    mutual[mutual] = promises.could_keep(world, other[mutual].astype(np.int64), place[mutual], when[mutual])
    askers, asked = other[mutual].astype(np.int64), residents[mutual]
    promises.add(world, askers, Stage.MADE, pastime[mutual], place[mutual], when[mutual], asked)
    table.revised_tick[askers] = world.tick
    memory.remember(
        world, askers, memory.Kind.PROMISED, 4, subject=when[mutual], place=place[mutual], other=asked
    )
    ties.warm(world, askers, asked, world.rules.constants.agreed_liking)


def _turn_down(world: World, residents: Array, slot: Array) -> None:
    table = world.promises
    table.stage[residents, slot] = Stage.NONE
    other = table.other[residents, slot].astype(np.int64)
    personal = (other != NOBODY) & (table.story[residents, slot] == NOTHING) & first_occurrences(other)
    askers, refusers = other[personal], residents[personal]
    memory.remember(
        world,
        askers,
        memory.Kind.TURNED_DOWN,
        4,
        subject=table.pastime[residents, slot][personal],
        other=refusers,
    )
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
    questions.ask(
        world, HAGGLE, askers, world.tick + MINUTES_TO_ANSWER, helpers * table.stage.shape[1] + slot
    )


def _apply_haggle(world: World, askers: Array, action: Array, subject: Array, source: Array) -> None:
    helpers, slot = np.divmod(subject, world.promises.stage.shape[1])
    rows = np.flatnonzero((action == AGREE) & first_occurrences(helpers))
    world.promises.stage[helpers, slot] = Stage.NONE
    memory.remember(world, askers, memory.Kind.HAGGLED, 4, subject=action, other=helpers)
    askers, helpers = askers[rows], helpers[rows]
    _make_binding(world, helpers, slot[rows])
    # The price: the asker stands a treat on the evening after.
    place, when = _meeting_place(world, helpers, askers), _next_evening(world, len(rows), days_later=1)
    can = promises.could_keep(world, askers, place, when) & promises.could_keep(world, helpers, place, when)
    treat = promises.add(
        world,
        askers[can],
        Stage.PROPOSED,
        world.rules.pastime_ids["meet_up"],
        place[can],
        when[can],
        helpers[can],
    )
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
INVITATION = questions.register(
    DecisionKind(
        name="invitation",
        wording=lambda world: {AGREE: "accept the invitation", REFUSE: "decline the invitation"},
        facets=(
            *facets.CHARACTER,
            facets.MOOD,
            _ASKER,
            Facet("outing", lambda world: ("meet up", "a party"), _outing),
        ),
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
        facets=(
            *facets.CHARACTER,
            facets.MOOD,
            Facet("asker", lambda world: ties.STANDING_WORDS, _haggler_standing),
        ),
        offer=_offer_haggle,
        possible=_always,
        apply=_apply_haggle,
    )
)
