"""How long does each command keep an instructor waiting?

python -m benchmarks.commands [--students 30 600] [--assignment ps2] [--keep DIR]

Each is run once, as typed, and its processes' CPU time is added up. The class comes from a made-up
Canvas on this computer, and no two students have the same code or written answers.
"""

import argparse
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from autograder.course import Course
from benchmarks.grading import SHARE_WRONG, make_class, new_course, run
from benchmarks.timing import print_table
from tests.course.courses import first_course
from tests.marking.classes import packet_data
from tests.term.canvas import TOKEN, Canvas, serving

BANDITBOOK = Path(sys.executable).with_name("banditbook")
WITHOUT_A_CLASS = [
    *(f"release {name}" for name in ("ps2", "ps6", "ps7")),
    *(f"gradescope {name}" for name in ("ps2", "ps7")),
    "exam",
    "exam optimism exp3.2",
    "quiz",
    *(f"quiz {name} --count {n}" for name in ("ps2.ucb", "ps6.linucb") for n in (30, 300)),
    "renumber ps2",
    "assemble midterm ps1.greedy ps2.ucb ps2.elimination_proof",
    "samples ps2.ucb",
    "new-term ../next",
    "upgrade",
]
MARKERS = ("ana", "bo", "cy")
FIRST_ID = 1001


def timed(folder: Path, command: str) -> str:
    return f"{run(folder, BANDITBOOK, *command.split()).cpu:.1f} s"


def without_a_class(root: Path) -> list[list[str]]:
    rows = [["init", timed(root, "init course")]]
    (root / "course/assignments/.secret").write_text("the benchmark's secret")
    rows += [[command, timed(root / "course", command)] for command in WITHOUT_A_CLASS]
    return [*rows, ["upgrade, from 0.1.0", timed(first_course(root / "old"), "upgrade")]]


def on_canvas(course: Course, assignment: str, size: int) -> Canvas:
    make_class(course, assignment, size, True, SHARE_WRONG, 0)
    canvas = Canvas({FIRST_ID + number: f"Otter{number}" for number in range(size)}, page=100)
    canvas.task["name"] = assignment
    return canvas


def submit_all(course: Course, canvas: Canvas) -> None:
    for student, path in enumerate(sorted(course.submitted.glob("*/*/*.ipynb")), FIRST_ID):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown" and cell.metadata.nbgrader.solution:
                cell.source = f"Answer {student}. {cell.source}"
        canvas.submit(student, 70000 + student, notebook, name=path.name)


def marks_file(course: Course, assignment: str, marker: str) -> str:
    """As the marker's packet would save it, with a mark and a comment on every answer."""
    data = packet_data(course.results(assignment) / "packets" / f"{marker}.html")
    given = {"kind": "mark", "score": 1, "items": [], "comment": "Why?", "sitting": "one"}
    changes = [
        given | {"key": row["key"], "base": row["base"], "by": marker, "serial": serial}
        for serial, row in enumerate(data["packet"]["answers"], 1)
    ]
    head = {"banditbook_marks": 1, "book": data["book"], "assignment": assignment, "marker": marker}
    (course.root / f"{marker}.json").write_text(json.dumps(head | {"changes": changes}))
    return f"{marker}.json"


def with_a_class(root: Path, assignment: str, size: int) -> dict[str, str]:
    course = new_course(root, assignment)
    timed(root, f"release {assignment}")
    canvas = on_canvas(course, assignment, size)
    with serving(canvas.answer, []) as canvas.url, serving(canvas.stored, []) as canvas.store:
        submit_all(course, canvas)
        (root / "course.toml").write_text(f'canvas_url = "{canvas.url}/courses/7"')
        os.environ["CANVAS_TOKEN"] = TOKEN
        times = {
            what: timed(root, f"fetch {assignment}")
            for what in ("fetch, which grades everyone", "fetch, with nothing new")
        }
    times["packets"] = timed(root, f"packets {assignment} --markers {','.join(MARKERS)}")
    files = " ".join(marks_file(course, assignment, marker) for marker in MARKERS)
    for command in (
        f"merge {assignment} {files}",
        f"export {assignment}",
        f"decide {assignment}",
        f"explain {assignment} {FIRST_ID}",
        f"choose {assignment} {FIRST_ID}",
        "totals",
    ):
        times[command.split()[0]] = timed(root, command)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="*", default=[30, 600])
    parser.add_argument("--assignment", default="ps2")
    parser.add_argument("--keep", type=Path, help="a new folder for the courses, to profile them")
    chosen = parser.parse_args()
    with TemporaryDirectory() as scratch:
        root = (chosen.keep or Path(scratch)).resolve()
        root.mkdir(exist_ok=True)
        print_table(["Command", "CPU"], without_a_class(root))
        sizes = {
            n: with_a_class(root / f"class-{n}", chosen.assignment, n) for n in chosen.students
        }
    if sizes:
        rows = [[what, *(each[what] for each in sizes.values())] for what in sizes[min(sizes)]]
        print_table([f"On {chosen.assignment}", *(f"{n} students" for n in sizes)], rows)


if __name__ == "__main__":
    main()
