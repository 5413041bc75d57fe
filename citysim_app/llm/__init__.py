"""A language model as three verbs, score, write and embed, behind a queue that never blocks its caller."""

import importlib
from typing import TYPE_CHECKING

from citysim_app.llm.jobs import (
    CheckJob,
    Embeddings,
    EmbedJob,
    Findings,
    ModelError,
    ScoreJob,
    Scores,
    Split,
    SplitJob,
    WriteJob,
    Writing,
)
from citysim_app.llm.spec import CHECKER, EMBEDDER, ENCODER, HELPERS, PRESETS, ModelSpec, resolve_model
from citysim_app.llm.status import ModelState, ModelStatus

if TYPE_CHECKING:
    from citysim_app.llm.service import ModelService
    from citysim_app.llm.store.manage import StoredModel, fetch_model, is_stored, remove_model, stored_models
else:

    def __getattr__(name: str) -> object:
        """These load on first use: the model's own processes import this package too, and need none."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "service" if name == "ModelService" else "store.manage"
        return getattr(importlib.import_module(f"{__name__}.{home}"), name)


__all__ = [
    "CHECKER",
    "EMBEDDER",
    "ENCODER",
    "HELPERS",
    "PRESETS",
    "CheckJob",
    "EmbedJob",
    "Embeddings",
    "Findings",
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
    "is_stored",
    "remove_model",
    "resolve_model",
    "stored_models",
]
