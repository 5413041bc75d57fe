"""How a survey question is put to a model: with its answers listed, once in each order.

Nothing is taken off for what the model says with no profile. An opinion's likelihood without one is no
measure of a phrase's commonness, and taking it off can reverse the answer.
"""

from collections.abc import Sequence

import numpy as np

from citysim_app.llm import ScoreJob, Scores, WriteJob
from citysim_app.minds.prompts.templates import END_OF_QUOTE, Frames, fill
from citysim_app.world.core.arrays import Array

# With its end scored too, "agree" is not credited with "agree strongly".
ANSWER_END = "\n\n"
# In nats. How unlikely a hopeless answer is says nothing, and would swamp an average or a fit.
FLOOR = -10.0


def _opening(frames: Frames, examples: str, setting: str) -> str:
    setting = f"{frames.setting} {setting}".strip()
    return examples + f"{setting}\n\n" * bool(setting)


def listings(options: Sequence[str]) -> tuple[str, str]:
    return " / ".join(options), " / ".join(reversed(options))


def score_job(
    frames: Frames, profile: str, question: str, listing: str, options: Sequence[str], setting: str = ""
) -> ScoreJob:
    """Whatever the order of the listing, the scores are in that of `options`."""
    prompt = fill(frames.survey.asking, {"profile": profile, "question": question, "answers": listing})
    answers = tuple(f" {option}{ANSWER_END}" for option in options)
    return ScoreJob(_opening(frames, frames.survey.prefix, setting), prompt, answers)


def write_job(frames: Frames, profile: str, question: str, seed: int, setting: str = "") -> WriteJob:
    frame = frames.survey
    prompt = fill(frame.open_asking, {"profile": profile, "question": question})
    prefix = _opening(frames, frame.open_prefix, setting)
    return WriteJob(prefix, prompt, frame.max_tokens, END_OF_QUOTE, frame.temperature, seed % 2**31)


def nats_of(scores: Scores) -> Array:
    """Centred on zero. Averaged over both orders, a liking for the first place or the last cancels out."""
    nats = np.nan_to_num(np.array(scores.with_situation), nan=-1e9, neginf=-1e9)
    nats = np.maximum(nats - nats.max(), FLOOR)
    return nats - nats.mean()
