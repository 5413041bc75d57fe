"""The command that carries one turn of the player's conversation with a resident."""

from typing import Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.commands.people import News, begin_story
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.core.clock import HOUR
from citysim_app.world.effects.of_believers import errand
from citysim_app.world.events import typed
from citysim_app.world.residents import memory, mood, stories
from citysim_app.world.rules.effect import Effect
from citysim_app.world.social import hearsay, visitor
from citysim_app.world.state.checks import check_present
from citysim_app.world.state.life_tables import Act
from citysim_app.world.state.world import World
from citysim_app.world.town import effect_checks

IMPORTANCE = {Act.TALK: 3, Act.KINDNESS: 5, Act.APOLOGY: 4, Act.INSULT: 6, Act.ADVICE: 5}
MOODS = {Act.KINDNESS: "comforted", Act.INSULT: "insulted"}


class Exchange(Command):
    """What the player said, what the resident made of it, and their answer."""

    type: Literal["exchange"] = "exchange"
    resident: int
    said: Text
    answer: Text
    source: Literal["model", "memory", "none"]
    subject: Text  # what the talk was about, for the next line to follow up
    cited: int = Field(NOTHING, ge=NOTHING, lt=2**31)  # the memory that the answer rests on
    act: Act = Act.TALK
    is_taken: bool = False  # believed, followed or taken to heart
    effects: tuple[Effect, ...] = ()  # of what was told or advised

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        who, table = np.array([self.resident]), world.exchanges
        if not hearsay.understand(world, who)[0]:
            raise CitySimError(f"Resident {self.resident} is too young to talk. Choose someone older.")
        story = NOTHING
        if self.act == Act.TELLING:
            story = self._tell(world)
        elif self.act == Act.ADVICE and self.is_taken:
            story = self._advise(world)
        elif self.act in MOODS and self.is_taken:
            mood.feel(world, who, MOODS[self.act])
        goes_on = ((table.resident == self.resident) & (table.tick > world.tick - HOUR)).any()
        trust = visitor.trust_after(world, self.resident, self.said, self.act, self.is_taken)
        own = self.model_dump(exclude={"type", "effects"})
        (row,) = table.append(1, tick=world.tick, trust=trust, story=story, **own)
        # News leaves a memory of its own, and small talk one for the whole conversation.
        if self.act in IMPORTANCE and not (self.act == Act.TALK and goes_on):
            memory.remember(world, who, memory.Kind.VISITED, IMPORTANCE[self.act], subject=int(row))

    def _tell(self, world: World) -> int:
        who = np.array([self.resident])
        story = News(text=self.said, to=(self.resident,), effects=self.effects).apply(world)
        hearsay.settle_belief(world, who, story, stories.CERTAIN if self.is_taken else stories.DOUBTFUL)
        if self.is_taken:
            hearsay.take_to_heart(world, who, np.array([story]))
            hearsay.consider_retelling(world, who, np.array([story]))
        return story

    def _advise(self, world: World) -> int:
        """Advice that is taken is their own idea from then on, as a whisper is."""
        given = effect_checks.all_completed(world, self.effects, "whisper")
        for effect in given:
            errand.check(world, self.resident, effect)
        story = begin_story(world, stories.Kind.WHISPER, self.said, given, source=self.resident)
        stories.learn(world, np.array([self.resident]), story, stories.CERTAIN)
        typed.give_effects(world, story, given)
        return story
