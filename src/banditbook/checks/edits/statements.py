"""Edits to whole statements: one that is wrong, out of place, not wanted or not there."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from banditbook.checks.edits.draft import (
    LIST,
    NP,
    REAL,
    SCALARS,
    SEQUENCES,
    VECTOR,
    WHOLE,
    Draft,
    Edit,
    Span,
    returned,
)
from banditbook.checks.edits.rewrites import SYMBOLS
from banditbook.checks.own_code import HELPERS

INDENT = "    "


def statement_edits(draft: Draft, others: list[Draft]) -> Iterator[Edit]:
    if not draft.steps and not draft.variables:  # It was never called.
        return
    for block in _blocks(draft.tree):
        for place, node in enumerate(block):
            yield from _rewritten(draft, node)
            yield from _moved(draft, block, place)
            yield from _carried(draft, node)
        yield from _added(draft, block, others)
    yield from _stale(draft, others)
    yield from _returns(draft)
    yield from _guards(draft, others)


def _blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            yield from filter(None, (getattr(node, each, None) for each in ("body", "orelse")))


def _rewritten(draft: Draft, node: ast.stmt) -> Iterator[Edit]:
    def edit(cost: float, kind: str, new: str, part: ast.AST = node) -> Edit:
        return Edit(cost, kind, ((draft.span(part), new),))

    yield edit(1.5, "unwanted", "pass")
    if isinstance(node, ast.Expr):
        yield edit(1.5, "unused", f"return {draft.spelt(node)}")
        for each in draft.named(draft.sort(node.value)):
            yield edit(1.6, "unused", f"{each} = {draft.spelt(node)}")
    if "self.strategy(" in draft.spelt(node) and not hasattr(node, "body"):
        for each in (name for name in draft.named(WHOLE) if name.startswith("self.")):
            yield edit(1.8, "twice", f"{each} -= 1; {draft.spelt(node)}")
    if isinstance(node, ast.Break | ast.Continue):
        yield edit(1.5, "place", "continue" if isinstance(node, ast.Break) else "break")
    if isinstance(node, ast.If):
        yield edit(1.9, "condition", "True", node.test)
        if draft.text.startswith("elif", start := draft.span(node)[0]):
            yield Edit(1.5, "condition", (((start, start + 2), ""),))
        elif not node.orelse:
            yield Edit(2.1, "again", (((start, start + 2), "while"),))
        yield from _branches(draft, node)
    if isinstance(node, ast.Assign) and len(node.targets) > 1:
        value = draft.spelt(node.value)
        yield edit(1.0, "copy", "; ".join(f"{draft.spelt(t)} = {value}" for t in node.targets))
    if isinstance(node, ast.Assign | ast.AugAssign):
        target = node.target if isinstance(node, ast.AugAssign) else node.targets[0]
        name, value = draft.spelt(target), draft.spelt(node.value)
        for op in ("", "+", "-", "*"):
            yield edit(1.15, "assignment", f"{name} {op}= {value}")
        if isinstance(node, ast.AugAssign):
            yield edit(1.7, "in place", f"{name} = {name} {SYMBOLS.get(type(node.op))} ({value})")
        stored = target.value if isinstance(target, ast.Subscript) else target
        old = draft.spelt(stored)
        sort = draft.variables.get(old)
        # One name in place of several would hold them all, and in a loop it can double each pass.
        if not isinstance(target, ast.Tuple):
            for each in (f"self.{old}", *(draft.named(sort) if sort else draft.variables)):
                yield edit(1.8, "name", each, stored)
        if isinstance(node, ast.Assign) and isinstance(target, ast.Name) and sort:
            for each in (n for n in draft.named(sort) if n.startswith("self.")):
                yield edit(
                    1.55 if each == f"self.{old}" else 2.3, "unkept", f"{old} = {each}", target
                )
        if isinstance(target, ast.Subscript):
            yield edit(1.8, "index", old, target)
        elif sort and sort in SEQUENCES:
            yield from (edit(1.8, "index", f"{old}[{i}]", target) for i in draft.named(WHOLE))


def _branches(draft: Draft, node: ast.If) -> Iterator[Edit]:
    last = node.body[-1]
    if len(node.body) == len(node.orelse) == 1 and not hasattr(other := node.orelse[0], "body"):
        changes = (draft.span(last), draft.spelt(other)), (draft.span(other), draft.spelt(last))
        yield Edit(1.2, "branches", changes)
    if isinstance(node.test, ast.Compare):  # A search for the best that forgets its best so far.
        sides = [node.test.left, node.test.comparators[0]]
        start, end = _lines(draft, last)
        if isinstance(last, ast.AugAssign) and draft.sort(sides[0]) == REAL:
            # An amount that is counted as all or nothing.
            amount = draft.span(last.value), draft.spelt(sides[0])
            yield Edit(1.6, "condition", ((draft.span(node.test), "True"), amount))
        for best, new in (sides, sides[::-1]):
            update = f"{' ' * last.col_offset}{draft.spelt(best)} = {draft.spelt(new)}\n"
            if isinstance(best, ast.Name | ast.Attribute):
                yield Edit(1.7, "missing", (((start, start), ""), ((end, end), update)))


def _moved(draft: Draft, block: list[Any], place: int) -> Iterator[Edit]:
    node, here = block[place], _lines(draft, block[place])
    text = draft.text[slice(*here)]
    for other_place, other in enumerate(block):
        if other is not node:
            start, end = _lines(draft, other)
            to = start if other_place < place else end
            cost = 1.6 if abs(other_place - place) == 1 else 2.2
            # Of two neighbours that trade places, the simpler is more likely the stray.
            yield Edit(cost + 0.05 * hasattr(node, "body"), "place", ((here, ""), ((to, to), text)))
    for loop in (each for each in block[place + 1 :] if isinstance(each, ast.For | ast.While)):
        if isinstance(node, ast.Assign):  # It is needed afresh in each pass.
            top = _lines(draft, loop.body[0])[0]
            yield Edit(1.6, "place", (((here[0], here[0]), ""), ((top, top), INDENT + text)))
    if isinstance(loop := draft.parents[node], ast.For | ast.While) and len(block) > 1:
        top = _lines(draft, loop)[0]
        if isinstance(node, ast.Assign):  # Or only once.
            yield Edit(1.65, "place", ((here, ""), ((top, top), text.removeprefix(INDENT))))
    if place and hasattr(block[place - 1], "body"):
        yield Edit(1.6, "place", ((here, re.sub(r"(?m)^(?=.)", INDENT, text)),))
    if place == len(block) - 1 and node.col_offset > len(INDENT):
        outside = re.sub(rf"(?m)^{INDENT}", "", text)
        yield Edit(1.6, "place", ((here, f"{' ' * node.col_offset}pass\n{outside}"),))
        if not place and isinstance(node, ast.Return):  # An `else` that gives up too soon.
            end = len(draft.text)
            changes = (here, f"{' ' * node.col_offset}pass\n"), ((end, end), INDENT + text.lstrip())
            yield Edit(1.7, "place", changes)


def _carried(draft: Draft, node: ast.stmt) -> Iterator[Edit]:
    """A variable that is changed for one pass of a loop, and stays changed for the next."""
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return
    target = node.target if isinstance(node, ast.AugAssign) else node.targets[0]
    read = {draft.spelt(each) for each in ast.walk(node.value) if isinstance(each, ast.Name)}
    name, loop = draft.spelt(target), draft.parents[node]
    while loop is not draft.tree and not isinstance(loop, ast.For | ast.While):
        loop = draft.parents[loop]
    is_changed = name in read or isinstance(node, ast.AugAssign) and name.isidentifier()
    if is_changed and loop is not draft.tree:
        here, before, top = (_lines(draft, each)[0] for each in (node, loop, loop.body[0]))
        indent = " " * loop.col_offset
        keep = (before, before), f"{indent}__first__ = {name}\n"
        restore = (top, top), f"{indent}{INDENT}{name} = {HELPERS}.copy(__first__)\n"
        yield Edit(1.8, "carried", (((here, here), ""), keep, restore))


def _added(draft: Draft, block: list[ast.stmt], others: list[Draft]) -> Iterator[Edit]:
    """A count that is never raised, a total that is never added to, or a missing fresh start."""
    settings = _settings(others)
    new = [f"{name} += 1" for name in draft.named(SCALARS) if name not in settings]
    given = [each.arg for each in draft.tree.args.args]
    if draft.tree.name != "__init__":
        arms = [each for each in draft.named(WHOLE) if each in given or block != draft.tree.body]
        amounts = ["1", *(each for each in draft.named(SCALARS) if each in given[2:])]
        for name in draft.named(VECTOR + LIST):
            new += [f"{name}[{arm}] += {amount}" for arm in arms[:3] for amount in amounts]
        new += _fresh_starts(others)
    else:
        new += [f"self.{name} = {name}" for name in given[1:]]
    last = block[-1]
    start, end = _lines(draft, last)
    to = start if isinstance(last, ast.Return) else end
    for each in new:
        # The empty change puts the blame on the block's last line.
        changes = ((start, start), ""), ((to, to), f"{' ' * last.col_offset}{each}\n")
        yield Edit(2.05, "missing", changes)


def _settings(others: list[Draft]) -> set[str]:
    """The attributes in which __init__ keeps its arguments. None of them is a count."""
    found = set()
    for draft in (each for each in others if each.tree.name == "__init__"):
        given = {each.arg for each in draft.tree.args.args}
        found |= {target for value, target in _kept(draft).items() if value in given}
    return found


def _kept(draft: Draft) -> dict[str, str]:
    """For each value that is assigned: where to."""
    kept: dict[str, str] = {}
    for each in (node for node in draft.tree.body if isinstance(node, ast.Assign)):
        pairs = (getattr(side, "elts", [side]) for side in (each.targets[0], each.value))
        kept |= {draft.spelt(v): draft.spelt(t) for t, v in zip(*pairs, strict=False)}
    return kept


def _fresh_starts(others: list[Draft]) -> list[str]:
    """What __init__ sets, in words that another method can use."""
    found = []
    for draft in (each for each in others if each.tree.name == "__init__"):
        kept = _kept(draft)
        for each in (node for node in draft.tree.body if isinstance(node, ast.Assign)):
            parts: list[str] = re.split(r"((?<![\w.])[^\W\d]\w*)", draft.spelt(each))
            found.append("".join(kept.get(p, p) if p in draft.variables else p for p in parts))
    return found


def _stale(draft: Draft, others: list[Draft]) -> Iterator[Edit]:
    """Something that is made once, in __init__, and should be made anew in each round."""
    top = draft.starts[draft.tree.body[0].lineno - 1]
    fresh = [f"{each} = {NP}.zeros(len({each}))" for each in draft.named(VECTOR + LIST)]
    for each in [*_fresh_starts(others), *fresh] if draft.tree.name != "__init__" else []:
        name = each.partition(" ")[0]
        if name.startswith("self.") and (use := re.search(re.escape(name) + r"\b", draft.text)):
            # A store into it is where old entries stay behind.
            use = re.search(re.escape(name) + r"\[.*\] = ", draft.text) or use
            blame = (use.start(), use.start()), ""
            yield Edit(2.0, "stale", (blame, ((top, top), f"{INDENT}{each}\n")))


def _guards(draft: Draft, others: list[Draft]) -> Iterator[Edit]:
    """A state that another method tests for, and in which update() should do nothing."""
    top = draft.starts[draft.tree.body[0].lineno - 1]
    for other in others if draft.tree.name == "update" else []:
        for test in (n.test for n in ast.walk(other.tree) if isinstance(n, ast.If | ast.IfExp)):
            for form in ("{}", "not ({})") if other is not draft else ():
                guard = f"{INDENT}if {form.format(other.spelt(test))}:\n{INDENT * 2}return\n"
                yield Edit(1.4, "guard", (((top, top), guard),))


def _returns(draft: Draft) -> Iterator[Edit]:
    start, end = _lines(draft, draft.tree.body[-1])
    for name in draft.variables:
        yield Edit(1.9, "return", (((start, start), ""), ((end, end), f"{INDENT}return {name}\n")))
    arms = [part for each in ast.walk(draft.tree) for part in returned(each)]
    sizes = [*draft.named(WHOLE), *(f"len({each})" for each in draft.named(SEQUENCES))]
    for size in sizes if any(draft.sort(each) == WHOLE for each in arms) else []:
        certain = f"{NP}.identity({size})"
        chosen = [each for each in arms if draft.sort(each) not in SEQUENCES]
        changes = tuple((draft.span(each), f"{certain}[{draft.spelt(each)}]") for each in chosen)
        yield Edit(1.9, "arm", changes)
    for value, size, arm in product(arms, sizes, draft.named(WHOLE)):
        if draft.sort(value) == REAL and size != arm:
            spread = f"{NP}.identity({size})[{arm}] * ({draft.spelt(value)})"
            yield Edit(2.3, "single", ((draft.span(value), spread),))


def _lines(draft: Draft, node: Any) -> Span:
    return draft.starts[node.lineno - 1], draft.starts[node.end_lineno]
