"""Model servers, against mocks on the loopback interface that behave like vLLM and Ollama."""

import json
import math
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from citysim_app.llm import ModelError, ModelService, ModelState, ScoreJob, WriteJob, resolve_model
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote import client
from citysim_app.llm.remote.choice_odds import from_token_odds
from citysim_app.llm.remote.server_model import ServerModel

SCORE = ScoreJob("Ana is", " hungry. She will", (" go home", " eat soup", " go home"), " there. She will")
WRITE = WriteJob("Ana", " says", 8, (), 0.8, -1)
KEY = "made-up-key"
PATIENCE = 60


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.kind = "vllm"
        self.requests = []  # (path, body, authorization)
        self.failures = []  # Status codes for the next requests.
        self.released = threading.Event()  # The prompt "stall" waits for it.

    def handle_error(self, request, client_address):
        """Clients give up on purpose."""

    def reply(self, path, body):
        if path == "/v1/models":
            return 200, {"data": [{"id": "first"}, {"id": "second"}]}
        if path == "/v1/chat/completions":
            return 200, {"choices": [self.choose_last(body)]}
        if isinstance(body["prompt"], str):
            if body["prompt"] == "stall":
                self.released.wait()
            return 200, {"choices": [{"text": " hello! Bye", "finish_reason": "length"}]}
        if self.kind != "vllm":
            return 400, {"error": {"message": "cannot unmarshal array into a string"}}
        return 200, {"choices": [echo(n, prompt) for n, prompt in enumerate(body["prompt"])][::-1]}

    def choose_last(self, body):
        names = body["response_format"]["json_schema"]["schema"]["properties"]["choice"]["enum"]
        choice = {"message": {"content": json.dumps({"choice": names[-1]})}}
        if self.kind == "ollama with logprobs":
            steps = [step('{"choice": "', {'{"choice": "': 1}), step(names[-1], {names[-1]: 0.6, "go": 0.2})]
            choice["logprobs"] = {"content": steps}
        return choice


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, key = self.server, self.headers.get("authorization")
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "null")
        server.requests.append((self.path, body, key))
        if server.failures:
            code, answer = server.failures.pop(0), {"error": {"message": f"too long, {key}"}}
        else:
            code, answer = server.reply(self.path, body)
        self.send_response(code)
        self.send_header("location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def echo(index, prompt):
    """A token is a word, and costs 1; soup costs nothing when Ana is hungry."""
    words = re.findall(r" ?\S+", prompt)
    costs = [0.0 if word == " soup" and "hungry" in prompt else -1.0 for word in words]
    return {
        "index": index,
        "text": prompt,
        "logprobs": {"tokens": ["<s>", *words], "token_logprobs": [None, *costs]},
    }


def step(token, odds):
    likeliest = [{"token": text, "logprob": math.log(odd)} for text, odd in odds.items()]
    return {"token": token, "logprob": math.log(odds[token]), "top_logprobs": likeliest}


def connect(url):
    return ServerModel(resolve_model(url).server)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("CITYSIM_API_KEY", KEY)
    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", (0, 0))
    with MockServer() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.released.set()
        mock.shutdown()


def test_vllm_scores_the_options_themselves(server):
    model = connect(server.url)
    scores = model.answer(SCORE)
    assert (scores.with_situation, scores.neutral, scores.generated) == ((-2, -1, -2), (-2, -2, -2), False)
    server.requests.clear()
    assert model.answer(SCORE).neutral == scores.neutral
    assert model.answer(replace(SCORE, neutral_prompt=None)).neutral == (0, 0, 0)
    assert [(body["model"], key) for _, body, key in server.requests] == [("first", f"Bearer {KEY}")] * 2


@pytest.mark.parametrize(("kind", "share"), [("ollama", 0.98), ("ollama with logprobs", 0.75)])
def test_ollama_generates_its_choice(server, kind, share):
    server.kind = kind
    scores = connect(f"{server.url}#second").answer(SCORE)
    assert [math.exp(score) for score in scores.with_situation] == pytest.approx(
        [1 - share, share, 1 - share]
    )
    assert (scores.neutral, scores.generated) == ((0, 0, 0), True)
    assert {body["model"] for _, body, _ in server.requests} == {"second"}


def test_options_take_their_share_where_they_leave_the_generated_text():
    candidates = [" go home.", " go out.", " eat soup.", " eat cake.", " nap."]
    steps = [step(" go", {" go": 0.5, " eat": 0.25, " fly": 0.1}), step(" out", {" out": 0.3, " home": 0.1})]
    shares = [math.exp(score) for score in from_token_odds(candidates, steps)]
    assert shares == pytest.approx([odd / 0.8 for odd in (0.125, 0.375, 0.125, 0.125, 0.05)])
    assert from_token_odds(candidates, steps[:1]) is None


def test_writing_ends_at_any_stop_string(server):
    model = connect(server.url)
    assert not model.answer(replace(WRITE, prompt="\ud800")).finished
    writing = model.answer(replace(WRITE, stop=("1", "2", "3", "4", "!")))
    assert (writing.text, writing.finished) == (" hello", True)


@pytest.mark.parametrize(
    ("code", "attempts", "retry"),
    [
        (500, 3, Retry.ALWAYS),
        (429, 3, Retry.ALWAYS),
        (401, 1, Retry.ON_REQUEST),
        (404, 1, Retry.ON_REQUEST),
        (307, 1, Retry.ON_REQUEST),
    ],
)
def test_retries_are_bounded_and_redirects_are_not_followed(server, code, attempts, retry):
    server.failures = [code] * 9
    with pytest.raises(OutageError, match=f"HTTP {code}") as raised:
        connect(server.url)
    assert [path for path, _, _ in server.requests] == ["/v1/models"] * attempts
    assert raised.value.retry is retry
    assert KEY not in str(raised.value)


def test_a_passing_fault_is_not_noticed_and_a_refusal_hides_the_key(server):
    model = connect(server.url)
    server.failures = [500, 503]
    assert model.answer(WRITE).text
    server.failures = [400]
    with pytest.raises(ModelError, match=r"HTTP 400\): too long, Bearer \[key\]"):
        model.answer(WRITE)


def test_a_key_that_cannot_be_sent_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("CITYSIM_API_KEY", f"{KEY}\nmore")
    with pytest.raises(OutageError, match=r"^CITYSIM_API_KEY holds characters that no key has$"):
        connect(server.url)


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.05)
    with pytest.raises(OutageError, match="does not answer in time"):
        client.Client(resolve_model(server.url).server).ask("/completions", {"prompt": "stall"})


def test_loopback_never_goes_through_a_proxy(server, monkeypatch):
    for variable in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(variable, server.url.removesuffix("/v1"))
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    connect(server.url)
    # A proxy would be asked for the whole URL.
    assert all(path.startswith("/v1/") for path, _, _ in server.requests)


def test_the_service_overtakes_and_recovers_on_a_server_too(server, slow_retries, wait_for):
    server.failures = [401]
    with ModelService(resolve_model(server.url), threads=1) as service:
        status = service.wait_until_settled(PATIENCE)
        assert status.state is ModelState.UNAVAILABLE
        assert status.message == "The model server refused the key (HTTP 401): set CITYSIM_API_KEY"
        service.retry_now()
        slow = service.submit(replace(WRITE, prefix="", prompt="stall"), 5)
        wait_for(slow.running)
        assert service.submit(SCORE, 0).result(PATIENCE).with_situation == (-2, -1, -2)
        assert not slow.done()
        server.released.set()
        assert slow.result(PATIENCE).text
        server.failures = [500] * 3
        assert "HTTP 500" in str(service.submit(WRITE, 1).exception(PATIENCE))
        assert "Trying again in" in service.status.message
