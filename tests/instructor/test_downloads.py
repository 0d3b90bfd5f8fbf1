import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.errors import CourseError
from autograder.lms.downloads import read_download
from tests.instructor.files import damaged, link, zipped
from tests.sandbox.support import needs_links

CANVAS = {
    "ottersample_11_701_ps2.ipynb": "first otter",
    "ottersample_LATE_12_1000_ps2-1.ipynb": "second otter, again",
    "ottersample_LATE_12_999_ps2.ipynb": "second otter",
    "熊猫sample_13_703_20271234_5_ps2.ipynb": "panda",
    "yaksample_14_text.html": "typed",
}


def opened(tmp_path, files, names=None, unzip=False):
    """The download, and the contents of each student's files."""
    path = tmp_path / "download.zip"
    path.write_bytes(files if isinstance(files, bytes) else zipped(files))
    if unzip:
        zipfile.ZipFile(path).extractall(path := tmp_path / "unzipped")
    (scratch := tmp_path / "scratch").mkdir()
    download = read_download(path, scratch, "ps2", names or {})
    return download, {
        each.student: each.fault
        or [
            file.read_text()
            for place in each.paths
            for file in (place, *sorted(place.rglob("*")))
            if file.is_file()
        ]
        for each in download.hand_ins
    }


def feedback_name(download, student):
    return next(each.feedback_name for each in download.hand_ins if each.student == student)


@pytest.mark.parametrize("unzip", [False, True])
@pytest.mark.parametrize("outer", ["", "submissions/"])
def test_canvas(tmp_path, outer, unzip):
    files = {outer + name: text for name, text in CANVAS.items()}
    files |= {"__MACOSX/._x": "", f"{outer}.DS_Store": "", f"{outer}notes.txt": ""}
    download, sent = opened(tmp_path, files, unzip=unzip)
    assert sent == {
        "11": ["first otter"],
        "12": ["second otter", "second otter, again"],
        "13": ["panda"],
        "14": ["typed"],
    }
    assert (download.lms.name, download.strays) == ("Canvas", ["notes.txt"])
    assert [each.student for each in download.hand_ins if each.late] == ["12"]
    assert all(each.submitted_at is None for each in download.hand_ins)
    assert feedback_name(download, "12") == "ottersample_LATE_12_1000_ps2-1.ipynb"
    assert [each.attachment for each in download.hand_ins] == [0, 701, 703, 1000]


def test_the_class_list_settles_a_name_that_ends_in_a_number(tmp_path):
    files = {"team_1_42_7_ps2.ipynb": "team", "yak_5_42_8_ps2.ipynb": "yak"}
    _, sent = opened(tmp_path, files, {"1": "Otter, Sample", "42": "Team_1"})
    assert sent == {"42": ["team"], "5": ["yak"]}


def test_anonymous_canvas_ids_are_never_taken_for_user_ids(tmp_path):
    _, sent = opened(tmp_path, {"anon_12345_7_a.ipynb": "a", "LATE_anon_xY3kP_8_b.ipynb": "b"})
    assert sent == {"anon_12345": ["a"], "anon_xY3kP": ["b"]}


@pytest.mark.parametrize("unzip", [False, True])
@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["4.1", "older", "flat"])
def test_moodle(tmp_path, joint, unzip):
    files = {
        f"Sample Otter_71_assignsubmission_file{joint}ps2.ipynb": "one",
        f"Sample Otter_72_assignsubmission_file{joint}ps2.ipynb": "two",
        f"Sample Otter_72_assignsubmission_onlinetext{joint}onlinetext.html": "typed",
    }
    download, sent = opened(tmp_path, files, unzip=unzip)
    assert (download.lms.name, sent) == ("Moodle", {"71": ["one"], "72": ["two", "typed"]})
    assert feedback_name(download, "72") == (
        f"Sample Otter_72_assignsubmission_file{joint}feedback.html"
    )


@pytest.mark.parametrize("outer", ["", "class/"])
def test_a_zip_of_plain_hand_ins(tmp_path, outer):
    download, sent = opened(tmp_path, {f"{outer}otter.ipynb": "a", f"{outer}yak/x.ipynb": "b"})
    assert (download.lms, sent) == (None, {"otter": ["a"], "yak": ["b"]})


def test_one_students_folder_is_not_taken_for_an_outer_folder(tmp_path):
    assert opened(tmp_path, {"yak/ps2.ipynb": "b"})[1] == {"yak": ["b"]}


