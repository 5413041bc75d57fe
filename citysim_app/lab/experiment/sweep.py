"""From a `[sweep]` and the written conditions to every combination of them."""

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from citysim_app.engine import provenance
from citysim_app.errors import CitySimError
from citysim_app.text import is_printable
from citysim_app.toml_files import Origin, Place, suggestion

SWEEP: Place = ("sweep",)
MOST_CONDITIONS, MOST_FACTORS, LONGEST_LABEL = 50, 8, 24
# The factor whose levels are the written conditions.
WRITTEN = "base_condition"
MODEL = "model"
_SINGLE = (MODEL, "scenario", "residents")
_TABLES = ("parameters", "prompts", "constants", "policies", "budget")
# The other columns of the tables that have one for each factor.
_TAKEN = frozenset(
    f"{WRITTEN} condition model seed measure value factor baseline baseline_model effect low high pairs p "
    "p_holm group tick field residents first_tick last_tick deliberate instinct habit model_calls state_hash "
    "folder resident kind text purpose decision prefix prompt neutral_prompt options answer answers "
    "residents_asked human_effect replication".split()
)

Label = str | int | float | bool
# Where in the file some settings stand, and those settings.
Layer = tuple[Place, dict[str, Any]]


@dataclass(frozen=True)
class Level:
    factor: str  # its column in the tables
    label: Label
    number: int  # from 0, the one with which the others are compared
    kind: str = ""  # the key that it sets, such as `prompts`

    @property
    def word(self) -> str:
        return str(self.label).lower() if isinstance(self.label, bool) else str(self.label)

    def __str__(self) -> str:
        return self.word if self.factor == WRITTEN else f"{self.factor}={self.word}"


@dataclass(frozen=True)
class Cell:
    """A condition as it is run."""

    name: str
    levels: tuple[Level, ...]  # none without a sweep
    layers: tuple[Layer, ...]  # what it sets, beyond the top of the file

    def names(self) -> list[str]:
        """Its own, and those that it shares with the conditions that have some of its levels."""
        sizes = range(1, len(self.levels))
        return [
            *(named(some) for size in sizes for some in itertools.combinations(self.levels, size)),
            self.name,
        ]


def named(levels: Sequence[Level]) -> str:
    return ", ".join(map(str, levels))


