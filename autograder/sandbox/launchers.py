"""The two ways to get a worker: fork the warm server, or start a new process."""

import json
import os
import signal
import socket
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, Protocol

import psutil

from autograder.errors import GraderFault
from autograder.sandbox.guest.scratch import empty
from autograder.sandbox.home import Home
from autograder.sandbox.temporary import TemporaryFolder

PROBES = "sandbox_guest.probes"  # A worker that preloads this is for the start-up proof.
_SERVER_PATIENCE = 300
_RELAY_PATIENCE = 1  # Without a sandbox, a stray process may keep a pipe open.
_CHUNK = 2**16


class Launcher(Protocol):
    """Has one worker at a time."""

    last_words: str  # What the last worker wrote to standard error, which says why it failed.

    @property
    def scratch(self) -> Path | None:
        """None if the worker's files are in its own memory."""

    def start(self, channel: socket.socket, preload: Sequence[str]) -> int:
        """Start a worker on the far end of a channel, and give its process id."""

    def finish(self) -> int:
        """End all that was started, and give the exit code."""

    def close(self) -> None: ...


class ForkServer:
    last_words = ""

    def __init__(self, home: Home) -> None:
        self._home, self.scratch = home, home.scratch
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.settimeout(_SERVER_PATIENCE)
        with theirs:
            command, environment = home.invocation("server", channel=theirs.fileno())
            self._server = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=home.folder,
                env=environment,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def start(self, channel: socket.socket, preload: Sequence[str]) -> int:
        return self._ask(json.dumps(preload).encode(), [channel.fileno()])

    def finish(self) -> int:
        return self._ask(b".", [])

    def close(self) -> None:
        self._stop()
        self._home.remove()

    def _ask(self, request: bytes, fds: list[int]) -> int:
        try:
            socket.send_fds(self._control, [request], fds)
            return int(self._control.recv(32))
        except (OSError, ValueError) as error:
            raise GraderFault(self._stop() or "the sandbox's server was ended") from error

    def _stop(self) -> str:
        """Stop the server, and give its last words."""
        if self._server.returncode is not None:
            return ""
        # Closing is not enough if a fork of this process holds a copy.
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        with suppress(subprocess.TimeoutExpired):
            return _last_line(self._server.communicate(timeout=_SERVER_PATIENCE)[1])
        self._server.kill()
        return _last_line(self._server.communicate()[1])


class Piped(ABC):
    """A new process for each worker, which talks on its standard input and output.

    Not every system can hand a socket to a process or wait on a pipe, so two threads relay.
    """

    last_words = ""
    _folder: Path  # Where it starts.
    _temporary: TemporaryFolder

    @abstractmethod
    def _invocation(self, preload: Sequence[str]) -> tuple[list[str], dict[str, str]]:
        """A command and its environment."""

    def start(self, channel: socket.socket, preload: Sequence[str]) -> int:
        command, environment = self._invocation(preload)
        self._worker = worker = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._folder,
            env=environment,
            start_new_session=True,
        )
        self._temporary.end_with_us(worker.pid)
        self._channel = channel = channel.dup()
        assert worker.stdin and worker.stdout
        requests = channel.makefile("rb", 0), worker.stdin
        replies = worker.stdout, channel.makefile("wb", 0)
        # The first lasts until the grader closes its own end, which it does after `finish`.
        Thread(target=self._relay, args=(*requests, channel), daemon=True).start()
        self._replies = Thread(target=self._relay, args=(*replies, channel), daemon=True)
        self._replies.start()
        return worker.pid

    def _relay(self, source: IO[bytes], target: IO[bytes], channel: socket.socket) -> None:
        with suppress(OSError), source, target:
            while data := memoryview(source.read(_CHUNK)):
                while data:
                    data = data[target.write(data) :]
        with suppress(OSError):
            channel.shutdown(socket.SHUT_WR)

    def finish(self) -> int:
        worker = self._worker
        worker.kill()
        self._temporary.end_with_us(None)
        worker.wait()
        self._replies.join(_RELAY_PATIENCE)
        self._channel.close()
        assert worker.stderr
        with worker.stderr:
            self.last_words = _last_line(worker.stderr.read())
        return worker.returncode


class Spawner(Piped):
    def __init__(self, home: Home) -> None:
        self._home, self._temporary, self.scratch = home, home.temporary, home.scratch
        self._folder = home.folder

    def _invocation(self, preload: Sequence[str]) -> tuple[list[str], dict[str, str]]:
        return self._home.invocation("alone")

    def finish(self) -> int:
        with suppress(psutil.NoSuchProcess):
            for process in psutil.Process(self._worker.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._worker.pid, signal.SIGKILL)
        code = super().finish()
        empty(self.scratch)
        return code

    def close(self) -> None:
        self._home.remove()


def _last_line(log: bytes) -> str:
    return log.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("OSError: ")
