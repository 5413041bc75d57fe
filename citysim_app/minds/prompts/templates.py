"""The prompt file: its defaults, a world's overrides of them, and filling in its fields."""

import functools
import hashlib
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from citysim_app import toml_files
from citysim_app.errors import CitySimError
from citysim_app.llm import WriteJob

END_OF_QUOTE = ('"', "\n", "”")
# Of the temperature, for a small model.
PLAINLY = 0.6
LARGEST_FILE = 100_000
_FIELD = re.compile(r"\{(\w+)\}")
# Kinds of decision that are newer than `decision_stamp`. As they come, they void no lesson of another kind.
_LATER_KINDS = (
    "intention",
    "reply",
    "stay_home",
    "skip_work",
    "stock_up",
    "flee",
    "march",
    "lend_a_hand",
    "shun",
)
# A prompt may have these too, though none of the defaults does.
_OTHER_FIELDS = {"trait", "age", "partner", "memories", "doing", "manner"}
# A stored world's overrides may still set these.
_RETIRED = {
    ("appraisal", key)
    for key in ("topic_prefix", "verdict_prefix", "good_news", "bad_news", "kind_prefix", "time_prefix")
} | {("interview",), ("talk", "topics"), ("talk", "checks"), ("talk", "scenes"), ("talk", "outcome")}
_RETIRED |= {
    ("talk", "examples", key) for key in ("telling", "answering", "leading_up", "point", "reply", "last_word")
}


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class WritingFrame(_Part):
    prefix: str = Field(max_length=5000)
    sentences: list[str]
    ending: str
    max_tokens: int = Field(ge=4, le=200)
    temperature: float = Field(ge=0, le=2)


class InnerFrame(WritingFrame):
    plain_prefix: str = Field(max_length=5000)
    in_their_manner: str = Field(max_length=2000)

    def for_a_small_model(self) -> WritingFrame:
        return self.model_copy(
            update={"prefix": self.plain_prefix, "temperature": self.temperature * PLAINLY}
        )


class TalkCheck(_Part):
    prefix: str = Field(max_length=5000)
    question: str
    sides: tuple[str, str]


class TalkExamples(_Part):
    cues: list[str]
    text: str = Field(max_length=5000)


class TalkFrame(_Part):
    prefix: str = Field(max_length=5000)
    on_mind: str
    endings: dict[str, str]
    greeting: str
    exclamation: str
    max_tokens: int = Field(ge=4, le=200)
    temperature: float = Field(ge=0, le=2)
    script_prefix: str = Field(max_length=5000)
    script_speaker: str
    rewording_prefix: str = Field(max_length=5000)
    rewording: str
    verdict: TalkCheck
    answer: TalkCheck
    cues: dict[str, str]
    notes: dict[str, str]
    examples: dict[str, TalkExamples]


class Way(_Part):
    """Of answering the player."""

    note: str = Field(max_length=1000)
    for_a_larger_model: str = Field("", max_length=1000)  # in place of the note, at its first try
    examples: str = Field(max_length=5000)
    means: tuple[str, str] | tuple[()] = ()  # what the answer must come to, and its opposite
    least_leaning: float = -0.4  # towards the first of those, from -2 to 2


class ConversationFrame(_Part):
    prefix: str = Field(max_length=5000)
    person: list[str]
    knows: str
    strictly: str
    unheard_of: str
    language: str
    asking: str
    answering: str
    max_tokens: int = Field(ge=4, le=200)
    temperature: float = Field(ge=0, le=2)
    as_chat: StrictBool
    situation: str
    choices: dict[str, tuple[str, str]]
    translation: WritingFrame
    ways: dict[str, Way]


class DecisionFrame(_Part):
    prefix: str = Field(max_length=5000)
    ending: str
    neutral_weight: float = Field(ge=0, le=1)
    person: list[str]
    own_mind: list[str]
    ordinary_news: str
    situations: dict[str, list[str]]
    backgrounds: dict[str, str]


class SurveyFrame(_Part):
    prefix: str = Field(max_length=5000)
    asking: str
    deciding: str
    open_prefix: str = Field(max_length=5000)
    open_asking: str
    max_tokens: int = Field(ge=4, le=200)
    temperature: float = Field(ge=0, le=2)


class AppraisalFrame(_Part):
    news_question: str = Field(max_length=5000)
    whisper_question: str = Field(max_length=5000)
    goal_prefix: str


class JudgeFrame(_Part):
    choice_prefix: str = Field(max_length=5000)
    choice_ending: str
    words_prefix: str = Field(max_length=5000)
    words_question: str
    good: str = Field(min_length=1)
    bad: str = Field(min_length=1)


