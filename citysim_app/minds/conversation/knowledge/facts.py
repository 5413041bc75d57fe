"""What a resident remembers or has on their mind, as facts that they could tell."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from citysim_app.minds.conversation import evidence
from citysim_app.minds.running import acquaintance, briefs, recall
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE
from citysim_app.world.residents import past_wording
from citysim_app.world.residents.memory import FROM_A_VISITOR, Kind, Memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import attitudes, concerns
from citysim_app.world.views.resident import Resident


@dataclass(frozen=True)
class Fact:
    text: str
    cites: tuple[int, ...] = ()
    is_private: bool = False
    gloss: str = ""  # what it is about, in other words
    because: str = ""  # what they would say if asked why, or for more
    source: str = ""  # and if asked how they know
    feeling: str = ""  # and how they feel about it, unless that is `because`


def plain(*texts: str) -> list[Fact]:
    return [Fact(text) for text in texts if text]


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


class Recollection:
    def __init__(self, world: World, resident: int) -> None:
        self.world, self.who = world, Resident(world, resident)
        self.memories = recall.within_reach(world, self.who)

    @cached_property
    def _briefs(self) -> list[briefs.Brief]:
        return briefs.of_resident(self.world, self.who)

    def is_private(self, memory: Memory) -> bool:
        """What was confided to them, and whatever they have lived through in a private concern."""
        if memory.kind in (Kind.WAS_TOLD, Kind.WHISPERED):
            return True
        private = [brief for brief in self._briefs if brief.is_private]
        is_of_a_concern = memory.kind in (Kind.LIVED, Kind.MISSED, Kind.REFLECTED)
        return any(
            memory.id in brief.cites
            or not set(brief.cites).isdisjoint(memory.cites)
            or (is_of_a_concern and brief.about == memory.other)
            for brief in private
        )

    def recalled(self, memories: Iterable[Memory]) -> list[Fact]:
        world, who = self.world, self.who
        return [
            Fact(
                acquaintance.retold(world, who, memory).replace(FROM_A_VISITOR, "You told me", 1),
                (memory.id,) * (memory.id >= 0),
                self.is_private(memory),
                evidence.gloss_of(world, memory),
                attitudes.afterthought(world, who.id, memory),
                self._source(memory),
            )
            for memory in memories
        ]

    def _source(self, memory: Memory) -> str:
        if memory.text.startswith(FROM_A_VISITOR):
            return "You told me so yourself."
        if memory.kind in (Kind.HEARD, Kind.WAS_TOLD):
            teller = wording.given_name(self.world, memory.other) if memory.other >= 0 else ""
            return f"{teller} told me." if teller else "I heard it on the news."
        return "I saw it myself." * (memory.kind in (Kind.WITNESSED, Kind.SAW, Kind.ESCAPED))

    def _of_kind(self, *kinds: Kind) -> list[Memory]:
        """Most vivid first."""
        found = [memory for memory in reversed(self.memories) if memory.kind in kinds]
        return sorted(found, key=lambda memory: -recall.vividness(memory, self.world.tick))

    def _pasts(self, *parts: str) -> list[Fact]:
        pasts = self._of_kind(Kind.PAST)
        return self.recalled(m for m in pasts if past_wording.entry_of(self.world, m.subject).part in parts)

    def given(self) -> list[tuple[Memory, bool]]:
        """Their profile's fields and the stories that they hold, as memories with no id, and if private."""
        said = [
            (text if name == "backstory" else f"My {name.replace('_', ' ')}: {text}", private)
            for private in (False, True)
            for name, text in self.who.fields(private=private).items()
            if name != "manner"
        ]
        remembered = " ".join(memory.text for memory in self.memories)
        said += [
            (f"I have heard: {wording.ended(known.text)}", False)
            for known in self.who.knowledge
            if known.text not in remembered and known.story != self.who.goal_story
        ]
        tick = self.world.tick
        return [(Memory(NOTHING, tick, 0, text, Kind.REWRITTEN, NOTHING, NOWHERE), hid) for text, hid in said]

    def concerns(self, about: int | None = None, area: str = "") -> list[Fact]:
        found = []
        paired = zip(self.who.concerns, briefs.of_concerns(self.world, self.who, self.memories), strict=True)
        for concern, brief in paired:
            if about in (None, concern.other) and area in ("", concern.area):
                own = concerns.in_own_words(self.world, self.who.id, concern.slot)
                text, because = f"{own.state} {brief.resolve}".strip(), f"{own.latest} {brief.stance}".strip()
                found.append(Fact(text, brief.cites, brief.is_private, because=because))
        return found

    def dated(self, memory: Memory) -> list[Fact]:
        """With when it was, and whether they believe what they were told."""
        doubted = {known.story for known in self.who.knowledge if known.belief < 50}
        doubt = "I do not believe it." * (memory.kind == Kind.HEARD and memory.subject in doubted)
        (fact,) = self.recalled([memory])
        if memory.kind == Kind.HEARD:
            fact = replace(fact, because="I only heard about it, and I do not know any more.")
            doubt = doubt or "I did not see it myself."
        elif memory.kind in (Kind.WITNESSED, Kind.SAW):
            doubt = "That is all I know of it."
        when, is_today = (
            evidence.when(memory),
            clock.day_number(memory.tick) == clock.day_number(self.world.tick),
        )
        if is_today and not memory.is_backstory:
            # Told the day's name, a model says "last Tuesday".
            when = f"this {when.split()[-1]}"
        return [fact, *plain(doubt, f"That was {when}." * (memory.id >= 0))]
