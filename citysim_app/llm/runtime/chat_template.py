"""A text as a chat, in the form that the model was trained on, with its thinking off."""

import re
from dataclasses import dataclass
from typing import NoReturn

from citysim_app.llm.runtime.llama import Llama

_SYSTEM, _USER = "SYSTEM-GOES-HERE", "USER-GOES-HERE"
# Marks for training, which only the transformers library knows.
_GENERATION = re.compile(r"{%-?\s*(end)?generation\s*-?%}")


@dataclass(frozen=True)
class ChatTemplate:
    """What stands around the messages. Only these parts may hold special tokens."""

    before: list[int]
    between: list[int]
    after: list[int]

    def tokens(self, llama: Llama, prefix: str, prompt: str) -> tuple[list[int], list[int]]:
        """Of the prefix, and of the whole."""
        asked, _, opening = prompt.rpartition("\n") if "\n" in prompt else (prompt, "", "")
        system, user, reply = (
            llama.tokenize(text, starts_text=False) for text in (prefix.strip(), asked.strip(), opening)
        )
        shared = self.before + system + self.between
        return shared, shared + user + self.after + reply


def _refuse(reason: str) -> NoReturn:
    raise ValueError(reason)


def of(llama: Llama) -> ChatTemplate | None:
    """None if the model has none, or one that cannot be followed."""
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    source = _GENERATION.sub("", llama.chat_template)
    jinja = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    # Today's date would give other words tomorrow. The tokenizer adds the start token itself.
    given = {"strftime_now": lambda form: "", "raise_exception": _refuse, "bos_token": "", "eos_token": ""}
    with_system = [{"role": "system", "content": _SYSTEM}, {"role": "user", "content": _USER}]
    for messages in (with_system, [{"role": "user", "content": f"{_SYSTEM}\n\n{_USER}"}]):
        try:
            text = jinja.from_string(source).render(
                messages=messages, add_generation_prompt=True, enable_thinking=False, **given
            )
        except Exception:  # noqa: BLE001 - a template is a program, and may fail in any way.
            continue
        if parts := re.fullmatch(f"(.*){_SYSTEM}(.*){_USER}(.*)", text, re.DOTALL):
            return ChatTemplate(*(llama.marked_up(part, not at) for at, part in enumerate(parts.groups())))
    return None
