"""Model servers, against mocks on the loopback interface that behave like vLLM, Ollama and OpenAI's."""

import math
from dataclasses import replace
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from citysim_app.llm import ModelError, ModelService, ModelState, ScoreJob, WriteJob, identity, resolve_model
from citysim_app.llm.outage import Backoff, OutageError, Retry
from citysim_app.llm.remote import client, replies, server_model
from citysim_app.llm.remote.choice_odds import from_token_odds
from citysim_app.llm.remote.proxies import proxy_for
from citysim_app.llm.remote.server_model import ServerModel
from tests.llm.mock_server import serving, step

SCORE = ScoreJob("Ana is", " hungry. She will", (" go home", " eat soup", " go home"), " there. She will")
WRITE = WriteJob("Ana", " says", 8, (), 0.8, -1)
KEY = "made-up-key"
PATIENCE = 60


def connect(url):
    return ServerModel(resolve_model(url).server)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("CITYSIM_API_KEY", KEY)
    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", (0, 0))
    with serving() as mock:
        yield mock


def test_vllm_scores_the_options_themselves(server):
    model = connect(server.url)
    scores = model.answer(SCORE)
    assert (scores.with_situation, scores.neutral, scores.generated) == ((-2, -1, -2), (-2, -2, -2), False)
    server.requests.clear()
    assert model.answer(SCORE).neutral == scores.neutral
    assert model.answer(replace(SCORE, neutral_prompt=None)).neutral == (0, 0, 0)
    assert [(body["model"], key) for _, body, key in server.requests] == [("first", f"Bearer {KEY}")] * 2


@pytest.mark.parametrize(("has_logprobs", "share"), [(False, 0.98), (True, 0.75)])
def test_ollama_generates_its_choice(server, has_logprobs, share):
    server.kind, server.has_logprobs = "ollama", has_logprobs
    scores = connect(f"{server.url}#second").answer(SCORE)
    assert [math.exp(score) for score in scores.with_situation] == pytest.approx(
        [1 - share, share, 1 - share]
    )
    assert (scores.neutral, scores.generated) == ((0, 0, 0), True)
    assert {body["model"] for body in server.prompts} == {"second"}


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
    assert all(path.startswith("/") for path, _, _ in server.requests)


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


def test_ollama_writes_without_its_chat_template(server):
    server.kind = "ollama"
    writing = connect(server.url).answer(WRITE)
    assert (writing.text, writing.finished) == (" hello! Bye", False)
    assert server.prompts[-1]["prompt"] == "Ana says"


@pytest.mark.parametrize(
    ("kind", "habits"),
    [
        ("openai", {}),
        ("openai", {"has_schemas": False}),
        ("openai", {"reasons": "field"}),
        ("openai", {"reasons": "tags"}),
        ("openai", {"reasons": "closing"}),
        ("ollama", {"reasons": "field"}),
        ("ollama", {"reasons": "closing"}),
        ("ollama", {"reasons": "field", "can_stop_reasoning": True}),
    ],
)
def test_chat_and_thinking_models_write_and_choose(server, kind, habits):
    vars(server).update(habits, kind=kind, end="stop", text='Ana thinks: "Soup at last." She eats.')
    model = connect(f"{server.url}#big:cloud")
    writing = model.answer(replace(WRITE, prompt=' is hungry.\nAna thinks: "', stop=('"', "\n")))
    assert (writing.text, writing.finished) == ("Soup at last.", True)
    home, soup, _ = model.answer(SCORE).with_situation
    assert soup > home


@pytest.mark.parametrize(
    ("text", "end", "said", "finished"),
    [
        ("I was just about to tell my", "content_filter", "I was just about to tell my", False),
        ("Fine.", None, "Fine.", False),
        ("Fine.", "eos_token", "Fine.", True),
        ("<think>The user", "length", "", False),
        ("<think>The user", "stop", "", False),
        ("<THINK>Hm.</THINK> Fine.", "stop", "Fine.", True),
        ("Hm.</think>\nFine.<think>More", "length", "Fine.", False),
        ("[THINK]Hm.[/THINK]Fine.", "stop", "Fine.", True),
        ("<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Fine.", "stop", "Fine.", True),
    ],
)
def test_reasoning_is_never_the_text_and_a_cut_is_marked(text, end, said, finished):
    answer = {"choices": [{"text": text, "finish_reason": end}], "usage": {"completion_tokens": 8}}
    assert replies.of_answer(answer, 8)[:2] == (said, finished)


