"""How fast is grading, against stock nbgrader and as the class grows?

python -m benchmarks.grading [ps2 ... | all] [--students 100] [--scale 200] [--blank-experiment]

Both graders get the same hand-ins and the same secret, and must give the same marks. Stock
nbgrader runs every cell, the experiment included, while we show markers the plot that the student
saved. `--blank-experiment` takes that difference away.
"""

import argparse
import ast
import base64
import io
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import nbformat
import numpy as np
from matplotlib.figure import Figure
from nbgrader.api import Gradebook

from autograder.course import Course
from autograder.gradebook.marks import read_results
from autograder.release import release
from autograder.samples import hand_in, model_answers, samples_for
from benchmarks.timing import print_table

COURSE = Course(Path(__file__).parents[1])
SHARE_WRONG = 0.2


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float  # The peak of the largest process.


# The kernel counts a parent's memory in its child's peak, so a small process starts each command.
LAUNCHER = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=sys.stderr).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(code)
"""


def run(folder: Path, *command: str | Path) -> Cost:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    with TemporaryFile("w+") as log:
        launch = [sys.executable, "-c", LAUNCHER, *command]
        done = subprocess.run(
            launch, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log
        )
        if done.returncode:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read()[-3000:]}")
    return Cost(time.perf_counter() - start, *map(float, done.stdout.split()))


def new_course(root: Path, assignment: str) -> Course:
    """Without our nbgrader_config.py, so that nbgrader's commands are the stock ones."""
    shutil.copytree(COURSE.source(assignment).parent, root / "assignments/source" / assignment)
    shutil.copytree(COURSE.problems, root / "assignments/problems")
    # Hints and the search for copies read the book, so a course without one would flatter us.
    shutil.copytree(COURSE.root / "book", root / "book")
    shutil.copy(COURSE.root / "_toc.yml", root)
    (root / "assignments/.secret").write_text("the benchmark's secret")
    return Course.at(root)


def saved_plot() -> nbformat.NotebookNode:
    figure, stream = Figure(), io.BytesIO()
    figure.subplots().plot(np.random.default_rng(0).random((200, 3)).cumsum(axis=0))
    figure.savefig(stream, format="png")
    picture = base64.b64encode(stream.getvalue()).decode()
    return nbformat.v4.new_output("display_data", {"image/png": picture})


def with_a_loop(code: str) -> str:
    """Its last function starts with a loop whose count is never raised."""
    start = ast.parse(code).body[-1]
    while isinstance(start, ast.ClassDef | ast.FunctionDef):
        start = start.body[-1 if isinstance(start, ast.ClassDef) else 0]
    lines, indent = code.split("\n"), " " * start.col_offset
    lines.insert(start.lineno - 1, f"{indent}k = 0\n{indent}while k < 3: z = np.zeros(k).sum()")
    return "\n".join(lines)


def make_class(
    course: Course,
    assignment: str,
    size: int,
    experiment: bool,
    wrong_share: float,
    looping: float,
    right: Mapping[str, list[str]] | None = None,
) -> None:
    """Honest work in several styles, some of it mistaken. A comment sets each one's apart."""
    rng, plot = random.Random(0), saved_plot()
    model, samples = model_answers(course.source(assignment)), samples_for(course, assignment)
    if "experiment" in model:  # The other graders run it, so a long one would flatter us.
        model["experiment"] = model["experiment"].replace("runs=100", "runs=10")
    for number in range(size):
        answers = {name: text for name, text in model.items() if experiment or name != "experiment"}
        for problem, each in samples.items():
            # In a kernel, the visible check would leave shared state behind for the hidden one.
            wrong = {n: c for n, c in each.wrong.items() if each.slips[n].hint != "shared-state"}
            correct = right[problem] if right else list(each.correct.values())
            choices = list(wrong.values()) if rng.random() < wrong_share else correct
            answers[problem] = f"# By student {number}\n{rng.choice(choices)}"
        if number < looping * size:
            problem = rng.choice(list(samples))
            answers[problem] = with_a_loop(model[problem])
        notebook = hand_in(course.release(assignment) / f"{assignment}.ipynb", answers)
        for cell in notebook.cells:
            if experiment and cell.metadata.nbgrader.grade_id == "experiment":
                cell.outputs = [plot]
        folder = course.submitted / f"student{number:04}" / assignment
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{assignment}.ipynb")


def grade_with_ours(
    root: Path,
    assignment: str,
    size: int,
    experiment: bool = True,
    wrong_share: float = SHARE_WRONG,
    looping: float = 0,
    right: Mapping[str, list[str]] | None = None,
) -> Cost:
    course = new_course(root, assignment)
    release(course, assignment)
    make_class(course, assignment, size, experiment, wrong_share, looping, right)
    return run(root, "banditbook", "grade", assignment)


