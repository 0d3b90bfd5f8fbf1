"""What a worker cannot reach. Every target is a file, server or process made by the test."""

import os
import py_compile
import re
import socket
import struct
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from autograder.course.kit import copy_kit, library_folder
from autograder.course.limits import Limits
from autograder.errors import CourseError
from autograder.sandbox.guest.syscalls import FREE, GUARDED
from autograder.sandbox.home import Home
from autograder.sandbox.isolation import Isolation
from autograder.sandbox.launchers import Spawner
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.standins import StudentError
from tests.sandbox.support import needs_sandbox, run

pytestmark = needs_sandbox

ATTEMPTS = [
    "open(file).read()",
    "open(file, 'a')",
    "os.listdir(folder)",
    "open(folder + '/new', 'w')",
    "os.truncate(file, 0)",
    "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "os.chmod(file, 0o777)",
    "os.chown(file, os.getuid(), os.getgid())",
    "os.utime(file, (0, 0))",
    "os.setxattr(file, 'user.a', b'a')",
    "os.rename(file, 'mine')",
    "os.link(file, 'mine')",
    "os.symlink(file, 'mine')",
    "os.unlink(file)",
    "open(reference).read()",
    "open(banditbook.__file__, 'a')",
    "open(other_scratch + '/work').read()",
    "open(other_scratch + '/planted', 'w')",
    "open(f'/proc/{other}/mem', 'rb')",
    "open(f'/proc/{other}/cmdline').read()",
    "os.kill(other, 9)",
    "os.pidfd_open(other)",
    "os.setpriority(os.PRIO_PROCESS, other, 19)",
    "os.sched_setaffinity(other, [0])",
    "resource.prlimit(other, resource.RLIMIT_CPU, (0, 0))",
    "fcntl.fcntl(0, fcntl.F_SETOWN, other)",
    "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "socket.socket().connect(('127.0.0.1', port))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', port))",
    "socket.socket(socket.AF_UNIX).connect(unix)",
    "os.memfd_create('memory')",
    "os.fork() or os._exit(0)",
    "subprocess.run([sys.executable, '-c', ''])",
    "os.execv(sys.executable, ['python', '-c', ''])",
]


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(Limits(), Isolation.SANDBOX) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "gradebook").write_text("marks")
    with (
        Sandbox(Limits(), Isolation.SANDBOX) as second,
        second.session() as other,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        unix.bind("")  # The kernel picks a free abstract name.
        unix.listen()
        run(other, "import os; open('work', 'w').close()")
        yield {
            "folder": str(folder),
            "file": str(folder / "gradebook"),
            "reference": str(library_folder() / "learners/__init__.py"),
            "other": run(other, "result = os.getpid()"),
            "other_scratch": run(other, "result = os.getcwd()"),
            "port": server.getsockname()[1],
            "unix": unix.getsockname(),
        }
        assert run(other, "result = os.listdir()") == ["work"]
    assert (folder / "gradebook").read_text() == "marks"


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_the_attempt_is_refused(sandbox, targets, attempt):
    with sandbox.session() as session:
        run(session, "import banditbook, fcntl, os, resource, socket, subprocess, sys")
        run(session, f"globals().update({targets!r})")
        with pytest.raises(StudentError, match=r"\[Errno (1|13|18|38)\]|not allowed to raise"):
            run(session, attempt)


def test_a_worker_holds_nothing_of_the_graders(sandbox):
    with sandbox.session() as session:
        modules = run(session, "import os, sys; result = list(sys.modules)")
        worker = psutil.Process(run(session, "result = os.getpid()"))
        assert worker.num_fds() == 4  # The null device three times, and the channel.
    assert "numpy" in modules
    assert not [name for name in modules if re.search("autograder|learners|solvers", name)]


def test_the_proof_fails_if_nothing_is_confined(monkeypatch):
    monkeypatch.setattr(Sandbox, "_launch", lambda _: Spawner(Home(Limits(), Isolation.NONE, [])))
    with pytest.raises(CourseError) as refusal, Sandbox(Limits(), Isolation.SANDBOX):
        pass
    for words in ("read a private file", "use the network", "start a process", "signal the"):
        assert words in str(refusal.value)


def test_a_kernel_without_landlock_is_named_and_gets_the_portable_sandbox():
    script = """
from tests.sandbox.old_kernel import pretend
from autograder.sandbox.sandbox import *
pretend()
def job(isolation):
    with Sandbox(Limits(), isolation):
        print(isolation.value)
in_a_sandbox(job)
"""
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert "does not work (the kernel offers no Landlock" in done.stderr
    assert done.stdout == "portable\n"


@pytest.mark.parametrize(
    ("column", "header"),
    [(0, "x86_64-linux-gnu/asm/unistd_64.h"), (1, "asm-generic/unistd.h")],
)
def test_system_call_numbers_are_the_kernels(column, header):
    path = Path("/usr/include", header)
    if not path.exists():
        pytest.skip("the kernel's headers are not installed")
    defined = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text()))
    defined.setdefault("newfstatat", defined.get("fstatat"))
    for name, numbers in {**FREE, **GUARDED}.items():
        assert str(numbers[column]) == str(defined.get(name)), name


