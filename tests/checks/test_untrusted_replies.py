"""Whatever comes back from the sandbox, the checker gives a verdict that is safe to show."""

import json
from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.errors import GraderFault
from autograder.problems import find
from autograder.sandbox.standins import StudentError
from banditbook.checks import Stopped, Verdict
from banditbook.checks.driver import Driver
from tests.checks.toys import Strict, WinStay, failed, graded

NASTY = st.sampled_from(["<script>alert(1)</script>", "\ud800", "\x00\x1b[2J", 10**400, "x" * 9999])
DATA = st.recursive(
    st.none() | st.booleans() | st.floats() | NASTY,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("error"), inner),
    max_leaves=8,
)


NO_LIMIT = {"__extra_time__": lambda *_: nullcontext()}


def stand_in(send):
    return type("StandIn", (), {"__talk__": lambda *_: send, **NO_LIMIT})()


def raising(error, on_action, learner=WinStay):
    driver = Driver(learner)

    def send(request):
        if json.loads(request)[0] == on_action:
            raise error
        return driver.send(request)

    return stand_in(send)


@pytest.mark.parametrize("problem", [None, "ps1.doubling_trick", "ps1.regret"])
@given(items=st.lists(DATA, min_size=1, max_size=4))
def test_well_formed_replies_with_any_content(problem, items):
    def send(request):
        action, *details = json.loads(request)
        count = len(details[1]) if action in ("start", "step") else 1
        return json.dumps([items[n % len(items)] for n in range(count)])

    verdict = graded(stand_in(send), problem and find(problem))
    assert not verdict.passed
    assert b"<script" not in verdict.html().encode()
    assert len(verdict.text().encode()) < 50_000
    assert Verdict.from_dict(json.loads(json.dumps(verdict.to_dict(), allow_nan=False))) == verdict


@pytest.mark.parametrize("reply", [None, 7, b"[]", "", "{}", "[]", "[1", "[" * 100_000])
def test_malformed_replies(reply):
    verdict = graded(stand_in(lambda request: reply))
    assert verdict.fraction == 0
    assert "could not be read" in verdict.text()


@pytest.mark.parametrize("error", [Stopped("Out of time."), StudentError("Out of time.")])
def test_a_stop_loses_the_problem_and_says_why(error):
    verdict = graded(raising(error, "step"))
    assert verdict.fraction == 0
    assert "Out of time." in verdict.text()


def test_a_stop_in_a_long_run_loses_only_that_aspect():
    assert failed(graded(raising(Stopped("Out of time."), "long_run"))) == ["stability"]


def test_a_stop_while_diagnosing_changes_no_mark():
    assert failed(graded(raising(Stopped("Out of time."), "shared", Strict))) == ["edge"]


@pytest.mark.parametrize("error", [GraderFault("ours"), OSError("ours")])
def test_our_own_fault_is_never_a_zero(error):
    with pytest.raises(type(error)):
        graded(raising(error, "step"))


def test_the_sandbox_hears_of_an_arm_only_after_it_has_answered_for_that_round():
    driver, requests = Driver(WinStay), []
    assert graded(stand_in(lambda text: requests.append(text) or driver.send(text))).passed
    assert [json.loads(each) for each in requests[:3]] == [
        ["start", ["arm", "reward"], [{"n_arms": 3}] * 3 + [{"n_arms": 2}]],
        ["step", [1, 2, 3], [[0, 1], [0, 1], [0, 0]]],
        ["step", [1, 2, 3], [[0, 1], [0, 0], [1, 0.5]]],
    ]
