"""Whether words keep to a fact. The lists only turn words down, and supply none.

One small word can reverse a fact: "for", "off", "not", "by". So no likeness will do. The fact's own words
must all be there, in order, and only what cannot change their meaning may differ or stand beside them.
"""

import re
from collections.abc import Mapping, Sequence

from citysim_app.minds.checks import word_checks

_IDLE = frozenset(("a", "an", "the", "that", "has", "have", "had", "s", "ve"))
_PARTICLES, _TO_BE = ("away", "back", "down", "off", "out", "up"), ("is", "was")
_SYNONYMS = """
    is are am m re | was were | begin began begun start | say said rumour rumor story
    hear heard know knew known | break broke broken | pay paid | make made | find found | give gave given
    go went gone goes going | win won | leave left | lose lost | take took taken | draw drew drawn
    build built | lay laid | see saw seen | tell told | spend spent
"""
_SAME_AS = {
    word_checks.stem(word, None): words[0]
    for words in map(str.split, re.split(r"[|\n]", _SYNONYMS))
    for word in words
}
_HEARSAY = re.compile(r"People (?:are saying:|say that) ")
# A date put straight after such a fact would be the date of what is told, promised or called.
_QUOTING = re.compile(r":\s|\bpromising\b|\brefused\b|\bcalled\b")
_WHO_IS = re.compile(r"(.+?) is (.+), aged (\d+)\.")
# Words that turn a claim round.
_TURNS = "not no never nobody nothing without for against by from refused off out up down"


def _words(text: str) -> list[str]:
    """A figure keeps its sign and its unit, and "n't" is a word."""
    text = re.sub(r"(?i)n['\u2019]t\b|(?<=\bcan)not\b", " not", text)
    text = re.sub(r"(?i)\ba (few|little)\b", r"a_\1", text)
    text = re.sub(r"[$€£¥%]|(?<!\w)-(?=[$\d])", lambda sign: f" sign{ord(sign[0])} ", text)
    words = word_checks.words_of(re.sub("['\u2019]", " ", text))
    return [word for word in words if word not in _IDLE]


def _root(word: str) -> str:
    stem = word_checks.stem(word, None)
    return _SAME_AS.get(stem, stem)


def _roots(text: str) -> list[str]:
    return [_root(word) for word in _words(text)]


def _spelt(text: str) -> str:
    """What patterns are matched against."""
    return "".join(f"{_root(word)}/{word} " for word in _words(text))


def _word(word: str, exactly: bool = False) -> str:
    """In any tense, but who has died is not dying."""
    forms = re.escape(word) if exactly else r"\S+" + ("" if word.endswith("ing") else "(?<!ing)")
    return f"{re.escape(_root(word))}/{forms} "


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def _loosely(pattern: str) -> str:
    """From a pattern that is written in plain words."""
    return re.sub(
        r"(\w+(?:[,:]\d+)*)| ", lambda part: _any(_word(part[1])) if part[1] else "", pattern.lower()
    )


def _plainly(text: str, is_own: bool = False) -> str:
    """Word for word. A headline may drop "was" from the town's own wording, but in other people's it may
    be all that tells "Ben was cheated" from "Ben cheated"."""
    words, pattern = ["", *_words(text), ""], ""
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_passive = _root(before) in _TO_BE and not word.endswith("ing")
        may_go = _root(word) in _TO_BE and (is_own or after.endswith("ing"))
        pattern += _any(_word(word, exactly=is_passive)) + "?" * may_go
    return pattern


def _claim(fact: str, people: Mapping[str, str], is_own: bool) -> str:
    """`people` has the pattern for each name. Only the town's own wording may be shortened."""
    names = "|".join(map(re.escape, sorted(people, key=len, reverse=True))) or "(?!)"
    parts = re.compile(
        rf"\b(?P<moved>{names}|a \w+) (?P<particle>{'|'.join(_PARTICLES)})\b|\b(?P<name>{names})\b"
        r"|(?P<aside>, | (?=over ))|(?P<spare>\byesterday\b|(?<=\bat )(?:[A-Z][\w']+ )+(?=[A-Z]))|: "
    )
    pattern, asides, start = "", 0, 0
    for part in parts.finditer(fact):
        pattern, start = pattern + _plainly(fact[start : part.start()], is_own), part.end()
        if part["moved"]:
            thing, particle = people.get(part["moved"], _plainly(part["moved"])), _plainly(part["particle"])
            pattern += _any(thing + particle, particle + thing)
        elif part["name"]:
            pattern += people[part["name"]]
        elif part["spare"]:
            pattern += _any(_plainly(part["spare"])) + "?" * is_own
        elif not part["aside"]:
            is_own = False
        elif is_own and (people or part[0] == ", ") and not word_checks.denies(fact[start:]):
            # What follows a comma, and what a dispute was over, may be left off the end.
            pattern, asides = pattern + "(?:", asides + 1
    return pattern + _plainly(fact[start:], is_own) + ")?" * asides


