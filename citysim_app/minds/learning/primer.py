"""What a model has taught in practice, kept outside any world so that a new town need not ask again."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from citysim_app import paths
from citysim_app.files import write_whole
from citysim_app.minds.learning.fitting import Lesson

SHIPPED = Path(__file__).with_name("primers")
_Numbers = tuple[int, ...]


class Chapter(BaseModel):
    """The lessons of one decision kind."""

    stamp: str  # of who was asked, and of every word that was put to it
    answers: list[tuple[_Numbers, _Numbers, _Numbers]]  # facets, actions and log-odds

    def lessons(self, kind: str) -> list[Lesson]:
        return [Lesson(kind, *answer) for answer in self.answers]


Primer = dict[str, Chapter]
_PRIMER = TypeAdapter(Primer)


def shipped_file(model: str) -> Path | None:
    return next((path for path in SHIPPED.glob("*.json") if path.stem == model), None)


def users_file(teacher: str) -> Path:
    return paths.data_folder() / "primers" / f"{hashlib.sha256(teacher.encode()).hexdigest()[:16]}.json"


def read(path: Path | None) -> Primer:
    """Without one that can be read, the town practises."""
    try:
        return _PRIMER.validate_json(path.read_bytes()) if path else {}
    except (OSError, ValidationError):
        return {}


def write(path: Path, primer: Primer) -> None:
    lines = (f'"{kind}": {chapter.model_dump_json()}' for kind, chapter in sorted(primer.items()))
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")
