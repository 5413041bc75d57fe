"""How much of an answer may stand. A resident may think what they like, but not make up their life."""

import re

from citysim_app.minds.checks import fact_check, form, grounding, voice, word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.conversation import sorting
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.prompts.templates import Way
from citysim_app.minds.running import claims
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work

# The checker loses its way in a long text, so it is shown only the likest of the facts.
FACTS_COMPARED = 3
FEWEST_WORDS_LEFT = 4
# A view that is taken for a fact costs only its words.
LEAST_SHARE_OF_A_FACT = 0.3
_VERDICTS = "That is good.", "That is bad."
# The product of two leanings, each from -2 to 2.
LEAST_AGREEMENT = 1
# A cosine, with the nearest of a way's example replies.
OF_ITS_WAY = 0.4
# "I never had a boat" denies it. "I don't remember selling my boat" grants it.
_SOME, _THAT_ONE = frozenset({"a", "an", "any", "never", "no"}), frozenset({"my", "our", "the"})
_YOU = re.compile(r"(?i)\byour?\b")
# In these the talk is of the visitor, and almost anything will do that is not about the resident.
OF_THE_VISITOR = "greeting", "introducing", "chatter", "woe", "telling_taken", "kindness_taken", "recalling"
# In these they may say what they like.
_OPEN = "outside", "joke", "ponder", "counsel"
_UNDERTAKES = re.compile(r"(?i)\bI(?:'ll| will) be (?!fine|all ?right|ok|honest)")
_REPLY = re.compile(r'(?m)^(?!Visitor)\w+: "(.*)"$')


def replies_in(way: Way) -> list[str]:
    return _REPLY.findall(way.examples)


def _times(text: str) -> set[tuple[int, str]]:
    return {(int(hour) % 12, minute) for hour, minute in re.findall(r"\b(\d\d?):(\d\d)\b", text)}


def _is_of_themselves(sentence: str) -> bool:
    return not {"i", "my", "me", "we", "our"}.isdisjoint(word_checks.words_of(sentence))


def _likest(sentence: str, life: str) -> str:
    own, facts = word_checks.stems(sentence), list(dict.fromkeys(sentences(life)))
    best = sorted(facts, key=lambda fact: -len(own & word_checks.stems(fact)))[:FACTS_COMPARED]
    return " ".join(fact for fact in facts if fact in best and own & word_checks.stems(fact))


def _is_a_fact(sentence: str, said: str, facts: str, life: str) -> Work[bool]:
    # What the visitor has told them may be said back with a word of comment, but not as their own.
    is_to_them = bool(_YOU.search(sentence))
    is_an_echo = not _is_of_themselves(sentence) and (is_to_them or "?" not in said)
    own = grounding.own_words(sentence, f"{said} {life * is_to_them}" * is_an_echo)
    if len(own) <= is_an_echo and (is_an_echo or not facts):
        return False
    # "Cheese on toast." has no verb to show that it states anything.
    is_bare = facts and len(sentence.split()) <= claims.MANNER_WORDS and not _is_of_themselves(sentence)
    if is_bare and grounding.own_words(sentence, f"{said} {life}"):
        return True
    (shares,) = yield from sorting.shares(sorting.STATEMENTS, [sentence])
    return shares["fact"] >= LEAST_SHARE_OF_A_FACT


def _stands(sentence: str, said: str, way: str, facts: str, life: str) -> Work[bool]:
    """A fact must follow from their life. A view or a feeling need only not go against it."""
    if sentence.endswith("?") or way == "recalling":
        return True
    if not _times(sentence) <= _times(f"{said} {facts}" if _times(facts) else f"{said} {life}"):
        return False
    # Only advice becomes a plan, so any other promise must be among the facts.
    if (word_checks.promises(sentence) or _UNDERTAKES.search(sentence)) and not way.startswith("advice"):
        return bool(facts) and all((yield from claims.follow(facts, [sentence])))
    if (yield from _is_a_fact(sentence, said, facts, life)):
        for given in filter(None, dict.fromkeys((facts, _likest(sentence, life)))):
            if (yield from claims.founded(sentence, given)) == sentence:
                return True
        return False
    return not (yield from claims.goes_against(sentence, _likest(sentence, facts)))


def _up_to_what_is_made_up(known: Knowledge, said: str, way: str, facts: str, text: str) -> Work[str]:
    """A capable voice mostly answers truly, and then adds a story."""
    life, kept = (
        f"My name is {known.who.name}. {known.age()[0].text} {known.background()} {facts}",
        list[str](),
    )
    for sentence in claims.sentences(text):
        if (yield from _stands(sentence, said, way, facts, life)):
            kept.append(sentence)
            continue
        if (clause := claims.first_clause(sentence)) and (yield from _stands(clause, said, way, facts, life)):
            kept.append(clause)
        break
    start = " ".join(kept)
    if facts and word_checks.denies(first := sentences(facts)[0]) and re.search(r"(?i)\byes\b", start):
        return start * (yield from claims.tells_all(start, first))
    return start * _is_an_answer(start, said, facts, is_whole=start == text)


