"""An assignment as its source notebook lays it out: the cells, and the problems among them."""

import hashlib
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.errors import CourseError
from autograder.notebook.cells import Cell, read_notebook, wording

# What nbgrader puts in place of a solution.
STUBS = {"code": "# YOUR CODE HERE\nraise NotImplementedError()", "markdown": "YOUR ANSWER HERE"}
# The parts of a cell that students are not given. Each lies between BEGIN and END of its name.
SOLUTION, HIDDEN_TESTS, MARK_SCHEME = REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_AUTOTEST = re.compile(r"^[ \t]*#.*AUTOTEST", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    max_score: float
    manual: bool
    answers: list[str]  # The ids of the cells that take its answer, and a marker's comments.
    notebook: str
    label: str  # Of its graded cell. It is the id too, unless another notebook has used it.


@dataclass(frozen=True)
class Slot:
    """One cell of the source."""

    cell: Cell

    @cached_property
    def label(self) -> str:
        return self.cell.label

    def has(self, flag: str) -> bool:
        return bool(self.cell.role.get(flag))

    @cached_property
    def is_answer(self) -> bool:
        return self.has("solution")

    @cached_property
    def is_graded(self) -> bool:
        return self.has("grade") or self.has("task")

    @cached_property
    def is_test(self) -> bool:
        by_hand = self.is_answer or self.has("task")
        return self.has("grade") and self.cell.kind == "code" and not by_hand

    @cached_property
    def is_manual(self) -> bool:
        return self.is_graded and not self.is_test

    @property
    def is_locked(self) -> bool:
        return not self.is_answer and (self.has("grade") or self.has("locked"))

    @property
    def has_autotests(self) -> bool:
        return self.cell.kind == "code" and bool(_AUTOTEST.search(self.cell.text))

    @property
    def points(self) -> float:
        return float(self.cell.role["points"])

    @cached_property
    def blank(self) -> str:
        """The text with its solutions replaced by stubs."""
        stub = STUBS[self.cell.kind]
        text = replace_regions(self.cell.text, SOLUTION, stub.split("\n"))
        return stub if self.is_answer and text == self.cell.text else text

    @cached_property
    def released(self) -> str:
        """The text that students were given."""
        return replace_regions(replace_regions(self.blank, HIDDEN_TESTS, []), MARK_SCHEME, [])

    @cached_property
    def wording(self) -> str:
        return wording(self.released)

    @cached_property
    def names(self) -> frozenset[str]:
        """The classes and functions that a coding answer must define."""
        is_coding = self.is_answer and self.cell.kind == "code" and not self.is_graded
        return defined_names(self.released) if is_coding else frozenset()

    def checksum(self, text: str) -> str:
        """nbgrader's checksum of this cell, if it held the text."""
        flags = (self.has("grade"), self.is_answer, self.is_locked)
        points = str(self.points) if self.has("grade") else ""
        parts = [text, self.cell.kind, *map(str, flags), self.label, points]
        return hashlib.md5("".join(parts).encode(), usedforsecurity=False).hexdigest()


def slots_of(source: Path, data: bytes | None = None) -> list[Slot]:
    try:
        cells = read_notebook(source.read_bytes() if data is None else data).cells
    except ValueError as error:
        raise CourseError(f"{source} cannot be read as a notebook: {error}.") from error
    return [Slot(cell) for cell in cells]


@dataclass(frozen=True)
class Outline:
    name: str
    slots: list[Slot]
    folder: Path

    @classmethod
    def read(cls, source: Path) -> "Outline":
        return cls.parse(source, source.read_bytes())

    @classmethod
    def parse(cls, source: Path, data: bytes) -> "Outline":
        slots = slots_of(source, data)
        if flaw := _flaw(slots):
            raise CourseError(f"{source}: {flaw}.")
        return cls(source.stem, slots, source.parent)

    @property
    def path(self) -> Path:
        return self.folder / f"{self.name}.ipynb"

    def came_with(self, name: str, data: bytes) -> bool:
        """Whether this is an unchanged file of the instructor's, such as a table of data."""
        return any(path.name == name and path.read_bytes() == data for path in self._files)

    @cached_property
    def _files(self) -> list[Path]:
        return [path for path in self.folder.rglob("*") if path.is_file()]

    @cached_property
    def questions(self) -> list[Question]:
        problems: list[Question] = []
        answers: list[str] = []
        heading, used = "", False
        for slot in self.slots:
            if slot.cell.kind == "markdown" and not slot.is_answer:
                heading = (headings(slot.released) or [heading])[-1]
            if slot.is_answer and not slot.is_graded:
                answers, used = [*([] if used else answers), slot.label], False
            if slot.is_graded:
                title = re.sub(r"\s*\([\d.]+ (points?|marks?)\)$", "", heading) or slot.label
                own = [slot.label] if slot.is_manual else answers
                problems.append(
                    Question(
                        slot.label, title, slot.points, slot.is_manual, own, self.name, slot.label
                    )
                )
                # A second test under the same heading goes by its id.
                heading, used = "", used or slot.is_test
        return problems

    @property
    def title(self) -> str:
        return first_heading([slot.cell for slot in self.slots if not slot.is_answer]) or self.name


def _flaw(slots: list[Slot]) -> str | None:
    for number, slot in enumerate(slots, 1):
        if (slot.is_graded or slot.is_answer) and not re.fullmatch(r"[\w-]+", slot.label):
            return f"cell {number} needs an id of letters, digits, - and _"
        points = slot.cell.role.get("points")
        if slot.is_graded and not (isinstance(points, int | float) and 0 <= points < math.inf):
            return f"the cell {slot.label} needs a number of points"
    for label, count in Counter(slot.label for slot in slots).items():
        if label and count > 1:
            return f"{count} cells have the id {label}: give each its own"
    return None if any(slot.is_graded for slot in slots) else "no cell is graded"


def replace_regions(text: str, marker: str, stub: list[str]) -> str:
    lines, inside = [], False
    for line in text.split("\n"):
        if f"BEGIN {marker}" in line:
            inside = True
            lines += [line[: len(line) - len(line.lstrip())] + each for each in stub]
        elif f"END {marker}" in line:
            inside = False
        elif not inside:
            lines.append(line)
    return "\n".join(lines)


def region(text: str, marker: str) -> str:
    """The first part of a cell that lies between a pair of markers."""
    rest = text.partition(f"BEGIN {marker}")[2].partition("\n")[2]
    return rest.partition(f"END {marker}")[0].rpartition("\n")[0]


def is_marker(line: str) -> bool:
    return any(f"{edge} {marker}" in line for edge in ("BEGIN", "END") for marker in REGIONS)


def defined_names(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"^(?:class|def)[ \t]+(\w+)", code, re.MULTILINE))


def headings(markdown: str) -> list[str]:
    prose = "".join(markdown.split("```")[::2])
    return [each.strip() for each in re.findall(r"^#{1,6} (.+)", prose, re.MULTILINE)]


def first_heading(cells: list[Cell]) -> str:
    found = (each for cell in cells if cell.kind == "markdown" for each in headings(cell.text))
    return next(found, "")
