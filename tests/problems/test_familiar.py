"""What the rest of the class has said changes neither an answer's faults nor what it is asked."""

import json
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.problems.definition import variant
from autograder.problems.familiar import Familiar
from autograder.problems.recording import record
from banditbook.checks import Stopped
from banditbook.checks.driver import Driver
from banditbook.checks.replay import Examination
from tests.checks.toys import Backwards, Strict, WinStay, win_stay

SUITE = record(win_stay(), "a secret")
Masks = variant(WinStay, strategy=lambda self: np.arange(self.n_arms) == self.arm)
Rounded = variant(WinStay, strategy=lambda self: np.eye(self.n_arms)[self.arm] * (1 - 1e-9))
Fails = variant(WinStay, next_arm=lambda self, arm, reward: arm // int(reward))
LEARNERS = st.sampled_from([WinStay, WinStay, Masks, Rounded, Strict, Backwards, Fails])
MISHAPS = st.sampled_from([Stopped("Out of time."), "rubbish", np.zeros(3), None])


def conversation(learner, when=None, mishap=None):
    driver, asked = Driver(learner), []

    def send(request):
        asked.append(request)
        if len(asked) - 1 != when:
            return driver.send(request)
        if isinstance(mishap, Stopped):
            raise mishap
        return mishap

    return send, asked


@given(st.lists(st.tuples(LEARNERS, st.none() | st.integers(0, 6), MISHAPS), max_size=8))
def test_each_answer_fares_as_it_would_alone(answers):
    familiar = Familiar()
    for answer in answers:
        (send, asked), (send_alone, asked_alone) = conversation(*answer), conversation(*answer)
        found, alone = familiar.faults(SUITE, send), Examination(SUITE, send_alone)
        assert asked == asked_alone
        assert (found.wrong if found else {}) == alone.wrong
        if found:
            assert (found.answers, found.stopped) == (alone.answers, alone.stopped)


def test_replies_that_were_found_right_are_not_read_again(monkeypatch):
    familiar = Familiar()
    assert familiar.faults(SUITE, Driver(WinStay).send) is None
    monkeypatch.delattr("autograder.problems.familiar.Examination")
    send, asked = conversation(WinStay)
    assert familiar.faults(SUITE, send) is None
    # The longest history has four updates.
    assert [json.loads(each)[0] for each in asked] == ["start", *["step"] * 4, "long_run"]


def test_what_was_right_for_other_cases_counts_for_nothing():
    familiar, problem = Familiar(), win_stay()
    assert familiar.faults(SUITE, Driver(WinStay).send) is None
    other = record(replace(problem, reference=Backwards), "a secret")
    assert familiar.faults(other, Driver(WinStay).send).wrong
