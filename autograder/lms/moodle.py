"""Moodle's file names and grading worksheet.

They follow downloader.php, gradingtable.php and the offline and file feedback importers in
Moodle's mod/assign.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import lru_cache
from pathlib import PurePosixPath

from dateutil import parser

from autograder.errors import CourseError
from autograder.lms.base import Entry, Lms, Person, Roster, letters
from autograder.lms.tables import Dialect, Row, as_text, number

# Moodle takes the underscores out of a name, so no file name can pose as another student's.
_PREFIX = re.compile(r"(?P<name>[^_]*)_(?P<id>[0-9]+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# "Participant 42", or the same in another language.
_IDENTIFIER = re.compile(r"\D+?([0-9]+)")
_OTHER_IDS = ("ID number", "Email address", "Username")


class Moodle(Lms):
    name = "Moodle"
    has_times = caps_marks = skips_zeros = True

    def read_name(self, path: PurePosixPath, names: Mapping[str, str]) -> Entry | None:
        """Reads `Name_id_assignsubmission_file`, as a folder or as the start of a file's name."""
        first, *rest = path.parts
        match = _PREFIX.fullmatch(first)
        if not match or not (rest or match["file"]):
            return None
        if rest:
            file, feedback_name = PurePosixPath(*rest), f"{first}/feedback.html"
        else:
            file = PurePosixPath(match["file"].strip(".") or "file")
            feedback_name = first[: match.start("file")] + "feedback.html"
        return Entry(match["id"], match["name"], file, feedback_name=feedback_name)

    def read_roster(
        self, dialect: Dialect, rows: list[Row], assignment: str, column: str | None
    ) -> Roster | None:
        if not (found := _english_columns(rows) or _translated_columns(rows)):
            return None
        header, identifier, marks, maximum = found
        below = rows[rows.index(header) + 1 :]
        if not below:
            raise CourseError("it lists no students. Download it from Moodle again.")
        points = number(below[0][maximum]) or 0

        # The import needs just these. Sent back, comments would lose their formatting, and each
        # student would be told of a change.
        kept = [identifier, marks, *_when_marked(header, below, maximum)]
        people = []
        for row in below:
            people.append(_person(header, row, kept, maximum))
            if not points or number(row[maximum]) != points:
                raise CourseError(
                    f"row {row.number} has {row[maximum]!r} under {header[maximum]!r}, which must "
                    "be one number for everyone. Use the grade type Point, and Moodle's own file."
                )
        decimal_comma = any("," in row[marks] + row[maximum] for row in below)
        top = [[header[i] for i in kept]]
        return Roster(self, people, header[marks], points, top, 1, dialect, decimal_comma)

    def identify(
        self, roster: Roster, names: Mapping[str, str]
    ) -> tuple[dict[str, Person], dict[str, str]]:
        rows = {person.id: person for person in roster.people if person.id in names}
        teams = _teams(roster, rows, {student: name for student, name in names.items() if name})
        # A team's folder bears the group's number, which could by chance be a participant's too.
        return {student: row for student, row in rows.items() if student not in teams}, teams

    def names_disagree(self, rows: Mapping[str, Person], names: Mapping[str, str]) -> bool:
        if len(names) > len(set(names.values())) == 1:  # Blind marking gives all one name.
            return False
        named = [student for student in rows if names[student] != "Participant"]
        return 2 * sum(letters(rows[s].name) in letters(names[s]) for s in named) < len(named)


def _teams(roster: Roster, rows: dict[str, Person], names: Mapping[str, str]) -> dict[str, str]:
    listed = defaultdict(set)
    for person in roster.people:
        if person.group:
            listed[letters(person.group)].add(person.group)
    teams: dict[str, str] = {}
    taken = set()
    for student, name in names.items() if listed else ():
        if student in rows and letters(name) in _own_names(rows[student]):
            continue
        fitting = listed.get(letters(name), {name})
        team = name if name in fitting else min(fitting)
        if team in taken or (len(fitting) > 1 and name not in fitting):
            raise CourseError(
                f"Several groups have a name like {name!r}. "
                "Rename one in Moodle, and download both files again."
            )
        teams[student] = team
        taken.add(team)
    return teams


