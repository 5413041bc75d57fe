"""What the text after `--model` means."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.files import opened
from citysim_app.llm.hub_link import HubPlace, parse_link, parse_short
from citysim_app.llm.server_address import ServerAddress, parse_address
from citysim_app.llm.split_names import parts_of
from citysim_app.llm.status import shorten

NAME_LENGTH = 28
SMALL_FILE_BYTES = 600_000_000

_FORMS = (
    "Use tiny, small, large, standard, none, a GGUF file, a hub repository (owner/name) or a server's URL."
)


@dataclass(frozen=True)
class ModelSpec:
    """A model on this computer (`path`), on the hub (`repository`) or behind a `server`."""

    name: str
    path: Path | None = None
    repository: str = ""
    hub_file: str = (
        ""  # A GGUF or safetensors file; or else one is chosen from this folder of the repository.
    )
    quantization: str = ""  # Of the GGUF to choose or to make; when empty, the usual one.
    embeds: bool = False  # Takes EmbedJobs or CheckJobs, and no others.
    server: ServerAddress | None = None
    revision: str = ""  # Of the repository; empty for its main branch.
    ready_made: str = ""  # owner/name/file.gguf: the same model, which saves converting it.

    @property
    def hub_place(self) -> HubPlace:
        return HubPlace(self.repository, self.hub_file, self.quantization, self.revision)

    @property
    def remote_host(self) -> str | None:
        """Where prompts go, if they leave this computer. Judged by the URL's text, until `located`."""
        return self.server and (self.server.forwards_to if self.server.is_loopback else self.server.host)

    @cached_property
    def is_small(self) -> bool:
        """Whether it needs short, plain prompts."""
        if self.path is None:
            return self.repository in (PRESETS["tiny"].repository, PRESETS["small"].repository)
        try:
            return sum(Path(part).stat().st_size for part in parts_of(str(self.path))) < SMALL_FILE_BYTES
        except OSError:
            return False


def _converted_preset(name: str, repository: str, quantization: str) -> ModelSpec:
    return ModelSpec(name, repository=repository, hub_file="model.safetensors", quantization=quantization)


PRESETS = {
    "tiny": _converted_preset("tiny", "HuggingFaceTB/SmolLM2-135M-Instruct", "Q8_0"),
    "small": _converted_preset("small", "HuggingFaceTB/SmolLM2-360M-Instruct", "Q4_0"),
    "large": ModelSpec(
        "large",
        repository="HuggingFaceTB/SmolLM3-3B",
        quantization="Q4_0",
        ready_made="ggml-org/SmolLM3-3B-GGUF/SmolLM3-Q4_K_M.gguf",
    ),
    "standard": ModelSpec(
        "standard", repository="Qwen/Qwen2.5-1.5B-Instruct-GGUF", hub_file="qwen2.5-1.5b-instruct-q4_k_m.gguf"
    ),
}
EMBEDDER = ModelSpec(
    "embedder",
    repository="sentence-transformers/all-MiniLM-L6-v2",
    hub_file="model.safetensors",
    quantization="Q8_0",
    embeds=True,
)
# The embedder knows what a sentence is about. This larger one also knows what it says about that.
ENCODER = replace(EMBEDDER, name="encoder", repository="intfloat/e5-base-v2")
# Trained to tell whether one sentence follows from another.
CHECKER = replace(EMBEDDER, name="checker", repository="cross-encoder/nli-MiniLM2-L6-H768")
HELPERS = {spec.name: spec for spec in (EMBEDDER, ENCODER, CHECKER)}


def resolve_model(spec: str) -> ModelSpec | None:
    """The model that `spec` names, or None for "none". Makes no request."""
    text = spec.strip()
    if text.lower() == "none":
        return None
    if text.lower() in PRESETS:
        return PRESETS[text.lower()]
    if text.lower() in HELPERS:
        return HELPERS[text.lower()]
    if place := parse_link(text):
        return _hub_model(place)
    if "://" in text:
        server = parse_address(text)
        return ModelSpec(shorten(server.model or server.url.split("/")[2], NAME_LENGTH), server=server)
    try:
        if local := _local_model(text):
            return local
    except (OSError, ValueError) as error:
        raise CitySimError(f"Cannot read the model {shorten(text, 200)!r}: {error}. {_FORMS}") from error
    if place := parse_short(text):
        return _hub_model(place)
    raise CitySimError(f"There is no model called {text!r}. {_FORMS}")


def _local_model(text: str) -> ModelSpec | None:
    # Path.expanduser raises for an unknown user; this leaves the text as it is.
    path = Path(os.path.expanduser(text))  # noqa: PTH111
    named_gguf = path.suffix.lower() == ".gguf"
    if path.is_file():
        # A damaged .gguf is accepted here, so that it is picked up once repaired.
        if not named_gguf and not _starts_like_gguf(path):
            raise CitySimError(f"The file {text!r} is not a GGUF model. {_FORMS}")
        # llama.cpp is given a split model's first part, and finds the others beside it.
        parts = [path.with_name(name) for name in parts_of(path.name)]
        if missing := next((part for part in parts if not part.is_file()), None):
            raise CitySimError(f"{text!r} is one part of a split model. Put {missing.name} beside it.")
        return ModelSpec(shorten(parts[0].stem, NAME_LENGTH), path=parts[0].absolute())
    hub_path = parse_short(text)
    if named_gguf and (path.parent.is_dir() or not (hub_path and hub_path.file)):
        raise CitySimError(f"There is no model file {text!r}. Check the path. {_FORMS}")
    if text and path.is_dir() and not hub_path:
        raise CitySimError(f"The model {text!r} is a folder. Name a GGUF file in it. {_FORMS}")
    return None


def _starts_like_gguf(path: Path) -> bool:
    with opened(path) as file:
        return file.read(4) == b"GGUF"


def _hub_model(place: HubPlace) -> ModelSpec:
    name = f"{place.repository}/{place.file}".rstrip("/").rpartition("/")[2].removesuffix(".gguf")
    return ModelSpec(
        shorten(name, NAME_LENGTH),
        repository=place.repository,
        hub_file=place.file,
        quantization=place.quantization,
        revision=place.revision,
    )
