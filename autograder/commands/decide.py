"""`banditbook decide`: one ruling for everyone whose mark waits for the same cause."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from autograder.commands.graded import enter, find_student, graded
from autograder.course import Course
from autograder.errors import CourseError
from autograder.export import write_results
from autograder.export.causes import causes
from autograder.export.final_marks import Standings, standings
from autograder.export.summary import cause_in_words
from autograder.gradebook.class_lists import OTHER_POINTS
from autograder.gradebook.events import Decision, Event
from autograder.gradebook.marks import Marks
from autograder.gradebook.waits import ABOUT_THE_QUESTION, UNDO


def list_causes(course: Course, assignment: str, course_option: str) -> str:
    with graded(course, assignment) as record:
        table = standings(Marks(record, course.settings), course.settings)
    return "\n\n".join(map(cause_in_words, causes(table, course_option))) or "No mark waits."


def decide(
    course: Course, assignment: str, cause: str, ruling: str, students: Sequence[str]
) -> Standings:
    if students and cause == OTHER_POINTS:
        raise CourseError(f"A ruling on {cause} is for the whole class: leave out --student.")
    with graded(course, assignment) as record:
        marks = Marks(record, course.settings)
        table = standings(marks, course.settings)
        chosen = [find_student(table.students, each) for each in students]
        # A question's mark belongs to whoever sent the work, and an LMS's cell to its row.
        ids = [each.student for each in chosen]
        ids += [each.result.student for each in chosen if each.result]
        ids += [each.person.id for each in chosen if each.person]
        decision = Decision(cause, ruling, list(dict.fromkeys(ids)), "")
        if ruling == UNDO:
            if all(each.cause != cause for each in marks.decisions):
                raise CourseError(f"There is no decision on {cause!r} to undo.")
            enter(course, record, [decision])
        else:
            enter(course, record, _events(table, decision, marks.decisions))
        return write_results(course, assignment)


def _events(table: Standings, decision: Decision, earlier: list[Decision]) -> list[Event]:
    name, cause = table.assignment, decision.cause
    waits = [
        wait
        for student, wait in table.causes.get(cause, [])
        if not decision.students or student.student in decision.students
    ]
    if not waits:
        undo = f" To change a ruling, first run `banditbook decide {name} {cause} {UNDO}`."
        raise CourseError(
            f"No {'such ' * bool(decision.students)}mark waits for {cause!r}. "
            f"`banditbook decide {name}` lists the causes."
            + undo
            * any(each.cause == cause for each in earlier)
        )
    rulings = [each for wait in waits for each in wait.rulings]
    if not rulings:
        raise CourseError(f"No ruling clears {cause!r}. {waits[0].step}")
    if decision.ruling not in {each.name for each in rulings}:
        names = ", ".join(dict.fromkeys(each.name for each in rulings))
        raise CourseError(f"{decision.ruling!r} is no ruling on {cause}: choose from {names}.")
    events = [event for each in rulings if each.name == decision.ruling for event in each.events]
    return events or _for_those_who_wait(table, decision) or [decision]


def _for_those_who_wait(table: Standings, decision: Decision) -> list[Event]:
    """A regrade may hold more answers for the same cause, which the instructor has not seen."""
    if decision.cause.startswith(ABOUT_THE_QUESTION):
        return []
    held = defaultdict(list)
    for result in (each.result for each in table.students if each.result):
        if not decision.students or result.student in decision.students:
            for problem in result.problems:
                if problem.wait and problem.wait.cause == decision.cause:
                    held[problem.id].append(result.student)
    return [replace(decision, students=ids, question=question) for question, ids in held.items()]
