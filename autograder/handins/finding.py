"""Finds the student's real notebooks among their files, by their content."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from autograder.course.kit import library_folder
from autograder.handins.files import File
from autograder.handins.handin import Status, Unusable
from autograder.handins.handout import Handout, file_digest, stamp
from autograder.handins.work import Work
from autograder.notebook.cells import Notebook, TooManyCells, read_notebook
from autograder.notebook.outline import first_heading

MOST_NOTEBOOKS = 100
NOTHING = "Nothing was handed in."
# When there is no notebook, the likeliest cause comes first.
_CAUSES = [Status.DAMAGED, Status.TOO_LARGE, Status.UNREADABLE, Status.WRONG_ASSIGNMENT]
_CAUSES += [Status.EMPTY, Status.NOT_A_NOTEBOOK, Status.MISSING]
_ONLY_A_CHECKPOINT = "Only an automatic checkpoint held any work, so that was graded."


@dataclass(frozen=True, eq=False)
class Part:
    """One notebook of an assignment, as a student handed it in."""

    file: File
    work: Work  # Laid over the outline that they were given.
    is_stamped: bool  # With the release that it came from.
    preference: tuple[int, bool]  # Among rivals: the latest upload, then the name as released.
    rivals: list["Part"] = field(default_factory=list)  # Versions that may be newer.


@dataclass
class Found:
    parts: dict[str, Part] = field(default_factory=dict)  # By the notebook's name in the source.
    own_files: list[File] = field(default_factory=list)  # Neither ours nor a graded notebook.
    broken: list[Unusable] = field(default_factory=list)  # Files that may have been the work.

    def files_beside(self, part: Part) -> dict[str, bytes]:
        """The student's own files, by the paths at which this notebook would look for them."""
        folder, found = part.file.path.parent, {}
        for file in sorted(self.own_files, key=lambda file: file.upload):
            path = file.path.relative_to(folder) if folder in file.path.parents else file.path
            if not file.fault:
                found[str(path)] = file.data
        # Canvas turns a second helper.py into helper-1.py.
        return {re.sub(r"-\d{1,2}(\.\w+)$", r"\1", p): data for p, data in found.items()} | found


def find_parts(
    files: Iterable[File], handout: Handout, student: str = "", newest_last: bool = False
) -> Found:
    """The notebooks to grade. Raises Unusable, with the cause, if there is none."""
    found = Found()
    candidates: dict[str, list[Part]] = {outline.name: [] for outline in handout.outlines}
    failures: list[Unusable] = []
    unread: set[str] = set()  # Digests of the files that may hold answers, yet are not graded.
    notebooks = 0
    for file in files:
        try:
            notebook = _read(file)
            notebooks += 1
            now, given = handout.recognise(notebook, file.name)
            work = Work(notebook, given)
            if not _is_this_assignment(work):
                raise _wrong_assignment(file, work)
            preference = (file.upload if newest_last else 0, file.name == f"{given.name}.ipynb")
            is_stamped = stamp(notebook) in handout.releases
            candidates[now.name].append(Part(file, work, is_stamped, preference))
        except Unusable as failure:
            # Its traceback would keep the file's data alive.
            failures.append(Unusable(failure.status, str(failure)))
            if _may_be_the_work(file, failure):
                found.broken.append(failures[-1])
                unread.add(file_digest(file.data))
            elif _is_the_students_own(file, handout):
                found.own_files.append(file)
                unread.add(file_digest(file.data))
        if notebooks > MOST_NOTEBOOKS:
            raise Unusable(Status.TOO_LARGE, f"There are more than {MOST_NOTEBOOKS} notebooks.")

    for name, versions in candidates.items():
        worked = [each for each in versions if not each.work.is_untouched]
        saved = [each for each in worked if not each.file.is_checkpoint]
        # A checkpoint or the blank original never stands in for work that arrived broken.
        if saved or (versions and not found.broken):
            part = found.parts[name] = _choose(saved or worked or versions[:1])
            others = [each for each in saved if _content(each.work) != _content(part.work)]
            part.rivals.extend(e for e in others if e.preference[0] >= part.preference[0])
            unread |= {file_digest(e.file.data) for e in others if e.work.may_hold_manual_answers()}
            if versions[1:] or not (part.preference[1] or part.file.name == f"{student}.ipynb"):
                part.work.repairs.insert(0, f"The notebook that was graded is {part.file.name}.")
            if part.file.is_checkpoint and worked:
                part.work.warnings.append(_ONLY_A_CHECKPOINT)
    if not found.parts:
        causes = found.broken or failures or [Unusable(Status.MISSING, NOTHING)]
        raise min(causes, key=lambda failure: _CAUSES.index(failure.status))

    for part in found.parts.values():
        part.work.data, part.work.documents = part.file.data, sorted(unread)
    warnings = next(iter(found.parts.values())).work.warnings
    warnings += [f"Another file was passed over. {failure}" for failure in found.broken[:3]]
    if names := [file.name for file in found.own_files]:
        warnings.append(f"Other files came with the notebook: {_listed(names)}.")
    return found


