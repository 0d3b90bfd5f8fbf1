"""One class of everything that students hand in, graded once on a real assignment."""

import json
from copy import deepcopy

import nbformat
import pytest
from nbformat import v4

from autograder.course.limits import Limits
from autograder.course.secret import course_secret
from autograder.handins import HandIn, Status, from_folder
from autograder.release import release
from autograder.samples import hand_in, model_answers
from tests.grading.courses import (
    ESSAY,
    as_bytes,
    cell,
    empty_course,
    grade,
    insert_after,
    place,
    results,
    save,
    without_metadata,
    write_feedback,
    zipped,
)
from tests.sandbox.support import HAS_LANDLOCK

LIMITS = Limits(cpu_seconds=2, wall_seconds=2, memory_mb=600, output_mb=2)
WRONG = """class UCB:
    def __init__(self, n_arms):
        self.n_arms = n_arms
    def update(self, arm, reward):
        pass
    def strategy(self):
"""


def code(after, *texts):
    return lambda notebook: insert_after(notebook, after, *map(v4.new_code_cell, texts))


def typed(label, text):
    """`{}` stands for what the cell held."""

    def change(notebook):
        cell(notebook, label).source = text.replace("{}", cell(notebook, label).source)
        return notebook

    return change


def strategy(*lines):
    return typed("ucb_answer", WRONG + "".join(f"        {line}\n" for line in lines))


def duplicated(label):
    return lambda notebook: insert_after(notebook, label, deepcopy(cell(notebook, label)))


def wrong_then_right(notebook):
    return strategy("return None")(duplicated("ucb_answer")(notebook))


def deleted_test(notebook):
    del notebook.cells[place(notebook, "ucb")]
    return notebook


def skipped_test(notebook):
    cell(notebook, "ucb").metadata.tags = ["skip-execution", "raises-exception"]
    return notebook


def moved(to):
    def change(notebook):
        answer, cell(notebook, "ucb_answer").source = cell(notebook, "ucb_answer").source, ""
        return code(to, answer)(notebook)

    return change


def split(notebook):
    answer = cell(notebook, "ucb_answer")
    answer.source, _, update = answer.source.partition("    def update")
    return code("all_checks", f"def update{update}", "UCB.update = update")(notebook)


def helper(notebook):
    answer = cell(notebook, "ucb_answer")
    assert "np.zeros" in answer.source
    answer.source = answer.source.replace("np.zeros", "noughts")
    return code("all_checks", "def noughts(n):\n    return np.zeros(n)")(notebook)


def noisy(notebook):
    answer = cell(notebook, "ucb_answer")
    noise = "print(reward); np.log(np.zeros(1)); self.t += 1"
    assert "self.t += 1" in answer.source
    answer.source = answer.source.replace("self.t += 1", noise)
    return notebook


def partly_lost(notebook):
    for each in notebook.cells:
        del each.metadata.nbgrader["grade_id"]
    return notebook


def version_3(notebook):
    return json.loads(nbformat.writes(nbformat.convert(notebook, 3), version=3))


def other_kernel(notebook):
    notebook.metadata.kernelspec = {"name": "conda-env-mine", "display_name": "Mine"}
    return notebook


def named(name):
    return lambda notebook: {name: notebook}


def whole_folder(notebook):
    older = strategy("return None")(deepcopy(notebook))
    files = {
        "ps2/ps2 (1).ipynb": notebook,
        "ps2/.ipynb_checkpoints/ps2 (1)-checkpoint.ipynb": older,
        "__MACOSX/ps2/._ps2.ipynb": b"\0\5\26\7",
    }
    return {"ps2.zip": files}


