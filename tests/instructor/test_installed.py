"""The package outside the checkout: a wheel, a git URL, the demo, and the guide's every step."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from deno import find_deno_bin
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.course.template import course_files, read_material
from autograder.samples import model_answers
from tests.course.courses import first_course
from tests.grading.courses import save, source_notebook
from tests.instructor.courses import answered, cell, cut_down
from tests.instructor.files import CANVAS, rows, zipped
from tests.sandbox.support import needs_links, needs_sandbox

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
PRIVATE = [".secret", "gradebook.db", "release/ps2.zip", "results/ps2/grades.csv", ".lms/ps2.json"]


def blocks(language, page="instructor-guide"):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)\n```", text, re.DOTALL)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """This project with a one-page book, after it has been used as a course."""
    root = tmp_path_factory.mktemp("checkout")
    for name in ("src", "autograder"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in [
        "pyproject.toml",
        "hatch_build.py",
        "README.md",
        ".gitignore",
        *course_files(ROOT),
    ]:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, root / path)
    cut_down(root)
    for name in ("ps1", "ps3", "ps4", "ps5", "ps6", "ps7"):  # The demo releases these too.
        save(source_notebook(), root / f"assignments/source/{name}/{name}.ipynb")
    for name in [*(f"assignments/{name}" for name in PRIVATE), "export.csv", "demo/gradebook.csv"]:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("PRIVATE-MARKER")
    return root


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", folder, checkout], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """Variables that activate a new environment: the wheel, and this one's other packages."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    target = ["--python", folder / "bin/python"]
    subprocess.run([*PIP, *target, "install", *OFFLINE, wheel], check=True)
    site = next(folder.glob("lib/*/site-packages"))
    (site / "others.pth").write_text(sysconfig.get_path("purelib"))
    (folder / "share").symlink_to(Path(sys.prefix, "share"))  # The formgrader needs its templates.
    (folder / "bin/deno").symlink_to(find_deno_bin())
    script = folder / "bin/jupyter-book"
    script.write_text(f"#!{folder}/bin/python\nfrom jupyter_book.cli.main import main\nmain()")
    script.chmod(0o755)
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return variables | {"PATH": f"{folder}/bin:{os.defpath}", "BROWSER": "true"}


