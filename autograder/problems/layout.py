"""How a notebook's text speaks of its questions: headings, the total, and the last cell's list."""

import re
from dataclasses import dataclass
from itertools import accumulate

from autograder.course.words import counted
from autograder.notebook.outline import Slot

_AMOUNT = r"(\d+(?:\.\d+)?) (?:points?|marks?)"
POINTS = re.compile(rf"\({_AMOUNT}\)", re.IGNORECASE)
TOTAL = re.compile(rf"\b(?:There (?:are|is)|Total:) {_AMOUNT}(?=\.|$| in (?:all|total))", re.M)
NUMBERED = re.compile(r"^## \d+\. ", re.MULTILINE)
LIST = re.compile(r"""\[(?:\s|,|#[^\n]*\n|["'][\w-]+\.\w+["'])*\]""")
_HEADING = re.compile(r"^(#{1,6}) .*", re.MULTILINE)


@dataclass(frozen=True)
class Heading:
    cell: int
    level: int
    line: str

    @property
    def points(self) -> float | None:
        found = POINTS.search(self.line)
        return float(found[1]) if found else None


def headings_of(slots: list[Slot]) -> list[Heading]:
    return [
        Heading(number, len(found[1]), found[0])
        for number, slot in enumerate(slots)
        if slot.cell.kind == "markdown" and not slot.is_answer
        for found in _HEADING.finditer("".join(slot.released.split("```")[::2]))
    ]


def worth(slots: list[Slot]) -> float:
    return round(sum(slot.points for slot in slots if slot.is_graded), 6)


def points_under(heading: Heading, slots: list[Slot]) -> list[float]:
    """What its section is worth; then with each later section that states no points of its own."""
    every = headings_of(slots)
    later = [each for each in every[every.index(heading) + 1 :] if each.level <= heading.level]
    cuts = [heading.cell]
    for each in later:
        cuts.append(each.cell)
        if each.points is not None:
            break
    else:
        cuts.append(len(slots))
    parts = (worth(slots[start:end]) for start, end in zip(cuts, cuts[1:], strict=False))
    return [round(each, 6) for each in accumulate(parts)]


def opening(slots: list[Slot]) -> list[int]:
    """The text cells before the first question, which is where a total is stated."""
    starts = (n for n, s in enumerate(slots) if s.is_answer or NUMBERED.search(s.cell.text))
    return [n for n in range(next(starts, len(slots))) if slots[n].cell.kind == "markdown"]


def overviews(slots: list[Slot]) -> list[int]:
    """The cells that show every check at a glance."""
    calls = re.compile(r"^[^#\n]*\bcheck_all\(", re.MULTILINE)
    return [n for n, s in enumerate(slots) if s.cell.kind == "code" and calls.search(s.cell.text)]


def listed(slot: Slot) -> list[str]:
    code = re.sub(r"#.*", "", slot.cell.text)
    return [name for each in LIST.findall(code) for name in re.findall(r"[\w-]+\.\w+", each)]


def in_points(amount: float) -> str:
    return counted(amount, "point")
