"""Each way to lose the model: what the user reads, and how it comes back."""

import json
import re
import signal
import subprocess
import sys

import psutil
import pytest

from citysim_app.llm import ModelError, ModelState, WriteJob, library_build, outage
from citysim_app.llm import service as service_module
from citysim_app.llm.outage import Backoff, OutageError, Retry
from tests.helpers import worker_id

WRITE = WriteJob("", "Ana says", 4, (), 0.8, 1)
PATIENCE = 60


def unavailable_message(service):
    status = service.wait_until_settled(PATIENCE)
    assert status.state is ModelState.UNAVAILABLE
    assert len(status.message) <= 90
    return status.message


def assert_recovers_on_request(service):
    service.retry_now()
    assert service.submit(WRITE, 1).result(PATIENCE).tokens


def is_ready(service):
    return service.status.state is ModelState.READY


@pytest.fixture
def ready(start_service, mini_gguf):
    service = start_service(mini_gguf)
    assert service.wait_until_settled(PATIENCE).state is ModelState.READY
    return service


@pytest.fixture
def run_in_children(tmp_path, monkeypatch):
    def install(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return install


def test_backoff_grows_to_a_limit_and_costly_attempts_end():
    backoff = Backoff()
    assert [backoff.delay_after(OutageError("")) for _ in range(8)] == [1, 2, 5, 10, 20, 40, 60, 60]
    backoff.reset()
    assert [backoff.delay_after(OutageError("", Retry.A_FEW_TIMES)) for _ in range(3)] == [1, 2, None]


def test_without_llama_cpp_nothing_is_fetched(hub, start_service, run_in_children, tmp_path, slow_retries):
    run_in_children("import sys; sys.modules['llama_cpp'] = None; print('noise from a start-up hook')")
    (tmp_path / "own.gguf").write_text("")
    for model in ("acme/mini", tmp_path / "own.gguf"):
        assert "llama-cpp-python is not installed: pip install" in unavailable_message(start_service(model))
    assert not hub.downloads


def test_a_model_is_fetched_while_llama_cpp_is_built_and_then_wakes(
    hub, start_service, tmp_path, monkeypatch, wait_for
):
    note, log = tmp_path / "note", tmp_path / "log"
    monkeypatch.setattr(library_build, "NOTE", note)
    monkeypatch.setattr(library_build, "LOG", log)
    log.write_text("[9/10] Building, an earlier time\n")
    with subprocess.Popen([sys.executable, "-c", "input()", "run.py"], stdin=subprocess.PIPE) as builder:
        note.write_text(json.dumps({"pid": builder.pid, "log_from": log.stat().st_size}))
        service = start_service()
        wait_for(lambda: service.status.state is ModelState.BUILDING)
        assert (bool(hub.downloads), service.status.progress) == (True, None)
        with log.open("a") as lines:
            lines.write("  [1/200] Building\n  [50/200] Building\n")
        wait_for(lambda: service.status.progress == 0.25)
        builder.communicate(b"\n")
    assert "was stopped" in str(library_build.not_installed())
    assert service.wait_until_settled(PATIENCE).state is ModelState.READY


def test_no_network_fails_jobs_and_counts_down(hub, start_service, slow_retries):
    hub.offline = True
    service = start_service()
    with pytest.raises(ModelError, match="No network"):
        service.submit(WRITE, 1).result(PATIENCE)
    assert re.fullmatch(r"No network: cannot fetch the model\. Trying again in \d+ s", service.status.message)
    assert isinstance(service.submit(WRITE, 1).exception(0), ModelError)


def test_the_network_comes_back(hub, start_service, quick_retries, wait_for):
    hub.offline = True
    service = start_service()
    unavailable_message(service)
    hub.offline = False
    wait_for(lambda: is_ready(service))


def test_a_missing_repository_waits_for_the_user(hub, start_service):
    hub.error_code = 404
    service = start_service()
    assert unavailable_message(service) == "The hub has no such public model (HTTP 404): check its name"
    hub.error_code = None
    assert_recovers_on_request(service)


def test_a_full_disk(hub, start_service, slow_retries):
    hub.claimed_size = 10**16
    assert "The disk is too full for the model: free" in unavailable_message(start_service())


def test_damaged_downloads_are_not_repeated_for_ever(
    hub, start_service, quick_retries, monkeypatch, wait_for
):
    monkeypatch.setattr(outage, "COSTLY_ATTEMPTS", 2)
    hub.garbles = True
    service = start_service()
    wait_for(lambda: service.status.message.endswith("does not match its checksum"))
    assert hub.offsets_of("model.safetensors") == [0, 0]


def test_a_stored_model_is_repaired_but_not_for_ever(
    start_service, mini_gguf, quick_retries, monkeypatch, wait_for
):
    monkeypatch.setattr(service_module, "MAX_REPAIRS", 1)
    mini_gguf.write_bytes(mini_gguf.read_bytes()[:1000])
    service = start_service()
    assert service.wait_until_settled(PATIENCE).state is ModelState.READY
    mini_gguf.with_suffix(".sha256").write_text("wrong")
    psutil.Process(worker_id(service)).kill()
    wait_for(lambda: "keeps getting damaged" in service.status.message)
    assert_recovers_on_request(service)


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk", lambda data: data[:-5000], lambda data: data[:-5000] + b"\xff" * 5000]
)
def test_a_users_damaged_file_is_left_alone_and_picked_up_when_repaired(
    start_service, mini_gguf, tmp_path, wait_for, damage
):
    intact, own = mini_gguf.read_bytes(), tmp_path / "my modèle.gguf"
    own.write_bytes(damage(intact))
    service = start_service(own)
    assert "my modèle is damaged or unsupported" in unavailable_message(service)
    assert own.read_bytes() == damage(intact)
    own.write_bytes(intact)
    wait_for(lambda: is_ready(service))


