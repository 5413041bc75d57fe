"""Gives a logged command again in a town that has taken another course.

Each course numbers its own stories, questions and memories, so a command finds what it meant by description.
"""

from dataclasses import dataclass

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Command, EditMemory, Effect, News
from citysim_app.world.commands.model import Answer
from citysim_app.world.state.world import World
from citysim_app.world.views import fingerprints
from citysim_app.world.views.fingerprints import Asked, Remembered, Told


def _stories_in(command: Command) -> set[int]:
    effects: tuple[Effect, ...] = getattr(command, "effects", None) or ()
    named = (*(getattr(command, name, None) for name in ("story", "refutes")), *(e.story for e in effects))
    return {story for story in named if story is not None}


@dataclass(frozen=True)
class Carried:
    command: Command
    stories: dict[int, Told]
    question: Asked | None = None
    memory: Remembered | None = None

    def meant_in(self, world: World, left_out: int | None = None) -> Command:
        """Refuses if what it was about is not there. `left_out` is a story that this town never had."""
        command = self.command
        if isinstance(command, Answer) and self.question:
            return _answer(command, self.question, world)
        if isinstance(command, EditMemory) and self.memory:
            return command.model_copy(update={"memory": _needed(self.memory.find(world))})
        found = {was: None if was == left_out else told.find(world) for was, told in self.stories.items()}
        changes: dict[str, object] = {}
        if (story := getattr(command, "story", None)) is not None:
            changes["story"] = _needed(found[story])
        # A denial of what was never said is still told, and its other effects still hold.
        if isinstance(command, News) and command.refutes is not None:
            changes["refutes"] = found[command.refutes]
        if effects := getattr(command, "effects", None):
            changes["effects"] = tuple(
                effect.model_copy(update={"story": found.get(effect.story)})
                for effect in effects
                if effect.story is None or found[effect.story] is not None
            )
        return command.model_copy(update=changes)


def _needed(number: int | None) -> int:
    if number is None:
        raise CitySimError("What that command was about has not happened in this town.")
    return number


def _answer(command: Answer, asked: Asked, world: World) -> Answer:
    weights = dict(zip(asked.options, command.weights, strict=True))
    for number, other in fingerprints.open_questions(world, asked.resident).items():
        if other.is_like(asked):
            return Answer(question=number, weights=tuple(weights[option] for option in other.options))
    raise CitySimError("That question has not come up in this town.")


def carried_by_story(command: Command, later: World) -> Carried:
    """From any later state of the town in which it was given, where only its stories can still be told."""
    return Carried(command, {story: Told.of(later, story) for story in _stories_in(command)})


def carried(command: Command, world: World) -> Carried:
    """From the state to which it is about to be applied."""
    if isinstance(command, Answer):
        return Carried(command, {}, question=Asked.of(world, command.question))
    if isinstance(command, EditMemory):
        return Carried(command, {}, memory=Remembered.of(world, command.resident, command.memory))
    return carried_by_story(command, world)
