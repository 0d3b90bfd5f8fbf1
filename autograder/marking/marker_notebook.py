"""The notebook that the formgrader shows: the cells that a student was given, with their work."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Any

from autograder.gradebook.events import Answer
from autograder.gradebook.layout import KERNEL
from autograder.handins import Work
from autograder.marking.inert import display, inert_markdown, inert_outputs
from autograder.notebook.cells import Cell
from autograder.notebook.changes import Changes
from autograder.notebook.outline import Outline, Slot, is_marker
from banditbook.checks import Verdict

Json = dict[str, Any]


def marker_notebook(
    now: Outline,
    work: Work | None,
    answers: Mapping[str, Answer],
    notes: list[str],
    plots: Mapping[str, list[str]],
) -> bytes:
    """`answers` are by label. `plots` are those that the grader drew, as PNG in base 64."""
    listed = "\n".join(f"- {note}" for note in notes)
    cells = [_students(Cell("markdown", f"**From the grader**\n\n{listed}"))] if notes else []
    labels = Changes(work.outline, now).labels if work else {}
    # Boxes for marks, and model answers, are those of the source as it is now.
    current = {labels[slot.label]: slot for slot in now.slots if slot.label in labels}
    unplotted = work.unplotted() if work else {}
    for at, given in enumerate(work.outline.slots if work else []):
        assert work
        slot = current.get(given.label)
        shown = Slot(replace(given.cell, role=slot.cell.role if slot else {}))
        if given.is_answer:
            cells += _answer(shown, given.released, work.written[at], work.known[at])
        else:
            cells += [_given(shown, answers), *map(_students, work.written[at])]
        if given.label in unplotted:
            cells.append(_drawn(plots.get(given.label)))
        if slot and slot.is_manual and slot.is_answer:
            cells.append(_guide(slot))
    lacking = [s for s in now.slots if (s.is_graded or s.is_answer) and s.label not in labels]
    if lacking:
        cells.append(_cell("markdown", "## Not in this student's notebook"))
    for slot in lacking:
        cells += _answer(slot, slot.released, [], []) if slot.is_answer else [_given(slot, answers)]
    cells = [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)]
    notebook = {"metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": cells, **notebook}, ensure_ascii=False).encode()


def _answer(slot: Slot, stub: str, written: list[Cell], known: list[Cell]) -> list[Json]:
    """One cell carries the label, and with it the boxes for a mark and a comment."""
    if slot.cell.kind == "markdown":
        texts = [inert_markdown(cell) for cell in written if cell.kind == "markdown"]
        code = [_students(cell) for cell in written if cell.kind == "code"]
        nothing = "*See the code below.*" if code else "*Nothing here. It may be typed elsewhere.*"
        return [_labelled(_cell("markdown", "\n\n".join(texts) or nothing), slot), *code]
    cells = list(map(_students, written))
    code_at = [at for at, cell in enumerate(written) if cell.kind == "code"]
    if not code_at:
        return [_labelled(_cell("code", stub), slot), *cells]
    _labelled(cells[max(code_at, key=lambda at: (written[at] in known, at))], slot)
    return cells


def _given(slot: Slot, answers: Mapping[str, Answer]) -> Json:
    """Tests appear as released, so that this notebook holds no hidden one."""
    cell = _cell(slot.cell.kind, slot.released if slot.cell.kind == "code" else slot.cell.text)
    if slot.cell.attachments:
        cell["attachments"] = slot.cell.attachments
    if slot.is_test and (answer := answers.get(slot.label)):
        verdict = Verdict.from_dict(answer.verdict).html() if answer.verdict else ""
        words = "\n".join(filter(None, [(answer.hold or {}).get("why"), answer.message]))
        message = f"<pre>{escape(words)}</pre>" if words else ""
        cell["outputs"] = [display({"text/html": verdict + message})]
    return _labelled(cell, slot)


def _drawn(plots: list[str] | None) -> Json:
    if plots is None:
        news = "`banditbook mark` and `nbgrader autograde` draw it, in the sandbox."
    else:
        news = f"The grader ran the code, which drew {'this' if plots else 'nothing'}."
    pictures = [f"![plot](data:image/png;base64,{png})" for png in plots or []]
    return _cell("markdown", "\n\n".join([f"*No plot was saved. {news}*", *pictures]))


@lru_cache(maxsize=64)  # Every student's page has the same.
def _guide(slot: Slot) -> Json:
    lines = [line for line in slot.cell.text.split("\n") if not is_marker(line)]
    if slot.cell.kind == "code":
        lines = ["````python", *lines, "````"]
    quoted = "\n".join(["#### Model answer and marking guide", "", *lines])
    cell = _cell("markdown", f"---\n\n{quoted}\n\n---")
    return {**cell, "attachments": slot.cell.attachments} if slot.cell.attachments else cell


def _students(cell: Cell) -> Json:
    if cell.kind == "markdown":
        return _cell("markdown", inert_markdown(cell))
    return {**_cell("code", cell.text), "outputs": inert_outputs(cell)}


def _cell(kind: str, text: str) -> Json:
    code: Json = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": text, **code}


def _labelled(cell: Json, slot: Slot) -> Json:
    if slot.label:
        cell["metadata"]["nbgrader"] = slot.cell.role
    return cell
