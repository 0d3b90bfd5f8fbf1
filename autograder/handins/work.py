"""A student's notebook laid over the assignment's outline, whatever became of its cells.

Each cell is known by nbgrader's label, else by its id, its text or the names that it defines.
Any other cell belongs where it stands: with the nearest known cell above it.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from autograder.judge.parsing import LONGEST_CELL, UNPARSABLE
from autograder.judge.script import Script
from autograder.notebook.cells import Cell, Notebook, wording
from autograder.notebook.outline import STUBS, Outline, Slot, defined_names

# A comment, a long string, a plot or a run of plain words: code that may hold a manual answer.
_MAY_BE_AN_ANSWER = re.compile(r"#|\"\"\"|'''|plot|plt\.|\w (?:\w+ ){3}\w")
# The same within a coding answer, where a line at the margin that calls something is an experiment.
_BESIDE_THE_CODE = re.compile(
    r"#.*|(\"\"\"|''')(?s:.*?)\1|['\"](?:[^\s'\"]+ ){3}.*|\bplt\..*|\bplot.*"
    r"|^(?!def |class |import |from )\w[^(\n]*\(.*",
    re.MULTILINE,
)
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_ASSIGNED = re.compile(r"^(\w+) *=(?!=)", re.MULTILINE)


class Work:
    def __init__(self, notebook: Notebook, outline: Outline) -> None:
        self.outline = outline
        self.cells = list(notebook.cells)
        self.repairs = list(notebook.repairs)
        self.warnings: list[str] = []
        self.documents: list[str] = []  # Digests of other files, which may hold written answers.
        self.data = b""  # The file as it was handed in.
        # By slot: the cells known to be it, and the cells that the student wrote for it.
        self.known: dict[int, list[Cell]] = defaultdict(list)
        self.written: dict[int, list[Cell]] = defaultdict(list)
        self.defined = defined_names("\n".join(c.text for c in self.cells if c.kind == "code"))
        self._noted: dict[str, list[str]] = defaultdict(list)  # Labels, by kind of repair.
        self._place_cells()
        self._report_cells()

    def script(
        self, files: Mapping[str, bytes] | None = None, names: Mapping[str, str] | None = None
    ) -> Script:
        """What the judge needs. The arguments are those of a Script."""
        labels = {
            c: self.outline.slots[at].label for at, found in self.known.items() for c in found
        }
        cells = [
            replace(cell, role={"grade_id": labels.get(cell, "")})
            for cell in self.cells
            if cell.kind == "code"
        ]
        return Script(cells, files or {}, names or {})

    @property
    def answered(self) -> set[int]:
        return {at for at in self.written if self.written[at] and self.outline.slots[at].is_answer}

    @property
    def is_untouched(self) -> bool:
        return not any(self.written.values())

    def answer(self, label: str) -> list[Cell]:
        at = next(at for at, slot in enumerate(self.outline.slots) if slot.label == label)
        return self.written[at]

    def unplotted(self) -> dict[str, list[int]]:
        """The experiments that were saved without a picture, as positions in the script."""
        code = [cell for cell in self.cells if cell.kind == "code"]
        found = {
            slot.label: [number for number, cell in enumerate(code) if cell in self.written[at]]
            for at, slot in enumerate(self.outline.slots)
            if slot.is_manual
            and slot.cell.kind == "code"
            and not any(cell.pictures for cell in self.written[at])
        }
        return {label: numbers for label, numbers in found.items() if numbers}

    def may_hold_manual_answers(self) -> bool:
        """If not, every written question is certainly blank. Otherwise a marker must look."""
        slots = self.outline.slots
        in_place = any(cells for at, cells in self.written.items() if slots[at].is_manual)
        return bool(in_place or self.documents or self.strays())

    def strays(self) -> list[Cell]:
        """Cells that stand under no manual problem, but could be the answer to one."""
        slots, found = self.outline.slots, []
        is_any_blank = any(s.is_manual and not self.written[at] for at, s in enumerate(slots))
        for at, slot in enumerate(slots):
            for cell in [] if slot.is_manual else self.written[at]:
                is_coding_answer = slot.is_answer and (
                    cell in self.known[at] or slot.names & defined_names(cell.text)
                )
                added = set(cell.text.split("\n")) - set(slot.released.split("\n"))
                has_words = not is_coding_answer and any(map(_MAY_BE_AN_ANSWER.search, added))
                if has_words or cell.kind == "markdown" or cell.pictures:
                    found.append(cell)
                elif is_coding_answer and is_any_blank and (words := _beside_the_code(cell, slot)):
                    found.append(replace(cell, text=words, outputs=[]))
        return found

    def _place_cells(self) -> None:
        slots = self.outline.slots
        above, moved = 0, False
        typed_above: dict[int, set[str]] = defaultdict(set)  # Names defined, by slot.
        for number, cell in enumerate(self.cells):
            at = self._recognise(cell, above)
            if at is not None:
                moved |= at < above and not self.known[at]
                above = at
                if _is_as_given(cell, slots[at]):
                    self.known[at].append(cell)
                    if slots[at].names and slots[at].names <= typed_above[at]:
                        self.cells[number] = self._set_aside(cell, slots[at])
                    continue
            if at is None or slots[at].cell.kind == "code":
                cell = self.cells[number] = self._as_code_if_meant(cell)
            if at is not None:
                self.known[at].append(cell)
            if cell.text.strip() or cell.attachments:
                home = self._home(cell, at, above)
                self.written[home].append(cell)
                if cell.kind == "code":
                    typed_above[home] |= defined_names(cell.text)
        if moved:
            self.repairs.append("Cells were out of order.")

    def _recognise(self, cell: Cell, above: int) -> int | None:
        slots = self.outline.slots
        order = [*range(above, len(slots)), *range(above)]  # Stubs are alike: take the next.
        text, first_line = cell.wording, cell.text.partition("\n")[0].lstrip("# ")
        for matches in (
            lambda slot: cell.label and cell.label == slot.label,
            lambda slot: cell.id and cell.id == slot.cell.id,
            lambda slot: text and text == slot.wording,
            # A statement that has been typed into still opens with its heading.
            lambda slot: (
                cell.kind == slot.cell.kind == "markdown"
                and cell.text.startswith("#")
                and first_line == slot.released.partition("\n")[0].lstrip("# ")
            ),
        ):
            for at in order:
                if matches(slots[at]):
                    return at
        return None

    def _home(self, cell: Cell, at: int | None, above: int) -> int:
        """The slot under which a marker sees something that the student wrote."""
        slots = self.outline.slots
        if at is not None and slots[at].is_answer:
            return at
        names = defined_names(cell.text) if cell.kind == "code" else frozenset()
        if asking := [each for each, slot in enumerate(slots) if slot.names & names]:
            return min(asking, key=lambda each: abs(each - above - 0.1))  # Two may share a name.
        under_statement = slots[above].cell.kind == "markdown" and not slots[above].is_answer
        if under_statement and above + 1 < len(slots) and slots[above + 1].is_answer:
            return above + 1
        return above

    def _set_aside(self, cell: Cell, slot: Slot) -> Cell:
        """An untouched stub must not replace an answer that was typed above it."""
        self._noted["Unfilled copy set aside for the answer above it"].append(slot.label)
        imports = re.findall(r"^(?:import|from) [^(\n]*$", cell.text, re.MULTILINE)
        return replace(cell, text="\n".join(imports))

    def _as_code_if_meant(self, cell: Cell) -> Cell:
        """One stray key turns a code cell into text. It is one if no code cell does its work."""
        if cell.kind == "code":
            return cell
        text = _FENCE.sub("", cell.text)
        names = _bound_names(text) if _ASSIGNED.search(text) and _is_python(text) else set()
        names |= defined_names(text)
        for slot in self.outline.slots if names else []:
            is_coding = slot.is_answer and slot.cell.kind == "code" and not slot.is_graded
            if is_coding and (slot.names or _bound_names(slot.cell.text)) & names - self._typed:
                self._noted["Turned into text, and run as code"].append(slot.label)
                self.defined |= defined_names(text)
                return replace(cell, kind="code", text=text)
        return cell

    @cached_property
    def _typed(self) -> set[str]:
        """The names that the student's own code cells bind."""
        given = {slot.wording for slot in self.outline.slots}
        own = (c.text for c in self.cells if c.kind == "code" and c.wording not in given)
        return _bound_names("\n".join(own))

    def _report_cells(self) -> None:
        labels = self._noted
        for at, slot in enumerate(self.outline.slots):
            known, written = self.known[at], self.written[at]
            if not (slot.is_answer or slot.is_graded):
                continue
            if len(known) > 1:
                labels["Duplicated, and read in order as Jupyter would"].append(slot.label)
            if any(not cell.label for cell in known):
                labels["Recognised without its metadata"].append(slot.label)
            if slot.is_answer and _is_elsewhere(slot, written, known):
                labels["Answer found outside the cell that was given"].append(slot.label)
            if slot.is_test and not (known and all(_is_as_given(cell, slot) for cell in known)):
                labels["Test cell deleted or edited, so the original was used"].append(slot.label)
        titles = {
            label: f"“{problem.title}”"
            for problem in self.outline.questions
            for label in (problem.id, *problem.answers)
        }
        for what, which in labels.items():
            names = dict.fromkeys(titles.get(label, label) for label in which)
            self.repairs.append(f"{what}: {', '.join(names)}.")


