"""What students were given, and which part and release of it a notebook began as."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.notebook.cells import Notebook, joined, mapping
from autograder.notebook.outline import Outline

STAMP = "banditbook"  # A released notebook's metadata has {STAMP: {"release": its id}}.


@dataclass(frozen=True)
class Handout:
    outlines: list[Outline]  # As the source has them now.
    releases: Mapping[str, list[Outline]] = field(default_factory=dict)  # By id, oldest first.
    files: frozenset[str] = frozenset()  # Digests of the instructor's other files.

    def came_with(self, data: bytes) -> bool:
        """Whether this is an unchanged file of the instructor's, such as a table of data."""
        return file_digest(data) in self.files

    def recognise(self, notebook: Notebook, file_name: str) -> tuple[Outline, Outline]:
        """The notebook's outline in the source now, and as this student was given it."""
        texts = {cell.wording for cell in notebook.cells}
        labels = {cell.label for cell in notebook.cells}

        def fit(outline: Outline) -> int:
            """The cells that the notebook has, less those that it lacks."""
            found = [slot.wording in texts for slot in outline.slots if not slot.is_answer]
            found += [slot.label in labels for slot in outline.slots if slot.label and any(labels)]
            return 2 * sum(found) - len(found)

        # Editors may drop the stamp, and it is easily forged, so it only settles a tie. After
        # that the oldest wins: a release can then be missed, but never blamed on a student.
        return max(
            ((now, given, release) for now in self.outlines for release, given in self._of(now)),
            key=lambda each: (
                fit(each[1]),
                file_name.startswith(each[0].name),
                each[2] == stamp(notebook),
            ),
        )[:2]

    def _of(self, now: Outline) -> list[tuple[str | None, Outline]]:
        """Each released version of one notebook. An only notebook may have been renamed."""
        versions: list[tuple[str | None, Outline]] = [
            (release, given)
            for release, outlines in self.releases.items()
            for given in outlines
            if given.name == now.name or len(outlines) == len(self.outlines) == 1
        ]
        return [*versions, (None, now)]


def stamp(notebook: Notebook) -> str:
    return joined(mapping(notebook.metadata.get(STAMP)).get("release"))


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
