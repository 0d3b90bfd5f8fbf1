"""Stopping a loop that does not end. Passes are counted, so it works alike on every machine."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from types import FrameType
from typing import Any, NoReturn

from banditbook.checks.own_code import HELPERS
from banditbook.checks.player import Endless, witness

WORK = 20_000_000  # For one run of one loop, in nodes of its syntax tree: up to about a second.
CALL, NESTED = 40, 5  # A call counts as so many nodes, and a loop inside as so many passes.
EXTENSIONS = 40  # For a loop that is seen to be nearing its end.
FEW_PASSES = 300
_WHILE = re.compile(r"^( +)while (.*):(?: #\d+)?$", re.MULTILINE)
_FOR = re.compile(r"^( +for .*? in )(.*):(?: #\d+)?$", re.MULTILINE)


class Watch:
    """What a guarded loop calls. It is strict once a loop has been stopped, and with edits."""

    def __init__(self, is_strict: bool = False) -> None:
        self.is_strict = is_strict

    def passes(self, size: int, gap: str) -> Callable[[], bool]:
        """A function for a ``while`` to call before each pass."""
        allowed = self._allowed(size)
        return chain.from_iterable(self._stretches(allowed, gap)).__next__

    def items(self, iterable: Iterable[Any], size: int) -> Iterable[Any]:
        """For a ``for``, which may read a list that it makes longer."""
        if not isinstance(iterable, list | Iterator):
            return iterable
        allowed = self._allowed(size) + (len(iterable) if type(iterable) is list else 0)
        rest = iter(iterable)
        return chain(islice(rest, allowed), (self._stop() for _ in rest))

    def caught(self) -> None:
        if not self.is_strict and (error := sys.exception()):
            witness(error)

    def _allowed(self, size: int) -> int:
        return FEW_PASSES if self.is_strict else max(WORK // size, FEW_PASSES)

    def _stretches(self, allowed: int, gap: str) -> Iterator[Iterable[bool]]:
        yield repeat(True, allowed // 2)
        before = _measured(gap, sys._getframe(1))
        for left in reversed(range(0 if self.is_strict else EXTENSIONS)):
            yield repeat(True, allowed // 2)
            now = _measured(gap, sys._getframe(1))
            if not now < (before - now) * left:
                break
            before = now
        self._stop()

    def _stop(self) -> NoReturn:
        self.is_strict = True
        raise Endless


def _measured(gap: str, frame: FrameType) -> float:
    try:
        return abs(float(eval(gap, frame.f_globals, frame.f_locals)))
    except Exception:
        return float("nan")


def has_loop(lines: list[str]) -> bool:
    return any(line.lstrip().startswith(("while", "for ")) for line in lines)


def guarded(function: ast.FunctionDef) -> ast.FunctionDef:
    """Changes the tree, so that its loops report to a Watch."""
    _guard(function.body)
    return function


def guarded_draft(text: str) -> str:
    """The same for a strict Watch, and far quicker, on text with one statement to a line."""

    def counted(loop: re.Match[str]) -> str:
        indent, name = loop[1], f"__pass_{len(loop[1])}__"
        return f"{indent}{name} = {HELPERS}.passes(1, '0')\n{indent}while {name}() and ({loop[2]}):"

    return _FOR.sub(rf"\1{HELPERS}.items((\2), 1):", _WHILE.sub(counted, text))


def _guard(block: list[Any]) -> None:
    for place, node in reversed(list(enumerate(block))):
        size = _size(node) if isinstance(node, ast.While | ast.For) else 0
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            _guard(getattr(node, field, []))
        if isinstance(node, ast.While):
            name = f"__pass_{node.lineno}__"
            block.insert(place, _at(node, f"{name} = {HELPERS}.passes({size}, {_gap(node)!r})"))
            test = _at(node, f"{name}() and 0").value
            test.values[1], node.test = node.test, test
        elif isinstance(node, ast.For):
            items = _at(node, f"{HELPERS}.items(0, {size})").value
            items.args[0], node.iter = node.iter, items
        elif isinstance(node, ast.ExceptHandler):
            node.body.insert(0, _at(node, f"{HELPERS}.caught()"))


def _size(node: ast.AST) -> int:
    size = CALL if isinstance(node, ast.Call) else 1
    for child in ast.iter_child_nodes(node):
        is_loop = isinstance(child, ast.While | ast.For | ast.ListComp | ast.GeneratorExp)
        size += _size(child) * (NESTED if is_loop else 1)
    return size


def _gap(loop: ast.While) -> str:
    """An expression that reaches 0 as the loop ends, going by its first comparison."""
    tests = [loop.test, *(each.test for each in loop.body if isinstance(each, ast.If))]
    for each in (part for test in tests for part in ast.walk(test)):
        if isinstance(each, ast.Compare):
            return f"({ast.unparse(each.left)}) - ({ast.unparse(each.comparators[0])})"
    return ast.unparse(loop.test)


def _at(node: Any, statement: str) -> Any:
    new = ast.parse(statement).body[0]
    for part in ast.walk(new):
        vars(part).update(lineno=node.lineno, end_lineno=node.lineno)
    return new
