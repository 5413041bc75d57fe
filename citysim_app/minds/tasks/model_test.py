"""How well a model decides, by the scoring that residents use."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.llm import ScoreJob
from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import deliberation

BUILT_IN_CASES = Path(__file__).with_name("cases.jsonl")
LARGEST_FILE = 20_000_000


class Case(BaseModel):
    name: str = ""
    situation: str = Field(min_length=1, max_length=2000)
    options: list[str] = Field(min_length=2, max_length=30)
    best: str

    @property
    def they(self) -> str:
        if first := re.search(r"\b(she|her|he|his|him)\b", self.situation, re.IGNORECASE):
            return "she" if first[1].lower() in ("she", "her") else "he"
        return self.name or "she"


@dataclass(frozen=True)
class Miss:
    situation: str
    chosen: str
    best: str


def read_cases(path: Path) -> list[Case]:
    text = read_text(path, LARGEST_FILE, "a JSON Lines file of cases")
    cases = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            cases.append(case := Case.model_validate_json(line))
        except ValidationError as error:
            first = error.errors()[0]
            problem = ": ".join([*map(str, first["loc"]), first["msg"].partition(" at line")[0]])
            example = json.dumps({"name": "Ana", "situation": "...", "options": ["a", "b"], "best": "a"})
            raise CitySimError(f"{path}, line {number}: {problem}. Write each line as {example}") from error
        if case.best not in case.options or not all(option.strip() for option in case.options):
            raise CitySimError(
                f"{path}, line {number}: `best` must be one of the options, and none may be empty."
            )
    if not cases:
        raise CitySimError(f"{path} has no cases. Write one JSON object a line.")
    return cases


def warm_up(frames: Frames) -> Work[None]:
    """Pages the weights in and reads the prefix, which a town does once. It reads nothing of any case."""
    yield ScoreJob(frames.decision_prefix, "Ready?", (" yes", " no"))


def try_case(frames: Frames, case: Case) -> Work[Miss | None]:
    scores = yield deliberation.score_job(frames, case.situation, case.they, case.options)
    chosen = case.options[deliberation.log_odds_of(frames, scores).argmax()]
    return None if chosen == case.best else Miss(case.situation, chosen, case.best)
