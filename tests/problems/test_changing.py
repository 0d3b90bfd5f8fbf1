"""What docs/changing-assignments.md tells an instructor to do, and the slips that are refused."""

import re
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner
from nbformat import v4

from autograder.cli import main
from autograder.course import Course
from autograder.course.limits import Limits
from autograder.course.template import fill_course
from autograder.errors import CourseError
from autograder.judge import Judge, Script
from autograder.notebook.assignment import Assignment
from autograder.problems import find, visible_suite
from autograder.problems.examples import WorkedExample
from autograder.problems.loading import using_course
from autograder.problems.statements import check_statements
from autograder.release import release
from autograder.samples import hand_in, model_answers
from autograder.samples.trials import model_of, try_answer
from tests.problems.course import ASSIGNMENTS, COURSE, PROBLEMS
from tests.sandbox.support import BEST_ISOLATION


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    return fill_course(tmp_path / "course")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def drop(course, *labels):
    notebook = nbformat.read(course.source("ps2"), 4)
    notebook.cells = [c for c in notebook.cells if c.metadata.nbgrader.grade_id not in labels]
    nbformat.write(notebook, course.source("ps2"))


def checked(course, name="ps2"):
    return check_statements(course, Assignment.read(course, name))


def run(course, *words):
    return CliRunner().invoke(main, [*words, "--course", str(course.root)])


def set_width(course, width):
    edit(course.problems / "ps2/ucb.py", "WIDTH = 2", f"WIDTH = {width}")


def mark(course, code, problem="ps2.ucb"):
    with using_course(course):
        verdict = try_answer(problem, code, "secret")
    return verdict.fraction, verdict.misconception and verdict.misconception.id


def ucb(width):
    return model_of(COURSE, "ps2.ucb").replace("bonus = 2 *", f"bonus = {width} *")


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_shipped_statements_are_true_and_numbered(course, name):
    assert checked(course, name) == []
    assert run(course, "renumber", name).output == "Nothing to change.\n"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_wrong_result_is_seen_in_every_example(problem):
    assignment, name = problem.split(".")
    (outline,) = Assignment.read(COURSE, assignment).outlines
    (text,) = (slot.cell.text for slot in outline.slots if slot.label == f"{name}_statement")
    definition = find(problem, COURSE)
    faults = (
        WorkedExample(f"{text[: found.start()]}77{text[found.end() :]}")
        for found in re.finditer(r"[\d.]*\d", text)
    )
    example = definition.example
    assert name == "condorcet_winner" or any(  # Its answer, 1, is also an arm in the next sentence.
        each.starts_from(example) and each.missing(example, definition.reference) for each in faults
    )


def test_changing_ucbs_constant(course):
    set_width(course, 3)
    # 0.1 + 3 √(ln 4) and 0.8 + 3 √(ln 4 / 2).
    with pytest.raises(CourseError, match=r"example of UCB .*ps2/ucb.py.*\[3.6322, 3.2977\]"):
        release(course, "ps2")
    edit(course.source("ps2"), "2.455 and 2.465", "3.63 and 3.30")
    with pytest.raises(CourseError, match=r"gives \[1.0, 0.0\]"):
        checked(course)
    edit(course.source("ps2"), "the strategy is `[0, 1]`", "the strategy is `[1, 0]`")
    edit(course.source("ps2"), "bonus = 2 *", "bonus = 3 *")
    release(course, "ps2")


def test_samples_that_are_misjudged_are_named(course):
    edit(course.problems / "ps2/ucb.py", "(n_arms, WIDTH)", "(n_arms, 5)")
    result = run(course, "samples", "ps2.ucb", "--secrets", "1")
    assert result.exit_code == 1
    assert "correct, but lost marks, under 1 of 1 secrets: arrays" in result.output
    assert "has no sample answers" in run(course, "samples", "ps2.ubc").output


@pytest.mark.parametrize("width", [1, 2**0.5, 3])
def test_hints_follow_the_constant(course, width):
    set_width(course, width)
    assert mark(course, ucb(width)) == (1, None)
    assert mark(course, ucb(2))[1] == "the-books-width"
    assert mark(course, ucb(-width))[1] == "pessimism"
    assert mark(course, ucb(width).replace("log(self.t)", "log2(self.t)"))[1] == "log-base-two"
    assert mark(course, ucb(5))[1] is None
    assert run(course, "samples", "ps2.ucb", "--secrets", "1").exit_code == 0


