"""What happens in ordinary weeks, through the command line."""

import errno
import threading
import zipfile
from pathlib import Path

import nbformat
import pytest

from autograder.course.locks import sole_use
from tests.gradebook.weeks import (
    NAMES,
    RESULTS,
    class_list,
    download,
    email,
    export_with,
    grade,
    half,
    mark,
    right,
    run,
    statuses,
    upload,
)
from tests.grading.courses import ESSAY, answered, save, wait_until, zipped


def test_a_late_students_emailed_fix_under_their_login_stands_and_stays_late(course):
    grade(download("a.zip", (11, 7, half(), "LATE"), (12, 8, half())), class_list("a.csv"))
    assert upload() == {11: 1.6, 12: 2}
    for path in (email("late", u11=right()), "a.zip", "late"):
        grade(path)
        assert upload() == {11: 4, 12: 2}
    assert list(statuses())[:2] == ["11", "12"] and "u11" not in statuses()
    story = run("explain sums u11")
    steps = ["Hand-in 1: Canvas, upload 7, late", "1.6, graded", "Hand-in 2: by hand", "4, graded"]
    assert sorted(steps, key=story.index) == steps and "late, 20% off" in story


def test_an_older_download_undoes_nothing(course):
    grade(download("new.zip", (11, 99, right())), class_list("a.csv"))
    grade(download("old.zip", (11, 11, half())))
    assert upload() == {11: 5}
    assert zipfile.ZipFile(RESULTS / "feedback.zip").namelist() == ["ottersample_11_99_sums.ipynb"]


def test_a_fix_that_came_before_the_download_waits_for_a_choice(course):
    grade(email("late", u11=right()), class_list("a.csv"))
    assert "banditbook choose sums STUDENT" in grade(download("a.zip", (11, 7, half(), "LATE")))
    assert (upload(), statuses()["11"]) == ({}, "needs_choice")
    listing = run("choose sums 11").splitlines()
    assert [("by hand" in line, line.split()[-2]) for line in listing[4:6]] == [
        (True, "5"),
        (False, "2"),
    ]
    assert "give 1, 2 or none" in run("choose sums 11 3", code=1)
    for which, marks in {"2": {11: 1.6}, "none": {}, "1": {11: 4}}.items():
        run(f"choose sums 11 {which}")
        grade("a.zip")
        assert upload() == marks


def test_there_is_nothing_to_choose_between_copies_with_the_same_answers(course):
    saved_again = right()
    saved_again.metadata.language_info = {"name": "python", "version": "3.13"}
    grade(email("late", u11=saved_again), class_list("a.csv"))
    grade(download("a.zip", (11, 7, right())))
    assert upload() == {11: 5}


def test_going_back_to_a_hand_in_brings_back_its_marks(course):
    grade(download("a.zip", (11, 7, right(why=ESSAY))), class_list("a.csv"))
    mark("11", why=4, plot=0)
    grade(download("b.zip", (11, 8, right(why="Less."))))
    assert upload() == {}
    mark("11", why=1)
    for which, total in (("1", 9), ("2", 6)):
        run(f"choose sums 11 {which}")
        assert upload() == {11: total}


def test_marks_follow_a_student_to_their_other_id(course):
    grade(email("early", u11=right(why=ESSAY)))
    mark("u11", why=3, plot=1)
    grade(download("a.zip", (11, 7, right(why=ESSAY))), class_list("a.csv"))
    assert upload() == {11: 9}
    mark("11", why=4)
    run("export sums")
    assert upload() == {11: 10}


@pytest.mark.parametrize("with_file", [True, False])
def test_next_years_class_is_refused(course, with_file):
    grade(download("a.zip", (11, 7, right()), (12, 8, right())), class_list("a.csv"))
    names = {11: "Otter", 21: "Puffin", 22: "Quokka"}
    fresh = class_list("b.csv", names=names, column=9502) if with_file else None
    later = download("b.zip", (21, 90, half()), (22, 91, half()), names=names)
    assert "banditbook new-term" in grade(later, fresh, code=1)
    run("export sums")
    assert upload() == {11: 5, 12: 5}


def test_a_class_that_gains_and_loses_a_student_is_the_same_class(course):
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    names = {number: name for number, name in NAMES.items() if number != 16} | {21: "Puffin"}
    grade(download("b.zip", (21, 90, half()), names=names), class_list("b.csv", names=names))
    assert upload() == {11: 5, 21: 2}


def test_another_weeks_download_is_refused(course):
    grade(download("a.zip", (11, 7, right()), (12, 8, right())), class_list("a.csv"))
    other = (Path(__file__).parents[2] / "assignments/source/ps1/ps1.ipynb").read_bytes()
    assert "another assignment" in grade(download("b.zip", (11, 9, other), (12, 10, other)), code=1)
    assert upload() == {11: 5, 12: 5}


@pytest.mark.parametrize("mangled", ["7116", "7.1E+03", ""])
def test_a_file_that_loses_an_id_undoes_no_emailed_fix(course, mangled):
    grade(download("a.zip", (11, 7, half())))
    export_with("a.csv", {}, ("u11", "007116"))
    grade(email("late", **{"007116": right()}))
    export_with("excel.csv", {}, ("u11", mangled))
    assert upload() == {11: 5}


def test_a_group_is_one_under_any_name_and_any_members_id(course):
    Path("course.toml").write_text("assignments.sums.groups = [[11, 12]]")
    first = {"team_13_11_7001_sums.ipynb": half()}
    grade(save(zipped(first), Path("a.zip")), class_list("a.csv"))
    assert upload() == {11: 2, 12: 2}
    again = {"team_13_12_7002_sums.ipynb": right()}
    grade(save(zipped(again), Path("b.zip")), class_list("b.csv", {11: 2, 12: 2}))
    assert upload() == {11: 5, 12: 5}


