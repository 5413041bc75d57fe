"""One resident's recent doings and chats, from the journal."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from citysim_app.errors import odd_values_refused
from citysim_app.history.archive import Archive, Branch
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import memory
from citysim_app.world.social import conversation
from citysim_app.world.social.conversation import Act
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.outlook import Stint


@dataclass(frozen=True)
class Turn:
    """What one side did in a chat."""

    conversation: int
    tick: int
    place: int
    speaker: int
    listener: int
    act: Act
    subject: int


@dataclass(frozen=True)
class Diary:
    stints: tuple[Stint, ...] = ()
    turns: tuple[Turn, ...] = ()
    until_tick: int = -1  # autosave had stored no more


@dataclass(frozen=True)
class Chat:
    conversation: int
    tick: int
    partner: int
    place: int
    facts: tuple[str, ...]  # what passed, never in a model's words
    lines: tuple[memory.Line, ...]


def _rows(
    archive: Archive, branch: Branch, kind: str, resident: int, since: int, until: int
) -> Iterator[dict[str, int]]:
    """Those that involve the resident, newest first, back to the chunk that holds `since`."""
    for chunk in archive.journal(branch, kind, newest_first_from=until):
        involved: Array = (chunk["resident"] == resident) | (chunk.get("listener", -1) == resident)
        for row in np.flatnonzero(involved & (chunk["tick"] <= until))[::-1]:
            yield {name: int(values[row]) for name, values in chunk.items()}
        if chunk["tick"].min(initial=until) < since:
            return


@odd_values_refused("read that resident's day")
def read_diary(archive: Archive, branch: Branch, resident: int, since: int, until: int) -> Diary:
    """Oldest first, and empty unless the journal follows them. It reads only the file, so any thread may."""
    stored = next((each.head_tick for each in archive.branches() if each.id == branch.id), 0)
    end = until = min(until, stored)
    stints = []
    for row in _rows(archive, branch, "activity", resident, since, until):
        if row["tick"] < end:
            stints.append(Stint(row["tick"], end, row["pastime"], row["place"]))
        end = row["tick"]
    turns = [
        Turn(
            row["conversation"],
            row["tick"],
            row["place"],
            row["resident"],
            row["listener"],
            Act(row["act"]),
            row["subject"],
        )
        for row in _rows(archive, branch, "talk", resident, since, until)
    ]
    return Diary(tuple(reversed(stints)), tuple(reversed(turns)), until)


@odd_values_refused("read that resident's chats")
def chats_of(world: World, resident: int, diary: Diary) -> list[Chat]:
    """Newest first: those that they remember, and those in the diary."""
    chats, facts = dict[tuple[int, int], tuple[int, int]](), dict[tuple[int, int], list[str]]()
    recalled: dict[tuple[int, int], list[str]] = {}
    for each in memory.recollect(world, resident):
        if each.conversation != NOTHING:
            chats.setdefault((each.conversation, each.other), (each.tick, each.place))
            recalled.setdefault((each.conversation, each.other), []).append(each.text)
    for turn in (turn for turn in diary.turns if turn.tick <= world.tick):
        key = turn.conversation, turn.listener if turn.speaker == resident else turn.speaker
        if turn.speaker == resident:
            chats.setdefault(key, (turn.tick, turn.place))
        # While the past is shown, a story of that very minute may not exist yet.
        if turn.act != Act.LISTENS and (turn.act != Act.TELLS_NEWS or turn.subject < len(Stories(world))):
            summary = conversation.summary(world, turn.speaker, turn.listener, turn.act, turn.subject)
            facts.setdefault(key, []).append(summary)
    found = []
    for (number, other), (tick, place) in chats.items():
        lines = tuple(line for line in memory.transcript(world, number) if line.speaker in (resident, other))
        passed = facts.get((number, other)) or recalled.get((number, other), [])
        found.append(Chat(number, tick, other, place, tuple(passed), lines))
    return sorted(found, key=lambda chat: -chat.tick)