def test_a_server_that_sends_only_empty_text_is_reported(server):
    model, server.text = connect(server.url), ""
    for _ in range(server_model.MOST_USELESS_ANSWERS - 1):
        assert model.answer(SCORE).with_situation
        assert model.answer(WRITE).text == ""
    with pytest.raises(OutageError, match="only empty text"):
        model.answer(WRITE)
    with pytest.raises(OutageError, match="only empty text"):
        connect(server.url)


def test_retry_after_is_obeyed(server, monkeypatch):
    model, slept = connect(server.url), []
    monkeypatch.setattr(
        client, "time", SimpleNamespace(monotonic=lambda: 0, time=lambda: 0, sleep=slept.append)
    )
    for header, seconds in (("soon", 0), ("nan", 0), ("7", 7), (formatdate(9, usegmt=True), 9)):
        server.failures, server.retry_after = [429], header
        assert model.answer(WRITE).text
        assert slept[-1] == seconds
    server.failures, server.retry_after = [429, 429], "600"
    with pytest.raises(OutageError, match="busy") as raised:
        model.answer(WRITE)
    assert (server.failures, Backoff().delay_after(raised.value)) == ([429], 600)


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        ("192.0.2.7:8000", "[::1],192.0.2.0/24", True),
        ("198.51.100.7", "[::1],192.0.2.0/24", False),
        ("[2001:db8::7]", "2001:db8::/32", True),
        ("gpu.lab.example:8000", "other.example, .lab.example", True),
        ("gpu.lab.example:8000", "gpu.lab.example:8000", True),
        ("gpu.lab.example", "*.lab.example", True),
        ("gpu.lab.example", "localhost,*", True),
        ("notlab.example", "lab.example", False),
        *((host, "other.example", True) for host in ("localhost", "[::1]", "0.0.0.0:8000", "llm.localhost")),
    ],
)
def test_which_servers_go_through_the_proxy(monkeypatch, host, no_proxy, is_direct):
    """Nothing is connected to."""
    variables = {"all": "socks://127.0.0.1:1080", "no": no_proxy}
    for name in ("getproxies", "getproxies_environment"):
        monkeypatch.setattr(f"urllib.request.{name}", lambda: variables)
    proxy = proxy_for(resolve_model(f"http://{host}/v1").server)
    assert proxy == (None if is_direct else "socks5://127.0.0.1:1080")


@pytest.fixture
def ollama(server):
    elsewhere = {"remote_host": "https://far.example:443"}
    server.kind = "ollama"
    server.models = {"big:120b-cloud": {}, "helper:latest": elsewhere, "own:latest": {}}
    server.models = {"vectors:latest": {"capabilities": ["embedding"]}} | server.models
    return server


def test_a_forwarded_model_is_never_the_default(ollama):
    connect(ollama.url).answer(WRITE)
    assert {body["model"] for body in ollama.prompts} == {"own:latest"}
    del ollama.models["own:latest"]
    with pytest.raises(OutageError, match="no model that writes on its own computer"):
        connect(ollama.url)


def test_a_forwarded_model_gets_no_prompt_until_its_host_is_known(ollama):
    spec = resolve_model(f"{ollama.url}#Helper")
    with pytest.raises(OutageError, match=r"runs at far\.example"):
        ServerModel(spec.server)
    assert (identity.located(spec).remote_host, ollama.prompts) == ("far.example", [])
    assert ServerModel(identity.located(spec).server).answer(WRITE).text


def test_a_model_that_is_replaced_under_its_name_gets_no_more_prompts(ollama, monkeypatch):
    monkeypatch.setattr(server_model, "SECONDS_BETWEEN_LISTINGS", 0)
    model = connect(ollama.url)
    assert model.answer(WRITE).text
    ollama.models["own:latest"], ollama.requests = ollama.models["helper:latest"], []
    with pytest.raises(OutageError, match="changed its model"):
        model.answer(WRITE)
    assert ollama.prompts == []
