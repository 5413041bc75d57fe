"""Questions from the families of situations in cases/, and a model's answers to them in a world's log."""

import json
import os
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import case_files
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.llm import ScoreJob
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import Call
from citysim_app.minds.running.work import Runner, Task, Work
from citysim_app.minds.tasks import deliberation
from citysim_app.minds.tasks.model_test import Case

PEOPLE = ({"they": "she", "them": "her", "their": "her"}, {"they": "he", "them": "him", "their": "his"})
JOBS_IN_HAND = 6


class Question(NamedTuple):
    family: str
    obvious: bool  # whether what the situation dwells on is the right thing to do
    case: Case


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _name() -> str:
    """CITYSIM_FAMILIES=open asks for the harder set, in which each family has options of its own."""
    return f"{os.environ.get('CITYSIM_FAMILIES', 'town')}_families"


def for_training() -> list[Question]:
    return _questions(case_files.FOLDER / f"{_name()}_training.jsonl", 20, 20)


def for_measuring() -> list[Question]:
    """Two in five are obvious, so that an adapter which has only learned to shun the obvious gains little."""
    return _questions(case_files.path_of(_name()), 6, 10)


def _questions(path: Path, each: int, each_obvious: int) -> list[Question]:
    """The families take turns. No two questions have the same situation."""
    words = {row["name"]: row["words"] for row in _rows(case_files.FOLDER / "family_words.jsonl")}
    families = [
        list(_variants(row, words[row["words"]]))[: each_obvious if row["obvious"] else each]
        for row in _rows(path)
    ]
    random.Random(0).shuffle(families)
    return [
        family[turn] for turn in range(max(each, each_obvious)) for family in families if turn < len(family)
    ]


def _variants(row: dict[str, Any], words: list[str]) -> Iterator[Question]:
    chance, used = random.Random(row["family"]), set()
    fillings = [person | {"a": word} for word in words for person in PEOPLE]
    for fields in chance.sample(fillings, len(fillings)):
        fields["b"] = chance.choice([word for word in words if word != fields["a"]])
        situation, best, *wrong = (
            templates.fill(text, fields) for text in (row["situation"], row["best"], *row["wrong"])
        )
        if situation not in used:
            used.add(situation)
            options = chance.sample([best, *wrong], 1 + len(wrong))
            case = Case(name=fields["they"], situation=situation, options=options, best=best)
            yield Question(row["family"], row["obvious"], case)


def _ask(job: ScoreJob) -> Work[None]:
    yield job


def answered(city: City, model: str, asked: Sequence[Question], settings: Settings) -> list[Call]:
    """The model, with the world's adapter, answers as it does for a resident, and the world logs it."""
    prompts = templates.load()
    jobs = [deliberation.score_job(prompts, q.case.situation, q.case.they, q.case.options) for q in asked]
    with Thinking(model, settings) as minds:
        assert minds.service is not None
        minds.service.wait_until_settled()
        minds.follow_adapter(city)
        runner, waiting = Runner(minds.service, lambda: None, minds.name), jobs[::-1]
        while waiting or not runner.idle:
            while waiting and len(runner.tasks) < JOBS_IN_HAND:
                runner.start(Task(_ask(waiting.pop()), "decision", 0))
            for call in runner.collect(0.2):
                city.take_in(call, "")
    logged = {call.prompt: call for call in city.answers.calls()}
    return [logged[job.prompt] for job in jobs]
