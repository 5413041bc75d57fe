"""The patterns in lexicon.toml, and the parts of a text."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from citysim_app.world.rules.catalogue import Trait

NEVER_MATCHES = "(?!)"
Words = Annotated[str, AfterValidator(lambda text: "(?:" + re.sub(r"\n\s*", "", text) + ")")]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Poles(_Strict):
    low: Words
    high: Words


class Episode(_Strict):
    nouns: Words = NEVER_MATCHES
    verbs: Words = NEVER_MATCHES
    also: Words = NEVER_MATCHES
    between_people: bool = False


class Lexicon(_Strict):
    hedges: Words
    negations: Words
    past: Words
    definite: Words
    recalling: Words
    elsewhere: Words
    guesses: Words
    hearsay: Words
    been_to: Words
    everyday: Words
    common_names: Words
    deeds: Words
    nobodies: Words
    partners: Words
    children: Words
    likes: Words
    acclaim: Words
    dislikes: Words
    praise: Words
    blame: Words
    trades: Words
    machine: Words
    distress: Words
    gladness: Words
    swearing: Words
    sexual: Words
    minors: Words
    traits: dict[Trait, Poles]
    episodes: dict[str, Episode]


@cache
def lexicon() -> Lexicon:
    return Lexicon.model_validate(tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8")))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?![\w-])", re.IGNORECASE)


def find(pattern: str, text: str) -> re.Match[str] | None:
    return _compiled(pattern).search(text)


def is_one_of(pattern: str, word: str) -> bool:
    return bool(_compiled(pattern).fullmatch(word))


def sentences(text: str) -> list[str]:
    gap = r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)\s+"
    return re.split(gap, text.replace("\u2019", "'"))
