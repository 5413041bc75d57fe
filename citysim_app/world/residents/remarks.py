"""What was said in a chat: packed into a memory's subject, and read back as a sentence."""

from enum import IntFlag

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.rules.catalogue import Favour, Pastime
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

# A subject holds a row of a catalogue, plus this times a detail.
DETAIL = 1 << 16


class Views(IntFlag):
    """The detail of a topic that was aired. Quarrels in older worlds have none."""

    KNOWN = 1
    I_BEGAN = 2
    I_APPROVE = 4
    THEY_APPROVE = 8


class Asking(IntFlag):
    """A request's subject, to which ASKINGS times its place is added."""

    I_ASKED = 1
    FAVOUR = 2


ASKINGS = 4
# A request's subject also holds this times its favour. Older worlds knew only the first.
FAVOURS = 1 << 24
_PARTS_OF_A_LIFE = {
    **dict.fromkeys(("childhood", "upbringing"), "childhood"),
    **dict.fromkeys(("job", "old_job"), "working life"),
    **dict.fromkeys(("partner", "old_love"), "courting days"),
    "youth": "younger days",
    "loss": "bereavement",
}


_KNOWN, _I_BEGAN, _I_APPROVE, _THEY_APPROVE = map(int, Views)


@anywhere
def of_views(world: World, who: int, other: int, topic: int, began: bool) -> int:
    mine, theirs = world.opinions.of_topic[who, topic] >= 0, world.opinions.of_topic[other, topic] >= 0
    return topic + DETAIL * (_KNOWN + began * _I_BEGAN + mine * _I_APPROVE + theirs * _THEY_APPROVE)


def of_request(place: Array, asking: Asking, favour: Array | int = 0) -> Array:
    return place.astype(np.int64) * ASKINGS + int(asking) + favour * FAVOURS


def places_asked(subjects: Array) -> Array:
    return subjects % FAVOURS // ASKINGS


def favours_at(world: World, homes: Array, tick: int) -> Array:
    """What needs doing in each home on that day."""
    keys = homes.astype(np.int64) + clock.day_number(tick) * FAVOURS
    return world.draw_for_life("favour", keys) % len(world.rules.favours)


def favour_at(world: World, home: int, tick: int) -> Favour:
    return world.rules.favours[favours_at(world, np.array([home]), tick)[0]]


def doing(world: World, pastime: Pastime, place: int, tick: int) -> str:
    """Completes "... is"."""
    name = wording.place_name(world, place)
    is_favour = pastime.key == "help_out"
    return (
        f"{favour_at(world, place, tick).doing} at {name}" if is_favour else wording.fill(pastime.doing, name)
    )


def past_told(world: World, entry: int, teller: int, listener: int, me: int = NOBODY) -> str:
    """Completes "told" or "tells"."""
    whom = (
        "me"
        if listener == me
        else (wording.given_name if me == NOBODY else wording.full_name)(world, listener)
    )
    whose = "my" if teller == me else "her" if world.people.female[teller] else "his"
    return f"{whom} about {whose} {_PARTS_OF_A_LIFE.get(world.rules.pasts[entry].part, 'past')}"


def reminiscence(world: World, resident: int, subject: int, other: int) -> str:
    entry, i_told = divmod(subject, 2)
    if i_told:
        return f"I told {past_told(world, entry, resident, other, resident)}."
    return f"{wording.full_name(world, other)} told {past_told(world, entry, other, resident, resident)}."


def view(world: World, topic: int, approves: bool) -> str:
    entry = world.rules.topics[topic]
    return (entry.praise or f"{entry.key} is good") if approves else entry.complaint or f"{entry.key} is bad"


def _pronouns(world: World, resident: int) -> tuple[str, str]:
    return ("she", "her") if world.people.female[resident] else ("he", "him")


def opinion(world: World, subject: int, other: int) -> str:
    views, topic = divmod(subject, DETAIL)
    mine, theirs = bool(views & Views.I_APPROVE), bool(views & Views.THEY_APPROVE)
    name, they = wording.full_name(world, other), _pronouns(world, other)[0]
    if views & Views.I_BEGAN:
        reply = f"and {they} agreed" if mine == theirs else f"but {they} disagreed"
        return f"I told {name} that I think {view(world, topic, mine)}, {reply}."
    reply = "and I agreed" if mine == theirs else "but I disagreed"
    return f"{name} told me that {they} thinks {view(world, topic, theirs)}, {reply}."


def quarrel(world: World, subject: int, other: int) -> str:
    views, topic = divmod(subject, DETAIL)
    opening = f"I quarrelled with {wording.full_name(world, other)}"
    # Two can fall out over how much they like a thing.
    if bool(views & Views.I_APPROVE) == bool(views & Views.THEY_APPROVE):
        return f"{opening} about {world.rules.topics[topic].key}."
    return f"{opening}, who thinks {view(world, topic, bool(views & Views.THEY_APPROVE))}."


def request(world: World, subject: int, other: int) -> str:
    favour, (place, asking) = world.rules.favours[subject // FAVOURS], divmod(subject % FAVOURS, ASKINGS)
    name, where = wording.full_name(world, other), wording.place_name(world, place)
    whom = "me" if asking & Asking.I_ASKED else _pronouns(world, other)[1]
    what = f"help {whom} {favour.key}" if asking & Asking.FAVOUR else f"meet {whom} at {where}"
    return f"I asked {name} to {what}." if asking & Asking.I_ASKED else f"{name} asked me to {what}."
