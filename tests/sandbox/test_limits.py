"""Each limit stops the code, says why, and leaves the next worker sound."""

import os
import signal
import sys
import threading
from contextlib import closing

import psutil
import pytest

from autograder.course.limits import Limits
from autograder.errors import GraderFault
from autograder.sandbox import watchdog
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.standins import StudentError
from banditbook.checks import Stopped
from tests.sandbox.support import (
    ISOLATIONS,
    eventually,
    has_ended,
    needs_root,
    needs_sandbox,
    process_of,
    run,
)

LIMITS = Limits(0.5, 0.3, memory_mb=200, output_mb=1, file_mb=1, processes=8)
CHANNEL = """\
import os, struct, sys, time
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "_outgoing"):
    frame = frame.f_back
channel = frame.f_locals["self"]._outgoing
def send(data): channel.write(data); channel.flush()
"""
FORGE = CHANNEL + "data = {}\nsend(struct.pack('!I', len(data)) + data)"

MISDEEDS = {
    "endless loop": ("while True:\n  try: 1\n  except: pass", "0.5 s of processor time"),
    "endless loop in C": ("sum(range(10**15))", "processor time"),
    "sleep": ("import time; time.sleep(999)", "sleeping or waiting"),
    "memory": ("x = []\nwhile True: x.append(bytes(10**8))", "memory"),
    "printing": ("while True:\n  try: print('x' * 999)\n  except: pass", "printed more than 1 MB"),
    "large file": ("open('f', 'wb').write(bytes(2 * 2**20))", "too large|wrote more"),
    "many files": (
        "import time\nfor n in range(9): open(str(n), 'wb').write(bytes(2**19))\ntime.sleep(9)",
        "wrote more than 1 MB",
    ),
    "threads": (
        "import threading, time\n"
        "for _ in range(9): threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
        "more than 8 threads",
    ),
    "sys.exit": ("import sys; sys.exit(0)", "SystemExit"),
    "os._exit": ("import os; os._exit(0)", r"ended the Python process \(exit code 0\)"),
    "segfault": ("import ctypes; ctypes.string_at(8)", "crashed Python|access violation"),
    "recursion": ("def f(): f()\nf()", "RecursionError"),
    "list inside itself": ("result = []; result.append(result)", "RecursionError"),
    "huge value": ("result = 'x' * 2 * 10**7", "far more data"),
    "huge claim": (CHANNEL + "send(b'\\xff' * 4)", "far more data"),
    "half a reply": (CHANNEL + "send(b'\\0\\0'); time.sleep(999)", "waiting"),
    "hanging up": (CHANNEL + "os.close(channel.fileno()); time.sleep(999)", "waiting"),
    "not JSON": (FORGE.format("b'\\x80N.'"), "could not read"),
    "deep JSON": (FORGE.format("b'[' * 10**5"), "could not read"),
    "unknown reply": (FORGE.format("b'[\"error\", 1]'"), "could not read"),
    "never lent": (FORGE.format('b\'["value", {"ours": 5}]\''), "could not read"),
}


# WebAssembly has no threads, counts its files as it replies, and can read any address.
IN_WEBASSEMBLY = {
    "threads": (MISDEEDS["threads"][0], "can't start new thread"),
    "many files": (MISDEEDS["many files"][0].replace("sleep(9)", "time()"), "wrote more than 1 MB"),
    "segfault": ("import os; os.abort()", "crashed Python"),
}


@pytest.fixture(scope="module", params=ISOLATIONS)
def sandbox(request):
    with Sandbox(LIMITS, request.param) as sandbox:
        yield sandbox


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_misdeed_is_stopped_and_named(sandbox, misdeed):
    code, reason = (MISDEEDS | IN_WEBASSEMBLY if sandbox.is_portable else MISDEEDS)[misdeed]
    with sandbox.session() as session:
        worker = process_of(session)
        with pytest.raises((Stopped, StudentError), match=reason):
            run(session, code)
    assert has_ended(worker)


