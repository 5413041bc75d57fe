"""What the world has decided will be said, turn by turn, before it has any words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from citysim_app.minds.prompts.templates import Frames, compose, fill
from citysim_app.minds.running import briefs
from citysim_app.minds.running.context import Context
from citysim_app.world.commands.model import Say
from citysim_app.world.residents import demeanour
from citysim_app.world.social import manners
from citysim_app.world.views.resident import Resident

# Of what is said of a speaker, all that anyone may know. Their profile is never in talk.
_PUBLIC = "name", "age", "a_role", "they", "them", "their"
_ENDINGS = {
    **dict.fromkeys(("tells_news", "reminisces", "confides"), "telling"),
    **dict.fromkeys(("hears_a_memory", "is_confided_in"), "question"),
    "comes_to_the_point": "point",
}


@dataclass(frozen=True)
class Speaker:
    id: int
    full_name: str
    fields: dict[str, str]

    @property
    def name(self) -> str:
        return self.fields["name"]


def speaker(context: Context, who: int, to: int) -> Speaker:
    world, resident, other = context.world, Resident(context.world, who), Resident(context.world, to)
    known = briefs.who_they_are(context, resident)
    fields = {name: known[name] for name in _PUBLIC} | {
        "other": other.given_name,
        "company": briefs.described(world, resident, to),
        "voice": demeanour.voice(world, who),
        "greeting": manners.expression(world, who, manners.Slot.GREETING),
        "exclamation": manners.expression(world, who, manners.Slot.EXCLAMATION),
    }
    return Speaker(who, resident.name, fields)


@dataclass(frozen=True)
class Turn:
    speaker: Speaker
    listener: Speaker
    cue: str  # a key of the prompt file's cues
    facts: dict[str, str] = field(default_factory=dict)  # only the speaker knows these, until they are said
    matter: str = ""  # what the line must be about
    is_for: bool | None = None  # the side that it must take: on the topic or, with none, on what was asked
    topic: str = ""
    touches: str = ""  # a small model must use a word of this, or of what it has just heard
    story: int | None = None  # the matter is this piece of news

    def direction(self, frames: Frames, number: int, sentences: Sequence[str] = ()) -> str:
        """`number` is its place in the talk, from 0."""
        slang = [frames.talk.greeting, frames.talk.exclamation][number : number + 1]
        return " ".join(
            compose(
                [*(sentences or frames.talk.cues[self.cue]), *slang],
                self.speaker.fields | self.facts | {"told": self.matter},
            ).split()
        )

    @property
    def asks(self) -> bool:
        return self.ending == "question"

    @property
    def ending(self) -> str:
        """A key of the prompt file's endings."""
        sides = ("complaint", "praise") if self.topic else ("no", "yes")
        return _ENDINGS.get(self.cue, "plain") if self.is_for is None else sides[self.is_for]

    def opening(self, frames: Frames) -> str:
        return fill(frames.talk.endings[self.ending], self.speaker.fields | {"topic": self.topic})


@dataclass(frozen=True)
class Script:
    conversation: int
    turns: tuple[Turn, ...]
    in_a_scene: bool = False
    said_tick: int | None = None  # if it is past

    def say(self, turn: Turn, text: str) -> Say:
        return Say(
            conversation=self.conversation,
            speaker=turn.speaker.id,
            listener=turn.listener.id,
            text=text,
            story=turn.story,
            in_a_scene=self.in_a_scene,
            said_tick=self.said_tick,
        )
