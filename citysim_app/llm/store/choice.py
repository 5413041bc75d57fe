"""Which of a repository's files are worth a look, judged by their names."""

import re
from collections.abc import Iterable

from citysim_app.llm.hub_link import HubPlace
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.split_names import PART

PREFERRED = ("q4_k_m", "q4_0", "q4_k_s")
# Bits a weight, best first for a home computer; 0 is for a name that does not say.
BITS_ORDER = (4, 5, 6, 8, 0, 3, 16, 32)

_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")
_QUANTIZATION = re.compile(
    r"(?<![a-z0-9])(?:[it]?q|i(?=\d_s)|b?f|(?:mx|nv)?fp)(\d\d?)(?![a-z0-9])(?:_[a-z0-9]+)*"
)
# Projectors for pictures, heads that draft tokens for the model, adapters and calibration data.
_COMPANIONS = {
    "mmproj",
    "projector",
    "draft",
    "mtp",
    "eagle3",
    "dflash",
    "dspark",
    "lora",
    "adapter",
    "imatrix",
}


def ranked_ggufs(names: Iterable[str], place: HubPlace) -> list[str]:
    """The likeliest first; a split model goes by its first part."""
    wanted = re.compile(rf"(?<![a-z0-9]){re.escape(place.quantization)}(?![a-z0-9_])", re.IGNORECASE)
    found = {
        PART.sub(r"-00001-of-\2", name)
        for name in names
        if name.lower().endswith(".gguf")
        and name.startswith(place.file)
        and (not place.quantization or wanted.search(name))
    }
    # A word that the repository has too, as in "Model-MTP-GGUF", marks no file out.
    marks = _COMPANIONS - _words(place.repository)
    found = {name for name in found if not marks & _words(name)} or found
    return sorted(found, key=_rank)


def check_not_too_coarse(name: str, place: HubPlace) -> None:
    """Under three bits a model writes nonsense, so the user must have asked for that."""
    asked = place.quantization or _label(place.file)[0] or _label(place.repository)[0]
    if _label(name)[1] in (1, 2) and not asked:
        raise OutageError(
            "That repository's whole models have under 3 bits: name a file, or choose another",
            Retry.ON_REQUEST,
        )


def safetensors(names: list[str]) -> list[str]:
    if "model.safetensors" in names:
        return ["model.safetensors"]
    return sorted(name for name in names if _WEIGHTS.fullmatch(name))


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z0-9]+", text.lower()))


def _label(name: str) -> tuple[str, int]:
    """The quantization and its bits. It is the last such word, as in "F16-model.Q4_0.gguf"."""
    found = list(_QUANTIZATION.finditer(name.lower()))
    return (found[-1][0], int(found[-1][1])) if found else ("", 0)


def _rank(name: str) -> tuple[int, int, int, str]:
    label, bits = _label(name)
    if label in PREFERRED:
        place = PREFERRED.index(label) - len(PREFERRED)
    # Layouts for ARM, which llama.cpp no longer reads, come last.
    elif bits in BITS_ORDER and not label.startswith("q4_0_"):
        place = BITS_ORDER.index(bits)
    else:
        place = len(BITS_ORDER)
    return place, not label.endswith("_k_m"), len(PART.sub("", name)), name
