"""`/chat/completions`, in the form that a server takes, with any reasoning off or set aside."""

from contextlib import suppress
from typing import Any

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.remote.client import Post
from citysim_app.llm.remote.replies import Reply, of_answer

# Added to each limit for a model that reasons all the same, as its reasoning counts against the limit.
REASONING_TOKENS = 2048
TRIAL_TOKENS, LONG_TRIAL_TOKENS = 16, 400
# OpenAI refuses those that a model does not support.
_WISHES: dict[str, Any] = {
    "temperature": 0,
    "seed": 0,
    "reasoning_effort": "none",  # Ollama and OpenAI
    "chat_template_kwargs": {"enable_thinking": False},  # llama-server and vLLM
}
_TRIAL = "Say OK."


class Chat:
    def __init__(self, post: Post) -> None:
        """Tries the server out, and raises what its plainest request does."""
        self._post = post
        self._limit_name, self._room, self._begins_in_thought = "max_tokens", 0, False
        self._granted = dict(_WISHES)
        try:
            reply = self.ask(_TRIAL, TRIAL_TOKENS)
        except ModelError:
            reply = self._bargain()
        if not reply.finished and not reply.reasoned:
            reply = self.ask(_TRIAL, LONG_TRIAL_TOKENS)
        # So long an answer, with no mark of reasoning, is reasoning that has yet to reach its closing mark.
        self._begins_in_thought = reply.began_in_thought or bool(
            reply.text and not (reply.finished or reply.reasoned)
        )
        if reply.reasoned or not (reply.finished or reply.text):
            self._room = REASONING_TOKENS
            self._wish_for("reasoning_effort", "low")

    def _bargain(self) -> Reply:
        self._granted = {}
        try:
            self.ask(_TRIAL, TRIAL_TOKENS)
        except ModelError:
            self._limit_name, self._room = "max_completion_tokens", REASONING_TOKENS
            self.ask(_TRIAL, TRIAL_TOKENS)
        for name, value in _WISHES.items():
            self._wish_for(name, value)
        return self.ask(_TRIAL, TRIAL_TOKENS)

    def _wish_for(self, name: str, value: Any) -> None:
        with suppress(ModelError):
            self.ask(_TRIAL, TRIAL_TOKENS, **{name: value}, trying=name)
            self._granted[name] = value

    def ask(self, question: str, max_tokens: int, *, trying: str = "", **fields: Any) -> Reply:
        """Of `fields`, those that the server has refused are left out."""
        refused = _WISHES.keys() - self._granted.keys() - {trying}
        limit = max_tokens + self._room
        request = {"messages": [{"role": "user", "content": question}], self._limit_name: limit}
        request |= self._granted | {name: value for name, value in fields.items() if name not in refused}
        answer = self._post("/chat/completions", request)
        is_free = "response_format" not in fields
        return of_answer(answer, limit, begins_in_thought=self._begins_in_thought and is_free)
