"""A read-only view of one story."""

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE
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
        self.source = None if table.source[story] == NOBODY else int(table.source[story])
        self.truth = None if table.truth[story] == NOTHING else bool(table.truth[story])
        self.refutes = None if table.refutes[story] == NOTHING else int(table.refutes[story])
        self.appraised = bool(table.appraised[story])
        self.pull = int(table.pull[story])
        self.gathering_tick = (
            None if table.gathering_tick[story] == NEVER else int(table.gathering_tick[story])
        )
        topic = None if table.topic[story] == NOTHING else world.rules.topics[table.topic[story]]
        named = table.place[story] != NOWHERE
        self.about = (
            wording.place_name(world, int(table.place[story])) if named else topic.key if topic else None
        )
        self._moves_people = bool(named or (topic and topic.at))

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
        if not self.appraised:
            return "The model has not read it yet."
        if self.gathering_tick is not None:
            return f"An invitation to {self.about} {wording.appointment(self.gathering_tick)}."
        parts = [] if self.refutes is None else [f"It refutes story {self.refutes}."]
        if self.about and abs(self.pull) >= NOTICEABLE_PULL:
            verbs = (
                ("keeps believers away from", "draws believers to")
                if self._moves_people
                else ("lowers", "raises")
            )
            parts.append(
                f"It {verbs[self.pull > 0]} {'' if self._moves_people else 'opinion of '}{self.about}."
            )
        return " ".join(parts) or "It is something to talk about, and sends nobody anywhere."
