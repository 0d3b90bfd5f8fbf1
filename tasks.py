"""The repository's commands, on any system. Each first installs what it needs into .venv.

python tasks.py demo     build the site, release the homework and grade a made-up class
python tasks.py test     run the tests; further arguments go to pytest
python tasks.py lint     check the style and types of the Python and the scripts
python tasks.py book     build the site, into _build/html
python tasks.py pdf      build the book as a PDF, which needs XeLaTeX
python tasks.py bench    measure speed; add --full, or topics such as grading
python tasks.py setup    only install
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST = (3, 11)


def run(tool: str, *arguments: str, folder: Path = ROOT) -> None:
    if status := subprocess.call([str(TOOLS / tool), *arguments], cwd=folder):
        sys.exit(status)


def is_stale(made: Path, *sources: Path) -> bool:
    return not made.exists() or any(e.stat().st_mtime > made.stat().st_mtime for e in sources)


def venv_works() -> bool:
    """It does not if an old Python made it, or if its Python has been removed since."""
    check = f"import pip, sys; sys.exit(sys.version_info < {OLDEST})"
    try:
        return not subprocess.call([str(TOOLS / "python"), "-c", check], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def setup() -> None:
    if not venv_works():
        if sys.version_info < OLDEST:
            sys.exit(
                "Python 3.11 or later is needed. Name one, as in `python3.13 tasks.py demo`, "
                "`py -3.13 tasks.py demo` or `make demo PYTHON=python3.13`."
            )
        if status := subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            sys.exit(status)
    if is_stale(VENV / "installed", ROOT / "pyproject.toml", ROOT / "constraints.txt"):
        print("Installing into .venv. The first time takes a few minutes.", flush=True)
        packages = ["--constraint", "constraints.txt", "--editable", ".[instructor,dev]"]
        run("python", "-m", "pip", "install", "--quiet", *packages)
        (VENV / "installed").touch()


def demo() -> None:
    run("banditbook", "demo")


def test(*options: str) -> None:
    os.environ["PYTHONUTF8"] = "1"  # The tests name no encoding, and Windows' own is not UTF-8.
    # Each process takes whole files, in the order that tests/conftest.py gives them.
    sharing = ["--numprocesses", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]
    run("python", "-m", "pytest", *sharing, *options)


def lint() -> None:
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("mypy")
    for settings in sorted(ROOT.glob("autograder/**/deno.json")):
        if "node_modules" not in settings.parts:
            for step in ["check", "--frozen-lockfile", "."], ["lint"], ["fmt", "--check"]:
                run("deno", *step, folder=settings.parent)


def homework_on_site() -> "list[str]":  # Quoted, so that an old Python gets as far as the message.
    """A course with students releases its own, when it chooses."""
    if chosen := os.environ.get("RELEASED", "").split():
        return chosen
    import tomllib  # Not at the top, where an old Python would stop before our message.

    if tomllib.loads((ROOT / "course.toml").read_text(encoding="utf-8-sig")).get("self_study"):
        return sorted(each.name for each in ROOT.glob("assignments/source/ps*"))
    return []


def book() -> None:
    patterns = "src/**/*.py", "assignments/problems/**/*.py", "assignments/source/*/*.ipynb"
    material = [each for pattern in patterns for each in ROOT.glob(pattern)]
    for name in homework_on_site():
        released = ROOT / "assignments" / "release" / f"{name}.zip"
        if is_stale(released, VENV / "installed", ROOT / "course.toml", *material):
            run("banditbook", "release", name)
    run("jupyter-book", "build", ".", "-W", "-n", "--keep-going")


def pdf() -> None:
    run("jupyter-book", "build", ".", "--builder", "pdflatex", "-W", "-n")


def bench(*options: str) -> None:
    run("python", "-m", "benchmarks", *options)


def main(name: str = "", *options: str) -> None:
    takes_options = {"test": test, "bench": bench}
    plain = {"setup": lambda: None, "demo": demo, "lint": lint, "book": book, "pdf": pdf}
    if name not in takes_options and (name not in plain or options):
        sys.exit(__doc__)
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    setup()
    # pip leaves an editable install uncompiled, and Python may have been told to keep no bytecode.
    run("python", "-m", "compileall", "-q", "src", "autograder")
    if name in plain:
        plain[name]()
    else:
        takes_options[name](*options)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
