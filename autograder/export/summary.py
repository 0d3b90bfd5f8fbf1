"""What the terminal shows after grading or exporting. The report has the rest."""

import os
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from tabulate import tabulate

from autograder.course import Course
from autograder.export import GRADES, REPORT
from autograder.export.causes import Cause, causes
from autograder.export.final_marks import Standings
from autograder.export.standing import Standing
from autograder.lms.tables import figure

MOST_ROWS = 12  # A larger class is only counted.
MOST_NAMED = 6
MOST_WARNINGS = 5


def summary(table: Standings, course: Course, course_option: str = "") -> str:
    counts = Counter("final" if each.final else each.status for each in table.students)
    tally = ", ".join(
        f"{count} {status.replace('_', ' ')}" for status, count in counts.most_common()
    )
    blocks = [f"{table.assignment}, {len(table.students)} students: {tally}."]
    if len(table.students) <= MOST_ROWS:
        rows = [
            [safe(e.student, 24), safe(e.name, 28), _score(e), _status(e)] for e in table.students
        ]
        blocks.append(tabulate(rows, ["student", "name", "score", "status"], disable_numparse=True))
    blocks += [cause_in_words(each) for each in causes(table, course_option)]
    blocks.append(
        "\n".join(_changes(table) + _warnings(table) + [safe(note, 400) for note in table.notes])
    )
    return "\n\n".join(filter(None, [*blocks, _files(table, course), table.withheld]))


def cause_in_words(cause: Cause) -> str:
    why = cause.why if cause.is_shared else f"{cause.students[0].student}: {cause.why}"
    lines = [safe(why, 400), *filter(None, [cause.step])]
    lines += [f"`{command}` {effect}." for command, effect in cause.rulings.items()]
    heading = f"Waiting, {safe(cause.name, 60)}: {_named(cause.students)}"
    return "\n".join([heading, textwrap.indent("\n".join(lines), "  ")])


def _changes(table: Standings) -> list[str]:
    changes = [
        f"{safe(each.student, 24)} from {each.earlier_mark} to {each.upload}"
        for each in table.students
        if each.upload and each.earlier_mark not in (None, each.upload)
    ]
    more = f", and {len(changes) - MOST_ROWS} more" * (len(changes) > MOST_ROWS)
    return [f"The upload changes {'; '.join(changes[:MOST_ROWS])}{more}."] if changes else []


def _warnings(table: Standings) -> list[str]:
    warned = defaultdict(list)
    for student in table.students:
        for warning in student.warnings:
            warned[warning].append(student)
    commonest = sorted(warned, key=lambda warning: -len(warned[warning]))
    lines = [f"{_named(warned[each])}: {safe(each, 300)}" for each in commonest[:MOST_WARNINGS]]
    more = len(commonest) - MOST_WARNINGS
    return lines + [f"The report has {more} more such notes."] * (more > 0)


def _files(table: Standings, course: Course) -> str:
    folder = course.results(table.assignment)
    upload, feedback = course.upload_files(table.assignment)
    files = [
        ("Open", folder / REPORT, "who needs attention, and what to teach again"),
        ("Marks", folder / GRADES, ""),
    ]
    if (roster := table.roster) and not table.withheld:
        marks = f"{table.uploaded} of {len(roster.people)} marks"
        target = f"{roster.lms.name}'s {roster.heading!r}, out of {figure(roster.points)}"
        there = sum(bool(each.mark and not each.upload) for each in table.students)
        files.append(
            ("Upload", upload, f"{marks} for {target}" + f"; it has {there} more" * bool(there))
        )
    files.append(("Feedback", feedback, "final marks only; every page is in feedback/"))
    return tabulate([(label, shown(path), what) for label, path, what in files], tablefmt="plain")


def shown(path: Path) -> str:
    """`path` as it is shortest to type."""
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def _named(students: list[Standing]) -> str:
    more = len(students) - MOST_NAMED
    return ", ".join(safe(e.student, 24) for e in students[:MOST_NAMED]) + f" and {more} more" * (
        more > 0
    )


def _score(each: Standing) -> str:
    return "" if each.score is None else f"{figure(each.score)} / {figure(each.max_score)}"


def _status(each: Standing) -> str:
    penalty = f", {figure(each.penalty)} off" if each.penalty else ""
    return each.status + (f" ({each.late.reason}{penalty})" if each.late.reason else "")


def safe(text: str, width: int) -> str:
    """Students chose this text, and a control character could rewrite the screen."""
    text = "".join(char if char.isprintable() else " " for char in text)
    return text if len(text) <= width else text[: width - 1] + "…"