def test_dated_names_are_not_taken_for_canvass(tmp_path):
    _, sent = opened(tmp_path, {"otter_2027_02_ps2.ipynb": "a", "yak_2027_02_ps2.ipynb": "b"})
    assert sent == {"otter_2027_02_ps2": ["a"], "yak_2027_02_ps2": ["b"]}


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("a_1_7_ps2.ipynb", "b_2_8_ps2.ipynb"),
        ("A_1_assignsubmission_file/ps2.ipynb", "B_2_assignsubmission_file/ps2.ipynb"),
        ("1.ipynb", "2.ipynb"),
        ("1/ps2.ipynb", "2/ps2.ipynb"),
    ],
)
def test_one_damaged_file_affects_only_its_student(tmp_path, bad, good):
    _, sent = opened(tmp_path, damaged({bad: "spoilt", good: "sound"}, b"spoilt"))
    assert "damaged" in sent["1"]
    assert sent["2"] == ["sound"]


def with_bomb(files, names):
    """Its table of contents gives each of `names` 150 MB."""
    buffer = io.BytesIO(zipped(files))
    with zipfile.ZipFile(buffer, "a") as archive:
        for name in names:
            archive.writestr(name, "x")
            archive.getinfo(name).file_size = 150 * 2**20
    return buffer.getvalue()


@pytest.mark.parametrize(
    "folder",
    ["A_{}_assignsubmission_file/", "class/A_{}_assignsubmission_file/", "{}/", "class/{}/"],
)
@pytest.mark.parametrize("cause", ["leads outside", "is a link", "32 deep", "100 times its size"])
def test_one_students_bad_folder_affects_only_them(tmp_path, folder, cause):
    bad, good = folder.format(1), folder.format(2)
    sound = {good + "a.ipynb": "sound"}
    data = {
        "leads outside": zipped({f"{bad}../{good}a.ipynb": "forged", **sound}),
        "is a link": zipped({link(bad + "a.ipynb"): "elsewhere", **sound}),
        "32 deep": zipped({bad + "a/" * 3000 + "a.ipynb": "", **sound}),
        "100 times its size": with_bomb(sound, [f"{bad}{i}.csv" for i in range(10)]),
    }[cause]
    _, sent = opened(tmp_path, data)
    assert cause in sent.pop("1")
    assert sent == {"2": ["sound"]}


def test_a_link_or_a_deep_folder_beside_the_notebook_costs_nothing(tmp_path):
    folder = "A_1_assignsubmission_file/"
    files = {link(folder + "python"): "x", folder + "a/" * 40 + "b": "", folder + "a.ipynb": "ok"}
    assert opened(tmp_path, files)[1] == {"1": ["ok"]}


@needs_links
def test_an_unzipped_download_keeps_a_student_with_only_a_link_or_a_deep_folder(tmp_path):
    (tmp_path / ("A_1_assignsubmission_file" + "/a" * 40)).mkdir(parents=True)
    (tmp_path / "B_2_assignsubmission_file").mkdir()
    (tmp_path / "B_2_assignsubmission_file/ps2.ipynb").symlink_to("absent")
    download = read_download(tmp_path, tmp_path, "ps2", {})
    assert [each.student for each in download.hand_ins] == ["1", "2"]


def test_a_damaged_video_costs_nothing(tmp_path):
    data = damaged({"a_1_7_ps2.ipynb": "sound", "a_1_8_talk.mp4": "spoilt"}, b"spoilt")
    assert opened(tmp_path, data)[1] == {"1": ["sound"]}


@given(
    st.text(st.characters(exclude_characters="/\\\0", codec="utf-8"), min_size=1),
    st.integers(1, 99),
)
def test_no_file_name_moves_work_to_another_student(tmp_path_factory, name, times):
    files = {f"otter_11_7_{name * times}": "a", "yak_12_8_ps2.ipynb": "b"}
    _, sent = opened(tmp_path_factory.mktemp("names"), files)
    assert sent["12"] == ["b"]
    assert sent["11"] == ["a"] or "cannot be used" in sent["11"]


@pytest.mark.parametrize("name", ["Yak_12_assignsubmission_file_x", "yak_LATE_12_8_x", "12_8_x"])
def test_a_file_name_cannot_claim_another_id(tmp_path, name):
    files = {f"otter_11_7_{name}.ipynb": "a", "yak_12_8_ps2.ipynb": "b"}
    assert opened(tmp_path, files)[1] == {"11": ["a"], "12": ["b"]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"<html>Log in", "not a zip"),
        (zipped({}), "no hand-ins"),
        (zipped({"../a": ""}), "outside"),
        (zipped({"class/../a": "", "class/b.ipynb": ""}), "outside"),
        (zipped({".": "", "b.ipynb": ""}), "outside"),
        (with_bomb({}, [f"{i}.ipynb" for i in range(10)]), "100 times"),
        (with_bomb({}, [f"1/{i}/a.ipynb" for i in range(10)]), "100 times"),
    ],
)
def test_a_bad_download_is_refused(tmp_path, data, message):
    with pytest.raises(CourseError, match=message):
        opened(tmp_path, data)
