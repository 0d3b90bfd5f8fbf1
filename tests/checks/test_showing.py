"""Which of the repaired lines are shown, and when a visible check stops looking."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from autograder.problems import visible_suite
from autograder.samples.trials import load, try_answer
from banditbook.checks.driver import driving
from banditbook.checks.edits.draft import Draft, Edit
from banditbook.checks.edits.twins import twin
from banditbook.checks.own_code import own_functions
from banditbook.checks.progress import Step
from banditbook.checks.replay import examine
from banditbook.checks.search import Repair
from banditbook.checks.showing import beside_a_hint, one_of_several
from banditbook.checks.showing import shown as repairs_shown
from banditbook.checks.verdict import Line
from tests.checks.test_search import UCB, marked

ANOTHER_RADIUS = """\
def confidence_interval(rewards, delta):
    n = len(rewards)
    mean = sum(rewards) / n
    radius = math.tan(1 - delta) / (7 + n)
    low, high = mean - radius, mean + radius
    return max(low, 0), min(high, 1)
"""
RAISED = "In update, line 4:\n    x = y[k]\nIndexError: line 3:\n"


@pytest.mark.parametrize(
    ("repairs", "error", "shown"),
    [
        ([{3: "number"}, {5: "name"}], "", [3, 5]),
        ([{3: "number"}, {5: "place"}], "", [3]),
        ([{3: "one"}, {5: "place"}], "", [3, 5]),
        ([{3: "number"}], "In round 9: strategy() returned [nan].", [3]),
        ([{3: "name"}], RAISED, [3]),
        ([{4: "name"}], RAISED, [4]),
        ([{4: "term"}], RAISED, []),
        ([{4: "term"}, {3: "name"}], RAISED, [4, 3]),
    ],
)
def test_a_repair_that_may_only_make_up_for_a_fault_is_held_back(repairs, error, shown):
    found = [Repair(1, [Line("f", n, "", kind) for n, kind in each.items()]) for each in repairs]
    chosen = repairs_shown(found, error)
    assert [line.number for each in chosen for line in each.lines] == shown


def test_beside_a_hint_only_an_edit_that_rewrites_its_line_is_shown():
    lines = [Line("f", n, "", kind) for n, kind in enumerate(["number", "operator", "among"])]
    assert [each.number for each in beside_a_hint(lines)] == [1]


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ([(7, "name", True, 4, 0)], [7]),
        ([(7, "name", True, 3, 0)], []),
        ([(7, "name", True, 9, 1)], []),
        ([(7, "name", False, 9, 0)], []),
        ([(7, "term", True, 9, 0)], []),
        ([(7, "name", True, 9, 0), (7, "term", False, 9, 0), (5, "name", True, 8, 0)], [7]),
        ([(7, "name", True, 9, 0), (5, "term", False, 9, 0)], []),
        ([(7, "name", True, 9, 0), (5, "name", True, 12, 6)], [7]),
    ],
)
def test_with_no_repair_a_line_needs_a_harmless_edit_that_has_no_rival(steps, named):
    found = [Step(1, Line("f", n, "", kind), *rest) for n, kind, *rest in steps]
    assert [each.number for each in one_of_several(found)] == named


def test_a_slip_beside_a_fault_that_no_edit_mends_is_named_and_earns_nothing():
    code = """\
def pseudo_regret(means, arms):
    assert len(arms) < 6
    assert len(arms) < 7
    top = min(means)
    return sum(top - means[a] for a in arms)
"""
    verdict = marked("ps1.pseudo_regret", code, {})
    assert ([each.number for each in verdict.lines], verdict.slips) == ([4], 0)
    assert "would mend some of the failing cases, but not all" in verdict.text()
    assert verdict.fraction == try_answer("ps1.pseudo_regret", code, "first", False).fraction


def test_another_formula_gets_no_line():
    assert marked("ps2.confidence_interval", ANOTHER_RADIUS, {}).lines == []


def test_a_value_is_quoted_where_it_is_used_and_where_it_is_made():
    code = """\
def pseudo_regret(means, arms):
    top = max(means)
    level = math.tan(7 + len(arms))
    return sum(level - means[a] for a in arms)
"""
    text = marked("ps1.pseudo_regret", code, {}).text()
    assert "line 3, in pseudo_regret:\n    level = " in text
    assert "line 4, in pseudo_regret:\n    return " in text
    assert "line 2" not in text


@pytest.mark.parametrize(
    ("body", "old", "new", "found"),
    [
        ("p = x / 2\n    return 1 / p", "p", "(y)", (2, "source")),
        ("p = x / 2\n    return 1 / p", "p", "((p) + 1)", (2, "source")),
        ("p = x / 2\n    y = p\n    return y / p", "p", "(x)", None),  # It is needed elsewhere.
        ("p = x / 2\n    return 1 / p", "1 / p", "(1 * p)", None),
        ("return 1 / x", "x", "(y)", None),
        ("p = x / 2\n    return 1 / p", "x / 2", "(-(x / 2))", (3, "use")),
        ("p = x / 2\n    return 1 / p", "x / 2", "((x) * (2))", None),
        ("p = 0\n    y = p\n    return y / p", "0", "(1)", None),
    ],
)
def test_an_edit_has_a_twin_only_where_one_line_alone_uses_the_value(body, old, new, found):
    code = f"def pseudo_regret(x, y):\n    {body}\n"
    draft = Draft.of(*own_functions(load("ps1.pseudo_regret", code)))
    start = draft.text.rindex(old)
    other = twin(draft, Edit(1, "name", (((start, start + len(old)), new),)), [draft])
    assert (other and (other[0][1], other[1])) == found


def test_lapack_does_not_complain_to_the_student():
    """It writes to the process's own output, and a pipe gets that only at the exit."""
    script = """
import numpy as np
from banditbook.checks import check
def regret(rewards, arms):
    return np.linalg.lstsq(np.full((3, 2), np.nan), np.ones(3), rcond=None)
print(check("ps1.regret", regret).passed)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "False\n"


def test_a_repair_that_is_not_shown_still_earns_its_marks():
    verdict = marked("ps2.ucb", UCB, {"2 * np.sqrt(": "np.sqrt(2 * "})
    assert (verdict.misconception.id, verdict.lines) == ("two-under-the-root", [])
    assert verdict.slips == 1
    assert 0.7 <= verdict.fraction <= 0.85


def test_a_visible_check_runs_nothing_more_once_its_time_is_up(monkeypatch):
    """The clock stands still, but for the first trial of edits, which takes 2 s."""
    problem, asked = "ps2.confidence_interval", []
    clock = SimpleNamespace(process_time=lambda: 2.0 * ("trials" in asked))
    monkeypatch.setattr("banditbook.checks.trials.time", clock)

    def noting(request):
        asked.append(json.loads(request)[0])
        return send(request)

    with driving(load(problem, ANOTHER_RADIUS)) as send:
        assert examine(visible_suite(problem), noting).diagnosis
    assert asked.count("trials") == 1
