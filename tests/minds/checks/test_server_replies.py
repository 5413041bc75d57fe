"""From a server's reply to a resident's thought, on the loopback interface."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from citysim_app.llm import ModelService, resolve_model
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import RICH
from citysim_app.minds.running.work import Runner, Task
from citysim_app.minds.tasks import thoughts
from citysim_app.world.commands.model import Think

DROPPED = [
    "QUOTA USED UP",
    "Error: too many calls, wait a minute.",
    "Certainly! Here is a line for this character.",
    "As an AI, I cannot go on with this.",
    "Right, the user is asking for a thought.",
    "I had meant to visit my",
    "",
]
SHOWN = ["Ich freue mich auf den Feierabend.", "我想去散步。", "Sorry, I can't sit still today."]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        prompt, answer = body.get("prompt"), None
        if self.path == "/v1/models":
            answer = {"data": [{"id": "mock"}]}
        elif self.path == "/v1/chat/completions":
            content = "Blue."
            if shape := body.get("response_format", {}).get("json_schema"):
                content = json.dumps({"choice": shape["schema"]["properties"]["choice"]["enum"][0]})
            answer = {"choices": [{"message": {"content": content}}]}
        elif self.path == "/v1/completions" and isinstance(prompt, str):
            choice = self.server.choice if prompt.endswith('"') else {"text": " blue"}
            answer = {"choices": [{"finish_reason": "stop"} | choice]}
        self.send_response(200 if answer else 400)
        self.end_headers()
        self.wfile.write(json.dumps(answer or {"error": {"message": "not supported"}}).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def thoughts_from(context):
    # With no brief to be held to, the gate alone decides.
    context.richness, context.frames = RICH, templates.load('[thought]\nsentences = ["{name} is {doing}."]')
    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    service = ModelService(resolve_model(f"http://127.0.0.1:{server.server_port}/v1"), threads=1)

    def ask(**choice):
        server.choice, runner, results = choice, Runner(service, lambda: None, "mock"), []
        task = runner.start(Task(thoughts.think(context, 0), "thought", 0))
        while not runner.idle:
            results += runner.collect(1)
        assert task.error is None
        return [result.text for result in results if isinstance(result, Think)]

    yield ask
    service.close()
    server.shutdown()
    server.server_close()


def test_only_sound_replies_become_thoughts(thoughts_from):
    assert [shown for text in DROPPED + SHOWN for shown in thoughts_from(text=text)] == SHOWN
