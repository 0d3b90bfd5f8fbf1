"""Importing the Python of the course in use: its problems, and its own modules.

A process holds one course's code at a time. When the course or one of its files changes, all that
was imported from it is forgotten, so that a mark never comes from another course or an old file.
"""

import fnmatch
import importlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from autograder.course import Course
from autograder.errors import CourseError

PACKAGE = "course_problems"  # The problems' folder, so that they can import from each other.
SAMPLES = "_samples.py"
T = TypeVar("T")

_chosen: ContextVar[Course] = ContextVar("course")
_imported: dict[Course, list[tuple[str, int, int]]] = {}  # At most one, with its files' stamps.


@contextmanager
def using_course(course: Course | None, as_loaded: bool = False) -> Iterator[None]:
    """Inside, problems come from this course, and its modules/ can be imported.

    With `as_loaded`, what has been imported is kept even if its files have changed since.
    """
    if course is None:
        yield
        return
    if not (as_loaded and course in _imported):
        _open(course)
    token = _chosen.set(course)
    try:
        yield
    finally:
        _chosen.reset(token)


def chosen_course() -> Course | None:
    """The course of the `using_course` block that we are in. A plain kernel is in none."""
    return _chosen.get(None)


def course_in_use() -> Course | None:
    return chosen_course() or Course.around(Path.cwd())


def marking_files(course: Course) -> list[Path]:
    """The course's own code that marks can depend on, with any data that lies beside it."""
    return sorted(
        path
        for folder in (course.problems, course.modules)
        for path in folder.rglob("*")
        if not path.name.endswith(SAMPLES)
        and path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    )


def load(course: Course, file: Path, name: str, kind: type[T]) -> T:
    """What a file in the problems' folder calls ``name``."""
    parts = file.relative_to(course.problems).with_suffix("").parts
    found = getattr(imported(course, ".".join([PACKAGE, *parts])), name, None)
    if not isinstance(found, kind):
        raise CourseError(
            f"{file.relative_to(course.root)} must define `{name} = {kind.__name__}(...)`."
        )
    return found


def imported(course: Course, module: str) -> ModuleType:
    if course != chosen_course() or course not in _imported:
        _open(course)
    # Cached bytecode misses an edit that keeps a file's length, if it is made within a second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with located_errors(course):
            return importlib.import_module(module)
    finally:
        sys.dont_write_bytecode = before


@contextmanager
def located_errors(course: Course | None, otherwise: str = "") -> Iterator[None]:
    """An error in the course's own code becomes one line: file, line and cause.

    One that passes through none of its lines is put down to ``otherwise``, if that is given.
    """
    try:
        yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        places = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
        cause = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
            cause = error.msg
        own = [
            f"{Path(file).relative_to(course.root)}, line {line}"
            for file, line in places
            if course and _holds(course, file)
        ]
        if not (where := own[-1] if own else otherwise):
            raise
        raise CourseError(f"{where}: {type(error).__name__}: {' '.join(cause.split())}") from error


def _open(course: Course) -> None:
    # A kernel does this for every test, and pathlib would take three times as long.
    files = [
        f"{folder}/{name}"
        for top in (course.problems, course.modules)
        for folder, _, names in os.walk(top)
        for name in fnmatch.filter(names, "[!.]*.py")
    ]
    stats = zip(files, map(os.stat, files), strict=True)
    stamps = [(path, stat.st_mtime_ns, stat.st_size) for path, stat in stats]
    if _imported.get(course) == stamps:
        return
    if _imported:
        _forget(_imported.popitem()[0])
    package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
    package.__path__ = [str(course.problems)]
    # Last, so that a module called `random` or `numpy` cannot break the grader.
    sys.path.append(str(course.modules))
    importlib.invalidate_caches()
    _imported[course] = stamps


def _forget(course: Course) -> None:
    stale = []
    for name, module in list(sys.modules.items()):
        known = vars(module) if isinstance(module, ModuleType) else {}
        places = [known.get("__file__")]
        if places == [None] and name.partition(".")[0] != PACKAGE:
            places = list(known.get("__path__") or [])  # A folder with no __init__.py.
        if name.partition(".")[0] == PACKAGE or any(_holds(course, str(p)) for p in places):
            stale.append(name)
    for name in stale:
        del sys.modules[name]
    sys.path[:] = [each for each in sys.path if each != str(course.modules)]


def _holds(course: Course, file: str) -> bool:
    return file.startswith(str(course.root)) and any(
        map(Path(file).is_relative_to, (course.problems, course.modules))
    )
