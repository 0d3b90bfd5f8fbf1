"""What one expression might have been instead. The sorts of its values say what to try."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, product
from typing import Any

from banditbook.checks.edits.draft import (
    FAILED,
    LIST,
    MATRIX,
    NP,
    OTHER,
    REAL,
    SCALARS,
    SEQUENCES,
    TRUTH,
    VECTOR,
    WHOLE,
    Draft,
    Option,
)

SYMBOLS = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.MatMult: "@", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|"},
}
# Nothing but ^ becomes a power: whole numbers would grow until the machine stalls.
OPERATORS = {"+": "- *", "-": "+ /", "*": "/ + @", "/": "* // -", "//": "/ %", "%": "//"}
OPERATORS |= {"**": "*", "@": "*", "^": "**", "&": "|", "|": "&"}
RELATIVES = [
    "max min argmax argmin sum mean",
    "max maximum",
    "min minimum",
    "maximum minimum",
    "sum cumsum len",
    "log log2 log10 exp sqrt",
    "log1p log",
    "any all",
    "zeros ones empty",
    "zeros_like ones_like",
    "floor ceil round",
    "append extend",
    "sort argsort",
]


def rewrites(draft: Draft, node: Any, values: dict[str, str]) -> Iterator[Option]:
    """``values`` are the other things at hand, with their sorts."""
    text, sort = draft.spelt(node), draft.sort(node)
    if isinstance(node, ast.Constant):
        yield from _constants(node.value)
    elif isinstance(node, ast.BinOp) and type(node.op) in SYMBOLS:
        yield from _arithmetic(draft, node)
    elif isinstance(node, ast.Call):
        yield from _calls(draft, node)
        yield from _weighted(draft, node, values)
        if "bincount" in draft.spelt(node.func):
            sizes = (each for each in values if values[each] == WHOLE)
            yield from ((1.5, "function", f"{text[:-1]}, minlength={each})") for each in sizes)
    else:
        yield from _others(draft, node)
    if isinstance(node, ast.Name | ast.Attribute | ast.Constant | ast.Subscript | ast.Call):
        yield from _replacements(node, text, sort, values)


def _constants(value: Any) -> Iterator[Option]:
    if type(value) is bool:
        yield 1.0, "value", str(not value)
    elif type(value) in (int, float):
        near = [value + 1, value - 1, 0, 1, 2, -value, value * 2, value / 2, 0.5]
        for rank, each in enumerate(dict.fromkeys([*near, 3, 4, "1e999", "-1e999", None])):
            if each != value:
                yield 1.0 if rank < 7 else 2.0, "number", str(each)
        if type(value) is int and value > 4:  # A number of passes.
            yield from ((1.1, "number", str(each)) for each in (value // 2, 50))
        if 0 < abs(value) < 0.05:  # A tolerance.
            yield 1.1, "number", "1e-12"
        if type(value) is int:
            yield 1.4, "type", str(float(value))
    elif value is None:
        yield 2.0, "value", "0"


def _arithmetic(draft: Draft, node: Any) -> Iterator[Option]:
    a, b, op = draft.bracketed(node.left), draft.bracketed(node.right), SYMBOLS[type(node.op)]
    yield from ((1.1, "operator", f"{a} {other} {b}") for other in OPERATORS[op].split())
    yield from ((1.05, "extra", each) for each in (a, b))
    if op in "*/" and isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Mult):
        x, y = draft.bracketed(node.left.left), draft.bracketed(node.left.right)
        yield 1.5, "order", f"{x} * {b} {op} {y}"
    if op not in "+*":
        yield 1.2, "order", f"{b} {op} {a}"
    if op == "^":  # Meant as a power, which binds more tightly.
        yield 1.0, "operator", draft.spelt(node).replace("^", "**")
    if op == "**":
        yield 2.5, "operator", f"1 + ({a} - 1) * {b}"
    if op == "*" and isinstance(node.left, ast.List):
        yield 1.3, "copy", f"[each for _ in range({b}) for each in {a}]"
    for inner, is_left in ((node.left, True), (node.right, False)):
        if isinstance(inner, ast.BinOp) and (inner_op := SYMBOLS.get(type(inner.op))):
            x, y = draft.bracketed(inner.left), draft.bracketed(inner.right)
            if "**" not in (op, inner_op):
                regrouped = f"{x} {inner_op} ({y} {op} {b})", f"({a} {op} {x}) {inner_op} {y}"
                yield 1.3, "brackets", regrouped[not is_left]
        elif isinstance(inner, ast.Call) and len(inner.args) == 1 and op != "**":
            x = draft.bracketed(inner.args[0])
            inside = f"{x} {op} {b}" if is_left else f"{a} {op} {x}"
            yield 1.4, "brackets", f"{draft.spelt(inner.func)}({inside})"


def _calls(draft: Draft, node: ast.Call) -> Iterator[Option]:
    function = draft.spelt(node.func)
    owner, _, name = function.rpartition(".")
    given = [draft.spelt(each) for each in (*node.args, *node.keywords)]
    is_method = isinstance(node.func, ast.Attribute) and draft.sort(node.func.value) != OTHER

    def call(arguments: list[str], called: str = function) -> str:
        return f"{called}({', '.join(arguments)})"

    for other in (each for row in map(str.split, RELATIVES) if name in row for each in row):
        if other == "log1p":  # It would make up for a 1 that is missing anywhere before.
            continue
        prefix = owner if is_method else NP
        is_reversed = {"max", "min"} == {re.sub("^arg|imum$", "", each) for each in (name, other)}
        kind = "reversed" if is_reversed else "function"
        yield 1.2, kind, call(given, f"{prefix}.{other}")
        if not owner and other in ("max", "min", "len"):
            yield 1.15, kind, call(given, other)
    if draft.sort(node) == FAILED:
        yield from ((1.2, "function", call(given, f"{each}.{name}")) for each in (NP, "self"))
    if name == "fromkeys" and len(given) == 2:
        yield 1.3, "copy", f"{{each: {given[1]} for each in {given[0]}}}"
    if name == "linspace" and len(node.args) > 2:
        yield 1.5, "number", call([*given[:2], "20_000", *given[3:]])
    if name == "max" and len(given) + is_method == 1:
        yield 1.9, "term", f"{call(given)} - {call(given, function[:-3] + 'min')}"
    if name == "pop" and not given:
        yield 1.3, "index", call(["0"])
    if name == "outer" and len(given) == 2:
        yield 1.5, "function", f"({given[0]}) * ({given[1]})"
    if name in ("zeros", "ones", "empty", "full", "array") or name.endswith("_like"):
        yield 1.3, "type", call([*given[: len(node.args)], "dtype=float"])
    if is_method:
        yield 1.3, "extra", owner
    if name in ("min", "max", "minimum", "maximum", "clip") and len(given) > 1:
        is_fixed = any(isinstance(each, ast.Constant) for each in node.args)
        kept = [owner] * is_method + given[: len(node.args)]
        for each in kept:
            yield 1.0, "limit" if is_fixed and not each[0].isdigit() else "extra", each
    if name in ("max", "maximum") and len(node.args) == 2:
        yield 1.5, "function", f"({given[0]}) + ({given[1]})"
    if name in ("round", "around"):
        yield 1.0, "limit", owner if is_method else given[0]
    for place, each in enumerate(given):
        if place < len(node.args):
            yield 1.3, "extra", each
        if len(given) > 1 or node.keywords:
            yield 1.35, "extra", call(given[:place] + given[place + 1 :])
    for i, j in combinations(range(len(node.args)), 2):
        yield 1.3, "order", call(_swapped(given, i, j))
    first = node.func.value if isinstance(node.func, ast.Attribute) and is_method else None
    if MATRIX in [draft.sort(each) for each in (first, *node.args[:1]) if each]:
        yield from ((1.4, "axis", call([*given, f"axis={axis}"])) for axis in (0, 1))
        yield 1.5, "axis", call([*given, "keepdims=True"])
        yield 1.6, "axis", call([*given, "axis=1", "keepdims=True"])
    elif name in ("mean", "sum") and owner and node.args and draft.sort(node.args[0]) == LIST:
        yield 1.6, "axis", call([*given, "axis=0"])
    if len(given) == 1 and isinstance(inner := node.args[0] if node.args else None, ast.BinOp):
        a, b, op = (
            draft.bracketed(inner.left),
            draft.bracketed(inner.right),
            SYMBOLS.get(type(inner.op)),
        )
        yield 1.4, "brackets", f"{call([a])} {op} {b}"
        yield 1.4, "brackets", f"{a} {op} {call([b])}"


def _weighted(draft: Draft, node: ast.Call, values: dict[str, str]) -> Iterator[Option]:
    """A plain mean, where some items should count for more."""
    owner, _, name = draft.spelt(node.func).rpartition(".")
    if name in ("mean", "average") and isinstance(node.func, ast.Attribute):
        given = [owner] * (draft.sort(node.func.value) != OTHER)
        given += map(draft.spelt, (*node.args, *node.keywords))
        for each in (each for each, sort in values.items() if sort in SEQUENCES):
            yield 1.9, "function", f"{NP}.average({', '.join(given)}, weights={each})"


def _others(draft: Draft, node: Any) -> Iterator[Option]:
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        a, b = draft.bracketed(node.left), draft.bracketed(node.comparators[0])
        for op in ("<", "<=", ">", ">=", "==", "!="):
            yield 1.0, "condition", f"{a} {op} {b}"
    elif isinstance(node, ast.BoolOp):
        parts = [draft.bracketed(each) for each in node.values]
        yield 1.2, "condition", (" or " if isinstance(node.op, ast.And) else " and ").join(parts)
        yield from ((1.3, "condition", each) for each in parts)
    elif isinstance(node, ast.UnaryOp):
        yield (
            1.1,
            "condition" if isinstance(node.op, ast.Not) else "sign",
            draft.spelt(node.operand),
        )
        if draft.spelt(node) == "-1":
            yield 1.1, "value", "None"
    elif isinstance(node, ast.IfExp):
        yield from ((1.6, "extra", draft.spelt(each)) for each in (node.body, node.orelse))
    elif isinstance(node, ast.ListComp) and node.generators[-1].ifs:
        end = draft.span(node.generators[-1].iter)[1]
        yield 1.6, "extra", draft.text[draft.span(node)[0] : end] + "]"
    elif isinstance(node, ast.Tuple | ast.List):
        parts = [draft.spelt(each) for each in node.elts]
        for i, j in combinations(range(min(len(parts), 5)), 2):
            yield 1.2, "order", ", ".join(_swapped(parts, i, j))
    elif isinstance(node, ast.Subscript):
        whole = draft.bracketed(node.value)
        yield 1.5, "index", whole
        if isinstance(node.slice, ast.Constant | ast.UnaryOp):
            yield from ((1.6, "index", f"{each}({whole})") for each in ("max", "min"))
            yield 1.9, "index", f"{NP}.mean({whole}, axis=0)"
        if (index := draft.spelt(node.slice)).startswith(":, "):
            yield 1.6, "index", f"{whole}[range(len({whole})){index[1:]}]"
        if draft.sort(node.value) == MATRIX:
            yield 1.3, "axis", f"{whole}.T[{draft.spelt(node.slice)}]"
    elif isinstance(node, ast.Attribute) and node.attr == "T":
        yield 1.2, "axis", draft.spelt(node.value)
    if isinstance(node, ast.Attribute) and draft.sort(node) == OTHER:
        yield 1.5, "call", f"{draft.spelt(node)}()"


def _replacements(node: ast.expr, text: str, sort: str, values: dict[str, str]) -> Iterator[Option]:
    is_name = isinstance(node, ast.Name | ast.Attribute)
    if sort == FAILED and is_name:
        for each in (f"self.{text}", *get_close_matches(text, values, cutoff=0.5)):
            yield 1.0, "name", each
    family = next((each for each in (SCALARS + TRUTH, SEQUENCES) if sort in each), sort)
    for each, its_sort in values.items():
        if (its_sort in family or sort == FAILED) and each != text and text != "self":
            is_likely = is_name and its_sort == sort and each[-1] not in "])"
            kind = "number" if isinstance(node, ast.Constant) else "name"
            yield 1.45 if is_likely else 2.4, kind, each
    if text in ("int", "bool") or text.endswith(".dtype"):
        yield 1.0, "type", "float"
    if text in ("True", "False"):  # A flag that should start otherwise when there is one arm.
        yield from ((2.0, "value", f"{each} == 1") for each in values if values[each] == WHOLE)
    if is_name and sort in SCALARS:
        yield from ((2.7, "value", each) for each in ("0", "1", "2"))


def summaries(draft: Draft, node: Any) -> Iterator[Option]:
    """A number that should have been worked out from a whole array."""
    parent, sort = draft.parents[node], draft.sort(node)
    holder = draft.parents[parent] if isinstance(parent, ast.Tuple) else parent
    if sort not in SCALARS:
        return
    if isinstance(getattr(parent, "op", None), ast.Div) and node is not vars(parent).get("left"):
        yield from ((1.95, "name", f"sum({each})") for each in draft.named(VECTOR + LIST))
    if isinstance(holder, ast.Subscript) and isinstance(node, ast.Constant | ast.UnaryOp):
        for each, best in product(draft.named(VECTOR), ("argmax", "argmin")):
            yield 2.5, "index", f"{each}.{best}()"
    is_entry = isinstance(node, ast.Subscript) and draft.sort(node.value) == MATRIX
    if is_entry or isinstance(parent, ast.Assign) and sort == REAL:
        for matrix, vector in product(draft.named(MATRIX), draft.named(VECTOR)):
            yield 2.9, "name", f"({vector} @ {matrix}).min()"
            yield 2.9, "name", f"({matrix} @ {vector}).max()"


def _swapped(parts: list[str], i: int, j: int) -> list[str]:
    return [parts[{i: j, j: i}.get(place, place)] for place in range(len(parts))]
