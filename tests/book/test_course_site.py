"""The real book as a course publishes it, and as a reader runs it."""

import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from sphinx.util.inventory import InventoryFile

from autograder.site.dropped import labels
from autograder.site.reader import WHEEL
from banditbook.learners import Knockout
from tests.book.building import CHAPTERS, ROOT, build_cleanly
from tests.book.leaks import leaks, library_answers, never_shown


@pytest.fixture(scope="module")
def course_site(site, tmp_path_factory):
    """Every problem is open. It is built over the site for self-study, which shows all answers."""
    root = tmp_path_factory.mktemp("course") / "book"
    shutil.copytree(site.parents[1], root)
    (root / "course.toml").write_text("")
    return build_cleanly(root)


def test_the_site_for_self_study_shows_the_learners_but_no_model_solution(site):
    showing = leaks(site, library_answers()).keys()
    assert {"book/optimism.html", "_sources/book/optimism.ipynb"} <= showing
    assert {"_sources/book/optimism.ipynb.js", f"{WHEEL}/banditbook/solvers/winners.py"} <= showing
    assert not any("practice" in name for name in showing)
    assert len(never_shown()) > 100
    assert leaks(site, never_shown()) == {}


def test_a_courses_site_holds_no_open_answer_in_any_file(course_site):
    assert leaks(course_site, library_answers() | never_shown()) == {}


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_practice_box_shows_its_solution_only_for_self_study(site, course_site, name):
    for page in (f"book/{name}.html", f"_sources/book/{name}.ipynb"):
        assert "A solution</" in (site / page).read_text()
        on_the_course = (course_site / page).read_text()
        assert "What the race shows" in on_the_course
        assert "A solution</" not in on_the_course


def test_what_is_missing_from_a_courses_site_says_when_it_comes(course_site):
    when = "once your instructor has closed that homework"
    assert when in (course_site / "book/optimism.html").read_text()
    note = nbformat.read(course_site / "_sources/book/optimism.ipynb", 4).cells[0].source
    assert "`UCB`" in note
    assert when in note
    api = (course_site / "book/api.html").read_text()
    assert 'id="banditbook.learners.Knockout"' in api
    assert Knockout.__doc__.splitlines()[0] not in api


def test_the_kit_in_the_page_has_no_reference_and_no_homework_checks(site):
    names = zipfile.ZipFile(site / "_static/practice/kit.zip").namelist()
    assert "banditbook/checks/replay.py" in names
    assert [n for n in names if {"learners", "solvers", "recorded"} & set(n.split("/"))] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_label_of_a_chapter_is_known_should_it_be_dropped(site, name):
    with (site / "objects.inv").open("rb") as stream:
        known = InventoryFile.load(stream, "", os.path.join)["std:label"]
    own = {label for label, (*_, uri, _) in known.items() if uri.startswith(f"book/{name}.html")}
    own = {label for label in own if not label.startswith("book/")}  # Those are made up by Sphinx.
    assert len(own) > 5
    assert own <= dict(labels(name, (ROOT / f"book/{name}.md").read_text())).keys()


def test_a_notebook_runs_in_a_clean_environment_with_the_readers_package_alone(
    site, course_site, tmp_path, monkeypatch
):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)

    def install(*what):
        pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-compile"]
        done = run(*pip, "--constraint", ROOT / "constraints.txt", *what)
        assert done.returncode == 0, done.stderr

    def run_chapter(name):
        notebook = nbformat.read(course_site / f"_sources/book/{name}.ipynb", 4)
        return NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    for name in "PYTHONPATH", "PYTHONDONTWRITEBYTECODE":  # Or each kernel compiles Matplotlib anew.
        monkeypatch.delenv(name, raising=False)
    python = tmp_path / "clean" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    install(course_site / WHEEL, "ipykernel")
    run(python, "-m", "ipykernel", "install", "--prefix", "kernels")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "kernels/share/jupyter"))
    assert "No module named 'autograder'" in run(python, "-c", "import autograder").stderr
    hedge = "from banditbook.learners import UCB, Hedge; print(Hedge(2, 1).strategy())"
    assert run(python, "-c", hedge).stdout == "[0.5 0.5]\n"
    with pytest.raises(CellExecutionError, match="Greedy would give away homework"):
        run_chapter("bandits")

    install("--force-reinstall", "--no-deps", site / WHEEL)  # As that message goes on to say.
    outputs = (each for cell in run_chapter("bandits").cells for each in cell.get("outputs", []))
    assert sum("image/png" in each.get("data", {}) for each in outputs) >= 3
