"""One assignment, open for marking: it takes the pages' changes, and tells each what is new."""

import secrets
import time
from collections import defaultdict

from pydantic import BaseModel

from autograder.course import Course
from autograder.gradebook.database import transaction
from autograder.gradebook.events import ClassList, Grading, Judgement, Receipt
from autograder.gradebook.marks import Marks
from autograder.gradebook.record import Record
from autograder.gradebook.view import View
from autograder.marking.answers import WorkToMark
from autograder.marking.saving import Change, SavingReport, save
from autograder.marking.sheet import Json, answer_rows, question_rows

_SECONDS_PRESENT = 15  # A page that has been silent for longer has been closed.


class Call(BaseModel):
    """What a page sends every few seconds, and after each change."""

    sitting: str
    at: str  # The answer on its screen, which other markers then pass over.
    opening: str  # With `since`, how far it has been told.
    since: int
    changes: list[Change]


class Desk:
    def __init__(self, course: Course, record: Record) -> None:
        self._course, self.record = course, record
        self._opening, self._step = secrets.token_hex(8), 0
        self._rows: dict[str, tuple[int, Json]] = {}  # Each with the step at which it changed.
        self._present: dict[str, tuple[str, float]] = {}
        self._work: list[object] = []
        self.read()

    def reply(self, call: Call) -> Json:
        outcome = SavingReport()
        if call.changes:
            self._save(call.changes, outcome)
        elif self.record.catch_up():
            self.read()
        now = time.monotonic()
        self._present = {s: e for s, e in self._present.items() if now - e[1] < _SECONDS_PRESENT}
        self._present[call.sitting] = (call.at, now)
        since = call.since if call.opening == self._opening else 0
        return {
            "opening": self._opening,
            "since": self._step,
            "questions": question_rows(self.marks),
            "answers": [row for step, row in self._rows.values() if step > since],
            "busy": [at for sitting, (at, _) in self._present.items() if sitting != call.sitting],
            "refusals": outcome.refusals,
        }

    def _save(self, changes: list[Change], outcome: SavingReport) -> None:
        """It takes no lock but SQLite's, so marking goes on while a run is grading."""
        with transaction(self.record.db):
            if self.record.catch_up():
                self.read()
            # Tabs of one browser share what is unsent, and may be different markers'.
            batches = defaultdict(list)
            for each in changes:
                batches[each.sitting if each.kind == "mark" else ""].append(each)
            for sitting in sorted(batches):
                save(self.marks, batches[sitting], outcome)
                self.read()
            view = View(self.record.db, self.record.assignment)
            if not any(map(view.needs_pages, self.marks.results)):  # Or that run will do it.
                view.write(self.marks)
            self._course.withdraw_upload(self.record.assignment)  # They are out of date now.

    def read(self) -> None:
        self.marks = Marks(self.record, self._course.settings)
        work: list[object] = [self.record.last(e) for e in (Grading, Receipt, Judgement, ClassList)]
        if work != self._work:
            self._work, self.answers = work, WorkToMark(self._course, self.marks)
        self._step += 1
        rows = {row["id"]: row for row in answer_rows(self.marks, self.answers, is_named=True)}
        gone = {id: {"id": id, "gone": True} for id in self._rows if id not in rows}
        for id, row in (rows | gone).items():
            if id not in self._rows or self._rows[id][1] != row:
                self._rows[id] = (self._step, row)