def test_a_killed_child_is_restarted(quick_retries, ready, wait_for):
    killed = worker_id(ready)
    psutil.Process(killed).kill()
    wait_for(lambda: worker_id(ready) not in (None, killed) and is_ready(ready))
    assert ready.submit(WRITE, 1).result(PATIENCE).tokens


def test_a_killed_child_fails_running_and_waiting_jobs(slow_retries, ready):
    child = psutil.Process(worker_id(ready))
    child.suspend()
    futures = [ready.submit(WRITE, 1) for _ in range(3)]
    child.kill()
    assert all("process stopped" in str(future.exception(PATIENCE)) for future in futures)


def test_a_hung_child_is_ended_even_when_its_pipe_is_full(slow_retries, ready, monkeypatch):
    child = psutil.Process(worker_id(ready))
    child.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(service_module, "SLICE_TIMEOUT_SECONDS", 0.1)
        with pytest.raises(ModelError, match="stopped answering"):
            ready.submit(WriteJob("", "a" * 2_000_000, 1, (), 0, 0), 1).result(PATIENCE)
    assert not child.is_running()
    assert_recovers_on_request(ready)


@pytest.mark.parametrize(
    ("gpu_layers", "failure", "attempts"),
    [(None, "return None", "-1 0 "), (3, "os._exit(1)", "3 0 "), (0, "return None", "0 ")],
)
def test_what_fails_on_the_gpu_runs_on_the_cpu(
    start_service, mini_gguf, run_in_children, tmp_path, caplog, gpu_layers, failure, attempts
):
    run_in_children(f"""
import os, llama_cpp
load = llama_cpp.llama_model_load_from_file
def load_without_gpu(path, settings):
    with open({str(tmp_path / "attempts")!r}, "a") as file:
        print(settings.n_gpu_layers, end=" ", file=file)
    if settings.n_gpu_layers:
        {failure}
    return load(path, settings)
llama_cpp.llama_supports_gpu_offload = lambda: True
llama_cpp.llama_model_load_from_file = load_without_gpu
""")
    service = start_service(mini_gguf, gpu_layers=gpu_layers)
    assert service.submit(WRITE, 1).result(PATIENCE).tokens
    assert (tmp_path / "attempts").read_text() == attempts
    for told in (service.status.message, service.status.gpu_trouble, caplog.text):
        assert ("did not load on the GPU" in told) == (gpu_layers != 0)


def test_a_build_for_a_gpu_that_finds_none_says_so(start_service, mini_gguf, run_in_children, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "libggml-cuda.so").touch()
    run_in_children(
        f"import llama_cpp; llama_cpp.__file__ = {str(tmp_path / '__init__.py')!r};"
        "llama_cpp.llama_supports_gpu_offload = lambda: False"
    )
    status = start_service(mini_gguf).wait_until_settled(PATIENCE)
    assert status.message == "model is ready, on the CPU: no GPU was found"


@pytest.mark.skipif(sys.platform == "win32", reason="signals are POSIX")
def test_an_illegal_instruction_names_the_cpu_and_is_not_retried(start_service, mini_gguf, run_in_children):
    run_in_children(
        "import os, resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        f"os.kill(os.getpid(), {signal.SIGILL})"
    )
    message = unavailable_message(start_service(mini_gguf))
    assert message == "llama-cpp-python was built for another CPU: reinstall it from source"
