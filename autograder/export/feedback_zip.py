"""The feedback pages in one zip, named so that the LMS gives each to its student."""

import io
import json
import zipfile
from pathlib import Path


def feedback_zip(pages: dict[str, Path]) -> bytes:
    """`pages` maps each name in the zip to a feedback page."""
    return _zipped({name: _as_named(name, page.read_bytes()) for name, page in pages.items()})


def _as_named(name: str, page: bytes) -> bytes:
    """Canvas gives feedback the name of the student's own file, so it must be of that kind."""
    if name.lower().endswith(".zip"):
        return _zipped({"feedback.html": page})
    if name.lower().endswith(".ipynb"):
        return _notebook(page.decode())
    return page


def _notebook(html: str) -> bytes:
    """Plain JSON, since importing nbformat would take longer than the rest of an export."""
    output = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
    cell = {"cell_type": "code", "source": "# Your feedback", "outputs": [output]}
    cells: list[dict[str, object]] = [{**cell, "execution_count": None, "metadata": {}}]
    # Without a kernel's name, JupyterLab would ask for one.
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return json.dumps(
        {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    # Most of a page is its plots, which more effort would hardly shrink.
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
