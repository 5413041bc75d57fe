"""The files that the first release stored."""

import json
import shutil
from pathlib import Path

FOLDER = Path(__file__).with_name("format_1")
WORLDS = "study", "crashed", "sample"


def copy_of(name, folder):
    return Path(shutil.copyfile(FOLDER / f"{name}.city", folder / f"{name}.city"))


def shown(name):
    return json.loads((FOLDER / "shown.json").read_text(encoding="utf-8"))[name]
