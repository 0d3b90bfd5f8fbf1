"""The instructor's notebook, read as problems: a test cell, and what it needs from each side."""

import ast
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from autograder.judge.bans import Bans
from autograder.judge.parsing import UNPARSABLE, Unreadable, parse
from autograder.judge.reach import (
    how_it_reaches,
    how_it_reaches_past_the_checker,
    imported_names,
    modules_named,
    patches_a_module,
    what_it_replaces,
    with_helpers,
)
from autograder.judge.script import Script
from autograder.judge.slicing import Slicer
from autograder.judge.statements import Statement, read_cells
from autograder.notebook.cells import Cell, wording
from autograder.notebook.outline import Outline
from autograder.problems.in_notebook import graded_by
from autograder.sandbox.guest.compiled import Code

SOURCE_CELL = "source cell"
# The kit's visible checks and plots are for the eye, and slow.
_FOR_THE_EYE = {"checks", "plots"}


@dataclass(frozen=True)
class GradedTest:
    id: str
    points: float
    number: int  # Among the source's code cells.
    text: str
    released: str  # Without its hidden tests.
    uses: frozenset[str]
    answers: frozenset[str]  # The names that the test takes from the student.
    takes_definitions: bool  # They are all functions and classes.
    variables: frozenset[str]  # Those that it binds itself.
    # Before the test, outside the sandbox: the source's statements and, as names, the stand-ins.
    set_up: list[Code | str]
    # Before the test, inside it: the source's statements, and whether each is run even if the
    # student has a copy of it.
    needs: list[tuple[Statement, bool]]
    is_hidden: bool  # Students have not seen all of it, or of what it needs.
    is_checked: bool  # It calls the grader's own checker.
    problem: str  # The one in the course's files that it grades, such as "ps2.ucb", if any.
    modules: frozenset[str]  # Those that it imports, or that what it needs does.
    opens_files: bool
    reach: str  # Why, on its face, it needs the student's own process.
    landmarks: frozenset[int]  # Cells that come after the answer in the released notebook.
    reused: bool  # A later cell of the source changes what it tests.

    @cached_property
    def _compiled(self) -> tuple[Code | None, Code | None]:
        return _compile_test(self.text, f"<{SOURCE_CELL} {self.number + 1}>")

    @property
    def body(self) -> Code | None:
        """None if the cell is not Python."""
        return self._compiled[0]

    @property
    def result(self) -> Code | None:
        """The last expression."""
        return self._compiled[1]

    def is_as_released(self, text: str) -> bool:
        return wording(text) == wording(self.released)

    def visible_part(self) -> "GradedTest":
        return replace(self, text=self.released)

    def renamed(self, names: Mapping[str, str]) -> "GradedTest":
        if not names:
            return self
        needs = [
            (statement, always)
            for each, always in self.needs
            for statement in read_cells([rename(each.text, names)], SOURCE_CELL)[0]
        ]
        answers = frozenset(names.get(name, name) for name in self.answers)
        return replace(self, text=rename(self.text, names), needs=needs, answers=answers)


