"""A function's text in a form that is easy to edit, and what its parts held when it ran."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from banditbook.checks.holes import call_in
from banditbook.checks.own_code import HELPERS, OwnFunction, parsed

# Sorts of value. An expression that raised an exception is FAILED.
WHOLE, REAL, TRUTH, VECTOR, MATRIX, LIST, OTHER, FAILED = "wrtvmlof"
SCALARS, ARRAYS, SEQUENCES = WHOLE + REAL, VECTOR + MATRIX, VECTOR + MATRIX + LIST
_WATCHED = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant, ast.List, ast.Tuple),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.ListComp),
)
NP = f"{HELPERS}.np"
Span = tuple[int, int]
Option = tuple[float, str, str]  # An edit's cost and kind, and the new text of an expression.


@dataclass(frozen=True)
class Edit:
    cost: float  # From 1, for a slip that students often make, up to 4.
    kind: str  # A key of `verdict.KINDS`.
    changes: tuple[tuple[Span, str], ...]  # In order. The first is the one to report.


class Draft:
    """One statement to a line. A comment on each gives its line in the student's own cell."""

    def __init__(self, own: OwnFunction, text: str) -> None:
        self.own, self.text = own, text
        self.sorts: dict[Span, str] = {}  # Of each expression that was reached.
        self.variables: dict[str, str] = {}  # With their sorts. They include `self.x`.
        self.steps = 0

    @classmethod
    def of(cls, own: OwnFunction) -> "Draft | None":
        if not (tree := own.tree()):
            return None
        tree.decorator_list = []
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node)]
        lines = ast.unparse(tree).split("\n")
        for old, new in zip(_statements(tree), _statements(parsed("\n".join(lines))), strict=True):
            lines[new.lineno - 1] += f" #{old.lineno}"
        return cls(own, "\n".join(lines) + "\n")

    @cached_property
    def tree(self) -> ast.FunctionDef:
        return parsed(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def starts(self) -> list[int]:
        return [0, *(place + 1 for place, each in enumerate(self.text) if each == "\n")]

    @cached_property
    def parents(self) -> dict[ast.AST, Any]:
        return {part: node for node in ast.walk(self.tree) for part in ast.iter_child_nodes(node)}

    @cached_property
    def hole(self) -> str:
        return call_in(self.tree)

    def span(self, node: Any) -> Span:
        start = self._place(node.lineno, node.col_offset)
        return start, self._place(node.end_lineno, node.end_col_offset)

    def _place(self, line: int, column: int) -> int:
        if not self.text.isascii():  # Python counts columns in bytes.
            column = len(self.lines[line - 1].encode()[:column].decode())
        return self.starts[line - 1] + column

    def spelt(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def bracketed(self, node: ast.AST) -> str:
        return f"({self.spelt(node)})"

    def sort(self, node: ast.AST) -> str:
        return self.sorts.get(self.span(node), FAILED)

    def named(self, sorts: str) -> list[str]:
        return [name for name, sort in self.variables.items() if sort in sorts]

    def edited(self, edit: Edit) -> str:
        text = self.text
        for (start, end), new in sorted(edit.changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def pattern(self, edit: Edit) -> list[str]:
        """What the edit does, whatever it is done to."""
        return [new.replace(self.text[start:end], "") for (start, end), new in edit.changes]

    def origin(self, place: int) -> int:
        """The student's own line."""
        for line in self.lines[self.text.count("\n", 0, place) :: -1]:
            if (number := line.rpartition(" #")[2]).isdigit():
                return int(number)
        return self.own.code.co_firstlineno

    def listening(self, number: int) -> ast.FunctionDef:
        """A copy that tells ``HELPERS.drafts[number]`` of its values."""
        tree = parsed(self.text)

        def wrapped(node: Any, is_called: bool = False) -> Any:
            if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            for field, value in ast.iter_fields(node):
                if isinstance(value, list):
                    value[:] = map(wrapped, value)
                else:
                    setattr(node, field, wrapped(value, field == "func"))
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if is_called or not is_read or not isinstance(node, _WATCHED):
                return node
            call: Any = ast.parse(f"__draft__.reach({self.span(node)})(0)", mode="eval").body
            call.args = [node]
            return call

        # A generator is closed later, when HELPERS has gone.
        start = f"__draft__ = {HELPERS}.drafts[{number}]"
        frame: Any = ast.parse(f"{start}\ntry: pass\nfinally: __draft__.leave(locals())").body
        frame[1].body = [wrapped(each) for each in tree.body]
        tree.body = frame
        return tree

    def reach(self, span: Span) -> Callable[[Any], Any]:
        self.steps += 1
        self.sorts.setdefault(span, FAILED)

        def note(value: Any) -> Any:
            # A total may start as the whole number 0, and a node of a tree be a number or a list.
            if self.sorts[span] in (FAILED, WHOLE) or type(value) is list:
                self.sorts[span] = _sort(value)
            return value

        return note

    def leave(self, variables: dict[str, Any]) -> None:
        kept = getattr(variables.get("self"), "__dict__", {})
        for name, value in [*variables.items(), *((f"self.{n}", v) for n, v in kept.items())]:
            if "__" not in name and name != "self":
                self.variables[name] = _sort(value)


def returned(node: ast.AST) -> list[ast.expr]:
    """The value of a return statement, or each part of it."""
    value = node.value if isinstance(node, ast.Return) else None
    return list(value.elts) if isinstance(value, ast.Tuple) else [value] if value else []


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [each for each in ast.walk(tree) if isinstance(each, ast.stmt)]


def _sort(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return VECTOR if value.ndim == 1 else MATRIX
    for sort, types in (
        (TRUTH, (bool, np.bool_)),
        (WHOLE, (int, np.integer)),
        (REAL, (float, np.floating, np.ndarray)),
        (LIST, (list, tuple)),
    ):
        if isinstance(value, types):
            return sort
    return OTHER
