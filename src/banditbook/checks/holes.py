"""Running an edit to one expression without compiling its whole function again.

Compiling is most of what an edit costs, and each expression has dozens. So the function is
compiled once with a hole in that place, and each edit brings only what goes in the hole.
"""

import ast
import re
from types import CodeType, FunctionType
from typing import Any

from banditbook.checks.own_code import HELPERS

OPEN, CLOSE = "\x01", "\x02"  # They mark a hole. A draft spells such characters out.
_TIED_TO_ITS_PLACE = re.compile(r"super\(|yield|:=|\.__")


def can_fill(expression: str) -> bool:
    return expression.startswith("(") and not _TIED_TO_ITS_PLACE.search(expression)


def call_in(function: ast.AST) -> str:
    """What stands in a hole. The lambda is never called: its closure holds the variables."""
    names = (getattr(each, "id", "") or getattr(each, "arg", "") for each in ast.walk(function))
    return f"{HELPERS}.filling(lambda: [{', '.join(sorted(filter(None, set(names))))}])"


class Filling:
    def __init__(self, expression: str) -> None:
        self._expression = expression
        self._code: CodeType | None = None
        self._places: list[int] = []

    def __call__(self, scope: Any) -> Any:
        if not self._code:
            at_hand = scope.__code__.co_freevars
            used = ", ".join(each for each in at_hand if each in self._expression)
            code = compile(f"lambda {used}: lambda: {self._expression}", "<edit>", "eval")
            for _ in range(2):
                code = next(each for each in code.co_consts if isinstance(each, CodeType))
            self._code, self._places = code, list(map(at_hand.index, code.co_freevars))
        cells = tuple(map((scope.__closure__ or ()).__getitem__, self._places))
        return FunctionType(self._code, scope.__globals__, None, None, cells)()
