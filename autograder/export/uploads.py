"""Which marks go to the LMS. An upload holds only the cells that we mean to change."""

from datetime import UTC, datetime, timedelta

from autograder.export.standing import Standing
from autograder.gradebook.class_lists import OTHER_POINTS
from autograder.gradebook.events import Decision
from autograder.gradebook.marks import Marks
from autograder.gradebook.waits import Ruling, Wait, ruling_on
from autograder.lms.tables import figure, number, plain

EXCUSED, LMS_MARK, NOT_LISTED, GROUP = "excused", "lms-mark", "not-listed", "group-marks"
FRESH = timedelta(hours=1)  # Long enough to read the report of a fetch, and decide what waits.


class Uploads:
    def __init__(
        self, marks: Marks, students: list[Standing], groups: list[list[Standing]]
    ) -> None:
        self._lists, self._decisions, self._students = marks.lists, marks.decisions, students
        self._roster, self._assignment = marks.lists.roster, marks.record.assignment
        self._groups = groups if self._roster and self._roster.lms.writes_to_groups else []
        rows = [[each.person.id for each in group if each.person] for group in self._groups]
        self._mates = {row: group for group in rows for row in group}
        if self._roster and any(map(self._is_nobodys, students)):
            why = "Nothing under their own id, but a hand-in that fits nobody may be theirs."
            for each in (each for each in students if not each.has_work):
                each.doubt = each.doubt or Wait(
                    "maybe-misnamed", why, f"Clear `{NOT_LISTED}` first."
                )

    def expects_work(self, student: Standing) -> bool:
        """If not, as for one who is excused, this sets the student's status."""
        if not (self._roster and student.person):
            return True
        seen = (each.people.get(student.person.id) for each in self._lists.seen.values())
        exemptions = {each.mark: each.exemption for each in seen if each and each.exemption}
        decision = ruling_on(self._decisions, EXCUSED, [student.student, student.person.id])
        # Canvas's test student is exempt by name, whatever is in the cell.
        cells = [cell for cell in ["", *self._foreign(student, decision)] if cell in exemptions]
        if not cells and (decision or not student.person.exemption):
            return True
        exemption = exemptions[cells[-1]] if cells else student.person.exemption or ""
        student.status = exemption.replace(" ", "_")
        if student.has_work and not (decision and decision.ruling == "keep"):
            lms = self._roster.lms.name
            why = f"Handed in work, but a file from {lms} shows '{exemption}', which stays so."
            student.waits.append(Wait(EXCUSED, why, "", _rulings(EXCUSED, student)))
        return False

    def prepare(self, student: Standing) -> None:
        if not self._roster:
            return
        lms, person = self._roster.lms, student.person
        if person is None:
            if not ruling_on(self._decisions, NOT_LISTED, [student.student]):
                why = f"Not in the {lms.name} gradebook file, so nothing is uploaded."
                step = (
                    "Pass a fresh file with --gradebook. If the name is mistyped, grade it under "
                    f"the right one, and run `banditbook choose {self._assignment} STUDENT none`."
                )
                ignore = Decision(NOT_LISTED, "ignore", [student.student], "")
                ruling = Ruling("ignore", "accepts that they are not in the class", (ignore,))
                student.waits.append(Wait(NOT_LISTED, why, step, (ruling,)))
            return
        if person.warning and student.result:
            student.warnings.append(person.warning)
        if student.final and not student.max_score:
            student.warnings.append("No question counts in their total, so no mark is uploaded.")
        if not student.final or student.score is None or not student.max_score:
            if written := self._lists.written(person.id):
                student.warnings.append(f"An earlier upload file gave them {written[-1].mark}.")
            return
        score = student.score
        if lms.caps_marks and score > student.max_score:
            score = student.max_score
            student.warnings.append(f"{lms.name} takes no mark above its maximum, so that is sent.")
        mark = self._roster.scaled(score, student.max_score)
        decision = ruling_on(self._decisions, LMS_MARK, [student.student, person.id])
        theirs = [cell for cell in self._foreign(student, decision) if number(cell) != number(mark)]
        theirs = [cell for cell in theirs if not self._is_exemption(person.id, cell)]
        if not theirs:
            student.mark = mark
        elif decision and decision.ruling == "keep":
            student.kept = number(theirs[-1])
        else:
            shown = f"the mark {theirs[-1]}" if theirs[-1] else "an empty cell"
            why = (
                f"{lms.name} has shown {shown}, which our uploads do not explain. Someone changed "
            )
            why += f"it there, or the file was an old one. It stays, though ours is {mark}."
            student.waits.append(Wait(LMS_MARK, why, "", _rulings(LMS_MARK, student)))

    def finish(self) -> None:
        self._hold_if_rescaled()
        for group in [] if self._roster and self._roster.grades_individually else self._groups:
            self._hold_if_unequal([e for e in group if e.person and not e.person.exemption])
        for each in self._students:
            if each.person and each.mark and not self._lists.has_arrived(each.person, each.mark):
                each.upload = each.mark
                earlier = self._lists.written(each.person.id)
                each.earlier_mark = earlier[-1].mark if earlier else None

    def notes(self) -> list[str]:
        return self._zeros_to_type() + self._sent_again()

    def withheld(self) -> str:
        """Why no upload is written, if none is. Where we can look at the LMS's marks, we must."""
        seen = self._roster.fetched_at if self._roster else None
        if not seen or datetime.now(UTC) - seen < FRESH:
            return ""
        if not any(each.upload for each in self._students):
            return ""
        return (
            "No upload was written, since marks may have changed in Canvas after the last fetch, "
            f"over an hour ago. Run `banditbook fetch {self._assignment}`."
        )

    def _sent_again(self) -> list[str]:
        """They cannot be left out, since the file that had them may never have been imported."""
        file = self._lists.latest
        if not (file and file.roster.lms.overwrites) or self.withheld():
            return []
        ours = [self._lists.written(e.person.id) for e in self._students if e.person and e.upload]
        if not (count := sum(each[-1].number > file.event.number for each in ours if each)):
            return []
        look = "fetch again" if file.roster.fetched_at else "pass a fresh --gradebook"
        return [
            f"An earlier upload file had a mark for {count} of these students. If you imported it, "
            f"{look} first, or this one undoes any change made to them in {file.roster.lms.name}."
        ]

    def _zeros_to_type(self) -> list[str]:
        zeros = [each for each in self._students if each.upload and number(each.upload) == 0]
        if not (zeros and self._roster and self._roster.lms.skips_zeros):
            return []
        names = "; ".join(f"{each.name} ({each.student})".strip() for each in zeros)
        lms = self._roster.lms.name
        return [f"The newest {lms} skips a mark of 0 in an upload. Type in 0 for: {names}."]

    def _hold_if_rescaled(self) -> None:
        """An old file with the old points would scale every mark back."""
        marked = [each for each in self._students if each.person and each.mark]
        points = self._lists.points_in_force(each.person.id for each in marked if each.person)
        file = self._lists.latest
        if not (file and points) or points == file.roster.points:
            return
        decision = ruling_on(self._decisions, OTHER_POINTS, [])
        if decision and decision.ruling == "accept" and decision.number > file.event.number:
            return
        why = (
            f"{file.event.name} gives the assignment {figure(file.roster.points)} points, but an "
            f"earlier upload was out of {figure(points)}."
        )
        effects = {"accept": "scales the marks to the new points", "reject": "forgets that file"}
        rulings = tuple(Ruling(*each) for each in effects.items())
        for each in marked:
            each.mark = None
            each.waits.append(Wait(OTHER_POINTS, why, "", rulings))

    def _hold_if_unequal(self, group: list[Standing]) -> None:
        ids = [each.student for each in group]
        if len({each.mark for each in group}) < 2 or ruling_on(self._decisions, GROUP, ids):
            return
        marks = ", ".join(f"{each.student}: {each.mark or 'none'}" for each in group)
        why = f"Their group's marks differ ({marks}), and Canvas would give the last to them all."
        ruling = Ruling("individual", "uploads them, if Canvas assigns grades individually")
        step = (
            "If several members have a hand-in, set aside all but one with "
            f"`banditbook choose {self._assignment} STUDENT none`."
        )
        for each in group:
            each.mark = None
            each.waits.append(Wait(GROUP, why, step, (ruling,)))

    def _foreign(self, student: Standing, decision: Decision | None) -> list[str]:
        """The cells that we did not write, less those that the instructor has overruled."""
        assert student.person
        row = student.person.id
        cells = self._lists.foreign_cells(row, self._mates.get(row, ()))
        until = decision.number if decision and decision.ruling == "overwrite" else 0
        overruled = {(_value(each.text), each.since) for each in cells if each.seen < until}
        cells = [each for each in cells if not each.is_outdated]
        return [each.text for each in cells if (_value(each.text), each.since) not in overruled]

    def _is_exemption(self, row: str, cell: str) -> bool:
        seen = (each.people.get(row) for each in self._lists.seen.values())
        return any(each and cell and each.mark == cell and each.exemption for each in seen)

    def _is_nobodys(self, student: Standing) -> bool:
        """A hand-in that fits no student, and was not plainly sent by one who has left."""
        result, file = student.result, self._lists.latest
        if not (file and result and student.has_work) or student.person:
            return False
        # A group called team_2 is taken for the student 2, if no class list is at hand.
        numbers = (result.feedback_name or "").split("_")
        is_typed = all(each.is_by_hand for each in result.versions)
        is_doubtful = is_typed or any(each in file.people for each in numbers)
        return is_doubtful and not ruling_on(self._decisions, NOT_LISTED, [student.student])


def _rulings(cause: str, student: Standing) -> tuple[Ruling, ...]:
    """These are for the cells that the instructor has been shown, and never for later ones."""
    assert student.person
    effects = {"overwrite": "uploads our mark in its place", "keep": "leaves it, and says no more"}
    return tuple(
        Ruling(name, effect, (Decision(cause, name, [student.person.id], ""),))
        for name, effect in effects.items()
    )


def _value(cell: str) -> float | str:
    value = number(cell)
    return plain(cell) if value is None else value
