"""A value can be changed where it is made or where it is used, and the cases cannot tell which."""

import ast
import re
from collections.abc import Iterator

from banditbook.checks.edits.draft import Draft, Edit

Place = tuple[Draft, int]  # A function, and a line of the student's cell.


def twin(draft: Draft, edit: Edit, drafts: list[Draft]) -> tuple[Place, str] | None:
    """The one other line on which the edit could as well be made, and its kind."""
    here = draft, draft.origin(edit.changes[0][0][0])
    for name in _changed_wherever_read(draft, edit, drafts):
        made = [(d, node) for d, node in _mentions(name, draft, drafts) if not _is_read(node)]
        if len(made) == 1 and _is_worked_out(*made[0]) and _place(*made[0]) != here:
            return _place(*made[0]), "source"
    if name := _changed_as_stored(draft, edit):
        used = {_place(d, node) for d, node in _mentions(name, draft, drafts) if _is_read(node)}
        if len(used - {here}) == 1:
            return (used - {here}).pop(), "use"
    return None


def _changed_wherever_read(draft: Draft, edit: Edit, drafts: list[Draft]) -> Iterator[str]:
    """The variables that the edit wraps or drops, and that nothing else reads."""

    def is_changed(node: ast.AST) -> bool:
        span, word = draft.span(node), rf"(?<![\w.]){re.escape(draft.spelt(node))}\b"
        return any(
            span == (start, end) or start <= span[0] < end and not re.search(word, new)
            for (start, end), new in edit.changes
        )

    changed = [each for each in _variables(draft) if _is_read(each) and is_changed(each)]
    for name in dict.fromkeys(map(draft.spelt, changed)):
        if all(node in changed for _, node in _mentions(name, draft, drafts) if _is_read(node)):
            yield name


def _changed_as_stored(draft: Draft, edit: Edit) -> str:
    """The variable whose whole value the edit wraps, or whose constant it replaces."""
    span, new = edit.changes[0]
    for node in (each for each in ast.walk(draft.tree) if isinstance(each, ast.Assign)):
        is_kept = draft.bracketed(node.value) in new
        if draft.span(node.value) == span and (is_kept or isinstance(node.value, ast.Constant)):
            return draft.spelt(node.targets[0])
    return ""


def _is_worked_out(draft: Draft, target: ast.AST) -> bool:
    """Neither a loop's variable, nor an argument that is merely kept."""
    statement = draft.parents[target]
    return isinstance(statement, ast.Assign) and not isinstance(statement.value, ast.Name)


def _mentions(name: str, draft: Draft, drafts: list[Draft]) -> list[tuple[Draft, ast.AST]]:
    within = drafts if name.startswith("self.") else [draft]
    return [(d, node) for d in within for node in _variables(d) if d.spelt(node) == name]


def _variables(draft: Draft) -> list[ast.AST]:
    return [each for each in ast.walk(draft.tree) if isinstance(each, ast.Name | ast.Attribute)]


def _is_read(node: ast.AST) -> bool:
    return isinstance(vars(node)["ctx"], ast.Load)


def _place(draft: Draft, node: ast.AST) -> Place:
    return draft, draft.origin(draft.span(node)[0])
