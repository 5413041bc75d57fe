"""What a model can be asked, what it answers, and both as JSON."""

import math
from dataclasses import dataclass
from typing import Any, get_args

from citysim_app.errors import CitySimError


class ModelError(CitySimError):
    """A job got no answer: the model is unavailable or could not do it."""


class UnavailableError(ModelError):
    """The job is not at fault, and may be given again once the model is back."""


@dataclass(frozen=True)
class ScoreJob:
    """Weigh options as continuations of a text. Each option brings its own leading space."""

    prefix: str
    prompt: str
    options: tuple[str, ...]
    neutral_prompt: str | None = None  # None saves the second pass; `neutral` is then zeros.


@dataclass(frozen=True)
class Scores:
    """Each option's summed log-probability after the prompt, and after the neutral prompt."""

    with_situation: tuple[float, ...]
    neutral: tuple[float, ...]
    seconds: float  # Model time, without waiting.
    tokens: int  # Tokens that went through the model; cached ones are free.
    generated: bool = False  # A server that cannot score wrote its choice; `neutral` is then zeros.


@dataclass(frozen=True)
class WriteJob:
    """Continue a text. A temperature of 0 always takes the likeliest token.

    `as_chat` asks for the model's own chat template, with thinking off: the prefix is the system message, the
    prompt is the user's, and its last line, if it has several, begins the reply. A server, or a model with no
    template, goes on with the same text as usual, so it must make sense either way.

    A `vocabulary` is words with spaces between them. A local model then uses others only where it is very
    sure of them. A server takes no notice.
    """

    prefix: str
    prompt: str
    max_tokens: int
    stop: tuple[str, ...]
    temperature: float
    seed: int
    as_chat: bool = False
    vocabulary: str = ""


@dataclass(frozen=True)
class Writing:
    text: str  # Without the stop string.
    finished: bool  # False when cut off at max_tokens.
    seconds: float
    tokens: int


@dataclass(frozen=True)
class EmbedJob:
    """Place texts by meaning. Only `EMBEDDER` and `ENCODER` can; a text longer than its window is cut."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class Embeddings:
    vectors: tuple[tuple[float, ...], ...]  # One a text, of unit length: a dot product is a cosine.
    seconds: float
    tokens: int


@dataclass(frozen=True)
class CheckJob:
    """Weigh whether each claim follows from what is given. Only `CHECKER` can."""

    pairs: tuple[tuple[str, str], ...]  # What is given, and the claim.


@dataclass(frozen=True)
class Findings:
    shares: tuple[tuple[float, ...], ...]  # For each claim: it is contradicted, it follows, it is left open.
    seconds: float
    tokens: int


@dataclass(frozen=True)
class SplitJob:
    """Split a text and its options into tokens, just as scoring does. Only a local model can."""

    text: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Split:
    text: tuple[int, ...]
    options: tuple[tuple[int, ...], ...]
    seconds: float
    tokens: int


Job = ScoreJob | WriteJob | EmbedJob | CheckJob | SplitJob
Answer = Scores | Writing | Embeddings | Findings | Split
Outcome = Answer | ModelError

_TYPES: dict[str, Any] = {kind.__name__: kind for kind in get_args(Job | Answer)}


def malformed(error: Exception) -> ModelError:
    return ModelError(f"The job is malformed: {error}")


def check_writable(job: WriteJob) -> None:
    if job.max_tokens < 1 or not 0 <= job.temperature < math.inf:
        raise ModelError("Writing needs max_tokens of 1 or more and a temperature of 0 or more.")


def cut_at_stop(text: str, stops: tuple[str, ...]) -> str | None:
    """The text before its first stop string, or None if it has none."""
    places = [text.index(stop) for stop in stops if stop and stop in text]
    return text[: min(places)] if places else None


def to_message(value: Job | Outcome) -> dict[str, Any]:
    if isinstance(value, ModelError):
        return {"error": str(value)}
    return {"type": type(value).__name__, "fields": vars(value)}


def from_message(message: dict[str, Any]) -> Any:
    if "error" in message:
        return ModelError(message["error"])
    fields = message["fields"].items()
    return _TYPES[message["type"]](**{name: _frozen(value) for name, value in fields})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
