"""Writes an assignment's results: marks, upload file, feedback and report."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from autograder.course import Course
from autograder.course.files import write_atomically
from autograder.export.feedback import write_feedback
from autograder.export.feedback_zip import feedback_zip
from autograder.export.final_marks import Standings, standings
from autograder.export.report import report
from autograder.export.similar import prepare_similar, similar
from autograder.export.term import Term
from autograder.gradebook.database import transaction
from autograder.gradebook.events import Exported
from autograder.gradebook.record import Record, open_record
from autograder.grading.processes import meanwhile
from autograder.lms.tables import Dialect, as_text, figure
from autograder.marking.pages import sync_nbgrader

GRADES = "grades.csv"
REPORT = "report.html"


def write_new_results(course: Course, assignment: str) -> Standings:
    """For hand-ins that were just judged. The caller does not have the gradebook open."""
    with meanwhile(partial(prepare_similar, course, assignment)) as wait:
        return write_results(course, assignment, wait)


def write_results(
    course: Course, assignment: str, before_copies: Callable[[], None] = lambda: None
) -> Standings:
    """The caller has sole use of the assignment."""
    settings = course.settings
    with open_record(course, assignment) as record:
        marks = sync_nbgrader(course, record)
        term = Term(record.db, settings)
        table = standings(marks, settings, term)
        # If this run stops halfway, it must leave no old file to be taken for a new one.
        course.withdraw_upload(assignment)
        _note_changes(record, table)
        table.notes.extend(_outdate_later_results(course, term, assignment))
        pages = write_feedback(course, marks, table)
        _write_marks(course, table, pages)
        # Last, so that the search for copies, which is only advice, can never hold up the marks.
        before_copies()
        page = report(table, settings, similar(course, marks, table))
    write_atomically(course.results(assignment) / REPORT, page.encode())
    return table


def _write_marks(course: Course, table: Standings, pages: dict[str, Path]) -> None:
    upload, feedback = course.upload_files(table.assignment)
    write_atomically(course.results(table.assignment) / GRADES, _grades(table))
    write_atomically(feedback, feedback_zip(_final_pages(table, pages)))
    if table.roster and not table.withheld:
        rows = {
            each.person.id: each.upload for each in table.students if each.person and each.upload
        }
        write_atomically(upload, table.roster.filled_in(rows))


def _note_changes(record: Record, table: Standings) -> None:
    """Before any file is written, so that no mark can reach the LMS and not be known for ours."""
    with transaction(record.db):
        record.add(*_changes(record, table))


def _changes(record: Record, table: Standings) -> list[Exported]:
    last = {(each.student, each.row): each for each in record.all(Exported)}
    now = [
        Exported(
            each.student,
            each.status,
            each.score,
            each.person.id if each.person else None,
            each.mark,
            table.roster.points if table.roster and each.mark else None,
            each.given_time.isoformat() if each.given_time else None,
        )
        for each in table.students
    ]
    return [each for each in now if each != last.get((each.student, each.row))]


def _outdate_later_results(course: Course, term: Term, assignment: str) -> Iterator[str]:
    """Slip days that are spent or freed here move the marks of assignments that are due later."""
    for later in term.later_than(assignment):
        marks = later.marks
        table, name = standings(marks, term.settings, term), marks.record.assignment
        late = {each.student for each in table.students if each.late.reason}
        if moved := [e.student for e in _changes(marks.record, table) if e.student in late]:
            course.withdraw_upload(name)
            yield (
                f"Run `banditbook export {name}` and upload it again. Its late marks depend on "
                f"the slip days spent here, and have changed for: {', '.join(moved)}."
            )


def _grades(table: Standings) -> bytes:
    rows = [["student", "status", "score", "max_score", *map(as_text, table.problems)]]
    for each in table.students:
        marks = {problem.id: problem.score for problem in each.problems if not problem.is_dropped}
        numbers = [each.score, each.max_score, *map(marks.get, table.problems)]
        rows.append([as_text(each.student), each.status, *map(figure, numbers)])
    return Dialect().write(rows)


def _final_pages(table: Standings, pages: dict[str, Path]) -> dict[str, Path]:
    """By their names in the zip. Canvas keeps every page that it is sent, so none is sent early."""
    results = [each.result for each in table.students if each.result]
    is_from_lms = any(each.feedback_name for each in results)
    readers = [e for e in table.students if e.result and (e.waits or not e.final)]
    held = {each.result.key for each in readers if each.result and each.status != "excused"}
    final = {each.result.key for each in table.students if each.result and each.final}
    return {
        name: pages[each.key]
        for each in results
        if each.key in pages and each.key in final and each.key not in held
        if (name := each.feedback_name if is_from_lms else pages[each.key].name)
    }