def test_each_course_has_its_own_problems_and_modules(course, tmp_path):
    (tmp_path / "other").mkdir()
    courses = {3: course, 4: fill_course(tmp_path / "other")}
    for width, each in courses.items():
        (each.modules / "ours").mkdir(parents=True)
        (each.modules / "ours/constants.py").write_text(f"C = {width}")
        edit(each.problems / "ps2/ucb.py", "WIDTH = 2", "from ours.constants import C as WIDTH")
    for width in 3, 4, 3:
        assert mark(courses[width], ucb(width))[0] == 1 > mark(courses[width], ucb(7 - width))[0]
    edit(course.modules / "ours/constants.py", "3", "4.0")
    assert mark(course, ucb(4))[0] == 1
    with using_course(COURSE), pytest.raises(ImportError):
        __import__("ours")


def test_students_code_cannot_import_the_problems_or_modules(course):
    course.modules.mkdir(exist_ok=True)
    (course.modules / "ours.py").write_text("C = 2")
    edit(course.problems / "ps2/ucb.py", "WIDTH = 2", "from ours import C as WIDTH")
    answers = [ucb(2), ucb("__import__('ours').C"), ucb("__import__('course_problems') and 2")]
    with Judge(course.source("ps2"), "secret", Limits(), BEST_ISOLATION) as judge:
        scores = [judge.judge(Script.of([each]))["ucb"].score for each in answers]
    assert scores[0] == 20 > max(scores[1:])


def test_an_edit_while_a_class_is_judged_waits_for_the_next_run(course):
    def score(judge, width):
        return judge.judge(Script.of([ucb(width)]))["ucb"].score

    with Judge(course.source("ps2"), "secret", Limits(), BEST_ISOLATION) as judge:
        assert score(judge, 2) == 20
        set_width(course, 3.0)
        assert score(judge, 2) == 20 > score(judge, 3)
    edit(course.source("ps2"), "bonus = 2 *", "bonus = 3 *")
    with Judge(course.source("ps2"), "secret", Limits(), BEST_ISOLATION) as judge:
        assert score(judge, 3) == 20 > score(judge, 2)


def test_a_plain_kernel_uses_the_course_around_it(course):
    set_width(course, 3)
    edit(course.source("ps2"), '"points": 20', '"points": 30')
    course.modules.mkdir(exist_ok=True)
    (course.modules / "ours.py").write_text("C = 7")
    code = f"""import math, numpy as np
from autograder.problems import course_module, grade
from banditbook.checks import check
{ucb(3)}
print(check("ps2.ucb", UCB).passed, grade("ps2.ucb", UCB, points=20), course_module("ours").C)"""
    folder = course.source_folder("ps2")
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)
    assert shown.endswith("True 30.0 7\n")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("ps2/ucb.py", "WIDTH = 2", "WIDTH = 2 +", "SyntaxError: invalid syntax"),
        ("ps2/ucb.py", "WIDTH = 2", "WIDTH = sqrt(2)", "NameError: name 'sqrt' is not defined"),
        ("ps2/ucb.py", "WIDTH = 2", "import nowhere", "ModuleNotFoundError: No module named"),
        ("ps2/ucb.py", "(n_arms, WIDTH)", "(n_arms, -WIDTH)", "ValueError: width must be"),
        ("index_family.py", "rng.shuffle(tied)", "rng.shufle(tied)", "AttributeError: "),
    ],
)
def test_an_error_in_a_problem_is_one_line(course, file, old, new, cause):
    text = (course.problems / file).read_text(encoding="utf-8")
    line = text[: text.index(old)].count("\n") + 1
    edit(course.problems / file, old, new)
    with pytest.raises(CourseError, match=f"^assignments/problems/{file}, line {line}: {cause}.*$"):
        visible_suite("ps2.ucb", course.source("ps2"))
    shown = run(course, "release", "ps2").output.splitlines()[-1]
    assert f"{file}, line {line}: {cause}" in shown


def test_changing_points(course):
    edit(course.source("ps2"), '"points": 20', '"points": 30')
    with pytest.raises(CourseError, match=r"“3. UCB \(20 points\)” stands over cells worth 30"):
        checked(course)
    edit(course.source("ps2"), "(20 points)", "(30 points)")
    with pytest.raises(CourseError, match="“There are 100 points”, but the cells add up to 120"):
        checked(course)
    run(course, "renumber", "ps2")
    assert checked(course) == []


def test_rewording_an_example(course):
    old = "In round 4 the indices are 2.455 and 2.465, so the strategy is `[0, 1]`."
    edit(course.source("ps2"), old, "Next comes $(0, 1)$, as the scores are 2.45 and 2.4651.")
    assert checked(course) == []
    edit(course.source("ps2"), "pay 0.1 and 0.8", "pay 0.2 and 0.8")
    (note,) = checked(course)
    assert "The example of UCB was not checked" in note


