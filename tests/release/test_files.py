"""Which files beside the source are given to students."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from autograder.notebook.beside import files_beside
from autograder.notebook.naming import Names, Naming
from tests.grading.courses import coding_problem, save, zipped
from tests.sandbox.support import needs_links

DATA = ["data/a.csv", "data/b.csv", "data/expected.csv", "data/more/c.csv"]
OTHERS = ["a.csv", "day1.txt", "day2.txt", "my plot.png", "notes", "tools.py", "out.npy"]


def sorted_files(root, files, shown="", prose="", solution="x", hidden="pass", settings=""):
    folder = root / "assignments/source/quiz"
    cells = [v4.new_markdown_cell(prose), v4.new_code_cell(shown)]
    cells += coding_problem("double", solution, hidden, 1)
    for name in files:
        save(files[name] if isinstance(files, dict) else b"", folder / name)
    (root / "course.toml").write_text(f"[assignments.quiz]\n{settings}")
    return files_beside(save(v4.new_notebook(cells=cells), folder / "quiz.ipynb"))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ({}, []),
        ({"prose": "Read the notes, then a.csv."}, ["a.csv"]),
        ({"prose": "![A plot](./my%20plot.png) and `notes`"}, ["my plot.png", "notes"]),
        ({"prose": "Use b.csv, not extra-a.csv or a.csv.gz."}, ["data/b.csv"]),
        ({"shown": "# Don't change\nx = load('./data/a.csv')"}, ["data/a.csv"]),
        ({"shown": r'load("data\\b.csv")'}, ["data/b.csv"]),
        ({"shown": "import numpy as np, tools as t"}, ["tools.py"]),
        ({"shown": "%run tools.py"}, ["tools.py"]),
        ({"solution": "open('a.csv')"}, ["a.csv"]),
        ({"solution": "x\n    # As in 'a.csv'."}, []),
        ({"hidden": "open('a.csv')"}, []),
        ({"solution": "read_csv('a.csv').to_csv('out.npy')"}, ["a.csv"]),
        ({"hidden": "open('a.csv')", "shown": "open('a.csv')"}, ["a.csv"]),
        # Names that are built at run time.
        ({"shown": "Path('data') / 'b.csv'"}, ["data/b.csv"]),
        ({"shown": "D = 'data'", "solution": "join(D, 'b.csv')"}, ["data/b.csv"]),
        ({"shown": "[f'data/{n}.csv' for n in ('a', 'b')]"}, DATA[:2]),
        ({"solution": "open('day%d.txt' % x)"}, ["day1.txt", "day2.txt"]),
        ({"shown": "f'day{n}.txt'", "hidden": "'day2.txt'"}, ["day1.txt"]),
        ({"shown": "f'day{n}.txt', 'day1.txt'", "hidden": "f'day{n}.txt'"}, ["day1.txt"]),
        # Folders and patterns.
        ({"prose": "The data are in `data/`."}, DATA),
        ({"shown": "listdir('data')", "hidden": "'data/expected.csv'"}, [*DATA[:2], DATA[3]]),
        ({"shown": "listdir('data')", "hidden": "listdir('data/more')"}, DATA[:3]),
        ({"shown": "glob('data/*.csv')", "hidden": "glob('data/*.csv')"}, DATA[:3]),
        ({"settings": 'files = ["data/more/", "*.txt"]'}, [DATA[3], "day1.txt", "day2.txt"]),
        ({"prose": "We test on a.csv.", "settings": 'withhold = ["a.csv"]'}, []),
        ({"prose": "Save it as out.npy.", "solution": "np.save('out.npy', x)"}, []),
    ],
)
def test_only_what_is_asked_for_is_given(tmp_path, texts, expected):
    beside = sorted_files(tmp_path, DATA + OTHERS, **texts)
    assert list(beside.given) == expected
    assert set(beside.left_out) == set(DATA + OTHERS) - set(expected)


def test_the_files_of_hidden_tests_are_told_apart(tmp_path):
    beside = sorted_files(tmp_path, DATA, shown="D = 'data/'; D + 'a.csv'", hidden="D + 'b.csv'")
    assert (list(beside.given), list(beside.for_tests)) == (["data/a.csv"], ["data/b.csv"])


def test_a_module_brings_what_it_needs(tmp_path):
    files = {"kit/__init__.py": b"from . import maps", "kit/maps.py": b"open('town.txt')"}
    files |= {"town.txt": b""}
    beside = sorted_files(tmp_path, files | {"kit/draft.py": b""}, shown="import kit")
    assert list(beside.given) == list(files)


@pytest.mark.parametrize(
    ("name", "content", "can_be_listed"),
    [
        ("quiz-solutions.pdf", b"%PDF", True),
        ("QuizAnswers.txt", b"", True),
        ("quiz.pdf", b"%PDF", True),
        ("tools.py", b"def double(x):\n    return 2 * x", True),
        ("cases.py", b"from autograder.problems.definition import Problem", True),
        ("export.html", b"<pre>### BEGIN SOLUTION", False),
        ("backup.zip", zipped({"old.ipynb": b"### BEGIN HIDDEN TESTS" * 9}), False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_naming_a_file_of_solutions_does_not_give_it(tmp_path, name, content, can_be_listed):
    files = {name: content, "resolution.txt": b""}
    named = sorted_files(tmp_path, files, prose=f"See {name}.", settings='files = ["*"]')
    assert list(named.given) == ["resolution.txt"]
    listed = sorted_files(tmp_path, files, settings=f'files = ["{name}"]')
    assert (name in listed.given) == can_be_listed


@needs_links
def test_a_link_to_a_folder_above_is_not_followed(tmp_path):
    save(b"", tmp_path / "assignments/source/exam/paper.txt")
    folder = sorted_files(tmp_path, []).folder
    (folder / "up").symlink_to("..")
    assert sorted_files(tmp_path, ["a.csv"], settings='files = ["*"]').given.keys() == {"a.csv"}


@given(st.from_regex(r"[a-z]{1,5}/[a-z]{1,5}\.csv", fullmatch=True), st.integers(0, 14))
def test_a_name_is_found_wherever_the_code_cuts_it(name, cut):
    names = Names([name, f"{name}.bak"], f"open({name[:cut]!r} + {name[cut:]!r})")
    assert (names.of(name)[0], names.of(f"{name}.bak")[0]) == (Naming.EXACT, Naming.NONE)
