"""A course that version 0.1.0 made works with no step by hand."""

import csv
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from autograder.course import Course
from autograder.course.bundles import unpacked
from autograder.course.migration import FIRST_COURSE
from autograder.course.secret import course_secret
from autograder.problems import find
from autograder.problems.recording import record
from tests.course.courses import DIGESTS, cloned, edit, first_course, on_disk, run, write


def test_the_package_holds_the_very_files_that_the_first_version_wrote():
    files = unpacked(FIRST_COURSE).items()
    assert {name: hashlib.sha256(data).hexdigest() for name, data in files} == DIGESTS["files"]


def test_the_hidden_cases_stay_the_same_but_for_a_few_more(tmp_path):
    # Where the new cases stand. Each follows the old ones of its aspect, whose draws so stay put.
    added = {
        "ps1.explore_then_exploit": [65, 82, *range(-6, 0)],
        "ps2.confidence_interval": [-1],
        "ps2.successive_elimination": [-3, -2, -1],
        "ps3.anytime_exp3": [-1],
        "ps3.exp3": [-3],
        "ps5.best_responses": [-1],
        "ps5.duality_gap": [-1],
    }
    course = Course.at(first_course(tmp_path, used=True))
    found = {}
    for problem in DIGESTS["cases"]:
        cases = record(find(problem, course), course_secret(course)).cases
        new = {place % len(cases) for place in added.get(problem, [])}
        old = [case for place, case in enumerate(cases) if place not in new]
        inputs = json.dumps([(each.arguments, each.feedback) for each in old])
        rounded = json.loads(inputs, parse_float=lambda text: f"{float(text):.5g}")
        found[problem] = hashlib.sha256(json.dumps(rounded).encode()).hexdigest()
    assert found == DIGESTS["cases"]


def test_stored_marks_stay_until_a_regrade_which_says_whose_moved(tmp_path):
    def marks():
        with (tmp_path / "assignments/results/ps2/grades.csv").open(encoding="utf-8-sig") as file:
            keys = (
                "score",
                "confidence_interval",
                "epsilon_greedy",
                "successive_elimination",
                "ucb",
            )
            return {row["student"]: [row[key] for key in keys] for row in csv.DictReader(file)}

    first_course(tmp_path, used=True)
    before = marks()
    (tmp_path / "assignments/results/ps2/grades.csv").unlink()
    run("export", "ps2", "--course", tmp_path)
    assert marks() == before
    said = run("grade", "ps2", tmp_path / "inbox", "--no-sandbox", "--course", tmp_path)
    # Each wrong answer is one slip, and so keeps 70% of its 10, 15 or 20 points.
    assert marks() == before | {"sample-wrong": ["45.5", "7", "10.5", "14", "14"]}
    assert "sample-wrong: ucb, from 8 to 14" in said
    assert "sample-right:" not in said


def test_what_changes_is_backed_up_and_it_happens_once(tmp_path, capsys):
    before = on_disk(first_course(tmp_path, used=True))
    course = Course.at(tmp_path)
    after = on_disk(tmp_path)
    (backup,) = course.backups.iterdir()
    assert on_disk(backup) == {n: data for n, data in before.items() if after.get(n) != data}
    assert str(backup) in capsys.readouterr().err

    settings = after["course.toml"].decode().splitlines()
    lost = set(before["course.toml"].decode().splitlines()) - set(settings)
    assert (lost, course.settings.version) == ({"format = 1"}, "0.1.0")
    Course.at(tmp_path)
    assert (on_disk(tmp_path), capsys.readouterr().err) == (after, "")


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "[assignments.ps3]\r\n",
        "assignments = { ps4 = {} }",
        "assignments.ps3.column=1",
        "assignments.ps2.column=1\n[late]",
        "title = 'A'",
        "[assignments.ps2.extensions]",
    ],
)
def test_the_site_goes_on_offering_only_what_students_have_seen(tmp_path, settings):
    files = {f"assignments/release/ps{n}.zip": b"" for n in (1, 3)}
    files |= {"_build/html/_downloads/0a/ps1.zip": b"", "course.toml": settings}
    settings = Course.at(write(first_course(tmp_path, used=True), files)).settings
    assert {name for name, each in settings.assignments.items() if each.publish} == {"ps1", "ps2"}
    assert settings.version == "0.1.0"


def test_git_keeps_the_problems_and_nothing_private(tmp_path):
    root = first_course(tmp_path / "course", used=True)
    edit(root / ".gitignore", "!/book/\n", "!/book/\n!/slides/\n")
    Course.at(write(root, {"slides/one.tex": b"", "modules/tools.py": b""}))
    kept = on_disk(cloned(root, tmp_path / "clone"))
    assert {"slides/one.tex", "modules/tools.py", ".banditbook-base"} < kept.keys()
    folders = {name.split("/")[1] for name in kept if name.startswith("assignments/")}
    assert folders == {"source", "problems", "nbgrader_config.py"}


def test_the_site_keeps_the_instructors_own_extension_and_files(tmp_path):
    root = write(first_course(tmp_path), {"book/_static/logo.svg": b"<svg/>"})
    edit(root / "_config.yml", "    booksite: book/_ext\n", "    booksite: book/_ext\n    own: x\n")
    Course.at(root)
    sphinx = yaml.safe_load((root / "_config.yml").read_text())["sphinx"]
    assert sphinx["local_extensions"] == {"own": "x"}
    assert sphinx["config"]["html_static_path"] == ["book/_static"]
    assert sphinx["config"]["extensions"][-1] == "autograder.site"


def test_an_edited_copy_of_the_extension_stays_in_use(tmp_path, capsys):
    edit(first_course(tmp_path) / "book/_ext/booksite/boxes.py", "\n", "\n# Mine.\n")
    config = (tmp_path / "_config.yml").read_bytes()
    Course.at(tmp_path)
    assert (tmp_path / "_config.yml").read_bytes() == config
    assert "You edited book/_ext/booksite/" in capsys.readouterr().err


def test_nbgrader_can_be_the_first_to_open_it(tmp_path):
    first_course(tmp_path)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    subprocess.run(
        [sys.executable, "-m", "nbgrader", "generate_assignment", "ps1"],
        cwd=tmp_path / "assignments",
        env=os.environ | {"PATH": path},
        check=True,
    )
    assert (tmp_path / "assignments/release/ps1.zip").exists()


def test_so_can_a_kernel_in_a_source_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(first_course(tmp_path) / "assignments/source/ps2")
    assert find("ps2.ucb").name == "UCB"
