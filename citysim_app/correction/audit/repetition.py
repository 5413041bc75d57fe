"""Words that go round and round, within one text or from one time to the next."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from citysim_app.correction.audit.findings import Words, speaker_of
from citysim_app.minds.checks import word_checks
from citysim_app.world.commands.model import Say
from citysim_app.world.core.clock import HOUR
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

WINDOW_MINUTES = 12 * HOUR
TIMES, TIMES_IF_SHORT = 3, 4
# Of the words in either text, the share that are in both.
ALIKE = 0.6
SHORT_WORDS = 3
MOST_KEPT = 40
# A line with this many of a matter's words is about it.
TELLING_WORDS = 3


class _Said(NamedTuple):
    tick: int
    conversation: int | None
    words: frozenset[str]


def matters_of(world: World, resident: int) -> list[str]:
    """The town's topics, and their own past."""
    memories = Resident(world, resident).memories if resident < world.population else []
    return [topic.key for topic in world.rules.topics] + [each.text for each in memories if each.is_backstory]


class Repetitions:
    """`matters` gives what a resident often has occasion to speak of."""

    def __init__(self, matters: Callable[[int], Iterable[str]]) -> None:
        self._matters = matters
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
        if alike and isinstance(words, Say) and self._bears_repeating(words):
            alike = [other for other in alike if other.conversation == conversation]
        if (times := len(alike) + 1) >= (TIMES_IF_SHORT if len(said.words) <= SHORT_WORDS else TIMES):
            return f"has put it much the same way {times} times within {WINDOW_MINUTES // HOUR} hours"
        return None

    def _bears_repeating(self, line: Say) -> bool:
        """To someone else: news, a view or a memory."""
        said = word_checks.stems(line.text)
        gists = filter(None, map(word_checks.stems, self._matters(line.speaker)))
        return line.story is not None or any(
            len(gist & said) >= min(len(gist), TELLING_WORDS) for gist in gists
        )
