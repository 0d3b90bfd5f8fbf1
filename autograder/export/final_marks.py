"""Where each student stands, once groups, lateness and the LMS's own cells are counted."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import chain

from autograder.course.settings import Settings
from autograder.export.standing import Standing
from autograder.export.term import Term
from autograder.gradebook.marks import Marks
from autograder.gradebook.waits import UNMARKED, Wait
from autograder.handins import Status
from autograder.handins.finding import NOTHING
from autograder.handins.handin import OUR_FAULTS
from autograder.lms.base import Roster


@dataclass(frozen=True)
class Standings:
    assignment: str
    students: list[Standing]
    problems: dict[str, float]  # the points of each, by id
    roster: Roster | None
    notes: list[str]  # about the class as a whole
    groups: list[list[Standing]]  # but for Moodle's teams, which its worksheet names
    withheld: str  # why no upload is written, though there is a roster

    @property
    def max_score(self) -> float:
        return sum(self.problems.values())

    @property
    def causes(self) -> dict[str, list[tuple[Standing, Wait]]]:
        """Who waits for each cause. One student can wait twice for the same."""
        found = defaultdict(list)
        for student in self.students:
            for wait in student.waits:
                found[wait.cause].append((student, wait))
        return dict(found)

    @property
    def unmarked(self) -> int:
        return len({id(student) for student, _ in self.causes.get(UNMARKED, [])})

    @property
    def uploaded(self) -> int:
        return sum(each.upload is not None for each in self.students)

    @property
    def faults(self) -> int:
        return sum(each.status in OUR_FAULTS for each in self.students)


def standings(marks: Marks, settings: Settings, term: Term | None = None) -> Standings:
    """`term` saves reading the other assignments again, if several are wanted."""
    assignment, roster = marks.record.assignment, marks.lists.roster
    own = settings.assignment(assignment)
    term = term or Term(marks.record.db, settings)
    sheet = term.sheet_of(marks)
    students, penalties, uploads = sheet.students, sheet.penalties, sheet.uploads
    readers = Counter(id(each.result) for each in students)

    problems = {question.id: question.max_score for question in marks.grading.questions}
    for student in students:
        student.max_score = sum(problems.values())
        if student.is_expected:
            _score(student, own.count_as_zero, assignment)
            days_left = partial(term.days_left, assignment, student)
            penalties.apply(student, days_left, readers[id(student.result)] > 1)
            uploads.prepare(student)
    uploads.finish()
    known = set().union(*(student.ids for student in students))
    named = dict.fromkeys(chain(own.extensions, own.handed_in, own.excused, *own.groups))
    unknown = [name for name in named if name.casefold() not in known]
    notes = [f"course.toml names {name!r}, but no student has that id." for name in unknown]
    notes += penalties.notes(students) + uploads.notes()
    return Standings(
        assignment, students, problems, roster, notes, sheet.groups, uploads.withheld()
    )


def _score(student: Standing, count_as_zero: tuple[str, ...], assignment: str) -> None:
    result = student.result
    status = student.status = result.status if result else Status.MISSING
    if result:
        excused = UNMARKED if "unmarked" in count_as_zero else None
        student.waits += [each for each in result.waits if each.cause != excused]
        student.warnings += result.warnings
    if result and result.score_so_far is not None:
        student.score, student.max_score = result.score_so_far, result.max_score
        student.final = not student.waits
        return
    cause = result.cause if result else NOTHING
    kind = "missing" if status is Status.MISSING else "unreadable"
    if student.doubt:
        student.waits.append(student.doubt)
    elif status in OUR_FAULTS:
        first = "Remove the cause, and run" if status is Status.GRADER_FAULT else "Run"
        student.waits.append(Wait(status, cause, f"{first} `banditbook grade {assignment}` again."))
    elif kind in count_as_zero and not student.waits:
        student.score, student.final = 0, True
        student.warnings.append(cause)
    else:
        step = (
            "Put any notebook that they send in a folder as STUDENT.ipynb, and grade that. "
            f'For zeros, set count_as_zero = ["{kind}"] under [assignments.{assignment}] in '
            "course.toml."
        )
        student.waits.append(Wait(kind, cause, step))
