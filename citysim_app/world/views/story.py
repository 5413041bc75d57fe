"""A read-only view of one story."""

from functools import cached_property

from citysim_app.world.core.arrays import NEVER, NOTHING, or_none
from citysim_app.world.effects.of_believers import errand
from citysim_app.world.lives import goals
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_story
from citysim_app.world.state.world import World
from citysim_app.world.views import effects

_PULLS = {"visit": 1, "opinion": 1, "avoid": -1, "withdraw": -1}


class Story:
    def __init__(self, world: World, story: int) -> None:
        check_story(world, story)
        table, self._world, self.id = world.stories, world, story
        self.text: str = table.text[story]
        self.tick = int(table.tick[story])
        self.kind = stories.Kind(table.kind[story]).name.lower()
        self.source = or_none(table.source[story])
        self.truth = None if table.truth[story] == NOTHING else bool(table.truth[story])
        self.refutes = or_none(table.refutes[story])
        self.appraised = bool(table.appraised[story])
        gathering = int(table.gathering_tick[story])
        self.gathering_tick = None if gathering == NEVER else gathering
        goal, what = int(table.goal[story]), int(table.goal_detail[story])
        self.goal = None if goal == NOTHING else world.rules.concerns[goal].key
        self.goal_detail = None if what == NOTHING else world.rules.details[what].key

    @cached_property
    def effects(self) -> list[Effect]:
        """As they were typed or, for a catalogue event, all of them."""
        every = effects.of_story(self._world, self.id)
        return [each.effect for each in [each for each in every if not each.implied] or every]

    @property
    def _leaning(self) -> Effect | None:
        return next((each for each in self.effects if each.kind in _PULLS), None)

    @property
    def pull(self) -> int:
        return 0 if self._leaning is None else self._leaning.strength * _PULLS[self._leaning.kind]

    @property
    def about(self) -> str | None:
        """The place, topic or resident of its first effect that has one."""
        world = self._world
        topics = {topic.at: topic.key for topic in world.rules.topics if topic.at}
        for effect in self.effects:
            if effect.resident is not None:
                return wording.full_name(world, effect.resident)
            if topic := {"opinion": effect.key, "withdraw": "the bank"}.get(
                effect.kind, topics.get(effect.place_kind)
            ):
                return topic
            if effect.place is not None:
                return wording.place_name(world, effect.place)
        return None

    @property
    def known_by(self) -> int:
        return len(stories.holders(self._world, self.id))

    @property
    def believed_by(self) -> int:
        return len(stories.holders(self._world, self.id, stories.CERTAIN))

    @property
    def effect(self) -> str:
        """What the model made of it, in words."""
        if self.goal:
            return self._long_goal(self.goal)
        if not self.appraised and self.kind != "event":
            waits = "It waits for a model to read it. Until then, they do nothing about it."
            return waits if self.kind == "goal" else "The model has not read it yet."
        parts = [f"{effect.text}{self._obstacle(effect)}." for effect in self.effects]
        if self.refutes is not None and not any(effect.kind == "refute" for effect in self.effects):
            parts.append(f"It refutes story {self.refutes}.")
        if self.kind == "event":
            return " ".join(["It happened in the town.", *parts])
        if self.kind == "goal" and not parts:
            return "It is none of the long goals, and sends nobody anywhere."
        return " ".join(parts) or "It is something to talk about, and sends nobody anywhere."

    def _obstacle(self, effect: Effect) -> str:
        world = self._world
        if effect.kind != "errand" or any(
            each.heeded for each in effects.of_story(world, self.id) if each.kind == "errand"
        ):
            return ""
        why = errand.plan(world, self.source or 0, effect.resident or 0, effect.key)
        return f", but {why if isinstance(why, str) else 'it was not possible then'}"

    def _long_goal(self, goal: str) -> str:
        world = self._world
        kind, what = goals.numbered(world, goal, self.goal_detail or "")
        detail = f" ({self.goal_detail})" if self.goal_detail else ""
        text = f"It is the long goal to {world.rules.concerns[kind].goal}{detail}"
        # Once taken up, it may well be what has since made them mayor, or an owner.
        beats, who = world.beats, self.source or 0
        begun = ((beats.one == who) & (beats.concern == kind) & (beats.tick >= self.tick)).any()
        obstacle = "" if begun else goals.obstacle(world, goals.cast_for(world, who, kind, what))
        return f"{text}, but {obstacle}." if obstacle else f"{text}."
