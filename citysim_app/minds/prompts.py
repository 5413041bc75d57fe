"""What the model is told about a resident: only what that resident is, feels and remembers."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from citysim_app.llm import ScoreJob, WriteJob
from citysim_app.minds import recall
from citysim_app.world import clock, wording
from citysim_app.world.decisions import Question
from citysim_app.world.state import World
from citysim_app.world.views import Resident

# (below this level, word), most pressing first
FEELINGS = {
    "rest": ((15, "exhausted"), (35, "tired")),
    "food": ((20, "very hungry"), (50, "hungry")),
    "company": ((40, "lonely"),),
    "fun": ((40, "bored"),),
}
PARTS_OF_DAY = (
    (5, "night"),
    (12, "morning"),
    (14, "lunchtime"),
    (18, "afternoon"),
    (22, "evening"),
    (24, "night"),
)


@cache
def frames() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))


def _they(resident: Resident) -> str:
    return "she" if resident.female else "he"


def _introduction(resident: Resident, tick: int) -> list[str]:
    traits = " and ".join(resident.traits)
    who = (
        wording.with_article(f"{traits} {resident.job}")
        if resident.job
        else f"{traits}, and {resident.occupation}"
    )
    hour = clock.minute_of_day(tick) // clock.HOUR
    part = next(name for before, name in PARTS_OF_DAY if hour < before)
    return [
        f"{resident.given_name}, {resident.age}, is {who}.",
        f"It is {clock.WEEKDAYS[clock.weekday(tick)]} {part}.",
    ]


def _feelings(resident: Resident) -> list[str]:
    felt = [
        next((word for below, word in FEELINGS[need] if level < below), "")
        for need, level in resident.needs.items()
    ]
    words = " and ".join(filter(None, felt))
    return [f"{_they(resident).title()} is {words}."] if words else []


def _recollection(resident: Resident, texts: list[str]) -> list[str]:
    return [f'{_they(resident).title()} remembers: "{" ".join(texts)}"'] if texts else []


def decision_job(world: World, question: Question) -> ScoreJob:
    resident, frame = Resident(world, question.resident), frames()["decision"]
    # Small models are drawn to any place that a prompt names, so routine memories are left out.
    recalled = [
        memory.text for memory in recall.most_vivid(resident, world.tick, count=1, least_importance=4)
    ]
    sentences = _introduction(resident, question.deadline_tick)
    sentences += [question.occasion] if question.occasion else _recollection(resident, recalled)
    sentences += _feelings(resident)
    they = _they(resident)
    return ScoreJob(
        prefix=frame["prefix"],
        prompt=frame["prompt"].format(situation=" ".join(sentences), they=they),
        options=tuple(f" {option}" for option in question.options),
        neutral_prompt=frame["prompt"].format(situation="", they=they).lstrip(),
    )


def thought_job(world: World, resident_id: int, seed: int) -> WriteJob:
    resident, frame = Resident(world, resident_id), frames()["thought"]
    they = _they(resident).title()
    sentences = [*_introduction(resident, world.tick), f"{they} is {resident.doing}."]
    if (partner := resident.talking_with) is not None:
        sentences.append(f"{they} is talking with {wording.given_name(world, partner)}.")
    recalled = [
        memory.text for memory in recall.most_vivid(resident, world.tick, count=1, least_importance=2)
    ]
    sentences += _feelings(resident) + _recollection(resident, recalled)
    return WriteJob(
        prefix=frame["prefix"],
        prompt=frame["prompt"].format(situation=" ".join(sentences), name=resident.given_name),
        max_tokens=frame["max_tokens"],
        stop=('"', "\n", "”"),
        temperature=frame["temperature"],
        seed=seed,
    )
