"""Which residents and places a sentence names. No model is needed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citysim_app.text import folded
from citysim_app.world.core.arrays import Array
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World

LONGEST_NAME_WORDS = 8
# Scripts without spaces are split into single characters.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])[^\W_]|[\u0300-\u036f\u0900-\u0dff])+")
# Grammar, by which "Rose is" is told from "prices rose", and "Will has" from "Will the".
_BEFORE_A_THING = frozenset(("a", "an", "the", "my", "your", "our", "their", "no", "some", "every", "next"))
_BEFORE_A_DATE = frozenset(("in", "until", "till", "since", "last", "this", "early", "late"))
_BEFORE_A_PLACE = frozenset(("at", "in", "near", "into", "over", "outside"))
_BEFORE_A_PERSON = frozenset(("tell", "ask", "marry", "loves", "hates", "mr", "mrs", "ms", "dr"))
_AFTER_A_PERSON = frozenset(("and", "is", "was", "has", "had", "did", "does", "will", "can", "got", "just"))
_PAST = re.compile(r".+ed|stole|won|lost|fell|broke|left|gave|took|hit|made|saw|said|told|ran|went|found")
_ALSO_ASK = frozenset(("will", "may", "can", "do"))
_SUBJECTS = frozenset(("i", "you", "he", "she", "it", "we", "they", "that", "who"))
_MONTHS = frozenset(("march", "april", "may", "june", "july", "august"))

_Key = tuple[str, ...]


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` is the name, without a possessive's ending. It is a resident's or a place's."""

    start: int
    end: int
    resident: int | None = None
    place: int | None = None
    ambiguous: bool = False  # others go by the same words


class _Word(NamedTuple):
    start: int
    end: int
    text: str  # folded
    capital: bool
    opens: bool  # a sentence
    joined: bool  # to the word before, by no more than a name may hold


def _key(name: str) -> _Key:
    return tuple(_WORD.findall(folded(name)))


@cache
def _everyday() -> frozenset[str]:
    """Names that are also ordinary words."""
    return frozenset(Path(__file__).with_name("everyday_names.txt").read_text(encoding="utf-8").split())


@lru_cache(2)
def _name_index(names: tuple[str, ...]) -> dict[_Key, list[int]]:
    index = defaultdict(list)
    for number, name in enumerate(names):
        index[_key(name)].append(number)
    return dict(index)


@lru_cache(2)
def _place_index(names: tuple[str, ...]) -> dict[str, list[int]]:
    """By first word. A large city has too many addresses to split them all."""
    index = defaultdict(list)
    for place, name in enumerate(names):
        if not name.isascii():
            name = folded(name)
        if first := _WORD.search(name.lower().removeprefix("the ")):
            index[first[0]].append(place)
    return dict(index)


@lru_cache(2)
def _streets(names: tuple[str, ...]) -> set[_Key]:
    return set(map(_key, {name.partition(" ")[2] for name in names if name[:1].isdigit()}))


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    for found in _WORD.finditer(text):
        gap = text[words[-1].end : found.start()] if words else "."
        opens, joined = bool(re.search(r'[.!?:"“]', gap)), gap.strip() in ("", "-", "'", "\u2019", "&")
        words.append(_Word(*found.span(), folded(found[0]), found[0][0].isupper(), opens, joined))
    return words