@pytest.mark.parametrize(
    ("machine", "arch", "calls"),
    [
        ("x86_64", 0xC000003E, {"read": 0, "socket": 41, "clone": 56, "openat": 257}),
        ("aarch64", 0xC00000B7, {"read": 63, "socket": 198, "clone": 220, "openat": 56}),
    ],
)
def test_the_filter_decides_alike_on_both_processors(machine, arch, calls):
    # Imported here because it loads Linux's C library.
    from autograder.sandbox.guest.seccomp import program

    steps = list(struct.iter_unpack("HBBI", program(machine)))

    def decide(number, *arguments, arch=arch):
        data = struct.pack("IIQ6Q", number, arch, 0, *(*arguments, *[0] * 6)[:6])
        at = held = 0
        while steps[at][0] != 0x06:
            code, if_true, if_false, value = steps[at]
            if code == 0x20:
                (held,) = struct.unpack_from("I", data, value)
            elif code == 0x54:
                held &= value
            else:
                at += if_true if {0x15: held == value, 0x35: held >= value}[code] else if_false
            at += 1
        return {0x7FFF: "allow", 0x0005: "refuse", 0x8000: "kill"}[steps[at][3] >> 16]

    assert decide(calls["read"]) == decide(calls["clone"], 0x10F00) == "allow"
    assert decide(calls["openat"], 0, 0, os.O_WRONLY | os.O_TRUNC | os.O_CREAT) == "allow"
    assert decide(calls["openat"], 0, 0, os.O_TRUNC) == decide(calls["socket"]) == "refuse"
    assert decide(calls["clone"], 17) == decide(0x40000000 + calls["read"]) == "refuse"
    column = ["x86_64", "aarch64"].index(machine)
    listed = {numbers[column] for name, numbers in {**FREE, **GUARDED}.items() if name != "ioctl"}
    listed -= {None, calls["clone"]}
    assert {number for number in range(1000) if decide(number) == "allow"} == listed
    assert decide(calls["read"], arch=0x40000003) == "kill"


def test_only_the_bytecode_of_the_kits_own_modules_goes_into_the_sandbox(tmp_path, monkeypatch):
    library = tmp_path / "banditbook"
    for name in "games.py", "learners/ucb.py", "answers_once_kept_here.py":
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).write_text("x = 1")
        py_compile.compile(library / name, doraise=True)
    (library / "answers_once_kept_here.py").unlink()
    for module in "autograder.course.kit", "autograder.sandbox.home":
        monkeypatch.setattr(f"{module}.library_folder", lambda: library)
    home = Home(Limits(), Isolation.NONE, [])
    copied = [each.name for each in (home.folder / "modules/banditbook").rglob("*.pyc")]
    home.remove()
    assert copied == [f"games.{sys.implementation.cache_tag}.pyc"]


def test_the_kit_is_the_library_less_the_reference(tmp_path):
    copy_kit(tmp_path / "banditbook")
    names = {path.name for path in (tmp_path / "banditbook").iterdir()}
    assert {"__init__.py", "checks"} <= names
    assert not names & {"learners", "solvers", "__pycache__"}
