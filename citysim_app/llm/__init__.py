"""A language model as three verbs, score, write and embed, behind a queue that never blocks its caller."""

from citysim_app.llm.jobs import (
    Embeddings,
    EmbedJob,
    ModelError,
    ScoreJob,
    Scores,
    Split,
    SplitJob,
    WriteJob,
    Writing,
)
from citysim_app.llm.service import ModelService
from citysim_app.llm.spec import EMBEDDER, PRESETS, ModelSpec, resolve_model
from citysim_app.llm.status import ModelState, ModelStatus
from citysim_app.llm.store.manage import StoredModel, fetch_model, remove_model, stored_models

__all__ = [
    "EMBEDDER",
    "PRESETS",
    "EmbedJob",
    "Embeddings",
    "ModelError",
    "ModelService",
    "ModelSpec",
    "ModelState",
    "ModelStatus",
    "ScoreJob",
    "Scores",
    "Split",
    "SplitJob",
    "StoredModel",
    "WriteJob",
    "Writing",
    "fetch_model",
    "remove_model",
    "resolve_model",
    "stored_models",
]
