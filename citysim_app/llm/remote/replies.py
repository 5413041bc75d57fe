"""What a server's reply says: its text without any reasoning, and whether it came to an end."""

import re
from typing import Any, NamedTuple

# Any other reason, such as "length" or "content_filter", cuts a text off.
_NATURAL_ENDS = ("stop", "eos", "eos_token", "stop_sequence", "end_turn")
_TAG = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
# After the tags come the marks of Mistral's models, of gpt-oss and of Gemma.
_OPENING = re.compile(rf"<{_TAG}>|\[THINK\]|<\|channel\|?>", re.IGNORECASE)
_CLOSING = re.compile(rf"</{_TAG}>|\[/THINK\]|<\|channel\|>final.*?<\|message\|>|<channel\|>", re.IGNORECASE)


class Reply(NamedTuple):
    text: str
    finished: bool
    tokens: int
    reasoned: bool = False
    # The chat template opened the reasoning, so only its end is marked.
    began_in_thought: bool = False
    steps: tuple[dict[str, Any], ...] = ()  # OpenAI's list of tokens with their probabilities.


def tokens_used(answer: Any) -> int:
    return int((answer.get("usage") or {}).get("total_tokens") or 0)


def of_text(text: str, end: str | None, tokens: int, *, begins_in_thought: bool = False) -> Reply:
    *thoughts, said = _CLOSING.split(text)
    said, *unclosed = _OPENING.split(said.lstrip() if thoughts else said)
    if begins_in_thought and not thoughts:
        return Reply("", False, tokens, True)
    unopened = bool(thoughts) and not _OPENING.search(thoughts[0])
    return Reply(said, end in _NATURAL_ENDS and not unclosed, tokens, bool(thoughts or unclosed), unopened)


def of_answer(answer: Any, limit: int, *, begins_in_thought: bool = False) -> Reply:
    """From `/completions` or `/chat/completions`."""
    choice, usage = answer["choices"][0], answer.get("usage") or {}
    message = choice.get("message") or {"content": choice["text"]}
    text = message.get("content") or ""
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    end = choice.get("finish_reason") or ("stop" if (usage.get("completion_tokens") or 0) < limit else None)
    reply = of_text(text, end, tokens_used(answer), begins_in_thought=begins_in_thought)
    hidden = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    reasoned = reply.reasoned or any((hidden, message.get("reasoning"), message.get("reasoning_content")))
    return reply._replace(reasoned=reasoned, steps=tuple((choice.get("logprobs") or {}).get("content") or ()))