def test_a_ruling_on_an_answer_does_not_cover_a_later_one(course):
    def needing_a_module(body):
        return half(square_answer=f"def square(x):\n    import absent\n    return {body}")

    grade(download("a.zip", (11, 7, needing_a_module("x * x"))), class_list("a.csv"))
    run("decide sums module-absent full")
    assert upload() == {11: 5}
    assert "Waiting, module-absent: 11" in grade(download("b.zip", (11, 8, needing_a_module("0"))))


def test_a_ruling_does_not_cover_answers_that_a_regrade_holds_for_the_same_cause(course):
    def printing(name, megabytes, result):
        return f"def {name}(x):\n    print('.' * {megabytes} * 2**20)\n    return {result}"

    first = answered(
        double_answer=printing("double", 2, "2 * x"), square_answer=printing("square", 60, "x * x")
    )
    second = half(square_answer=printing("square", 2, "x * x"))
    grade(download("a.zip", (11, 7, first), (12, 8, second)), class_list("a.csv"))
    run("decide sums limit-output_mb as-is")
    assert upload() == {11: 2, 12: 5}
    Path("course.toml").write_text("limits.output_mb = 1")
    assert "Waiting, limit-output_mb: 11, 12" in grade("a.zip")
    assert upload() == {}


def test_a_student_with_every_question_dropped_gets_no_zero(course):
    source = nbformat.read(course.source("sums"), as_version=4)
    roles = [cell.metadata.get("nbgrader", {}) for cell in source.cells]
    is_manual = [role.get("grade") and role.get("solution") for role in roles]
    source.cells = [c for c, manual in zip(source.cells, is_manual, strict=True) if not manual]
    nbformat.write(source, course.source("sums"))
    lacking = {
        f"{name}_answer": f"def {name}(x):\n    import absent" for name in ("double", "square")
    }
    grade(download("a.zip", (11, 7, answered(**lacking)), (12, 8, right())), class_list("a.csv"))
    run("decide sums module-absent drop")
    assert upload() == {12: 10}


def test_our_own_files_are_not_taken_for_the_lmss(course):
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    assert "that we wrote" in grade(course.release_zip("sums"), code=1)
    assert "that we wrote" in grade("a.zip", RESULTS / "lms-upload.csv", code=1)


def test_a_mistyped_name_stops_the_zeros_for_missing_work(course):
    Path("course.toml").write_text('assignments.sums.count_as_zero = ["missing"]')
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    assert "not-listed: ul2" in grade(email("late", ul2=right()))
    assert upload() == {11: 5}
    run("choose sums ul2 none")
    assert upload() == {11: 5} | dict.fromkeys(range(12, 17), 0)


@pytest.mark.parametrize(("name", "zeros"), [("puffin_21_7001", 4), ("team_2_13_7001", 0)])
def test_an_unlisted_download_stops_zeros_only_if_it_may_be_a_students(course, name, zeros):
    Path("course.toml").write_text('assignments.sums.count_as_zero = ["missing"]')
    names = [name, "ottersample_11_7002", "heronsample_12_7003"]
    grade(save(zipped({f"{each}_sums.ipynb": right() for each in names}), Path("a.zip")))
    run(f"export sums --gradebook {class_list('a.csv')}")
    assert list(upload().values()) == [5, 5] + [0] * zeros


def test_only_final_feedback_is_in_the_zip(course):
    sent = [(11, 7, right()), (12, 8, right(why=ESSAY)), (13, 9, b""), (14, 10, right())]
    grade(download("a.zip", *sent), class_list("a.csv", {14: "EX"}))
    assert zipfile.ZipFile(RESULTS / "feedback.zip").namelist() == ["ottersample_11_7_sums.ipynb"]
    assert "not your final mark" in (RESULTS / "feedback/12.html").read_text()


def test_export_waits_for_a_run_that_is_grading(course):
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    (RESULTS / "grades.csv").unlink()
    export = threading.Thread(target=run, args=("export sums",))
    with sole_use(course, "sums"):
        export.start()
        export.join(1.5)
        assert not (RESULTS / "grades.csv").exists()
    export.join()
    wait_until((RESULTS / "grades.csv").exists)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("sums (1).ipynb", "several-versions"),
        ("sums.py", "several-versions"),
        ("x.zip", "unread-file"),
    ],
)
def test_marks_are_not_lost_while_another_file_may_hold_the_answer(course, other, cause):
    notebook = half(square_answer="def square(x):\n    return x") if ".ipynb" in other else half()
    contents = {".ipynb": right(), ".py": b"def square(x):\n    return x * x", ".zip": b"PK"}
    save(notebook, Path("in/11/sums.ipynb"))
    save(contents[Path(other).suffix], Path("in/11", other))
    assert f"Waiting, {cause}: 11" in grade("in")


def test_a_large_class_gets_a_short_summary(course):
    for number in range(180):
        save(b"%PDF" if number % 9 else answered(), Path(f"in/s{number:03}.ipynb"))
    said = grade("in")
    assert "180 students: 160 not a notebook, 20 final." in said
    assert len(said.splitlines()) < 16 and said.count("with no answers") == 1


def test_a_full_disk_is_named(course, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    monkeypatch.setattr(Path, "write_bytes", full)
    assert "No space left on device" in run("export sums", code=1)
    assert not (RESULTS / "lms-upload.csv").exists()


def test_nothing_is_unpacked_outside_the_course_or_left_in_it(course, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr("autograder.grading.intake.check_assignment", lambda h, *_: seen.extend(h))
    grade(download("a.zip", (11, 7, right())))
    [path] = seen[0].paths
    assert path.is_relative_to(course.root) and not path.exists()
