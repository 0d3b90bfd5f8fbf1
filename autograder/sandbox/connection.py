"""Bytes to and from one worker, for as long as it lives and keeps to its limits."""

import signal
import socket
import time
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from autograder.course.limits import Limits
from autograder.errors import GraderFault
from autograder.sandbox.guest.files import Quota
from autograder.sandbox.guest.wire import HEADER, LARGEST_MESSAGE
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.launchers import Launcher
from autograder.sandbox.watchdog import TICK, Crashed, OverLimit, Watchdog
from banditbook.checks import Stopped

_ALL_REPLIES = 4 * LARGEST_MESSAGE
_CHUNK = 2**16
_KILLED = -9
_CRASHED = 70  # From portable/python.js.


class Connection:
    def __init__(
        self, launcher: Launcher, limits: Limits, isolation: Isolation, preload: Sequence[str]
    ) -> None:
        self._launcher = launcher
        self._is_portable = isolation is Isolation.PORTABLE
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(TICK)
        with theirs:
            try:
                pid = launcher.start(theirs, preload)
            except BaseException:
                self._socket.close()
                raise
        self.quota = Quota(launcher.scratch, limits.file_mb) if launcher.scratch else None
        self.watchdog = Watchdog(pid, limits, self.quota, can_fork=not isolation.is_confined)
        self._buffer = bytearray()
        self._received = 0
        self._exit_code: int | None = None
        # Why there will be no more replies. It is kept, because a test may swallow the exception.
        self.ended: Stopped | GraderFault | None = None

    def send(self, message: bytes) -> None:
        rest: bytes | memoryview = message
        while (sent := self._patiently(self._socket.send, rest)) < len(rest):
            rest = memoryview(rest)[sent:]

    def receive(self) -> bytes:
        buffer, start = self._buffer, HEADER.size
        while len(buffer) < start:
            buffer += self._patiently(self._socket.recv, _CHUNK)
        (size,) = HEADER.unpack_from(buffer)
        self._received += size
        if size > LARGEST_MESSAGE or self._received > _ALL_REPLIES:
            self.stop(OverLimit("reply", "Your code returned far more data than a test takes."))
        while len(buffer) < start + size:
            buffer += self._patiently(self._socket.recv, _CHUNK)
        data = bytes(buffer[start : start + size])
        del buffer[: start + size]
        return data

    def forget(self) -> None:
        """Replies so far count against no later problem."""
        self._received = 0

    def stop(self, reason: str | Stopped) -> NoReturn:
        self.ended = reason if isinstance(reason, Stopped) else Stopped(reason)
        self.close()
        raise self.ended

    def close(self) -> int:
        if self._exit_code is None:
            self._exit_code = _KILLED
            try:
                # Closed first, it would let the worker leave before its children were found.
                with self._socket:
                    self._exit_code = self._launcher.finish()
            except GraderFault as fault:
                self.ended = fault
                raise
        return self._exit_code

    def _patiently(self, transfer: Callable[[Any], Any], argument: Any) -> Any:
        if self.ended:
            raise self.ended.with_traceback(None)
        while True:
            # Look first and try the socket second: a worker that has replied may sleep.
            asleep = time.monotonic() >= self.watchdog.due and self._inspect()
            if asleep:
                self._socket.settimeout(0)
            try:
                return transfer(argument) or self._mourn()
            except (TimeoutError, BlockingIOError):
                if asleep:
                    self.watchdog.slept()
            except ConnectionError:
                self._mourn()
            finally:
                if asleep and not self.ended:
                    self._socket.settimeout(TICK)

    def _inspect(self) -> bool:
        asleep = self.watchdog.look()
        try:
            breach = self.watchdog.breach()
        except GraderFault as fault:
            self.ended = fault
            raise
        if breach:
            self.stop(breach)
        return asleep

    def _mourn(self) -> NoReturn:
        """The worker has hung up. Let it finish dying, to learn the cause."""
        while not self.watchdog.is_dead():
            time.sleep(0.002)
            if time.monotonic() >= self.watchdog.due and self._inspect():
                self.watchdog.slept()
        self._inspect()
        code = self.close()
        # As when a container has less memory than our limit. To forge it earns no mark.
        if code == _KILLED:
            self.ended = GraderFault("The system killed the sandbox. Is it short of memory?")
            raise self.ended
        # Windows reports a crash by a code that no exit gives.
        if self._is_portable and (code == _CRASHED or not 0 <= code < 256):
            self.stop(Crashed("Your code crashed Python."))
        if code < 0 and code == -signal.SIGXCPU:
            self.stop(OverLimit("cpu_seconds", "Your code took too much processor time."))
        if code < 0:
            self.stop(Crashed(f"Your code crashed Python ({signal.strsignal(-code)})."))
        self.stop(f"Your code ended the Python process (exit code {code}).")
