"""What a sentence can say. senses.toml lists them, with the effects of each."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from citysim_app.world.rules.effect import Verb

IDLE, DENIAL = "idle", "denial"


class Sense(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    gloss: str
    people: int = 0
    news: str = ""
    happen: str = ""
    whisper: str = ""
    vague: bool = False
    only_whispered: bool = False
    may_be_the_mayor: bool = False

    def recipes(self, verb: Verb) -> list[list[str]]:
        """For each effect, the ways of making it, best first."""
        listed = self.happen if verb == "happen" else (self.whisper if verb == "whisper" else "") or self.news
        return [[way.strip() for way in effect.split("|")] for effect in listed.split(";") if effect]


@cache
def every() -> dict[str, Sense]:
    entries = tomllib.loads(Path(__file__).with_name("senses.toml").read_text(encoding="utf-8"))
    return {key: Sense(key=key, **entry) for key, entry in entries.items()}