def _own_names(person: Person) -> set[str]:
    """Before Moodle 4.1 each member had a folder, called "Group-Full Name"."""
    names = (person.name, person.group + person.name, person.group + "Participant")
    return set(map(letters, names))


def _english_columns(rows: list[Row]) -> tuple[Row, int, int, int] | None:
    for row in rows:
        identifier, marks = row.find("Identifier"), row.find("Grade")
        maximum = row.find("Maximum Grade", "Scale")
        if identifier is not None and marks is not None and maximum is not None:
            return row, identifier, marks, maximum
    return None


def _translated_columns(rows: list[Row]) -> tuple[Row, int, int, int] | None:
    """Moodle translates the headings but keeps the order of the columns.

    The identifier comes first. The maximum, the same in every row, follows the mark, and two
    times (or dashes) come after it.
    """
    if len(rows) < 2 or not all(_IDENTIFIER.fullmatch(row[0]) for row in rows[1:]):
        return None
    header, *below = rows
    columns = [[row[i] for row in below] for i in range(len(header.cells))]
    times = [i for i, cells in enumerate(columns) if all(map(_is_time, cells))]
    for maximum in reversed(range(2, times[-2] if len(times) > 1 else 0)):
        are_marks = all(not cell or number(cell) is not None for cell in columns[maximum - 1])
        if are_marks and len(set(columns[maximum])) == 1 and number(columns[maximum][0]):
            return header, 0, maximum - 1, maximum
    return None


def _is_time(cell: str) -> bool:
    return cell == "-" or bool(re.search(r"\d{4}", cell) and re.search(r"\d[:.h]\d\d", cell))


def _when_marked(header: Row, below: list[Row], maximum: int) -> list[int]:
    """The column by which the import spares a mark that has changed in Moodle since."""
    if header.find("Identifier") is not None:
        column = header.find("Last modified (grade)")
        return [] if column is None else [column]
    columns = range(maximum, len(header.cells))
    return [i for i in columns if all(_is_time(row[i]) for row in below)][1:2]


def _person(header: Row, row: Row, kept: list[int], maximum: int) -> Person:
    identifier, marks = kept[:2]

    def cell(heading: str) -> str:
        column = header.find(heading)
        return "" if column is None else row[column]

    participant = _IDENTIFIER.fullmatch(row[identifier])
    if not participant:
        raise CourseError(
            f"row {row.number} has the identifier {row[identifier]!r}, which is not like "
            "'Participant 42'. Use the file as Moodle wrote it."
        )
    if header.find("Identifier") is not None:
        name, handed_in = cell("Full name"), cell("Last modified (submission)")
    else:
        # Under blind marking there is no name, and the status comes second, then the mark.
        name = row[1] if marks > 2 else ""
        handed_in = next(filter(_is_time, map(str.strip, row.cells[maximum:])))
    status, warning = cell("Status"), None
    if status.startswith("Draft"):
        warning = "Moodle holds this as a draft that was never submitted."
    if cell("Grade can be changed") == "No":
        warning = "The grade is locked in Moodle, which will ignore the upload."
    extension = re.search(r"Extension granted until:? (.+?)(?: -|$)", status)
    return Person(
        id=participant[1],
        name=name,
        cells=[as_text(row[i]) for i in kept],
        mark=row[marks],
        other_ids={heading: cell(heading) for heading in _OTHER_IDS},
        warning=warning,
        handed_in=None if status.startswith("No submission") else handed_in.strip("-") or None,
        due=cell("Due date").strip("-") or None,
        extension=extension[1] if extension else None,
        on_time=status.startswith("Submitted") and not re.search(r"\blate\b", status),
        group=cell("Group"),
    )


@lru_cache(maxsize=4096)  # Each mark that is saved reads the whole class's times again.
def read_time(text: str, zone: tzinfo) -> datetime | None:
    """Reads a time such as "Friday, 5 February 2027, 9:00 PM"."""
    try:
        # Two different defaults show up a missing part, and two orders a date like 05/02/2027.
        # A year that comes first is always followed by the month.
        first, second = (
            parser.parse(text, default=default, dayfirst=dayfirst and not text[:4].isdigit())
            for default, dayfirst in [
                (datetime(2001, 1, 1, 1), False),
                (datetime(2002, 3, 3), True),
            ]
        )
        if first == second:
            return first if first.tzinfo else first.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        pass
    return None
