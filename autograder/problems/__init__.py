"""The engine of checked problems. The problems themselves belong to the course.

The problem "ps2.ucb" is the Problem called ``ucb`` in ``assignments/problems/ps2/ucb.py``. Nothing
else registers it. A course may also declare a problem in its test cell: see ``in_notebook.py``.
"""

import sys
from contextlib import nullcontext, redirect_stderr, suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.course import Course
from autograder.course.secret import current_secret
from autograder.errors import CourseError
from autograder.notebook.assignment import Assignment, notebooks_in
from autograder.notebook.outline import slots_of
from autograder.problems import loading
from autograder.problems.credit import SLIP, TWO_SLIPS, credited, is_near_miss, mistakes_of
from autograder.problems.definition import Problem
from autograder.problems.draws import extra_time
from autograder.problems.familiar import familiar_with
from autograder.problems.headings import readings
from autograder.problems.in_notebook import checked_problems, declared_in, graded_by
from autograder.problems.loading import course_in_use, located_errors, using_course
from autograder.problems.recording import record
from autograder.sandbox.standins import StudentError
from banditbook.checks import Stopped, Verdict, storage
from banditbook.checks.asking import Send
from banditbook.checks.cases import Suite
from banditbook.checks.driver import driving
from banditbook.checks.quiet import libraries_silenced
from banditbook.checks.search import Search
from banditbook.checks.verdict import Mark
from banditbook.checks.visible import RECORDED

PUBLIC_SEED = "visible"


def problem_file(problem: str) -> Path:
    """Where a problem is declared, within its course."""
    assignment, _, name = problem.partition(".")
    return Course(Path()).problems / assignment / f"{name}.py"


def find(problem: str, course: Course | None = None) -> Problem:
    course, file = course or course_in_use(), problem_file(problem)
    if course is None or not (course.root / file).is_file():
        raise CourseError(
            f"There is no problem {problem!r}. Declare it as `{file.stem} = Problem(...)`, in "
            f"{file} or in the hidden tests of a cell with the id {file.stem}."
        )
    return loading.load(course, course.root / file, file.stem, Problem)


def source_notebooks(course: Course, *assignments: str) -> list[Path]:
    """Every notebook of these assignments, or of all that can be read: a draft stops no other."""
    found = []
    for name in assignments or course.assignments():
        with nullcontext() if assignments else suppress(CourseError):
            outlines = Assignment.read(course, name).outlines
            found += [each.folder / f"{each.name}.ipynb" for each in outlines]
    return found


def check_credit(course: Course) -> None:
    """A misspelt name under [credit] must not pass as a cost that was never set."""
    for key in course.settings.credit.keys() - {SLIP, TWO_SLIPS}:
        problem, _, mistake = key.rpartition(".")
        sources = [] if "." in problem else source_notebooks(course)
        own = (
            declared_in(s, slot.label) for s in sources for slot in slots_of(s) if graded_by(slot)
        )
        found = next((each for each in own if each and each.name == problem), None)
        if not (found or problem and (course.root / problem_file(problem)).is_file()):
            raise CourseError(
                f"course.toml: [credit] has {key!r}, which names no problem. Write {SLIP}, "
                f"{TWO_SLIPS}, or a name such as ps2.ucb.{SLIP}."
            )
        if mistake not in (known := mistakes_of(found or find(problem, course))):
            choices = ", ".join(dict.fromkeys(known))
            raise CourseError(
                f"course.toml: [credit] has {key!r}. For {problem}, choose from {choices}."
            )


def course_module(name: str) -> ModuleType:
    """A module of the course's modules/ folder, which a plain kernel does not search by itself."""
    if (course := course_in_use()) is None:
        raise CourseError(f"The module {name} is the course's: run this inside a course folder.")
    return loading.imported(course, name)


def grade(
    problem: str | Problem, answer: Any, points: float | None = None, find_line: bool = True
) -> Verdict:
    """Replay the hidden cases to ``answer``. This is the last line of a test cell.

    The points are the cell's. ``points`` counts only where there is no such cell. Without
    ``find_line`` it is quicker, but an unforeseen slip earns only the aspects that it passes.
    """
    # To stock nbgrader any word on stderr is a failed test, even news of the course's first use.
    with redirect_stderr(sys.stdout):
        definition = find(problem) if isinstance(problem, str) else problem
        secret, course = current_secret(), course_in_use()
        suite = _suite(problem, definition, secret)
    is_sandboxed = hasattr(type(answer), "__talk__")
    # Misconceptions are recorded only now. A sandbox discards its own output.
    with (
        located_errors(course),
        nullcontext() if is_sandboxed else libraries_silenced(),
        nullcontext(_through_sandbox(answer)) if is_sandboxed else driving(answer) as send,
    ):
        verdict = _examined(definition, suite, send, secret, find_line)
    if not verdict.passed:
        name = problem if isinstance(problem, str) else definition.name
        verdict = credited(verdict, definition, name, course.settings.credit if course else {})
    if loading.chosen_course() is None:  # Stock nbgrader reads the mark from the cell's output.
        points = _cell_points(problem, definition.name, points)
    return replace(verdict, points=points)


