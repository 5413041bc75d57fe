import subprocess
import sys

PROGRAM = """
import functools, time
from citysim_app.lab.background.job import Background

def tidy(run):
    time.sleep(0.05)
    print("tidied", run.cancelled, run.error)

Background(functools.partial(time.sleep, 600), None, tidy)
"""


def test_work_that_is_under_way_is_stopped_and_tidied_when_the_program_ends():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert ended.stdout == "tidied True None\n"
