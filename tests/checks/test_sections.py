"""A hint says what to read in the words of the course's own book."""

import pytest

from autograder.course import Course
from autograder.problems.headings import readings
from autograder.problems.loading import using_course
from tests.checks.toys import Strict, WinStay, graded

CHAPTER = """\
---
# A comment
kernelspec: {name: python3}
---
```{code-cell}
# Another comment
```
(bandits)=
# Slot machines

(greedy)=
## Greed
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "assignments/source").mkdir(parents=True)
    (tmp_path / "book/bandits.md").write_text(CHAPTER, newline="\r\n")
    (tmp_path / "_toc.yml").write_text("root: book/index\nchapters: [{file: book/bandits}]\n")
    return Course(tmp_path)


def test_a_hint_names_its_chapter_and_section(course):
    with using_course(course):
        verdict = graded(Strict)
    words = "“Greed” in the chapter “Slot machines”"
    assert f"In the book, see {words}." in verdict.text()
    assert f"In the book, see {words}." in verdict.html()
    assert f">{words}</a>" in verdict.html(book_url="https://example.org")


def test_only_a_wrong_answer_opens_the_book(course, monkeypatch):
    opened = []
    monkeypatch.setattr("autograder.problems.readings", lambda *given: opened.append(given) or {})
    with using_course(course):
        assert graded(WinStay).passed and not opened
        assert not graded(Strict).passed and opened


def test_a_section_that_is_gone_leaves_its_chapter(course):
    assert readings(course, {"bandits#gone"}) == {"bandits#gone": "the chapter “Slot machines”"}


def test_a_hint_for_a_dropped_chapter_has_no_link(course):
    (course.root / "_toc.yml").write_text("root: book/index\nchapters:\n#  - file: book/bandits\n")
    with using_course(course):
        verdict = graded(Strict)
    for shown in verdict.text(), verdict.html(book_url="https://example.org"):
        assert "leaves at exactly ½." in shown
        assert "book" not in shown
