import re
from concurrent.futures import Future

import numpy as np
import pytest

from citysim_app.engine import provenance
from citysim_app.llm import ModelState, ModelStatus, ScoreJob, Scores, Writing


class Pundit:
    """A fake model. It likes the first option listed, and takes reds to say "yes" or 5."""

    jobs = ()  # Each test gets a list.

    def __init__(self, spec, **options):
        pass

    def submit(self, job, priority):
        self.jobs.append(job)
        (future := Future()).set_result(self._score(job) if isinstance(job, ScoreJob) else self._write(job))
        return future

    def _score(self, job):
        first = re.findall(r"\(([^(]*)\)\nAnswer", job.prompt)[-1].split(" / ")[0]
        lean = 2 if "Party: red" in job.prompt or "fire" in job.prompt.split("\n")[0] else -2
        nats = [
            3 * (one.strip() == first) + lean * (one.strip() in ("yes", "5")) - 6.0 for one in job.options
        ]
        return Scores(tuple(nats), (0.0,) * len(nats), 0.1, 1)

    def _write(self, job):
        return Writing(f"=<b>Answer</b> {job.seed % 97}.", True, 0.1, 1)

    def wait_until_settled(self):
        return ModelStatus(ModelState.READY, "")

    def retry_now(self):
        pass

    def close(self):
        pass


@pytest.fixture
def pundit(monkeypatch):
    monkeypatch.setattr(Pundit, "jobs", [])
    monkeypatch.setattr("citysim_app.surveys.interviewer.ModelService", Pundit)
    monkeypatch.setattr(
        provenance, "identify", lambda name, say: provenance.ModelIdentity(name, sha256="f" * 64)
    )
    return Pundit


@pytest.fixture
def voters(tmp_path):
    """Of reds, 85% say yes; of blues, 20%."""
    dice, lines = np.random.default_rng(5), ["Name,Email,Weight,Age,Party,Vote,Stars"]
    for row in range(600):
        is_red = dice.random() < 0.5
        vote = "Yes" if dice.random() < (0.85 if is_red else 0.2) else "no"
        who = f"Ana No{row},p{row}@example.org,{dice.uniform(0.5, 1.5):.3f},{dice.integers(18, 90)}"
        lines.append(f"{who},{'red' if is_red else 'blue'},{vote},{dice.integers(1, 6)}")
    (path := tmp_path / "voters.csv").write_text("\n".join(lines))
    return path
