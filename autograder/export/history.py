"""One student's mark in words: what it is made of, and all that led to it."""

from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from tabulate import tabulate

from autograder.export.final_marks import Standings
from autograder.export.standing import Standing
from autograder.export.summary import safe, shown
from autograder.gradebook.counting import Version
from autograder.gradebook.events import (
    Answer,
    Choice,
    Comment,
    Event,
    Exported,
    Grading,
    Item,
    Mark,
    Release,
    Rival,
)
from autograder.gradebook.marks import Marks
from autograder.gradebook.results import ProblemResult, StudentResult
from autograder.gradebook.rubrics import total
from autograder.handins import Status
from autograder.lms.tables import figure
from banditbook.checks import Verdict


def hand_ins_in_words(result: StudentResult, folders: list[Path], zone: tzinfo) -> str:
    word = "shown" if result.status is Status.NEEDS_CHOICE else "counts"
    rows = [
        [number, word * (each is result.counted), _origin(each, zone), _time(each.first, zone)]
        + [_tested(each), shown(folder) if folder.exists() else ""]
        for number, (each, folder) in enumerate(zip(result.versions, folders, strict=True), 1)
    ]
    table = tabulate(rows, ["", "", "from", "first seen", "tests", "files"], disable_numparse=True)
    return f"{_who(result.student, result.name)}\n\n{table}"


def mark_in_words(student: Standing, table: Standings) -> str:
    state = student.status.replace("_", " ")
    if student.score is not None:
        so_far = "" if student.final else " so far"
        state = f"{figure(student.score)} / {figure(student.max_score)}{so_far}, {state}"
    blocks = [f"{_who(student.student, student.name)}, {table.assignment}: {state}"]
    rows = [[safe(p.title, 40), _points(p), safe(_reason(p), 200)] for p in student.problems]
    if student.penalty or student.late.slip_days:
        off = f"-{figure(student.penalty)}" if student.penalty else "none"
        rows.append(["Late penalty", off, student.late.outcome])
    blocks.append(tabulate(rows, tablefmt="plain", disable_numparse=True) if rows else "")
    lines, result = [], student.result
    if result and result.student != student.student:
        lines.append(f"Shares the hand-in of {_who(result.student, result.name)}.")
    if result and result.counted and result.versions[1:]:
        place = result.versions.index(result.counted) + 1
        lines.append(f"These marks are for hand-in {place} of {len(result.versions)}.")
    if table.roster and student.mark:
        upload = "The next upload will give" if table.withheld else "The upload gives"
        where = upload if student.upload else f"{table.roster.lms.name} already has"
        lines.append(f"{where} {student.mark} out of {figure(table.roster.points)}.")
    lines += [f"Waits ({each.cause}): {each.why} {each.step}".strip() for each in student.waits]
    blocks.append("\n".join(safe(each, 600) for each in lines + student.warnings))
    return "\n\n".join(filter(None, blocks))


def history_in_words(student: Standing, marks: Marks, zone: tzinfo) -> str:
    events = sorted(_history(student, marks, zone), key=lambda each: each[0].number)
    rows = [[_time(event, zone), safe(words, 200)] for event, words in events]
    return tabulate(rows, [f"when ({zone})", "what"], disable_numparse=True)


def _history(student: Standing, marks: Marks, zone: tzinfo) -> Iterator[tuple[Event, str]]:
    record, row = marks.record, student.person.id if student.person else None
    for number, release in enumerate(record.all(Release)):
        yield release, "Released again, with changes." if number else "Released."
    for grading in record.all(Grading)[1:]:
        yield grading, "Graded again, since the source, the tests or the grader had changed."
    cell = ""
    for file in marks.lists.seen.values():
        if (person := file.people.get(row or "")) and person.mark != cell:
            cell = person.mark
            yield file.event, f"{file.event.name} shows {cell or 'no mark'}."
    ids = {student.student, row}
    for own in marks.everyone:
        if own is student.result or (own.person and own.person.id == row):
            ids.add(own.student)
            yield from _history_of_work(own, marks, zone)
    causes = {answer.hold["cause"] for answer in _answers(student) if answer.hold}
    for each in marks.decisions:
        if ids & set(each.students) or (
            not each.students and each.cause in causes | {"group-marks"}
        ):
            yield each, f"{each.by} decided: {each.cause} {each.ruling}."
    for export in record.all(Exported):
        if export.student == student.student or (row and export.row == row):
            score = "" if export.score is None else f"{figure(export.score)}, "
            sent = f", with {export.mark} for the LMS" if export.mark else ""
            yield export, f"Results: {score}{export.status.replace('_', ' ')}{sent}."


