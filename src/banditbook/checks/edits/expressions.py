"""Where to edit expressions: at one place, or at several that may share a slip."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from banditbook.checks.edits.additions import additions
from banditbook.checks.edits.draft import (
    FAILED,
    LIST,
    MATRIX,
    OTHER,
    REAL,
    TRUTH,
    VECTOR,
    WHOLE,
    Draft,
    Edit,
    Option,
    Span,
    returned,
)
from banditbook.checks.edits.rewrites import rewrites, summaries


def expression_edits(draft: Draft, below: float) -> Iterator[Edit]:
    """Where an expression is written more than once, its slip may be too."""
    copies = defaultdict(list)
    nodes = [each for each in _worth_editing(draft.tree) if draft.span(each) in draft.sorts]
    for node in sorted(nodes, key=draft.span):
        copies[draft.spelt(node)].append(node)
    values = _values(draft, nodes)
    options: dict[Span, list[Option]] = defaultdict(list)
    for same in copies.values():
        everywhere = [draft.span(each) for each in same]
        places = dict.fromkeys(rewrites(draft, same[0], values), everywhere)
        for node, span in zip(same, everywhere, strict=True):
            for option in (*additions(draft, node, values, below), *summaries(draft, node)):
                places[option] = [*places.get(option, []), span]
        for (cost, kind, new), spans in places.items():
            for each in spans:
                options[each].append((cost, kind, new))
                yield Edit(cost, kind, ((each, f"({new})"),))
            if len(same) > 1 and cost < 3:
                yield Edit(cost + 0.7, kind, tuple((each, f"({new})") for each in everywhere))
    yield from _for_both(draft, options)
    yield from _everywhere(draft)
    yield from _exchanges(draft, nodes)
    for loop in (n for n in ast.walk(draft.tree) if isinstance(n, ast.For | ast.comprehension)):
        for size in (each for each, sort in values.items() if sort == WHOLE):
            yield Edit(1.85, "loop", ((draft.span(loop.iter), f"range({size})"),))
    for test in (n.test for n in ast.walk(draft.tree) if isinstance(n, ast.If | ast.IfExp)):
        part = test.operand if isinstance(test, ast.UnaryOp) else test
        if draft.sort(part) != TRUTH:  # Arm 0 is false.
            yield Edit(
                1.2, "condition", ((draft.span(part), f"({draft.spelt(part)} is not None)"),)
            )


def _for_both(draft: Draft, options: dict[Span, list[Option]]) -> Iterator[Edit]:
    """Two results that are worked out side by side, such as two players', often share a slip."""
    rows = [returned(each) for each in ast.walk(draft.tree)]
    results = {draft.spelt(each) for row in rows for each in row}
    made = (each for each in draft.tree.body if isinstance(each, ast.Assign))
    rows.append([each.value for each in made if draft.spelt(each.targets[0]) in results])
    for pair in (each for row in rows for each in pairwise(row) if type(each[0]) is type(each[1])):
        spans = list(map(draft.span, pair))
        first, second = (
            {
                (c, k, new.replace(draft.spelt(node).rstrip(")"), "")): new
                for c, k, new in options[s]
            }
            for node, s in zip(pair, spans, strict=True)
        )
        for form in (each for each in first if each in second):
            changes = (spans[0], f"({first[form]})"), (spans[1], f"({second[form]})")
            yield Edit(form[0] + 0.3, form[1], changes)


def _everywhere(draft: Draft) -> Iterator[Edit]:
    """One confusion, at each place where it could show."""
    words = list(re.finditer(r"\b(arg)?(max|min)(?=(imum)?\()", draft.text))
    opposite = [(w.span(2), "max" if w[2] == "min" else "min") for w in words]
    for pair in combinations(opposite[:10], 2):
        yield Edit(1.9, "reversed", pair)
    for new in ("", "arg"):
        if len(words) > 1:
            yield Edit(1.9, "function", tuple((w.span(), new + w[2]) for w in words))
    calls = (each for each in ast.walk(draft.tree) if isinstance(each, ast.Call))
    ends = sorted(draft.span(e)[1] - 1 for e in calls if draft.spelt(e.func).endswith("_like"))
    if len(ends) > 1:
        yield Edit(1.9, "type", tuple(((end, end), ", dtype=float") for end in ends))


def _exchanges(draft: Draft, nodes: list[ast.expr]) -> Iterator[Edit]:
    """Two variables, or x and 1 - x, that have each other's places throughout a line."""
    lines: dict[int, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for node in nodes:
        if draft.spelt(node) in draft.variables:
            lines[node.lineno][draft.spelt(node)].append(draft.span(node))
    for spans in lines.values():
        for a, b in combinations(spans, 2):
            if draft.variables[a] == draft.variables[b] != OTHER:
                changes = [(each, b) for each in spans[a]] + [(each, a) for each in spans[b]]
                yield Edit(1.7, "order", tuple(sorted(changes)))
        for name, places in spans.items():
            if len(places) > 1 and any(draft.text.endswith("1 - ", 0, at) for at, _ in places):
                yield Edit(1.65, "order", tuple((each, f"(1 - {name})") for each in sorted(places)))


def _worth_editing(node: ast.AST) -> Iterator[ast.expr]:
    is_print = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
    if not (is_print or isinstance(node, ast.Raise | ast.Assert)):
        if isinstance(node, ast.expr):
            yield node
        for child in ast.iter_child_nodes(node):
            yield from _worth_editing(child)


def _values(draft: Draft, nodes: list[ast.expr]) -> dict[str, str]:
    """What else the student might have meant to write, with its sort."""
    values = dict(draft.variables)
    for node in nodes:
        is_short = isinstance(node, ast.Subscript) and len(draft.spelt(node)) < 30
        if isinstance(node, ast.Call) and draft.sort(node) in REAL + VECTOR:
            is_short = len(draft.spelt(node)) < 20 and "random" not in draft.spelt(node)
        is_variable = isinstance(node, ast.Name) and draft.sort(node) != OTHER
        if (is_short or is_variable) and draft.sort(node) != FAILED:
            values.setdefault(draft.spelt(node), draft.sort(node))
        if is_variable and draft.sort(node) == LIST:  # Whatever it held last.
            values[draft.spelt(node)] = LIST
    indices = [each.arg for each in draft.tree.args.args if values.get(each.arg) == WHOLE]
    for name in draft.named(VECTOR + LIST):
        values |= {f"{name}[{index}]": REAL for index in indices if draft.tree.name != "__init__"}
    if draft.tree.name == "update" and indices:
        values[f"self.strategy()[{indices[0]}]"] = REAL
    # What the function gives back may be wanted on the way there too.
    for node in (part for each in ast.walk(draft.tree) for part in returned(each)):
        if isinstance(node, ast.BinOp) and draft.sort(node) != FAILED:
            values[draft.bracketed(node)] = draft.sort(node)
    values |= {f"len({name})": WHOLE for name in draft.named(VECTOR + LIST)[:2]}
    values |= {f"{name}.shape[{n}]": WHOLE for name in draft.named(MATRIX)[:1] for n in (0, 1)}
    return values