def _name(name: str, people: Sequence[str]) -> str:
    """A given name will do, unless it is another's too."""
    given, _, rest = name.partition(" ")
    is_shared = sum(other.partition(" ")[0] == given for other in people) > 1
    first, last = ("".join(_word(word, True) for word in _words(part)) for part in (given, rest))
    return f"{first}(?:{last}){'?' * (not is_shared)}"


def _backgrounds(fact: str) -> list[str]:
    """The ways in which a later fact may be added. One of a shape not known here is added word for word."""
    ways = []
    times = re.findall(r"\d\d:\d\d", fact)
    if day := re.search(r"\bon (\w+day) ([\w ]+)", fact):
        ways.append(f"(it was|it took place|news is from|this was)? on? {day[1]} ({day[2]})?")
    if times and fact.startswith("It began at"):
        ways.append(f"(it? began)? at {times[0]}")
    if times[1:] and "over by" in fact:
        ways.append(f"it? (was? over (by|at)|ended (by|at)|lasted until) {times[1]}")
        ways.append(f"(it? lasted)? from {times[0]} (to|until) {times[1]}")
    if heard := re.match(r"([\d,]+) residents have heard", fact):
        ways.append(f"{heard[1]} (residents|people) heard (of|about)? (it|news|story)")
    return [*map(_loosely, ways), _plainly(fact)]


def is_reported(facts: Sequence[str], people: Sequence[str], words: str) -> bool:
    """Whether an article or a headline says the first fact, and nothing but the facts.

    `people` are the full names of those whom it is about.
    """
    lead = facts[0]
    names = {name: _name(name, people) for name in people if name in lead and _words(name)}
    extras = [way for fact in facts[1:] for way in _backgrounds(fact)]
    for who in filter(None, map(_WHO_IS.fullmatch, facts[1:])):
        if name := names.get(who[1]):
            detail = _any(_plainly(who[2]), _loosely(f"aged? {who[3]} (years old)?"))
            names[who[1]] = f"{detail}{{0,2}}{name}(?:{_loosely('(who is)?')}{detail}){{0,2}}"
            extras.append(f"{name}{_loosely('is')}{detail}{{1,2}}")
    if hearsay := _HEARSAY.match(lead):
        said = _claim(lead[hearsay.end() :], names, False)
        claim = _any(_loosely("people? are? saying") + said, said + _loosely("people say"))
    else:
        claim = _claim(lead, names, True)
    if hearsay or _QUOTING.search(lead):
        claim += r"(?!(?:on|at|from|\w+dai)/)"
    more = f"(?:{_loosely('and?')}{_any(*extras)}){{0,6}}" if extras else ""
    opening = _loosely("yesterday?") * (" yesterday" in lead and not hearsay)
    whole = re.fullmatch(f"{opening}{more}{claim}{more}", _spelt(words))
    return bool(whole) and words.count("?") <= lead.count("?") and not word_checks.loops(words)


def garbles(fact: str, words: str) -> bool:
    """Whether a reply that picks up some of a fact's words turns them round."""
    given, turns = _roots(fact), set(_roots(_TURNS))
    own = set(given) - turns - set(_roots(" ".join(word_checks.FILLER)))
    for clause in map(_roots, re.split(r"[.!?;,]", words)):
        places = [at for at, root in enumerate(clause) if root in own]
        if len(places) < 2:
            continue
        firsts = [given.index(root) for root in dict.fromkeys(clause[at] for at in places)]
        theirs, mine = given[min(firsts) : max(firsts) + 1], clause[places[0] : places[-1] + 1]
        # "The fire at the cafe" loses "out" together with its verb.
        kept = {
            root
            for before, root in zip(["", *theirs], theirs, strict=False)
            if root in turns and (root not in _PARTICLES or before in mine)
        }
        if firsts != sorted(firsts) or not kept <= set(mine) or (turns & set(mine)) - set(theirs):
            return True
    return False