def _history_of_work(
    result: StudentResult, marks: Marks, zone: tzinfo
) -> Iterator[tuple[Event, str]]:
    places: dict[int, int] = {}
    for place, version in enumerate(result.versions, 1):
        places |= {each.number: place for each in version.receipts}
        yield version.first, f"Hand-in {place}: {_origin(version, zone)}."
    (sender,) = (each for each in marks.students if each.key == result.key)
    for choice in marks.about(sender, Choice):
        chosen = f"hand-in {places[choice.receipt]}" if choice.counts else "none of the hand-ins"
        yield choice, f"{choice.by} chose {chosen}."
    given: list[Mark | Rival] = marks.about(sender, (Mark, Rival))
    for mark in given:
        rubric = marks.rubrics.of(mark.question, mark.seen.points)
        score = total(mark.score, mark.items, rubric, mark.seen.points)
        what = "no mark" if score is None else f"{score:g} / {figure(mark.seen.points)}"
        what += f" by {len(mark.items)} of the rubric's items" * bool(mark.items)
        if isinstance(mark, Rival):
            what += " as a second opinion"
        elif mark.extra:
            what += f" and {mark.extra:g} extra"
        yield (
            mark,
            f"{mark.question} in hand-in {places[mark.seen.receipt]}: {what}, from {mark.by}.",
        )
    for item in marks.record.all(Item):
        if any(item.id in mark.items for mark in given):
            yield item, f"{item.by} gave the item “{item.text}” {item.points:g} points."
    for comment in marks.about(sender, Comment):
        yield comment, f"Comment on {comment.question}: {comment.text or '(taken back)'}"


def _answers(student: Standing) -> list[Answer]:
    counted = student.result.counted if student.result else None
    return list(counted.judgement.answers.values()) if counted and counted.judgement else []


def _who(student: str, name: str) -> str:
    return safe(f"{name} ({student})" if name else student, 100)


def _origin(version: Version, zone: tzinfo) -> str:
    first = version.first
    words = [first.source, f"upload {first.attachment}" * bool(first.attachment)]
    words += [f"{time.astimezone(zone):%Y-%m-%d %H:%M}" for time in version.times]
    words.append("late" * all(each.late or False for each in version.receipts))
    return ", ".join(filter(None, words))


def _time(event: Event, zone: tzinfo) -> str:
    return f"{datetime.fromisoformat(event.at).replace(tzinfo=UTC).astimezone(zone):%Y-%m-%d %H:%M}"


def _tested(version: Version) -> str:
    judgement = version.judgement
    if judgement and judgement.failure:
        return judgement.failure.replace("_", " ")
    if not (judgement and judgement.answers):
        return "not graded"
    return figure(sum(each.score or 0 for each in judgement.answers.values()))


def _points(problem: ProblemResult) -> str:
    if problem.is_dropped:
        return ""
    return (
        f"{'?' if problem.score is None else figure(problem.score)} / {figure(problem.max_score)}"
    )


def _reason(problem: ProblemResult) -> str:
    if problem.wait:
        return f"waits ({problem.wait.cause})"
    if problem.manual_score is not None:
        return f"from {problem.mark.by}" if problem.mark else "from a marker"
    verdict = Verdict.from_dict(problem.verdict) if problem.verdict else Verdict("", [])
    found = [each.text for each in verdict.hints]
    if (credit := verdict.credit) and credit.mistake:
        found.append(f"{credit.percent:g}% for {credit.mistake}")
    return problem.ruling or " ".join(found) or problem.message or "from the tests"
