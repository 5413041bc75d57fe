"""A beat in words. One sentence in the past tense serves the chronicle, gossip, and each party's memory."""

import re
import zlib
from enum import IntEnum
from typing import NamedTuple

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.compiled import for_each
from citysim_app.world.rules.lives import LARGEST_WHAT, MOST_CONCERNS, MOST_OUTCOMES, ROLES
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

_OUTCOME_CODES = 2048
MOST_OWN_TEXTS = _OUTCOME_CODES - MOST_OUTCOMES
_FIRST_PERSON = {"": "I", "o": "me", "s": "my", "he": "I", "him": "me", "his": "my"}
_PRONOUNS = {"he": ("he", "she"), "him": ("him", "her"), "his": ("his", "her")}
_TOGETHER = {"they": ("they", "we"), "them": ("them", "us"), "their": ("their", "our")}
_FIELD = re.compile(r"\{(\w+)(?:\.(\w+))?\}")


class Obstacle(IntEnum):
    """Why an errand came to nothing. Saved as numbers."""

    NO_TIME = 0
    NOT_THERE = 1
    OUT_OF_REACH = 2
    GONE = 3
    OVERTAKEN = 4
    INTERRUPTED = 5


OBSTACLE_WORDS = {
    Obstacle.NO_TIME: "there was never a free moment",
    Obstacle.NOT_THERE: "{other.he} was not there",
    Obstacle.OUT_OF_REACH: "the place was shut, full or too far",
    Obstacle.GONE: "{other.he} was no longer in town",
    Obstacle.OVERTAKEN: "things had changed by then",
    Obstacle.INTERRUPTED: "something broke it off",
}


class Facts(NamedTuple):
    concern: int
    one: int
    other: int = NOBODY
    third: int = NOBODY
    what: int = 0
    place: int = NOWHERE


def phrase(world: World, template: str, facts: Facts, teller: int = NOBODY, *, brief: bool = False) -> str:
    """The teller is "I". Others have their full name the first time, unless it is to be `brief`."""
    named: list[int] = []

    def person(who: int, form: str) -> str:
        if who == NOBODY:
            return "someone's" if form in ("s", "his") else "someone"
        if who == teller:
            return _FIRST_PERSON.get(form, "")
        # After another of the same sex, "she" would be taken for that one, or for the one whose beat it is.
        female = world.people.female
        is_clear = (
            who == facts.one or named[-1:] == [who] or all(female[n] != female[who] for n in {*named} - {who})
        )
        if form in _PRONOUNS and is_clear:
            return _PRONOUNS[form][int(female[who])]
        name = (wording.given_name if brief or who in named else wording.full_name)(world, who)
        named.append(who)
        return name + "'s" * (form in ("s", "his"))

    def field(found: re.Match[str]) -> str:
        name, pair = found[1], (facts.one, facts.other)
        if name in ROLES:
            return person(getattr(facts, name), found[2] or "")
        if name in _TOGETHER:
            return _TOGETHER[name][teller != NOBODY and teller in pair]
        if name == "both":
            return " and ".join(person(who, "") for who in sorted(pair, key=lambda who: who == teller))
        if name == "at" and (
            hosts := [who for who in pair if who != NOBODY and world.people.home[who] == facts.place]
        ):
            is_shared = len(hosts) == 2 or facts.other == NOBODY
            return (
                "at home"
                if is_shared
                else f"at {person(hosts[0], 'his' if hosts[0] in named else 's')} house"
            )
        if name == "detail" and found[2]:
            return re.sub("^an? ", "the ", _thing(world, name, facts))
        return _thing(world, name, facts) or found[0]

    text = _FIELD.sub(field, filled_in(world, template, facts))
    return text if teller == NOBODY else re.sub(r"\bme, who\b", "me, and I", text)


