"""The questions file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from citysim_app import toml_files
from citysim_app.engine.people.codebook import Code
from citysim_app.engine.people.columns import code_of
from citysim_app.files import read_text
from citysim_app.minds.prompts import questioning
from citysim_app.text import one_line

MOST_CHARACTERS, MOST_QUESTIONS, MOST_OPTIONS = 200_000, 100, 30
# A number is scored at no more round values than this, unless it has a `step`.
USUAL_STEPS = 12
LARGEST_NUMBER = 1e9

Kind = Literal["choice", "scale", "number", "open"]


def _line(text: str) -> str:
    if not (line := one_line(text)):
        raise ValueError("it is empty. Write something")
    return line


def _plain(number: float) -> str:
    return f"{number:.6f}".rstrip("0").removesuffix(".") if round(number, 6) else "0"


def _worded(value: Any) -> Any:
    return _plain(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


Wording = Annotated[str, Field(max_length=1500), AfterValidator(_line)]
Short = Annotated[str, BeforeValidator(_worded), Field(max_length=200), AfterValidator(_line)]
Number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER, strict=True)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Question(_Part):
    text: Wording
    options: tuple[Short, ...] | None = Field(None, min_length=2, max_length=MOST_OPTIONS)
    scale: tuple[Annotated[int, Field(strict=True)], Annotated[int, Field(strict=True)]] | None = None
    ends: tuple[Short, Short] | None = None
    range: tuple[Number, Number] | None = None
    step: Annotated[Number, Field(ge=1e-6)] | None = None
    column: Short | None = None
    missing: tuple[Code, ...] = ()
    negated: Wording | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if sum(part is not None for part in (self.options, self.scale, self.range)) > 1:
            raise ValueError("give only one of options, scale and range")
        if (self.ends and not self.scale) or (self.step and not self.range):
            raise ValueError("ends go with a scale, and a step goes with a range")
        if self.kind == "open" and (self.column or self.negated):
            raise ValueError(
                "with no options, scale or range it is open text, which cannot be scored or negated. Add "
                "options or, to keep a column from respondents, name it under `hide` at the top"
            )
        if self.range and self.negated:
            raise ValueError("a number has no opposite. Leave out `negated`")
        if span := self.scale or self.range:
            if span[1] - span[0] < 1e-5:
                raise ValueError("give the lowest value and then the highest, as in [1, 5]")
            if (span[1] - span[0]) / self._step > MOST_OPTIONS - 1:
                raise ValueError(
                    f"it has over {MOST_OPTIONS} values. Use a range, with a larger step or none"
                )
        codes = [*map(code_of, self.answers)]
        if twice := next((each for each in self.answers if codes.count(code_of(each)) > 1), None):
            raise ValueError(f"the option {twice!r} comes twice. Keep one")
        return self

    @property
    def kind(self) -> Kind:
        return "choice" if self.options else "scale" if self.scale else "number" if self.range else "open"

    @property
    def _step(self) -> float:
        if self.step or not self.range:
            return self.step or 1
        width = self.range[1] - self.range[0]
        least = max(width / USUAL_STEPS, 1 if width > 1 and all(end % 1 == 0 for end in self.range) else 0)
        unit = 10.0 ** math.floor(math.log10(least))
        return next(unit * times for times in (1, 2, 5, 10) if unit * times >= least * (1 - 1e-9))

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """Those that are scored. None for open text."""
        if not (span := self.scale or self.range):
            return self.options or ()
        low, high, step = span[0], span[1], self._step
        between = (step * n for n in range(math.floor(low / step) + 1, math.ceil(high / step)))
        return tuple(dict.fromkeys(map(_plain, (low, *between, high))))

    @cached_property
    def values(self) -> tuple[float, ...]:
        """Of the answers, if all of them are numbers."""
        try:
            found = tuple(map(float, self.answers))
        except ValueError:
            return ()
        return found if all(map(math.isfinite, found)) else ()

    @property
    def listings(self) -> tuple[str, ...]:
        """How the answers are shown: in each order, unless there is only one."""
        answers = list(self.answers)
        if self.range:
            return (f"a number from {answers[0]} to {answers[-1]}",)
        if self.ends:
            answers[0], answers[-1] = f"{answers[0]} = {self.ends[0]}", f"{answers[-1]} = {self.ends[1]}"
        return questioning.listings(answers)


class Spec(_Part):
    title: Short = ""
    setting: Wording = ""
    hide: tuple[Short, ...] = ()
    by: tuple[Short, ...] | None = None
    questions: dict[Short, Question] = Field(min_length=1, max_length=MOST_QUESTIONS)


@dataclass(frozen=True)
class Questionnaire:
    spec: Spec
    origin: toml_files.Origin

    @classmethod
    def of_text(cls, text: str, name: str = "The questions") -> Self:
        return cls(toml_files.read(Spec, text, name), toml_files.Origin(name, text))

    @classmethod
    def of_file(cls, path: Path) -> Self:
        return cls.of_text(read_text(path, MOST_CHARACTERS, "a TOML file of questions"), str(path))

    @classmethod
    def of_table(cls, content: Mapping[str, Any]) -> Self:
        origin = toml_files.Origin("The questions")
        return cls(toml_files.validate(Spec, content, origin), origin)

    @property
    def questions(self) -> dict[str, Question]:
        return self.spec.questions

    @property
    def closed(self) -> dict[str, Question]:
        return {name: question for name, question in self.questions.items() if question.answers}
