"""What was said in a chat: packed into a memory's subject, and read back as a sentence."""

from enum import IntFlag

import numpy as np

from citysim_app.world.core.arrays import Array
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


def of_views(world: World, residents: Array, others: Array, topic: Array, began: Array) -> Array:
    held = world.opinions.of_topic
    mine, theirs = held[residents, topic] >= 0, held[others, topic] >= 0
    views = began * int(Views.I_BEGAN) + mine * int(Views.I_APPROVE) + theirs * int(Views.THEY_APPROVE)
    return topic + DETAIL * (views + int(Views.KNOWN))


def of_request(place: Array, asking: Asking) -> Array:
    return place.astype(np.int64) * ASKINGS + int(asking)


def _view(world: World, topic: int, approves: bool) -> str:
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
        return f"I told {name} that I think {_view(world, topic, mine)}, {reply}."
    reply = "and I agreed" if mine == theirs else "but I disagreed"
    return f"{name} told me that {they} thinks {_view(world, topic, theirs)}, {reply}."


def quarrel(world: World, subject: int, other: int) -> str:
    views, topic = divmod(subject, DETAIL)
    opening = f"I quarrelled with {wording.full_name(world, other)}"
    # Two can fall out over how much they like a thing.
    if bool(views & Views.I_APPROVE) == bool(views & Views.THEY_APPROVE):
        return f"{opening} about {world.rules.topics[topic].key}."
    return f"{opening}, who thinks {_view(world, topic, bool(views & Views.THEY_APPROVE))}."


def request(world: World, subject: int, other: int) -> str:
    place, asking = divmod(subject, ASKINGS)
    name, where = wording.full_name(world, other), wording.place_name(world, place)
    whom = "me" if asking & Asking.I_ASKED else _pronouns(world, other)[1]
    what = f"help {whom} move some furniture" if asking & Asking.FAVOUR else f"meet {whom} at {where}"
    return f"I asked {name} to {what}." if asking & Asking.I_ASKED else f"{name} asked me to {what}."
