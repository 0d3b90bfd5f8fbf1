"""Reads a notebook leniently, trusting nothing about its shape."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.course.text import decode

MOST_CELLS = 5_000


class TooManyCells(ValueError):
    """The notebook is past the limit, though perhaps sound."""


@dataclass(frozen=True, eq=False)
class Cell:
    kind: str  # "code", or "markdown" for any text.
    text: str
    id: str = ""
    role: dict[str, Any] = field(default_factory=dict)  # nbgrader's metadata.
    outputs: list[dict[str, Any]] = field(default_factory=list)
    attachments: dict[str, Any] = field(default_factory=dict)
    was_run: bool = False

    @cached_property
    def label(self) -> str:
        return joined(self.role.get("grade_id"))

    @cached_property
    def wording(self) -> str:
        return wording(self.text)

    @property
    def pictures(self) -> list[str]:
        shown = (each for output in self.outputs for each in mapping(output.get("data")).items())
        return [joined(content) for kind, content in shown if kind.startswith("image/")]


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    repairs: list[str]
    metadata: dict[str, Any]


def read_notebook(data: bytes) -> Notebook:
    """Raises ValueError if the data is no notebook."""
    text = decode(data)
    try:
        top = mapping(json.loads(text, strict=False))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    repairs = [] if text.encode() == data else ["The file was converted to plain UTF-8."]
    if "worksheets" in top:
        sheets = mappings(top["worksheets"])
        cells = [_upgraded(cell) for sheet in sheets for cell in mappings(sheet.get("cells"))]
        repairs.append("The notebook was converted from an older format.")
    elif isinstance(top.get("cells"), list):
        cells = mappings(top["cells"])
    else:
        raise ValueError("it has no cells")
    if len(cells) > MOST_CELLS:
        raise TooManyCells(f"The notebook has more than {MOST_CELLS:,} cells.")
    return Notebook([_cell(cell) for cell in cells], repairs, mapping(top.get("metadata")))


def _cell(cell: dict[str, Any]) -> Cell:
    metadata = mapping(cell.get("metadata"))
    return Cell(
        "code" if cell.get("cell_type") == "code" else "markdown",
        joined(cell.get("source")).replace("\r\n", "\n").replace("\r", "\n"),
        joined(cell.get("id") or metadata.get("id")),  # Colab keeps it in the metadata.
        mapping(metadata.get("nbgrader")),
        mappings(cell.get("outputs")),
        mapping(cell.get("attachments")),
        isinstance(cell.get("execution_count"), int),
    )


def _upgraded(cell: dict[str, Any]) -> dict[str, Any]:
    """A cell of nbformat 3, in the terms of nbformat 4."""
    kinds = {"text": "text/plain", "png": "image/png", "jpeg": "image/jpeg"}
    outputs = [
        {"data": {kinds[key]: value for key, value in output.items() if key in kinds}}
        for output in mappings(cell.get("outputs"))
    ]
    source = joined(cell.get("input", cell.get("source")))
    if cell.get("cell_type") == "heading":
        source = f"# {source}"
    return {**cell, "source": source, "outputs": outputs}


def wording(text: str) -> str:
    """Text without its spacing, which editors change."""
    return " ".join(text.split())


def joined(value: Any) -> str:
    """Text that a notebook holds as a string or a list of lines. Anything else is no text."""
    parts = value if isinstance(value, list) else [value]
    return storable("".join([part for part in parts if type(part) is str]))


def storable(text: str) -> str:
    """JSON and file names can hold half a surrogate pair, which no file or database takes."""
    return text.encode(errors="replace").decode()


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def mappings(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
