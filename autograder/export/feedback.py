"""One self-contained page of feedback for each student.

A page is made from a student's results and their own work, so it holds no test, solution or secret.
"""

from functools import partial
from pathlib import Path

from autograder.course import Course
from autograder.course.files import write_atomically
from autograder.export.final_marks import Standings
from autograder.export.mathml import mathml, with_maths
from autograder.export.standing import Standing
from autograder.export.templates import template
from autograder.gradebook.marks import Marks
from autograder.gradebook.results import ProblemResult
from autograder.handins.handin import OUR_FAULTS
from autograder.marking.answers import WorkToMark
from autograder.marking.rendering import Renderer
from banditbook.checks import Verdict


def write_feedback(course: Course, marks: Marks, table: Standings) -> dict[str, Path]:
    """Writes a page for each hand-in, and returns them by key."""
    folder, answers = course.feedback(table.assignment), WorkToMark(course, marks)
    title, book_url = marks.grading.title, course.settings.book_url
    # A group has one page, which states its members' smallest penalty.
    ordered = sorted(table.students, key=lambda each: (bool(each.problems), -each.penalty))
    readers = {each.result.key: each for each in ordered if each.result and each.has_work}
    pages = {key: folder / f"{key}.html" for key in readers}
    for key, reader in readers.items():
        write_atomically(pages[key], _page(reader, answers, title, book_url).encode())
    for stale in set(folder.glob("*.html")) - set(pages.values()):
        stale.unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    return pages


def _page(reader: Standing, answers: WorkToMark, title: str, book_url: str | None) -> str:
    result, late = reader.result, reader.late
    assert result
    marks = result.score_so_far
    return template("feedback.html.j2").render(
        result=result,
        title=title,
        total=None if marks is None else max(0.0, marks - reader.penalty),
        is_final=reader.final or not (reader.problems or result.waits),
        points_off=reader.penalty,
        reason=late.outcome,
        # The cause of a fault is for the instructor: it may quote a test.
        is_ours=result.status in OUR_FAULTS,
        verdict_html=lambda verdict: Verdict.from_dict(verdict).html(book_url),
        answer_html=partial(_answer, answers),
        with_maths=with_maths,
    )


def _answer(answers: WorkToMark, problem: ProblemResult) -> str:
    """What a marker's mark or comment is about."""
    if not problem.seen or (problem.manual_score is None and not problem.comment):
        return ""
    question = answers.questions[problem.id]
    cells = answers.cells(question, problem.seen) or answers.strays(question, problem.seen)
    return Renderer(mathml).cells(cells)