def _read(file: File) -> Notebook:
    if file.fault:
        raise file.fault
    if not file.data.strip():
        raise Unusable(Status.EMPTY, f"{file.name} is empty.")
    start = file.data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"{"):
        try:
            return read_notebook(file.data)
        except TooManyCells as error:
            raise Unusable(Status.TOO_LARGE, str(error)) from None
        except ValueError:
            if ".ipynb" in file.name.lower() or b'"cells"' in start:
                raise Unusable(Status.DAMAGED, f"{file.name} is cut short or damaged.") from None
    kinds = {b"%": "a PDF, ", b"<": "a web page, "}
    what = kinds.get(start[:1], "") if start[:1] == b"<" or start.startswith(b"%PDF") else ""
    raise Unusable(Status.NOT_A_NOTEBOOK, f"{file.name} is {what}not a notebook.")


def _may_be_the_work(file: File, failure: Unusable) -> bool:
    if file.is_checkpoint or failure.status is Status.WRONG_ASSIGNMENT:
        return False
    is_named_so = file.path.suffix.lower() in (".ipynb", ".zip")
    return is_named_so or failure.status is Status.DAMAGED


def _is_the_students_own(file: File, handout: Handout) -> bool:
    """Answers come in too many formats to list, so this names what cannot be one."""
    *folders, name = file.path.parts
    if file.is_checkpoint or any(part.startswith(".") for part in file.path.parts[1:]):
        return False
    # Students also name their own top folder after the course.
    is_kit = "banditbook" in folders and name.endswith((".py", ".json", ".csv", "README.md"))
    if folders[-1:] == ["banditbook"] and name.endswith(".py"):  # Some keep a module there.
        is_kit = (library_folder() / name).exists()
    is_blank = not file.fault and not file.data.strip()
    return not (is_kit or is_blank or handout.came_with(file.data))


def _is_this_assignment(work: Work) -> bool:
    """Sets share labels such as `setup`, and some answers, so no single match settles it."""
    slots = work.outline.slots
    texts = {cell.wording for cell in work.cells}
    fixed = [slot.wording in texts for slot in slots if slot.wording and not slot.is_answer]
    answers = [
        bool(work.known[at] and work.known[at][0].label or slot.names & work.defined)
        for at, slot in enumerate(slots)
        if slot.is_answer
    ]
    names = [bool(slot.names & work.defined) for slot in slots if slot.names]
    if any(2 * sum(found) > len(found) for found in (fixed, answers, names)):
        return True
    # What is left is a notebook made from scratch, unless it is laid out as some other set.
    labels = {cell.label for cell in work.cells} - {slot.label for slot in slots} - {""}
    statements = sum(cell.kind == "markdown" and len(cell.text) > 200 for cell in work.cells)
    return any(names) and not labels and statements < 4


def _wrong_assignment(file: File, work: Work) -> Unusable:
    if not any(cell.text.strip() for cell in work.cells):
        return Unusable(Status.EMPTY, f"{file.name} is a notebook with nothing in it.")
    heading = first_heading(work.cells)[:80]
    clue = f": it is headed “{heading}”" if heading else ""
    return Unusable(Status.WRONG_ASSIGNMENT, f"{file.name} is not {work.outline.name}{clue}.")


def _choose(candidates: list[Part]) -> Part:
    """The notebook that answers all that the others do or, among rivals, the preferred one."""
    fullest = [
        each
        for each in candidates
        if not any(each.work.answered < other.work.answered for other in candidates)
    ]
    # Of copies with the same text, the largest has its plots.
    chosen = max(fullest, key=lambda each: (each.preference, len(each.file.data)))
    rivals = [each for each in candidates if _content(each.work) != _content(chosen.work)]
    names = _listed(sorted(each.file.name for each in [chosen, *rivals]))
    if any(each.preference == chosen.preference for each in rivals if each in fullest):
        raise Unusable(Status.AMBIGUOUS, f"These hold different answers: {names}. Keep just one.")
    if rivals:
        chosen.work.warnings.append(f"These hold different answers: {names}.")
    return chosen


def _content(work: Work) -> tuple[str, ...]:
    return tuple(cell.text.strip() for at in sorted(work.written) for cell in work.written[at])


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
