"""All that the marking page knows of an assignment, in the shapes of page/types.d.ts."""

from typing import Any

from autograder.gradebook.events import Comment, Item, Packets, Receipt, Seen, digest
from autograder.gradebook.manual_marks import is_same_answer
from autograder.gradebook.marks import Marks
from autograder.gradebook.record import Record
from autograder.gradebook.results import ProblemResult, StudentResult
from autograder.gradebook.students import Student
from autograder.gradebook.waits import UNMARKED
from autograder.lms.tables import figure
from autograder.marking.answers import WorkToMark, from_key, key_of
from autograder.marking.rendering import Renderer
from autograder.notebook.assignment import Assignment
from autograder.notebook.outline import Question
from autograder.notebook.rubric import guides

Json = dict[str, Any]
# Any marker can clear these by marking. The other causes are for the instructor.
_ROUTINE = (UNMARKED, "answer-changed", "points-changed")
_LETTERS = str.maketrans("0123456789abcdef", "BCDFGHJKLMNPRSTV")  # Not to be taken for an id.


def book_id(record: Record) -> str:
    """Tells this class's assignment from any other, wherever the course folder is moved."""
    first = record.all(Receipt)[0]
    return digest(record.assignment, first.at, first.content)[:16]


def guide_rows(assignment: Assignment) -> dict[str, Json]:
    render = Renderer()
    return {
        id: {"statement": render.cells(each.statement), "model": render.cells(each.model)}
        for id, each in guides(assignment).items()
    }


def question_rows(marks: Marks) -> list[Json]:
    heard: dict[str, dict[str, int]] = {}
    for each in marks.record.all(Item):
        heard.setdefault(each.id, {})[each.sitting] = each.serial
    return [
        {
            "id": each.id,
            "title": each.title,
            "points": each.max_score,
            "manual": each.manual,
            "items": [
                {"id": id, "text": item.text, "points": item.points, "retired": item.is_retired}
                | {"base": item.number, "heard": heard.get(id, {})}
                | {"listed": id in marks.rubrics.listed[each.id]}
                for id, item in marks.rubrics.of(each.id, each.max_score).items()
            ],
        }
        for each in marks.grading.questions
    ]


def _shares(marks: Marks) -> dict[tuple[str, str], tuple[str, Seen]]:
    """Whose packet each answer is in, and in which version, by question and student's key."""
    packets = marks.record.last(Packets)
    owners = {each.number: student.key for student in marks.students for each in student.receipts}
    return {
        (question, owners[seen.receipt]): (marker, seen)
        for marker, keys in (packets.shares if packets else {}).items()
        for question, seen in map(from_key, keys)
    }


def answer_rows(marks: Marks, answers: WorkToMark, is_named: bool) -> list[Json]:
    """In an order that says nothing of who wrote them."""
    rows, holders = [], _shares(marks)
    for student, result in zip(marks.students, marks.everyone, strict=True):
        first = student.receipts[0]
        code = digest(first.number, first.content)[:6].translate(_LETTERS)
        for question, problem in zip(marks.grading.questions, result.problems, strict=True):
            if problem.seen:
                row = {"id": f"{question.id}/{first.number}", "code": code}
                holder, sent = holders.get((question.id, student.key), ("", problem.seen))
                row["packet"] = holder if is_same_answer(sent, problem.seen) else ""
                if is_named:
                    row["name"] = f"{student.name} ({student.id})" if student.name else student.id
                row["alike"] = _alike(problem, result, question.id in answers.experiments)
                rows.append(row | _answer_row(marks, student, question, problem))
    return sorted(rows, key=lambda row: row["code"])


def _alike(problem: ProblemResult, result: StudentResult, is_experiment: bool) -> str:
    """Equal for answers that can be marked together."""
    assert problem.seen and result.counted and result.counted.judgement
    if not problem.manual:  # An override is for one student.
        return str(problem.seen.receipt)
    # The same experiment draws another plot with another student's learners.
    is_drawn = is_experiment and problem.seen.version and result.counted.judgement.unplotted
    return digest(problem.seen.version, problem.seen.work * bool(is_drawn))


def _answer_row(marks: Marks, student: Student, question: Question, problem: ProblemResult) -> Json:
    assert problem.seen
    notes, wait = marks.notes(student, question), problem.wait
    mark = None if problem.is_out_of_range else problem.mark
    earlier = [e.seen for e in notes if not is_same_answer(e.seen, problem.seen)]
    if problem.mark and not is_same_answer(problem.mark.seen, problem.seen):
        earlier.append(problem.mark.seen)
    earlier = [each for each in earlier if each.receipt != problem.seen.receipt]
    doubt = wait.why if wait and wait.cause != UNMARKED else ""
    score = mark.score if mark else None
    if mark and score is not None and problem.answer_changed:
        doubt += f" It had {figure(problem.manual_score)} / {figure(mark.seen.points)}."
    if mark and score is not None and not mark.items:
        score = max(0, min(score, problem.seen.points))
    return {
        "question": question.id,
        "key": key_of(question.id, problem.seen),
        "version": digest(problem.seen.version, problem.seen.score, problem.seen.points),
        "before": key_of(question.id, earlier[-1]) if problem.answer_changed and earlier else "",
        "auto": problem.auto_score,
        "extra": mark and mark.extra,
        "state": {
            "score": score,
            "items": mark.items if mark else [],
            "comment": problem.comment,
            "by": mark.by if mark else "",
        },
        "rivals": [
            {"score": each.score, "items": each.items, "comment": each.comment, "by": each.by}
            for each in problem.rivals
        ],
        "doubt": doubt,
        "isRoutine": bool(wait and wait.cause in _ROUTINE),
        "base": max((each.number for each in notes), default=0),
        "heard": {e.sitting: e.serial for e in notes if not isinstance(e, Comment) and e.sitting},
    }
