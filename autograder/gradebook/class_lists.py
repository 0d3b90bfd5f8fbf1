"""What the LMS's gradebook files have said: who is in the class, and which cells are not ours."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from autograder.course.settings import Settings
from autograder.errors import CourseError
from autograder.gradebook.events import ClassList, Decision, Exported
from autograder.gradebook.record import Record
from autograder.gradebook.waits import UNDO
from autograder.lms.base import Person, Roster
from autograder.lms.canvas import cells_of
from autograder.lms.moodle import read_time
from autograder.lms.roster import read_roster
from autograder.lms.tables import number

OTHER_POINTS = "lms-points"


@dataclass(frozen=True)
class Sighting:
    """One file, and its rows by id."""

    event: ClassList
    roster: Roster

    @cached_property
    def people(self) -> dict[str, Person]:
        return {person.id: person for person in self.roster.people}


@dataclass(frozen=True)
class ForeignCell:
    text: str
    # Places in the record: of its file, and of the last one before that showed a mark of ours.
    seen: int
    since: int
    is_outdated: bool = False


class ClassLists:
    def __init__(self, record: Record, settings: Settings) -> None:
        self._record, self._settings = record, settings
        self.seen: dict[str, Sighting] = {}  # By file, in the order of first sight.
        events = record.all(ClassList)
        rulings = [each for each in record.all(Decision) if each.cause == OTHER_POINTS]
        self._rescalings_undone = [
            range(first.number, then.number)
            for first, then in pairwise(rulings)
            if (first.ruling, then.ruling) == ("accept", UNDO)
        ]
        undone = max((each.number for each in rulings if each.ruling == UNDO), default=0)
        for each in rulings:
            if each.ruling == "reject" and each.number > undone:
                events.remove([e for e in events if e.number < each.number][-1])
        for event in events[:-1]:
            with suppress(CourseError):  # It lacks the column that the settings now name.
                self._read(event)
        self.latest = self._read(events[-1]) if events else None
        self.roster = self.latest.roster if self.latest else None
        self.rosters = [each.roster for each in self.seen.values()]
        fetches = [each for each in self.seen.values() if each.roster.fetched_at]
        # A fetch shows the LMS as it is, so it unsays all that was seen before it.
        self._outdated_before = fetches[-1].event.number if fetches else 0
        if fetches and self.roster and not self.roster.fetched_at:
            self.roster = self.rosters[-1] = _with_fetched(self.roster, fetches[-1].roster)

    def _read(self, event: ClassList) -> Sighting:
        name = self._record.assignment
        column = self._settings.assignment(name).column
        roster = read_roster(self._record.file(event.file), event.name, name, column)
        self.seen[event.file] = Sighting(event, roster)
        return self.seen[event.file]

    @property
    def current(self) -> list[Sighting]:
        """Those of which any may be the newest."""
        return [each for each in self.seen.values() if each.event.number >= self._outdated_before]

    def time(self, text: str | None) -> datetime | None:
        """A time in a file, if there is one and it can be read."""
        return read_time(text, self._settings.time_zone) if text else None

    def foreign_cells(self, row: str, group: Iterable[str] = ()) -> list[ForeignCell]:
        """What files showed for this student, where no upload of ours explains it.

        A mark of ours explains a cell until a file shows a newer one of ours there. After that,
        the old mark or an empty cell is someone's change. Files do not say when they were
        exported, so a later one never unsays an earlier one. Canvas copies marks within a `group`.
        """
        ours = sorted((e for i in {row, *group} for e in self.written(i)), key=lambda e: e.number)
        found, arrived, confirmed = [], 0, 0
        for each in (each for each in self.seen.values() if row in each.people):
            cell = each.people[row].mark
            fitting = [
                mark.number
                for mark in ours
                if arrived <= mark.number < each.event.number
                and number(mark.mark or "") == number(cell)
            ]
            if fitting:
                arrived, confirmed = fitting[0], each.event.number
            elif cell or arrived:
                found.append(ForeignCell(cell, each.event.number, confirmed))
        return [replace(e, is_outdated=e.seen < self._outdated_before) for e in found]

    def written(self, row: str) -> list[Exported]:
        """The marks that we have given this student for the LMS, in order."""
        return self._written.get(row, [])

    def points_in_force(self, rows: Iterable[str]) -> float | None:
        """What our last mark for these was out of, but for a rescaling that has been undone."""
        ours = [
            each
            for row in rows
            for each in self.written(row)
            if not any(each.number in span for span in self._rescalings_undone)
        ]
        return max(ours, key=lambda each: each.number).points if ours else None

    def has_arrived(self, person: Person, mark: str) -> bool:
        """Whether the LMS has this mark, by a file that is newer than our last change to it."""
        assert self.latest
        ours = self.written(person.id)
        before = [each for each in ours if each.number < self.latest.event.number]
        since = before[-1:] + ours[len(before) :]
        marks = {number(person.mark), *(number(each.mark or "") for each in since)}
        return bool(before) and marks == {number(mark)}

    @cached_property
    def _written(self) -> dict[str, list[Exported]]:
        found = defaultdict(list)
        for each in self._record.all(Exported):
            if each.row and each.mark:
                found[each.row].append(each)
        return found


def _with_fetched(file: Roster, fetched: Roster) -> Roster:
    """A gradebook file of unknown age adds its marks and students, and takes nothing away."""
    people = {e.id: replace(e, cells=cells_of(e, file.top[0])) for e in fetched.people}
    for row in file.people:
        known = people.get(row.id, row)
        # An exemption that the fetch showed stays among the cells that we did not write.
        people[row.id] = replace(known, cells=row.cells, mark=row.mark, exemption=row.exemption)
    return replace(
        file,
        people=list(people.values()),
        groups=fetched.groups,
        grades_individually=fetched.grades_individually,
        deducts=fetched.deducts,
    )
