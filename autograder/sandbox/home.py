"""The temporary folder that workers live in, and how a Python is started there."""

import json
import os
import shutil
import sys
from dataclasses import asdict
from importlib.util import cache_from_source, find_spec
from pathlib import Path

from autograder.course.kit import copy_kit, library_folder
from autograder.course.limits import Limits
from autograder.sandbox.guest.scratch import empty
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.temporary import TemporaryFolder

AUTOGRADER = Path(__file__).resolve().parents[1]
_GUEST = Path(__file__).with_name("guest")

_BOOT = """\
import importlib, json, sys
settings = json.loads(sys.argv[2])
sys.path += settings["path"]
importlib.import_module("sandbox_guest." + sys.argv[1]).main(settings)
"""
# What Python needs in order to start. Nothing else of the grader's environment is passed on.
_INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "module://sandbox_guest.inline",
    "MPL_IGNORE_SYSTEM_FONTS": "1",  # They are slow to list, and out of reach.
    "NUMBA_DISABLE_JIT": "1",  # Compiling would use up the time allowed, and finds no cache.
    # One thread each, and no address space set aside for more.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}


class Home:
    def __init__(self, limits: Limits, isolation: Isolation, private: list[Path]) -> None:
        # The fork server removes the folder itself, once its workers are dead.
        self.temporary = TemporaryFolder(watched=isolation is Isolation.NONE)
        self.folder = self.temporary.path
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir(mode=0o700)
        ours = self.folder / "modules"
        copy_modules(ours)
        _copy_bytecode(ours)
        if isolation is Isolation.USER:
            for path in (self.folder, ours, *ours.rglob("*")):
                path.chmod(0o755)
        hidden = [*private, AUTOGRADER, library_folder()]
        self._settings = {
            "folder": str(self.folder),
            "scratch": str(self.scratch),
            "ours": str(ours),
            "path": [str(ours), *_package_folders()],
            "private": [str(path.resolve()) for path in hidden],
            "limits": asdict(limits),
            "isolation": isolation.value,
        }

    def invocation(self, module: str, **more: int) -> tuple[list[str], dict[str, str]]:
        """The command and the environment that run a module of the guest package."""
        settings = json.dumps(self._settings | more)
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(self.scratch))
        # On Windows a virtual environment's python.exe only launches the real one.
        python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
        # -S skips .pth files, by which an editable install would bring in the reference.
        command = [python, "-S", "-P", "-c", _BOOT, module, settings]
        return command, inherited_environment() | homes | ENVIRONMENT

    def remove(self) -> None:
        if self.scratch.exists():
            empty(self.scratch)
        self.temporary.remove()


def copy_modules(folder: Path) -> None:
    """All of ours that a worker may import."""
    copy_kit(folder / "banditbook")
    litter = shutil.ignore_patterns("__pycache__")
    shutil.copytree(_GUEST, folder / "sandbox_guest", ignore=litter)


def _copy_bytecode(folder: Path) -> None:
    """Of the copied modules alone. Compiling them again would take half of the start-up."""
    for package, original in ("banditbook", library_folder()), ("sandbox_guest", _GUEST):
        for copy in list((folder / package).rglob("*.py")):
            cached = Path(cache_from_source(str(original / copy.relative_to(folder / package))))
            if cached.is_file():
                (copy.parent / "__pycache__").mkdir(exist_ok=True)
                shutil.copyfile(cached, copy.parent / "__pycache__" / cached.name)


def inherited_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


def _package_folders() -> list[str]:
    numpy = find_spec("numpy")
    assert numpy and numpy.origin
    folders = [each for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]
    return list(dict.fromkeys([*folders, str(Path(numpy.origin).parents[1])]))
