"""`banditbook fetch`, against a made-up Canvas. `right()` earns 5, and `half()` 2."""

import os
import traceback
import zipfile
from datetime import datetime, timedelta
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import pytest

from autograder.errors import CourseError
from autograder.fetching import api, connection
from tests.gradebook.weeks import (
    NAMES,
    RESULTS,
    class_list,
    download,
    half,
    right,
    run,
    statuses,
    upload,
)
from tests.term.canvas import TOKEN, Canvas, serving

LATE = "2027-02-07T12:00:00Z"  # Two days begun.


@pytest.fixture
def canvas(course, monkeypatch):
    made_up = Canvas()
    made_up.pauses = []
    monkeypatch.setattr(connection, "sleep", made_up.pauses.append)
    monkeypatch.setenv("CANVAS_TOKEN", "")
    with (
        serving(made_up.answer, made_up.requests) as made_up.url,
        serving(made_up.stored, made_up.store_requests) as made_up.store,
    ):
        configure(made_up)
        yield made_up
    assert TOKEN not in str(made_up.store_requests)
    for path in filter(Path.is_file, course.root.rglob("*")):
        assert TOKEN.encode() not in path.read_bytes() and b"VERIFIER" not in path.read_bytes()


def configure(canvas, percent=10):
    Path("course.toml").write_text(
        f'canvas_url = "{canvas.url}/courses/7/assignments"\nlate.percent_per_day = {percent}\n'
        'assignments.sums.count_as_zero = ["missing", "unreadable"]'
    )


def fetch(code=0, token=TOKEN):
    os.environ["CANVAS_TOKEN"] = token
    output = run("fetch sums", code)
    assert "made-up-TOKEN" not in output and "CANVAS_TOKEN" not in os.environ
    return output


def test_a_week(canvas):
    canvas.submit(11, 70, half())
    canvas.submit(12, 71, right(), LATE, name="../../my/sums?.ipynb")
    canvas.submissions[13]["cached_due_date"] = "2027-02-06T23:59:00Z"
    canvas.submit(13, 72, right(), LATE)
    canvas.submissions[14]["excused"] = True
    del canvas.submissions[15]
    throttles = [(403, {}, b"403 Forbidden (Rate Limit Exceeded)"), (429, {}, b"")]
    canvas.interfere = lambda path: "page=2" in path and throttles and throttles.pop()
    fetch()
    assert upload() == {11: 2, 12: 4, 13: 4.5, 16: 0}
    assert (statuses()["14"], statuses()["15"]) == ("excused", "not_assigned")
    assert list(filter(None, canvas.pauses)) == [1, 2]
    assert (RESULTS / "lms-upload.csv").read_text().splitlines()[:3] == [
        "Student,ID,Section,Sums (502)",
        "    Points Possible,,,10.00",
        '"Otter, Sample",11,,2.00',
    ]
    assert (
        "heronsample_LATE_12_71__.._my_sums_.ipynb"
        in zipfile.ZipFile(RESULTS / "feedback.zip").namelist()
    )

    for student, score in upload().items():
        canvas.submissions[student].update(score=score, grader_id=1)
    canvas.submit(11, 80, right())
    canvas.submissions[12]["late_policy_status"] = "none"
    canvas.submissions[13].update(late_policy_status="late", seconds_late=3 * 86_400)
    canvas.submissions[11]["submitted_at"] = "2027-02-05T13:00:00Z"
    canvas.store_requests.clear()
    fetch()
    assert upload() == {11: 5, 12: 5, 13: 3.5}
    assert [path for path, _ in canvas.store_requests] == ["/80"]


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2] + [(2, 1, 0)])
def test_fetches_and_zips_mix_in_any_order(canvas, order):
    first, second, other = half(), right(), right()
    canvas.submit(11, 70, first)
    canvas.submit(11, 80, second, LATE)
    canvas.submit(12, 71, other)
    old = download("old.zip", (11, 70, first))
    new = download("new.zip", (11, 80, second, "LATE"), (12, 71, other))
    fewer = {number: name for number, name in NAMES.items() if number != 16}
    steps = [
        fetch,
        lambda: run(f"grade sums {old} --gradebook {class_list('a.csv', names=fewer)}"),
        lambda: run(f"grade sums {new}"),
    ]
    for step in order:
        steps[step]()
    assert upload() == {11: 4, 12: 5, 13: 0, 14: 0, 15: 0, 16: 0}
    run("choose sums 11 " + str(1 + (order[0] != 1)))  # The older, which only a zip held.
    assert upload()[11] == 2