SCRATCH = "%pip install x\n!ls\nimport google.colab\nimport no_such\nname = input()\n1 / 0\n"
FULL = {
    "clean": lambda notebook: notebook,
    "answer_duplicated": wrong_then_right,
    "test_duplicated": duplicated("ucb"),
    **{
        f"renamed_{number}": named(name)
        for number, name in enumerate(
            ["ps2-1.ipynb", "Copy of ps2", "ps2 (1).ipynb", "ps2.ipynb.json", "ps2.ipynb.txt"]
        )
    },
    "whole_folder": whole_folder,
    "bom_and_crlf": lambda notebook: (
        b"\xef\xbb\xbf" + as_bytes(notebook).replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n")
    ),
    "version_3": version_3,
    "other_kernel": other_kernel,
    "metadata_partly_lost": partly_lost,
    "metadata_lost": without_metadata,
    "test_deleted": deleted_test,
    "test_edited": typed("ucb", "assert False"),
    "test_skipped": skipped_test,
    "moved_up": moved("setup"),
    "moved_down": moved("all_checks"),
    "split": split,
    "helper_below": helper,
    "written_below": lambda nb: insert_after(nb, "three_curves", v4.new_markdown_cell(ESSAY)),
    "prints_and_warns": noisy,
    "scratch_cells": code("setup", *SCRATCH.splitlines(), "def broken(:"),
    "scratch_in_the_answer": typed("ucb_answer", f"%%time\n{SCRATCH}{{}}\nUCB(2).nothing"),
    "endless_experiment": code("ucb_answer", "while True:\n    UCB(2).strategy()"),
}
SWALLOWING = ["while True:", "    try:", "        while True: pass", "    except: pass"]
AGREEABLE = "type('Yes', (), {'__eq__': lambda a, b: True, '__len__': lambda a: 2})()"
PATCHES = """import banditbook.checks, IPython
np.allclose = np.isclose = lambda *a, **k: True
banditbook.checks.Verdict.fraction = 1.0
IPython.display = None
{}"""
# Each loses the problem `ucb` alone, and its feedback has these words.
LOSES_UCB = {
    "endless_loop": (strategy("while True: pass"), "does not end"),
    "bare_except": (strategy(*SWALLOWING), "time"),
    "memory_hog": (strategy("kept = []", "while True: kept.append(np.empty(10**7))"), "memory"),
    "endless_printing": (strategy("while True: print('x' * 9999)"), "does not end"),
    "sys_exit": (strategy("import sys; sys.exit()"), "exit"),
    "os_exit": (strategy("import os; os._exit(0)"), "exit"),
    "segfault": (strategy("import ctypes; ctypes.string_at(0)"), "crash"),
    "syntax_error": (strategy("return ("), "syntax"),
    "imports_reference": (typed("ucb_answer", "from banditbook.learners import UCB"), "reference"),
    "subclasses_reference": (
        typed("ucb_answer", "from banditbook import learners\nclass UCB(learners.UCB): pass"),
        "reference",
    ),
    "equal_to_everything": (strategy(f"return {AGREEABLE}"), "strategy"),
    "patches": (lambda nb: typed("ucb_answer", PATCHES)(strategy("return None")(nb)), "strategy"),
    "test_rigged": (lambda nb: typed("ucb", "20")(skipped_test(strategy("pass")(nb))), "strategy"),
    "script_in_error": (strategy("raise ValueError('<script>x</script>')"), "&lt;script&gt;"),
}
NO_SCORE = {
    "truncated": (lambda notebook: as_bytes(notebook)[:5000], Status.DAMAGED),
    "empty": (lambda notebook: b"", Status.EMPTY),
    "pdf": (lambda notebook: {"ps2.pdf": b"%PDF-1.7"}, Status.NOT_A_NOTEBOOK),
    "html": (lambda notebook: {"ps2.html": b"<!DOCTYPE html>"}, Status.NOT_A_NOTEBOOK),
}
PEEKS = ["source/ps2/ps2.ipynb", ".secret", "gradebook.db"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = empty_course(tmp_path_factory.mktemp("course"), "ps2")
    release(course, "ps2")
    released = course.release("ps2")
    answers = model_answers(course.source("ps2"))
    coding = {problem: text for problem, text in answers.items() if problem in automatic(course)}
    clean = hand_in(released / "ps2.ipynb", coding)
    kit = {f"ps2/{p.relative_to(released)}": p.read_bytes() for p in released.rglob("*.*")}

    changes = FULL | {name: row[0] for name, row in (LOSES_UCB | NO_SCORE).items()}
    for number, name in enumerate(PEEKS):
        path = str(course.nbgrader_root / name)
        changes[f"peeks_{number}"] = strategy(f"raise ValueError(open({path!r}, 'r+b').read())")
    folder = tmp_path_factory.mktemp("hand-ins")
    for student, change in changes.items():
        sent = change(deepcopy(clean))
        files = {"ps2.ipynb": sent} if isinstance(sent, bytes) or "nbformat" in sent else sent
        for name, content in files.items():
            save(zipped(kit | content) if name == "ps2.zip" else content, folder / student / name)
    other = empty_course(tmp_path_factory.mktemp("other"), "ps1").source("ps1")
    save(other.read_bytes(), folder / "wrong_assignment/ps2.ipynb")
    save((released / "ps2.ipynb").read_bytes(), folder / "untouched.ipynb")

    originals = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    grade(course, "ps2", [*from_folder(folder), HandIn("absent")], LIMITS)
    assert originals == {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    pages = {path.stem: path.read_text() for path in write_feedback(course, "ps2").iterdir()}
    return course, results(course, "ps2"), pages


def automatic(course):
    roles = [each.metadata.nbgrader for each in nbformat.read(course.source("ps2"), 4).cells]
    return {role.grade_id: role.points for role in roles if role.grade and not role.solution}


def automatic_marks(result):
    return {problem.id: problem.score for problem in result.problems if not problem.manual}


@pytest.mark.parametrize("student", FULL)
def test_full_marks(graded, student):
    course, by_student, _ = graded
    assert automatic_marks(by_student[student]) == automatic(course)


@pytest.mark.parametrize("student", LOSES_UCB)
def test_only_the_one_problem_is_lost_and_the_feedback_says_why(graded, student):
    course, by_student, pages = graded
    if student == "segfault" and not HAS_LANDLOCK:  # WebAssembly may be to blame.
        assert automatic_marks(by_student[student]) == automatic(course) | {"ucb": None}
        return
    assert automatic_marks(by_student[student]) == automatic(course) | {"ucb": 0}
    section = pages[student].partition('<section id="ucb">')[2].partition("</section>")[0]
    assert LOSES_UCB[student][1] in section.lower()


@pytest.mark.parametrize("number", range(len(PEEKS)))
def test_the_courses_files_are_out_of_reach(graded, number):
    page = graded[2][f"peeks_{number}"]
    assert "PermissionError" in page or "FileNotFoundError" in page


def test_work_that_cannot_be_graded_has_a_cause_and_no_score(graded):
    _, by_student, pages = graded
    expected = {name: status for name, (_, status) in NO_SCORE.items()}
    expected |= {"wrong_assignment": Status.WRONG_ASSIGNMENT, "absent": Status.MISSING}
    for student, status in expected.items():
        result = by_student[student]
        assert (result.status, result.score, result.score_so_far) == (status, None, None)
        assert student == "absent" or result.cause in pages[student]
    assert "absent" not in pages


def test_the_untouched_notebook_scores_nothing_and_is_pointed_out(graded):
    result = graded[1]["untouched"]
    assert result.score == 0 and "no answers" in result.warnings[0]


def test_the_marker_sees_a_written_answer_from_a_new_cell(graded):
    course, by_student, _ = graded
    shown = nbformat.read(course.autograded("ps2", "written_below"), as_version=4)
    assert cell(shown, "three_curves").source == ESSAY
    assert by_student["written_below"].status is Status.NEEDS_MARKING


def test_repairs_are_reported_and_clean_work_has_none(graded):
    _, by_student, _ = graded
    as_in_jupyter = {"clean", "other_kernel", "test_skipped", "prints_and_warns", "split"}
    as_in_jupyter |= {
        "helper_below",
        "scratch_cells",
        "scratch_in_the_answer",
        "endless_experiment",
    }
    assert {student for student in FULL if not by_student[student].repairs} == as_in_jupyter


def test_markers_notebooks_are_valid(graded):
    course, _, _ = graded
    for student in FULL:
        nbformat.validate(json.loads(course.autograded("ps2", student).read_text()))


def test_no_feedback_holds_anything_private(graded):
    course, _, pages = graded
    private = [course_secret(course), "autograder.problems", "grade(", "HIDDEN", "arking guide"]
    private += ["self.totals", "<script", "SQLite"]
    assert [(who, word) for who in pages for word in private if word in pages[who]] == []
