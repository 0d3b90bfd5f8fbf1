"""One notebook of a hand-in beside the source, and what puts a lost mark in doubt.

The judge holds a mark that this machine may have cost. Here are the other two kinds: the
student was not asked this question, or we may have graded the wrong file.
"""

from functools import cached_property

from autograder.gradebook.events import digest
from autograder.gradebook.waits import ADDED, CHANGED
from autograder.handins import Found, Work
from autograder.judge import Hold, Script
from autograder.notebook.cells import Cell, wording
from autograder.notebook.changes import Changes
from autograder.notebook.outline import Outline, Question, defined_names

UNTOUCHED = "The notebook is as it was released, with no answers."
_GRADE_THE_RIGHT_FILE = "Put the right notebook alone in a folder as STUDENT.ipynb, and grade that."


def missing_notebook(question: Question) -> Hold:
    why = f"The hand-in has no {question.notebook}.ipynb."
    return Hold(
        f"no-{question.notebook}", why, "Ask for it, and grade a folder with all of theirs."
    )


class Paper:
    def __init__(self, found: Found, now: Outline) -> None:
        self._found, self._part = found, found.parts[now.name]
        self.work = self._part.work
        self.changes = Changes(self.work.outline, now)

    @cached_property
    def script(self) -> Script:
        given = {name for slot in self.work.outline.slots for name in slot.names}
        # A student who has heard of the new name may have taken it up.
        names = {
            new: old
            for new, old in self.changes.names.items()
            if new in given or new not in self.work.defined
        }
        return self.work.script(self._found.files_beside(self._part), names)

    @cached_property
    def unasked(self) -> list[str]:
        """The labels of the questions that this student's copy did not have."""
        added = self.changes.added
        return [q.label for q in self.changes.now.questions if q in added or self._left_no_trace(q)]

    def hold(self, question: Question, score: float | None, judges: Hold | None) -> Hold | None:
        """Why a mark waits, if it does. `judges` is the judge's own reason."""
        if score == question.max_score:
            return None
        if question.label in self.unasked:
            why = f"“{question.title}” was not in the notebook that they were given."
            return Hold(ADDED + question.id, why, "")
        return judges or self._doubt(question)

    def _doubt(self, question: Question) -> Hold | None:
        if question.manual:
            return None  # A marker is told of every other file.
        if any(each.label == question.label for each in self.changes.altered):
            why = f"“{question.title}” has changed since they were given it, and they lost marks."
            return Hold(CHANGED + question.id, why, "")
        if self._found.broken:
            why = f"They lost marks, and this may be their real work: {self._found.broken[0]}"
            return Hold("unread-file", why, "Ask for it again. " + _GRADE_THE_RIGHT_FILE)
        if other := self._other_answer(question):
            why = f"They lost marks for “{question.title}”, and {other} answers it differently."
            return Hold("several-versions", why, _GRADE_THE_RIGHT_FILE)
        return None

    def is_certainly_blank(self, question: Question) -> bool:
        """A task has no cell for its answer, which may be anywhere."""
        slot = next(each for each in self.changes.now.slots if each.label == question.label)
        return slot.is_answer and not self.work.may_hold_manual_answers()

    def version(self, question: Question) -> str:
        """A marker may have read a written answer wherever it stood, or missed it there."""
        cells = self._cells(self.work, question)
        content: list[object] = [cell.text.strip() for cell in cells]
        if question.manual:
            seen = [(c.text.strip(), c.attachments, c.pictures) for c in cells + self.work.strays()]
            content = [*seen, *self.work.documents]
        return digest(content) if content else ""

    def answer(self, question: Question) -> list[Cell]:
        return self._cells(self.work, question)

    def _cells(self, work: Work, question: Question) -> list[Cell]:
        labels = [self.changes.labels.get(label) for label in question.answers]
        there = {slot.label for slot in work.outline.slots}
        return [cell for label in labels if label in there for cell in work.answer(label or "")]

    def _left_no_trace(self, question: Question) -> bool:
        """Without a stamp, the notebook may be from a release that the record does not know."""
        if self._part.is_stamped or self._cells(self.work, question):
            return False
        slots = self.work.outline.slots
        own = {self.changes.labels.get(label) for label in [*question.answers, question.label]}
        places = [at for at, slot in enumerate(slots) if slot.label in own]
        statement = [at - 1 for at in places[:1] if at and slots[at - 1].cell.kind == "markdown"]
        return not any(self.work.known[at] for at in statement + places)

    def _other_answer(self, question: Question) -> str | None:
        """The name of a file that was not graded, and has an answer of its own."""

        def text(work: Work) -> str:
            return wording(" ".join(cell.text for cell in self._cells(work, question)))

        for rival in self._part.rivals:
            if text(rival.work) not in ("", text(self.work)):
                return rival.file.name
        labels = {self.changes.labels.get(label) for label in question.answers}
        names = {n for slot in self.work.outline.slots if slot.label in labels for n in slot.names}
        for file in [] if text(self.work) else self._found.own_files:
            if file.path.suffix == ".py" and names & defined_names(file.data.decode("latin-1")):
                return file.name
        return None