def test_dropping_a_problem(course):
    drop(course, "ucb_statement", "ucb_answer", "ucb")
    run(course, "renumber", "ps2")
    with pytest.raises(CourseError, match="checks ps2.ucb, but no cell defines UCB"):
        checked(course)
    drop(course, "ucb_check")
    with pytest.raises(CourseError, match="has ps2.ucb, whose check is not there"):
        checked(course)
    run(course, "renumber", "ps2")
    (course.problems / "ps2/ucb.py").unlink()
    assert checked(course) == []
    text = course.source("ps2").read_text(encoding="utf-8")
    assert re.findall(r"## (\d)\.", text) == list("123456")
    assert "There are 80 points." in text


def test_a_check_and_a_test_of_different_problems(course):
    edit(course.source("ps2"), r"grade(\"ps2.ucb", r"grade(\"ps1.greedy")
    with pytest.raises(CourseError, match="UCB is checked as ps2.ucb but graded as ps1.greedy"):
        checked(course)


def test_an_ordinary_assignment_is_not_refused(tmp_path):
    role = {"grade": True, "grade_id": "q", "points": 4}
    cells = [
        v4.new_markdown_cell("# Week 1\n## Part A (4 points)\n```\n# Not (9 points)\n```"),
        v4.new_markdown_cell("## The test"),
        v4.new_code_cell('check("data.csv")\ngrade("a.b", f)', metadata={"nbgrader": role}),
        v4.new_markdown_cell("## Style (1 point)"),
    ]
    (tmp_path / "assignments/source/w1").mkdir(parents=True)
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "assignments/source/w1/first.ipynb")
    assert checked(Course(tmp_path), "w1") == [
        "In first.ipynb, the heading “Style (1 point)” stands over cells worth 0 points."
    ]


def test_the_guides_new_question(course):
    guide = (COURSE.root / "docs/changing-assignments.md").read_text(encoding="utf-8")
    statement, answer, test, _ = re.findall(r"```(?:markdown|python)\n(.*?)```", guide, re.DOTALL)

    def role(label, **flags):
        plain = {"grade": False, "solution": False, "locked": True, "schema_version": 3}
        return {"nbgrader": {**plain, "grade_id": label, **flags}}

    notebook = nbformat.read(course.source("ps2"), 4)
    notebook.cells[3:3] = [
        v4.new_markdown_cell(statement, metadata=role("gaps_statement")),
        v4.new_code_cell(answer, metadata=role("gaps_answer", solution=True, locked=False)),
        v4.new_code_cell(test, metadata=role("gaps", grade=True, points=5)),
    ]
    nbformat.write(notebook, course.source("ps2"))
    assert "Changed ps2.ipynb" in run(course, "renumber", "ps2").output
    release(course, "ps2")
    text = (course.release("ps2") / "ps2.ipynb").read_text(encoding="utf-8")
    for words in "There are 105 points.", "## 1. Gaps (5 points)", "## 4. UCB (20 points)":
        assert words in text


def test_a_midterm(course):
    questions = ["ps4.repair", "ps2.ucb", "ps5.duality_gap", "ps3.four_curves", "ps4.four_curves"]
    assert run(course, "assemble", "midterm", *questions).exit_code == 0
    assert checked(course, "midterm") == []
    release(course, "midterm")
    released = course.release("midterm") / "midterm.ipynb"
    text = released.read_text(encoding="utf-8")
    found = re.findall(r"## (\d)\. .* \((\d+) points\)", text)
    assert found == list(zip("12345", ["15", "20", "10", "10", "10"], strict=True))
    for words in "There are 65 points.", "class WrongDuelingExp3", "## Games", "midterm.zip":
        assert words in text
    assert "import plot_band, plot_regret, use_style" in text
    assert text.index("## 2. UCB") < text.index("## Games") < text.index("## 3. The duality")
    assert not re.search(r"ps\d\.(zip|ipynb)", text)

    cells = hand_in(released, model_answers(course.source("midterm"))).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    code += "\nprint([(v.name, v.passed) for v in check_all(problems, globals()).verdicts])"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=released.parent, text=True)
    assert shown == "[('DuelingExp3', True), ('UCB', True), ('duality_gap', True)]\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ps1 ps2.ucb", "exists already"),
        ("../exam ps2.ucb", "cannot name an assignment"),
        ("exam ps2.ubc", "choose from ps2.epsilon_greedy"),
        ("exam ps2.ucb ps2.ucb", "named twice"),
    ],
)
def test_a_midterm_that_cannot_be_made(course, words, cause):
    assert cause in run(course, "assemble", *words.split()).output
    assert course.assignments() == ASSIGNMENTS
