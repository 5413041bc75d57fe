"""A read-only view of one story."""

from citysim_app.world.core.arrays import NEVER, NOTHING, or_none
from citysim_app.world.lives import goals
from citysim_app.world.residents import stories
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_story
from citysim_app.world.state.world import World

# A weaker pull is not worth a word.
NOTICEABLE_PULL = 10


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
        self.pull = int(table.pull[story])
        gathering = int(table.gathering_tick[story])
        self.gathering_tick = None if gathering == NEVER else gathering
        topic = None if table.topic[story] == NOTHING else world.rules.topics[table.topic[story]]
        place = or_none(table.place[story])
        self.about = wording.place_name(world, place) if place is not None else topic.key if topic else None
        goal, what = int(table.goal[story]), int(table.goal_detail[story])
        self.goal = None if goal == NOTHING else world.rules.concerns[goal].key
        self.goal_detail = None if what == NOTHING else world.rules.details[what].key
        self._moves_people = place is not None or bool(topic and topic.at)

    @property
    def known_by(self) -> int:
        return len(stories.holders(self._world, self.id))

    @property
    def believed_by(self) -> int:
        return len(stories.holders(self._world, self.id, stories.CERTAIN))

    @property
    def effect(self) -> str:
        """What the model made of it, in words."""
        if self.kind == "event":
            return "It happened in the town."
        if self.goal:
            return self._long_goal(self.goal)
        if not self.appraised and self.kind == "goal":
            return "It waits for a model to read it. Until then, they do nothing about it."
        if not self.appraised:
            return "The model has not read it yet."
        if self.gathering_tick is not None:
            return f"An invitation to {self.about} {wording.appointment(self.gathering_tick)}."
        parts = [] if self.refutes is None else [f"It refutes story {self.refutes}."]
        if self.about and abs(self.pull) >= NOTICEABLE_PULL:
            if self._moves_people:
                does = "draws believers to" if self.pull > 0 else "keeps believers away from"
            else:
                does = "raises opinion of" if self.pull > 0 else "lowers opinion of"
            parts.append(f"It {does} {self.about}.")
        if self.kind == "goal":
            return " ".join(
                ["It is none of the long goals" + ("." if parts else ", and sends nobody anywhere."), *parts]
            )
        return " ".join(parts) or "It is something to talk about, and sends nobody anywhere."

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
