"""How a source notebook differs from the version of it that a student was given."""

import ast
import re
from collections.abc import Mapping
from functools import cached_property

from autograder.notebook.cells import wording
from autograder.notebook.outline import Outline, Question, Slot

_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_POINTS = re.compile(r"[\d.]+ (points?|marks?)\b|,? ?points ?= ?[\d.]+")


class Changes:
    def __init__(self, given: Outline, now: Outline) -> None:
        self.given, self.now = given, now
        self._given = {slot.label: slot for slot in given.slots if slot.label}
        self._now = {slot.label: slot for slot in now.slots if slot.label}

    @cached_property
    def labels(self) -> dict[str, str]:
        """For each cell of the source that the student was given, the label that it had then."""
        found = {label: label for label in self._now if label in self._given}
        by_cell_id = {s.cell.id: label for label, s in self._given.items() if label not in found}
        for label, slot in self._now.items():
            if label not in found and slot.cell.id and slot.cell.id in by_cell_id:
                found[label] = by_cell_id[slot.cell.id]
        for question in self.now.questions:
            for old in self.given.questions:
                taken = question.label in found or old.label in found.values()
                if not taken and old.manual == question.manual and _same(question, old, found):
                    found[question.label] = old.label
                if found.get(question.label) == old.label:
                    for new_cell, old_cell in zip(question.answers, old.answers, strict=False):
                        if new_cell not in found and old_cell not in found.values():
                            found[new_cell] = old_cell
        return found

    @cached_property
    def names(self) -> dict[str, str]:
        """For each class or function that has been renamed, the name that the student had."""
        found: dict[str, str] = {}
        for label, old_label in self.labels.items():
            new, old = _names(self._now[label]), _names(self._given[old_label])
            fresh, gone = [n for n in new if n not in old], [n for n in old if n not in new]
            if len(fresh) == len(gone):
                found.update(zip(fresh, gone, strict=True))
        return found

    @cached_property
    def added(self) -> list[Question]:
        """A further test of an answer that was asked for is no new question."""
        return [
            each
            for each in self.now.questions
            if not all(label in self.labels for label in each.answers or [each.label])
        ]

    @cached_property
    def removed(self) -> list[Question]:
        return [each for each in self.given.questions if each.label not in self.labels.values()]

    @cached_property
    def altered(self) -> list[Question]:
        """Coding questions that now ask for something else.

        New words alone are a clarification, and new tests alone mend our own mistake. Only the
        two together can fail a student who did as they were told.
        """
        renamed = {**self.labels, **self.names}
        found = []
        for question in self.now.questions:
            old = self.counterpart(question)
            if old and not question.manual and question not in self.added:
                new_cells, old_cells = cells_of(self.now, question), cells_of(self.given, old)
                if all(
                    _under(renamed, read(new_cells)) != _under(renamed, read(old_cells))
                    for read in (_what_is_asked, _what_is_expected)
                ):
                    found.append(question)
        return found

    @cached_property
    def reworded(self) -> list[Question]:
        """Written questions whose words differ. Their markers see the words that were given."""
        return [
            each
            for each in self.now.questions
            if each.manual and (old := self.counterpart(each))
            if _under(self.names, _what_is_asked(cells_of(self.now, each)))
            != _under(self.names, _what_is_asked(cells_of(self.given, old)))
        ]

    def counterpart(self, question: Question) -> Question | None:
        label = self.labels.get(question.label)
        return next((each for each in self.given.questions if each.label == label), None)


def _same(new: Question, old: Question, labels: Mapping[str, str]) -> bool:
    same_answers = new.answers and [labels.get(label) for label in new.answers] == old.answers
    return bool(same_answers) or new.title.lstrip("0123456789.") == old.title.lstrip("0123456789.")


def _names(slot: Slot) -> list[str]:
    """In the order of their definitions."""
    words = dict.fromkeys(re.findall(r"^(?:class|def)\s+(\w+)", slot.released, re.MULTILINE))
    return [word for word in words if word in slot.names]


def cells_of(outline: Outline, question: Question) -> list[Slot]:
    """From the statement above a question's first answer cell, down to its test."""
    labels = [slot.label for slot in outline.slots]
    start = first = labels.index([*question.answers, question.label][0])
    while start and not (outline.slots[start - 1].is_graded or outline.slots[start - 1].is_answer):
        start -= 1
        if outline.slots[start].cell.kind == "markdown" and _HEADING.search(
            outline.slots[start].released
        ):
            break
    return outline.slots[min(start, first) : labels.index(question.label) + 1]


def _what_is_asked(cells: list[Slot]) -> str:
    """The statement and the stubs. A visible test is one more test."""
    told = [slot for slot in cells if slot.is_answer or slot.cell.kind == "markdown"]
    return " ".join(_HEADING.sub("", slot.released) for slot in told)


def _what_is_expected(cells: list[Slot]) -> str:
    return " ".join(_code(slot.cell.text) for slot in cells if slot.is_answer or slot.is_test)


def _code(text: str) -> str:
    """Without its comments, docstrings and layout."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return text
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            node.value = ast.Constant(None)
    return ast.unparse(tree)


def _under(renamed: Mapping[str, str], text: str) -> str:
    """The text with old names for new ones, and with no mention of points."""
    return wording(
        _POINTS.sub("", re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), text))
    )