def _bound_names(code: str) -> set[str]:
    return {*defined_names(code), *_ASSIGNED.findall(code)}


def _is_python(text: str) -> bool:
    try:
        return len(text) <= LONGEST_CELL and bool(ast.parse(text).body)
    except UNPARSABLE:
        return False


def _beside_the_code(cell: Cell, slot: Slot) -> str:
    """The comments, prose and experiments that the student has added to a coding answer."""
    found = (each[0].strip() for each in _BESIDE_THE_CODE.finditer(cell.text))
    return "\n".join(each for each in found if each not in slot.released)


def _is_elsewhere(slot: Slot, written: list[Cell], known: list[Cell]) -> bool:
    """Scratch work below an answer that is in its place needs no mention."""
    added = [cell for cell in written if cell not in known]
    if len(added) == len(written) or slot.cell.kind == "markdown":
        return bool(added)
    return any(slot.names & defined_names(cell.text) for cell in added)


def _is_as_given(cell: Cell, slot: Slot) -> bool:
    if slot.is_answer and (cell.attachments or cell.pictures):
        return False
    if cell.wording in (slot.wording, wording(STUBS[slot.cell.kind]), ""):
        return True
    # The source may have been edited since this student's copy was released.
    could_be_given = not slot.is_answer or wording(STUBS[slot.cell.kind]) in cell.wording
    return could_be_given and cell.role.get("checksum") == slot.checksum(cell.text)
