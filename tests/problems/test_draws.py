"""The guide's Thompson sampling: any right way of drawing passes, and no wrong posterior does."""

import math
import random
import subprocess
import sys
from dataclasses import replace

import nbformat
import numpy as np
import pytest

from autograder.course.limits import Limits
from autograder.course.template import fill_course
from autograder.errors import CourseError
from autograder.judge import Judge, Script
from autograder.problems import draws
from autograder.problems.definition import Aspect, Draws
from autograder.problems.recording import record
from autograder.release import release
from banditbook.checks import sampling
from banditbook.checks.driver import Driver
from banditbook.checks.replay import examine
from banditbook.checks.visible import check_against
from banditbook.learners import Thompson
from tests.checks.test_guides import python_blocks
from tests.checks.toys import graded
from tests.sandbox.support import BEST_ISOLATION, needs_sandbox

(DECLARATION,) = python_blocks("randomised-learners.md")
exec(DECLARATION, names := {})
PROBLEM = names["thompson"]
ANSWER = """
import random
import numpy as np

class Thompson:
    def __init__(self, n_arms):
        self.s, self.f = np.zeros(n_arms), np.zeros(n_arms)
        {init}

    def choose(self):
        a, b = {posterior}
        return {strategy}

    def strategy(self):
        return {returned}

    def update(self, arm, reward):
        self.s[arm] += reward
        self.f[arm] += 1 - reward
        {update}

def top(scores):
    return np.eye(len(scores))[np.argmax(scores)]

def exact(a, b):
    from scipy.stats import beta
    x = np.linspace(0, 1, 501)[1:-1, None]
    below = beta.cdf(x, a, b)
    p = (beta.pdf(x, a, b) / below * below.prod(axis=1, keepdims=True)).sum(axis=0)
    return p / p.sum()
"""


def answer(strategy="top(np.random.beta(a, b))", **parts):
    plain = {"init": "", "update": "", "posterior": "1 + self.s, 1 + self.f"}
    return ANSWER.format(strategy=strategy, **{**plain, "returned": "self.choose()", **parts})


def own(generator, **parts):
    return answer("top(self.rng.beta(a, b))", init=f"self.rng = {generator}", **parts)


def mean_of(count):
    draws = f"np.random.beta(a, b, ({count}, len(a))).argmax(axis=1)"
    return answer(f"np.bincount({draws}, minlength=len(a)) / {count}")


RIGHT = {
    "np.random": answer(),
    "np.random, seeded": answer(init="np.random.seed(3)"),
    "Generator": own("np.random.default_rng()"),
    "Generator, seeded": own("np.random.default_rng(0)"),
    "RandomState": own("np.random.RandomState(1)"),
    "a new Generator each time": answer("top(np.random.default_rng().beta(a, b))"),
    "seeded by the round": answer("top(np.random.default_rng(int(sum(a + b))).beta(a, b))"),
    "random": answer("top(list(map(random.betavariate, a, b)))"),
    "gammas": answer("top(np.random.gamma(a) / np.random.gamma(b))"),
    "a mask": answer("np.arange(len(a)) == np.random.beta(a, b).argmax()"),
    "draws in update, seeded": own(
        "np.random.default_rng(0); self.p = self.choose()",
        returned="self.p",
        update="self.p = self.choose()",
    ),
    "exact": answer("exact(a, b)"),
    **{f"the mean of {count} draws": mean_of(count) for count in (10, 5000)},
}
WRONG_POSTERIORS = {
    "2 + s, 2 + f": "prior",
    "1 + f, 1 + s": "swapped",
    "2 + s, 1 + f": None,
    "1 + s, 2 + f": None,
    "0.5 + s, 0.5 + f": None,
    "1e-3 + s, 1e-3 + f": None,
    "1 + s, 1 + s + f": None,
    "1 + s, 1 + 0 * f": None,
    "1 + 2 * s, 1 + 2 * f": None,
}


def in_full(parameters):
    return parameters.replace("s", "self.s").replace(" f", " self.f")


def verdict_on(code, secret="secret", problem=PROBLEM):
    exec(code, made := {})
    return check_against(record(problem, secret), made["Thompson"])


@pytest.mark.parametrize("style", RIGHT)
def test_any_right_way_of_drawing(style):
    assert verdict_on(RIGHT[style]).passed


@pytest.mark.parametrize(("parameters", "hint"), WRONG_POSTERIORS.items())
def test_a_wrong_posterior(parameters, hint):
    verdict = verdict_on(answer(posterior=in_full(parameters)))
    assert not verdict.passed
    assert (verdict.misconception and verdict.misconception.id) == hint


@pytest.mark.parametrize("parameters", WRONG_POSTERIORS)
def test_each_wrong_posterior_is_off_by_the_stated_size_for_any_secret(parameters):
    class Wrong(Thompson):
        def posterior(self):
            return eval(parameters, {"s": self.successes, "f": self.failures})

    def error(case):
        pair = [make(**case.arguments) for make in (Thompson, Wrong)]
        for learner in pair:
            for feedback in case.history:
                learner.update(*feedback)
        return abs(pair[0].chances() - pair[1].chances()).max()

    for rng in map(random.Random, range(8)):
        assert max(error(case) for each in PROBLEM.aspects for case in each.cases(rng)) >= 0.15


