"""`banditbook merge`: takes in the marks that packets saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import ValidationError

from autograder.commands.graded import graded
from autograder.course import Course
from autograder.course.text import decode
from autograder.errors import CourseError
from autograder.export import write_results
from autograder.export.final_marks import Standings
from autograder.export.summary import safe
from autograder.gradebook.database import transaction
from autograder.gradebook.events import Packets
from autograder.gradebook.marks import Marks
from autograder.gradebook.record import Record
from autograder.marking.answers import from_key
from autograder.marking.packets import MarksFile
from autograder.marking.saving import SavingReport, save
from autograder.marking.sheet import book_id

MOST_MB = 50
_COUNTS = {
    "new": "new",
    "known": "known already",
    "stale": "stale, for an answer or points that have changed",
    "conflicting": "in conflict with another marker's",
}


def merge(
    course: Course, name: str, paths: Sequence[Path], say: Callable[[str], None]
) -> Standings:
    with graded(course, name) as record:
        Marks(record, course.settings)  # It refuses an assignment that was never graded.
        files = [(path, _read(path, record)) for path in paths]
        for path, file in files:
            outcome = SavingReport()
            with transaction(record.db):
                record.catch_up()
                save(Marks(record, course.settings), file.changes, outcome)
                course.withdraw_upload(name)
            counts = [f"{outcome.counts[k]} {v}" for k, v in _COUNTS.items() if outcome.counts[k]]
            say(safe(f"{path.name}, from {file.marker}: {'; '.join(counts) or 'no marks'}.", 300))
            for note in [*outcome.notes, *(f"Refused: {each}" for each in outcome.refusals)]:
                say(f"  {safe(note, 400)}")
        say("")
        return write_results(course, name)


def _read(path: Path, record: Record) -> MarksFile:
    def refusal(why: str) -> CourseError:
        return CourseError(safe(f"Nothing was merged: {path} {why}", 600))

    if path.suffix == ".html":
        raise refusal("is a packet. Its marker should open it, press Save, and send that file.")
    if path.stat().st_size > MOST_MB * 1e6:
        raise refusal(f"is over {MOST_MB} MB, and no packet saves so much.")
    try:
        file = MarksFile.model_validate_json(decode(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"]])
        raise refusal(f"is damaged, or is not what a packet saves ({cause}).") from None
    if file.book != book_id(record):
        other = "another class" if file.assignment == record.assignment else file.assignment
        raise refusal(f"has marks for {other}.")
    made = [each for each in record.all(Packets) if each.shares.get(file.marker)]
    keys = {key for each in made for key in each.shares[file.marker]}
    questions = {from_key(key)[0] for key in keys}
    for change in file.changes:
        if not (change.key in keys if change.kind == "mark" else change.question in questions):
            raise refusal(f"has marks for answers that were in no packet of {file.marker}'s.")
        # A file speaks for its own marker alone, who knew no more than their packet told.
        change.by, change.sitting = file.marker, f"{file.marker}/{change.sitting.split('/')[-1]}"
        change.base = min(change.base, made[-1].number)
    return file
