"""The files beside a source notebook: those that answers may open, and the folder of the tests."""

import importlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from autograder.course import Course
from autograder.notebook.beside import files_beside
from autograder.sandbox.guest.files import place
from autograder.sandbox.temporary import TemporaryFolder


@dataclass(frozen=True)
class DataFiles:
    """By POSIX path from the source's folder."""

    released: Mapping[str, bytes] = field(default_factory=dict)
    for_tests: Mapping[str, bytes] = field(default_factory=dict)  # These never enter the sandbox.

    @classmethod
    def beside(cls, source: Path) -> "DataFiles":
        if all(path.suffix == ".ipynb" or path.name[0] == "." for path in source.parent.iterdir()):
            return cls()
        beside = files_beside(source)
        return cls(beside.read(beside.given), beside.read(beside.for_tests))


class Workspace:
    """Where tests run: among copies of the files, so that none can alter the instructor's."""

    def __init__(self, files: DataFiles, course: Course | None) -> None:
        self._files = {**files.released, **files.for_tests}
        self._modules = course.modules if course else None
        self._folder: TemporaryFolder | None = None

    def module_text(self, module: str) -> str:
        """The code of a module that lies beside the source, or in the course's modules/."""
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            if name in self._files:
                return self._files[name].decode(errors="replace")
            if self._modules and (self._modules / name).is_file():
                return (self._modules / name).read_text(encoding="utf-8", errors="replace")
        return ""

    def is_the_courses(self, module: str) -> bool:
        """No student had such a module, so to import it is a mistake on any machine."""
        names = (module, f"{module}.py") if module.isidentifier() and self._modules else ()
        return any(self._modules and (self._modules / name).exists() for name in names)

    @contextmanager
    def in_use(self, imports: Iterable[str]) -> Iterator[Path]:
        """`imports` are the modules that the test names. It gets the instructor's ones afresh.

        An answer can change a list that such a module holds, which must not reach the next student.
        """
        if self._folder is None:
            self._folder = TemporaryFolder()
            place(self._files, self._folder.path)
            importlib.invalidate_caches()
        folder = str(self._folder.path)
        homes = [folder] if any(name.endswith(".py") for name in self._files) else []
        homes += [str(self._modules)] if any(map(self.is_the_courses, imports)) else []
        set_aside = _take_modules(homes)  # The course's problems may have imported them.
        sys.path.append(folder)
        try:
            with chdir(folder):
                yield self._folder.path
        finally:
            sys.path.remove(folder)
            _take_modules(homes)
            sys.modules.update(set_aside)

    def clear(self) -> None:
        """The next test finds the files as they are beside the source."""
        if self._folder:
            self._folder.remove()
            self._folder = None


def _take_modules(folders: list[str]) -> dict[str, ModuleType]:
    """Python forgets the modules that it loaded from these folders."""
    taken = {}
    for name, module in list(sys.modules.items()) if folders else []:
        known = vars(module) if isinstance(module, ModuleType) else {}
        if any(each in str(known.get("__file__") or known.get("__path__")) for each in folders):
            taken[name] = module
    for name in taken:  # Only now: a package's path is worked out from its parent's.
        del sys.modules[name]
    return taken