def _is_an_answer(text: str, said: str, facts: str, is_whole: bool) -> bool:
    told = " ".join(each for each in claims.sentences(text) if not each.endswith("?"))
    has_a_fact = tells_a_fact(told, said, facts)
    if not is_whole:
        # "Ah, the cafe!" is no answer yet.
        return has_a_fact and claims.says_anything(text) and len(text.split()) >= FEWEST_WORDS_LEFT
    # In "Stew, huh?" they take their own fact for the visitor's.
    asks_it_back = tells_a_fact(text, said, facts)
    pleads_ignorance = "know" in word_checks.words_of(text) and word_checks.denies(text) > word_checks.denies(
        facts
    )
    return has_a_fact or not (asks_it_back or pleads_ignorance)


def _up_to_not_knowing(text: str, said: str, way: Way) -> str:
    """Whatever follows "I have never heard of it" is made up. Empty if it grants what was asked about."""
    kept = next(filter(word_checks.denies, reversed(voice.whole_sentences(text))), "")
    kept = re.sub(r", (?:but|though|I guess|I think)\b.*", ".", kept)
    asked = word_checks.stems(said)
    for sentence in sentences(kept):
        words = word_checks.words_of(sentence)
        first = next((at for at, word in enumerate(words) if word_checks.stem(word) in asked), len(words))
        is_of_some = not _SOME.isdisjoint(words[:first]) and _THAT_ONE.isdisjoint(words)
        if first < len(words) and not is_of_some and not sentence.endswith("?"):
            return ""
    # To have forgotten it is to grant that it happened.
    grants = re.search(r"(?i)\b(yes|remember|recall)\b", kept)
    has_more = len(word_checks.stems(kept) - asked - word_checks.stems(" ".join(replies_in(way)))) > 1
    # So is a plain "No", to "Did they catch the thief?"
    is_ignorant = re.search(r"(?i)\b(know|heard|idea|clue|aware|never|no such)\b", kept)
    return kept if word_checks.denies(kept) and is_ignorant and not has_more and not grants else ""


def _follows_its_examples(context: Context, said: str, key: str, text: str) -> Work[bool]:
    """A small model drifts off, or takes the visitor's life for its own."""
    theirs = {word_checks.stem(word) for word in grounding.own_words(said, "")}
    if key in OF_THE_VISITOR:
        selfish = [each for each in sentences(text) if _is_of_themselves(each) and not _YOU.search(each)]
        if not selfish or theirs & word_checks.stems(" ".join(selfish)):
            return not selfish
    own = " ".join(word for word in text.split() if not theirs & word_checks.stems(word))
    likeness = yield from context.meanings.likeness(own, replies_in(context.frames.conversation.ways[key]))
    return not likeness.any() or bool(likeness.max() >= OF_ITS_WAY)


def tells_a_fact(text: str, said: str, facts: str) -> bool:
    """Without one, an answer would agree to whatever the visitor took for granted."""
    news = word_checks.stems(facts) - word_checks.stems(said)
    return not news or bool(news & word_checks.stems(text))


def shares_the_view(text: str, view: str) -> Work[bool]:
    """Left to itself, a capable voice likes its job, its town and everyone in it."""
    if word_checks.stems(text) & word_checks.stems(view):
        return True
    said = yield from claims.leaning(text, *_VERDICTS)
    return said * (yield from claims.leaning(view, *_VERDICTS)) > LEAST_AGREEMENT


def sound_part(context: Context, known: Knowledge, said: str, key: str, facts: str, text: str) -> Work[str]:
    """`key` names the way of answering. Empty if nothing of it will do."""
    way, is_capable = context.frames.conversation.ways[key], context.richness.invents
    if key == "unknown":
        return _up_to_not_knowing(text, said, way)
    if not text or not context.frames.is_grounded:
        return text
    if not is_capable and key != "joke" and grounding.borrows(text, f"{said} {facts}", way.examples):
        return ""
    if not is_capable and facts and key != "recalling":
        text = yield from claims.founded(text, facts)
        # The first fact is the answer. "I did not see it myself" says nothing without it.
        first = sentences(facts)[0]
        is_told = text and (
            (yield from claims.founded(text, first)) or (yield from claims.tells_all(text, first))
        )
        return text * bool(is_told and not fact_check.garbles(facts, text))
    if re.search(rf", {re.escape(known.who.given_name)}[.!?]", text) and known.who.given_name not in said:
        # They have called the visitor by their own name.
        return ""
    if key not in ("outside", "joke"):
        text = yield from _up_to_what_is_made_up(known, said, key, facts, text)
    if form.swaps_doers(facts, text):
        return ""
    if text and way.means and (yield from claims.leaning(text, *way.means)) < way.least_leaning:
        return ""
    if is_capable or key in (*_OPEN, "advice_taken") or not text:
        return text
    return text * (yield from _follows_its_examples(context, said, key, text))
