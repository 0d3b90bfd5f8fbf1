"""A student's answer to one question, as a marker or the student is shown it."""

import json
import mimetypes
from base64 import b64encode
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache
from html import escape

from autograder.course import Course
from autograder.course.text import decode
from autograder.gradebook.events import Judgement, Seen
from autograder.gradebook.marks import Marks
from autograder.grading.paper import Paper
from autograder.handins import Found
from autograder.handins.files import File
from autograder.marking.anonymity import Names
from autograder.marking.inert import PICTURES
from autograder.marking.pages import Pages
from autograder.marking.rendering import Renderer, picture
from autograder.notebook.cells import Cell
from autograder.notebook.outline import Question
from banditbook.checks import Verdict

_TEXT = (".txt", ".md", ".tex", ".py")


def key_of(question: str, seen: Seen) -> str:
    """Names one version of an answer, and no student. The page sends it back with a mark."""
    return json.dumps([question, *astuple(seen)], separators=(",", ":"))


def from_key(key: str) -> tuple[str, Seen]:
    question, *seen = json.loads(key)
    return question, Seen(*seen)


@dataclass(frozen=True)
class Shown:
    html: str
    is_blank: bool  # In its own place. It may be elsewhere.
    files: list[File]  # Those that a page cannot show, such as a PDF.
    awaits_plot: bool


class WorkToMark:
    def __init__(self, course: Course, marks: Marks) -> None:
        self._marks, self._pages = marks, Pages(course, marks)
        self.questions = {each.id: each for each in marks.grading.questions}
        self._receipts = {r.number: (s, r) for s in marks.students for r in s.receipts}
        self._found = lru_cache(maxsize=8)(self._find)

    @cached_property
    def _names(self) -> Names:
        return Names(self._marks)

    @cached_property
    def experiments(self) -> set[str]:
        """The questions that a person marks, and whose answer is code."""
        cells = {
            (e.name, s.label): s.cell for e in self._pages.assignment.outlines for s in e.slots
        }
        manual = (each for each in self.questions.values() if each.manual)
        return {each.id for each in manual if cells[each.notebook, each.label].kind == "code"}

    def cells(self, question: Question, seen: Seen) -> list[Cell]:
        """What stands in the answer's own place."""
        if question.notebook not in (found := self._found(seen.receipt)).parts:
            return []
        (now,) = (e for e in self._pages.assignment.outlines if e.name == question.notebook)
        return Paper(found, now).answer(question)

    def strays(self, question: Question, seen: Seen) -> list[Cell]:
        part = self._found(seen.receipt).parts.get(question.notebook)
        return part.work.strays() if part and question.manual else []

    def names_anyone(self, key: str, comment: str) -> bool:
        student, _ = self._receipts[from_key(key)[1].receipt]
        return self._names.hider(student)(comment) != comment

    def for_marker(self, key: str) -> Shown:
        name, seen = from_key(key)
        question, (student, receipt) = self.questions[name], self._receipts[seen.receipt]
        render, found = Renderer(hide=self._names.hider(student)), self._found(seen.receipt)
        cells = self.cells(question, seen)
        html = render.cells(cells) or _aside("Nothing is written here.")
        if not question.manual:
            judgement = self._marks.record.about(Judgement, receipt.judged_as)
            return Shown(html + _tested(question, judgement), not cells, [], False)

        part, plots = found.parts.get(question.notebook), None
        is_unplotted = bool(part and question.label in part.work.unplotted())
        if is_unplotted:
            plots = self._pages.plots(student.key, seen.work).get(question.notebook)
            html = _drawn(None if plots is None else plots.get(question.label, [])) + html
        files = [*found.own_files, *(each.file for each in part.rivals)] if part else []
        inside = [_inside(file, render) for file in files]
        elsewhere = render.cells(self.strays(question, seen)) + "".join(inside)
        if elsewhere:
            summary = "<summary>Written elsewhere in the hand-in</summary>"
            html += f"<details open>{summary}{elsewhere}</details>"
        closed = [file for file, shown in zip(files, inside, strict=True) if not shown]
        return Shown(html, not cells, closed, is_unplotted and plots is None)

    def _find(self, receipt: int) -> Found:
        return self._pages.find(self._receipts[receipt][1])


def _inside(file: File, render: Renderer) -> str:
    """Without its name, which is often the student's."""
    kind = mimetypes.guess_type(f"file{file.path.suffix}")[0]
    if kind in PICTURES:
        return picture(f"data:{kind};base64,{b64encode(file.data).decode()}")
    return render.plain(decode(file.data)) if file.path.suffix.lower() in _TEXT else ""


def _drawn(plots: list[str] | None) -> str:
    if plots is None:
        return _aside("No plot was saved. The grader draws it for work that needs a mark.")
    news = f"No plot was saved. The grader ran the code, which drew {'this' if plots else 'none'}."
    return _aside(news) + "".join(picture(f"data:image/png;base64,{png}") for png in plots)


def _tested(question: Question, judgement: Judgement | None) -> str:
    if not (answer := judgement and judgement.answers.get(question.id)):
        return ""
    verdict = Verdict.from_dict(answer.verdict).html() if answer.verdict else ""
    return verdict + (Renderer().plain(answer.message) if answer.message else "")


def _aside(words: str) -> str:
    return f'<p class="aside">{escape(words)}</p>'
