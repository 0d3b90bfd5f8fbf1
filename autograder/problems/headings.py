"""The headings of the course's own book, by which a hint says what to read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.course.text import decode
from autograder.notebook.cells import read_notebook

_HEADING = re.compile(r"^(?:\((.+)\)=\s*\n)?#{1,6} +(.*\S)", re.MULTILINE)
_NOT_PROSE = re.compile(r"\A---\s.*?^---|^(`{3,}).*?^\1", re.MULTILINE | re.DOTALL)


def book_files(course: Course) -> list[Path]:
    """The table of contents, and the pages that it lists. A dropped chapter is not among them."""
    contents = course.root / "_toc.yml"
    if not contents.is_file():
        return []
    patterns = _patterns(contents.read_bytes())
    return [contents, *(page for each in patterns for page in course.root.glob(each))]


@lru_cache(maxsize=4)
def _patterns(contents: bytes) -> list[str]:
    import yaml  # Slow, and needed only for a wrong answer.

    entries = _entries(yaml.safe_load(decode(contents)))
    stems = [re.sub(r"\.(md|ipynb)$", "", each) for each in entries]
    return [stem + suffix for stem in stems for suffix in (".md", ".ipynb")]


def _entries(part: Any) -> Iterator[str]:
    if isinstance(part, dict):
        yield from (str(part[key]) for key in ("root", "file", "glob") if key in part)
        part = list(part.values())
    for each in part if isinstance(part, list) else []:
        yield from _entries(each)


def readings(course: Course, sections: set[str]) -> dict[str, str]:
    """Words for each section, such as "optimism#ucb", whose page is in the book."""
    pages = {path.with_suffix(""): path for path in book_files(course)}
    found = {}
    for section in sorted(sections):
        page, _, anchor = section.partition("#")
        if path := pages.get(course.root / "book" / page):
            headings = _headings(path.suffix, path.read_bytes())
            chapter = f"the chapter “{headings.get('', page)}”"
            is_named = anchor and anchor in headings
            found[section] = f"“{headings[anchor]}” in {chapter}" if is_named else chapter
    return found


@lru_cache(maxsize=64)
def _headings(suffix: str, page: bytes) -> dict[str, str]:
    """By anchor. The title has the anchor ""."""
    if suffix == ".ipynb":
        text = "\n".join(c.text for c in read_notebook(page).cells if c.kind == "markdown")
    else:
        text = decode(page)
    found = _HEADING.findall(_NOT_PROSE.sub("", text))
    sections = {anchor: heading for anchor, heading in found[1:] if anchor}
    return {"": found[0][1], **sections} if found else {}
