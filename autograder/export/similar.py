"""Likely copies, as the instructor's report shows them. Nothing else reads this."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from autograder.copies.material import Material
from autograder.copies.pairs import Pair, likely_pairs
from autograder.copies.runs import Text, marked
from autograder.course import Course
from autograder.export.final_marks import Standings
from autograder.export.standing import Standing
from autograder.gradebook.events import Receipt
from autograder.gradebook.marks import Marks
from autograder.gradebook.record import open_record

MOST_SHOWN = 25  # Side by side, of each kind.
MOST_LISTED = 500
Side = list[tuple[bool, list[tuple[str, bool]]]]  # Whether each text is code, and its pieces.


@dataclass(frozen=True)
class Likeness:
    student: Standing
    other: Standing | str  # Or the name of a source.
    weight: float
    titles: list[str]
    sides: list[tuple[str, Side, Side]]  # For each question, if it is among those shown.


@dataclass(frozen=True)
class Similar:
    between: list[Likeness]
    to_sources: list[Likeness]
    unlisted: int


def similar(course: Course, marks: Marks, table: Standings) -> Similar:
    # A group's shared hand-in is compared once, under its sender's name if they are listed.
    ordered = sorted(table.students, key=lambda e: bool(e.result and e.result.student == e.student))
    writers = {each.result.key: each for each in ordered if each.result}
    receipts = {key: each for key, each in _compared(marks).items() if key in writers}
    material = Material(course, marks)
    answers = {key: material.runs_of(receipt) for key, receipt in receipts.items()}
    pairs = likely_pairs(answers, material.runs_of_sources())
    material.keep()

    titles = {each.id: each.title for each in marks.grading.questions}
    read = cache(lambda key: material.answers(receipts[key]))

    def likeness(pair: Pair, is_shown: bool) -> Likeness:
        sides = []
        for name, overlap in pair.overlaps.items() if is_shown else ():
            theirs = material.source(pair.other, name) if pair.is_source else read(pair.other)[name]
            both: tuple[list[Text], ...] = read(pair.student)[name], theirs
            left, right = ([(e.is_code, marked(e, overlap.runs)) for e in side] for side in both)
            sides.append((titles[name], left, right))
        other = pair.other if pair.is_source else writers[pair.other]
        asked = [titles[name] for name in pair.overlaps]
        return Likeness(writers[pair.student], other, pair.weight, asked, sides)

    groups = _groups(table)
    between = [e for e in pairs if not (e.is_source or groups[e.student] & groups[e.other])]
    kinds = between, [each for each in pairs if each.is_source]
    listed = [[likeness(e, n < MOST_SHOWN) for n, e in enumerate(k[:MOST_LISTED])] for k in kinds]
    return Similar(listed[0], listed[1], sum(map(len, kinds)) - sum(map(len, listed)))


def prepare_similar(course: Course, assignment: str) -> None:
    """Works out and keeps the runs, which are most of what `similar` costs the first time."""
    with open_record(course, assignment) as record:
        marks = Marks(record, course.settings)
        material = Material(course, marks)
        for receipt in _compared(marks).values():
            material.runs_of(receipt)
        material.runs_of_sources()
        material.keep()


def _compared(marks: Marks) -> dict[str, Receipt]:
    return {
        each.key: each.counted.latest
        for each in marks.results
        if each.counted and each.counted.judgement and each.counted.judgement.work
    }


def _groups(table: Standings) -> dict[str, set[int | str]]:
    """The groups that each hand-in belongs to, by its key."""
    found: dict[str, set[int | str]] = defaultdict(set)
    members: list[tuple[int | str, Standing]] = [
        (number, each) for number, group in enumerate(table.groups) for each in group
    ]
    members += [(e.person.group, e) for e in table.students if e.person and e.person.group]
    for group, each in members:
        if each.result:
            found[each.result.key].add(group)
    return found
