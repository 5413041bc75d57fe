"""The ways to weigh options on a server, and the probe that finds the best one it supports."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.choice_odds import clear_win, from_token_odds
from citysim_app.llm.remote.client import ServerFaultError

# llama-server lists any number of likely tokens; OpenAI's chat API and Ollama, at most 20.
GRAMMAR_ALTERNATIVES = 100
CHAT_ALTERNATIVES = 20
JSON_FRAME_TOKENS = 32
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)

# No model says these unless it is made to.
_PROBE_OPTIONS = (" quartz owl 71", " velvet fog 38")

Post = Callable[[str, dict[str, Any]], Any]


class Weighing(NamedTuple):
    scores: list[float]
    tokens: int


class Method(NamedTuple):
    weigh: Callable[[str, Sequence[str]], Weighing]  # Takes a text and distinct options.
    generates: bool


def find_method(post: Post) -> Method:
    """Servers ignore what they do not support, so only the answer to a trial tells."""
    with_odds = {"logprobs": True, "top_logprobs": CHAT_ALTERNATIVES}
    methods = (
        Method(partial(_by_echo, post), generates=False),
        Method(partial(_by_grammar, post), generates=True),
        Method(partial(_by_schema, post, with_odds), generates=True),
        Method(partial(_by_schema, post, {}), generates=True),
    )
    for method in methods:
        try:
            method.weigh("The sky is", _PROBE_OPTIONS)
        except (ModelError, ServerFaultError, *UNREADABLE):
            continue
        return method
    raise OutageError("The model server can neither score options nor keep to them", Retry.A_FEW_TIMES)


def tokens_used(answer: Any) -> int:
    return int((answer.get("usage") or {}).get("total_tokens") or 0)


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
    answer = post("/completions", request)
    choice = answer["choices"][0]
    return Weighing(_odds(candidates, candidates.index(choice["text"]), choice), tokens_used(answer))


def _by_schema(post: Post, extras: dict[str, Any], text: str, options: Sequence[str]) -> Weighing:
    names = [option.strip() for option in options]
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    question = f'{text}...\n\nWhich of these comes next? {", ".join(quoted)}\nAnswer as {{"choice": "..."}}.'
    schema = {
        "type": "object",
        "properties": {"choice": {"type": "string", "enum": names}},
        "required": ["choice"],
        "additionalProperties": False,
    }
    request = {
        "messages": [{"role": "user", "content": question}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "choice", "schema": schema}},
        "temperature": 0,
        "max_tokens": _most_tokens(quoted) + JSON_FRAME_TOKENS,
    }
    answer = post("/chat/completions", request | extras)
    choice = answer["choices"][0]
    content = choice["message"]["content"]
    chosen = names.index(json.loads(content)["choice"])
    opening = content.rpartition(quoted[chosen])[0]
    return Weighing(_odds([opening + name for name in quoted], chosen, choice), tokens_used(answer))


def _odds(candidates: list[str], chosen: int, choice: dict[str, Any]) -> list[float]:
    steps = (choice.get("logprobs") or {}).get("content") or []
    return from_token_odds(candidates, steps) or clear_win(len(candidates), chosen)


def _most_tokens(texts: list[str]) -> int:
    """A constrained model may spell its answer byte by byte."""
    return max(len(text.encode(errors="replace")) for text in texts)


def _grammar_literal(text: str) -> str:
    return '"' + "".join(c if c.isalnum() or c == " " else f"\\U{ord(c):08X}" for c in text) + '"'
