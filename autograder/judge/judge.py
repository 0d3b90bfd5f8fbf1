"""The judge: a student's code runs in the sandbox, and test cells outside it wherever they can."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.course.limits import Limits
from autograder.errors import GraderFault
from autograder.judge.answers import Answers
from autograder.judge.attempts import Attempt, Attempts
from autograder.judge.autotests import outline_to_grade
from autograder.judge.data import DataFiles, Workspace
from autograder.judge.holds import Doubt
from autograder.judge.loading import Bench
from autograder.judge.outcome import Hold, Outcome
from autograder.judge.overtime import Overtime, cpu_allowance
from autograder.judge.script import Script
from autograder.judge.slicing import TooLarge
from autograder.judge.source import GradedTest, Source, rename
from autograder.judge.testing import BrokenTest, Tester
from autograder.problems import problem_file
from autograder.problems.loading import using_course
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.sandbox import Sandbox

_READING_SECONDS = 10


@dataclass(frozen=True)
class _Method:
    """How a test is run, as the source's own solution has shown that it can be."""

    inside: str = ""  # Why it runs in the student's process, if it does.
    fault: str = ""  # Why it can neither give marks nor take them.
    usual: list[Doubt] = field(default_factory=list)
    lacks: Doubt | None = None  # What the portable sandbox lacks, so that the solution fails there.


class Judge:
    """Use it in a `with` block, which proves the sandbox. It takes one hand-in at a time."""

    def __init__(
        self,
        source: Path,
        secret: str,
        limits: Limits,
        isolation: Isolation = Isolation.SANDBOX,
        files: DataFiles | None = None,
    ) -> None:
        self._course = Course.around(source)
        outline = outline_to_grade(source)
        self._files = files or DataFiles.beside(source)
        self._workspace = Workspace(self._files, self._course)
        self._source = Source(outline, self._workspace.module_text)
        self._tester = Tester(secret, self._workspace)
        self._has_begun = False
        # The source, its folder, and the course's `source`, `assignments` and top folders.
        source = source.resolve()
        depth = 4 if source.parent.parent.name == "source" else 1
        self._sandbox = Sandbox(limits, isolation, [source, *source.parents[:depth]])

    def __enter__(self) -> "Judge":
        self._sandbox.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._workspace.clear()
        self._sandbox.close()

    def judge(self, script: Script) -> dict[str, Outcome]:
        """Marks by label. A GraderFault is about this hand-in only, and may quote a solution."""
        with self._faults():
            methods, answers = self._sound_methods(), self._read(script)
            with self._bench(answers) as bench:
                tests = self._source.tests
                return {
                    each.id: self._mark(each, methods[each.id], bench, answers) for each in tests
                }

    def check_tests(self) -> dict[str, str]:
        """For each test that runs in the student's own process, what it does that needs that.

        Raises GraderFault, with the cause, if the model solution misses a mark.
        """
        with self._faults():
            methods = self._sound_methods()
            return {label: each.inside for label, each in methods.items() if each.inside}

    def unproved(self) -> dict[str, Hold]:
        """The tests that the model solution cannot pass in the portable sandbox."""
        with self._faults():
            methods = self._sound_methods().items()
            return {label: each.lacks.hold_for_the_class for label, each in methods if each.lacks}

    def figures(self, script: Script, cells: list[int]) -> list[bytes]:
        """What the cells at these positions plot, as PNG files, if they can be run."""
        with suppress(GraderFault), self._faults():
            answers = self._read(script)
            with self._bench(answers) as bench:
                return bench.draw(answers.plan_cells(cells))
        return []

    def _read(self, script: Script) -> Answers:
        with cpu_allowance(_READING_SECONDS):
            return Answers(self._source, script)

    def _bench(self, answers: Answers) -> Bench:
        # As in nbgrader, the instructor's copy of a file replaces the student's.
        return Bench(self._sandbox, answers, {**answers.script.own_files, **self._files.released})

    @contextmanager
    def _faults(self) -> Iterator[None]:
        """Whatever goes wrong on our side, the next hand-in starts with a new server."""
        try:
            # A whole class is judged by one version of the problems, the one that was proved.
            with using_course(self._course, as_loaded=self._has_begun):
                self._has_begun = True
                yield
        except TooLarge:
            raise
        except Overtime:  # A faster machine might have managed.
            words = f"The grader took more than {_READING_SECONDS} s to read the notebook's code."
            raise GraderFault(words) from None
        except GraderFault:
            self._sandbox.close()
            raise
        except Exception as error:
            self._sandbox.close()
            raise GraderFault(f"The grader failed: {type(error).__name__}: {error}") from error

    def _mark(self, test: GradedTest, method: _Method, bench: Bench, answers: Answers) -> Outcome:
        attempts = Attempts(bench, self._tester, test, answers)
        if method.lacks and not test.is_checked:  # We cannot even tell how the test should be run.
            outcome = Outcome(0.0, test.points)
        else:
            outcome = attempts.outcome(bool(method.inside), method.usual)
        if method.lacks and not outcome.is_full:
            outcome = replace(outcome, hold=outcome.hold or method.lacks.hold_for_the_class)
        if not outcome.is_full:
            outcome = outcome.with_note(_redefinitions(test, answers))
        names = {name: answers.given_name(name) for name in answers.script.names}
        return _storable(replace(outcome, verdict=_under_names(outcome.verdict, names)))

    def _sound_methods(self) -> dict[str, _Method]:
        """A test that its own solution fails is no evidence, even for an answer that passes it."""
        for fault in (each.fault for each in self._methods.values() if each.fault):
            raise GraderFault(fault)
        return self._methods

    @cached_property
    def _methods(self) -> dict[str, _Method]:
        answers = self._read(self._source.solution)
        with self._bench(answers) as bench:
            return {
                test.id: self._method(test, Attempts(bench, self._tester, test, answers))
                for test in self._source.tests
            }

    def _method(self, test: GradedTest, model: Attempts) -> _Method:
        reach, fault = test.reach, ""
        if not reach:
            try:
                outside = model.best(inside=False, is_model=True)
            except BrokenTest as error:
                fault = str(error)
            else:
                reach, fault = outside.result.unanswered, _failure(test, outside)
                if not (reach or fault):
                    return _Method(usual=outside.doubts)
                if fault and (lacks := _lacking(outside)):
                    return _Method(lacks=lacks)
            if test.is_checked or test.body is None:
                return _Method(fault=fault)
            self._workspace.clear()
        if barred := self._kept_outside(test):
            return _Method(fault=_torn(test, reach, barred) if reach else fault)
        inside = model.best(inside=True, is_model=True)
        if failure := _failure(test, inside):
            if lacks := _lacking(inside):
                return _Method(lacks=lacks)
            if reach:
                where = f"It {reach}, so it runs in the sandbox, which has only what students have."
                failure = failure.replace("The answer ", "The solution or its test ")
                return _Method(fault=f"{failure} {where}")
            return _Method(fault=fault)
        return _Method(reach or "needs the answer's own objects", usual=inside.doubts)

    def _kept_outside(self, test: GradedTest) -> str:
        """What the test uses that never enters the sandbox."""
        if name := min(filter(self._workspace.is_the_courses, test.modules), default=""):
            return f"the course's module `{name}`"
        return "the checker" if test.is_checked else ""