def grade_with_stock(root: Path, assignment: str, ours: Course) -> Cost:
    course = new_course(root, assignment)
    shutil.copytree(ours.submitted, course.submitted)
    run(course.nbgrader_root, "nbgrader", "generate_assignment", assignment)
    grading = run(course.nbgrader_root, "nbgrader", "autograde", assignment)
    feedback = run(course.nbgrader_root, "nbgrader", "generate_feedback", assignment)
    with Gradebook(f"sqlite:///{course.gradebook}") as book:
        for result in read_results(ours, assignment):
            for problem in result.problems:
                mark = book.find_grade(problem.id, assignment, assignment, result.key).auto_score
                if not problem.manual and mark != problem.auto_score:
                    sys.exit(f"{result.key}, {problem.id}: {problem.auto_score}, but stock {mark}")
    peak = max(grading.megabytes, feedback.megabytes)
    return Cost(grading.wall + feedback.wall, grading.cpu + feedback.cpu, peak)


def grade_portably(root: Path, assignment: str, ours: Course) -> Cost:
    course = new_course(root, assignment)
    run(root, "banditbook", "release", assignment, "--portable")  # This takes the snapshot.
    shutil.copytree(ours.submitted, course.submitted)
    cost = run(root, "banditbook", "grade", assignment, "--portable")
    for there, here in zip(*(read_results(e, assignment) for e in (course, ours)), strict=True):
        if [p.auto_score for p in there.problems] != [p.auto_score for p in here.problems]:
            print(f"{here.key} has other marks in the portable sandbox, or marks that wait.")
    return cost


def ratios(theirs: Cost, ours: Cost) -> list[str]:
    pairs = [(theirs.wall, ours.wall), (theirs.cpu, ours.cpu)]
    return [text for a, b in pairs for text in (f"{a:.1f}", f"{b:.1f}", f"{a / b:.1f}×")]


def against_stock(assignments: list[str], size: int, experiment: bool, wrong: float) -> None:
    rows = []
    for assignment in assignments:
        with TemporaryDirectory() as scratch:
            course = Course(Path(scratch, "ours"))
            ours = grade_with_ours(course.root, assignment, size, experiment, wrong)
            portable = grade_portably(Path(scratch, "portable"), assignment, course)
            stock = grade_with_stock(Path(scratch, "stock"), assignment, course)
        rows.append([assignment, *ratios(stock, ours)])
        rows.append([f"{assignment} --portable", *ratios(stock, portable)])
    print(f"{size} hand-ins on {os.cpu_count()} cores, with equal marks. Times are in seconds.\n")
    print_table(["", "stock wall", "our wall", "faster", "stock CPU", "our CPU", "less"], rows)


def as_the_class_grows(assignment: str, size: int) -> None:
    costs = []
    for students in (size, 10 * size):
        with TemporaryDirectory() as scratch:
            costs.append(grade_with_ours(Path(scratch), assignment, students))
    small, large = (list(vars(cost).values()) for cost in costs)
    rows = [
        [size, *(f"{each:.1f}" for each in small)],
        [10 * size, *(f"{each:.1f}" for each in large)],
        ["ratio", *(f"{after / before:.2f}" for before, after in zip(small, large, strict=True))],
    ]
    print_table([f"{assignment} hand-ins", "wall (s)", "CPU (s)", "largest process (MB)"], rows)


def with_mistakes(assignment: str, size: int) -> None:
    rows = []
    classes: dict[str, tuple] = {
        "all right": (0, 0),
        "a fifth wrong": (SHARE_WRONG, 0),
        "a tenth loop": (0, 0.1),
    }
    if (blind := Path(__file__).with_name("blind") / f"right-{assignment}.json").exists():
        classes["all right, written blind"] = (0, 0, json.loads(blind.read_bytes()))
    for name, shares in classes.items():
        with TemporaryDirectory() as scratch:
            cost = grade_with_ours(Path(scratch), assignment, size, True, *shares)
        rows.append([name, f"{cost.wall:.1f}", f"{cost.cpu:.1f}"])
    print_table([f"{size} hand-ins of {assignment}", "wall (s)", "CPU (s)"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("assignments", nargs="*", default=["ps2"])
    parser.add_argument("--students", type=int, default=100, help="against stock; 0 skips it")
    parser.add_argument("--scale", type=int, default=200, help="against ten times it; 0 skips it")
    parser.add_argument("--wrong", type=float, default=SHARE_WRONG, help="share, against stock")
    parser.add_argument("--blank-experiment", action="store_true")
    parser.add_argument("--mistakes", type=int, default=100, help="by kind of class; 0 skips it")
    options = parser.parse_args()
    assignments = COURSE.assignments() if options.assignments == ["all"] else options.assignments
    if options.students:
        against_stock(assignments, options.students, not options.blank_experiment, options.wrong)
    if options.mistakes:
        with_mistakes(assignments[0], options.mistakes)
    if options.scale:
        as_the_class_grows(assignments[0], options.scale)


if __name__ == "__main__":
    main()
