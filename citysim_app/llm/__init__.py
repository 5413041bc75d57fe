"""A language model as two verbs, score and write, behind a queue that never blocks its caller."""

from citysim_app.llm.jobs import ModelError, ScoreJob, Scores, WriteJob, Writing
from citysim_app.llm.service import ModelService
from citysim_app.llm.spec import PRESETS, ModelSpec, resolve_model
from citysim_app.llm.status import ModelState, ModelStatus

__all__ = [
    "PRESETS",
    "ModelError",
    "ModelService",
    "ModelSpec",
    "ModelState",
    "ModelStatus",
    "ScoreJob",
    "Scores",
    "WriteJob",
    "Writing",
    "resolve_model",
]