def _examined(problem: Problem, suite: Suite, send: Send, secret: str, find_line: bool) -> Verdict:
    def passes(seed: str) -> bool:
        return not familiar_with(problem, seed).faults(record(problem, seed), send)

    hidden = familiar_with(problem, secret).faults(suite, send)
    if hidden and secret == PUBLIC_SEED:  # The judge only asks what the student's own check showed.
        return hidden.marked()
    if not hidden or is_near_miss(hidden) and passes(PUBLIC_SEED):
        return Verdict(suite.name, [Mark(*each, True) for each in suite.weights.items()])
    # The sandbox has now seen the hidden cases, so each mended answer must pass new ones.
    unseen = (f"{secret}/{number}" for number in count())
    search = Search(suite, send) if find_line else None
    hidden.suite = _with_readings(suite, problem)
    return hidden.explained(search, lambda: passes(next(unseen)))


def _suite(problem: str | Problem, definition: Problem, secret: str) -> Suite:
    where = problem_file(problem) if isinstance(problem, str) else f"The problem {problem.name}"
    with located_errors(course_in_use(), str(where)):
        return record(definition, secret)


def _with_readings(suite: Suite, definition: Problem) -> Suite:
    """This opens the book, so it is left until a hint may be needed."""
    course = course_in_use()
    return replace(suite, readings=readings(course, definition.sections) if course else {})


def _cell_points(problem: str | Problem, name: str, otherwise: float | None) -> float:
    """A kernel runs in a folder named after its assignment, be it the source's or a student's."""
    course, named = course_in_use(), problem if isinstance(problem, str) else ""
    folder = course and course.nbgrader_root / "source" / Path.cwd().name
    for notebook in notebooks_in(folder) if folder else []:
        for slot in slots_of(notebook):
            call = graded_by(slot)
            if call and (call[0] == named if named else call == ("", name)):
                return slot.points
    if otherwise is None:
        raise CourseError(
            f"No saved test cell of {Path.cwd().name} grades {name}, so its points are not known. "
            "Save the source notebook, or pass points=."
        )
    return otherwise


def _through_sandbox(stand_in: Any) -> Send:
    """The student's code can reach the driver and break it. That is no fault of ours."""

    @cache
    def remote() -> Send:
        return type(stand_in).__talk__(stand_in, f"{driving.__module__}:{driving.__name__}")

    def send(request: str) -> Any:
        try:
            if extra := extra_time(request):
                with type(stand_in).__extra_time__(stand_in, extra):
                    return remote()(request)
            return remote()(request)
        except StudentError as error:
            raise Stopped(f"Your answer could not be checked. {error}") from error

    return send


def visible_suite(problem: str, source: Path | None = None) -> Suite:
    """``source`` is the assignment's notebook. By default it is the one that is being edited."""
    # Anywhere else, a notebook might be a student's.
    beside = notebooks_in(Path.cwd()) if Path.cwd().parent.name == "source" else []
    with using_course(Course.around(source) if source else course_in_use()):
        name = problem.partition(".")[2]
        declared = (declared_in(each, name) for each in ([source] if source else beside))
        own = next(filter(None, declared), None)
        definition = own or find(problem)
        return _with_readings(_suite(own or problem, definition, PUBLIC_SEED), definition)


def write_visible_checks(source_notebook: Path, kit_folder: Path) -> None:
    """Put what the notebook's visible checks replay into a released copy of the kit."""
    folder = kit_folder / RECORDED
    folder.mkdir(parents=True, exist_ok=True)
    for problem in checked_problems(source_notebook):
        suite = visible_suite(problem, source_notebook)
        with located_errors(Course.around(source_notebook), f"The problem {problem}"):
            text = storage.dumps(suite)
        (folder / f"{problem}.json").write_text(text, encoding="utf-8")
