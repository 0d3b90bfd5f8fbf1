"""Running an answer statement by statement, to note each value and the steps that it came from."""

import ast
import math
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from banditbook.checks.answers import DEEPEST
from banditbook.checks.edits.draft import Draft
from banditbook.checks.own_code import HELPERS, parsed
from banditbook.checks.player import Endless

MOST_STEPS, MOST_NUMBERS = 4000, 64
Name = tuple[str, str]  # ("self", "t") is an attribute, and ("t", "") a variable.


class Step(NamedTuple):
    """One run of one statement. Steps are numbered in the order in which they end."""

    line: int  # A place in `Tracer.lines`.
    numbers: list[float]  # Those that it stored, returned or passed on.
    sources: list[int]  # The steps whose results it read.
    parts: list[int]  # If it changed a part of something: the step that left the rest.


class Statement(NamedTuple):
    line: int
    reads: set[Name]
    writes: dict[Name, bool]  # With whether only a part is changed.


class Tracer:
    """The code that ``traced`` makes reports to this, as ``HELPERS.tracer``."""

    def __init__(self) -> None:
        self.lines: list[tuple[Draft, int]] = []
        self.steps: list[Step] = []
        self.outputs: list[int] = []  # Steps whose values the checker itself sees.
        self._statements: list[Statement] = []
        self._stored: dict[Any, int] = {}  # The step that last changed each attribute.
        # For each call under way: the same for its variables, and the step that it is at.
        self._scopes: list[dict[Any, int]] = []
        self._running: list[Step] = []

    def traced(self, draft: Draft) -> ast.FunctionDef:
        tree = parsed(draft.text)
        given = [each.arg for each in tree.args.args if each.arg != "self"]
        frame: Any = ast.parse(f"{_ME}.enter({given})\ntry: pass\nfinally: {_ME}.leave()").body
        frame[1].body = self._block(draft, tree.body, set())
        tree.body = frame
        return tree

    def enter(self, parameters: list[str]) -> None:
        self._scopes.append({})
        if self._running:  # The arguments were worked out by the caller's statement.
            caller = self._running[-1]
            call = self._add(Step(caller.line, [], list(caller.sources), []))
            self._scopes[-1] = dict.fromkeys(parameters, call)
        self._running.append(Step(0, [], [], []))

    def leave(self) -> None:
        del self._scopes[-1], self._running[-1]

    def begin(self, number: int) -> int:
        statement, variables = self._statements[number], sys._getframe(1).f_locals

        def last_changes(names: Iterable[Name]) -> list[int]:
            places = (self._place(each, variables) for each in names)
            return sorted({table[key] for table, key in places if key in table})

        parts = (name for name, is_part in statement.writes.items() if is_part)
        sources = last_changes(statement.reads)
        self._running[-1] = Step(statement.line, [], sources, last_changes(parts))
        return number

    def end(self, number: int, value: Any, goes_to: str = "") -> Any:
        """The value may go to the function's "caller", or to a "learner"."""
        step = self._add(self._running[-1]._replace(numbers=numbers_in(value)))
        self._running[-1] = self._running[-1]._replace(sources=[step])
        for each in self._statements[number].writes:
            table, key = self._place(each, sys._getframe(1).f_locals)
            table[key] = step
        if goes_to == "caller" and len(self._running) > 1:
            self._running[-2].sources.append(step)
        elif goes_to:
            self.outputs.append(step)
        return value

    def _add(self, step: Step) -> int:
        if len(self.steps) == MOST_STEPS:
            raise Endless
        self.steps.append(step)
        return len(self.steps) - 1

    def _place(self, name: Name, variables: dict[str, Any]) -> tuple[dict[Any, int], Any]:
        owner, attribute = name
        if attribute:
            return self._stored, (id(variables.get(owner)), attribute)
        return self._scopes[-1], owner

    def _block(self, draft: Draft, block: list[Any], guards: set[Name]) -> list[ast.stmt]:
        """``guards`` stand for the conditions and loops that decide whether the block runs."""
        new: list[Any] = []
        for node in block:
            line = draft, draft.origin(draft.span(node)[0])
            if line not in self.lines:
                self.lines.append(line)
            inner = [node.body, getattr(node, "orelse", [])] if hasattr(node, "body") else []
            own = [node] if not inner else [vars(node).get(f) for f in ("test", "iter", "target")]
            parts = [part for each in own if each for part in ast.walk(each)]
            number, guard = len(self._statements), (f"#{draft.span(node)}", "")
            reads, writes = _read(parts, node) | guards, dict(_written(node)) | {guard: False}
            self._statements.append(Statement(self.lines.index(line), reads, writes))
            for each in inner:
                each[:] = self._block(draft, each, {guard})
            new += _reporting(node, number)
            if any(isinstance(each, _JUMPS) for each in ast.walk(node)):
                guards = guards | {guard}
        return new


