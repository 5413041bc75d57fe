"""What the world has decided will be said, turn by turn, before it has any words."""

import re
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from citysim_app.minds.checks.word_checks import words_of
from citysim_app.minds.prompts.templates import Frames, compose, fill, unquoted
from citysim_app.minds.running import briefs, manners
from citysim_app.minds.running.context import Context
from citysim_app.world.commands.model import Say
from citysim_app.world.social.manners import Slot, expression
from citysim_app.world.views.lives import meetings
from citysim_app.world.views.resident import Resident

# Of what is said of a speaker, all that anyone may know. Their profile is never in talk.
_PUBLIC = "name", "age", "they", "them", "their", "voice"
OF_A_STORY = "asks_how_it_feels", "asks_if_it_lingers", "asks_in_hindsight"
_QUESTIONS = *OF_A_STORY, "asks_after_them", "asks_what_next"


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
    beginning = manners.beginning(context, who, context.seed("opener", who))
    fields = {name: known[name] for name in _PUBLIC} | {
        "other": other.given_name,
        "manner": manners.voice(context, who),
        "beginning": beginning,
        "opener": "".join(re.findall("'(.*)'", beginning)),
        "greeting": expression(world, who, Slot.GREETING),
        "exclamation": expression(world, who, Slot.EXCLAMATION),
    }
    return Speaker(who, resident.name, fields)


@dataclass(frozen=True)
class Turn:
    speaker: Speaker
    listener: Speaker
    cue: str  # a key of the prompt file's cues
    note: str = ""  # what they have in mind, in the first person. Only they know it, until it is said
    facts: dict[str, str] = field(default_factory=dict)  # for the cue
    is_for: bool | None = None  # the side that it must take: on the topic or, with none, on what was asked
    topic: str = ""
    story: int | None = None  # the note is this piece of news
    is_whole: bool = False  # the note is all that they mean to say, and the line must say it
    may_go: bool = False  # the talk makes sense if it ends before this

    def in_full(self, frames: Frames) -> "Turn":
        """With all that they mean to say as its note. The prompt file has what the cue adds to their own."""
        if self.is_whole:
            return self
        note = fill(frames.talk.notes.get(self.cue, "{note}"), self.facts | {"note": self.note}).strip()
        return replace(self, note=meetings.as_said_to(self.listener.name, note), is_whole=bool(note))

    def direction(self, frames: Frames, number: int) -> str:
        """`number` is its place in the talk, from 0."""
        fields = self.speaker.fields | self.facts | {"note": unquoted(self.note)}
        known = f"{self.slang(frames, number)} {compose([frames.talk.on_mind], fields)}".strip()
        return f"{fill(frames.talk.cues[self.cue], fields)} {known}".strip()

    def slang(self, frames: Frames, number: int) -> str:
        return compose(
            [frames.talk.greeting, frames.talk.exclamation][number : number + 1], self.speaker.fields
        )

    @property
    def own_words(self) -> str:
        """The speaker's turns of phrase, and the listener's name, which a line may add to its note."""
        return " ".join(self.speaker.fields[name] for name in ("other", "opener", "greeting", "exclamation"))

    @property
    def asks(self) -> bool:
        return self.cue in _QUESTIONS

    @property
    def ending(self) -> str:
        """A key of the prompt file's endings."""
        if self.is_for is None or self.is_whole:
            return "question" if self.asks else "plain"
        return (("complaint", "praise") if self.topic else ("no", "yes"))[self.is_for]

    def opening(self, frames: Frames, is_their_first: bool) -> str:
        fields = self.speaker.fields
        how = fields["manner"] + fields["beginning"] * is_their_first
        return fill(frames.talk.endings[self.ending], fields | {"topic": self.topic, "how": how})


def is_recited(brief: str, text: str) -> bool:
    """Whether over two thirds of its words are the brief's, in the same order."""
    said = words_of(text)
    same = SequenceMatcher(None, words_of(brief), said, autojunk=False).get_matching_blocks()
    return 3 * sum(run.size for run in same) > 2 * len(said)


Said = list[tuple[Turn, str]]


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
            recited=is_recited(turn.note, text),
        )
