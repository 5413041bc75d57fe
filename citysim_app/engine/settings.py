"""The user's settings, kept as JSON in the data folder."""

import difflib
import functools
import json
import logging
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationError

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.files import decode, write_whole

Rate = Annotated[int, Field(ge=0, le=100_000)]
AUTOMATIC = "auto"
# A slip in one of these would change what a run gives.
_SHAPE_RUNS = ("model", "voice", "judge", "richness", "budget")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Budget(BaseModel):
    """Pieces of model work for each game hour, when the clock waits for them."""

    model_config = ConfigDict(extra="forbid")

    decision: Rate = 11
    thought: Rate = 7
    talk: Rate = 1
    practice: Rate = 40
    reflection: Rate = 2
    invention: Rate = 1


class Settings(BaseModel):
    # Keys from a later version are kept, so that going back and forth loses nothing.
    model_config = ConfigDict(extra="allow", validate_assignment=True)

    model: str = "small"
    # Writes words and reads typed sentences. auto: `large` if it is stored and fits, or else the one above.
    voice: str = AUTOMATIC
    # Whether the window's offer of `large` has been answered.
    voice_offered: bool = False
    # The model that judges answers, if it is not the one that gives them.
    judge: str | None = None
    threads: int | None = Field(None, ge=1, le=256)
    # auto: rich for all but small models
    richness: Literal["auto", "plain", "rich"] = "auto"
    budget: Budget = Budget()
    last_world: str | None = None
    last_folder: str | None = None
    tour_seen: bool = False
    autosave_seconds: int | None = Field(None, ge=1, le=600)
    ui_scale: int = Field(100, ge=50, le=300)  # per cent
    pause_on_drama: bool = False
    sound: bool = True
    volume: int = Field(40, ge=0, le=100)
    # The keys that differ from the usual ones, by the command's name.
    keys: dict[str, str] = {}
    _unknown_purposes: dict[str, Any] = PrivateAttr(default_factory=dict)  # those that `budget` had

    def slips(self, commands: Collection[str] = ()) -> list[str]:
        """A sentence for each key that means nothing. Those of `keys` are checked against any `commands`."""
        return [
            *_slips("", self.model_extra or (), Settings.model_fields),
            *_slips("budget.", self._unknown_purposes, Budget.model_fields),
            *_slips("keys.", self.keys if commands else (), commands),
        ]

    def check_spelling(self) -> None:
        """For work without a window, which would run with another model or budget than was meant."""
        strays = [key for key in self.model_extra or () if _meant(key, (*_SHAPE_RUNS, *Budget.model_fields))]
        slips = _slips("", strays, Settings.model_fields)
        if slips := slips + _slips("budget.", self._unknown_purposes, Budget.model_fields):
            raise CitySimError(f"{slips[0]} Correct it in {settings_file()}.")

    def model_threads(self, *, beside_a_window: bool) -> int:
        count = cores()
        # Beyond four, half of the count is usually hyperthreads, which slow llama.cpp down.
        usable = count if count <= 4 else min(count // 2, 8)
        return self.threads or max(min(usable, count - beside_a_window), 1)


def _meant(key: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(key.lower().partition(".")[0], list(known), 1, 0.75)), None)


def _slips(part: str, keys: Iterable[str], known: Collection[str]) -> list[str]:
    def advice(key: str) -> str:
        if meant := _meant(key, known):
            return f" Did you mean {part}{meant}?"
        purpose = not part and _meant(key, Budget.model_fields)
        return f" Did you mean {purpose}, inside budget?" if purpose else ""

    return [f"There is no setting {part + key[:40]!r}.{advice(key)}" for key in keys if key not in known]


def settings_file() -> Path:
    return paths.data_folder() / "settings.json"


def _parse(text: str) -> Settings:
    content, unknown = json.loads(text), {}
    if isinstance(content, dict) and isinstance(budget := content.get("budget"), dict):
        unknown = {key: budget.pop(key) for key in list(budget) if key not in Budget.model_fields}
    settings = Settings.model_validate(content)
    settings._unknown_purposes = unknown
    return settings


@functools.cache
def _say_once(path: Path, slip: str) -> None:
    # Goes to standard error in any command, unless the program has set logging up otherwise.
    logging.getLogger(__name__).warning("%s: %s", path, slip)


def load_settings() -> Settings:
    path = settings_file()
    try:
        if (text := decode(path.read_bytes())) is not None:
            settings = _parse(str(text).strip() or "{}")
            for slip in settings.slips():
                _say_once(path, slip)
            return settings
        problem = "it is not UTF-8 text"
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join([*map(str, first["loc"]), first["msg"]])
    except (ValueError, RecursionError) as error:
        problem = f"Invalid JSON: {error}"
    except OSError as error:
        problem = str(error.strerror)
    raise CitySimError(f"Cannot read {path}: {problem}. Correct it, or delete the file to get the defaults.")


def change_settings(**changes: object) -> None:
    """Read the file again first, so that edits made while the window was open survive."""
    settings = load_settings()
    for name, value in changes.items():
        setattr(settings, name, value)
    content = settings.model_dump(mode="json")
    content["budget"] |= settings._unknown_purposes
    write_whole(settings_file(), json.dumps(content, indent=2, ensure_ascii=False) + "\n")
