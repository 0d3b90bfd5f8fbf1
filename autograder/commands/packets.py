"""`banditbook packets`: each marker's share of the written answers, as one file."""

import re

from tabulate import tabulate

from autograder.commands.graded import graded
from autograder.course import Course
from autograder.course.files import write_atomically
from autograder.course.words import counted
from autograder.errors import CourseError
from autograder.export.summary import shown
from autograder.gradebook.database import transaction
from autograder.gradebook.events import Packets
from autograder.gradebook.marks import Marks
from autograder.gradebook.rubrics import take_in_rubrics
from autograder.marking.answers import WorkToMark
from autograder.marking.packets import divide, packet
from autograder.marking.plots import draw_missing_plots
from autograder.marking.sheet import guide_rows
from autograder.notebook.assignment import Assignment


def packets(course: Course, name: str, typed: str, by: str) -> str:
    markers, source = _markers(typed), Assignment.read(course, name)
    told, folder = guide_rows(source), course.results(name) / "packets"
    draw_missing_plots(course, name, course.settings.limits)
    with graded(course, name) as record:
        take_in_rubrics(record, source)
        marks = Marks(record, course.settings)
        division = divide(marks, WorkToMark(course, marks), markers, by)
        keys = {marker: [row["key"] for row in rows] for marker, rows in division.shares.items()}
        with transaction(record.db):
            record.add(Packets(by, keys))
        for old in folder.glob("*.html"):
            old.unlink()
        for marker in filter(keys.get, markers):
            write_atomically(folder / f"{marker}.html", packet(marks, told, division, marker))
    rows = [
        [shown(folder / f"{marker}.html") if own else marker, counted(len(own), "answer")]
        + [", ".join(dict.fromkeys(row["question"] for row in own))]
        for marker, own in division.shares.items()
    ]
    lines = [tabulate(rows, tablefmt="plain", disable_numparse=True), ""]
    if any(keys.values()):
        lines.append("Send each marker their own file, privately: it has the model answers.")
        lines.append(f"Take in the files that they save with `banditbook merge {name} FILE...`.")
    else:
        lines = ["No written answer is left for a packet."]
    if division.kept_back:
        kept_back = counted(division.kept_back, "answer")
        lines.append(
            f"In no packet: {kept_back} that may be in a PDF or another file, "
            f"or with a name in a comment. Use `banditbook mark {name}`."
        )
    return "\n".join(lines)


def _markers(typed: str) -> list[str]:
    markers = [each.strip() for each in typed.split(",") if each.strip()]
    for each in markers or [""]:
        if not re.fullmatch(r"\w[\w .'-]{0,39}", each):
            raise CourseError(
                f"{each!r} cannot name a marker's file. Use letters and digits, with commas "
                "between the markers: --markers ana,bo"
            )
    if len({each.casefold() for each in markers}) < len(markers):
        raise CourseError("Two markers have the same name: give each their own.")
    return markers
