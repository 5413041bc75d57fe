"""Chats, lines and thoughts, and the questions that await the model."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import promises, remarks
from citysim_app.world.social.conversation import Act
from citysim_app.world.state.world import Source, World
from citysim_app.world.views.many import Many, Shown


class Part:
    """A resident's part in their latest chat."""

    def __init__(self, world: World, resident: int) -> None:
        chats = world.chats
        self.partner, self.conversation = int(chats.partner[resident]), int(chats.conversation[resident])
        self.act, self.subject = Act(chats.act[resident]), int(chats.subject[resident])
        self.reply = int(chats.reply[resident])
        self.minutes_left = int(chats.until_tick[resident]) - world.tick


class Line(NamedTuple):
    conversation: int
    speaker: int
    tick: int
    text: str
    in_a_scene: bool
    recited: bool


def latest_lines(world: World, count: int) -> list[Line]:
    """Of those that were written as they were said."""
    table = world.lines
    columns = table.conversation, table.speaker, table.tick, table.text, table.lasts, table.recited
    rows = np.flatnonzero(~table.is_late)[-count:]
    return list(map(Line, *(column[rows].tolist() for column in columns)))


def is_in_words(world: World, conversation: int) -> bool:
    return conversation in world.lines.conversation


def favour_asked_of(world: World, resident: int) -> str:
    """The one that awaits their answer, if any does. Completes "help"."""
    table = world.promises
    is_asked = table.stage[resident] == promises.Stage.PROPOSED
    for slot in np.flatnonzero(is_asked & (table.pastime[resident] == world.rules.pastime_ids["help_out"])):
        return remarks.favour_at(world, int(table.place[resident, slot]), int(table.tick[resident, slot])).key
    return ""


def ready_speakers(world: World) -> Array:
    """Those with something to say in a chat under way. A request must have its reply first."""
    chats = world.chats
    speakers = np.flatnonzero((chats.until_tick > world.tick) & (chats.act != Act.LISTENS))
    is_request = np.isin(chats.act[speakers], (Act.INVITES, Act.ASKS_A_FAVOUR))
    return speakers[~(is_request & (chats.reply[chats.partner[speakers]] < 0))]


def thoughts_since(world: World, tick: int, most: int) -> dict[int, str]:
    """By resident, the last of their own among that many latest."""
    table = world.thoughts
    rows = np.flatnonzero(table.tick >= tick)[-most:]
    return dict(zip(table.resident[rows].tolist(), table.text[rows], strict=True))


class Questions(Many):
    """The open ones, by row."""

    id = Shown(lambda world: world.questions.id)
    kind = Shown(lambda world: world.questions.kind)
    resident = Shown(lambda world: world.questions.resident)
    deadline_tick = Shown(lambda world: world.questions.deadline_tick)
    first_target = Shown(lambda world: world.questions.target[:, 0])
    offers_a_choice = Shown(lambda world: world.questions.prior[:, 1] > 0)
    _source = Shown(lambda world: world.questions.source)

    @property
    def answered(self) -> Array:
        return self._source == Source.DELIBERATE
