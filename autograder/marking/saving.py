"""Turns what the marking page sends, live or in a file, into events. None of it is trusted.

A change says what its marker knew (`base`), so it never replaces a mark that they had not seen.
It also has its place (`serial`) in its sitting, so sending it again, or late, does nothing.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from autograder.gradebook.events import Answer, Comment, Event, Item, Mark, Rival, Seen
from autograder.gradebook.manual_marks import agrees, commenting, is_same_answer
from autograder.gradebook.marks import Marks
from autograder.gradebook.question_marks import question_mark
from autograder.gradebook.results import ProblemResult
from autograder.notebook.outline import Question

MOST_CHARACTERS = 10_000  # The page's boxes hold no more.
MOST_ITEMS = 200

Name = Annotated[str, Field(min_length=1, max_length=100)]
Words = Annotated[str, Field(max_length=MOST_CHARACTERS), AfterValidator(str.strip)]
Count = Annotated[int, Field(ge=0, lt=2**53)]
_STRICT = ConfigDict(strict=True, allow_inf_nan=False)
_KEY = TypeAdapter(tuple[str, int, str, str, float | None, float], config=_STRICT)


class _Change(BaseModel):
    model_config = _STRICT
    by: Name
    sitting: Name
    serial: Count
    base: Count


class MarkChange(_Change):
    kind: Literal["mark"]
    key: Annotated[str, Field(max_length=1000)]
    score: float | None
    items: Annotated[list[Name], Field(max_length=MOST_ITEMS)]
    comment: Words


class ItemChange(_Change):
    kind: Literal["item"]
    question: Annotated[str, Field(max_length=500)]
    id: Name
    text: Words
    points: float
    retired: bool


Change = Annotated[MarkChange | ItemChange, Field(discriminator="kind")]


class Refused(Exception):
    """One change cannot be taken."""


@dataclass
class SavingReport:
    counts: Counter[str] = field(default_factory=Counter)  # new, known, stale and conflicting
    notes: list[str] = field(default_factory=list)  # Changes to a rubric.
    refusals: list[str] = field(default_factory=list)


def save(marks: Marks, changes: list[Change], outcome: SavingReport) -> None:
    """Call it inside a transaction, with `marks` up to date. They are out of date afterwards."""
    saver = _Saver(marks, outcome)
    last: dict[object, Change] = {}
    for each in sorted(changes, key=lambda each: (each.kind != "item", each.serial)):
        last[each.key if isinstance(each, MarkChange) else (each.question, each.id)] = each
    for change in last.values():
        try:
            events = saver.item(change) if isinstance(change, ItemChange) else saver.mark(change)
            marks.record.add(*events)
        except Refused as refusal:
            outcome.refusals.append(str(refusal))


class _Saver:
    def __init__(self, marks: Marks, outcome: SavingReport) -> None:
        self._marks, self._outcome = marks, outcome
        self._questions = {each.id: each for each in marks.grading.questions}
        self._owners = {
            receipt.number: (student, result)
            for student, result in zip(marks.students, marks.everyone, strict=True)
            for receipt in student.receipts
        }
        self._added: set[tuple[str, str]] = set()

    def item(self, change: ItemChange) -> Iterator[Event]:
        question = self._question(change.question)
        rubric = self._marks.rubrics.of(question.id, question.max_score)
        old, new = rubric.get(change.id), (change.text, change.points, change.retired)
        sent = (question.id, change.id, change.sitting)
        for each in self._marks.record.all(Item):
            if (each.question, each.id, each.sitting) == sent and each.serial >= change.serial:
                return
        if old and new == (old.text, old.points, old.is_retired):
            return
        what = f"“{change.text}” for {change.points:g} in “{question.title}”"
        if abs(change.points) > question.max_score or not change.text:
            raise Refused(f"The item {what} has no words, or more points than the question.")
        if not old and len(rubric) + len(self._added) >= MOST_ITEMS:
            raise Refused(f"The item {what} was not added: a rubric has at most {MOST_ITEMS}.")
        if old and old.number > change.base and old.sitting != change.sitting:
            raise Refused(
                f"The item {what} was not taken, since {old.by} has meanwhile made it "
                f"“{old.text}” for {old.points:g}. Change it in `banditbook mark` if you agree."
            )
        verb = "retired" if change.retired else "changed" if old else "added"
        was = f" It was “{old.text}” for {old.points:g}." if old and not change.retired else ""
        self._outcome.notes.append(f"{change.by} {verb} the item {what}.{was}")
        self._added.add((question.id, change.id))
        yield Item(
            question.id,
            change.id,
            change.text,
            change.points,
            question.max_score,
            change.by,
            change.retired,
            change.sitting,
            change.serial,
        )

    def mark(self, change: MarkChange) -> Iterator[Event]:
        question, seen = self._checked(change)
        student, result = self._owners[seen.receipt]
        notes = self._marks.notes(student, question)
        own = [e for e in notes if e.sitting == change.sitting and not isinstance(e, Comment)]
        if any(each.serial >= change.serial for each in own):
            self._outcome.counts["known"] += 1
            return
        there = question_mark(question, Answer(), seen, notes, self._marks.rubrics, lambda _: None)
        items, sent = list(dict.fromkeys(change.items)), (change.sitting, change.serial)
        rival = Rival(question.id, seen, change.score, items, change.comment, change.by, *sent)
        is_unseen = any(
            each.number > change.base and each.sitting != change.sitting
            for each in notes
            if not isinstance(each, Rival) and is_same_answer(each.seen, seen)
        )
        is_taken = there.manual_score is not None or there.comment
        now = next(each.seen for each in result.problems if each.id == question.id)
        if is_unseen and is_taken and not there.answer_changed:
            is_moot = agrees(there, rival) or (change.score is None and not change.comment)
            self._outcome.counts["known" if is_moot else "conflicting"] += 1
            yield rival
            return
        is_stale = now and not (is_same_answer(seen, now) and seen.points == now.points)
        self._outcome.counts["stale" if is_stale else "new"] += 1
        yield from self._taking(question, there, rival, change.base)

    def _taking(
        self, question: Question, there: ProblemResult, new: Rival, base: int
    ) -> Iterator[Event]:
        # Extra credit comes from nbgrader's formgrader, and stays unless it was a slip.
        old = None if there.is_out_of_range else there.mark
        yield from commenting(question, there, new.seen, new.comment, new.by, new.sitting)
        yield Mark(
            question.id,
            new.seen,
            new.score,
            old.extra if old else None,
            new.by,
            new.items,
            new.sitting,
            new.serial,
            base,
            is_checked=bool(old and old.is_checked),
        )

    def _checked(self, change: MarkChange) -> tuple[Question, Seen]:
        try:
            name, *rest = _KEY.validate_json(change.key)
            seen = Seen(*rest)  # type: ignore[arg-type]
            self._owners[seen.receipt]
        except (ValueError, KeyError):
            raise Refused("A mark is for no answer of this assignment.") from None
        question = self._question(name)
        rubric = self._marks.rubrics.of(question.id, seen.points)
        if any(id not in rubric and (name, id) not in self._added for id in change.items):
            raise Refused(f"A mark for “{question.title}” has an item that the rubric lacks.")
        # Beside items, the score is only where they start from.
        low, high = (-2 * seen.points, 2 * seen.points) if change.items else (0, seen.points)
        if not low <= change.score <= high if change.score is not None else change.items:
            raise Refused(
                f"“{question.title}” is out of {seen.points:g}, so {change.score} is refused."
            )
        return question, seen

    def _question(self, name: str) -> Question:
        if name not in self._questions:
            raise Refused(f"The assignment no longer has the question {name!r}.")
        return self._questions[name]
