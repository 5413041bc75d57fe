"""What someone needs to know to repeat a run: which code, which model and which words."""

import functools
import hashlib
import importlib.metadata
import platform
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import PRESETS, fetch_model, identity, resolve_model
from citysim_app.llm.runtime import writing
from citysim_app.minds.prompts import templates
from citysim_app.world.saving import version

LIBRARIES = ("citysim", "numpy", "numba", "llama-cpp-python")
# The packages that can change how a run goes.
SIMULATION = ("engine", "llm", "maps", "minds", "scenarios", "world")


@dataclass(frozen=True)
class ModelIdentity:
    name: str
    source: str = ""  # For a server, it ends in a digest of the address and of the model there.
    sha256: str = ""  # of the GGUF file; a server's weights cannot be known
    size_bytes: int = 0
    remote_host: str | None = None


def model_name(model: str) -> str:
    """Makes no request."""
    spec = resolve_model(model)
    if spec and spec.embeds:
        raise CitySimError("That model only compares sentences. Choose another, such as small.")
    return spec.name if spec else "none"


def identify(model: str, say: Callable[[str], None] = lambda message: None) -> ModelIdentity:
    """Fetches the model if need be, or asks its server, without a prompt, which model it is."""
    load_settings().check_spelling()
    if (spec := resolve_model(model)) is None:
        return ModelIdentity("none")
    # A file called small.gguf must not pass for the preset, nor be given what the preset taught.
    is_namesake = spec.name in (*PRESETS, "none") and spec not in PRESETS.values()
    name = f"{spec.name} (your own)" if is_namesake else spec.name
    if spec.server:
        served = identity.served_at(spec.server)
        # llama-server may name a model by its path.
        listed = PureWindowsPath(served.name).name if served.name.endswith(".gguf") else served.name
        source = f"{listed} of a server ({served.identity[:16]})"
        return ModelIdentity(name, source, remote_host=spec.remote_host or served.forwards_to)
    path = fetch_model(spec, lambda status: say(status.message))
    source = " ".join(filter(None, (spec.repository, spec.hub_file, spec.quantization))) or path.name
    try:
        return ModelIdentity(name, source, identity.checksum(spec, path), path.stat().st_size)
    except OSError as error:
        raise CitySimError(f"Cannot read the model {path}: {error.strerror}. Choose another.") from error


@functools.cache
def code_digest() -> str:
    """The same on every system that has the same simulation."""
    root, hasher = Path(__file__).resolve().parents[1], hashlib.sha256()
    files = (
        path for name in SIMULATION for path in (root / name).rglob("*") if path.suffix in (".py", ".toml")
    )
    for path in sorted(files, key=lambda path: path.parts):
        hasher.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return hasher.hexdigest()[:16]


def versions() -> dict[str, str]:
    found = {}
    for name in LIBRARIES:
        try:
            found[name] = importlib.metadata.version(name)
        except importlib.metadata.PackageNotFoundError:
            found[name] = "not installed"
    return found | {
        "rules": version.text(),
        "code": code_digest(),
        "Python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
    }


def wording(overrides: str = "") -> dict[str, Any]:
    """The prompt file with those overrides. Raises CitySimError if they do not fit it."""
    return templates.load(overrides).model_dump()


def sampling(overrides: str = "") -> dict[str, str]:
    prompts = templates.load(overrides)
    written = {
        name: getattr(prompts, name)
        for name in ("thought", "talk", "reflection", "conversation", "invention")
    }
    return {
        "Choices": "Not sampled from the model: each option's log-probability, less "
        f"{prompts.decision.neutral_weight:g} of that with no situation, weighs a draw from the run's seed.",
        "Surveys": "As choices, but with the options listed, in both orders, and nothing taken off. A model "
        "that is not small is asked a scenario's decisions in this way too.",
        "Words": "; ".join(
            f"{name} at temperature {frame.temperature:g}, up to {frame.max_tokens} tokens"
            for name, frame in written.items()
        )
        + f". Local models use top-k {writing.TOP_K}, min-p {writing.MIN_P:g} and a repetition penalty of "
        f"{writing.REPETITION_PENALTY:g}, seeded from the run's seed.",
    }