def test_a_zip_newer_than_the_fetch_does_not_borrow_its_time(canvas):
    canvas.submit(11, 70, half())
    fetch()
    run(f"grade sums {download('new.zip', (11, 80, right(), 'LATE'))}")
    assert statuses()["11"] == "needs_hand_in_time"


def test_an_old_upload_that_is_handed_in_again_is_the_newest(canvas):
    canvas.submit(11, 80, half())
    fetch()
    canvas.submit(11, 70, right(), "2027-02-05T13:00:00Z")
    fetch()
    assert upload()[11] == 5


def test_a_fresher_fetch_unsays_a_mark_or_an_exemption_but_not_a_decision(canvas):
    for student in (11, 12, 13):
        canvas.submit(student, 60 + student, right())
        canvas.submissions[student].update(score=9, grader_id=1, excused=student == 12)
    fetch()
    assert not {11, 12, 13} & set(upload())
    run("decide sums lms-mark overwrite --student 13")
    for student in (11, 12):
        canvas.submissions[student].update(score=None, excused=False)
    fetch()
    assert [upload()[student] for student in (11, 12, 13)] == [5, 5, 5]


@pytest.mark.parametrize("look", [fetch, lambda: run("export sums --gradebook fresh.csv")])
def test_no_upload_is_written_from_an_old_fetch(canvas, monkeypatch, look):
    canvas.submit(11, 70, right())
    canvas.submit(12, 71, right())
    with monkeypatch.context() as earlier:
        clock = SimpleNamespace(now=lambda zone: datetime.now(zone) - timedelta(minutes=61))
        earlier.setattr(api, "datetime", clock)
        fetch()
    canvas.submissions[11].update(score=9, grader_id=1)  # Typed in by a TA.
    assert "Run `banditbook fetch sums`" in run("export sums")
    assert not (RESULTS / "lms-upload.csv").exists()
    assert "lms-upload.csv holds" not in (RESULTS / "report.html").read_text()
    assert "The next upload will give 5.00" in run("explain sums 12")
    class_list("fresh.csv", {11: 9})
    assert "Waiting, lms-mark: 11" in look()
    assert 11 not in upload() and upload()[12] == 5


@pytest.mark.parametrize("how", ["cut", "login", "gone"])
def test_a_broken_download_is_never_a_zero_or_an_older_mark(canvas, how):
    canvas.submit(11, 70, half())
    canvas.submit(13, 72, half())
    fetch()
    canvas.submit(11, 80, right(), "2027-02-05T13:00:00Z")
    canvas.submit(12, 81, right())
    canvas.broken = {80: how, 81: how}
    assert "The files of 11, 12 did not come whole" in fetch(code=3)
    assert set(upload()) == {13, 14, 15, 16}
    canvas.broken = {}
    fetch()
    assert (upload()[11], upload()[12]) == (5, 5)


@pytest.mark.parametrize("zip_first", [True, False])
def test_a_group_is_marked_once_whoever_the_zip_names(canvas, zip_first):
    canvas.task["group_category_id"], canvas.groups = 3, {1: [11, 12, 13], 2: [14, 15]}
    work = right()
    canvas.submit(12, 70, work)
    canvas.submissions[11].update(
        submitted_at="2027-02-05T12:00:01Z", submission_type="online_upload"
    )
    zipped = download("a.zip", (11, 70, work), names={11: "Team1"})
    steps = [fetch, lambda: run(f"grade sums {zipped}")]
    for step in steps[:: -1 if zip_first else 1]:
        step()
    assert upload() == {11: 5, 12: 5, 13: 5, 14: 0, 15: 0, 16: 0}
    assert len(list((RESULTS / "feedback").iterdir())) == 1


