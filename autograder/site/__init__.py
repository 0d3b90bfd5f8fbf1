"""What this book adds to Jupyter Book. Each module is a Sphinx extension with one job."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from autograder.course.overheads import cut_overheads


def setup(app: Sphinx) -> ExtensionMetadata:
    cut_overheads()
    for module in (
        "api",
        "boxes",
        "citations",
        "conflicts",
        "dropped",
        "edition",
        "execution",
        "figures",
        "front",
        "games",
        "lookup",
        "notebooks",
        "pdf",
        "practice",
        "predictions",
        "reader",
        "schedule",
        "slides",
        "source",
        "theme",
        "toolchain",
    ):
        app.setup_extension(f"{__name__}.{module}")
    return {"parallel_read_safe": True}