class Frames(_Part):
    setting: str = Field(max_length=1000)
    tone: str = Field(max_length=1000)
    coarse_language: StrictBool
    keeps_to_the_brief: StrictBool
    beginning: str = Field(max_length=200)
    decision: DecisionFrame
    thought: InnerFrame
    reflection: InnerFrame
    talk: TalkFrame
    discussion: WritingFrame
    discussion_script: WritingFrame
    conversation: ConversationFrame
    invention: WritingFrame
    article: WritingFrame
    headline: WritingFrame
    appraisal: AppraisalFrame
    judge: JudgeFrame
    retelling: WritingFrame
    survey: SurveyFrame

    @property
    def decision_prefix(self) -> str:
        return f"{self.setting}\n\n".lstrip() + self.decision.prefix

    @property
    def decision_stamp(self) -> str:
        """Changes whenever earlier answers would no longer be the model's answers."""
        usual, own = default_decision(), self.decision.model_dump()
        unchanged = {
            part: {name for name in _LATER_KINDS if own[part].get(name) == usual[part].get(name)}
            for part in ("situations", "backgrounds")
        }
        wording = self.setting + self.decision.model_dump_json(exclude=unchanged)
        # Lessons hold for any favour, so those from when there was only one still do.
        wording = wording.replace("{favour}", "move some furniture")
        return hashlib.sha256(wording.encode()).hexdigest()[:8]

    @property
    def survey_stamp(self) -> str:
        frame = self.survey
        return hashlib.sha256((frame.prefix + frame.asking + frame.deciding).encode()).hexdigest()[:8]

    @property
    def preamble(self) -> str:
        return (f"{self.setting} {self.tone}".strip() + "\n\n").lstrip()

    @property
    def is_grounded(self) -> bool:
        """A setting or a tone may ask for another language, or for words of another age."""
        return self.keeps_to_the_brief and not self.preamble

    def write_job(self, frame: WritingFrame, fields: Mapping[str, str], seed: int) -> WriteJob:
        prompt = compose(frame.sentences, fields) + fill(frame.ending, fields)
        prefix = self.preamble + frame.prefix
        return WriteJob(prefix, prompt, frame.max_tokens, END_OF_QUOTE, frame.temperature, seed)


def fill(template: str, fields: Mapping[str, str]) -> str:
    """{They} is {they} with a capital. One pass and no str.format, so that users' text stays text."""

    def value(match: re.Match[str]) -> str:
        text = fields.get(match[1].lower(), "")
        return text[:1].upper() + text[1:] if match[1][0].isupper() else text

    return _FIELD.sub(value, template)


def unquoted(text: str) -> str:
    """For what a model is to say again. A double quotation mark would end its line."""
    return re.sub('["“”]', "'", text)


def compose(sentences: list[str], fields: Mapping[str, str]) -> str:
    def has_content(sentence: str) -> bool:
        names = {name.lower() for name in _FIELD.findall(sentence)} - {"they", "them", "their", "name"}
        return not names or any(fields.get(name) for name in names)

    return " ".join(fill(sentence, fields) for sentence in sentences if has_content(sentence))


def default_text() -> str:
    return Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8")


@functools.cache
def default_decision() -> dict[str, Any]:
    return tomllib.loads(default_text())["decision"]


def _merged(
    defaults: dict[str, Any],
    changes: dict[str, Any],
    origin: toml_files.Origin,
    known_fields: set[str],
    table: toml_files.Place = (),
) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in changes.items():
        if (place := (*table, key)) in _RETIRED:
            continue
        if key not in defaults and table not in (("decision", "situations"), ("decision", "backgrounds")):
            raise origin.error(place, f"there is no such key. {toml_files.suggestion(key, list(defaults))}")
        if isinstance(defaults.get(key), dict) and isinstance(value, dict):
            value = _merged(defaults[key], value, origin, known_fields, place)
        elif unknown := {name.lower() for name in _FIELD.findall(str(value))} - known_fields:
            raise origin.error(place, f"it has an unknown field {{{min(unknown)}}}. See the defaults.")
        merged[key] = value
    return merged


def load(overrides: str = "") -> Frames:
    """The defaults, with whatever keys the overrides set."""
    if len(overrides) > LARGEST_FILE:
        raise CitySimError(f"The prompts are longer than {LARGEST_FILE:,} characters. Shorten them.")
    defaults = default_text()
    known_fields = {name.lower() for name in _FIELD.findall(defaults)} | _OTHER_FIELDS
    origin = toml_files.Origin("The prompt file", overrides)
    changes = toml_files.parse(origin)
    for own in (changes.get(name) for name in ("thought", "reflection")):
        # Examples of the user's own are for any model, and stand alone.
        if isinstance(own, dict) and "prefix" in own:
            own.setdefault("plain_prefix", own["prefix"])
            own.setdefault("in_their_manner", "")
    merged = _merged(tomllib.loads(defaults), changes, origin, known_fields)
    return toml_files.validate(Frames, merged, origin)
