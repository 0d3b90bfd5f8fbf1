"""Trying answers against the hidden cases, in this process. Only our own code comes here."""

import io
import linecache
import math
from collections import ChainMap
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from autograder.course import Course
from autograder.course.secret import using_secret
from autograder.errors import CourseError
from autograder.problems import checked_problems, find, grade, loading, source_notebooks
from autograder.problems.loading import SAMPLES
from autograder.samples import Samples, model_answers
from banditbook.checks import Verdict

_CELL = "<sample answer>"


def load(problem: str, code: str) -> Any:
    """The class or function that the answer cell ``code`` defines."""
    name = find(problem).name
    namespace = {"__name__": "answer", "np": np, "math": math}
    # The checker reads the code from here, as it does in a notebook.
    linecache.cache[_CELL] = (len(code), None, code.splitlines(keepends=True), _CELL)
    with (
        loading.located_errors(None, f"A sample answer to {problem}"),
        redirect_stdout(io.StringIO()),
    ):
        exec(compile(code, _CELL, "exec"), namespace)
        return namespace[name]


def try_answer(problem: str, code: str, secret: str, find_line: bool = True) -> Verdict:
    with using_secret(secret):
        return grade(problem, load(problem, code), 1, find_line)


def misjudged(problem: str, samples: Samples, secret: str) -> Iterator[tuple[str, str]]:
    """(what went wrong, the sample's name) for each sample that is not treated as it should be."""
    for name, code in samples.correct.items():
        if not try_answer(problem, code, secret, find_line=False).passed:
            yield "correct, but lost marks", name
    for name, code in samples.wrong.items():
        verdict = try_answer(problem, code, secret, find_line=False)
        hint = verdict.misconception and verdict.misconception.id
        if verdict.passed:
            yield "wrong, but got full marks", name
        elif hint != samples.slips[name].hint:
            yield ("wrong hint", f"{name}: {hint}") if hint else ("hint withheld", name)


def every_problem(course: Course) -> list[str]:
    """Names such as "ps2.ucb", for all the assignments of a course."""
    return [name for each in source_notebooks(course) for name in checked_problems(each)]


def samples_of(course: Course, problem: str) -> Samples:
    assignment, _, name = problem.partition(".")
    file = course.problems / assignment / f"{name}{SAMPLES}"
    if not file.is_file():
        raise CourseError(f"{problem} has no sample answers: {file} does not exist.")
    return loading.load(course, file, name, Samples)


def model_of(course: Course, problem: str) -> str:
    assignment, _, name = problem.partition(".")
    return ChainMap(*map(model_answers, source_notebooks(course, assignment)))[name]
