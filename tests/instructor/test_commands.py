"""The command line, on a small assignment."""

import os
import shutil
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from nbgrader.api import Gradebook

from autograder.cli import main
from autograder.commands import demo
from autograder.commands.demo import made_up_class
from autograder.grading.grader import Grader
from tests.instructor.courses import RIGHT, WRONG, answered, cut_down, write_quiz
from tests.instructor.files import CANVAS, MOODLE, TEAMS, rows, uploaded, zipped

RESULTS = Path("assignments/results/ps2")
GRADE = "grade ps2 download.zip --no-sandbox"


def run(command, code=0):
    done = CliRunner().invoke(main, command, catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def refusal(command):
    (line,) = run(command, code=1).splitlines()
    return line


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    run(["init", str(root)])
    cut_down(root)
    write_quiz(root)
    run(["release", "ps2", "--course", str(root)])
    return root


@pytest.fixture
def course(released, tmp_path, monkeypatch):
    root = shutil.copytree(released, tmp_path / "course")
    monkeypatch.chdir(root)
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")
    Path("moodle.csv").write_text(MOODLE, encoding="utf-8")
    return root


def download(files):
    Path("download.zip").write_bytes(zipped(files))


def column(name, index):
    return [row[index] for row in rows((RESULTS / name).read_bytes())]


def upload():
    return uploaded((RESULTS / "lms-upload.csv").read_bytes())


def test_a_week_with_canvas(course):
    download(
        {
            "ottersample_LATE_11_701_ps2.ipynb": answered(course, double=RIGHT, why="Because."),
            "ottersample_LATE_11_99_ps2.ipynb": answered(course, double=WRONG, why="A draft."),
            "ottersample_12_702_ps2.ipynb": answered(course, double=WRONG),
            "yaksample_14_703_ps2.pdf": "%PDF-1.7",
        }
    )
    assert "banditbook mark" in run(f"{GRADE} --gradebook canvas.csv")
    assert (RESULTS / "grades.csv").read_text().splitlines() == [
        "student,status,score,max_score,double,why",
        "11,needs_marking,6,10,6,",
        "12,graded,0,10,0,0",
        "14,not_a_notebook,,10,,",
        "13,excused,,10,,",
        "99,test_student,,10,,",
    ]
    assert upload() == {"12": "0.00"}

    with Gradebook(f"sqlite:///{course}/assignments/gradebook.db") as gradebook:
        gradebook.find_grade("why", "ps2", "ps2", "11").manual_score = 3
        gradebook.db.commit()
    Path("course.toml").write_text("[late]\nflagged_percent = 10")
    Path("canvas.csv").unlink()
    Path("download.zip").unlink()
    assert "8.1 / 10" in run("export ps2")
    assert upload() == {"11": "16.20", "12": "0.00"}
    page = zipfile.ZipFile(RESULTS / "feedback.zip").read("ottersample_LATE_11_701_ps2.ipynb")
    assert b"late, 10% off" in page
    assert b"Otter, Sample" in page

    Path("late").mkdir()
    Path("late/14.ipynb").write_text(answered(course, double=RIGHT))
    run("grade ps2 late --no-sandbox")
    assert upload() == {"11": "16.20", "12": "0.00", "14": "12.00"}


def test_a_week_with_moodle(course):
    folders = ["Sample Otter_71_assignsubmission_file", "Sample Écureuil_72_assignsubmission_file"]
    download({f"{folder}/ps2.ipynb": answered(course, double=RIGHT) for folder in folders})
    Path("course.toml").write_text(
        'time_zone = "Asia/Tokyo"\nlate.percent_per_day = 10\nassignments.ps2.due = 2027-02-05'
    )
    run(f"{GRADE} --gradebook moodle.csv")
    assert "needs the times" in refusal(GRADE)
    assert upload() == {"71": "30.00", "72": "24.00"}
    names = zipfile.ZipFile(RESULTS / "feedback.zip").namelist()
    assert names == [f"{folder}/feedback.html" for folder in folders]


def test_a_moodle_team_is_graded_once_even_if_the_worksheet_comes_later(course):
    folders = ["Red 1_73_assignsubmission_file", "Blue_5_assignsubmission_file"]
    answers = [answered(course, double=RIGHT), answered(course, double=WRONG)]
    download({f"{folder}/ps2.ipynb": each for folder, each in zip(folders, answers, strict=True)})
    Path("moodle.csv").write_text(TEAMS, encoding="utf-8")
    run(GRADE)
    run(f"{GRADE} --gradebook moodle.csv")
    assert upload() == {"71": "30.00", "72": "30.00", "73": "0.00"}
    assert column("grades.csv", 0) == ["student", "71", "72", "73"]
    names = zipfile.ZipFile(RESULTS / "feedback.zip").namelist()
    assert names == [f"{folder}/feedback.html" for folder in folders]


def test_a_canvas_group_is_named_until_its_members_are_listed(course):
    download({"teamred_11_701_ps2.ipynb": answered(course, double=RIGHT)})
    settings = '[assignments.ps2]\ncount_as_zero = ["missing"]\n'
    Path("course.toml").write_text(settings)
    assert "'teamred', as a group's work is" in run(f"{GRADE} --gradebook canvas.csv")
    assert upload() == {"11": "12.00"}
    Path("course.toml").write_text(settings + 'groups = [[11, "otter2", "13"]]')
    assert "teamred" not in run("export ps2")
    assert upload() == {"11": "12.00", "12": "12.00", "14": "0.00"}


def test_feedback_says_when_a_penalty_is_still_to_come(course):
    sent = answered(course, double=RIGHT)
    download({"ottersample_LATE_11_7_ps2.ipynb": sent, "ottersample_12_8_ps2.ipynb": sent})
    Path("course.toml").write_text("late.percent_per_day = 10")
    run(GRADE)
    late, on_time = ((RESULTS / f"feedback/{i}.html").read_text("utf-8") for i in (11, 12))
    assert "still to come off" in late
    assert "still to come off" not in on_time
    assert "% off" not in on_time


def test_a_broken_late_resubmission_does_not_make_the_first_one_late(course):
    name = "Sample Écureuil_72_assignsubmission_file/ps2.ipynb"
    settings = 'time_zone = "UTC"\nlate.percent_per_day = 10\n[assignments.ps2]\ndue = 2027-02-05\n'
    Path("course.toml").write_text(settings)
    for content in (answered(course, double=RIGHT), ""):
        download({name: content})
        run(f"{GRADE} --gradebook moodle.csv")
    assert (column("grades.csv", 1)[1], upload()) == ("needs_choice", {})
    run("decide ps2 unusable-resubmission earlier")
    assert (column("grades.csv", 1)[1], upload()) == ("needs_hand_in_time", {})
    Path("course.toml").write_text(settings + "handed_in.72 = 2027-02-04")
    run("export ps2")
    assert upload() == {"72": "30.00"}


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_that_cannot_show_a_name(course, encoding):
    download({"熊猫.ipynb": ""})
    run(GRADE)
    done = subprocess.run(
        [sys.executable, "-m", "autograder", "export", "ps2"],
        env={**os.environ, "PYTHONIOENCODING": encoding},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"empty_file" in done.stdout
    assert (RESULTS / "grades.csv").read_text("utf-8").splitlines()[1].startswith("熊猫,")


def test_a_students_id_stays_text(course):
    download({"=1+1.ipynb": "", "\x1b[2J.ipynb": ""})
    assert "\x1b" not in CliRunner().invoke(main, GRADE, color=True).output
    assert "'=1+1" in column("grades.csv", 0)


@pytest.mark.parametrize(
    ("names", "gradebook", "message"),
    [
        (["otter_71_7_ps2.ipynb"], "moodle.csv", "is from Canvas, but"),
        (["anon_aB3dE_7_ps2.ipynb"], "canvas.csv", "anonymous grading"),
        (
            ["Red_71_assignsubmission_file/a", "Blue_72_assignsubmission_file/a"],
            "moodle.csv",
            "same ids to different names",
        ),
        (["Red_71_assignsubmission_file/a"], "moodle.csv", "same ids to different names"),
        (["otter_11_7_ps2.ipynb"], "course.toml", "neither a Canvas"),
        (["otter_11_7_ps2.ipynb"], "absent.csv", "absent.csv: No such file"),
        (["otter_11_7_ps2.ipynb", "../x"], "canvas.csv", "leads outside"),
    ],
)
def test_files_that_do_not_fit_change_nothing(course, names, gradebook, message):
    download(dict.fromkeys(names, ""))
    assert message in refusal(f"{GRADE} --gradebook {gradebook}")
    assert not RESULTS.exists()
    assert "has not been graded" in refusal("export ps2")
    download({"otter_11_7_ps2.ipynb": ""})
    run(GRADE)
    assert column("grades.csv", 0) == ["student", "11"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("release ps9", "choose from ps2"),
        ("release ps2 --course book", "banditbook init"),
        ("grade ps2 absent.zip", "absent.zip: No such file"),
        ("grade ps2 otter.ipynb", "in a folder"),
        ("export ps2", "banditbook grade"),
        ("mark --course book", "not a course folder"),
        ("init .", "not empty"),
        ("init course.toml", "not empty"),
    ],
)
def test_errors_are_one_line(course, command, message):
    assert message in refusal(command)


def test_a_fault_of_ours_has_its_own_exit_code(course, monkeypatch):
    download({"otter.ipynb": answered(course, double=RIGHT)})
    monkeypatch.setattr(Grader, "grade", lambda *arguments: 1 / 0)
    monkeypatch.setattr("threading.active_count", lambda: 1)  # so that workers inherit that
    run(GRADE, code=3)
    run("export ps2", code=3)
    assert column("grades.csv", 2) == ["score", ""]


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


def test_help_imports_nothing_heavy():
    code = "import sys, autograder.cli as c; c.main(standalone_mode=False); print(*sys.modules)"
    words = python(code, "--help").stdout.split()
    assert "gradescope" in words
    assert not {"numpy", "nbgrader", "nbformat", "jinja2", "bs4"} & set(words)


def test_a_missing_extra_is_named(course):
    code = "import sys, autograder.cli as c; sys.modules['nbformat'] = None; c.main()"
    done = python(code, "release", "ps2")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "[instructor]" in done.stderr


def test_a_course_is_private_and_git_sees_only_its_sources(course):
    download({"otter.ipynb": answered(course, double=RIGHT)})
    run(GRADE)
    assert stat.S_IMODE(course.stat().st_mode) == 0o700
    subprocess.run(["git", "init", "-q"], check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], text=True)
    folders = ("book/", "exams/", "assignments/problems/")
    assert {path for path in seen.split() if not path.startswith(folders)} == {
        ".banditbook-base",
        ".gitignore",
        "LICENSE",
        "_config.yml",
        "_toc.yml",
        "assignments/nbgrader_config.py",
        "assignments/source/ps2/ps2.ipynb",
        "course.toml",
    }


def test_the_demo_leaves_someone_elses_folder_alone(course):
    Path("demo").mkdir()
    Path("demo/notes.txt").touch()
    assert "not the demo's" in refusal("demo")
    assert [path.name for path in Path("demo").iterdir()] == ["notes.txt"]


def test_the_demo_runs_again_the_same_in_the_portable_sandbox_and_spares_the_course(
    course, monkeypatch
):
    monkeypatch.setattr(demo, "_build_site", lambda course: True)
    monkeypatch.setattr("autograder.course.Course.assignments", lambda course: ["ps2"])
    monkeypatch.setattr(made_up_class, "CLASS", made_up_class.CLASS[:1])
    before = Path("assignments/gradebook.db").read_bytes()
    first = run("demo")
    assert "65 / 100" in first
    monkeypatch.setenv("BANDITBOOK_SANDBOX", "portable")
    assert first.endswith(run("demo")[-500:])
    assert Path("assignments/gradebook.db").read_bytes() == before
