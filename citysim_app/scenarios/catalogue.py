"""The built-in scenarios, and the scripts that this process may run."""

import importlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from citysim_app.scenarios import builtin

# By scenario name: the user's own, once they have named the file that holds one.
OWN_SCRIPTS: dict[str, Callable[[Any], None]] = {}


@cache
def files() -> dict[str, Path]:
    folder = Path(builtin.__file__).parent
    return {path.stem.replace("_", "-"): path for path in sorted(folder.glob("*.toml"))}


@cache
def script(name: str) -> Callable[[Any], None] | None:
    """Only a built-in scenario's name finds one, so a stranger's world can name no other code."""
    if name not in files() or not files()[name].with_suffix(".py").exists():
        return None
    return importlib.import_module(f"{builtin.__name__}.{files()[name].stem}").script