def rename(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


class Source:
    def __init__(self, outline: Outline, module_text: Callable[[str], str]) -> None:
        self._slots = slots = [slot for slot in outline.slots if slot.cell.kind == "code"]
        self._module_text = module_text
        self._cells = read_cells([slot.cell.text for slot in slots], SOURCE_CELL)
        self._number = {each: n for n, cell in enumerate(self._cells) for each in cell}
        self._statements = list(self._number)
        self._slicer = Slicer(self._statements)
        self._imported = imported_names(self._statements)
        self.test_numbers = {number for number, slot in enumerate(slots) if slot.is_test}
        self.tests: list[GradedTest] = []
        bans = self._bans()
        # What stands above every answer is run with the student's code. The rest may not be.
        first_answer = next((n for n, slot in enumerate(slots) if slot.is_answer), 0)
        for number, slot in enumerate(slots):
            if slot.is_test:
                self.tests.append(self._test(number, bans.in_force))
            if slot.is_test or number > first_answer and not slot.is_answer:
                for statement in self._cells[number]:
                    bans.read(statement)
        self.answers = frozenset(name for each in self.tests for name in each.answers)
        self._for_the_eye = {
            name
            for each in self._statements
            if each.is_import and "banditbook" in each.words and each.words & _FOR_THE_EYE
            for name in each.binds
        }
        # What every student was given.
        self.given = [
            statement
            for slot, cell in zip(slots, self._cells, strict=True)
            if not (slot.is_answer or slot.is_graded) and slot.released == slot.cell.text
            for statement in cell
            if not statement.binds & self.answers
        ]
        set_up, first_bans = [s for s in self.given if self._number[s] < first_answer], self._bans()
        for statement in set_up:
            first_bans.read(statement)
        # Set-up that leaves a ban on is run as it was given, whatever became of the student's copy.
        self.fixed = set_up if first_bans.in_force else []

    def _bans(self) -> Bans:
        return Bans(self._imported, lambda s: with_helpers(self._behind(s), self._module_text))

    def replaces(self, statement: Statement, place: int | None) -> bool:
        """Whether a student's statement is a copy of one that is `fixed`, or an edit to one."""
        if place is not None and (self._slots[place].is_answer or self._slots[place].is_test):
            return False
        return any(
            each.text == statement.text
            or self._number[each] == place
            and _target(each) & _target(statement)
            for each in self.fixed
        )

    @property
    def solution(self) -> Script:
        texts = (slot.cell.text if slot.is_answer else slot.released for slot in self._slots)
        cells = [
            replace(s.cell, text=t, outputs=[]) for s, t in zip(self._slots, texts, strict=True)
        ]
        return Script(cells)

    def only_shows(self, statement: Statement) -> bool:
        return not statement.binds and bool(statement.effects.calls & self._for_the_eye)

    def places(self, cells: list[Cell]) -> list[int | None]:
        """Which cell of the source each is, by its label or else by its text."""
        places: list[int | None] = []
        above = 0
        for cell in cells:
            found = self._by_label.get(cell.label) or self._by_text.get(cell.wording, [])
            places.append(next((n for n in found if n >= above), found[-1] if found else None))
            above = above if places[-1] is None else places[-1] + 1
        return places

    @cached_property
    def _by_label(self) -> dict[str, list[int]]:
        return {slot.label: [number] for number, slot in enumerate(self._slots) if slot.label}

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, slot in enumerate(self._slots):
            for text in () if slot.is_answer else {slot.wording, slot.cell.wording} - {""}:
                found.setdefault(text, []).append(number)
        return found

    def _behind(self, statement: Statement) -> list[Statement]:
        """What a statement needs, other than the answers."""
        needed = self._slicer.needed(statement.mentions, self._statements.index(statement))
        return [each for each in needed if not self._slots[self._number[each]].is_answer]

    def _test(self, number: int, bans: set[Statement]) -> GradedTest:
        """`bans` are the statements of earlier cells that have left a patch on."""
        slots, place, test = self._slots, self._number, list(self._cells[number])
        whole = [each for each in self._statements if place[each] < number]
        # An import in a solution is the test's own business: `np` is never a stand-in.
        answered = {each for each in whole if slots[place[each]].is_answer and not each.is_import}
        shared = {name for each in whole if each not in answered for name in each.binds}
        # What an experiment merely overwrites, such as `rng`, still comes from the given cells.
        experiments = {each for each in answered if slots[place[each]].is_graded}
        above = [each for each in whole if not (each in experiments and each.binds & shared)]

        used: set[str] = set()
        bound: set[str] = set()
        for statement in test:
            used |= (statement.reads | statement.reads_later - statement.binds) - bound
            bound |= statement.binds if statement.replaces else set()
        slicer = Slicer(above)
        needed = slicer.needed(used, len(above), opaque=answered)
        ours = [each for each in needed if each not in answered]
        mentioned = used.union(*(each.reads | each.reads_later for each in ours))
        set_up: list[Code | str] = []
        for statement in needed:
            if statement in answered:
                set_up += sorted(slicer.touched(statement) & mentioned)
            # A given cell that patches a module does so for the student, and must not for us.
            elif statement.code and not patches_a_module(statement, self._imported):
                set_up.append(statement.code)
        answers = frozenset(each for each in set_up if isinstance(each, str))

        banning = bans.union(*map(self._behind, bans))
        wanted = banning.union(self._slicer.needed(used, len(whole)))
        behind = [each for each in whole if each in wanted and not slots[place[each]].is_answer]
        needs = [(each, each in banning or slots[place[each]].is_test) for each in behind]
        solution = self._slicer.needed(answers, len(whole))
        later = [s for s in self._slicer.needed(answers, len(place)) if place[s] > number]
        last_answer = max((place[each] for each in needed if each in answered), default=number - 1)
        own = [*ours, *test]
        words = {word for each in own for word in each.words}
        modules = modules_named(with_helpers(own, self._module_text))
        is_checked = "autograder" in words and ("grade" in words or "course_module" not in words)
        reach = self._reach(own, answers, solution, is_checked)
        if bans and not reach:
            first = min(place[each] for each in bans)
            reach = f"is bound by a patch that code cell {first + 1} leaves on"
        return GradedTest(
            slots[number].label,
            slots[number].points,
            number,
            slots[number].cell.text,
            slots[number].released,
            frozenset(used),
            answers,
            all(each.is_definition for each in needed if each in answered),
            frozenset(name for statement in own for name in statement.binds),
            set_up,
            needs,
            is_hidden=any(s.text not in slots[place[s]].released for s in [*test, *dict(needs)]),
            is_checked=is_checked,
            opens_files=any(Statement.FILES in each.mentions for each in own),
            problem=(graded_by(slots[number]) or ("", ""))[0],
            modules=frozenset(name.partition(".")[0] for name in modules),
            reach=reach,
            landmarks=frozenset(
                n for n in range(last_answer + 1, len(slots)) if not slots[n].is_answer
            ),
            reused=any(each.binds or not slots[place[each]].is_test for each in later),
        )

    def _reach(
        self,
        own: list[Statement],
        answers: frozenset[str],
        solution: list[Statement],
        is_checked: bool,
    ) -> str:
        """`own` are the test's statements and those that it needs, other than the answers."""
        if own and not (answers or is_checked):
            return "names no answer, so it looks at something else that the notebook did"
        in_tests = {each for each in self._statements if self._slots[self._number[each]].is_test}
        outside = [each for each in self._statements if each not in in_tests]
        theirs = [each for each in solution if self._slots[self._number[each]].is_answer]
        looked_up = {name for each in solution for name in each.reads_later}
        shared = looked_up.union(*(s.binds for s in outside if s.is_import or s.is_definition))
        given = [each for each in own if each not in in_tests]
        for each in [] if is_checked else given:
            # The test would have a copy of its own, and never see what the answer did to theirs.
            if not each.is_plain and any(each.binds & answer.reads_later for answer in theirs):
                return f"shares `{min(each.binds)}` with the answer"
        tests = [each for each in own if each in in_tests]
        helpers = [each for each in with_helpers(own, self._module_text) if each not in in_tests]
        imported = self._imported | imported_names(helpers)
        # What the given cells do as they run, they do in the student's process too.
        called = [each for each in helpers if each.is_definition or each.is_import]
        if is_checked:
            return how_it_reaches_past_the_checker(tests, called, imported, looked_up)
        return how_it_reaches([*tests, *called], imported) or what_it_replaces(tests, shared)


def _target(statement: Statement) -> set[str]:
    """The names and attributes that it sets."""
    targets = statement.node.targets if isinstance(statement.node, ast.Assign) else []
    return statement.binds | {ast.unparse(each) for each in targets}


def _compile_test(text: str, label: str) -> tuple[Code | None, Code | None]:
    parsed = list(parse(text))
    nodes = [node for node in parsed if not isinstance(node, Unreadable)]
    if len(nodes) < len(parsed) or text.strip().startswith("%%") and not nodes:
        return None, None
    # Jupyter shows the last expression, unless a semicolon follows it.
    code_lines = [line for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    shown = bool(nodes) and not code_lines[-1].rstrip().endswith(";")
    last = nodes[-1] if shown else None
    body, result = Code(ast.Module(nodes, []), label), None
    if isinstance(last, ast.Expr):
        body, result = (
            Code(ast.Module(nodes[:-1], []), label),
            Code(ast.Expression(last.value), label),
        )
    with suppress(*UNPARSABLE):
        if all(each.compiled for each in (body, result) if each):
            return body, result
    return None, None