def filled_in(world: World, template: str, facts: Facts) -> str:
    """One of its wordings, the same for everyone who tells of it, with the matter put in.

    In a scene with someone else, the one whom the concern is about is the third.
    """
    wordings, matter = template.split(" | "), world.rules.concerns[facts.concern].matter
    chosen = wordings[zlib.crc32(repr(facts[:5]).encode()) % len(wordings)]
    return chosen.replace("{own_matter}", matter).replace("{matter}", matter.replace("{other", "{third"))


def _thing(world: World, name: str, facts: Facts) -> str:
    match name:
        case "dollars":
            return wording.money(100 * facts.what)
        case "detail":
            return world.rules.details[facts.what % len(world.rules.details)].key
        case "place":
            return wording.place_name(world, facts.place)
        case "at":
            return (
                "in the street" if facts.place == NOWHERE else f"at {wording.place_name(world, facts.place)}"
            )
    return ""


def sentence(world: World, template: str, facts: Facts, teller: int = NOBODY, *, brief: bool = False) -> str:
    # Only the template's own sentences begin with a capital: a name may hold a full stop.
    parts = re.sub(r"(^|[.!?] )(?=\{)", "\\1\0", filled_in(world, template, facts))
    text = phrase(world, parts, facts, teller, brief=brief)
    return re.sub("\0(.)", lambda found: found[1].upper(), text)


def template_of(world: World, concern: int, outcome: int) -> str:
    rules = world.rules
    return (
        rules.concerns[concern].own_texts[-1 - outcome] if outcome < 0 else rules.lives.outcomes[outcome].text
    )


@for_each
def pack(concern: int, outcome: int, what: int, as_other: int = 0) -> int:
    """A memory's subject."""
    matter = min(max(what, 0), LARGEST_WHAT) * MOST_CONCERNS + concern
    return (matter * 2 + as_other) * _OUTCOME_CODES + outcome + MOST_OWN_TEXTS


def concern_in(subjects: Array) -> Array:
    return subjects // (2 * _OUTCOME_CODES) % MOST_CONCERNS


def unpack(subject: int) -> tuple[int, int, int, bool]:
    """Concern, outcome, what, and whether they were the other."""
    rest, code = divmod(subject, _OUTCOME_CODES)
    rest, as_other = divmod(rest, 2)
    what, concern = divmod(rest, MOST_CONCERNS)
    return concern, code - MOST_OWN_TEXTS, what, bool(as_other)


def lived(world: World, resident: int, subject: int, place: int, other: int, third: int) -> str:
    concern, outcome, what, as_other = unpack(subject)
    pair = (other, resident) if as_other else (resident, other)
    facts = Facts(concern, *pair, third, what, place)
    return sentence(world, template_of(world, concern, outcome), facts, resident)


def was_told(world: World, resident: int, subject: int, place: int, other: int, third: int) -> str:
    concern, _, what, i_told = unpack(subject)
    facts = Facts(concern, *((resident, other) if i_told else (other, resident)), third, what, place)
    return sentence(world, "{one} told {other.o} that {matter}.", facts, resident)


def missed(world: World, resident: int, subject: int, place: int, other: int, third: int) -> str:
    """The subject holds the move where a beat's has the outcome, times the number of obstacles."""
    concern, code, what, _ = unpack(subject)
    move, obstacle = divmod(code, len(Obstacle))
    went = "{one} went to {place} to " if obstacle == Obstacle.NOT_THERE else "{one} meant to "
    template = f"{went}{world.rules.moves[move].aim}, but {OBSTACLE_WORDS[Obstacle(obstacle)]}."
    return sentence(world, template, Facts(concern, resident, other, third, what, place), resident)


def in_general(template: str) -> str:
    """For a model, which is told no names."""
    words = {"other": "someone", "third": "someone else", "dollars": "some money", "detail": "something"}
    own = {"he": "{they}", "him": "{them}", "his": "{their}"}

    def field(found: re.Match[str]) -> str:
        return own[found[2]] if found[1] == "one" and found[2] in own else words.get(found[1], found[0])

    return _FIELD.sub(field, template)
