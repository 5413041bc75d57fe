"""How well and how fast `small` decides, beside plain llama-cpp-python on the same cases and threads."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from benchmarks.minds.plain_chat import plain_chat_choices
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.minds.tasks.model_test import read_cases

REFERENCE_CASES = Path(__file__).resolve().parents[3] / "shared" / "data" / "decisions.jsonl"
# The two sides take turns and the medians are compared, so that a busy moment does not decide the ratio.
ROUNDS = 3


def measure(folder: Path) -> Iterator[Figure]:
    sets = {"reference": (REFERENCE_CASES, 85), "unseen": (case_files.path_of("decisions"), 80)}
    for name, (path, target) in sets.items():
        if not path.exists():
            continue
        cases = read_cases(path)
        questions = [(f"{case.situation} What should {case.name} do?", case.options) for case in cases]
        threads, ours, theirs = Settings().model_threads(beside_a_window=False), [], []
        for _ in range(ROUNDS):
            # Loaded afresh, so that neither side has a case in its cache.
            with Thinking("small", Settings()) as thinking:
                result = thinking.test(cases)
            assert thinking.spec is not None
            plain = plain_chat_choices(thinking.spec, questions, threads)
            ours.append(result.seconds_per_decision)
            theirs.append(mean(seconds for _, seconds in plain))
        own_seconds, plain_seconds = median(ours), median(theirs)
        label = f"{len(cases)} {name} cases"
        yield Figure(f"{label}: right", 100 * result.right / len(cases), "%", least=target)
        yield Figure(f"{label}: a decision", own_seconds, "s", most=0.4)
        yield Figure(
            f"{label}: plain chat, right",
            100 * mean(c.best == choice for c, (choice, _) in zip(cases, plain, strict=True)),
            "%",
        )
        yield Figure(f"{label}: plain chat, a decision", plain_seconds, "s")
        yield Figure(
            f"{label}: decisions a second against plain chat",
            plain_seconds / own_seconds,
            "x",
            least=3,
        )
