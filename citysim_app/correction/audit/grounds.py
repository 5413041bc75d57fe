"""All that a resident had to go on when they spoke."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from citysim_app.correction.audit.findings import Words, speaker_of
from citysim_app.minds.checks import word_checks
from citysim_app.world.commands.model import Say
from citysim_app.world.core.clock import HOUR
from citysim_app.world.residents.memory import Kind, transcript
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town

# A visit becomes a memory when it is over, and is on one's mind before.
VISIT_MINUTES = 3 * HOUR


class Grounds:
    """From states on either side of the words, the later one first. What was learned since is left out."""

    def __init__(self, worlds: Sequence[World], words: Words, tick: int, prompts: Sequence[str] = ()) -> None:
        self.words, self.tick, self.world = words, tick, worlds[0]
        self.speaker = speaker_of(words)
        theirs = [world for world in worlds if self.speaker < world.population]
        self._selves = [(world, Resident(world, self.speaker)) for world in theirs]
        self._prompts = prompts

    @property
    def selves(self) -> list[Resident]:
        return [resident for _, resident in self._selves]

    @cached_property
    def stories(self) -> set[int]:
        return {known.story for one in self.selves for known in one.knowledge if known.tick <= self.tick}

    @cached_property
    def texts(self) -> list[str]:
        parts = self._recalled, self._given
        found = [text for pair in self._selves for part in parts for text in part(*pair)]
        return list(dict.fromkeys([*found, *Stories(self.world).text[sorted(self.stories)], *self._prompts]))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(word_checks.words_of(" ".join(self.texts)))

    @cached_property
    def stems(self) -> set[str]:
        return {word_checks.stem(word) for word in self.vocabulary}

    def mention(self, name: str) -> bool:
        return any(name.lower() in text.lower() for text in self.texts)

    def _recalled(self, world: World, resident: Resident) -> Iterator[str]:
        for memory in resident.memories:
            is_these_words = memory.text == self.words.text and memory.tick == self.tick
            # Routine was known from its first time, but a repeated chat holds only what was said last.
            known_from = memory.first_tick - VISIT_MINUTES if memory.kind == Kind.DID else memory.tick
            if known_from <= self.tick and not is_these_words:
                yield memory.text
                heard = (line for line in memory.transcript if line.speaker != self.speaker)
                yield from (line.text for line in heard if line.tick <= self.tick)

    def _given(self, world: World, resident: Resident) -> Iterator[str]:
        """What one knows without remembering it."""
        yield from (resident.name, resident.goal, resident.doing, resident.occupation, *resident.ways)
        yield from (resident.fields(private=True) | resident.fields(private=False)).values()
        yield from (each.text for each in resident.concerns)
        places, people = [resident.home], [*resident.housemates, *resident.parents, *resident.children]
        if resident.workplace is not None:
            places.append(resident.workplace)
            people += np.flatnonzero(Residents(world).workplace == resident.workplace).tolist()
        people += [tie.other for tie in resident.relationships]
        people += [] if (mayor := Town(world).latest_mayor) is None else [mayor]
        if isinstance(self.words, Say) and self.words.listener < world.population:
            people.append(self.words.listener)
            # Words written afterwards may be of a chat that they have since forgotten.
            for line in transcript(world, self.words.conversation):
                if line.speaker != self.speaker and line.tick <= self.tick:
                    yield line.text
        yield from Places(world).name[places]
        yield from (wording.full_name(world, other) for other in people)
