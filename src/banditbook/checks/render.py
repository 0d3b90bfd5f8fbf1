"""Verdicts as HTML and as plain text.

Styles are inline and colours are translucent, so that a fragment reads well on any page, light
or dark. Every string is escaped: much of a diagnosis comes from the student's code.
"""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from banditbook.checks.verdict import Diagnosis, Hint, Mark, Verdict

GREEN, RED, AMBER, GREY = "46,160,67", "229,83,75", "210,153,34", "128,128,128"
CELL = f"padding:.25em .8em;text-align:left;border-bottom:1px solid rgba({GREY},.35)"
PARAGRAPH = "margin:.5em 0"
TABLE = f"{PARAGRAPH};border-collapse:collapse;table-layout:auto;font-size:inherit;color:inherit"
ROWS_KEPT_OPEN = 8  # Of a long history. The earlier ones fold away.


def html(verdict: Verdict, book_url: str | None, weights: bool = True) -> str:
    parts = [_paragraph(_headline(verdict), bold=True), _chips(verdict.aspects, weights)]
    if verdict.credit:
        parts.append(_paragraph(verdict.credit.reason))
    parts += [_hint(each, book_url) for each in verdict.hints]
    for place, code, fault in _lines(verdict):
        parts += [_paragraph(place), _code(code), _paragraph(fault) if fault else ""]
    if verdict.diagnosis:
        parts.append(_diagnosis(verdict.diagnosis))
    colour = GREEN if verdict.passed else RED
    style = f"border-left:4px solid rgb({colour});padding:.1em 1em;margin:.5em 0;line-height:1.45"
    return f'<div class="verdict" style="{style}">{"".join(parts)}</div>'


def overview_html(verdicts: list[Verdict]) -> str:
    """Several verdicts at a glance."""
    rows = "".join(
        f'<tr style="background:none"><th scope="row" style="{CELL}">{escape(each.name)}</th>'
        f'<td style="{CELL}">{_chips(each.aspects)}</td></tr>'
        for each in verdicts
    )
    return f'<table style="{TABLE}">{rows}</table>'


def text(verdict: Verdict) -> str:
    lines = [_headline(verdict), marks_text(verdict.aspects)]
    if verdict.credit:
        lines.append(verdict.credit.reason)
    for hint in verdict.hints:
        lines += ["", hint.text + _see(hint.reading)]
    for place, code, fault in _lines(verdict):
        lines += ["", place, f"    {code}", *filter(None, [fault])]
    if found := verdict.diagnosis:
        lines += ["", found.summary, *(f"    {line}" for line in found.setup)]
        table = [found.columns, *found.rows] if found.rows else []
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        lines += [found.error, *found.notes]
    return "\n".join(lines).rstrip()


def marks_text(aspects: list[Mark]) -> str:
    return "   ".join(map(_label, aspects))


def _headline(verdict: Verdict) -> str:
    if verdict.passed:
        return f"{verdict.name} passes every check."
    passed = sum(aspect.passed for aspect in verdict.aspects)
    return f"{verdict.name} passes {passed} of {len(verdict.aspects)} checks."


def _lines(verdict: Verdict) -> list[tuple[str, str, str]]:
    """For each faulty line: where it is, its text, and its fault unless a hint has said more."""
    openings = ["One small change would make your answer pass. Look at", *["Or else look at"] * 9]
    if verdict.slips > 1:
        openings = ["Two small changes would make your answer pass. Look at", "And look at"]
    elif not verdict.slips:
        openings = ["One small change would mend some of the failing cases, but not all. Look at"]
    is_told = len(verdict.hints) >= verdict.slips > 0
    faults: dict[tuple[str, int, str], dict[str, None]] = {}  # Two slips may share a line.
    for each in verdict.lines:
        faults.setdefault(each[:3], {})["" if is_told else each.fault] = None
    return [
        (f"{words} line {number}, in {function}:", code, " ".join(kinds))
        for words, ((function, number, code), kinds) in zip(openings, faults.items(), strict=False)
    ]


def _label(aspect: Mark, weights: bool = True) -> str:
    return f"{'✓' if aspect.passed else '✗'} {aspect.name}" + f" ({aspect.weight:g}%)" * weights


def _chips(aspects: list[Mark], weights: bool = True) -> str:
    style = "display:inline-block;padding:.1em .7em;margin:.15em .3em .15em 0;border-radius:1em"
    return " ".join(
        f'<span style="{style};background:rgba({GREEN if each.passed else RED},.2)">'
        f"{escape(_label(each, weights))}</span>"
        for each in aspects
    )


def _hint(hint: Hint, book_url: str | None) -> str:
    reading = escape(hint.reading)
    if book_url and reading:
        address = escape(f"{book_url.rstrip('/')}/{hint.path}")
        reading = f'<a href="{address}">{reading}</a>'
    style = f"{PARAGRAPH};padding:.5em .8em;border-radius:4px;background:rgba({AMBER},.2)"
    return f'<p style="{style}"><b>Hint.</b> {escape(hint.text)}{_see(reading)}</p>'


def _see(reading: str) -> str:
    return reading and f" In the book, see {reading}."


def _diagnosis(found: Diagnosis) -> str:
    parts = [_paragraph(found.summary), _code("\n".join(found.setup))]
    rows = found.rows
    if len(rows) > 2 * ROWS_KEPT_OPEN:
        early, rows = rows[:-ROWS_KEPT_OPEN], rows[-ROWS_KEPT_OPEN:]
        summary = f'<summary style="display:list-item">Rounds 1 to {len(early)}</summary>'
        parts.append(f"<details>{summary}{_table(found.columns, early, 'none')}</details>")
    if rows:
        parts.append(_table(found.columns, rows, f"rgba({RED},.2)"))
    return "".join([*parts, _code(found.error), *map(_paragraph, found.notes)])


def _table(columns: list[str], rows: list[list[str]], last_shade: str) -> str:
    head = "".join(f'<th scope="col" style="{CELL}">{escape(name)}</th>' for name in columns)
    shades = ["none"] * (len(rows) - 1) + [last_shade]
    body = "".join(
        f'<tr style="background:{shade}">'
        + "".join(f'<td style="{CELL}">{escape(cell)}</td>' for cell in row)
        + "</tr>"
        for row, shade in zip(rows, shades, strict=True)
    )
    return (
        '<div style="overflow-x:auto" tabindex="0">'
        f'<table style="{TABLE}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _paragraph(words: str, bold: bool = False) -> str:
    return f'<p style="{PARAGRAPH}{";font-weight:bold" if bold else ""}">{escape(words)}</p>'


def _code(lines: str) -> str:
    style = f"{PARAGRAPH};padding:.5em .8em;white-space:pre-wrap;background:rgba({GREY},.12)"
    return f'<pre style="{style};overflow-wrap:anywhere">{escape(lines)}</pre>' if lines else ""
