"""python -m benchmarks.copies [--students 200] [--classes 10] [--scale 2000] [--tuning]

The hand-ins are notebooks in a course's record, and are compared as an export compares them. Their
code is not run, since the comparison does not depend on it.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from autograder.course import Course
from autograder.export.final_marks import standings
from autograder.export.similar import Similar, similar
from autograder.gradebook.database import transaction
from autograder.gradebook.events import Grading, Judgement, Receipt
from autograder.gradebook.marks import Marks
from autograder.gradebook.record import open_record
from autograder.gradebook.releases import record_release, store_sources
from autograder.grading import take_in
from autograder.handins import from_folder
from autograder.notebook.assignment import Assignment
from autograder.samples import model_answers
from benchmarks.copies.classes import EXTENTS, Copy, made_up_class
from benchmarks.copies.disguises import HELD_OUT, TUNING
from benchmarks.grading import COURSE, new_course, saved_plot
from benchmarks.timing import print_table


def enter_class(course: Course, work: dict[str, dict[str, str]]) -> None:
    assignment = Assignment.read(course, "ps2")
    record_release(course, assignment, {})
    notebook, slots = nbformat.read(course.source("ps2"), 4), assignment.outlines[0].slots
    folder = course.root / "sent"
    folder.mkdir()
    next(each for each in notebook.cells if each.cell_type == "code").outputs = [saved_plot()]
    for student, answers in work.items():
        for cell, slot in zip(notebook.cells, slots, strict=True):
            cell.source = answers.get(slot.label.removesuffix("_answer")) if slot.is_answer else ""
            cell.source = cell.source or slot.released
        (folder / f"{student}.ipynb").write_text(json.dumps(notebook))
    take_in(course, "ps2", from_folder(folder))
    with open_record(course, "ps2") as record, transaction(record.db):
        record.add(Grading("", store_sources(record, assignment), "", assignment.questions))
        record.add(*(Judgement(e.judged_as, "", work=e.content) for e in record.all(Receipt)))


def compare(work: dict[str, dict[str, str]]) -> tuple[Similar, list[float]]:
    """What the report shows, and the CPU seconds that it takes the first and the second time."""
    with TemporaryDirectory() as root:
        course, seconds = new_course(Path(root), "ps2"), []
        enter_class(course, work)
        with open_record(course, "ps2") as record:
            marks = Marks(record, course.settings)
            table = standings(marks, course.settings)
            for _ in range(2):
                start = time.process_time()
                found = similar(course, marks, table)
                seconds.append(time.process_time() - start)
    return found, seconds


def score(found: Similar, copies: list[Copy]) -> tuple[list[Copy], int]:
    """The copies that were found, and the number of false pairs."""
    shown = {
        frozenset(
            [each.student.student, None if isinstance(each.other, str) else each.other.student]
        )
        for each in found.between + found.to_sources
    }
    true = {frozenset([each.copier, each.original]): each for each in copies}
    # Two who copy the model answers do have the same text.
    from_model = {each.copier for each in copies if each.original is None}
    false = [pair for pair in shown - set(true) if not pair <= from_model]
    return [true[pair] for pair in shown & set(true)], len(false)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--classes", type=int, default=10)
    parser.add_argument("--scale", type=int, default=2000)
    parser.add_argument("--tuning", action="store_true", help="the disguises that were tuned to")
    options = parser.parse_args()
    disguises, first = (TUNING, 0) if options.tuning else (HELD_OUT, 5000)
    model = model_answers(COURSE.source("ps2"))

    rows, made, caught = [], Counter[str](), Counter[str]()
    sizes = [options.students] * options.classes + [options.scale] * bool(options.scale)
    for number, size in enumerate(sizes):
        work, copies = made_up_class(
            size, first + number, model, disguises[number % len(disguises)]
        )
        found, seconds = compare(work)
        hits, false = score(found, copies)
        if number < options.classes:
            made.update(each.extent for each in copies)
            caught.update(each.extent for each in hits)
        rows.append(
            [size, f"{len(hits)} of {len(copies)}", false, *(f"{e:.2f} s" for e in seconds)]
        )
    print_table(["Students", "Copies found", "False pairs", "CPU", "CPU, again"], rows)
    print_table(["Copied", "Found"], [[e, f"{caught[e]} of {made[e]}"] for e in EXTENTS])


if __name__ == "__main__":
    main()
