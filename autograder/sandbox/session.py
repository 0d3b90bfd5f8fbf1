"""A conversation with one worker. Nothing that it says is trusted."""

import inspect
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NoReturn

import numpy as np

from autograder.course.limits import Limits
from autograder.errors import GraderFault
from autograder.sandbox.connection import Connection
from autograder.sandbox.guest import tables, wire
from autograder.sandbox.guest.compiled import Code
from autograder.sandbox.guest.files import has_written, place
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.launchers import Launcher
from autograder.sandbox.standins import StandIn, StudentError, student_error
from autograder.sandbox.watchdog import too_much
from banditbook.checks import Stopped

_LONGEST_ERROR = 700
_MOST_STAND_INS = 10**6
_MUTABLE = (list, dict, set, np.ndarray, np.random.Generator)


class Session:
    def __init__(
        self, launcher: Launcher, limits: Limits, isolation: Isolation, preload: Sequence[str]
    ) -> None:
        self._limits = limits
        self._stand_ins: dict[int, StandIn] = {}
        self._handles: dict[int, int] = {}  # By the id of a stand-in.
        self._lent: list[Any] = []
        self._named = 0  # How many of the stand-ins are the answers themselves.
        self._unpack = wire.unpacker(self._look_up)
        self._connection = Connection(launcher, limits, isolation, preload)
        self._watchdog = self._connection.watchdog
        self._scratch = launcher.scratch
        self.is_portable = isolation is Isolation.PORTABLE
        # What the test did with a stand-in that the real object might have answered otherwise.
        self.unanswered = ""
        # If a dictionary: each copy that crosses, by its id, and what it held when it last did.
        self.copies: dict[int, tuple[Any, Any]] | None = None
        try:
            self._reply()
            self._watchdog.has_started()
        except Exception as error:
            self._connection.close()
            raise GraderFault(
                f"a worker could not start: {launcher.last_words or error}"
            ) from error

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()
        if isinstance(self._connection.ended, GraderFault):
            raise self._connection.ended

    @property
    def is_alive(self) -> bool:
        return self._connection.ended is None

    @property
    def stopped(self) -> Stopped | None:
        """Why the student's code was stopped, if it was."""
        ended = self._connection.ended
        return ended if isinstance(ended, Stopped) else None

    @property
    def has_used_stand_ins(self) -> bool:
        """Whether the test has met an object of the student's, or they one of the test's."""
        return bool(self._lent) or len(self._stand_ins) > self._named

    def give(self, files: Mapping[str, bytes]) -> None:
        """Before any code has run, so that nothing in the scratch folder is its doing."""
        if self._scratch and self._connection.quota:
            place(files, self._scratch)
            self._connection.quota.allow(files)
        elif files:
            self.request("give", dict(files))
            self.renew()

    def has_written(self) -> bool:
        """Whether the code has left a file in its scratch folder."""
        if self._scratch:
            return has_written(self._scratch)
        return self.is_alive and self.request("has written") is True

    def pack(self, code: Code) -> Any:
        """As the worker's `run` and `test` take it."""
        return code.packed(for_this_python=not self.is_portable)

    def renew(self) -> None:
        """A test has the whole allowance of time, whatever the notebook took to run."""
        self._watchdog.renew()

    def extra_time(self, allowances: float) -> AbstractContextManager[None]:
        return self._watchdog.extra_time(allowances)

    def clear(self) -> bool:
        """Forget the names that were defined. False if the worker is too worn to use again."""
        self._stand_ins, self._handles, self._lent, self._named = {}, {}, [], 0
        self.unanswered, self.copies = "", None
        self._connection.forget()
        try:
            self.request("clear")
        except (Stopped, StudentError):
            return False
        self._watchdog.renew()
        return not self._watchdog.is_worn

    def request(self, operation: str, *arguments: Any) -> Any:
        self._send([operation, *arguments], self._lend)
        reply = self._reply()
        if self.copies is not None and operation != "call and report":
            self._watch([*arguments, reply])
        return reply

    def fetch(self, name: str) -> Any:
        """What a name of the notebook holds. Raises KeyError if it is not defined."""
        if self.request("defines", name) is not True:
            raise KeyError(name)
        value = self.request("name", name)
        self._named += type(value) is StandIn
        return value

    def has_changed_a_copy(self) -> bool:
        """Such a change never reaches the student's code, which may hold the original."""
        return any(_spelt(value) != then for value, then in (self.copies or {}).values())

    def _watch(self, values: list[Any]) -> None:
        assert self.copies is not None
        self.copies |= {id(each): (each, _spelt(each)) for each in values if _is_mutable(each)}

    def call(self, function: StandIn, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Call, and let the test see what was done to its lists and arrays, as in one process."""
        given = [*args, *kwargs.values()]
        if not kwargs and not any(map(_is_mutable, given)):
            return self.request("call", function, *args)
        if self.copies and any(
            _spelt(e) != self.copies[id(e)][1] for e in given if id(e) in self.copies
        ):
            self.unanswered = "changes a value that the answer may still hold"
        reply = self.request("call and report", function, args, kwargs)
        try:
            result, changed, returned = reply
            for position, value in changed:
                _overwrite(given[position], value)
            result = given[returned[0]] if returned else result
        except (TypeError, ValueError, LookupError, AttributeError):
            self._rubbish()
        if self.copies is not None:
            self._watch([*given, result])
        return result

    def _send(self, message: list[Any], refer: Any) -> None:
        self._connection.send(wire.pack(message, refer))

    def _reply(self) -> Any:
        while True:
            data = self._connection.receive()
            try:
                message = self._unpack(data)
            except Exception:
                self._rubbish()
            match message:
                case [word, value] if type(word) is str and word == "value":
                    return value
                case [str("error"), str(built_in), str(text)]:
                    raise student_error(built_in, text[:_LONGEST_ERROR])
                case [str("lent"), int(handle), str(name), args, kwargs]:
                    self._use_lent(handle, name, args, kwargs)
                case [str("overflow"), str("output_mb" | "file_mb" as limit)]:
                    self._connection.stop(too_much(limit, self._limits))
                case _:
                    self._rubbish()

    def _rubbish(self) -> NoReturn:
        self._connection.stop("Your code sent the grader a reply that it could not read.")

    def _look_up(self, owner: str, handle: int) -> Any:
        if owner == "ours":
            return self._lent[handle]
        if handle not in self._stand_ins:
            if owner != "theirs" or not 0 <= handle < 2**64 or len(self._handles) > _MOST_STAND_INS:
                raise ValueError(handle)
            self._stand_ins[handle] = StandIn(self)
            self._handles[id(self._stand_ins[handle])] = handle
        return self._stand_ins[handle]

    def _lend(self, value: Any) -> dict[str, int]:
        if type(value) is StandIn:
            return self._only_theirs(value)
        self._lent.append(value)
        return {"ours": len(self._lent) - 1}

    def _only_theirs(self, value: Any) -> dict[str, int]:
        if id(value) not in self._handles:
            raise TypeError("not plain data")
        return {"theirs": self._handles[id(value)]}

    def _use_lent(self, handle: int, name: str, args: Any, kwargs: Any) -> None:
        """Student code may call what the test passed in, and use its public names.

        Only plain data goes back, so no chain of attributes leads any further into this process.
        """
        try:
            lent = self._lent[handle]
            if name.startswith("_") and name not in ("__call__", "__len__", "__getitem__"):
                raise AttributeError(name)
            found = lent if name == "__call__" else getattr(lent, name)
            if args is None:
                result = [True, None] if inspect.isroutine(found) else [False, found]
            elif name.startswith("_") or inspect.isroutine(found):
                result = found(*args, **kwargs)
            else:
                raise TypeError(name)
            self._send(["value", result], self._only_theirs)
        except Exception as error:
            # The error's own text might quote the test.
            failure = ["error", type(error).__name__, "in an object that the test passed in"]
            self._send(failure, self._only_theirs)


def _is_mutable(value: Any) -> bool:
    if type(value) in (str, int, float):
        return False
    if type(value) is tuple:
        return any(map(_is_mutable, value))
    return isinstance(value, _MUTABLE) or tables.is_table(value)


def _spelt(value: Any) -> bytes:
    # Drawing from a generator between calls is no attempt to change the student's.
    if isinstance(value, np.random.Generator):
        return b""
    return wire.pack([value], lambda other: {"ours": 0})


def _overwrite(ours: Any, theirs: Any) -> None:
    if isinstance(ours, tuple):
        for part, changed in zip(ours, theirs, strict=True):
            _overwrite(part, changed)
    elif tables.is_table(ours):
        if type(ours) is type(theirs) and ours.ndim == 2 or type(ours).__name__ == "Series":
            ours.__init__(theirs)
    elif isinstance(ours, np.ndarray):
        # A read-only array is the test's way to say that it must not change.
        if ours.flags.writeable and np.shape(theirs) == ours.shape:
            ours[...] = theirs
    elif isinstance(ours, np.random.Generator):
        ours.bit_generator.state = theirs.bit_generator.state
    elif isinstance(ours, list):
        ours[:] = theirs
    elif isinstance(ours, dict | set):
        ours.clear()
        ours.update(theirs)
