"""Words that go round and round, within one text or from one time to the next."""

from collections import defaultdict, deque
from typing import NamedTuple

from citysim_app.correction.audit.findings import Words, speaker_of
from citysim_app.minds.checks import word_checks
from citysim_app.world.commands.model import Say
from citysim_app.world.core.clock import HOUR

WINDOW_MINUTES = 12 * HOUR
TIMES, TIMES_IF_SHORT = 3, 4
# Of the words in either text, the share that are in both.
ALIKE = 0.6
SHORT_WORDS = 3
MOST_KEPT = 40


class _Said(NamedTuple):
    tick: int
    conversation: int | None
    words: frozenset[str]


class Repetitions:
    def __init__(self) -> None:
        self._said: dict[int, deque[_Said]] = defaultdict(lambda: deque(maxlen=MOST_KEPT))

    def hear(self, words: Words, tick: int) -> str | None:
        conversation = words.conversation if isinstance(words, Say) else None
        said = _Said(tick, conversation, frozenset(word_checks.words_of(words.text)))
        earlier = self._said[speaker_of(words)]
        alike = [
            other
            for other in earlier
            if tick - other.tick <= WINDOW_MINUTES
            and len(said.words & other.words) >= ALIKE * len(said.words | other.words)
        ]
        earlier.append(said)
        if word_checks.loops(words.text):
            return "says the same words over and over"
        # Anyone may tell the same news, view or memory to several people.
        if isinstance(words, Say):
            alike = [other for other in alike if other.conversation == conversation]
        if (times := len(alike) + 1) >= (TIMES_IF_SHORT if len(said.words) <= SHORT_WORDS else TIMES):
            return f"has put it much the same way {times} times within {WINDOW_MINUTES // HOUR} hours"
        return None
