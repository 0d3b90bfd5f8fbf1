"""Canvas's file names and gradebook export.

They follow content_zipper.rb, gradebook_exporter.rb and gradebook_importer.rb in canvas-lms.
"""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from autograder.errors import CourseError
from autograder.lms.base import Entry, Lms, Person, Roster, letters
from autograder.lms.tables import Dialect, Row, as_text, number, plain

# After the student: an attachment's id and name, or a typed answer or a link.
_FILE = r"_(?s:(?P<upload>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_AFTER_NAME = re.compile(r"(?P<late>_LATE|_late)?_(?P<id>[0-9]+)" + _FILE)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[0-9A-Za-z]{5})" + _FILE)
_ASSIGNMENT = re.compile(r"(?P<title>.*)\((?P<id>\d+)\)", re.DOTALL)
_OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")
_EXEMPTIONS = {"ex": "excused", "n/a": "not assigned"}


class Canvas(Lms):
    name = "Canvas"
    overwrites = writes_to_groups = has_lasting_ids = True

    def read_name(self, path: PurePosixPath, names: Mapping[str, str]) -> Entry | None:
        """Reads `name[_LATE]_userid_attachmentid_file`."""
        text = path.name
        if len(path.parts) > 1:
            return None
        if match := _ANONYMOUS.fullmatch(text):
            return _entry(match, match["id"], text)
        splits = [
            (text[: gap.start()], match)
            for gap in re.finditer("_", text)
            if (match := _AFTER_NAME.fullmatch(text, gap.start()))
        ]
        if not splits:
            return None
        # team_1_42_7_ps2.ipynb is by "team" (id 1) or "team_1" (id 42). Only the class list tells.
        named = [
            (n, m) for n, m in splits if m["id"] in names and letters(names[m["id"]]) == letters(n)
        ]
        # A group's name is in no list, but its member's id is, before a long attachment number.
        listed = [(n, m) for n, m in splits if m["id"] in names and len(m["upload"] or "") > 2]
        name, match = (named or listed or splits)[0]
        return _entry(match, name, text)

    def read_roster(
        self, dialect: Dialect, rows: list[Row], assignment: str, column: str | None
    ) -> Roster | None:
        header = next((row for row in rows if _is_header(row)), None)
        if header is None:
            return None
        identity = _identity_columns(header)
        marks = mark_column(header, assignment, column)
        below = rows[rows.index(header) + 1 :]
        possible = next((row for row in below if row.find("Points Possible") in identity), None)
        if possible is None:
            raise CourseError("it has no row 'Points Possible'. Export it from Canvas again.")
        points = number(possible[marks])
        if not points or re.fullmatch(r"\d{1,3}[.,]\d{3}", possible[marks]):
            raise CourseError(
                f"row {possible.number} gives {header[marks]!r} {possible[marks]!r} points, "
                "which is not a plain number above 0. Set them in Canvas and export it again."
            )

        # Canvas imports every cell that differs from its own. Other assignments are left out, so
        # that an upload cannot undo marks that were entered after this file was exported.
        kept = [*identity, marks]
        people = [
            _person(header, row, kept)
            for row in below
            if row is not possible and any(row[i] for i in identity)
        ]
        top = [[header[i] for i in kept], _cells(possible, kept)]
        decimal_comma = any(re.search(r",\d+$", row[marks]) for row in below)
        heading, column_id = header[marks], header[marks].rpartition("(")[2].rstrip(")")
        return Roster(
            self, people, heading, points, top, len(identity), dialect, decimal_comma, column_id
        )

    def identify(
        self, roster: Roster, names: Mapping[str, str]
    ) -> tuple[dict[str, Person], dict[str, str]]:
        rows = {person.id: person for person in roster.people if person.id in names}
        # Canvas gives one member's id, but the group's name. A file may put either name first.
        return rows, {
            student: names[student]
            for student, person in rows.items()
            if names[student] and sorted(letters(person.name)) != sorted(letters(names[student]))
        }


def _entry(match: re.Match[str], name: str, whole_name: str) -> Entry:
    file = PurePosixPath((match["file"] or match["typed"]).strip(".") or "file")
    # Canvas attaches feedback to an uploaded file, so a typed answer can get none.
    feedback_name = whole_name if match["file"] else None
    upload = int(match["upload"] or 0)
    return Entry(match["id"], name, file, bool(match["late"]), feedback_name, upload)


def _is_header(row: Row) -> bool:
    return None not in (row.find("Student", "LastName"), row.find("ID"), row.find("Section"))


def _identity_columns(header: Row) -> list[int]:
    """In the order that Canvas's import insists on."""
    order = ("Student", "LastName", "FirstName", "ID", *_OTHER_IDS, "Root Account", "Section")
    return [column for heading in order if (column := header.find(heading)) is not None]


def mark_column(header: Row, assignment: str, chosen: str | None) -> int:
    columns = {
        i: match
        for i in range(len(header.cells))
        # The totals of a grading period called "2027" end like an assignment.
        if (match := _ASSIGNMENT.fullmatch(header[i]))
        and not re.search(r"(Current|Final|Override) (Score|Points|Grade) $", match["title"])
    }
    if chosen:
        found = [
            i
            for i, match in columns.items()
            if plain(chosen) in map(plain, (match[0], *match.groups()))
        ]
    else:
        found = [i for i, match in columns.items() if _mentions(match["title"], assignment)]
    if len(found) == 1:
        return found[0]
    if not columns:
        raise CourseError(
            "no heading ends in an assignment's number, as 'Problem set 2 (4711)' does. "
            "Publish the assignment in Canvas, export the file again, and leave its headings alone."
        )
    choices = ", ".join(repr(header[i]) for i in found or columns)
    raise CourseError(
        f"{'several columns match' if found else 'no column matches'} {chosen or assignment!r}. "
        f'Set column = "..." under [assignments.{assignment}] in course.toml. Choices: {choices}.'
    )


def _mentions(title: str, assignment: str) -> bool:
    """Whether a title such as "PS 2" or "Problem set #02: exploration" names ps2."""

    def words(text: str) -> str:
        short = re.sub(r"problem\W*set|pset", "ps", text.casefold())
        found = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", short)
        return f" {' '.join(word.lstrip('0') or '0' for word in found)} "

    return words(assignment) in words(title)


def cells_of(person: Person, headings: list[str]) -> list[str]:
    """A row of an upload, for a student whom no file lists."""
    known = {"student": person.name, "lastname": person.name, "id": person.id}
    return [as_text(known.get(plain(each), "")) for each in headings]


def _cells(row: Row, kept: list[int]) -> list[str]:
    return [as_text(row.cells[i]) if i < len(row.cells) else "" for i in kept]


def _person(header: Row, row: Row, kept: list[int]) -> Person:
    def cell(heading: str) -> str:
        column = header.find(heading)
        return "" if column is None else row[column]

    name = cell("Student") or f"{cell('LastName')}, {cell('FirstName')}"
    whole_number = re.fullmatch(r"0*([0-9]+)(?:[.,]0{1,2})?", cell("ID"))
    if not whole_number:
        raise CourseError(
            f"row {row.number} ({name!r}) has the ID {cell('ID')!r}, which is not a Canvas id. "
            "Use the file as Canvas exported it."
        )
    exemption = _EXEMPTIONS.get(row[kept[-1]].casefold())
    if name == "Student, Test":  # Canvas's own, made by Student View
        exemption = "test student"
    other_ids = {heading: cell(heading) for heading in _OTHER_IDS}
    return Person(whole_number[1], name, _cells(row, kept), row[kept[-1]], other_ids, exemption)
