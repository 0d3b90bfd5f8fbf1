"""Shuffle, repeat and kill a week's commands: no upload ever holds a wrong or undone mark."""

import multiprocessing
import os
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbgrader.api import MissingEntry

from autograder.course.settings import AssignmentSettings, LatePolicy, Settings
from autograder.gradebook.record import Record
from tests.gradebook.records import add, add_class_list, new_record, result, standings_now
from tests.gradebook.weeks import (
    RESULTS,
    class_list,
    download,
    email,
    half,
    mark,
    right,
    run,
    upload,
)
from tests.grading.courses import ESSAY

# 11 resubmits. 12 and 13, who is late, send fixes by email. 14 is excused later, and 15's mark is
# raised in Canvas. 16 has a written answer.
WEEK = {
    "grade sums old.zip --gradebook old.csv": set(),
    "grade sums old.zip": set(),
    "grade sums new.zip": {11},
    "grade sums new.zip --gradebook fresh.csv": {11, 14, 15},
    "grade sums emailed": {12, 13},
    "export sums --gradebook fresh.csv": {14, 15},
    "export sums": set(),
}
BEFORE = {11: {2}, 12: {2}, 13: {1.6, 5}, 14: {5}, 15: {2}, 16: set()}
AFTER = {11: {5}, 12: {5}, 13: {4}, 14: set(), 15: set(), 16: {9}}


def write_the_week():
    same = [(12, 2, half()), (13, 3, half(), "LATE"), (14, 4, right()), (15, 5, half())]
    same.append((16, 6, right(why=ESSAY)))
    download("old.zip", (11, 11, half()), *same)
    download("new.zip", (11, 99, right()), *same)
    email("emailed", u12=right(), **{"13": right()})
    class_list("old.csv")
    class_list("fresh.csv", {14: "EX", 15: "8.00"})


def run_until_killed(command, steps):
    """Dies at the given one of its writes, to the record or to a file."""
    left = iter(range(steps, -1, -1))

    def fatal(write):
        def written(*arguments, **options):
            outcome = write(*arguments, **options)
            if not next(left, 1) and os.getpid() == me:
                os.kill(me, signal.SIGKILL)
            return outcome

        return written

    me = os.getpid()
    Record.add, Path.replace, Path.unlink = map(fatal, (Record.add, Path.replace, Path.unlink))
    with suppress(AssertionError):  # Such as an export before anything is graded.
        run(command)


@pytest.mark.skipif(
    sys.platform != "linux", reason="Windows cannot fork, and on macOS it is unsafe"
)
@pytest.mark.parametrize("seed", range(int(os.environ.get("WEEKS", 3))))
def test_a_week_in_any_order(course, seed):
    rng = random.Random(seed)
    write_the_week()
    news, started, has_zip = set(), set(), False  # Whose news has been given, and perhaps given.
    for command in rng.sample([*WEEK, *rng.sample(list(WEEK), 3)], 10):
        started |= WEEK[command]
        if rng.random() < 0.4:
            arguments = (command, rng.randrange(12))
            (
                process := multiprocessing.get_context("fork").Process(
                    target=run_until_killed, args=arguments
                )
            ).start()
            process.join()
        else:
            with suppress(AssertionError):  # An export is refused, or unfinished, after a kill.
                run(command)
                news, has_zip = news | WEEK[command], has_zip or "zip" in command
        for student, score in upload().items() if (RESULTS / "lms-upload.csv").exists() else ():
            may_be = AFTER[student] if student in started else set()
            if student not in news or (student == 13 and not has_zip):
                may_be = may_be | BEFORE[student]
            assert score in may_be, (command, student)
            if score in AFTER[student]:
                news.add(student)  # From here on, the old mark would be an undoing.
        with suppress(MissingEntry):
            mark("16", why=4, plot=0)
            started.add(16)

    for command in WEEK:
        run(command)
    mark("16", why=4, plot=0)
    if "unknown-order" in run("export sums"):
        run("decide sums unknown-order by-hand")
    assert upload() == {11: 5, 12: 5, 13: 4, 16: 9}


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12), st.booleans())
def test_the_newest_upload_counts_in_whatever_order_they_are_seen(uploads, is_canvas):
    record = new_record()
    for number in uploads:
        stamp = {"source": "nbgrader collect", "time": f"2027-02-0{number + 1}T09:00Z"}
        if is_canvas:
            stamp = {"source": "Canvas", "attachment": number + 1}
        add(record, result("11", code=number), **stamp)
    [student] = standings_now(record).students
    assert (student.final, student.score) == (True, max(uploads) + 4)


def worksheet(day):
    return (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
        f'Participant 71,Sample Otter,Submitted - late,,10,"{day} February 2027, 9:00 AM"'
    )


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 4)), min_size=1, max_size=5))
def test_moodle_downloads_with_the_wrong_worksheets_never_give_an_older_mark(downloads):
    """The student hands in on days 1 to 4. Each download is right at least once."""
    record = new_record()
    days = sorted({day for day, _ in downloads})
    for day, listed in [*downloads, *zip(days, days, strict=True)]:
        file = add_class_list(record, worksheet(listed)) if listed else ""
        add(record, result("71", code=day), source="Moodle", class_list=file)
    late = LatePolicy(percent_per_day=10)
    own = {"ps2": AssignmentSettings(due="2027-02-01T12:00Z")}
    [student] = standings_now(record, Settings(late=late, assignments=own)).students
    assert student.final or any(day != listed for day, listed in downloads)
    if student.final:
        assert student.score == pytest.approx((days[-1] + 4) * (1 - (days[-1] - 1) / 10))
