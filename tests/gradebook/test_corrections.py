"""The source changes after release. Each student is judged on what they were given."""

from copy import deepcopy
from pathlib import Path

import nbformat
import pytest

from autograder.notebook.changes import Changes
from autograder.notebook.outline import Outline
from tests.gradebook.weeks import (
    RESULTS,
    class_list,
    download,
    grade,
    half,
    mark,
    right,
    run,
    statuses,
    upload,
)
from tests.grading.courses import (
    ESSAY,
    answered,
    as_bytes,
    cell,
    coding_problem,
    edit_source,
    insert_after,
    place,
    save,
    source_notebook,
    without_metadata,
)

HALF = "def half(x):\n    return x / 2"


def add_half(notebook):
    insert_after(notebook, "square", *coding_problem("half", "x / 2", "assert half(4) == 2", 10))


def replace(old, new, *labels):
    def change(notebook):
        for label in labels:
            assert old in cell(notebook, label).source
            cell(notebook, label).source = cell(notebook, label).source.replace(old, new)

    return change


def relabel(notebook):
    for label in ("square_statement", "square_answer", "square"):
        cell(notebook, label).metadata.nbgrader.grade_id = label.replace("square", "sq")


rename = replace("square", "squared", "square_statement", "square_answer", "square")
reword = replace("Write", "Please write", "square_statement")
tighten = replace("(-3) == 9", "(-4) == 16", "square")
cube = [replace("x * x", "x**3", "square_answer"), replace("== 9", "== -27", "square"), reword]


def new_copy(course, **answers):
    notebook = nbformat.read(course.release("sums") / "sums.ipynb", as_version=4)
    for label, text in answers.items():
        cell(notebook, label).source = text
    return notebook


def grade_class(*notebooks):
    sent = [(number, number, each) for number, each in enumerate(notebooks, 11)]
    return grade(download("a.zip", *sent), class_list("a.csv"))


def test_a_new_question_waits_for_one_decision(course):
    edit_source(course, add_half)
    assert "“The half” is new" in run("release sums")
    later = [new_copy(course, half_answer=HALF), new_copy(course)]
    said = grade_class(right(), without_metadata(half()), *later)
    assert upload() == {13: 5, 14: 0} and "Waiting, added-half: 11, 12" in said
    page = (RESULTS / "feedback/11.html").read_text()
    assert "lacked this question" in page and "deleted" not in page and "not define" not in page
    # Out of 20, with 10 for the new question, and then scaled to Canvas's 10.
    for ruling, marks in {"full": [7.5, 6], "drop": [5, 2], "as-is": [2.5, 1]}.items():
        run(f"decide sums added-half {ruling}")
        assert upload() == dict(zip(range(11, 15), [*marks, 5, 0], strict=True))
        run("decide sums added-half undo")
    assert statuses()["11"] == "needs_decision"
    run("decide sums added-half full --student u12")
    mark("11", half=4)
    run("export sums")
    assert upload() == {11: 4.5, 12: 6, 13: 5, 14: 0}


def test_a_stamp_cannot_make_a_question_unasked(course):
    edit_source(course, add_half)
    run("release sums")
    forged = new_copy(course, double_answer="def double(x): return 2 * x")
    forged.metadata.banditbook = answered().metadata.banditbook
    grade_class(forged)
    assert upload() == {11: 1}


def test_a_notebook_from_a_release_that_nobody_recorded(course):
    course.gradebook.unlink()
    edit_source(course, add_half)
    assert "Waiting, added-half: 11" in grade_class(right())


@pytest.mark.parametrize("changes", [[rename], [rename, relabel]], ids=["name", "name and ids"])
def test_a_renamed_answer_is_judged_on_the_name_that_was_given(course, changes):
    for change in changes:
        edit_source(course, change)
    assert "square is now called squared" in run("release sums")
    wrong = half(square_answer="def square(x):\n    return x")
    heard_of_it = half(square_answer="def squared(x):\n    return x * x")
    grade_class(right(), without_metadata(right()), wrong, heard_of_it)
    assert upload() == {11: 5, 12: 5, 13: 2, 14: 5}
    assert "deleted" not in (RESULTS / "feedback/11.html").read_text()


