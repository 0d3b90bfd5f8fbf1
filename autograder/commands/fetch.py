"""`banditbook fetch`: from Canvas to the results."""

import os
import sys
from contextlib import closing
from functools import partial

from autograder.commands.regrading import regrading
from autograder.course import Course
from autograder.errors import CourseError
from autograder.export import write_new_results
from autograder.export.final_marks import Standings
from autograder.fetching.api import look
from autograder.fetching.connection import TOKEN, Connection
from autograder.fetching.hand_ins import new_hand_ins
from autograder.gradebook.events import Receipt
from autograder.gradebook.record import open_record
from autograder.grading import judge_all
from autograder.grading.intake import FetchIntake, scratch_folder


def fetch(course: Course, assignment: str, sandbox: bool) -> tuple[Standings, list[str]]:
    """Returns the results, and the students whose files did not come whole."""
    # Taken out of the environment, so that no process that we start inherits it.
    token = os.environ.pop(TOKEN, "")
    with regrading(course, assignment, partial(print, file=sys.stderr)):
        broken = _take_in(course, assignment, token)
        judge_all(course, assignment, course.settings.limits, sandbox)
        return write_new_results(course, assignment), broken


def _take_in(course: Course, assignment: str, token: str) -> list[str]:
    settings = course.settings
    with closing(Connection(settings.canvas_url, token)) as canvas:
        seen = look(canvas, assignment, settings.assignment(assignment).column)
        with (
            open_record(course, assignment) as record,
            scratch_folder(course, assignment) as folder,
        ):
            intake = FetchIntake(course, record, seen)
            hand_ins, broken = new_hand_ins(canvas, seen, intake.known(), folder)
            if not (hand_ins or record.last(Receipt)):
                why = "No hand-in could be downloaded" if broken else "Nobody has handed in"
                raise CourseError(f"{why} for {seen.task.name!r}. Fetch again later.")
            intake.enter(hand_ins)
    return broken
