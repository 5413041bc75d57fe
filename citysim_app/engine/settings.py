"""The user's settings, kept as JSON in the data folder."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.files import decode, write_whole

Rate = Annotated[int, Field(ge=0, le=100_000)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Budget(BaseModel):
    """Pieces of model work for each game hour, when the clock waits for them."""

    model_config = ConfigDict(extra="forbid")

    decision: Rate = 10
    thought: Rate = 7
    talk: Rate = 3
    practice: Rate = 40
    reflection: Rate = 2
    invention: Rate = 1


class Settings(BaseModel):
    # Keys from a later version are kept, so that going back and forth loses nothing.
    model_config = ConfigDict(extra="allow", validate_assignment=True)

    model: str = "small"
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

    def model_threads(self, *, beside_a_window: bool) -> int:
        count = cores()
        # Beyond four, half of the count is usually hyperthreads, which slow llama.cpp down.
        usable = count if count <= 4 else min(count // 2, 8)
        return self.threads or max(min(usable, count - beside_a_window), 1)


def settings_file() -> Path:
    return paths.data_folder() / "settings.json"


def load_settings() -> Settings:
    path = settings_file()
    try:
        if (text := decode(path.read_bytes())) is not None:
            return Settings.model_validate_json(str(text).strip() or "{}")
        problem = "it is not UTF-8 text"
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join([*map(str, first["loc"]), first["msg"]])
    except OSError as error:
        problem = str(error.strerror)
    raise CitySimError(f"Cannot read {path}: {problem}. Correct it, or delete the file to get the defaults.")


def change_settings(**changes: object) -> None:
    """Read the file again first, so that edits made while the window was open survive."""
    settings = load_settings()
    for name, value in changes.items():
        setattr(settings, name, value)
    write_whole(settings_file(), settings.model_dump_json(indent=2) + "\n")
