import json
import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from autograder.errors import CourseError
from autograder.handins import Handout, Status, Unusable, collected, files, find_parts, from_folder
from autograder.handins.handout import file_digest
from autograder.handins.work import Work
from autograder.notebook.cells import read_notebook
from autograder.notebook.outline import Outline
from tests.grading.courses import (
    CODE,
    DOUBLE,
    SQUARE,
    answered,
    as_bytes,
    coding_problem,
    empty_course,
    outline,
    save,
    without_metadata,
    zipped,
)
from tests.sandbox.support import needs_links

OLD = "def double(x):\n    return x"


def find_work(paths, outline, student="", newest_last=False):
    given = {file_digest(p.read_bytes()) for p in outline.folder.rglob("*") if p.is_file()}
    handout = Handout([outline], files=frozenset(given))
    return find_parts(files.files_in(paths), handout, student, newest_last).parts[outline.name].work


def code_of(work):
    return [cell.text for cell in work.script().cells]


def find(folder, contents, **options):
    paths = [save(content, folder / name) for name, content in contents.items()]
    return find_work(paths if options else [folder], outline(), **options)


def refusal(folder, contents):
    with pytest.raises(Unusable) as caught:
        find(folder, contents)
    return caught.value.status, str(caught.value)


def test_a_clean_notebook_needs_no_repair(tmp_path):
    work = find(tmp_path, {"sums.ipynb": answered(**CODE)})
    assert DOUBLE in code_of(work) and SQUARE in code_of(work)
    assert (work.repairs, work.warnings) == ([], [])


