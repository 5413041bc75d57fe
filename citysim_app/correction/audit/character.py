"""Words that go against the speaker's opinions, traits, friendships or who they are."""

import re
from collections.abc import Iterator

from citysim_app.correction.audit.grounds import Grounds
from citysim_app.minds.checks.lexicon import find, lexicon, sentences
from citysim_app.world.decisions import facets
from citysim_app.world.state import wording

# Talk moves a milder opinion across zero within a day.
FIRM_OPINION = 30
FIRM_LIKING = 30
# From the average of 50.
MARKED_TRAIT = 20
YEARS_OF_LEEWAY = 2
# Stands in for whatever is spoken of, so that one pattern serves for all.
_SUBJECT = "_subject_"


def contradiction(grounds: Grounds) -> str | None:
    checks = _voice, _opinions, _friendships, _traits, _identity
    return next((found for check in checks for found in check(grounds)), None)


def _voice(grounds: Grounds) -> Iterator[str]:
    if find(lexicon().machine, grounds.words.text):
        yield "speaks as a program, not as a resident"


def _stance(text: str, subject: str) -> int:
    """1 for, -1 against, and 0 if the text takes no side."""
    if subject.lower() not in text.lower():
        return 0
    return next(filter(None, map(_side_taken, sentences(text.lower().replace(subject.lower(), _SUBJECT)))), 0)


def _side_taken(sentence: str) -> int:
    words, name = lexicon(), _SUBJECT
    if find("would|i'd|used to|wish", sentence):
        return 0
    for sign, verbs, verdicts in ((-1, words.dislikes, words.blame), (1, words.likes, words.praise)):
        if felt := find(rf"i(?:'m)? ((?:[\w']+ ){{0,4}}?){verbs} (?:going to )?{name}(?!')", sentence):
            return -sign if find(words.negations, felt[1]) else sign
        if judged := find(rf"{name} ((?:is|are)(?:n't)? (?:\w+ ){{0,3}}?){verdicts}", sentence):
            # "I do not think that it is awful" takes no side.
            return 0 if find(words.negations, sentence[: judged.end()].rpartition(",")[2]) else sign
    return int(bool(find(f"{words.acclaim} {name}", sentence)))


def _opinions(grounds: Grounds) -> Iterator[str]:
    for topic in grounds.world.rules.topics:
        stance = _stance(grounds.words.text, topic.key)
        if stance and all(stance * one.opinions.get(topic.key, 0) <= -FIRM_OPINION for one in grounds.selves):
            yield f"{'praises' if stance > 0 else 'runs down'} {topic.key}, against their own opinion"


def _friendships(grounds: Grounds) -> Iterator[str]:
    for name in set(re.findall(r"\b[A-Z][a-z]+", grounds.words.text)):
        if stance := _stance(grounds.words.text, name):
            likings = [
                tie.liking
                for one in grounds.selves
                for tie in one.relationships
                if wording.given_name(grounds.world, tie.other) == name
            ]
            if likings and all(stance * liking <= -FIRM_LIKING for liking in likings):
                yield f"{'praises' if stance > 0 else 'runs down'} {name}, against their own feelings"


def _traits(grounds: Grounds) -> Iterator[str]:
    text = grounds.words.text.replace("\u2019", "'")
    for trait, poles in lexicon().traits.items():
        for sign, pattern in ((-1, poles.low), (1, poles.high)):
            said = find(pattern, text)
            if not said or find(rf"(?:i am|i'm) {lexicon().negations} (?!curious|at all)\w+", said[0]):
                continue
            if all(sign * (one.trait_scores[trait] - 50) <= -MARKED_TRAIT for one in grounds.selves):
                yield f"does not sound like someone {facets.TRAIT_WORDS[trait][sign < 0]}"


def _identity(grounds: Grounds) -> Iterator[str]:
    text, me = grounds.words.text.replace("\u2019", "'"), grounds.selves[0]
    titles = "|".join(re.escape(job.title) for job in grounds.world.rules.jobs)
    claiming = "^as|(?:job|work|years|speaking) as|i am|i'm"
    trade = find(rf"(?:{claiming}) (?:an?|the) ({titles}|{lexicon().trades})", text)
    if trade and not grounds.mention(trade[1]):
        yield f"claims to be {wording.with_article(trade[1])}"
    name = find(r"(?:my name is|call me) (?-i:([A-Z]\w+))", text)
    if name and not any(name[1] in one.name for one in grounds.selves):
        yield f"claims to be called {name[1]}"
    age = find(r"(?:i am|i'm) (?:only |just )?([0-9]{1,3}) years old", text)
    if age and abs(int(age[1]) - me.age) > YEARS_OF_LEEWAY:
        yield f"claims to be {age[1]} at the age of {me.age}"
