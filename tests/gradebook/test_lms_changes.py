"""An upload never undoes what was changed in the LMS: a mark, an excusal or the points."""

from itertools import product
from pathlib import Path

import pytest

from autograder.grading import run as grading
from tests.gradebook.weeks import (
    RESULTS,
    class_list,
    download,
    email,
    export_with,
    grade,
    half,
    right,
    run,
    statuses,
    upload,
)


def test_an_excusal_outlasts_a_killed_run_and_an_old_file(course, monkeypatch):
    grade(download("a.zip", (11, 7, right()), (12, 8, half())), class_list("a.csv"))
    with monkeypatch.context() as patch:
        patch.setattr(grading, "set_up", lambda *arguments: exit(9))
        grade("a.zip", class_list("fresh.csv", {11: "EX"}), code=9)
    assert not (RESULTS / "lms-upload.csv").exists()
    for file in (None, "a.csv", class_list("older.csv", {16: "1.00"})):
        grade("a.zip", file)
        assert (upload(), statuses()["11"]) == ({12: 2}, "excused")
    run("decide sums excused overwrite")
    assert upload() == {11: 5, 12: 2}


def test_a_mark_changed_in_the_lms_stays_until_one_command_overrides_it(course):
    grade(download("a.zip", *((n, n, half()) for n in (11, 12, 13))), class_list("a.csv"))
    fresh = class_list("fresh.csv", {11: "8.00", 12: "2.00", 13: "2"})
    said = grade(download("b.zip", (13, 99, right())), fresh)
    # 12's is there already, and 13's was ours to change.
    assert upload() == {13: 5} and "has shown the mark 8.00" in said
    run("decide sums lms-mark overwrite")
    assert upload() == {11: 2, 13: 5}
    run(["export", "sums", "--gradebook", str(class_list("again.csv", {11: "9.00", 13: "5"}))])
    assert 11 not in upload() and 13 not in upload()
    run("choose sums 13 1")
    assert upload()[13] == 2


def test_a_mark_that_is_set_back_cleared_or_typed_again_in_the_lms_stays(course):
    grade(download("a.zip", *((n, n, half()) for n in (11, 12, 13))), class_list("a.csv", {13: 9}))
    run("decide sums lms-mark overwrite")
    assert "The upload changes 11 from 2.00 to 5.00." in grade(download("b.zip", (11, 99, right())))
    export_with("arrived.csv", {11: 5, 12: 2, 13: 2})
    assert "Waiting, lms-mark: 11, 12, 13" in export_with("changed.csv", {11: 2, 13: 9})
    assert upload() == {}
    run("decide sums lms-mark overwrite --student 12")
    assert upload() == {12: 2}


@pytest.mark.parametrize("rulings", list(product(["accept", "reject"], repeat=2)))
def test_a_file_with_other_points_rescales_nothing_unasked(course, rulings):
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    assert "upload was out of 10" in export_with("b.csv", {}, ("10.00", "5.00"))
    assert "whole class" in run(f"decide sums lms-points {rulings[0]} --student 11", 1)
    for ruling in rulings:
        assert upload() == {}
        run(f"decide sums lms-points {ruling}")
        run("export sums")
        assert upload() == {11: 2.5 if ruling == "accept" else 5}
        assert "Waiting, lms-points: 11" in run("decide sums lms-points undo")
        assert upload() == {}


def test_undoing_the_rejection_of_an_old_file_leaves_the_accepted_points_in_force(course):
    grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    export_with("b.csv", {}, ("10.00", "5.00"))
    run("decide sums lms-points accept")
    export_with("old.csv", {12: 1})
    run("decide sums lms-points reject")
    assert "upload was out of 5" in run("decide sums lms-points undo")
    assert upload() == {}


def test_marks_that_are_sent_again_with_no_look_at_canvas_are_pointed_out(course):
    warning = "earlier upload file had a mark for 1 of these"
    assert warning not in grade(download("a.zip", (11, 7, right())), class_list("a.csv"))
    assert warning in grade(email("late", u12=half()))
    assert upload() == {11: 5, 12: 2}  # The first file may never have been imported.
    assert "earlier upload file had" not in export_with("b.csv", {11: 8})
    assert upload() == {12: 2}


def test_a_mark_that_canvas_copied_to_a_teammate_is_ours(course):
    grade(download("a.zip", (11, 7, half()), names={11: "Red"}), class_list("a.csv"))
    export_with("b.csv", {11: 2, 12: 2})
    Path("course.toml").write_text("assignments.sums.groups = [[11, 12]]")
    grade(download("b.zip", (11, 8, right()), names={11: "Red"}))
    assert upload() == {11: 5, 12: 5}


def test_a_group_whose_marks_differ_is_held_and_reported(course):
    Path("course.toml").write_text("assignments.sums.groups = [[11, 12], [13, 14]]")
    sent = download("a.zip", (11, 7, right()), (13, 8, half()), names={11: "Red", 13: "Blue"})
    said = grade(sent, class_list("a.csv", {14: "7.00"}))
    assert upload() == {11: 5, 12: 5} and "13: 2.00, 14: none" in said
    run("decide sums group-marks individual")
    assert upload() == {11: 5, 12: 5, 13: 2}
