"""Running a test cell, here or beside the student's code, and deciding whose fault a failure is."""

import builtins
import io
import math
import numbers
import random
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.course.secret import using_secret
from autograder.errors import CourseError, GraderFault
from autograder.judge.answers import Answers
from autograder.judge.data import Workspace
from autograder.judge.outcome import Outcome
from autograder.judge.overtime import Overtime, cpu_allowance
from autograder.judge.source import SOURCE_CELL, GradedTest
from autograder.problems import PUBLIC_SEED
from autograder.sandbox.guest.files import written
from autograder.sandbox.session import Session
from autograder.sandbox.standins import StandIn, StudentError
from banditbook.checks import Stopped, Verdict

_CHECKER = ("autograder.problems", "banditbook.checks")
_TEST_SECONDS = 60
# No value that a student returns can cause these.
_NEVER_THE_STUDENTS = (ImportError, OSError, CourseError, GraderFault)
_FAILED = "Your answer did not pass the hidden tests."


class BrokenTest(GraderFault):
    """The test failed in a way that no answer can cause."""


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    detail: str = ""  # For the instructor alone: it may quote the test.
    has_raised: bool = False
    was_cut_short: bool = False  # The test itself ran for too long.
    unanswered: str = ""  # What the test did that the answer's own objects never saw.


class Tester:
    def __init__(self, secret: str, workspace: Workspace) -> None:
        self._secret, self._workspace = secret, workspace
        self._seed = random.Random(secret).getrandbits(32)
        self.is_the_courses = workspace.is_the_courses

    def is_meant_to_be_missing(self, test: GradedTest, file: str) -> bool:
        return any(f"{quote}{file}{quote}" in test.text for quote in "'\"")

    def visible_cases(self, test: GradedTest, session: Session, answers: Answers) -> Result:
        """A checked problem's visible cases are those that it draws from the public seed."""
        return Tester(PUBLIC_SEED, self._workspace).outside(test, session, answers)

    def outside(
        self, test: GradedTest, session: Session, answers: Answers, audit: bool = False
    ) -> Result:
        """In this process, on stand-ins and copies. An audit looks for what those would lose."""
        if test.body is None:
            raise BrokenTest(f"The test cell {test.id} is not valid Python.")
        random.seed(self._secret)
        np.random.seed(self._seed)  # noqa: NPY002
        session.copies = {} if audit else None
        undefined: list[str] = []
        errors = io.StringIO()
        with self._workspace.in_use(test.modules) as folder:
            before = written(folder) if audit else set()
            try:
                with (
                    cpu_allowance(_TEST_SECONDS),
                    using_secret(self._secret),
                    redirect_stdout(io.StringIO()),
                    redirect_stderr(io.StringIO()),
                    warnings.catch_warnings(action="ignore"),
                ):
                    names, earlier_error = _set_up(test, session, answers, undefined)
                    with redirect_stderr(errors):
                        try:
                            exec(test.body.compiled, names)
                            value = eval(test.result.compiled, names) if test.result else None
                        except NameError as error:
                            raise (error.name not in undefined and earlier_error) or error from None
                    result = _scored(value, test, session, errors.tell() > 0)
            except (Exception, SystemExit, Overtime) as error:
                words = str(session.stopped or _explain(error, test, answers, undefined))
                result = Result(Outcome(0.0, test.points, words), _detail(error), has_raised=True)
                result = replace(result, was_cut_short=isinstance(error, Overtime))
            lost = _lost(test, session, written(folder) != before) if audit else session.unanswered
        if undefined and not result.outcome.is_full:
            note = f"Your notebook does not define `{answers.given_name(undefined[0])}`."
            result = replace(result, outcome=result.outcome.with_note(note))
        return replace(result, unanswered=lost)

    def inside(self, test: GradedTest, session: Session, answers: Answers) -> Result:
        """In the student's process, none of whose words is shown once it has seen a hidden test."""
        test = test.renamed({name: answers.given_name(name) for name in answers.script.names})
        if test.body is None:
            raise BrokenTest(f"The test cell {test.id} is not valid Python.")
        earlier = [s for s, always in test.needs if always or not answers.has_copy_of(s)]
        set_up = [session.pack(each.code) for each in earlier if each.code]
        last = test.result and session.pack(test.result)
        try:
            missing = [n for n in sorted(test.answers) if session.request("defines", n) is not True]
            reply = session.request("test", set_up, session.pack(test.body), last)
        except Stopped as stopped:
            return Result(Outcome(0.0, test.points, str(stopped)), str(stopped), has_raised=True)
        except StudentError as error:
            words = _FAILED
            if missing and isinstance(error, NameError):
                words = f"Your notebook does not define `{missing[0]}`."
            elif not test.is_hidden and "(code cell " in str(error):
                words = f"Your code raised {error}."
            return Result(Outcome(0.0, test.points, words), str(error), has_raised=True)
        value, complained = reply if type(reply) is list and len(reply) == 2 else (False, False)
        return _scored(value, test, session, complained is True)


