"""`banditbook grade`: from a download to the results."""

from collections.abc import Callable
from pathlib import Path

from autograder.commands.regrading import regrading
from autograder.course import Course
from autograder.export import write_new_results
from autograder.export.final_marks import Standings
from autograder.grading import judge_all, take_in_download


def grade(
    course: Course,
    assignment: str,
    path: Path | None,
    gradebook: Path | None,
    sandbox: bool,
    warn: Callable[[str], None],
) -> Standings:
    """Grades `path`, or what nbgrader collected, and anything earlier that the tests now affect."""
    with regrading(course, assignment, warn):
        for stray in take_in_download(course, assignment, path, gradebook):
            warn(f"Not graded, since its name gives no student: {stray!r}")
        judge_all(course, assignment, course.settings.limits, sandbox)
        return write_new_results(course, assignment)
