"""Which files a worker may open: Python, its libraries, the kit and a scratch folder.

Only Landlock's first version is used (Linux 5.13), so that every kernel behaves alike. What later
versions add (truncation, sockets, signals, ioctl) is refused by the seccomp filter.
"""

import os
import struct
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from . import libc

# The same on every architecture. See linux/landlock.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_REG = 1 << 7, 1 << 8
_EVERYTHING = (1 << 13) - 1
_SCRATCH = _WRITE_FILE | _READ_FILE | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom")


class Ruleset:
    """Built once by the server, and entered by each worker."""

    def __init__(self, ours: Path, scratch: Path, private: list[Path]) -> None:
        try:
            self._fd = libc.call("syscall", _CREATE_RULESET, struct.pack("Q", _EVERYTHING), 8, 0)
        except OSError as error:
            raise OSError(f"the kernel offers no Landlock: {error.strerror}") from error
        # Rules only ever add access. So a folder that holds something private is allowed
        # entry by entry, and the folders that Python imports from can only be listed.
        for folder in map(Path, sys.path):
            if folder.is_dir():
                self._allow(folder, _READ_DIR)
        around_private = {parent for path in private for parent in path.parents}
        pending, resolved = list(_libraries()), cache(Path.resolve)
        while pending:
            path = pending.pop()
            # There are thousands, in a few folders.
            path = path.resolve() if path.is_symlink() else resolved(path.parent) / path.name
            if path in private:
                continue
            if path in around_private:
                pending += _entries(path)
            else:
                self._allow(path, _READ_FILE)
        self._allow(ours, _READ_FILE)
        self._allow(Path(os.devnull), _READ_FILE | _WRITE_FILE)
        self._allow(scratch, _SCRATCH)

    def enter(self) -> None:
        libc.call("syscall", _RESTRICT_SELF, self._fd, 0)

    def _allow(self, path: Path, access: int) -> None:
        try:
            fd = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            return
        try:
            rule = struct.pack("=Qi", access, fd)
            libc.call("syscall", _ADD_RULE, self._fd, _PATH_BENEATH, rule, 0)
        finally:
            os.close(fd)


def _libraries() -> Iterator[Path]:
    """Python's modules and the system's libraries, less any copy of the course's own code."""
    yield from map(Path, _SYSTEM_FILES)
    for folder in map(Path, sys.path):
        for entry in _entries(folder):
            name = entry.name.lower()
            if not any(word in name for word in ("banditbook", "autograder", "-packages")):
                yield entry
    for folder in {Path(each).resolve() for each in (*_SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib")}:
        for entry in _entries(folder):
            if not entry.name.startswith(("python", "pypy")) and not entry.is_symlink():
                yield entry
    for listed in filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(":")):
        yield from Path(listed).glob("*.so*")


def _entries(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if folder.is_dir() else []