def _lacking(model: Attempt) -> Doubt | None:
    """A module that this machine lacks too is a mistake in the source."""
    for each in model.doubts:
        is_nowhere = each.kind == "module" and not find_spec(each.subject.partition(".")[0])
        if each.is_the_portable_sandboxes and not is_nowhere:
            return each
    return None


def _torn(test: GradedTest, reach: str, barred: str) -> str:
    return (
        f"The test cell {test.id} {reach}, so it must run in the sandbox. It also uses {barred}, "
        "which is kept out of there. Put the two in separate test cells, and end a patch in the "
        "cell that starts it."
    )


def _failure(test: GradedTest, model: Attempt) -> str:
    outcome = model.result.outcome
    if outcome.is_full:
        return ""
    notes = [line for line in outcome.message.splitlines() if line.startswith("Code that")]
    causes = [model.result.detail, *notes, *(doubt.hold.why for doubt in model.doubts[:1])]
    steps = [doubt.hold.step for doubt in model.doubts[:1] if doubt.kind in ("limit", "module")]
    cause = " ".join(f"{' '.join(each.split()).rstrip('.')}." for each in causes + steps if each)
    score = f"{outcome.score:g} of {test.points:g} points"
    if test.problem and outcome.verdict and not model.doubts:
        file = problem_file(test.problem).as_posix()
        cause += f" Make the notebook's solution and {file} agree. Other assignments may share it."
    return f"The model solution gets {score} from the test cell {test.id}. {cause}"


def _redefinitions(test: GradedTest, answers: Answers) -> str:
    for name in sorted(map(answers.given_name, test.answers)):
        cells = answers.cells_defining([name])
        if len(cells) > 1 and not test.reused and test.takes_definitions:
            return (
                f"`{name}` is defined in code cell {cells[-2] + 1} and again in code cell "
                f"{cells[-1] + 1}. As in Jupyter, the last definition that runs is what counts."
            )
    return ""


def _under_names(verdict: dict[str, Any] | None, names: Mapping[str, str]) -> dict[str, Any] | None:
    """The checker calls an answer by its present name, which this student may never have seen."""

    def renamed(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: renamed(value) for key, value in part.items()}
        if isinstance(part, list):
            return list(map(renamed, part))
        return rename(part, names) if isinstance(part, str) else part

    if not (verdict and names):
        return verdict
    return verdict | renamed({key: verdict[key] for key in ("name", "diagnosis")})


def _storable(outcome: Outcome) -> Outcome:
    """Text from the sandbox may hold half a surrogate pair, which no file or database takes."""
    text = json.dumps([outcome.message, outcome.verdict], ensure_ascii=False)
    message, verdict = json.loads(text.encode(errors="replace"))
    return replace(outcome, message=message, verdict=verdict)
