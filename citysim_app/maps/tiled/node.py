"""One element of a Tiled file, with checked access to its fields."""

import reprlib
from dataclasses import dataclass
from typing import Any

from citysim_app.errors import CitySimError
from citysim_app.text import printable

SAVE_AGAIN = "Open the file in Tiled and save it again, or restore a backup."
_FARTHEST = 10**8  # in pixels or tiles; sums of these still fit 64 bits after scaling


@dataclass(frozen=True)
class Node:
    """`fields` has the shape of Tiled's JSON; from XML, numbers arrive as text."""

    fields: dict[str, Any]
    where: str

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def error(self, cause: str, fix: str = SAVE_AGAIN) -> CitySimError:
        return CitySimError(f"{self.where}: {cause}. {fix}")

    def text(self, key: str, default: str = "") -> str:
        value = self.fields.get(key)
        if value is None:
            return default
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        # JSON can spell half a surrogate pair, which could be neither printed nor saved.
        return value.encode(errors="replace").decode()

    def label(self, key: str) -> str:
        """For messages only, so any value will do."""
        return printable(_as_text(self.fields.get(key, 0)))[:40]

    def number(
        self, key: str, default: float | None = None, *, low: float = -_FARTHEST, high: float = _FARTHEST
    ) -> float:
        if not self.has(key):
            if default is None:
                raise self.error(f'"{key}" is missing')
            return default
        try:
            value = float(self.fields[key])
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if not low <= value <= high:
            raise self._wrong(key, f"a number from {low:,} to {high:,}")
        return value

    def integer(
        self, key: str, default: int | None = None, *, low: int = -_FARTHEST, high: int = _FARTHEST
    ) -> int:
        value = self.number(key, default, low=low, high=high)
        if value != int(value):
            raise self._wrong(key, "a whole number")
        return int(value)

    def flag(self, key: str, default: bool) -> bool:
        return self.fields.get(key, default) not in (False, "0", "false")

    def child(self, key: str) -> "Node":
        value = self.fields.get(key) or {}
        if not isinstance(value, dict):
            raise self._wrong(key, "a group of fields")
        return Node(value, self.where)

    def children(self, key: str) -> list["Node"]:
        values = self.fields.get(key) or []
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self._wrong(key, "a list of entries")
        return [Node(value, self.where) for value in values]

    def class_name(self) -> str:
        """Tiled 1.9 alone calls this field "class"."""
        return (self.text("type") or self.text("class")).strip()

    def properties(self) -> dict[str, str]:
        """Custom properties as text, by lower-case name, whichever type they were given in Tiled."""
        listed = self.fields.get("properties")
        if not isinstance(listed, dict):  # Tiled before 1.2 wrote a dictionary
            entries = self.children("properties")
            listed = {entry.text("name"): entry.fields.get("value", "") for entry in entries}
        return {name.strip().lower(): _as_text(value) for name, value in listed.items()}

    def _wrong(self, key: str, expected: str) -> CitySimError:
        return self.error(f'"{key}" is {reprlib.repr(self.fields[key])} but must be {expected}')


def _as_text(value: Any) -> str:
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else reprlib.repr(value)
