"""The functions that make up an answer: finding their text, and running other text in its place."""

import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from tokenize import TokenError
from types import CodeType, FunctionType
from typing import Any

HELPERS = "__checker__"  # The name by which code that we have changed reaches us.
MOST_FUNCTIONS = 40


class OwnFunction:
    def __init__(self, function: FunctionType) -> None:
        self.function, self.code = function, function.__code__
        self.owner = self.code.co_qualname.rpartition(".")[0].rpartition(".")[2]
        self.compiled_once = cache(self.compiled)

    @cached_property
    def text(self) -> str:
        """As it was typed, or "" if that was not kept."""
        lines = linecache.getlines(self.code.co_filename)[self.code.co_firstlineno - 1 :]
        with suppress(TokenError, SyntaxError):
            return "".join(inspect.getblock(lines))
        return ""

    @property
    def lines(self) -> list[str]:
        """Those that its code is on. They are far quicker to find than ``text``."""
        first = self.code.co_firstlineno
        last = max(line or first for _, _, line in self.code.co_lines())
        return linecache.getlines(self.code.co_filename)[first - 1 : last]

    def quoted(self, line: int) -> tuple[str, int, str]:
        return self.code.co_name, line, linecache.getline(self.code.co_filename, line).strip()

    def tree(self) -> ast.FunctionDef | None:
        """A new one each time, with the line numbers of its cell."""
        is_indented = self.text[:1].isspace()
        with suppress(SyntaxError, IndexError, ValueError, RecursionError):
            top: Any = ast.parse("if 1:\n" * is_indented + self.text).body[0]
            node = top.body[0] if is_indented else top
            if isinstance(node, ast.FunctionDef) and node.name == self.code.co_name:
                return ast.increment_lineno(node, self.code.co_firstlineno - 1 - is_indented)
        return None

    def compiled(self, source: ast.FunctionDef | str) -> CodeType:
        """Code that can stand in for the function's own."""
        free = self.code.co_freevars
        if isinstance(source, str) and (free or ".__" in source):
            source = parsed(source)
        top: Any = source
        if not isinstance(source, str):
            # The same surroundings give the same closure, and the same private names.
            owner = self.owner if self.owner.isidentifier() else "_"
            scope = "pass" if owner in free else f"global {owner}"
            top = ast.parse(f"def _({', '.join(free)}):\n {scope}\n class {owner}: pass")
            top.body[0].body[1].body = [source]
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        code = compile(top, self.code.co_filename, "exec", flags, dont_inherit=True)
        for _ in range(1 if isinstance(source, str) else 3):
            code = [each for each in code.co_consts if isinstance(each, CodeType)][-1]
        if code.co_freevars != free:
            raise SyntaxError("it needs another closure")
        return code


def parsed(text: str) -> ast.FunctionDef:
    node = ast.parse(text).body[0]
    assert isinstance(node, ast.FunctionDef)
    return node


def own_functions(subject: Any) -> list[OwnFunction]:
    """An answer's methods, and the student's functions and classes that those name."""
    found: dict[FunctionType, OwnFunction] = {}
    waiting, met = [subject], set()
    while waiting and len(found) < MOST_FUNCTIONS:
        each = waiting.pop(0)
        if id(each) in met:
            continue
        met.add(id(each))
        if isinstance(each, type):
            waiting += [part for owner in each.__mro__[:-1] for part in vars(owner).values()]
        elif isinstance(each, property):
            waiting.append(each.fget)
        elif isinstance(each, staticmethod | classmethod):
            waiting.append(each.__func__)
        elif isinstance(each, FunctionType) and _is_own(each):
            found[each] = OwnFunction(each)
            waiting += [each.__globals__.get(name) for name in names_in(each.__code__)]
    return list(found.values())


def names_in(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if type(each) is CodeType for name in names_in(each)]
    return [*code.co_names, *inner]


def _is_own(function: FunctionType) -> bool:
    module = str(function.__globals__.get("__name__"))
    is_installed = "-packages" in function.__code__.co_filename
    is_library = module.partition(".")[0] in (*sys.stdlib_module_names, "banditbook", "numpy")
    return module == "__main__" or not (is_installed or is_library)


@contextmanager
def standing_in(codes: Mapping[OwnFunction, CodeType], helpers: Any) -> Iterator[None]:
    """Afterwards the student's functions are as they were, even after an interrupt."""
    functions = [own.function for own in codes]
    before = [(each, each.__code__, each.__globals__.get(HELPERS)) for each in functions]
    try:
        for function, code in zip(functions, codes.values(), strict=True):
            function.__code__, function.__globals__[HELPERS] = code, helpers
        yield
    finally:
        for function, code, earlier in before:
            function.__code__, function.__globals__[HELPERS] = code, earlier
            if earlier is None:
                del function.__globals__[HELPERS]
