"""A real llama-server with the `tiny` model, on the loopback interface."""

import math
import shutil
import socket
import subprocess

import pytest

from citysim_app.llm import ModelService, ModelState, ScoreJob, WriteJob, fetch_model, outage, resolve_model

PROGRAM = shutil.which("llama-server")
PATIENCE = 120

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="llama-server is not on PATH")


def test_it_is_waited_for_and_then_writes_and_chooses(monkeypatch, wait_for):
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    monkeypatch.setenv("CITYSIM_API_KEY", "made-up-key")
    monkeypatch.setattr(outage, "RETRY_DELAYS_SECONDS", (0.05,))
    path = fetch_model(resolve_model("tiny"), lambda _: None)
    settings = f"--host 127.0.0.1 --port {port} --threads 1 --ctx-size 2048 --api-key made-up-key"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([PROGRAM, "--model", path, *settings.split()], **quiet) as server:
        try:
            with ModelService(resolve_model(f"http://127.0.0.1:{port}/v1"), threads=1) as service:
                wait_for(lambda: service.status.state is ModelState.READY)
                check_jobs(service)
                server.kill()
                lost = service.submit(WriteJob("", "Ana", 1, (), 0, 0), 1)
                assert "Cannot reach the model server" in str(lost.exception(PATIENCE))
        finally:
            server.kill()


def check_jobs(service):
    job = WriteJob("The days of the week are", " Monday, Tuesday,", 12, (" Friday",), 0, 0)
    writing = service.submit(job, 1).result(PATIENCE)
    assert (writing.text, writing.finished) == (" Wednesday, Thursday,", True)

    options = (" Rome", " Paris", ' "Café\\☕"\n')
    scores = service.submit(ScoreJob("", "The capital of France is", options), 1).result(PATIENCE)
    assert scores.generated
    assert scores.with_situation[1] > scores.with_situation[0] != scores.with_situation[2]
    assert sum(map(math.exp, scores.with_situation)) == pytest.approx(1)
    odd = ScoreJob("", "The sign says", (options[2], options[2] + "é"))
    assert service.submit(odd, 1).result(PATIENCE).generated

    too_long = service.submit(WriteJob("", "rain " * 9000, 1, (), 0, 0), 1)
    assert "refused the job" in str(too_long.exception(PATIENCE))