def run(command, folder, environment):
    done = subprocess.run(
        shlex.split(command), cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def package(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_wheel_carries_the_course_and_nothing_private(wheel):
    files = package(wheel)
    assert "autograder/template/assignments/source/ps2/ps2.ipynb" in files
    assert b"PRIVATE-MARKER" not in files.values()


def test_a_git_url_gives_the_same_package(checkout, wheel, tmp_path):
    git = ["git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *step], check=True)
    assert subprocess.run([*git, "grep", "-q", "PRIVATE-MARKER"]).returncode == 1
    url = f"git+{checkout.as_uri()}"
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", tmp_path, url], check=True)
    assert package(next(tmp_path.glob("*.whl"))) == package(wheel)


@needs_links
def test_an_old_course_is_upgraded_and_taken_into_a_new_term(environment, tmp_path):
    first_course(tmp_path / "old", used=True)
    run("banditbook new-term new --course old", tmp_path, environment)
    run("banditbook upgrade --course new", tmp_path, environment)
    run("banditbook init fresh", tmp_path, environment)
    assert read_material(tmp_path / "new") == read_material(tmp_path / "fresh")


@needs_links
def test_the_demo(environment, tmp_path):
    output = run("banditbook demo", tmp_path, environment)
    to_open = re.findall(r"^(?:Open|Marks|Upload|Feedback|Site) +(\S+)", output, re.MULTILINE)
    assert [(tmp_path / path).is_file() for path in to_open] == [True] * 5
    upload = rows((tmp_path / "demo/assignments/results/ps2/lms-upload.csv").read_bytes())
    marks = {row[0].removesuffix(", Sample"): row[-1] for row in upload}
    messy = ["Quokka", "Raccoon", "Stoat", "Tapir", "Urchin", "Vole"]
    assert {marks[name] for name in ["Aardvark", "Badger", "Capybara", *messy]} == {"20.00"}
    assert not marks.keys() & {"Walrus", "Xerus", "Yak", "Zebra", "熊猫"}
    # One resubmitted and one sent a fix by email. Badger, above, had the first release.
    assert marks["Ferret"] == marks["Jackal"] == "20.00"
    # Marmot and Newt lose UCB, which is a fifth of the points.
    expected = {
        "Marmot": "16.00",
        "Newt": "16.00",
        "Sloth": "18.00",
        "Puffin": "0.00",
    }
    assert {name: marks[name] for name in expected} == expected
    assert 16 <= float(marks["Dingo"]) < 20


def add_the_guides_question(source):
    (statement,) = blocks("markdown", "changing-assignments")
    answer, test, *_ = blocks("python", "changing-assignments")
    notebook = nbformat.read(source, as_version=4)
    notebook.cells[-2:-2] = [
        cell(new_markdown_cell, statement, "gaps_statement"),
        cell(new_code_cell, answer, "gaps_answer", solution=True),
        cell(new_code_cell, test, "gaps", points=5),
    ]
    nbformat.write(notebook, source)


def hand_in_to_canvas(course):
    """A right and a wrong answer to the guide's question. The first is late, with a right UCB."""
    ucb = model_answers(course / "assignments/source/ps2/ps2.ipynb")["ucb"]
    right = "def gaps(means):\n    return [max(means) - mean for mean in means]"
    files = {
        "ottersample_LATE_11_7_ps2.ipynb": answered(course, ucb=ucb, gaps=right),
        "ottersample_12_8_ps2.ipynb": answered(course, gaps="def gaps(means):\n return [0.25, 0]"),
    }
    (course / "submissions.zip").write_bytes(zipped(files))
    gradebook = CANVAS.replace("PS2: exploration", "Problem set 2")
    (course / "gradebook.csv").write_text(gradebook, encoding="utf-8")


def first_page(address):
    """The address is printed a moment before the server listens."""
    for _ in range(600):
        try:
            with build_opener(ProxyHandler({})).open(address, timeout=120) as page:
                return page.read()
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    pytest.fail("The server never listened.")


def open_and_stop_the_marking_page(command, folder, environment):
    with subprocess.Popen(
        shlex.split(command), cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", server.stdout.readline())
            assert b"Marking ps2" in first_page(address[0])
        finally:
            server.send_signal(signal.SIGTERM)


@needs_sandbox
def test_every_step_of_the_guide(environment, tmp_path):
    here = tmp_path
    for command in "\n".join(blocks("sh")).splitlines():
        if command.startswith("cd "):
            here /= command.split()[1]
            (here / "course.toml").write_text(*blocks("toml", "settings"))
            add_the_guides_question(here / "assignments/source/ps2/ps2.ipynb")
            run("banditbook renumber ps2", here, environment)
        elif command == "banditbook mark":
            open_and_stop_the_marking_page(command, here, environment)
        else:
            if command.startswith("banditbook grade "):
                hand_in_to_canvas(here)
            run(command, here, environment)

    results = here / "assignments/results/ps2"
    header, *students = rows((results / "grades.csv").read_bytes())
    assert [row[header.index("gaps")] for row in students[:2]] == ["5", "0"]
    # (20 + 5) / 105 of 20 points, less 10%. The guide's settings count the missing as 0.
    marks = [row[-1] for row in rows((results / "lms-upload.csv").read_bytes())]
    assert marks[2:] == ["4.29", "0.00", "0.00"]
    assert "8. Gaps" in (results / "feedback/11.html").read_text(encoding="utf-8")

    site = here / "_build/html"
    assert "First strategy: [1. 0.]" in (site / "book/index.html").read_text(encoding="utf-8")
    (handout,) = site.rglob("ps2.zip")
    published = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    published += package(handout).values()
    secret = (here / "assignments/.secret").read_bytes().strip()
    assert any(b"gaps([0.5, 0.75])" in content for content in published)
    for private in (secret, b"np.max(means) - np.asarray(means)", b"gaps([0.4])"):
        assert not any(private in content for content in published)
