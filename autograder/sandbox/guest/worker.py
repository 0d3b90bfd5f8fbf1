"""The process that holds one student's answer to one problem, and does what the test asks.

A request is `[operation, *arguments]`. The reply is `["value", result]`, `["error", built-in type,
text]` or `["overflow", limit]`. Before it, `["lent", handle, name, args, kwargs]` may use an object
that the test passed in, and is answered in the same way.
"""

import builtins
import operator
import os
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from typing import Any, BinaryIO, NoReturn

from . import probes, wire
from .notebook import Notebook, Output, describe, figures


class Lent:
    """An object of the test's, such as a function or a bandit, or one of its methods."""

    def __init__(self, worker: "Worker", handle: int, method: str = "__call__") -> None:
        self._worker, self._handle, self._method = worker, handle, method

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._worker.borrow(self._handle, self._method, args, kwargs)

    def __getitem__(self, key: Any) -> Any:
        return self._worker.borrow(self._handle, "__getitem__", [key], {})

    def __len__(self) -> int:
        return self._worker.borrow(self._handle, "__len__", [], {})

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        is_method, value = self._worker.borrow(self._handle, name, None, None)
        return Lent(self._worker, self._handle, name) if is_method else value


class Worker:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._unpack = wire.unpacker(self._look_up)
        self._objects: dict[int, Any] = {}
        self._listener = ExitStack()
        output = Output(settings["limits"]["output_mb"] * 2**20, self._overflow)
        self._notebook = notebook = Notebook(settings["scratch"], output)
        self._operations: dict[str, Callable[..., Any]] = {
            "run": notebook.run,
            "defines": notebook.names.__contains__,
            "name": notebook.names.__getitem__,
            "test": notebook.test,
            "report": notebook.report,
            "clear": self._clear,
            "figures": figures,
            "probe": probes.successes,
            "listen": self._listen,
            "call": operator.call,
            "call and report": self._call_and_report,
            "getitem": operator.getitem,
            "setitem": operator.setitem,
            "bool": bool,
            "float": float,
            "index": operator.index,
            "operator": lambda name, *operands: getattr(operator, name)(*operands),
            **{each.__name__: each for each in (str, repr, format)},
            **{each.__name__: each for each in (getattr, setattr, isinstance, len, iter, next)},
        }

    def serve(self, incoming: BinaryIO, outgoing: BinaryIO) -> NoReturn:
        self._incoming, self._outgoing = incoming, outgoing
        self._notebook.open()
        self._send("value", None)
        while True:
            self._obey(*self._receive())

    def borrow(self, handle: int, name: str, args: Any, kwargs: Any) -> Any:
        self._send("lent", handle, name, args, kwargs)
        while True:
            kind, *content = self._receive()
            if kind == "value":
                return content[0]
            if kind == "error":
                raise getattr(builtins, content[0], RuntimeError)(content[1])
            self._obey(kind, *content)

    def _obey(self, operation: str, *arguments: Any) -> None:
        try:
            self._send("value", self._operations[operation](*arguments))
        except BaseException as error:
            if operation != "run":  # That has said which statement it was.
                self._notebook.witness(error)
            built_in = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
            self._send("error", built_in.__name__, describe(error))

    def _listen(self, subject: Any, kit_function: str) -> None:
        self._listener.close()
        module, _, name = kit_function.partition(":")
        opened = getattr(import_module(module), name)(subject)
        self._operations["say"] = self._listener.enter_context(opened)

    def _clear(self) -> None:
        self._listener.close()
        self._operations.pop("say", None)
        self._objects.clear()
        self._notebook.clear()

    def _call_and_report(self, function: Any, args: Any, kwargs: Any) -> list[Any]:
        """The result, each argument that was changed after its position, and any that came back."""
        given = [*args, *kwargs.values()]
        before = [wire.encode(each, self._refer) for each in given]
        result = function(*args, **kwargs)
        changed = [
            [position, each]
            for position, each in enumerate(given)
            if wire.encode(each, self._refer) != before[position]
        ]
        return [result, changed, [n for n, each in enumerate(given) if each is result]]

    def _overflow(self, limit: str = "output_mb") -> NoReturn:
        self._send("overflow", limit)
        os._exit(1)

    def _refer(self, value: Any) -> dict[str, int]:
        if type(value) is Lent:
            return {"ours": value._handle}
        self._objects[id(value)] = value
        return {"theirs": id(value)}

    def _look_up(self, owner: str, handle: int) -> Any:
        # The words are the grader's: "theirs" is in the sandbox.
        return self._objects[handle] if owner == "theirs" else Lent(self, handle)

    def _send(self, *message: Any) -> None:
        self._outgoing.write(wire.pack(message, self._refer))
        self._outgoing.flush()

    def _receive(self) -> list[Any]:
        header = self._incoming.read(wire.HEADER.size)
        if not header:
            os._exit(0)
        return self._unpack(self._incoming.read(*wire.HEADER.unpack(header)))
