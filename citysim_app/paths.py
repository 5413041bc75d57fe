"""Where the shipped files and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries assets/, maps/ and saves/ inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ASSETS = _SHIPPED / "assets"
DEFAULT_MAP = _SHIPPED / "maps" / "town.tmx"
EXAMPLE_WORLDS = _SHIPPED / "saves"


def data_folder() -> Path:
    return Path(os.environ.get("CITYSIM_HOME") or platformdirs.user_data_dir("CitySim", appauthor=False))


def worlds_folder() -> Path:
    return data_folder() / "worlds"


def models_folder() -> Path:
    return Path(os.environ.get("CITYSIM_MODELS") or data_folder() / "models")
