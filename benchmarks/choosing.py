"""How well and how fast `small` decides, beside plain llama-cpp-python on the same cases and threads."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks import case_files
from benchmarks.figures import Figure
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.llm.plain_chat import plain_chat_choices
from citysim_app.minds.model_test import read_cases

REFERENCE_CASES = Path(__file__).resolve().parents[2] / "shared" / "data" / "decisions.jsonl"


def measure(folder: Path) -> Iterator[Figure]:
    sets = {"reference": (REFERENCE_CASES, 85), "unseen": (case_files.path_of("decisions"), 80)}
    for name, (path, target) in sets.items():
        if not path.exists():
            continue
        cases = read_cases(path)
        with Thinking("small", Settings()) as thinking:
            result = thinking.test(cases)
        assert thinking.spec is not None
        questions = [(f"{case.situation} What should {case.name} do?", case.options) for case in cases]
        plain = plain_chat_choices(thinking.spec, questions, Settings().model_threads(beside_a_window=False))
        plain_seconds = mean(seconds for _, seconds in plain)
        label = f"{len(cases)} {name} cases"
        yield Figure(f"{label}: right", 100 * result.right / len(cases), "%", least=target)
        yield Figure(f"{label}: a decision", result.seconds_per_decision, "s", most=0.4)
        yield Figure(
            f"{label}: plain chat, right",
            100 * mean(c.best == choice for c, (choice, _) in zip(cases, plain, strict=True)),
            "%",
        )
        yield Figure(f"{label}: plain chat, a decision", plain_seconds, "s")
        yield Figure(
            f"{label}: decisions a second against plain chat",
            plain_seconds / result.seconds_per_decision,
            "x",
            least=3,
        )
