"""Lines that are named although no edit mends the answer. Each fault is put in by hand."""

import json
import math

import pytest

from autograder.course.limits import Limits
from autograder.judge import Judge, Script
from autograder.problems import find, visible_suite
from autograder.problems.recording import record
from autograder.samples.trials import load, try_answer
from banditbook.checks import storage
from banditbook.checks.cases import unpack
from banditbook.checks.driver import Driver
from banditbook.checks.replay import examine
from banditbook.checks.search import Progress
from banditbook.checks.suspicion import suspects
from banditbook.checks.verdict import Line
from tests.checks.test_untrusted_replies import stand_in
from tests.checks.toys import graded
from tests.problems.course import COURSE
from tests.sandbox.support import BEST_ISOLATION

ANOTHER_RADIUS = """\
def confidence_interval(rewards, delta):
    n = len(rewards)
    mean = sum(rewards) / n
    radius = math.tan(1 - delta) / (7 + n)
    low, high = mean - radius, mean + radius
    return max(low, 0), min(high, 1)
"""


def test_the_first_line_with_a_strange_number_is_named_and_earns_nothing():
    verdict = try_answer("ps2.confidence_interval", ANOTHER_RADIUS, "first")
    assert (verdict.lines[0].number, verdict.lines[0].kind) == (4, "departs")
    assert 3 not in [each.number for each in verdict.lines]
    unsearched = try_answer("ps2.confidence_interval", ANOTHER_RADIUS, "first", find_line=False)
    assert (verdict.slips, verdict.fraction) == (0, unsearched.fraction)


def test_the_kit_carries_the_working_and_claims_no_repair():
    suite = storage.loads(storage.dumps(visible_suite("ps2.confidence_interval")))
    text = examine(suite, Driver(load("ps2.confidence_interval", ANOTHER_RADIUS)).send).text()
    assert "A fault is likeliest on line 4" in text
    assert "would make your answer pass" not in text


@pytest.mark.parametrize(
    ("signs", "edits", "named"),
    [
        ({(7, "departs"): 1}, [], []),
        ({}, [(7, "number", 9, 0)], []),
        ({(7, "departs"): 0.8}, [(7, "name", 0, 0)], [7]),
        ({(7, "departs"): 0.6}, [(7, "name", 9, 0)], []),
        ({(7, "departs"): 1, (5, "feeds"): 1}, [(7, "name", 2, 1)], [7, 5]),
        ({(7, "departs"): 1}, [(5, "number", 9, 0)], [5, 7]),
        ({(7, "departs"): 1}, [(5, "number", 2, 2)], []),
        ({(7, "made"): 1}, [(5, "name", 1, 0), (7, "name", 1, 0)], []),
        ({(7, "made"): 1, (7, "departs"): 1}, [(7, "name", 0, 0)], [7]),
        ({(7, "made"): 1, (5, "departs"): 1}, [(7, "name", 0, 0)], [7, 5]),
    ],
)
def test_a_line_needs_both_the_trace_and_an_edit(signs, edits, named):
    shares = {Line("f", number, "", kind): share for (number, kind), share in signs.items()}
    progress = [Progress(Line("f", n, "", kind), *gain, False, False) for n, kind, *gain in edits]
    assert [each.number for each in suspects(shares, progress)] == named


@pytest.mark.parametrize(
    "forged",
    [
        [1, 2, 3],
        [[], [[0, [0.3], [], []]], [0]],
        [[["f", 1, "x", "departs"]], [[0, ["a"], [], []]], [0]],
        [[["f", 1, "x", "departs"]], [[0, [0.3], [5], []]], [0]],
    ],
)
def test_a_forged_trace_loses_only_the_line(forged):
    driver, asked = Driver(lambda rewards, delta: (delta / 3, delta)), []

    def send(request):
        asked.append(json.loads(request)[0])
        return json.dumps(forged) if asked[-1] == "trace" else driver.send(request)

    verdict = graded(stand_in(send), find("ps2.confidence_interval"))
    assert (asked[-1], verdict.lines, verdict.passed) == ("trace", [], False)


def test_with_no_samples_the_working_is_the_references():
    suite = record(find("ps2.confidence_interval"), "first")
    for working in suite.workings()[:5]:
        rewards, delta = map(unpack, suite.cases[working.case].arguments.values())
        radius = math.sqrt(math.log(2 / delta) / (2 * len(rewards)))
        assert pytest.approx(radius, rel=1e-6) in [*working.numbers, round(2 * radius) / 2]
    assert len(suite.workings()) >= 5


def test_an_answer_is_traced_in_the_sandbox():
    with Judge(COURSE.source("ps2"), "first", Limits(), BEST_ISOLATION) as judge:
        outcome = judge.judge(Script.of([f"import math\n{ANOTHER_RADIUS}"]))["confidence_interval"]
    assert outcome.verdict["lines"][0][2:] == ["radius = math.tan(1 - delta) / (7 + n)", "departs"]
