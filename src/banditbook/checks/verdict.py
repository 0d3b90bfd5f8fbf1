"""What the checker found: marks by aspect and, for a wrong answer, the evidence."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from banditbook.checks import render

FORMAT = 1  # Gradebooks store verdicts.
# What a student is told of each kind of edit. None gives the edit away.
KINDS = {
    "number": "A number here is wrong.",
    "value": "A value here is wrong.",
    "operator": "An arithmetic operator here is wrong.",
    "condition": "A comparison or condition here is wrong.",
    "function": "This calls the wrong function, or calls it in the wrong way.",
    "reversed": "This calls the wrong function.",  # Such as max for min.
    "call": "Something here is named but never called.",
    "name": "This uses the wrong variable or quantity.",
    "index": "An index here is missing or wrong.",
    "axis": "Rows and columns are mixed up here.",
    "order": "Two things here are the wrong way round.",
    "brackets": "The brackets here group the wrong things.",
    "extra": "Part of this does not belong here.",
    "one": "Something here is off by one.",
    "sign": "Something here points the wrong way: think about its sign.",
    "factor": "Something here is scaled wrongly: a factor is missing or wrong.",
    "term": "A term is missing here.",
    "step": "A step is missing from this calculation.",
    "range": "A value here can leave its proper range.",
    "overflow": "Numbers that come from here can pass out of a float's range.",
    "type": "A value here is of the wrong type: think of whole numbers, floats, lists and arrays.",
    "copy": "A list or an array here is shared with something that changes it.",
    "in place": "Changing this in place does not do what you need.",
    "assignment": "This changes its variable in the wrong way.",
    "unwanted": "This statement does harm here.",
    "unused": "The result of this is never used.",
    "place": "This runs at the wrong time. Look at its order and its indentation.",
    "missing": "Something that must be kept up to date is not, in the block that ends here.",
    "stale": "Something that is used here is left over from an earlier round.",
    "carried": "What this changes stays changed in the next pass of the loop.",
    "twice": "Calling strategy() here repeats a change that it makes to your learner.",
    "loop": "This loop runs over the wrong things.",
    "again": "What this does once may be needed more than once.",
    "return": "The function ends here without giving back its result.",
    "unkept": "What this works out is needed later, but is not kept on self.",
    "branches": "This belongs in the other branch of its if.",
    "among": "This looks among the wrong things: too many, or too few.",
    "single": "This gives a single number, where one for each arm is needed.",
    "arm": "This gives an arm's number, where a probability for each arm is needed.",
    "guard": "From here on, the function also runs when it should do nothing.",
    "zero": "This divides by, or takes the logarithm of, something that can be 0.",
    "total": "These numbers do not add up to what they should.",
    "limit": "A limit or a rounding here changes values that should be left alone.",
    # These follow another line, which may be at fault in their place.
    "source": "The line quoted first uses the value made here, so the fault could be in either.",
    "use": "This uses the value made on the line quoted first, so the fault could be in either.",
}


class Stopped(Exception):
    """The student's code can no longer be reached. The message tells the student why."""


@dataclass(frozen=True)
class Mark:
    """One named aspect of a problem, which is passed or failed as a whole."""

    name: str
    weight: float
    passed: bool


@dataclass(frozen=True)
class Diagnosis:
    """The shortest case that an answer gets wrong, ready to be shown."""

    summary: str
    setup: list[str] = field(default_factory=list)  # How the case starts, as lines of Python.
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)  # The last row is the wrong one.
    notes: list[str] = field(default_factory=list)
    error: str = ""  # An exception, with the student's own line.


@dataclass(frozen=True)
class Hint:
    """A known misconception. `section` is a page of the book and an anchor: "optimism#ucb".

    `reading` names it by its headings. It is "" if the course's book has no such page.
    """

    id: str
    text: str
    section: str
    reading: str = ""

    @property
    def path(self) -> str:
        """The section's address, relative to the root of the built site."""
        page, mark, anchor = self.section.partition("#")
        return f"book/{page}.html{mark}{anchor}"


class Line(NamedTuple):
    """A line of the student's, and what seems to be wrong there."""

    function: str
    number: int  # Within its cell.
    text: str
    kind: str

    @property
    def fault(self) -> str:
        return KINDS.get(self.kind, "")


@dataclass(frozen=True)
class Credit:
    """A mark that follows from the diagnosis, and takes the place of the aspects' sum."""

    percent: float
    reason: str  # A sentence for the student.
    mistake: str = ""  # Its name under [credit] in course.toml.


@dataclass(frozen=True)
class Verdict:
    name: str
    aspects: list[Mark]
    diagnosis: Diagnosis | None = None
    misconception: Hint | None = None
    points: float | None = None  # What the test cell is worth. A visible check has none.
    second_misconception: Hint | None = None
    slips: int = 0  # How many small changes make the answer right, if that is known.
    # With one slip, a change to any of these will do. With two, both are needed.
    # With none, a change to it mends some cases. A doubtful repair's lines are left out.
    lines: list[Line] = field(default_factory=list)
    credit: Credit | None = None

    @property
    def hints(self) -> list[Hint]:
        return [each for each in (self.misconception, self.second_misconception) if each]

    @property
    def fraction(self) -> float:
        if self.credit:
            return self.credit.percent / 100
        earned = sum(aspect.weight for aspect in self.aspects if aspect.passed)
        return earned / sum(aspect.weight for aspect in self.aspects)

    @property
    def passed(self) -> bool:
        return all(aspect.passed for aspect in self.aspects)

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self), "lines": list(map(list, self.lines))}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Verdict":
        if data["format"] > FORMAT:
            raise ValueError("This verdict was written by a later release of banditbook.")
        return cls(
            data["name"],
            [Mark(**aspect) for aspect in data["aspects"]],
            data["diagnosis"] and Diagnosis(**data["diagnosis"]),
            data["misconception"] and Hint(**data["misconception"]),
            data["points"],
            Hint(**second) if (second := data.get("second_misconception")) else None,
            data.get("slips", 0),
            [Line(*each) for each in data.get("lines", [])],
            Credit(**credit) if (credit := data.get("credit")) else None,
        )

    def html(self, book_url: str | None = None, weights: bool = True) -> str:
        """An escaped fragment. Given the address of the site, a hint links to its section."""
        return render.html(self, book_url, weights)

    def text(self) -> str:
        return render.text(self)

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        # nbgrader reads a test cell's plain-text result as its points.
        return self.text() if self.points is None else repr(float(self.fraction * self.points))
