"""Ctrl-C at the moment when a module is first imported."""

import subprocess
import sys
import tomllib

import pytest

import run

PROGRAM = """
import runpy, signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)

def plainly():
    signal.raise_signal(signal.SIGINT)

def as_another_error():
    try:
        plainly()
    except KeyboardInterrupt:
        sys.excepthook(*sys.exc_info())
    raise ImportError("the extension failed to load")

def in_a_finalizer():
    type("Dropped", (), dict(__del__=lambda self: plainly()))()
    for _ in range(3000):
        time.sleep(0.01)

class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {how}()

sys.meta_path.insert(0, Finder)
sys.argv = ["citysim", "--help"]
{start}
"""
PROJECT = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]
SCRIPT = "from {} import {} as entry; sys.exit(entry())".format(*PROJECT["scripts"]["citysim"].split(":"))
MODULE = "runpy.run_module('citysim_app', run_name='__main__')"
# With no programs to start, it could not set anything up if the interrupt were lost.
RUN_PY = "sys.modules['subprocess'] = None; runpy.run_path('run.py', run_name='__main__')"


@pytest.mark.parametrize(
    ("start", "module", "how"),
    [
        (RUN_PY, "ctypes.util", "plainly"),
        (SCRIPT, "argparse", "plainly"),
        (MODULE, "argparse", "as_another_error"),
        (MODULE, "argparse", "in_a_finalizer"),
    ],
)
def test_ctrl_c_during_start_up_ends_in_silence(start, module, how):
    program = PROGRAM.format(start=start, module=module, how=how)
    ended = subprocess.run([sys.executable, "-c", program], cwd=run.ROOT, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, "", "")