@pytest.mark.parametrize("name", ["Copy of sums", "sums (1).ipynb", "sums.ipynb.txt", "a/b/c.pdf"])
def test_any_name_will_do_and_is_reported(tmp_path, name):
    work = find(tmp_path, {name: answered(**CODE)})
    assert DOUBLE in code_of(work)
    assert name.split("/")[-1] in work.repairs[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    text = json.dumps(answered(**CODE, why="Déjà vu"), ensure_ascii=False, indent=1)
    work = find(tmp_path, {"sums.ipynb": text.replace("\n", "\r\n").encode(encoding)})
    assert DOUBLE in code_of(work)
    assert work.answer("why")[0].text == "Déjà vu"


def test_the_real_work_beats_checkpoints_the_blank_original_and_a_lesser_draft(tmp_path):
    inner = {
        "sums/sums.ipynb": answered(),
        "sums/draft.ipynb": answered(double_answer=OLD),
        "sums/mine.ipynb": answered(**CODE),
        "sums/.ipynb_checkpoints/mine-checkpoint.ipynb": answered(double_answer=OLD, why="More"),
        "__MACOSX/sums/._mine.ipynb": b"\0\5\26\7",
        "sums/banditbook/data/README.md": b"Data",
    }
    work = find(tmp_path, {"outer.zip": zipped({"inner.zip": zipped(inner)})})
    assert DOUBLE in code_of(work) and OLD not in code_of(work)
    assert work.documents == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("proofs.tiff", b"II*"),
        ("answers", b"Because."),
        ("work.7z", b"7z"),
        ("banditbook/proofs.pdf", b"%PDF"),
        ("README.md", b"My proofs"),
        ("proofs.ipynb", v4.new_notebook(cells=[v4.new_markdown_cell("Because.")])),
        ("written.ipynb", answered(why="Because.")),
        ("written.ipynb", as_bytes(answered(why="Because."))[:-50]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_may_hold_the_written_answers(tmp_path, name, content):
    work = find(tmp_path, {"sums.ipynb": answered(**CODE), name: content})
    assert work.may_hold_manual_answers() and name.split("/")[-1] in work.warnings[0]


def test_the_instructors_own_files_hold_none_unless_they_were_edited(tmp_path):
    source = empty_course(tmp_path / "course").source("sums")
    save(b"Notes", source.parent / "data/notes[1].md")
    for name, content in {"sums.ipynb": answered(**CODE), ".vscode/a.json": b"{}"}.items():
        save(content, tmp_path / "ada" / name)
    for text, expected in {b"Notes": False, b"Notes, and my proof": True}.items():
        save(text, tmp_path / "ada/data/notes[1].md")
        work = find_work([tmp_path / "ada"], Outline.read(source))
        assert work.may_hold_manual_answers() is bool(work.warnings) is expected


def test_a_checkpoint_is_used_only_if_nothing_else_holds_work(tmp_path):
    checkpoint = {".ipynb_checkpoints/sums-checkpoint.ipynb": answered(**CODE)}
    work = find(tmp_path, {"sums.ipynb": answered(), **checkpoint})
    assert DOUBLE in code_of(work) and "checkpoint" in work.warnings[0]


@pytest.mark.parametrize("other", ["blank.ipynb", ".ipynb_checkpoints/sums-checkpoint.ipynb"])
def test_nothing_stands_in_for_a_truncated_notebook(tmp_path, other):
    beside = answered() if other == "blank.ipynb" else answered(double_answer=OLD)
    contents = {"sums.ipynb": as_bytes(answered(**CODE))[:-500], other: beside}
    assert refusal(tmp_path, contents) == (Status.DAMAGED, "sums.ipynb is cut short or damaged.")


def test_rival_notebooks_are_not_guessed_between(tmp_path):
    rivals = {"b.ipynb": answered(double_answer=OLD), "a.ipynb": answered(double_answer=DOUBLE)}
    status, cause = refusal(tmp_path, rivals)
    assert status is Status.AMBIGUOUS and "a.ipynb, b.ipynb" in cause
    assert DOUBLE in code_of(find(tmp_path, rivals, newest_last=True))


def test_among_rivals_the_released_name_wins_and_the_instructor_is_told(tmp_path):
    work = find(
        tmp_path,
        {"sums.ipynb": answered(double_answer=DOUBLE), "old.ipynb": answered(double_answer=OLD)},
    )
    assert DOUBLE in code_of(work) and "old.ipynb" in work.warnings[0]


def test_equal_copies_are_not_rivals(tmp_path):
    assert not find(tmp_path, {"a.ipynb": answered(**CODE), "b.ipynb": answered(**CODE)}).warnings


def another_set():
    """It shares labels, and even an answer, with `sums`."""
    notebook = answered(double_answer=DOUBLE)
    notebook.cells[0].source = "# Cubes"
    cubes = [c for name in ("cube", "root", "half") for c in coding_problem(name, "x", "", 1)]
    for each in cubes[::3]:
        each.source += " At length." * 30
    notebook.cells[2:] = [notebook.cells[3], *cubes, v4.new_markdown_cell("Read on. " * 30)]
    return notebook


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"", Status.EMPTY, "is empty"),
        (v4.new_notebook(), Status.EMPTY, "nothing in it"),
        (b"%PDF-1.7", Status.NOT_A_NOTEBOOK, "a PDF"),
        (b"\n<!DOCTYPE html>", Status.NOT_A_NOTEBOOK, "a web page"),
        (DOUBLE.encode(), Status.NOT_A_NOTEBOOK, "not a notebook"),
        (b'{"cells": 3}', Status.DAMAGED, "damaged"),
        (b'{"cells": ' + b"[" * 100_000, Status.DAMAGED, "damaged"),
        ({"cells": [{}] * 5001}, Status.TOO_LARGE, "5,000 cells"),
        (b"PK\3\4 cut short", Status.UNREADABLE, "cut short"),
        (zipped({"../sums.ipynb": b"{}"}), Status.UNREADABLE, "leads outside"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_the_status_names_the_cause(tmp_path, content, status, words):
    found, cause = refusal(tmp_path, {"sums.ipynb": content})
    assert found is status and words in cause


@pytest.mark.parametrize("prepare", [lambda notebook: notebook, without_metadata])
def test_another_assignment_is_named(tmp_path, prepare):
    status, cause = refusal(tmp_path, {"sums.ipynb": prepare(another_set())})
    assert status is Status.WRONG_ASSIGNMENT and "Cubes" in cause


def test_a_notebook_made_from_scratch_is_accepted(tmp_path):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(DOUBLE)])
    assert code_of(find(tmp_path, {"Untitled.ipynb": notebook})) == [DOUBLE]


