"""Work done meanwhile, in a process of our own."""

import subprocess
import sys

import pytest

# In a new interpreter, since a thread left by another test would stop the helper from starting.
START = """\
import multiprocessing, pathlib, time
from autograder.grading.processes import meanwhile
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")


def printed(code, folder):
    done = subprocess.run(
        [sys.executable, "-c", START + code], cwd=folder, capture_output=True, text=True, timeout=60
    )
    return done.stdout + done.stderr


def test_the_job_is_done_once_it_has_been_waited_for(tmp_path):
    code = """
with meanwhile(pathlib.Path("done").touch) as wait:
    wait()
    print(pathlib.Path("done").exists())"""
    assert printed(code, tmp_path) == "True\n"


def test_a_job_that_fails_says_nothing(tmp_path):
    assert printed("with meanwhile(lambda: 1 / 0) as wait: wait()", tmp_path) == ""


def test_a_job_that_nobody_waits_for_is_ended(tmp_path):
    code = """
with meanwhile(lambda: time.sleep(600)):
    print(len(multiprocessing.active_children()))
print(len(multiprocessing.active_children()))"""
    assert printed(code, tmp_path) == "1\n0\n"