def test_canvas_own_late_policy(canvas):
    canvas.policy = {
        "late_submission_deduction_enabled": True,
        "late_submission_deduction": 10,
        "missing_submission_deduction_enabled": True,
    }
    canvas.submit(11, 70, right(), LATE)
    canvas.submissions[11]["score"] = 0  # From when it was missing.
    canvas.submit(12, 71, right())
    assert "two-late-policies: 11\n" in fetch()
    assert 11 not in upload() and upload()[12] == 5
    configure(canvas, percent=0)
    assert "Canvas will take its own late penalty" in run("export sums")
    assert upload()[11] == 5 and "Canvas's own late penalty: 11" in run("totals")
    canvas.submissions[11].update(score=3, points_deducted=2, grader_id=1)
    assert "lms-mark" not in fetch() and 11 not in upload()
    run("totals")
    assert '11,"Otter, Sample",30,' in Path("assignments/results/totals.csv").read_text()


def test_a_typed_answer_that_looks_like_an_impossible_date(canvas):
    canvas.submissions[11].update(
        submitted_at=LATE, submission_type="online_text_entry", body="0001-01-01T00:00+23:00"
    )
    fetch()
    assert statuses()["11"] == "not_a_notebook"


@pytest.mark.parametrize("token", ["", "expired-made-up-TOKEN", f"{TOKEN}\nmore", f"“{TOKEN}”"])
def test_a_bad_token_is_named_and_not_shown(canvas, token):
    assert "CANVAS_TOKEN" in fetch(1, token)


def test_a_misspelt_cost_stops_it_as_it_stops_grade(canvas):
    with Path("course.toml").open("a") as settings:
        settings.write("\ncredit.ps2.ubc.slip = 85")
    assert "ps2.ubc" in fetch(1) and not canvas.requests


def test_a_token_that_expires_halfway_changes_nothing(canvas):
    canvas.submit(11, 70, half())
    fetch()
    before = upload()
    canvas.submit(12, 71, right())
    canvas.interfere = lambda path: "/files/" in path and (401, {"WWW-Authenticate": "Bearer"}, b"")
    assert "expired" in fetch(1)
    run("export sums")
    assert upload() == before


@pytest.mark.parametrize(
    ("status", "headers", "body", "message"),
    [
        (302, {"Location": "STORE/api/v1/x"}, "", "redirects to another address"),
        (200, {"Link": '<STORE/api/v1/x>; rel="next"'}, "[]", "next page is at another address"),
        (200, {"Link": '<STORE/?HOME/api/v1/x>; rel="next"'}, "[]", "next page is at another"),
        (200, {"Link": '<HOME/api/v1/x>; rel="next"'}, '[{"id": 1}]', "goes on past"),
        (429, {}, TOKEN, "still throttling"),
        (403, {}, TOKEN, "may not manage"),
        (400, {}, TOKEN, "failed to answer"),
        (200, {}, TOKEN, "Check canvas_url"),
        (200, {}, f'[{{"id": "{TOKEN}"}}]', "not as Canvas's API"),
    ],
)
def test_odd_replies_stop_it_and_no_traceback_has_the_token(
    canvas, monkeypatch, status, headers, body, message
):
    monkeypatch.setattr(api, "MOST_ITEMS", 5)
    headers = {
        k: v.replace("STORE", canvas.store).replace("HOME", canvas.url) for k, v in headers.items()
    }
    canvas.interfere = lambda path: (status, headers, body.encode())
    with pytest.raises(CourseError, match=message) as caught:
        api.look(connection.Connection(f"{canvas.url}/courses/7", TOKEN), "sums", None)
    assert TOKEN not in "".join(traceback.format_exception(caught.value))
    assert not canvas.store_requests


def test_only_reading_and_only_https_beyond_this_computer(canvas, monkeypatch):
    link = connection.Connection(f"{canvas.url}/courses/7", TOKEN)
    with pytest.raises(CourseError, match="only reads"):
        link.api.request("PUT", "courses/7")
    monkeypatch.setattr(connection, "_LOOPBACK", ())  # So our own server stands for a distant one.
    assert "https://" in fetch(1)
    assert not canvas.requests


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"anonymize_students": True}, "anonymously"),
        ({"grading_type": "percent"}, "as Points"),
        ({"name": "Other"}, "no column matches"),
        ({}, "Nobody has handed in"),
    ],
)
def test_what_cannot_be_fetched_is_named(canvas, change, message):
    canvas.task |= change
    assert message in fetch(1)