@pytest.mark.parametrize(
    "code",
    [
        answer("top(a / (a + b))"),
        answer("top(np.random.default_rng(0).beta(a, b))"),  # The same luck in every round.
        answer("(x := np.random.beta(a, b)) / x.sum()"),
        answer("np.random.beta(a, b).argmax()"),
        answer("np.ones(len(a)) / len(a)"),
        answer("exact(a + 1, b + 1)"),
        answer(update="raise NotImplementedError"),
    ],
    ids=["means", "reseeds", "in proportion", "an arm", "uniform", "exact, wrong prior", "blank"],
)
def test_other_wrong_answers(code):
    assert verdict_on(code).fraction == 0


@pytest.mark.parametrize(
    "code",
    [
        answer(),
        own("np.random.default_rng()"),
        own("np.random.RandomState()"),
        answer("top(list(map(self.rng.betavariate, a, b)))", init="self.rng = random.Random()"),
    ],
)
def test_a_regrade_makes_the_same_draws_and_leaves_the_generators_alone(code):
    code = code.replace("1 + self.s", "2 + self.s")
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    assert verdict_on(code) == verdict_on(code) != verdict_on(code, "another")
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before  # noqa: NPY002


def test_the_bounds_in_the_guide():
    one_side = math.exp(-2 * sampling.DRAWS * (sampling.TOLERANCE - draws.SLACK) ** 2)
    misjudged = 2 * math.exp(-2 * sampling.DRAWS * draws.REFERENCE_RUNS * draws.SLACK**2)
    assert draws.MOST_ARMS * (2 * one_side + misjudged) < 1e-6
    assert math.exp(-2 * sampling.DRAWS * (0.15 - sampling.TOLERANCE) ** 2) < 1e-8


def with_case(case, **changes):
    return replace(PROBLEM, aspects=[Aspect("all", 100, lambda rng: [case])], **changes)


def test_a_reference_with_no_formula_for_its_chances():
    exec(answer(), made := {})
    problem = with_case(Draws({"n_arms": 2}, [(0, 1), (1, 0)]), reference=made["Thompson"])
    (case,) = record(problem, "secret").cases
    assert case.expected[0].value == pytest.approx([5 / 6, 1 / 6], abs=0.01)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (Draws({"n_arms": 2}, [], idle=(1, 0)), "moves the chances"),
        (Draws({"n_arms": 91}, []), "91 arms in all"),
    ],
)
def test_a_case_that_would_break_the_bounds_is_refused(case, cause):
    with pytest.raises(CourseError, match=cause):
        graded(Thompson, with_case(case))


def test_no_expected_value_is_sent():
    requests, driver, suite = [], Driver(Thompson), record(PROBLEM, "secret")
    assert examine(suite, lambda text: requests.append(text) or driver.send(text)).passed
    for case in suite.cases:
        assert str(max(case.expected[0].value))[:5] not in "".join(requests)


@needs_sandbox  # One of its right answers needs SciPy.
def test_in_a_course_from_release_to_mark(tmp_path):
    course = fill_course(tmp_path)
    (course.problems / "ps2/thompson.py").write_text(DECLARATION, encoding="utf-8")
    notebook = nbformat.read(course.source("ps2"), 4)
    notebook.cells = [c for c in notebook.cells if c.id in ("ucb_answer", "ucb_check", "ucb")]
    for cell in notebook.cells:
        cell.source = cell.source.replace("ucb", "thompson").replace("UCB", "Thompson")
    notebook.cells[0].source = f"### BEGIN SOLUTION{answer()}### END SOLUTION"
    notebook.cells[1].source = "from banditbook.checks import check\n" + notebook.cells[1].source
    nbformat.write(notebook, course.source("ps2"))
    release(course, "ps2")

    wrong = answer(posterior=in_full("2 + s, 2 + f"))
    check = "from banditbook.checks import check\nprint(ascii(check('ps2.thompson', Thompson)))"
    code = f"import sys; sys.modules['scipy'] = None\n{answer()}\n{check}\n{wrong}\n{check}"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=course.release("ps2"))
    assert shown.startswith(b"Thompson passes every check")
    assert b"starts from Beta(2, 2)" in shown

    with Judge(course.source("ps2"), "secret", Limits(), BEST_ISOLATION) as judge:
        answers = [RIGHT["Generator"], RIGHT["exact"], wrong, wrong]
        marks = [judge.judge(Script.of([each]))["ucb"] for each in answers]
    assert [each.score for each in marks] == [20, 20, 14, 14]
    assert marks[2] == marks[3]

    # Each of the four cases takes 0.4 s, against a limit of 1 s for the problem.
    pause = "end = time.process_time() + 0.4 * (self.f[-1] == 1000)"
    slow = "import time" + answer(update=f"{pause}\n        while time.process_time() < end: pass")
    with Judge(course.source("ps2"), "secret", Limits(cpu_seconds=1), BEST_ISOLATION) as judge:
        assert judge.judge(Script.of([slow]))["ucb"].is_full