class _Sentence:
    def __init__(self, world: World, text: str, near: int | None) -> None:
        self._world, self._near, self.words = world, near, _words(text)
        self._names = _name_index(tuple(world.names.text))
        self._places = _place_index(addresses := tuple(world.places.name))
        self._streets = _streets(addresses)
        # In a headline, or in shouting, a capital says nothing.
        long_words = [word.capital for word in self.words if len(word.text) > 3 and not word.opens]
        self._capitals_tell = len(long_words) < 2 or not all(long_words)
        self._capitals_tell &= not text.isupper()
        self._is_a_question = "?" in text

    def _text(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def _run(self, at: int) -> _Key:
        """The words from there on that could be one name."""
        end = at + 1
        while end < min(len(self.words), at + LONGEST_NAME_WORDS) and self.words[end].joined:
            end += 1
        return tuple(word.text for word in self.words[at:end])

    def _stands_out(self, at: int) -> bool:
        return self.words[at].capital and self._capitals_tell and not self.words[at].opens

    def _is_used_as_a_name(self, at: int) -> bool:
        word, before, after = self.words[at], self._text(at - 1), self._text(at + 1)
        if word.text not in _everyday() and (len(word.text) > 2 or word.text[0] >= "\u3040"):
            return word.capital or before not in _BEFORE_A_THING
        is_a_date = word.text in _MONTHS and (before in _BEFORE_A_DATE or after[:1].isdigit())
        if before in _BEFORE_A_THING or is_a_date or after == "t":
            return False
        if self._stands_out(at):
            return True
        if word.opens:
            acts = after in _AFTER_A_PERSON or after == "s" or bool(_PAST.fullmatch(after))
            is_a_verb = after.endswith("s") and not after.endswith(("ss", "us", "is"))
            asks = word.text in _ALSO_ASK and self._is_a_question
            return len(word.text) > 2 and (acts or (word.capital and is_a_verb and not asks))
        is_listed = before == "and" and word.text not in _ALSO_ASK and (self._text(at - 2),) in self._names
        return before in _BEFORE_A_PERSON or (is_listed and self._is_used_as_a_name(at - 2))

    def residents(self, at: int) -> tuple[int, Array]:
        """How many words the longest name from there has, and who bears it."""
        people, run = self._world.people, self._run(at)
        for length in range(len(run), 0, -1):
            # "It may snow" is not about May Snow.
            is_a_phrase = (
                run[0] in _ALSO_ASK and not self.words[at].capital and self._text(at - 1) in _SUBJECTS
            )
            for cut in range(1, 1 if is_a_phrase else length):
                first, last = self._names.get(run[:cut]), self._names.get(run[cut:length])
                if first and last:
                    bear = np.isin(people.given_name, first) & np.isin(people.family_name, last)
                    if len(found := np.flatnonzero(bear & people.present)):
                        return length, found
            if (name := self._names.get(run[:length])) and (length > 1 or self._is_used_as_a_name(at)):
                for column in (people.given_name, people.family_name):
                    if len(found := np.flatnonzero(np.isin(column, name) & people.present)):
                        return length, found
        return 0, np.zeros(0, np.int64)

    def places(self, at: int) -> tuple[int, list[int], bool]:
        """As `residents`, and whether that is the whole name. "The Copper Kettle" will do for a cafe."""
        table, run, found = self._world.places, self._run(at), defaultdict(list)
        for place in self._places.get(run[0], ()):
            name = _key(table.name[place])
            name = name[name[0] == "the" :]
            shared = next(
                (n for n, pair in enumerate(zip(name, run, strict=False)) if pair[0] != pair[1]), None
            )
            shared = min(len(name), len(run)) if shared is None else shared
            is_whole = shared == len(name)
            is_its_kind = "_".join(name[:shared]) == self._world.rules.place_kinds[table.kind[place]].key
            is_clear = shared > 1 or (not is_its_kind and (is_whole or self._stands_out(at)))
            if table.standing[place] and is_clear and (is_whole or not table.beds[place]):
                found[shared, is_whole].append(place)
        length, is_whole = max(found, default=(0, False))
        return length, found[length, is_whole], is_whole

    def _likeliest(self, residents: Array) -> int:
        """Someone whom the hearer knows best, or else an adult."""
        world = self._world
        rank = (world.people.age[residents] >= ADULT_AGE).astype(np.int64)
        if self._near is not None:
            known = world.ties.other[self._near] == residents[:, None]
            rank += 2 * (known * (1 + np.abs(world.ties.strength[self._near].astype(np.int64)))).sum(axis=1)
            rank[residents == self._near] = -1
        return int(residents[rank.argmax()])

    def mention(self, at: int) -> tuple[int, Mention | None]:
        """How many words to go on by, and what they name."""
        (of_person, residents), (of_place, places, is_whole) = self.residents(at), self.places(at)
        is_somewhere = is_whole and self._text(at - 1) in _BEFORE_A_PLACE
        if of_place > of_person or (of_place and of_place == of_person and is_somewhere):
            # Several names begin with "Hazel Street", which is none of them, and no resident either.
            if len(places) > 1 and not is_whole:
                return of_place, None
            start, end = self.words[at].start, self.words[at + of_place - 1].end
            return of_place, Mention(start, end, None, places[0], len(places) > 1 or of_place == of_person)
        if not of_person or (of_person == 1 and (self._text(at), self._text(at + 1)) in self._streets):
            return 1, None
        start, end = self.words[at].start, self.words[at + of_person - 1].end
        ambiguous = len(residents) > 1 or (is_whole and of_place == of_person)
        return of_person, Mention(start, end, self._likeliest(residents), None, ambiguous)


def find(world: World, text: str, near: int | None = None) -> list[Mention]:
    """In the order of the text. Of those who share a name, it takes the one whom `near` knows best."""
    sentence, found, at = _Sentence(world, text, near), [], 0
    while at < len(sentence.words):
        length, mention = sentence.mention(at)
        found += [mention] if mention else []
        at += length
    return found
