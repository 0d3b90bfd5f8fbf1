"""Helpers for tests that need the sandbox, or a user other than root."""

import ast
import os
import shutil
import sys
import sysconfig
import time
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from autograder.course.kit import library_folder
from autograder.sandbox.guest.compiled import Code
from autograder.sandbox.home import AUTOGRADER
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.sandbox import wants_portable


def _kernel_has_landlock():
    # Asked of the kernel, so that a broken sandbox fails its tests instead of skipping them.
    if sys.platform != "linux":
        return False
    import ctypes

    return ctypes.CDLL(None).syscall(444, None, ctypes.c_size_t(0), 1) > 0


# With BANDITBOOK_SANDBOX=portable the suite runs as it would on a Mac.
HAS_LANDLOCK = _kernel_has_landlock() and not wants_portable()
BEST_ISOLATION = Isolation.SANDBOX if HAS_LANDLOCK else Isolation.PORTABLE
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
needs_sandbox = pytest.mark.skipif(not HAS_LANDLOCK, reason="the native sandbox is missing or off")
ISOLATIONS = [
    pytest.param(Isolation.SANDBOX, marks=needs_sandbox),
    Isolation.PORTABLE,
    Isolation.NONE,
]
needs_links = pytest.mark.skipif(os.name == "nt", reason="on Windows, few users may make links")
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can become another user")


def run(session, code):
    """Run code in a worker, and give the value that it leaves in `result`."""
    compiled = Code(ast.parse(f"result = None\n{code}"), "<cell 1>")
    session.request("run", session.pack(compiled), "<cell 1>", code)
    return session.request("name", "result")


def process_of(session):
    return psutil.Process(session._watchdog._pid)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


JUDGE_NEEDS = (
    *("numpy", "psutil", "filelock", "bs4", "soupsieve", "yaml"),
    *("pydantic", "pydantic_core", "annotated_types", "typing_inspection"),
)


def public_python(folder, packages=JUDGE_NEEDS):
    """A copy of this Python that any user can run: the real one may be in root's home.

    Gives the program, its folder of packages, and the environment that it needs.
    """
    base = Path(sys.base_prefix)
    stdlib = Path(sysconfig.get_path("stdlib"))
    unwanted = shutil.ignore_patterns("site-packages", "test", "config-*", "*.opt-?.pyc")
    shutil.copytree(stdlib, folder / stdlib.relative_to(base), ignore=unwanted)
    for library in (base / "lib").glob("*.so*"):
        if library.name.startswith("libpython") or (base / "conda-meta").exists():
            shutil.copy(library, folder / "lib")
    python = folder / "bin" / "python{}.{}".format(*sys.version_info)
    python.parent.mkdir()
    shutil.copy(Path(sys.executable).resolve(), python)
    site = folder / "site-packages"
    for name in packages:
        original = Path(find_spec(name).origin).parent
        for part in (original, *original.parent.glob(f"{name}.libs")):
            shutil.copytree(part, site / part.name, ignore=shutil.ignore_patterns("tests"))
    if packages:
        shutil.copy(find_spec("typing_extensions").origin, site)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    return python, site, {"LD_LIBRARY_PATH": str(folder / "lib"), "PYTHONPATH": str(site)}


def install_ourselves(site):
    """As a wheel would: the reference and the grader sit beside NumPy."""
    for package in (AUTOGRADER, library_folder()):
        shutil.copytree(package, site / package.name)
        for path in (site / package.name, *(site / package.name).rglob("*")):
            path.chmod(0o755)
