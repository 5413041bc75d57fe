"""Whether words take for granted an event of which the speaker knows nothing."""

from collections.abc import Callable, Iterator, Sequence

from citysim_app.minds.checks.lexicon import find, lexicon, sentences


def is_a_statement(sentence: str) -> bool:
    return not find(lexicon().hedges, sentence)


def is_a_tale(sentence: str) -> bool:
    return is_a_statement(sentence) and bool(find(lexicon().past, sentence))


def unfounded(
    text: str, known: Sequence[str], people_in: Callable[[str], list[str]] = lambda sentence: []
) -> Iterator[str]:
    """The sorts of event that it speaks of, and no known text does. A quarrel must have its people."""
    words = lexicon()
    for sentence in sentences(text):
        # "That fire" takes one for granted in any sentence; "a fire" only in a statement about the past.
        articles = words.definite + "|an?" * is_a_tale(sentence)
        for key, episode in words.episodes.items():
            named = find(rf"(?:{articles}) (?:\w+ )?{episode.nouns}", sentence)
            done = find(episode.verbs, sentence)
            if not named and not (done and is_a_statement(sentence[: done.start()])):
                continue
            people = people_in(sentence) if episode.between_people else []
            sign = f"{episode.nouns}|{episode.verbs}|{episode.also}"
            if not any(find(sign, each) and all(name in each for name in people) for each in known):
                yield key.replace("_", " ")
