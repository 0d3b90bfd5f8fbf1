"""The nine practice boxes' tasks, cases and races, and the Python that a page runs on them."""

import json
import math
from functools import cache

import numpy as np
import pytest

from autograder.course import Course
from autograder.errors import CourseError
from autograder.site.practice.box import Box
from autograder.site.practice.in_browser import MOST_PRINTED, answer
from banditbook.checks import storage
from banditbook.checks.visible import check_against
from tests.book.building import CHAPTERS, ROOT
from tests.book.practice_answers import typed

each_box = pytest.mark.parametrize("name", CHAPTERS)


@cache
def box(name):
    return Box(Course.at(ROOT), name)


@cache
def recorded(name):
    return json.dumps(box(name).record())


def press(button, name, code):
    return json.loads(answer(button, code, recorded(name), "https://example.edu/"))


@each_box
def test_an_answer_written_from_the_task_passes_and_the_stub_does_not(name):
    assert press("check", name, typed(name))["passed"]
    untouched = press("check", name, box(name).stub)
    assert not untouched["passed"]
    assert "not written yet" in untouched["verdict"]
    assert "%)" not in untouched["verdict"], "A practice box has no weights."


@each_box
def test_the_solution_passes_and_builds_on_the_stub(name):
    assert press("check", name, box(name).solution)["passed"]
    assert "(Learner):" in box(name).stub and "What the race shows" in box(name).notes


@each_box
def test_each_misconception_gets_its_own_hint_and_a_section_of_its_chapter(name):
    suite = storage.loads(json.loads(recorded(name))["suite"])
    for misconception in box(name).declared()["problem"].misconceptions:
        hint = check_against(suite, misconception.model).misconception
        assert hint and hint.id == misconception.id
        assert hint.section.startswith(f"{name}#")
        assert "” in the chapter" in hint.reading


@each_box
def test_a_right_answer_runs_level_with_the_reference(name):
    yours, reference, *rivals = press("race", name, typed(name))["curves"]
    # Ties may be broken in any way, so the curves need not be the same to the last digit.
    assert yours["mean"][-1] == pytest.approx(reference["mean"][-1], rel=0.15, abs=0.3)
    assert 1 <= len(rivals) <= 3  # The page has that many colours.


@pytest.mark.parametrize(
    ("name", "expected", "slack"),
    [
        # The chain spends 0.2 / (0.2 + 0.5) of its time on the arm that is 0.3 worse.
        ("bandits", 300 * 0.3 * 2 / 7, 1.5),
        # Each worse arm gets ⌈√1500⌉ = 39 pulls, and seldom more.
        ("explore-then-exploit", 39 * (0.3 + 0.5), 1),
    ],
)
def test_a_race_ends_where_theory_says(name, expected, slack):
    reference = json.loads(recorded(name))["curves"][0]
    assert reference["mean"][-1] == pytest.approx(expected, abs=slack)


@pytest.mark.parametrize(
    ("name", "arguments", "updates", "expected"),
    [
        ("explore-then-exploit", [2], [(0, 1), (1, 0), (0, 1)], [0, 1]),
        ("experts", [2, math.log(3), 0.2], [(np.array([1, 0]),)], [0.7, 0.3]),
        ("exp3", [2, 1, 0.9], [(0, 0.4), (1, 1)], [0.253506, 0.746494]),  # e^−1.08 against 1
        ("preferences", [2, 1, 0.5], [(0, 1, 1)], [[0.880797, 0.119203]] * 2),
        ("swap-regret", [2, 2], [(np.array([1, 0]),)], [0.6, 0.4]),
        ("dueling", [3, 5], [(0, 1, 0)], [[0, 1, 0], [0, 0, 1]]),
        ("games", [3], [(np.array([1, 0.5, 0]),), (np.array([0, 1, 0.7]),)], [0, 1, 0]),
        ("minimax", [2], [(np.array([1, 0]),), (np.array([0, 0.5]),)], [0.5, 0.5]),
    ],
)
def test_the_worked_examples_of_the_tasks(name, arguments, updates, expected):
    learner = box(name).declared()["problem"].reference(*arguments)
    for feedback in updates:
        learner.strategy()
        learner.update(*feedback)
    np.testing.assert_allclose(learner.strategy(), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("button", "code", "words"),
    [
        ("check", "", "does not define the class WinStayLoseShift"),
        ("check", "class A:\n  x = 1\n   y = 2", "line 3\n    y = 2\nIndentationError"),
        ("check", "x = 1\n1 / 0", "Line 2:\n    1 / 0\nZeroDivisionError"),
        ("check", "raise SystemExit", "SystemExit"),
        ("race", box("bandits").stub, "not written yet"),
        ("race", typed("bandits").replace("int(each == arm)", "1"), "sum"),
    ],
)
def test_code_that_cannot_run_is_told_why(button, code, words):
    assert words in press(button, "bandits", code)["error"]


def test_only_the_start_of_a_flood_of_prints_is_kept():
    printed = press("check", "bandits", "for n in range(10**5): print(n)")["printed"]
    assert printed.startswith("0\n1\n2\n")
    assert len(printed) == MOST_PRINTED


def test_a_box_that_does_not_exist_names_its_folder():
    with pytest.raises(CourseError, match="needs book/practice/no-such/task.md"):
        box("no-such")
