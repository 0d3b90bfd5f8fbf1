"""The warm server: it loads NumPy and the kit once, and forks a worker for each problem.

It never runs student code, and never sees a test, an answer or the secret. It takes one request
at a time: modules to load with a socket for a new worker, then the word to end that worker.
"""

import gc
import inspect
import json
import os
import pkgutil
import shutil
import signal
import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import banditbook.checks

from . import libc, scratch, wire
from .confine import Confinement
from .worker import Worker

_LONGEST_REQUEST = 4096


def main(settings: dict[str, Any]) -> None:
    control = socket.socket(fileno=settings["channel"])
    try:
        _serve(control, settings)
    finally:
        _end_workers()
        scratch.empty(Path(settings["scratch"]))
        shutil.rmtree(settings["folder"])
    os._exit(0)  # Tidying up NumPy takes longer than a problem.


def _serve(control: socket.socket, settings: dict[str, Any]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    libc.prctl(libc.PR_SET_CHILD_SUBREAPER, 1)
    with suppress(OSError):  # If memory runs out, spare the grader.
        Path("/proc/self/oom_score_adj").write_text("500")
    confinement = Confinement(settings)
    for module in pkgutil.walk_packages(banditbook.checks.__path__, "banditbook.checks."):
        import_module(module.name)
    inspect.getblock(["pass"])  # Or each worker would compile the tokenizer's patterns.
    worker = Worker(settings)
    scratch_folder = Path(settings["scratch"])
    while True:
        request, fds, _, _ = socket.recv_fds(control, _LONGEST_REQUEST, 1)
        if not request:
            return
        for name in json.loads(request):
            with suppress(ImportError):
                import_module(name)
        gc.freeze()  # Or a collection in the worker would copy every page.
        if (pid := os.fork()) == 0:
            control.close()
            _work(socket.socket(fileno=fds[0]), confinement, worker)
        os.close(fds[0])
        try:
            control.send(b"%d" % pid)
            control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
        _end_workers()
        scratch.empty(scratch_folder)
        control.send(b"%d" % os.waitstatus_to_exitcode(status))


def _work(channel: socket.socket, confinement: Confinement, worker: Worker) -> NoReturn:
    try:
        confinement.enter(channel.fileno())
    except Exception as error:
        channel.sendall(wire.frame(["error", "OSError", str(error)]))
    else:
        # A socket's own files are written in Python, and are slower.
        worker.serve(os.fdopen(channel.fileno(), "rb"), os.fdopen(channel.fileno(), "wb"))
    finally:
        os._exit(1)


def _end_workers() -> None:
    """Without seccomp a worker can leave processes behind. They all become our children."""
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            import psutil  # Seldom reached, so kept out of the start-up.

            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
