"""What Canvas and Moodle have in common."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath

from autograder.lms.tables import Dialect, Row, hundredths


@dataclass(frozen=True)
class Entry:
    """What the name of one file in a download says."""

    student: str
    name: str
    path: PurePosixPath  # as the student named it
    late: bool | None = None
    feedback_name: str | None = None  # what the LMS needs this student's feedback to be called
    upload: int = 0  # greater for a later upload


@dataclass(frozen=True)
class Person:
    """One student's row of a gradebook file."""

    id: str
    name: str
    cells: list[str]  # of their row in an upload, before our mark goes in
    mark: str
    other_ids: dict[str, str] = field(default_factory=dict)  # by column heading
    exemption: str | None = None  # why no work is expected and no mark is written
    warning: str | None = None
    # Times, as the file words them.
    handed_in: str | None = None
    due: str | None = None  # their own, set by an override
    extension: str | None = None
    on_time: bool = False  # in the LMS's own opinion
    group: str = ""
    # Only a fetch tells these.
    team: str = ""  # shared by those who have one hand-in between them
    uploads: dict[int, datetime] = field(default_factory=dict)  # when each was last handed in
    late: bool | None = None  # in the LMS's own opinion
    deducted: float | None = None  # from `mark`, by the LMS's own late policy


@dataclass(frozen=True)
class Roster:
    """A gradebook file, read for one assignment."""

    lms: "Lms"
    people: list[Person]
    heading: str
    points: float
    top: list[list[str]]  # the rows that an upload starts with
    column: int  # of the marks, in an upload
    dialect: Dialect
    decimal_comma: bool
    assignment_id: str = ""  # the LMS's own, if the file gives it
    # Only a fetch tells these.
    fetched_at: datetime | None = None  # so it is newer than all that was seen before it
    groups: tuple[tuple[str, ...], ...] = ()
    grades_individually: bool = False
    deducts: bool = False  # The LMS has a late policy of its own.

    def scaled(self, score: float, max_score: float) -> str:
        """`score` out of the LMS's points, to the two decimals that the LMS shows."""
        text = hundredths(score * self.points / max_score)
        return text.replace(".", ",") if self.decimal_comma else text

    def filled_in(self, marks: Mapping[str, str]) -> bytes:
        """The file to upload, given marks by id. It has no other row: both LMSs act on those."""
        rows = [
            [*each.cells[: self.column], marks[each.id], *each.cells[self.column + 1 :]]
            for each in self.people
            if each.id in marks
        ]
        return self.dialect.write(self.top + rows)


class Lms(ABC):
    """All that the grader knows about one LMS."""

    name: str
    has_times = False  # Its gradebook file says when each student handed in.
    has_lasting_ids = False  # A student has one id in all assignments.
    caps_marks = False  # It ignores a mark above the maximum.
    skips_zeros = False  # Its import may take a mark of 0 for no mark.
    overwrites = False  # Its import replaces marks that have changed since the file was saved.
    writes_to_groups = False  # One member's row sets the mark of the whole group.

    @abstractmethod
    def read_name(self, path: PurePosixPath, names: Mapping[str, str]) -> Entry | None:
        """What a file's name in a download says, given the class's `names` by id if known."""

    @abstractmethod
    def read_roster(
        self, dialect: Dialect, rows: list[Row], assignment: str, column: str | None
    ) -> Roster | None:
        """The gradebook file in `rows`, or None if they are not this LMS's."""

    @abstractmethod
    def identify(
        self, roster: Roster, names: Mapping[str, str]
    ) -> tuple[dict[str, Person], dict[str, str]]:
        """Given each sender's name by id: whose row it is, and which group it is, if any."""

    def names_disagree(self, rows: Mapping[str, Person], names: Mapping[str, str]) -> bool:
        """Whether a download's ids fit the rows only by chance."""
        return False


def letters(name: str) -> str:
    """What is left of a name in any LMS's file names, on any file system."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
