"""The catalogue of concerns, moves and outcomes in data/lives. docs/lives.md explains how they fit."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.core.clock import HOUR
from citysim_app.world.rules.entry import Entry, Fixed

Role = Literal["one", "other", "third"]
ROLES: tuple[Role, ...] = ("one", "other", "third")
Emote = Literal[
    "talk", "heart", "heartbreak", "anger", "tears", "laugh", "handshake", "money", "whisper", "gift",
    "worry", "star", "no",
]  # fmt: skip
# A memory packs a concern, an outcome and a sum or a detail into one number.
MOST_CONCERNS, MOST_OUTCOMES, LARGEST_WHAT = 256, 2000, 2047
# What stands between the turns of a `says`.
NEXT_TURN = " / "


class Clause(NamedTuple):
    """A condition or an effect, such as `not likes other one` or `concern one feud other`."""

    name: str
    roles: tuple[Role, ...]  # those written, then the rest in their usual order
    written: int  # how many of the roles
    key: str
    amount: int
    negated: bool


@cache
def clauses(text: str) -> tuple[Clause, ...]:
    found = []
    for part in filter(None, map(str.split, text.split(","))):
        negated = part[0] == "not"
        name, *words = part[negated:]
        named = [role for word in words for role in ROLES if role == word]
        numbers = [word for word in words if word.lstrip("+-").isdecimal()]
        key = " ".join(word for word in words if word not in (*ROLES, *numbers))
        roles = (*named, *(role for role in ROLES if role not in named))
        found.append(Clause(name, roles, len(named), key, int(numbers[0]) if numbers else 0, negated))
    return tuple(found)


class Weighed(Fixed):
    weight: int = Field(100, ge=1, le=10_000)
    needs: str = ""  # conditions, all of which must hold
    more: str = ""  # each that holds makes it likelier
    less: str = ""


class Outcome(Weighed):
    text: str = ""  # with none, nothing has happened that is worth telling
    # What each means to say, the other first. One wording, or one for each of the text's.
    says: str = ""
    because: dict[str, str] = Field(default_factory=dict)  # as a reply's, and tried before those
    answer: str = ""  # the other's reply that leads here; with none, luck decides
    stakes: int = Field(4, ge=1, le=10)
    regard: tuple[int, int] = (0, 0)  # one's liking for the other, and the other's for one
    feels: tuple[str, str] = ("", "")  # moods
    then: str = ""  # effects
    unseen: bool = False  # the other does not notice
    stays: bool = False  # the concern goes on
    noted: str = ""  # its kind in the chronicle, where that is not the concern's theme
    # What onlookers carry off or, if it is `whispered`, what the other alone is told.
    story: str = ""
    whispered: bool = False
    untrue: bool = False
    blames: Role | None = None  # whom believers think less of
    stings: str = ""  # the concern that it raises in someone who comes to hear it


class Move(Entry, Weighed):
    approach: str  # the option that the model weighs
    aim: str  # completes "means to"
    says: str = ""  # what each means to say before it is settled, one first and last
    feeling: str = ""
    whom: str = ""  # whom they must meet; see lives/casting.py
    thinks_of: str = ""  # as `whom`, for someone whom they need not meet
    asks: str = ""  # what the other's model is told of it
    at: str = ""  # a kind of place, `home`, `work` or `premises`; empty for wherever the other is
    pastime: str = "call_on"
    hours: tuple[int, int] = (8, 22)
    once: bool = False  # for one concern
    excuses_work: bool = False
    guests: bool = False
    private: bool = False  # not for the newspaper
    emote: Emote = "talk"
    outcomes: tuple[Outcome, ...] = Field(min_length=1)


class Concern(Entry):
    area: Literal["love", "family", "friendship", "money", "work", "health", "ambition", "town"]
    theme: str  # the kind of arc
    title: str  # of an arc that turns on it
    text: str  # as the inspector puts it
    situation: str = ""  # for the model, where the text will not do without its names
    matter: str = ""  # completes "told me that"; with none, they never speak of it
    says: str = ""  # how they put it to someone else, in the present
    feeling: str
    stakes: int = Field(5, ge=1, le=10)
    ages: tuple[int, int] = (18, 200)
    about: str = ""  # `dollars`, or a group of details
    moves: tuple[str, ...] = Field(min_length=1, max_length=31)
    steps: int = 0
    goal: str = ""  # for a long goal that a user can give, what it is in a few words
    whim: bool = False  # it is only ever the player's idea; see whims.toml
    hidden: bool = False  # it has not dawned on them yet
    rest_hours: int = Field(20, ge=0)  # before they think about it again
    days: int = Field(14, ge=1)
    holds: str = ""  # conditions; it is over when one fails
    believes: str = ""  # what they take to be so, which is true if `truth` holds
    truth: str = ""
    # How it begins, when no scene raises it.
    begins: str = ""
    raised_by: tuple[str, ...] = ()  # experiences
    follows: str = ""  # concerns that are taken to be its cause, each one's own unless a role is named
    arises: int = Field(0, ge=0, le=100_000)  # a day, for 100,000 who meet its needs
    during: str = ""  # a pastime; it then arises only for those at it, and that often each hour
    paced_by: Literal["drama", "courtship", "disputes"] = "drama"
    welcome: bool = False  # it is no trouble, so the storyteller may offer it after some
    opens: bool = False  # a town can start with it
    whom: str = ""
    third: str = ""
    needs: str = ""
    in_person: bool = False
    then: str = ""
    # How it ends, when no scene ends it.
    lapses: str = ""  # once its days are up
    passes: str = ""  # once it no longer holds
    ended_by: dict[str, str] = Field(default_factory=dict)  # experiences, and how each is told

    @property
    def own_texts(self) -> tuple[str, ...]:
        """A beat that no scene made is numbered -1, -2, ... by its place here."""
        return self.begins, self.lapses, self.passes, *self.ended_by.values()


class Reply(Entry):
    emote: Emote
    # Conditions, and the reason that each gives them. The first that holds is an outcome's {why}.
    because: dict[str, str] = Field(default_factory=dict)


class Detail(Entry):
    group: str
    at: str = ""  # the kind of place that goes with it


class MoveColumns:
    """The moves as arrays, to be indexed by many errands at once."""

    def __init__(self, moves: tuple[Move, ...], pastime_ids: dict[str, int]) -> None:
        self.meets = np.array([bool(move.whom) for move in moves])
        self.has_venue = np.array([bool(move.at) for move in moves])
        self.is_outing = self.meets & self.has_venue
        self.excuses_work = np.array([move.excuses_work for move in moves])
        self.has_guests = np.array([move.guests for move in moves])
        self.is_at_work = np.array([move.at == "work" for move in moves])
        self.needs_reply = np.array([bool(move.outcomes[0].answer) for move in moves])
        # The most that can come of it. 0 if it is done alone, or may go unnoticed, and so is not talked over.
        self.spoken_stakes = self.meets * np.array(
            [
                max(each.stakes * bool(each.text) for each in move.outcomes)
                * (not any(each.unseen for each in move.outcomes))
                for move in moves
            ]
        )
        self.pastime = np.array([pastime_ids[move.pastime] for move in moves])
        self.earliest, self.latest = np.array([move.hours for move in moves]).T


def _numbered(entries: tuple[Entry, ...]) -> dict[str, int]:
    return {entry.key: number for number, entry in enumerate(entries)}


class OutcomeColumns:
    """The outcomes of all moves in turn, as arrays."""

    def __init__(self, moves: tuple[Move, ...], mood_ids: dict[str, int]) -> None:
        entries = [outcome for move in moves for outcome in move.outcomes]
        self.move = np.repeat(np.arange(len(moves)), [len(move.outcomes) for move in moves])
        self.stakes = np.array([each.stakes * bool(each.text) for each in entries])  # 0 with nothing to tell
        self.stays = np.array([each.stays for each in entries])
        self.unseen = np.array([each.unseen for each in entries])
        self.has_story = np.array([bool(each.story) for each in entries])
        self.regard = np.array([each.regard for each in entries])
        self.feels = np.array([[mood_ids.get(key, NOTHING) for key in each.feels] for each in entries])


class LifeIndex:
    """Look-ups over the catalogue. An array by concern has a last entry for an empty slot."""

    def __init__(
        self,
        concerns: tuple[Concern, ...],
        moves: tuple[Move, ...],
        approaches: tuple[Entry, ...],
        replies: tuple[Reply, ...],
        details: tuple[Detail, ...],
    ) -> None:
        self.concern_ids, self.move_ids = _numbered(concerns), _numbered(moves)
        self.approach_ids, self.detail_ids = _numbered(approaches), _numbered(details)
        self.outcomes = [outcome for move in moves for outcome in move.outcomes]
        self.move_of_outcome = [number for number, move in enumerate(moves) for _ in move.outcomes]
        self.first_outcomes = [self.move_of_outcome.index(number) for number in range(len(moves))]
        reply_ids = _numbered(replies) | {"": NOTHING}
        self.replies_to = [np.array([reply_ids[each.answer] for each in move.outcomes]) for move in moves]
        groups = np.array([detail.group for detail in details])
        self.detail_groups = {group: np.flatnonzero(groups == group) for group in groups.tolist()}
        self.stakes = np.array([entry.stakes for entry in concerns] + [0])
        self.is_whim = np.array([entry.whim for entry in concerns] + [False])
        self.openness = np.array([entry.stakes * bool(entry.matter) for entry in concerns] + [0])
        self.sorts = np.array([entry.about for entry in concerns] + [""])
        self.steps = np.array([entry.steps for entry in concerns] + [0])
        self.rest_minutes = np.array([entry.rest_hours * HOUR for entry in concerns] + [0])
        self.most_moves = max(len(entry.moves) for entry in concerns)
        self.move_bits = np.zeros((len(concerns) + 1, len(moves)), np.int32)
        self.touched_by: dict[str, list[int]] = {}
        for number, entry in enumerate(concerns):
            self.move_bits[number, [self.move_ids[key] for key in entry.moves]] = 1 << np.arange(
                len(entry.moves)
            )
            for experience in dict.fromkeys([*entry.raised_by, *entry.ended_by]):
                self.touched_by.setdefault(experience, []).append(number)
