import errno
import json
import shutil
from types import SimpleNamespace

import pytest

from citysim_app.llm import ModelState, resolve_model
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.store import fetch, model_folder
from citysim_app.llm.store.model_folder import ModelFolder

WEIGHTS = "model.safetensors"


def ensure(stored):
    return stored.ensure(lambda *_: None, lambda: None)


def interrupt(hub, stored):
    hub.cut_at = 50_000
    with pytest.raises(OutageError, match="No network"):
        ensure(stored)
    assert not stored.path.exists()
    hub.cut_at = None
    hub.downloads.clear()


@pytest.mark.parametrize("redirects", [True, False])
def test_fetching_reports_progress_and_leaves_only_the_model(hub, stored, redirects):
    hub.redirects = redirects
    reports = []
    stored.ensure(lambda *report: reports.append(report), lambda: None)
    assert (ModelState.DOWNLOADING, "Downloading mini: 0 of 0 MB", 0.0) in reports
    converting = [progress for state, _, progress in reports if state is ModelState.CONVERTING]
    assert converting == sorted(converting) and converting[-1] > 0.5
    assert {path.name for path in stored.folder.iterdir()} - {"lock"} == {
        "model.gguf",
        "model.sha256",
        "source.txt",
    }


def test_a_stored_model_needs_no_network(hub, stored, mini_gguf):
    hub.offline = True
    assert ensure(stored) == mini_gguf


def test_an_interrupted_download_resumes(hub, stored):
    interrupt(hub, stored)
    assert ensure(stored).exists()
    assert hub.offsets_of(WEIGHTS) == [50_000]


def test_a_connection_that_keeps_dropping_gets_there(hub, stored):
    hub.bytes_per_connection = 60_000
    ensure(stored)
    assert hub.offsets_of(WEIGHTS) == [0, 60_000, 120_000]


def test_a_server_that_ignores_range(hub, stored):
    interrupt(hub, stored)
    hub.honours_range = False
    assert ensure(stored).exists()


def test_a_changed_upstream_file_starts_afresh(hub, stored, mini_weights, pack_weights):
    interrupt(hub, stored)
    hub.files[WEIGHTS] = pack_weights({name: -values for name, values in mini_weights.items()})
    ensure(stored)
    assert hub.offsets_of(WEIGHTS) == [0]


@pytest.mark.parametrize("redirects", [True, False])
def test_a_wrong_checksum_is_refused_and_forgotten(hub, stored, redirects):
    hub.garbles, hub.redirects = True, redirects
    with pytest.raises(OutageError, match="checksum"):
        ensure(stored)
    hub.garbles = False
    assert ensure(stored).exists()


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-100], lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda _: b""]
)
def test_a_damaged_model_is_set_aside_and_fetched_again(stored, mini_gguf, damage):
    intact = mini_gguf.read_bytes()
    mini_gguf.write_bytes(damage(intact))
    assert ensure(stored).read_bytes() == intact
    assert mini_gguf.with_suffix(".damaged").read_bytes() == damage(intact)


@pytest.mark.parametrize(
    ("code", "retry"),
    [(401, Retry.ON_REQUEST), (403, Retry.A_FEW_TIMES), (404, Retry.ON_REQUEST), (503, Retry.ALWAYS)],
)
def test_http_errors(hub, stored, code, retry):
    hub.error_code = code
    with pytest.raises(OutageError, match=f"HTTP {code}") as raised:
        ensure(stored)
    assert raised.value.retry is retry


def test_the_hub_is_told_nothing_about_the_user(hub, stored, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    ensure(stored)
    for path, headers in hub.headers_seen:
        assert "acme/mini" in path or path.startswith("/cdn/")
        assert "authorization" not in headers
        assert "torch" not in headers["user-agent"] and "agent/" not in headers["user-agent"]


@pytest.mark.parametrize("claimed_size", [20_000, 900_000])
def test_a_file_of_another_length_than_announced_is_discarded(hub, stored, claimed_size):
    hub.claimed_size = claimed_size
    with pytest.raises(OutageError, match="damaged"):
        ensure(stored)
    assert not list(stored.folder.glob(f"*/{WEIGHTS}"))


def test_an_endpoint_that_is_no_address(stored, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "mirror")
    with pytest.raises(OutageError, match="HF_ENDPOINT"):
        ensure(stored)


def test_too_little_space_is_found_before_the_download(hub, stored, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=40_000_000))
    with pytest.raises(OutageError, match="free 61 MB"):
        ensure(stored)
    assert not hub.offsets_of(WEIGHTS)


def test_a_disk_that_fills_during_conversion_keeps_the_download(hub, stored, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(fetch, "convert", fill_the_disk)
        with pytest.raises(OutageError, match="disk is full"):
            ensure(stored)
    ensure(stored)
    assert hub.offsets_of(WEIGHTS) == [0]


def test_a_store_that_is_not_a_folder(hub, tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(OutageError, match="Cannot use the models folder"):
        ensure(ModelFolder(resolve_model("acme/mini"), tmp_path / "file"))


def test_another_architecture_is_refused_before_its_weights_are_fetched(hub, stored):
    hub.files["config.json"] = json.dumps({"model_type": "bert"}).encode()
    with pytest.raises(OutageError, match="Cannot convert a bert model"):
        ensure(stored)
    assert not hub.offsets_of(WEIGHTS)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS])
def test_an_unreadable_source_file_is_named(hub, stored, name):
    intact, hub.files[name] = hub.files[name], hub.files[name][:-1]
    with pytest.raises(OutageError, match=f"{name} is unreadable"):
        ensure(stored)
    hub.files[name] = intact
    assert ensure(stored).exists()


def test_a_large_model_is_checked_again_only_once_it_has_changed(stored, mini_gguf, monkeypatch):
    monkeypatch.setattr(model_folder, "CHECKED_DAILY_BYTES", 0)
    intact = mini_gguf.read_bytes()
    stored.ensure(lambda *_: None, lambda: None)
    with monkeypatch.context() as patch:
        patch.delattr(model_folder, "sha256_of")
        stored.ensure(lambda *_: None, lambda: None)
    mini_gguf.write_bytes(intact[:-1])
    assert stored.ensure(lambda *_: None, lambda: None).read_bytes() == intact