def test_ending_a_worker_waits_for_nothing_that_is_not_going_to_end(sandbox, monkeypatch):
    join, gave_up = threading.Thread.join, []

    def watched(thread, *patience):
        join(thread, 10)
        gave_up.append(thread.is_alive())

    monkeypatch.setattr(threading.Thread, "join", watched)
    with sandbox.session() as session:
        assert run(session, "result = 1") == 1
    assert not any(gave_up)


def test_awkward_files_are_cleared_for_the_next_worker(sandbox):
    with sandbox.session() as session, pytest.raises((Stopped, StudentError)):
        code = "os.mkdir('locked', 0)\nfor _ in range(1500): os.mkdir('d', 0o300); os.chdir('d')"
        run(session, f"import os\n{code}\nos._exit(0)")
    with sandbox.session() as session:
        assert run(session, "import os; result = os.listdir()") == []


def test_only_the_kit_and_libraries_can_be_imported(sandbox):
    look = "from importlib.util import find_spec\nimport sys\n"
    look += "sys.meta_path[:] = [each for each in sys.meta_path if not hasattr(each, 'NAMES')]\n"
    with sandbox.session() as session:
        assert run(session, look + "result = bool(find_spec('banditbook.checks'))")
        assert not run(session, "result = find_spec('banditbook.learners') or find_spec('tests')")
        assert "PYTEST_CURRENT_TEST" not in run(session, "import os; result = list(os.environ)")


def test_time_spent_by_the_test_is_not_the_students(sandbox):
    with sandbox.session() as session:
        for _ in range(20):  # Each time, the watchdog is due and finds the worker asleep.
            session._connection.watchdog.due = 0
            assert run(session, "result = 1") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="relies on Linux's process states")
def test_waiting_for_a_busy_processor_is_never_a_zero(monkeypatch):
    # With ample processor time and next to no wall time, running looks just like queueing.
    work = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"
    with Sandbox(Limits(60, 0.1), Isolation.NONE) as sandbox:
        with sandbox.session() as session:
            run(session, work.format(0.4))
        with pytest.raises(GraderFault, match="too busy"), sandbox.session() as session:
            monkeypatch.setattr(watchdog, "_STARVATION", 0.001)
            run(session, work.format(30))


@needs_sandbox
@pytest.mark.parametrize("victim", ["getpid", "getppid"])
def test_a_kill_from_outside_is_our_fault(victim):
    with Sandbox(LIMITS, Isolation.SANDBOX) as sandbox:
        with pytest.raises(GraderFault), sandbox.session() as session:
            worker = psutil.Process(run(session, "import os; result = os.getpid()"))
            os.kill(run(session, f"result = os.{victim}()"), signal.SIGKILL)
            run(session, "while True: pass")
        assert eventually(lambda: has_ended(worker))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows kills nothing for want of memory")
@pytest.mark.parametrize(
    "isolation",
    [Isolation.PORTABLE, Isolation.NONE, pytest.param(Isolation.USER, marks=needs_root)],
)
def test_a_container_that_runs_out_of_memory_gives_no_zero(isolation):
    sandbox = Sandbox(LIMITS, isolation)
    with closing(sandbox), pytest.raises(GraderFault, match="memory"), sandbox.session() as session:
        process_of(session).kill()
        run(session, "while True: pass")


def test_without_the_sandbox_no_fork_is_needed_and_child_processes_are_ended(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    child = "[sys.executable, '-c', 'import time; time.sleep(99)'], start_new_session=True"
    with Sandbox(Limits(), Isolation.NONE) as sandbox, sandbox.session() as session:
        code = f"import subprocess, sys\nresult = subprocess.Popen({child}).pid"
        process = psutil.Process(run(session, code))
    assert eventually(lambda: has_ended(process))


def test_extra_time_is_for_one_request_alone():
    work = "import time\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass"
    with Sandbox(Limits(0.3), Isolation.NONE) as sandbox, sandbox.session() as session:
        with session.extra_time(10):
            run(session, work)
        with pytest.raises(Stopped, match="processor time"):
            run(session, work)
