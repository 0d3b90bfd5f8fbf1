"""What one fetch saw in Canvas. It is stored as a class list, and read like a gradebook file.

The fields are named as in canvas-lms's lib/api/v1/submission.rb. Nothing else is kept: a file's
address lets anyone download it.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from autograder.errors import CourseError
from autograder.lms import EVERY_LMS
from autograder.lms.base import Person, Roster
from autograder.lms.canvas import cells_of
from autograder.lms.tables import Dialect, as_text, hundredths

START = b'{"fetched_at":'
_HEADINGS = ["Student", "ID", "Section"]  # The least that Canvas's import accepts.


class Attachment(BaseModel):
    id: int
    display_name: str
    size: int | None = None
    url: str | None = Field(None, exclude=True, repr=False)


class Attempt(BaseModel):
    submitted_at: AwareDatetime | None = None
    attachments: list[Attachment] = []

    @property
    def upload(self) -> int:
        """The number that a download of it would have, or 0 if it has no file."""
        return max((each.id for each in self.attachments), default=0)


class Submission(Attempt):
    user_id: int
    submission_type: str | None = None
    submission_history: list[Attempt] = []
    body: str | None = Field(None, exclude=True)
    url: str | None = Field(None, exclude=True)
    cached_due_date: AwareDatetime | None = None  # Their own, with any override.
    late: bool = False
    seconds_late: float | None = None
    late_policy_status: str | None = None  # Set by a teacher.
    excused: bool | None = None
    score: float | None = None  # After Canvas's own deduction.
    points_deducted: float | None = None
    grader_id: int | None = None


class User(BaseModel):
    id: int
    sortable_name: str
    sis_user_id: str | None = None
    login_id: str | None = None
    integration_id: str | None = None


class Task(BaseModel):
    """Canvas's assignment."""

    id: int
    name: str
    points_possible: float | None = None
    grading_type: str = "points"
    anonymize_students: bool = False
    group_category_id: int | None = None
    grade_group_students_individually: bool | None = None

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.id})"


class Policy(BaseModel):
    late_submission_deduction_enabled: bool = False
    late_submission_deduction: float = 0
    missing_submission_deduction_enabled: bool = False


class Group(BaseModel):
    name: str
    members: list[int]


class Snapshot(BaseModel):
    fetched_at: AwareDatetime  # So that a fetch which sees nothing new is still known to be fresh.
    task: Task
    policy: Policy
    users: list[User]
    groups: list[Group]
    submissions: list[Submission]

    def teams(self) -> list[tuple[str, list[Submission]]]:
        """Those who share one hand-in, with their group's name. The first has its files."""
        listed = {each.id for each in self.users}
        own = {each.user_id: each for each in self.submissions if each.user_id in listed}
        teams = []
        for group in self.groups:
            members = [own.pop(each) for each in sorted(group.members) if each in own]
            members.sort(key=lambda each: (not each.attachments, not each.submitted_at))
            # Canvas may list the files for the sender alone. One who has changed groups has others.
            by_upload = defaultdict(list)
            for each in members:
                by_upload[each.upload or members[0].upload].append(each)
            teams += [("" if n else group.name, each) for n, each in enumerate(by_upload.values())]
        return teams + [("", [each]) for each in own.values()]

    def roster(self) -> Roster:
        task, policy = self.task, self.policy
        teams = {each.user_id: (each, team) for _, team in self.teams() for each in team}
        people = []
        for user in self.users:
            ids = {
                "SIS User ID": user.sis_user_id or "",
                "SIS Login ID": user.login_id or "",
                "Integration ID": user.integration_id or "",
            }
            # Canvas lists no submission for a student who was not given the assignment.
            person = Person(str(user.id), user.sortable_name, [], "N/A", ids, "not assigned")
            if user.id in teams:
                person = self._with_work(person, *teams[user.id])
            people.append(replace(person, cells=cells_of(person, [*_HEADINGS, ""])))
        points = task.points_possible or 0
        top = [
            [*_HEADINGS, as_text(task.heading)],
            ["    Points Possible", "", "", f"{points:.2f}"],
        ]
        return Roster(
            EVERY_LMS["Canvas"],
            people,
            task.heading,
            points,
            top,
            len(_HEADINGS),
            Dialect(),
            decimal_comma=False,
            assignment_id=str(task.id),
            fetched_at=self.fetched_at,
            groups=tuple(tuple(map(str, each.members)) for each in self.groups),
            grades_individually=bool(task.grade_group_students_individually),
            deducts=policy.late_submission_deduction_enabled
            and policy.late_submission_deduction > 0,
        )

    def _with_work(self, person: Person, own: Submission, team: list[Submission]) -> Person:
        sent, due, extension = team[0].submitted_at, own.cached_due_date, None
        if sent and own.late_policy_status in ("none", "extended"):
            extension = sent
        elif sent and own.late_policy_status == "late":  # The teacher has said how late.
            extension = sent - timedelta(seconds=own.seconds_late or 0)
        attempts = [a for each in reversed(team) for a in [*each.submission_history, each]]
        return replace(
            person,
            mark="EX" if own.excused else self._entered(own),
            exemption="excused" if own.excused else None,
            handed_in=sent.isoformat() if sent else None,
            due=due.isoformat() if due else None,
            extension=extension.isoformat() if extension else None,
            team=str(team[0].user_id) if team[1:] else "",
            uploads={a.upload: a.submitted_at for a in attempts if a.submitted_at},
            late=own.late,
            deducted=own.points_deducted,
        )

    def _entered(self, own: Submission) -> str:
        """The mark as it was typed or uploaded."""
        # Canvas's mark for missing work has no grader, and stays when the work arrives.
        is_automatic = self.policy.missing_submission_deduction_enabled and own.grader_id is None
        if own.score is None or (is_automatic and own.submitted_at):
            return ""
        return hundredths(own.score + (own.points_deducted or 0))


def read_snapshot(data: bytes) -> Roster:
    try:
        return Snapshot.model_validate_json(data).roster()
    except ValidationError as error:
        raise CourseError("it is not a class list that `banditbook fetch` stored.") from error
