"""Expressions and customs arise, are taken up or passed over, and are kept or skipped."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.residents import promises, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import ADULT_AGE, TALKING_AGE
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.social import norms
from citysim_app.world.social.manners import Slot
from citysim_app.world.space import places
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

TAKE_UP, PASS = range(2)
# Customs begin at an hour when most people could keep them.
CUSTOM_HOUR = 19


def begin(world: World, founder: int, slot: Slot, **columns: object) -> int:
    """A way that is already in use is taken up, and not begun a second time."""
    columns["slot"] = slot
    same = holders(world) > 0
    for name, value in columns.items():
        same &= getattr(world.ways, name) == value
    way = int(
        same.argmax() if same.any() else world.ways.append(1, founder=founder, tick=world.tick, **columns)[0]
    )
    world.manners.way[founder, slot], world.manners.rival_lead[founder, slot] = way, 0
    if same.any():
        return way
    experience(world, np.array([founder]), "began_way", what=way)
    text = f"{wording.full_name(world, founder)} has started something new: {wording.way(world, way)}."
    chronicle.note(world, "culture", text, resident=founder)
    return way


def outings(world: World) -> list[int]:
    """The pastimes that can become customs."""
    public = world.rules.place_kind_ids.keys() - {"home"}
    pastimes = enumerate(world.rules.pastimes)
    return [n for n, entry in pastimes if entry.activity == "leisure" and entry.at in public]


def invent(world: World) -> None:
    """Someone who is out this evening makes a habit of it, or comes out with a word of their own."""
    dice = world.draw("coinage", np.arange(5)).tolist()
    if dice[0] % 100 >= world.rules.constants.coinage_percent * (1 + len(world.living) // 20_000):
        return
    slot, doing = Slot(dice[1] % len(Slot)), world.doing
    out = np.flatnonzero(doing.visiting & ~doing.travelling & np.isin(doing.pastime, outings(world)))
    if not len(out):
        return
    flair = simple_kinds.trait(world, out, "curious") + world.draw("inventor", out) % 100
    founder = int(out[flair.argmax()])
    if slot == Slot.CUSTOM:
        pastime, weekday = doing.pastime[founder], clock.weekday(world.tick)
        if not ((world.ways.pastime == pastime) & (world.ways.weekday == weekday))[in_use(world)].any():
            begin(world, founder, slot, pastime=pastime, weekday=weekday, hour=CUSTOM_HOUR)
        return
    parts = read_data("names")["syllables"]
    word = "".join(part[number % len(part)] for part, number in zip(parts, dice[2:], strict=True))
    if word not in world.ways.text:
        begin(world, founder, slot, text=word)


def holders(world: World) -> Array:
    """How many have each way."""
    held = world.manners.way
    return np.bincount(held[held != NOTHING], minlength=len(world.ways))


def in_use(world: World) -> Array:
    return np.flatnonzero(holders(world))


def close_the_day(world: World) -> None:
    if not len(world.ways):
        return
    table, age = world.manners, world.people.age
    _judge_lapses(world)
    needed = np.where(table.way == NOTHING, 2, world.rules.constants.conversion_lead)
    tempted = (table.rival_lead >= needed) & (table.rival != NOTHING)
    who, slot = np.nonzero(tempted & (age >= TALKING_AGE)[:, None])
    table.rival_lead[who, slot] = 0
    simple_kinds.ask(world, FASHION, who, table.rival[who, slot])
    _plan_customs(world)


def _plan_customs(world: World) -> None:
    ways, custom = world.ways, world.manners.way[:, Slot.CUSTOM]
    todays = np.flatnonzero((ways.slot == Slot.CUSTOM) & (ways.weekday == clock.weekday(world.tick)))
    midnight = world.tick - clock.minute_of_day(world.tick)
    for way in np.intersect1d(in_use(world), todays):
        pastime, who = world.rules.pastimes[ways.pastime[way]], np.flatnonzero(custom == way)
        who = who[np.clip(world.people.age[who], *pastime.ages) == world.people.age[who]]
        place = places.nearby(world, pastime.at)[world.people.home[who], 0].astype(np.int64)
        when = np.full(len(who), midnight + int(ways.hour[way]) * clock.HOUR)
        can = promises.could_keep(world, who, place, when)
        can &= world.routines.off_until_tick[who] <= world.tick
        promises.add(world, who[can], promises.Stage.MADE, int(ways.pastime[way]), place[can], when[can])
        world.manners.custom_due[who[can]] = True


def note_kept(world: World, begun: Array) -> None:
    table = world.manners
    due = begun[table.custom_due[begun]]
    if len(due):
        way = table.way[due, Slot.CUSTOM]
        kept = world.doing.pastime[due] == world.ways.pastime[way]
        table.custom_due[due[kept]], table.lapses[due[kept]] = False, 0
        norms.change_standing(world, due[kept], 1)
        world.record("custom", due[kept], way=way[kept], kept=1)


def _judge_lapses(world: World) -> None:
    """A custom is a norm where at least half of one's friends have it."""
    table, custom = world.manners, world.manners.way[:, Slot.CUSTOM]
    missed = np.flatnonzero(table.custom_due & (custom != NOTHING))
    table.custom_due[:] = False
    world.record("custom", missed, way=custom[missed], kept=0)
    friends = ties.is_friendship(world, missed)
    alike = friends & (custom[world.ties.other[missed]] == custom[missed, None])
    noticed = 2 * alike.sum(axis=1) >= np.maximum(friends.sum(axis=1), 1)
    norms.disapprove(world, missed[noticed], alike[noticed])
    experience(world, missed[noticed], "broke_custom", what=custom[missed[noticed]])
    table.lapses[missed] += 1
    lapsed = missed[table.lapses[missed] >= world.rules.constants.lapses_allowed]
    custom[lapsed], table.lapses[lapsed] = NOTHING, 0


def _weigh(world: World, residents: Array, way: Array) -> simple_kinds.Weights:
    has_one = world.manners.way[residents, world.ways.slot[way]] != NOTHING
    young = world.people.age[residents] < ADULT_AGE + 7
    return (10 + simple_kinds.trait(world, residents, "curious")) * (1 + young), np.where(has_one, 150, 80)


def _apply(world: World, residents: Array, action: Array, way: Array) -> None:
    table, residents, way = world.manners, residents[action == TAKE_UP], way[action == TAKE_UP]
    slot = world.ways.slot[way]
    table.way[residents, slot], table.rival_lead[residents, slot] = way, 0
    changed_custom = residents[slot == Slot.CUSTOM]
    table.custom_due[changed_custom], table.lapses[changed_custom] = False, 1
    experience(world, residents, "took_up_way", other=table.rival_from[residents, slot], what=way)


_NOVELTY = simple_kinds.facet(
    "novelty",
    ("a new slang word", "a weekly get-together"),
    lambda world, who, way: world.ways.slot[way] == Slot.CUSTOM,
)
FASHION = simple_kinds.register(
    "fashion", ("take it up too", "ignore it"), (_NOVELTY,), _weigh, _apply, about=wording.way
)
