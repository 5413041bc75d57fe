"""Whether a resident knows, with canned embeddings and verdicts in place of the models."""

import math

import numpy as np
import pytest

from citysim_app.llm import Embeddings, EmbedJob, ModelError, ScoreJob, Scores
from citysim_app.minds.checks import word_checks
from citysim_app.minds.conversation import evidence
from citysim_app.minds.tasks import model_test
from citysim_app.world.commands import Whisper
from citysim_app.world.commands.model import Reflect
from citysim_app.world.views.resident import Resident

# Each word's direction is its meaning, and its length how much it matters to a sentence.
MEANINGS = {"ring": (3, 0, 0), "jewel": (2.4, 0, 1.8), "ghost": (0, 3, 0), "quite": (0, 0.3, 0)}


def embed(text):
    vector = sum(
        (np.array(MEANINGS.get(word, (0, 0, 0))) for word in word_checks.words_of(text)), np.zeros(3)
    )
    return (*vector / np.linalg.norm(vector), 0) if vector.any() else (-0.1, -0.1, -0.1, math.sqrt(0.97))


def finish(work, verdicts=()):
    """`verdicts` are yes less no: for the plainly same, the plainly different, and the question itself."""
    verdicts, answer = list(verdicts), None
    while True:
        try:
            job = work.throw(answer) if isinstance(answer, ModelError) else work.send(answer)
        except StopIteration as finished:
            return finished.value
        if isinstance(job, EmbedJob):
            answer = Embeddings(tuple(map(embed, job.texts)), 0, 0)
        else:
            answer = Scores((verdicts.pop(0), 0), (0, 0), 0, 0) if verdicts else ModelError("no model")


@pytest.fixture
def ana(context):
    Whisper(resident=2, text="I found a ring.").apply(context.world)
    return Resident(context.world, 2)


def recalled(context, resident, question, verdicts=()):
    memory = finish(evidence.find_memory(context, resident.memories, question), verdicts)
    return memory and memory.text


def test_a_word_that_the_memory_lacks_counts_by_how_much_it_matters(context, ana):
    assert recalled(context, ana, "Was it quite a ring?") == "I found a ring."
    assert recalled(context, ana, "Was it a jewel?") == "I found a ring."
    assert recalled(context, ana, "Was it a ghost ring?") is None


def test_the_model_tips_only_a_doubtful_case(context, ana, monkeypatch):
    odds = finish(evidence.odds_by_meaning(context, "Was it a jewel?", ana.memories[-1]))
    assert recalled(context, ana, "Was it a ring?", (1, -1, -9)) == "I found a ring."
    monkeypatch.setattr(evidence, "LEAST_ODDS", odds - 1)
    assert recalled(context, ana, "Was it a jewel?", (1, -1, -1)) is None
    monkeypatch.setattr(evidence, "LEAST_ODDS", odds + 1)
    assert recalled(context, ana, "Was it a jewel?", (1, -1, 1)) == "I found a ring."


@pytest.mark.parametrize(
    ("verdicts", "odds"),
    [
        ((1, -1, 1), 1.5),
        ((11, 9, 11), 1.5),
        ((1, -1, -50), -3),
        ((0, 0, 0), 0),
        ((1, -1, math.nan), 0),
        ((), 0),
    ],
)
def test_a_verdict_is_measured_against_the_models_own_leaning(ana, verdicts, odds):
    assert finish(evidence.odds_by_verdict("A ring?", ana.memories[-1]), verdicts) == odds


def test_a_reflection_answers_only_in_its_own_words_and_after_the_facts(context, ana):
    Reflect(resident=2, text="That ring is a ghost.", cites=(0,)).apply(context.world)
    assert recalled(context, ana, "What ring?") == "I found a ring."
    assert recalled(context, ana, "What ghost?") == "That ring is a ghost."
    assert recalled(context, ana, "Quite a ghost?") is None


@pytest.mark.parametrize(
    "forms", ["tidy tidied tidying tidies", "class classes", "fire fires", "play played playing plays"]
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(word_checks.stems(forms)) == 1


def test_warming_up_reads_the_prefix_and_no_neutral_scores(context):
    job = next(model_test.warm_up(context.frames))
    assert job == ScoreJob(context.frames.decision_prefix, "Ready?", (" yes", " no"), None)
