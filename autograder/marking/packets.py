"""Divides the written answers among markers, and makes each one's share a page of its own."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from autograder.gradebook.events import Packets
from autograder.gradebook.marks import Marks
from autograder.marking.answers import Shown, WorkToMark
from autograder.marking.page import page
from autograder.marking.saving import Change, Name
from autograder.marking.sheet import Json, answer_rows, book_id, question_rows

MOST_CHANGES = 100_000


class MarksFile(BaseModel):
    """What a packet saves."""

    banditbook_marks: Literal[1]
    book: Name
    assignment: Name
    marker: Name
    changes: Annotated[list[Change], Field(max_length=MOST_CHANGES)]


@dataclass(frozen=True)
class Division:
    shares: dict[str, list[Json]]  # The rows of each marker's answers.
    shown: dict[str, Shown]  # By key.
    kept_back: int  # Those with a name that cannot be hidden: in a file, or a marker's comment.


def divide(marks: Marks, answers: WorkToMark, markers: list[str], by: str) -> Division:
    """Among the same markers as last time, each keeps their own: they may be halfway through."""
    order = [each.id for each in marks.grading.questions if each.manual]
    every = answer_rows(marks, answers, is_named=False)
    due = [row for row in every if row["question"] in order and row["isRoutine"]]
    keys = [key for row in due for key in (row["key"], row["before"]) if key]
    shown = {key: answers.for_marker(key) for key in keys}
    rows = [
        row
        for row in due
        if not (shown[row["key"]].is_blank and shown[row["key"]].files)
        if not answers.names_anyone(row["key"], row["state"]["comment"])
    ]

    last = marks.record.last(Packets)
    is_as_before = last and (last.division, set(last.shares)) == (by, set(markers))
    shares: dict[str, list[Json]] = {marker: [] for marker in markers}
    # One marker gets all of a bundle: identical answers, or one student's.
    bundles: dict[tuple[int, str], list[Json]] = defaultdict(list)
    for row in rows:
        if is_as_before and row["packet"]:
            shares[row["packet"]].append(row)
        elif by == "student":
            bundles[0, row["id"].rpartition("/")[2]].append(row)
        else:
            bundles[order.index(row["question"]), row["alike"]].append(row)
    # Runs of equal length, so that as few markers as possible share a question.
    for at, bundle in enumerate(sorted(bundles, key=lambda each: each[0])):
        shares[markers[at * len(markers) // len(bundles)]] += bundles[bundle]
    return Division(shares, shown, len(due) - len(rows))


def packet(marks: Marks, guides: dict[str, Json], division: Division, marker: str) -> bytes:
    rows = [row | {"packet": marker} for row in division.shares[marker]]
    asked = {row["question"] for row in rows}
    shown = {key: division.shown[key] for e in rows for key in (e["key"], e["before"]) if key}
    data = {"book": book_id(marks.record), "assignment": marks.record.assignment, "marker": marker}
    contents = {
        key: {"html": each.html, "files": [""] * len(each.files), "awaitsPlot": False}
        for key, each in shown.items()
    }
    questions = [each for each in question_rows(marks) if each["id"] in asked]
    return page(
        data
        | {"guides": {id: each for id, each in guides.items() if id in asked}}
        | {"packet": {"questions": questions, "answers": rows, "contents": contents}}
    ).encode()
