"""The ways to weigh options on a server, and the probe that finds the best one it supports."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.chat import Chat
from citysim_app.llm.remote.choice_odds import clear_win, from_token_odds
from citysim_app.llm.remote.client import UNSUPPORTED, Post
from citysim_app.llm.remote.listing import Served
from citysim_app.llm.remote.replies import of_answer, tokens_used

# llama-server lists any number of likely tokens; OpenAI's chat API and Ollama, at most 20.
GRAMMAR_ALTERNATIVES = 100
CHAT_ALTERNATIVES = 20
JSON_FRAME_TOKENS = 32

# No model says these unless it is made to.
_PROBE_OPTIONS = (" quartz owl 71", " velvet fog 38")


class Weighing(NamedTuple):
    scores: list[float]
    tokens: int


class Method(NamedTuple):
    weigh: Callable[[str, Sequence[str]], Weighing]  # Takes a text and distinct options.
    generates: bool


def find_method(post: Post, served: Served, chat: Callable[[], Chat]) -> Method:
    """Servers ignore what they do not support, so only the answer to a trial tells."""
    with_odds = {"logprobs": True, "top_logprobs": CHAT_ALTERNATIVES}
    by_completion = (
        Method(partial(_by_echo, post), generates=False),
        Method(partial(_by_grammar, post), generates=True),
    )
    by_chat = (
        Method(partial(_by_asking, chat, with_schema, extras), generates=True)
        for with_schema in (True, False)
        for extras in (with_odds, {})
    )
    for method in (*(() if served.is_ollama else by_completion), *by_chat):
        with suppress(*UNSUPPORTED):
            method.weigh("The sky is", _PROBE_OPTIONS)
            return method
    raise OutageError("The model server can neither score options nor keep to them", Retry.A_FEW_TIMES)


def _by_echo(post: Post, text: str, options: Sequence[str]) -> Weighing:
    prompts = [text, *(text + option for option in options)]
    answer = post("/completions", {"prompt": prompts, "echo": True, "logprobs": 1, "max_tokens": 0})
    choices = sorted(answer["choices"], key=lambda choice: choice["index"])
    if not all(choice["text"].endswith(o) for choice, o in zip(choices[1:], options, strict=True)):
        raise ValueError("the prompts were not echoed")
    context, *wholes = (choice["logprobs"] for choice in choices)
    return Weighing([_added_log_probability(context, whole) for whole in wholes], tokens_used(answer))


def _added_log_probability(context: dict[str, Any], whole: dict[str, Any]) -> float:
    """By tokens, because servers disagree on whether `text_offset` counts a start token."""
    shared = 1  # The first token has no probability.
    while shared < len(context["tokens"]) and context["tokens"][shared] == whole["tokens"][shared]:
        shared += 1
    if not whole["token_logprobs"][shared:]:
        raise ValueError("the option has no tokens")
    return float(sum(whole["token_logprobs"][shared:]) - sum(context["token_logprobs"][shared:]))


def _by_grammar(post: Post, text: str, options: Sequence[str]) -> Weighing:
    # The full stop tells " go" from " go home".
    candidates = [f"{option}." for option in options]
    request = {
        "prompt": text,
        "grammar": "root ::= " + " | ".join(map(_grammar_literal, candidates)),
        "logprobs": GRAMMAR_ALTERNATIVES,
        "temperature": 0,
        "max_tokens": _most_tokens(candidates) + 1,
    }
    reply = of_answer(post("/completions", request), _most_tokens(candidates) + 1)
    return Weighing(_odds(candidates, candidates.index(reply.text), reply.steps), reply.tokens)


def _by_asking(
    chat: Callable[[], Chat], with_schema: bool, extras: dict[str, Any], text: str, options: Sequence[str]
) -> Weighing:
    names = [option.strip() for option in options]
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    question = f'{text}...\n\nWhich of these comes next? {", ".join(quoted)}\nAnswer as {{"choice": "..."}}.'
    schema = {
        "type": "object",
        "properties": {"choice": {"type": "string", "enum": names}},
        "required": ["choice"],
        "additionalProperties": False,
    }
    if with_schema:
        form = {"type": "json_schema", "json_schema": {"name": "choice", "strict": True, "schema": schema}}
        extras = extras | {"response_format": form}
    reply = chat().ask(question, _most_tokens(quoted) + JSON_FRAME_TOKENS, temperature=0, **extras)
    # A model that is held to no schema may put its answer in a code fence.
    answer, _ = json.JSONDecoder().raw_decode(reply.text, reply.text.index("{"))
    chosen = names.index(answer["choice"])
    opening = reply.text.rpartition(quoted[chosen])[0]
    return Weighing(_odds([opening + name for name in quoted], chosen, reply.steps), reply.tokens)


def _odds(candidates: list[str], chosen: int, steps: Sequence[dict[str, Any]]) -> list[float]:
    return from_token_odds(candidates, steps) or clear_win(len(candidates), chosen)


def _most_tokens(texts: list[str]) -> int:
    """A constrained model may spell its answer byte by byte."""
    return max(len(text.encode(errors="replace")) for text in texts)


def _grammar_literal(text: str) -> str:
    return '"' + "".join(c if c.isalnum() or c == " " else f"\\U{ord(c):08X}" for c in text) + '"'
