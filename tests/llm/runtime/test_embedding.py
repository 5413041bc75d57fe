"""The real embedder, from the user's store; the first run fetches it."""

import numpy as np
import pytest

from citysim_app.llm import EMBEDDER, EmbedJob, ModelError, ModelService, ModelState, WriteJob

PATIENCE = 120
MEMORIES = (
    "The bakery burned down last night.",
    "Tom won the election for mayor.",
    "I have a fever and a bad cough.",
    "Mei invited me to her birthday party.",
    "The rent went up again.",
)
QUESTIONS = (
    "Was there a fire?",
    "Who got the most votes?",
    "Are you ill?",
    "Any celebrations coming?",
    "Is housing expensive?",
)


@pytest.fixture(scope="module")
def embedder():
    with ModelService(EMBEDDER, threads=1) as service:
        status = service.wait_until_settled(1800)
        assert status.state is ModelState.READY, status.message
        yield service


def embed(service, *texts):
    return np.array(service.submit(EmbedJob(texts), 1).result(PATIENCE).vectors)


def test_a_question_finds_its_memory_by_meaning(embedder):
    likeness = embed(embedder, *QUESTIONS) @ embed(embedder, *MEMORIES).T
    assert likeness.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_a_text_does_not_depend_on_its_batch(embedder):
    alone = np.vstack([embed(embedder, text) for text in MEMORIES])
    together = embed(embedder, *MEMORIES * 8)
    assert (together * np.tile(alone, (8, 1))).sum(axis=1) == pytest.approx(1, abs=0.002)


def test_any_text_has_a_unit_vector_and_long_ones_are_cut(embedder):
    vectors = embed(embedder, "", "\ud800\0☕", "rain " * 600, "rain " * 100_000 + "fire")
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[2] == pytest.approx(vectors[3])
    assert embedder.submit(EmbedJob(()), 1).result(PATIENCE).vectors == ()


@pytest.mark.parametrize("job", [WriteJob("", "Ana", 1, (), 0, 0), EmbedJob("one text"), EmbedJob((1,))])
def test_other_jobs_fail_alone(embedder, job):
    assert isinstance(embedder.submit(job, 1).exception(PATIENCE), ModelError)
    assert embed(embedder, "rain").shape == (1, 384)
