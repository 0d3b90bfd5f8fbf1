"""The command line on the tiny assignment `sums`, in a class on Canvas. Marks are out of 10."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from nbgrader.api import Gradebook

from autograder.cli import main
from autograder.course import Course
from autograder.release import release
from tests.grading.courses import CODE, DOUBLE, answered, empty_course, save, zipped
from tests.instructor.files import rows, uploaded

RESULTS = Path("assignments/results/sums")
NAMES = dict(zip(range(11, 17), ["Otter", "Heron", "Ibis", "Koala", "Lemur", "Newt"], strict=True))


@pytest.fixture(scope="session")
def released_sums(tmp_path_factory):
    course = empty_course(tmp_path_factory.mktemp("sums"))
    release(course, "sums")
    return course


@pytest.fixture
def course(released_sums, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(released_sums.root, tmp_path / "course"))
    Path("course.toml").write_text("late.flagged_percent = 20\n")
    return Course.at(Path())


def right(**more):
    """It earns 5."""
    return answered(**CODE | more)


def half(**more):
    """It earns 2."""
    return answered(double_answer=DOUBLE, **more)


def run(command, code=0):
    done = CliRunner().invoke(main, command, catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def grade(path, gradebook=None, code=0):
    options = ["--gradebook", str(gradebook)] if gradebook else []
    return run(["grade", "sums", str(path), *options], code)


def class_list(name, cells=None, names=NAMES, column=502):
    lines = [f"Student,ID,SIS Login ID,Section,Sums ({column})", "    Points Possible,,,,10.00"]
    for number, animal in names.items():
        lines.append(f'"{animal}, Sample",{number},u{number},A,{(cells or {}).get(number, "")}')
    return save("\n".join(lines).encode(), Path(name))


def export_with(name, cells, change=("", "")):
    file = class_list(name, cells)
    file.write_text(file.read_text().replace(*change))
    return run(f"export sums --gradebook {file}")


def download(name, *uploads, names=NAMES):
    """Each upload is a student, an attachment's number, a notebook, and perhaps "LATE"."""
    files = {
        "_".join([f"{names[student].lower()}sample", *late, f"{student}_{number}_sums.ipynb"]): sent
        for student, number, sent, *late in uploads
    }
    return save(zipped(files), Path(name))


def email(folder, **notebooks):
    for student, notebook in notebooks.items():
        save(notebook, Path(folder, f"{student}.ipynb"))
    return folder


def mark(student, **scores):
    """As the formgrader does it."""
    with Gradebook("sqlite:///assignments/gradebook.db") as book:
        for problem, score in scores.items():
            given = book.find_grade(problem, "sums", "sums", student)
            given.manual_score, given.needs_manual_grade = score, False
        book.db.commit()


def upload():
    marks = uploaded((RESULTS / "lms-upload.csv").read_bytes())
    return {int(student): float(mark) for student, mark in marks.items()}


def statuses():
    return {row[0]: row[1] for row in rows((RESULTS / "grades.csv").read_bytes())[1:]}