def test_an_empty_folder_is_missing(tmp_path):
    assert refusal(tmp_path, {"timestamp.txt": b"2027"})[0] is Status.MISSING


@needs_links
def test_links_are_not_followed(tmp_path):
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada/sums.ipynb").symlink_to(save(answered(**CODE), tmp_path / "bo.ipynb"))
    assert refusal(tmp_path / "ada", {}) == (Status.UNREADABLE, "sums.ipynb is a link, not a file.")


def test_limits(tmp_path, monkeypatch):
    nested = answered(**CODE)
    for _ in range(files.ZIP_DEPTH + 1):
        nested = zipped({"more.zip": nested})
    assert refusal(tmp_path / "deep", {"sums.zip": nested})[0] is Status.TOO_LARGE
    monkeypatch.setattr(files, "FILE_MB", 1)
    monkeypatch.setattr(files, "TOTAL_MB", 2)
    large = b" " * (2**20 + 1)
    assert "limit of 1 MB" in refusal(tmp_path / "large", {"sums.ipynb": large})[1]
    assert code_of(find(tmp_path / "video", {"talk.mp4": large, "sums.ipynb": answered(**CODE)}))
    many = zipped({f"{number}.bin": large[1:] for number in range(3)})
    assert "more than 2 MB" in refusal(tmp_path / "many", {"sums.zip": many})[1]


KEYS = ["cell_type", "source", "metadata", "nbgrader", "grade_id", "outputs", "data", "id", "cells"]
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "why", DOUBLE, "\ud800", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=20,
)


@given(st.lists(JSON))
def test_cells_of_any_shape_give_storable_text(cells):
    work = Work(read_notebook(json.dumps({"cells": cells}).encode()), outline())
    assert len(work.cells) == sum(isinstance(each, dict) for each in cells)
    assert "\ud800" not in "".join(each.text for each in work.cells)


def test_a_plain_folder_has_a_hand_in_for_each_student(tmp_path):
    names = ["a.b.ipynb", "c.ipynb.txt", "c.pdf", "d.e/x.ipynb", "f.zip", ".DS_Store", "__MACOSX/g"]
    for name in names:
        save(b"", tmp_path / name)
    found = {each.student: len(each.paths) for each in from_folder(tmp_path)}
    assert found == {"a.b": 1, "c": 2, "d.e": 1, "f": 1}
    with pytest.raises(CourseError, match="holds no hand-ins"):
        from_folder(tmp_path / "nowhere")


def test_collected_hand_ins_carry_their_time(tmp_path):
    course = empty_course(tmp_path)
    save(b"2027-02-05 23:30:00.000000 -0500", course.submitted / "ada/sums/timestamp.txt")
    save(b"soon", course.submitted / "bo/sums/timestamp.txt")
    save(b"", course.submitted / "cy/other/timestamp.txt")
    times = {each.student: each.submitted_at for each in collected(course, "sums")}
    assert times == {"ada": datetime(2027, 2, 6, 4, 30, tzinfo=UTC), "bo": None}


@pytest.mark.parametrize(
    ("written", "in_utc"),
    [
        ("2027-07-01 12:00:00.000000 UTC", "2027-07-01 12:00Z"),
        ("2027-07-01 12:00:00", "2027-07-01 12:00Z"),
        ("2027-07-01 12:00:00.000000 CEST", "2027-07-01 10:00Z"),
        ("2027-10-31 02:30:00.000000 CEST", "2027-10-31 00:30Z"),
        ("2027-10-31 02:30:00.000000 CET", "2027-10-31 01:30Z"),
        ("2027-07-01 12:00:00.000000 -03", "2027-07-01 15:00Z"),
        ("2027-07-01 12:00:00.000000 AEST", None),
    ],
)
def test_the_exchanges_time_zone_is_never_taken_for_utc(tmp_path, written, in_utc):
    course = empty_course(tmp_path)
    save(written.encode(), course.submitted / "ada/sums/timestamp.txt")
    [ada] = collected(course, "sums", ZoneInfo("Europe/Paris"))
    assert ada.submitted_at == (in_utc and datetime.fromisoformat(in_utc))


def test_finding_needs_no_nbgrader():
    code = "import sys, autograder.handins; assert not {'nbgrader', 'nbformat'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
