"""Model servers on the loopback interface that behave like vLLM, Ollama and OpenAI's."""

import json
import math
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REASONING = "Okay, the user wants me to go on"
REASONING_TOKENS = 100
PROMPTING = ("/v1/completions", "/v1/chat/completions", "/api/generate")


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.kind = "vllm"
        # Ollama's may have a `remote_host`, `capabilities` and `weights`; vLLM's a `root`.
        self.models = {"first": {}, "second": {}}
        self.text, self.end = " hello! Bye", "length"
        self.has_logprobs = self.has_schemas = True
        self.reasons = None  # in a "field", in "tags", or with only a "closing" tag
        self.can_stop_reasoning = False
        self.requests = []  # (path, body, authorization)
        self.failures = []  # Status codes for the next requests.
        self.retry_after = None
        self.refuses = lambda body: None  # A status code, if it does.
        self.released = threading.Event()  # The prompt "stall" waits for it.

    def handle_error(self, request, client_address):
        """Clients give up on purpose."""

    @property
    def prompts(self):
        return [body for path, body, _ in self.requests if path in PROMPTING]

    def reply(self, path, body):
        if path == "/v1/models":
            data = [{"id": name, "root": facts.get("root")} for name, facts in self.models.items()]
            return 200, {"data": data}
        if path in PROMPTING and (code := self.refuses(body)):
            return error(code, "the prompt is too long")
        if path == "/v1/chat/completions":
            return (self.kind == "openai" and openai_refusal(body)) or self.chat(body)
        if self.kind == "ollama":
            return self.ollama(path, body)
        if path != "/v1/completions" or self.kind == "openai":
            return error(404, "This is a chat model and not supported in the v1/completions endpoint.")
        if not isinstance(body["prompt"], str):
            return 200, {"choices": [echo(n, prompt) for n, prompt in enumerate(body["prompt"])][::-1]}
        if body["prompt"] == "stall":
            self.released.wait()
        return 200, {"choices": [{"text": self.text, "finish_reason": self.end}]}

    def ollama(self, path, body):
        if path == "/api/tags":
            tags = [{"name": name, "digest": "0" * 64, **facts} for name, facts in self.models.items()]
            return 200, {"models": tags}
        name = body["model"].lower()
        if (facts := self.models.get(name, self.models.get(f"{name}:latest"))) is None:
            return 404, {"error": f"model '{name}' not found"}
        if path == "/api/show":
            return 200, {"modelfile": f"FROM /blobs/sha256-{facts.get('weights', 'a') * 64}", **facts}
        if not isinstance(body["prompt"], str):
            return error(400, "json: cannot unmarshal array into Go struct field")
        text = self.text if body.get("raw") else "Sure! The prompt went into the chat template."
        if path == "/api/generate":
            return 200, {"response": text, "done_reason": self.end}
        return 200, {"choices": [{"text": text, "finish_reason": "stop"}]}

    def chat(self, body):
        question, choice = body["messages"][-1]["content"], {"finish_reason": "stop"}
        if listed := re.search(r"comes next\? (.*)", question):
            last = json.loads(f"[{listed[1]}]")[-1]
            content = json.dumps({"choice": last})
            if "response_format" not in body:
                content = f"```json\n{content}\n```"
            elif not self.has_schemas:
                return error(400, "This response_format type is unavailable now")
            elif body.get("logprobs") and self.has_logprobs:
                steps = [step('{"choice": "', {'{"choice": "': 1}), step(last, {last: 0.6, "go": 0.2})]
                choice["logprobs"] = {"content": steps}
        elif question == "Say OK.":
            content = "OK." * bool(self.text)
        else:
            content, choice["finish_reason"] = self.text, self.end
        message = {"content": content}
        if self.reasons and not (self.can_stop_reasoning and body.get("reasoning_effort") == "none"):
            opening = "<think>" * (self.reasons == "tags") + REASONING
            if body.get("max_tokens", body.get("max_completion_tokens")) < REASONING_TOKENS:
                content, closing, choice["finish_reason"] = "", "", "length"
            else:
                closing = "</think>\n\n"
            in_a_field = {"content": content, "reasoning": REASONING}
            message = in_a_field if self.reasons == "field" else {"content": opening + closing + content}
        return 200, {"choices": [choice | {"message": message}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, key = self.server, self.headers.get("authorization")
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "null")
        server.requests.append((self.path, body, key))
        failure = server.failures and error(server.failures.pop(0), f"too long, {key}")
        code, answer = failure or server.reply(self.path, body)
        self.send_response(code)
        self.send_header("location", f"{server.url}/elsewhere")
        if server.retry_after:
            self.send_header("retry-after", server.retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def error(code, message):
    return code, {"error": {"message": message}}


def openai_refusal(body):
    """As for its reasoning models."""
    if unsupported := {"max_tokens", "stop", "temperature", "chat_template_kwargs"} & body.keys():
        return error(400, f"Unsupported parameter: '{min(unsupported)}' is not supported with this model.")
    if body.get("reasoning_effort") == "none":
        return error(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    return body.get("logprobs") and error(403, "You are not allowed to request logprobs from this model")


def echo(index, prompt):
    """A token is a word, and costs 1; soup costs nothing when Ana is hungry."""
    words = re.findall(r" ?\S+", prompt)
    costs = [0.0 if word == " soup" and "hungry" in prompt else -1.0 for word in words]
    logprobs = {"tokens": ["<s>", *words], "token_logprobs": [None, *costs]}
    return {"index": index, "text": prompt, "logprobs": logprobs}


def step(token, odds):
    likeliest = [{"token": text, "logprob": math.log(odd)} for text, odd in odds.items()]
    return {"token": token, "logprob": math.log(odds[token]), "top_logprobs": likeliest}


@contextmanager
def serving():
    with MockServer() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            mock.released.set()
            mock.shutdown()
