"""The evaluation cases in cases/."""

import json
import os
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[1] / "cases"


def path_of(name: str) -> Path:
    """The unseen half, unless CITYSIM_CASES=tuning asks for the half that may be tuned on."""
    return FOLDER / f"{name}_{os.environ.get('CITYSIM_CASES', 'unseen')}.jsonl"


def read(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path_of(name).read_text(encoding="utf-8").splitlines() if line]
