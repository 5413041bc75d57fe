"""A model's answer with all that it was asked, and a verdict on it."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from citysim_app.llm import ScoreJob, WriteJob
from citysim_app.minds.prompts.questioning import ANSWER_END
from citysim_app.minds.prompts.templates import END_OF_QUOTE
from citysim_app.world.core.clock import DAY
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect, Verb

WORST_SCORE, NEUTRAL_SCORE, BEST_SCORE = 1, 3, 5
LONGEST_PROMPT = 8000
# For a second try, which should differ from the first.
RETRY_TOKENS, RETRY_TEMPERATURE = 48, 0.8

# The purpose of a label on how a sentence was read. Its prompt is "verb: sentence", its answers are effects.
READING = "reading"
LONGEST_REVISION = 400

Author = Literal["person", "rule", "model"]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Option = Annotated[str, Field(min_length=1, max_length=400)]


class Situation(BaseModel):
    """A decision as instinct reads it."""

    model_config = ConfigDict(frozen=True)

    kind: str
    facets: tuple[Count, ...]
    actions: tuple[Count, ...]


Target = Literal["first", "second", "third", "fourth"] | Count | None


class LabelledEffect(Effect):
    """Whatever its sentence names is given by its position there, so that it holds in any world."""

    resident: Target = None  # type: ignore[assignment]
    other: Target = None  # type: ignore[assignment]
    place: Target = None  # type: ignore[assignment]
    minute_of_day: int | None = Field(None, ge=0, lt=DAY)


_EFFECTS = TypeAdapter(Annotated[list[LabelledEffect], Field(max_length=MOST_EFFECTS)])


def effects_in(text: str) -> list[LabelledEffect]:
    return _EFFECTS.validate_json(text)


def effects_json(effects: list[LabelledEffect]) -> str:
    return _EFFECTS.dump_json(effects, exclude_defaults=True).decode()


class Call(BaseModel):
    """A choice if it has options, and then the answer is the model's first choice; otherwise words."""

    model_config = ConfigDict(frozen=True)

    id: Count | None = None  # in the log of the world that made the call
    tick: Count | None = None
    resident: Count | None = None
    purpose: str = Field("decision", max_length=40)
    model: str = Field("", max_length=400)
    by_voice: bool = False  # That model was not the one that decided.
    prompt: str = Field(min_length=1, max_length=LONGEST_PROMPT)
    options: tuple[Option, ...] = Field((), max_length=48)
    answer: str = Field(max_length=2000)
    # The opening that all prompts of its purpose share.
    prefix: str = Field("", max_length=LONGEST_PROMPT)
    # Options are also scored after this, which has no situation in it.
    neutral_prompt: str | None = Field(None, max_length=LONGEST_PROMPT)
    situation: Situation | None = None

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.options and (len(self.options) < 2 or self.answer not in self.options):
            raise ValueError("a choice needs two or more options, and `answer` must be one of them")
        return self

    @property
    def key(self) -> tuple[str, tuple[str, ...], str]:
        """The same for the same answer to the same question, in any world."""
        return self.prompt, self.options, self.answer

    @property
    def score_job(self) -> ScoreJob:
        is_of_a_survey = self.situation is not None and self.neutral_prompt is None
        options = tuple(f" {option}{ANSWER_END * is_of_a_survey}" for option in self.options)
        return ScoreJob(self.prefix, self.prompt, options, self.neutral_prompt)

    def write_job(self, seed: int) -> WriteJob:
        return WriteJob(self.prefix, self.prompt, RETRY_TOKENS, END_OF_QUOTE, RETRY_TEMPERATURE, seed % 2**31)

    def labelled(
        self, score: int | None = None, revision: str | None = None, by: Author = "person", judge: str = ""
    ) -> "Label":
        fields = {name: getattr(self, name) for name in Call.model_fields}
        return Label(**fields, score=score, revision=revision, by=by, judge=judge)


class Label(Call):
    score: int | None = Field(None, ge=WORST_SCORE, le=BEST_SCORE)
    # What the answer should have been.
    revision: str | None = Field(None, min_length=1, max_length=2000)
    by: Author = "person"
    # The model or the rule that made it.
    judge: str = Field("", max_length=400)
    # Tuning holds out whole families. Labels without one are grouped by their prompt.
    family: str = Field("", max_length=200)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.score is None and self.revision is None:
            raise ValueError("a label needs a `score`, a `revision` or both")
        if self.options and self.revision not in (None, *self.options):
            raise ValueError("the `revision` of a choice must be one of its options")
        if self.purpose != READING and len(self.revision or "") > LONGEST_REVISION:
            raise ValueError(f"revision: it must have at most {LONGEST_REVISION} characters")
        return self

    @model_validator(mode="after")
    def _reading_has_effects(self) -> Self:
        if self.purpose == READING:
            if self.prompt.partition(": ")[0] not in get_args(Verb):
                raise ValueError(
                    'the `prompt` of a reading must begin with "news: ", "happen: " or "whisper: "'
                )
            try:
                effects_in(self.revision or "[]")
            except ValidationError:
                raise ValueError(
                    'the `revision` of a reading must list effects, as [{"kind": "feel"}]'
                ) from None
        return self

    @property
    def corrects(self) -> bool:
        return self.revision not in (None, self.answer)