def _found(table: dict[str, Any], origin: Origin) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each factor's key and values. Only the key tells a table of named values from one of further keys."""

    def below(path: tuple[str, ...], given: Any, usual: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
        if not isinstance(usual, dict):
            yield path, given
        elif not (isinstance(given, dict) and given):
            problem = f"say which one to vary, as in {'.'.join(path)}.{next(iter(usual), 'NAME')} = [...]."
            raise origin.error((*SWEEP, *path), problem)
        else:
            for key, inner in given.items():
                yield from below((*path, key), inner, usual.get(key))

    for key, given in table.items():
        if key not in (known := (*_SINGLE, *_TABLES)):
            hint = suggestion(key, known)
            raise origin.error(
                (*SWEEP, key),
                f"that cannot be swept. {hint} For a scenario's parameter, write parameters.{key}. "
                "What holds for the whole experiment goes above [sweep].",
            )
        usual = provenance.wording() if key == "prompts" else {} if key in _TABLES else None
        yield from below((key,), given, usual)


def _label(kind: str, value: Any, number: int) -> Label:
    """Never a part of a text, in which a private value could be cut beyond recognition."""
    if isinstance(value, str) and kind in (MODEL, "scenario"):
        # An address may hold a password, and a path says whose computer it was.
        if "://" in value:
            with contextlib.suppress(CitySimError):
                return provenance.model_name(value)
            return f"#{number + 1}"
        is_file = kind == "scenario" or value.lower().endswith(".gguf")
        return (PureWindowsPath(value).stem if is_file else value) or f"#{number + 1}"
    is_short = isinstance(value, str) and len(value) <= LONGEST_LABEL and is_printable(value)
    if isinstance(value, int | float) or (is_short and value and value == value.strip()):
        return value
    return f"#{number + 1}"


def _levels(path: tuple[str, ...], given: Any, column: str, origin: Origin) -> list[tuple[Level, Layer]]:
    place = (*SWEEP, *path)
    if not (isinstance(given, list | dict) and given):
        raise origin.error(
            place,
            f"{given!r:.40} will not do. List its values, as in [1, 2], or name them, as in "
            "{low = 1, high = 2}.",
        )
    values = list(given.values()) if isinstance(given, dict) else given
    if twice := [value for number, value in enumerate(values) if value in values[:number]]:
        raise origin.error(place, f"{twice[0]!r:.60} comes twice. Give each value once.")
    labels: list[Label] = [_label(path[0], value, number) for number, value in enumerate(values)]
    if isinstance(given, dict):
        labels = list(given)
        if odd := [name for name in given if _label("", name, 0) != name]:
            advice = f"Use plain text of 1 to {LONGEST_LABEL} characters."
            raise origin.error(place, f"{odd[0]!r:.40} will not do as a value's name. {advice}")
    if len({str(label).casefold() for label in labels}) < len(labels):
        advice = "Give each a name of its own, as in {first = ..., second = ...}."
        raise origin.error(place, f"two of its values would have the same name. {advice}")
    found = []
    for number, (label, setting) in enumerate(zip(labels, values, strict=True)):
        for key in reversed(path):
            setting = {key: setting}
        found.append((Level(column, label, number, path[0]), (SWEEP, setting)))
    return found


def _columns(paths: list[tuple[str, ...]]) -> list[str]:
    """The last part of each key, or all of it where that would be ambiguous."""
    uses = Counter(path[-1] for path in paths)
    columns = [".".join(path) if uses[path[-1]] > 1 or path[-1] in _TAKEN else path[-1] for path in paths]
    # In some tables, `residents` counts those of a group.
    return ["town_size" if column == "residents" else column for column in columns]


def _sets(layer: Any, path: tuple[str, ...]) -> bool:
    return not path or (isinstance(layer, dict) and path[0] in layer and _sets(layer[path[0]], path[1:]))


def cells(
    sweep: dict[str, Any], names: list[str], written: list[dict[str, Any]], origin: Origin
) -> list[Cell]:
    """`names` and `written` are those of the file's conditions. The first factor varies slowest."""
    own: list[Layer] = [(("conditions", number), content) for number, content in enumerate(written)]
    if not (found := dict(_found(sweep, origin))):
        return [Cell(name, (), (layer,)) for name, layer in zip(names, own, strict=True)]
    if len(found) > MOST_FACTORS:
        raise origin.error(SWEEP, f"it varies {len(found)} things. Keep {MOST_FACTORS} at most.")
    sizes = [len(one) for one in (written, *found.values()) if isinstance(one, list | dict) and one]
    if (count := math.prod(sizes)) > MOST_CONDITIONS:
        product = " x ".join(map(str, sizes)) + f" = {count:,}" * (len(sizes) > 1)
        raise origin.error(
            SWEEP,
            f"it makes {product} conditions, and the limit is {MOST_CONDITIONS}. Sweep fewer values, or "
            "split the experiment.",
        )
    for (place, content), path in itertools.product(own, found):
        if _sets(content, path):
            raise origin.error((*place, *path), "the sweep sets that too. Remove it from one of the two.")
    factors = [[(Level(WRITTEN, name, n), own[n]) for n, name in enumerate(names)]] * bool(written)
    for (path, given), column in zip(found.items(), _columns(list(found)), strict=True):
        factors.append(_levels(path, given, column, origin))
    crossed = [tuple(zip(*chosen, strict=True)) for chosen in itertools.product(*factors)]
    if len({named(levels).casefold() for levels, _ in crossed}) < len(crossed):
        raise origin.error(SWEEP, "two conditions would have the same name. Use names without commas.")
    return [Cell(named(levels), levels, layers) for levels, layers in crossed]