def test_a_question_that_now_asks_for_something_else_costs_nothing_unasked(course):
    for change in cube:
        edit_source(course, change)
    assert "asks for something else" in run("release sums")
    grade_class(right(), new_copy(course, square_answer="def square(x): return x * x"))
    assert upload() == {12: 0}
    run("decide sums changed-square full")
    assert upload() == {11: 5, 12: 0}


def test_marks_for_other_points_are_scaled_by_one_decision(course):
    grade_class(right(why=ESSAY), right(why="Other words."))
    mark("11", why=3, plot=0)
    mark("12", why=1, plot=0)
    edit_source(course, lambda notebook: cell(notebook, "why").metadata.nbgrader.update(points=14))
    assert "Waiting, points-changed: 11, 12" in run("grade sums")
    run("decide sums points-changed scale")
    assert upload() == {11: 7.75, 12: 4.25}  # (5 + 10.5) / 20, and (5 + 3.5) / 20


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("decide sums added-half full", "No mark waits for 'added-half'"),
        ("decide sums missing zero", "count_as_zero"),
        ("decide sums missing undo", "no decision"),
        ("explain sums nobody", "No student has the id"),
        ("choose sums 12", "has no hand-in"),
    ],
)
def test_a_command_that_cannot_apply_says_why(course, command, message):
    grade_class(right())
    assert message in run(command, code=1)


def changes_by(*edits):
    now = deepcopy(source_notebook())
    for edit in edits:
        edit(now)
    given, now = (Outline.parse(Path("sums.ipynb"), as_bytes(n)) for n in (source_notebook(), now))
    found = Changes(given, now)
    return [[each.id for each in kind] for kind in (found.added, found.altered, found.removed)]


def second_test(notebook):
    extra = deepcopy(cell(notebook, "square"))
    extra.id = extra.metadata.nbgrader.grade_id = "square_again"
    insert_after(notebook, "square", extra)


def repoint(notebook):
    replace("3 points", "6 points", "square_statement")(notebook)
    cell(notebook, "square").metadata.nbgrader.points = 6


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [reword],
        [tighten],
        [rename, reword],
        [rename, tighten],
        [repoint, tighten],
        [second_test],
    ],
)
def test_corrections_that_ask_nothing_new(edits):
    assert changes_by(*edits) == [[], [], []]


def test_corrections_that_do():
    def drop(notebook):
        at = place(notebook, "double_statement")
        del notebook.cells[at : at + 3]

    assert changes_by(add_half, drop, *cube) == [["half"], ["square"], ["double"]]


def test_an_assignment_of_several_notebooks_under_any_names(course):
    folder = course.source_folder("sums")
    second = source_notebook()
    second.cells = second.cells[:2] + coding_problem(
        "square", "x**2 + 1", "assert square(2) == 5", 10
    )
    second.cells[0].source, second.cells[2].source = "# More", "Now add one."
    save(second, folder / "part 2.ipynb")
    (folder / "sums.ipynb").rename(folder / "part 1.ipynb")
    save((folder / "part 1.ipynb").read_bytes(), folder / "part 1-Copy1.ipynb")
    run("release sums")
    one, two = (nbformat.read(course.release("sums") / f"part {n}.ipynb", 4) for n in (1, 2))
    cell(one, "square_answer").source = "def square(x): return x * x"
    cell(two, "square_answer").source = "def square(x): return x * x + 1"
    for name, notebook in {"ada/b.ipynb": one, "ada/a.ipynb": two, "bo/part 1.ipynb": one}.items():
        save(notebook, Path("in", name))
    assert "Waiting, no-part 2: bo" in run("grade sums in")
    run(["decide", "sums", "no-part 2", "as-is"])
    assert (RESULTS / "grades.csv").read_text().splitlines() == [
        "student,status,score,max_score,double,square,plot,why,part 2.square",
        "ada,graded,13,20,0,3,0,0,10",
        "bo,graded,3,20,0,3,0,0,0",
    ]
