"""Words about people, places, events or stories of which the speaker has no memory or knowledge."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from citysim_app.correction.audit.grounds import Grounds
from citysim_app.minds.checks import episodes, word_checks
from citysim_app.minds.checks.lexicon import find, is_one_of, lexicon, sentences
from citysim_app.minds.running.writing import town_words
from citysim_app.world.commands.model import Say
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories

# A story is told by a text with this share of its words, if it has this many.
STORY_SHARE, FEWEST_STORY_WORDS = 0.75, 3
LATEST_STORIES = 200
# News, or a tale of the past, is made up if it has this many words, and this share, that no memory has.
FEWEST_NEW_IN_NEWS, FEWEST_NEW_IN_A_TALE, NEW_SHARE = 2, 3, 0.6
_NAME = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*\b(?!'(?:t|m|ve|ll|re|d)\b)")


class Claim(NamedTuple):
    what: str
    certain: bool


def baseless(grounds: Grounds) -> Claim | None:
    checks = _stories, _episodes, _names, _kin, _visits, _elsewhere, _news, _tales
    return next((claim for check in checks for claim in check(grounds)), None)


@lru_cache(maxsize=4 * LATEST_STORIES)
def _gist(text: str) -> frozenset[str]:
    return frozenset(word_checks.stems(text))


def _particulars(text: str) -> set[str]:
    words = word_checks.content_words(text)
    return {word_checks.stem(word) for word in words if not is_one_of(lexicon().everyday, word)}


def _stories(grounds: Grounds) -> Iterator[Claim]:
    table, words, said = Stories(grounds.world), grounds.words, word_checks.stems(grounds.words.text)
    told = words.story if isinstance(words, Say) else None
    for story in np.flatnonzero(table.tick <= grounds.tick)[-LATEST_STORIES:].tolist():
        gist = _gist(table.text[story])
        shared = gist & said
        tells_it = story == told or len(shared) >= max(STORY_SHARE * len(gist), FEWEST_STORY_WORDS)
        if tells_it and story not in grounds.stories:
            needed = gist if story == told else shared
            if not any(needed <= word_checks.stems(text) for text in grounds.texts):
                yield Claim("a story that has not reached them", True)


def _episodes(grounds: Grounds) -> Iterator[Claim]:
    for sort in episodes.unfounded(grounds.words.text, grounds.texts, partial(_people, grounds.world)):
        yield Claim(f"an event that they know nothing of ({sort})", True)


def _people(world: World, sentence: str) -> list[str]:
    """Given names of those spoken of, and not of whoever is spoken to."""
    names = [found.split()[0] for found in _NAME.findall(sentence)]
    known = [name for name in names if name in population.names(world)]
    return [name for name in known if not re.search(rf", {name}\b|{name},", sentence)]


def _names(grounds: Grounds) -> Iterator[Claim]:
    world, words = grounds.world, lexicon()
    for sentence in sentences(grounds.words.text):
        for found in _NAME.finditer(sentence):
            parts = found[0].split()
            opens = not re.search(r"[\w,;.] $", sentence[: found.start()])
            if opens and not _is_somebody(world, parts[0], sentence[found.start() :]):
                parts = parts[1:]
            parts = [part for part in parts if not is_one_of(words.common_names, part)]
            name = " ".join(parts)
            if not parts or name.lower() in word_checks.FILLER or _is_public(world, name):
                continue
            is_full_name = len(parts) == 2 and all(part in population.names(world) for part in parts)
            met = grounds.mention(name) if is_full_name else set(name.lower().split()) <= grounds.vocabulary
            if not met:
                certain = not opens or len(parts) > 1 or name in population.names(world)
                yield Claim(f"{name}, a name that they have never come across", certain)


def _is_somebody(world: World, word: str, rest: str) -> bool:
    """Any word has a capital at the start of a sentence."""
    words = lexicon()
    is_common = is_one_of(words.nobodies, word) or is_one_of(words.everyday, word)
    if is_common or word.lower() in word_checks.FILLER:
        return word in population.names(world)
    return word in population.names(world) or bool(find(rf"^\w+ {words.deeds}", rest))


def _is_public(world: World, name: str) -> bool:
    """Anyone may know that a place exists. Having been there is another matter."""
    if all(part in population.names(world) for part in name.split()):
        return False
    is_a_kind_of_place = set(name.lower().split()) <= town_words(world)
    return is_a_kind_of_place or any(name in place for place in Places(world).name)


def _kin(grounds: Grounds) -> Iterator[Claim]:
    words, text = lexicon(), grounds.words.text
    has_partner = any(one.partner is not None for one in grounds.selves)
    has_children = any(one.children for one in grounds.selves)
    for pattern, has_one in ((words.partners, has_partner), (words.children, has_children)):
        found = None if has_one else find(pattern, text)
        if found and (relative := found[0].split()[-1].lower()) not in grounds.vocabulary:
            yield Claim(f"their {relative}, and has none", False)


def _visits(grounds: Grounds) -> Iterator[Claim]:
    world, words = grounds.world, lexicon()
    for sentence in sentences(grounds.words.text):
        been = find(rf"{words.been_to}(?= )", sentence)
        if not been or not find("i|we|my", sentence) or not episodes.is_a_statement(sentence[: been.end()]):
            continue
        rest = sentence[been.end() + 1 :]
        places = (name for name in Places(world).name if rest.removeprefix("the ").startswith(name))
        if name := next(places, ""):
            known = grounds.mention(name)
        elif not (noun := re.match(r"the ([a-z]+)", rest)):
            continue
        elif (name := noun[0]) and noun[1] in town_words(world):
            known = noun[1] in grounds.vocabulary or _has_been_to_a(grounds, noun[1])
        else:
            known = not _particulars(noun[1]) - grounds.stems
        if not known:
            yield Claim(f"being at {name}, which they do not remember", False)


def _elsewhere(grounds: Grounds) -> Iterator[Claim]:
    for sentence in sentences(grounds.words.text):
        place = find(rf"the (?:\w+ )?({lexicon().elsewhere})", sentence)
        if not place or not episodes.is_a_tale(sentence):
            continue
        if not _is_public(grounds.world, place[1].capitalize()) and not grounds.mention(place[1]):
            yield Claim(f"{place[0].lower()}, which the town does not have", False)


def _has_been_to_a(grounds: Grounds, noun: str) -> bool:
    world = grounds.world
    kinds = [number for key, number in world.rules.place_kind_ids.items() if noun in key.split("_")]
    kinds += [
        world.rules.place_kind_ids[topic.at]
        for topic in world.rules.topics
        if noun in topic.key.split() and topic.at in world.rules.place_kind_ids
    ]
    if not kinds:
        return True
    remembered = " ".join(grounds.texts)
    return any(name in remembered for name in Places(world, np.isin(Places(world).kind, kinds)).name)


def _is_made_up(grounds: Grounds, text: str, fewest: int) -> bool:
    particulars = _particulars(text)
    if len(particulars) < fewest:
        return False
    return len(particulars - grounds.stems) >= max(fewest, NEW_SHARE * len(particulars))


def _news(grounds: Grounds) -> Iterator[Claim]:
    text = grounds.words.text.replace("\u2019", "'")
    source = find(lexicon().hearsay, text)
    if not source or find(rf"{lexicon().guesses}(?= (?:\w+ ){{0,2}}$)", text[: source.start()]):
        return
    if _is_made_up(grounds, text[source.end() :], FEWEST_NEW_IN_NEWS):
        yield Claim("news that nobody has told them", False)


def _tales(grounds: Grounds) -> Iterator[Claim]:
    words = grounds.words
    for sentence in sentences(words.text):
        if episodes.is_a_tale(sentence) and _is_made_up(grounds, sentence, FEWEST_NEW_IN_A_TALE):
            yield Claim("something that they have no memory of", False)
        elif (recalled := find(lexicon().recalling, sentence)) and _is_made_up(
            grounds, sentence[recalled.end() :], FEWEST_NEW_IN_NEWS
        ):
            yield Claim("a memory that they do not have", False)