def _ignore(*args: Any, **kwargs: Any) -> None:
    pass


def _set_up(
    test: GradedTest, session: Session, answers: Answers, undefined: list[str]
) -> tuple[dict[str, Any], Exception | None]:
    """As in Jupyter, an error in an earlier cell matters only if the test misses its result."""
    names: dict[str, Any] = {"__name__": "__main__", "display": _ignore, "__caught__": _ignore}
    first_error = None
    for step in test.set_up:
        try:
            if isinstance(step, str):
                names[step] = session.fetch(answers.given_name(step))
            else:
                exec(step.compiled, names)
        except (Stopped, GraderFault):
            raise
        except Exception as error:
            if not isinstance(step, str) or isinstance(error, StudentError):
                first_error = first_error or error
                continue
            undefined.append(step)
            if step in names or hasattr(builtins, step):  # Neither may answer for the student.
                raise NameError(name=step) from None
    return names, first_error


def _scored(value: Any, test: GradedTest, session: Session, complained: bool) -> Result:
    points = test.points
    if type(value) is Verdict:
        score = points * min(max(value.fraction, 0.0), 1.0)
        detail = "" if value.passed else value.text()
        return Result(Outcome(score, points, "", value.to_dict()), detail)
    if session.stopped:  # The test caught it, perhaps taking it for an error that it wanted.
        return Result(Outcome(0.0, points, str(session.stopped)), str(session.stopped), True)
    if complained:  # This is how nbgrader reads it.
        return Result(Outcome(0.0, points, _FAILED), "The test wrote to standard error.", True)
    if isinstance(value, bool | np.bool_):
        score = points if value else 0.0
    elif isinstance(value, numbers.Real):
        score = 0.0 if math.isnan(value) else min(max(float(value), 0.0), points)
    else:
        # An object of the student's in the place of a number of points earns none.
        score = 0.0 if type(value) is StandIn else points
    if score == points:
        return Result(Outcome(score, points))
    words = "Your answer passed some hidden tests." if score else _FAILED
    return Result(Outcome(score, points, words), f"The cell's last line gives {score:g} points.")


def _lost(test: GradedTest, session: Session, wrote_files: bool) -> str:
    if test.is_checked:
        return ""
    if wrote_files or test.opens_files and session.has_written():
        return "shares files with the answer"
    with suppress(Exception):
        if session.has_changed_a_copy():
            return "changes a value that the answer may still hold"
    return session.unanswered


def _detail(error: BaseException) -> str:
    text = str(error) if isinstance(error, StudentError | Stopped | CourseError) else ""
    text = text or " ".join("".join(traceback.format_exception_only(error)).split())
    frames = traceback.walk_tb(error.__traceback__)
    places = [(f.f_code.co_filename, n) for f, n in frames if SOURCE_CELL in f.f_code.co_filename]
    return f"{text[:700]} (at {places[0][0][1:-1]}, line {places[0][1]})" if places else text


def _explain(error: BaseException, test: GradedTest, answers: Answers, undefined: list[str]) -> str:
    """Words for the student. They never come from an error of the test's, which may quote it."""
    if isinstance(error, StudentError):
        return f"Your code raised {error}."
    if isinstance(error, Stopped):
        return str(error)
    if isinstance(error, AssertionError):
        return _FAILED
    if type(error) is NameError and error.name in undefined:
        return f"Your notebook does not define `{answers.given_name(error.name)}`."
    frames = list(traceback.walk_tb(error.__traceback__))
    in_checker = any(str(f.f_globals.get("__name__")).startswith(_CHECKER) for f, _ in frames)
    # A variable of the test's own may be unset because the student's list was empty.
    misspelt = type(error) is NameError and error.name not in test.variables
    if in_checker or misspelt or isinstance(error, _NEVER_THE_STUDENTS):
        raise BrokenTest(f"The test cell {test.id} failed: {_detail(error)}.") from error
    return f"The hidden tests could not use what your code returned ({type(error).__name__})."
