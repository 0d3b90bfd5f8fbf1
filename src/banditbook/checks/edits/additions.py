"""Edits that put something round a value: a step, a factor, a term or an index that was left out.

They are most of all the edits, so none is made where another would do the same, or where it could
only raise an exception.
"""

import ast
from collections.abc import Iterator
from typing import Any

from banditbook.checks.edits.draft import (
    ARRAYS,
    LIST,
    MATRIX,
    NP,
    REAL,
    SCALARS,
    SEQUENCES,
    TRUTH,
    VECTOR,
    WHOLE,
    Draft,
    Option,
)

NUMERIC = SCALARS + ARRAYS
# Each has the sorts that it suits, a cost, a kind, and its form.
TERMS = [(NUMERIC, 1.6, "one", "{0} + 1"), (NUMERIC, 1.6, "one", "{0} - 1")]
FACTORS = [(NUMERIC, 1.7, "sign", "-{0}"), (NUMERIC, 2.0, "factor", "{0} * 2")]
FRACTIONS = [(NUMERIC, 2.0, "factor", "{0} / 2")]
OPPOSITES = [(NUMERIC + TRUTH, 1.7, "sign", "1 - {0}"), (TRUTH, 1.5, "condition", "not {0}")]
FUNCTIONS = [
    (NUMERIC, 2.1, "step", NP + ".sqrt({0})"),
    (NUMERIC, 2.2, "step", NP + ".log({0})"),
    (REAL + ARRAYS, 2.3, "step", NP + ".exp({0})"),
    (REAL + ARRAYS, 2.6, "step", "{0} ** 2"),
    (REAL + ARRAYS, 2.6, "step", "abs({0})"),
    (REAL + ARRAYS, 2.2, "range", NP + ".maximum({0}, 0)"),
    (REAL + ARRAYS, 2.2, "range", NP + ".minimum({0}, 1)"),
    (WHOLE, 2.5, "range", "max({0}, 1)"),
    (REAL + ARRAYS, 2.8, "step", "{0} - 0.5"),
    (ARRAYS, 1.5, "type", "{0}.astype(float)"),
    (SEQUENCES, 1.75, "copy", "{0}.copy()"),
    (VECTOR, 2.4, "step", NP + ".identity(len({0}))[{0}.argmax()]"),
    *((SEQUENCES, 2.5, "step", f"{NP}.{each}({{0}})") for each in ("sum", "max", "min", "mean")),
    (MATRIX, 2.5, "step", NP + ".linalg.inv({0})"),
]
SHIFTS = [f"{{0}} - {{0}}.{each}(-1, keepdims=True)" for each in ("max", "min")]
ARRANGEMENTS = [
    (REAL, 2.4, "type", "int({0})"),
    (LIST, 1.8, "type", NP + ".array({0}, float)"),
    (VECTOR + LIST, 2.0, "total", NP + ".divide({0}, sum({0}))"),
    (VECTOR + LIST, 2.3, "step", NP + ".cumsum({0})"),
    (VECTOR + LIST, 2.4, "one", "{0}[1:]"),
    (VECTOR + LIST, 2.4, "one", "{0}[:-1]"),
    (VECTOR + LIST, 2.3, "order", "{0}[::-1]"),
    (MATRIX, 1.5, "axis", "{0}.T"),
    (VECTOR, 2.4, "axis", "{0}[:, None]"),
]
COUNTED_BY = ("range", "zeros", "ones", "eye", "identity", "arange")
REDUCED_BY = ("max", "min", "amax", "amin", "sum", "mean", "all", "any")


def additions(draft: Draft, node: Any, values: dict[str, str], below: float) -> Iterator[Option]:
    """``values`` are the other things at hand, with their sorts."""
    parent, text, sort = draft.parents[node], draft.bracketed(node), draft.sort(node)
    used_by = _used_by(parent)
    is_indexed = isinstance(parent, ast.Subscript) and parent.value is node
    is_changed = is_indexed and isinstance(parent.ctx, ast.Store) or used_by == "append"
    if isinstance(node, ast.Constant) or is_changed or used_by in ("len", "size"):
        return
    holder = draft.parents[parent] if isinstance(parent, ast.Tuple | ast.Slice) else parent
    is_index = isinstance(holder, ast.Subscript) and not is_indexed
    is_count = sort == WHOLE and (is_index or used_by in COUNTED_BY)
    operator = type(parent.op) if isinstance(parent, ast.BinOp) else None
    # A factor goes on a whole product, a term on a whole sum, and either after an index.
    is_part = is_indexed or used_by == "shape"
    takes_factor = not is_part and operator not in (ast.Mult, ast.Div)
    takes_term = not is_part and operator not in (ast.Add, ast.Sub)

    forms = ARRANGEMENTS + TERMS * takes_term + FACTORS * takes_factor + OPPOSITES * (not is_part)
    if not is_count:
        forms += FRACTIONS * takes_factor + FUNCTIONS * (not is_part)
    if isinstance(parent, ast.Assign | ast.Compare):  # A formula's last step is easily forgotten.
        forms += [(REAL, 1.65, "step", f"{NP}.{each}({{0}})") for each in ("log", "sqrt")]
    if not is_part:
        cost, kind = (1.9, "overflow") if "exp(" in draft.text else (3.0, "term")
        forms += [(ARRAYS, cost, kind, each) for each in SHIFTS]
    yield from ((cost, kind, form.format(text)) for s, cost, kind, form in forms if sort in s)

    is_divisor = operator is ast.Div and parent.right is node
    if (is_divisor or used_by == "log") and sort in NUMERIC:
        yield 1.25, "zero", f"{NP}.maximum({text}, 1e-300)"

    for each, its_sort in values.items():
        is_simple = each[-1] not in "])"
        if is_count and its_sort in VECTOR + LIST and is_index and is_simple:
            yield 2.3, "index", f"{each}[{text}]"  # A place in a list, taken for what is there.
        if sort in SEQUENCES and its_sort == WHOLE and not is_part:
            yield 2.6, "index", f"{text}[{each}]"
        if sort in VECTOR + LIST and its_sort in VECTOR + LIST and is_simple and not is_part:
            cost, kind = (1.55, "among") if used_by in REDUCED_BY else (3.2, "index")
            yield cost, kind, f"{NP}.asarray({text})[{each}]"
        if below <= 3 or sort not in NUMERIC or is_count and its_sort != WHOLE:
            continue
        extra = 0 if is_simple else 0.25
        if its_sort in SCALARS + VECTOR * (sort != WHOLE):
            if takes_factor and not is_count:
                yield 3.0 + extra, "factor", f"{text} / {each}"
            if takes_factor:
                yield 3.1 + extra, "factor", f"{text} * {each}"
            cost = 3.0 + extra if its_sort == sort else 3.5 + extra
            yield from ((cost, "term", f"{text} {op} {each}") for op in "-+" * takes_term)
        if its_sort == sort == WHOLE:
            yield 3.2 + extra, "step", f"{text} % {each}"
        if sort in ARRAYS and its_sort in ARRAYS and not is_part and is_simple:
            yield from ((3.3, "factor", new) for new in (f"{text} @ {each}", f"{each} @ {text}"))


def _used_by(parent: Any) -> str:
    """The name of the function, method or attribute that a value is handed to, if any."""
    used = parent.func if isinstance(parent, ast.Call) else parent
    return getattr(used, "attr", "") or getattr(used, "id", "")
