"""The ways to continue a text on a server, and the probe that finds the best one it supports."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from citysim_app.llm.jobs import WriteJob
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.chat import Chat
from citysim_app.llm.remote.client import UNSUPPORTED, Post
from citysim_app.llm.remote.listing import Served
from citysim_app.llm.remote.replies import Reply, of_answer, of_text

ONLY_EMPTY_TEXT = "The model server sends only empty text: check its model"
# OpenAI's limit. The others are applied to the answer.
STOPS_SENT = 4
# For a chat model that says the last line again before it goes on.
REPEATED_TOKENS = 16

_PROBE = WriteJob("", "The sky is", 8, (), 0, 0)
_CONTINUE = "Continue this text from exactly where it stops. Reply with the continuation alone.\n\n"
_QUOTES = ('"', "“")

Writer = Callable[[WriteJob], Reply]


def find_writer(post: Post, served: Served, chat: Callable[[], Chat]) -> Writer:
    """Prompts are stories to go on with, so a way round the chat template is best."""
    if not served.is_ollama:
        with suppress(*UNSUPPORTED):
            if _continues(writer := partial(_by_completion, post)):
                return writer
    elif not served.forwards_to and _continues(writer := partial(_by_raw_generation, post)):
        return writer
    if not (writer := partial(_by_chat, chat()))(_PROBE).text.strip():
        raise OutageError(ONLY_EMPTY_TEXT, Retry.A_FEW_TIMES)
    return writer


def _continues(writer: Writer) -> bool:
    reply = writer(_PROBE)
    return bool(reply.text.strip()) and not reply.reasoned


def _sampling(job: WriteJob) -> dict[str, Any]:
    return {"temperature": job.temperature, "seed": job.seed % 2**31}


def _stops(job: WriteJob) -> list[str]:
    return [stop for stop in job.stop if stop][:STOPS_SENT]


def _by_completion(post: Post, job: WriteJob) -> Reply:
    request = {"prompt": job.prefix + job.prompt, "max_tokens": job.max_tokens, "stop": _stops(job)}
    return of_answer(post("/completions", request | _sampling(job)), job.max_tokens)


def _by_raw_generation(post: Post, job: WriteJob) -> Reply:
    """Ollama's `/completions` puts the prompt into the chat template."""
    options = {"num_predict": job.max_tokens, "stop": _stops(job), **_sampling(job)}
    request = {"prompt": job.prefix + job.prompt, "raw": True, "stream": False, "think": False}
    answer = post("/api/generate", request | {"options": options}, native=True)
    tokens = answer.get("prompt_eval_count", 0) + answer.get("eval_count", 0)
    return of_text(answer["response"], answer.get("done_reason"), tokens)


def _by_chat(chat: Chat, job: WriteJob) -> Reply:
    """No stop string is sent: it would end the reasoning, or the reply at its opening quote."""
    text = job.prefix + job.prompt
    reply = chat.ask(_CONTINUE + text, job.max_tokens + REPEATED_TOKENS, **_sampling(job))
    said = reply.text.strip().removeprefix(text.rpartition("\n")[2].strip()).lstrip()
    if text.endswith(_QUOTES):
        said = said[1:] if said.startswith(_QUOTES) else said
    elif said[:1].isalnum() and not text[-1:].isspace():
        said = f" {said}"
    return reply._replace(text=said)