_ME = f"{HELPERS}.tracer"
_JUMPS = ast.Return | ast.Break | ast.Continue


def _reporting(node: Any, number: int) -> list[ast.stmt]:
    """The statement, with the calls that tell the tracer of it."""

    def through(value: ast.expr, goes_to: str = "") -> Any:
        call: Any = ast.parse(f"{_ME}.end({_ME}.begin({number}), 0, {goes_to!r})").body[0]
        call.value.args[1] = value
        return call.value

    if isinstance(node, ast.If | ast.While):
        node.test = through(node.test)
    elif isinstance(node, ast.For):
        node.body[:0] = ast.parse(f"{_ME}.end({_ME}.begin({number}), None)").body
    elif isinstance(node, ast.Return) and node.value:
        node.value = through(node.value, "caller")
    elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
        stored = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        before, after = ast.parse(f"{_ME}.begin({number})\n{_ME}.end({number}, ({stored},))").body
        return [before, node, after]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        call = node.value
        passed = ast.Tuple(call.args, ast.Load())
        is_told = getattr(call.func, "attr", "") == "update"
        call.args = [ast.Starred(through(passed, "learner" * is_told), ast.Load())]
        return [ast.fix_missing_locations(node)]
    return [node]


def _read(parts: list[ast.AST], node: ast.stmt) -> set[Name]:
    changed = node.target if isinstance(node, ast.AugAssign) else None
    own = {e.id for c in parts if isinstance(c, ast.comprehension) for e in _names(c.target)}
    read = (e for e in parts if e is changed or isinstance(getattr(e, "ctx", 0), ast.Load))
    return {name for each in read if (name := _name(each)) and name[0] not in own}


def _names(node: ast.AST) -> Iterator[ast.Name]:
    return (each for each in ast.walk(node) if isinstance(each, ast.Name))


def _written(node: Any) -> Iterator[tuple[Name, bool]]:
    targets = [(each, False) for each in (*getattr(node, "targets", []), vars(node).get("target"))]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func  # Such as append. What a learner is told does not come back.
        if isinstance(method, ast.Attribute) and method.attr != "update":
            targets.append((method.value, True))
    while targets:
        each, is_part = targets.pop()
        if isinstance(each, ast.Subscript):
            targets.append((each.value, True))
        targets += [(part, False) for part in getattr(each, "elts", [])]
        if (name := _name(each)) and name != ("self", ""):
            yield name, is_part


def _name(node: Any) -> Name | None:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return node.value.id, node.attr
    return (node.id, "") if isinstance(node, ast.Name) else None


def numbers_in(value: Any, depth: int = 0) -> list[float]:
    """The numbers in a value, however it is laid out."""
    if type(value) in (int, float):
        try:  # Recording a problem gets here millions of times, and `suppress` is slow.
            return [float(value)]
        except OverflowError:
            return []
    if depth >= DEEPEST:
        return []
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.ravel()[:MOST_NUMBERS].tolist()
    elif isinstance(value, dict):
        value = list(value.values())
    elif not isinstance(value, (list, tuple)):
        return []
    inside: list[float] = []
    for each in value[:MOST_NUMBERS]:
        inside += [each] if type(each) is float else numbers_in(each, depth + 1)
    return inside[: 4 * MOST_NUMBERS]


def is_telling(number: float) -> bool:
    """Counts, arms, halves and rounding's dust turn up everywhere, right or wrong."""
    return not (abs(number) < 1e-11 or abs(number) == math.inf or 2 * number % 1 == 0)
