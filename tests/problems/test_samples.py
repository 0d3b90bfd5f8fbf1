"""The hidden cases of every problem, under a few secrets. benchmarks/fairness.py tries 200."""

import json
import re

import numpy as np
import pytest

from autograder.course.secret import using_secret
from autograder.problems import find, grade, visible_suite
from autograder.samples.trials import load, misjudged, model_of, samples_of, try_answer
from banditbook.checks import storage
from banditbook.checks.answers import plain
from banditbook.checks.cases import DUEL, FUNCTION, pack
from banditbook.checks.driver import driving
from banditbook.checks.replay import Examination
from banditbook.checks.visible import check_against
from tests.problems.course import COURSE, PROBLEMS

SECRETS = ("first", "second")
pytestmark = pytest.mark.parametrize("problem", PROBLEMS)


def hidden(problem, answer):
    with using_secret(SECRETS[0]):
        return grade(problem, answer, points=1, find_line=False)


@pytest.mark.parametrize("secret", SECRETS)
def test_samples_are_marked_and_diagnosed_as_declared(problem, secret):
    samples = samples_of(COURSE, problem)
    assert len(samples.correct) >= 3
    assert len(samples.slips) >= 5
    assert sum(each.hint is not None for each in samples.slips.values()) >= 3
    assert list(misjudged(problem, samples, secret)) == []
    assert try_answer(problem, model_of(COURSE, problem), secret).passed


def test_each_misconception_is_caught_and_told_from_the_others(problem):
    for each in find(problem).misconceptions:
        verdict = hidden(problem, each.model)
        assert not verdict.passed, each.id
        assert verdict.misconception and verdict.misconception.id == each.id, each.id
        assert 0.1 <= verdict.fraction <= 0.85, each.id


def test_hints_point_to_sections_that_exist(problem):
    assert len(find(problem).misconceptions) >= 3
    for each in find(problem).misconceptions:
        page, _, anchor = each.section.partition("#")
        text = (COURSE.root / "book" / f"{page}.md").read_text(encoding="utf-8")
        (heading,) = re.findall(rf"^\({anchor}\)=\n#+ (.*)", text, re.MULTILINE)
        assert visible_suite(problem).readings[each.section].startswith(f"“{heading}” in the")


def test_the_stored_visible_checks_pass_the_model_and_catch_every_wrong_sample(problem):
    suite = storage.loads(storage.dumps(visible_suite(problem)))
    assert check_against(suite, load(problem, model_of(COURSE, problem))).passed
    samples = samples_of(COURSE, problem)
    for name, code in samples.wrong.items():
        with driving(load(problem, code)) as send:
            verdict = Examination(suite, send).explained(None)
        assert not verdict.passed, name
        assert (verdict.misconception and verdict.misconception.id) == samples.slips[name].hint


def test_a_constant_answer_earns_nothing(problem):
    definition = find(problem)

    class Uniform:
        def __init__(self, *arguments):
            self.reference = definition.reference(*arguments)

        def strategy(self, *context):
            shape = np.shape(self.reference.strategy(*context))
            p = np.full(shape, 1 / shape[-1])
            return tuple(p) if definition.protocol == DUEL else p

        def update(self, *feedback):
            pass

    constants = [lambda *_, value=value: value for value in (None, 0, 1, [0.5, 0.5])]
    for answer in constants if definition.protocol == FUNCTION else [Uniform]:
        assert hidden(problem, answer).fraction == 0


def test_memorising_the_visible_checks_earns_little(problem):
    definition, memory = find(problem), {}

    class Memoriser:
        """While studying, it copies the reference. Afterwards it can only look answers up."""

        studying = True

        def __init__(self, *arguments):
            self.seen = json.dumps(pack(arguments))
            self.reference = self.studying and definition.reference(*arguments)

        def strategy(self, *context):
            self.seen = hash((self.seen, str(pack(context))))
            if self.studying:
                is_function = definition.protocol == FUNCTION
                value = self.reference if is_function else self.reference.strategy(*context)
                memory[self.seen] = plain(value)
            return memory[self.seen]

        def update(self, *feedback):
            self.seen = hash((self.seen, str(pack(feedback))))
            if self.studying:
                self.reference.update(*feedback)

    def as_function(*arguments):
        return Memoriser(*arguments).strategy()

    answer = as_function if definition.protocol == FUNCTION else Memoriser
    assert check_against(visible_suite(problem), answer).passed
    Memoriser.studying = False
    assert hidden(problem, answer).fraction <= 0.15
