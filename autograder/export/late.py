"""The late policy, applied to one hand-in."""

import math
from dataclasses import dataclass
from datetime import datetime

from autograder.course.settings import LatePolicy
from autograder.course.words import counted


@dataclass(frozen=True)
class Lateness:
    percent: float | None = 0  # None: a penalty is owed, but nothing tells how large
    reason: str = ""  # for the student
    warning: str = ""  # for the instructor
    slip_days: int = 0  # spent on it

    @property
    def outcome(self) -> str:
        """For the student, if lateness has cost them marks or slip days."""
        if self.percent is None:
            return "late: any penalty is still to come off" if self.reason else ""
        if self.percent:
            return f"{self.reason}, {self.percent:g}% off"
        return self.reason if self.slip_days else ""


def lateness(
    policy: LatePolicy,
    due: datetime | None,
    extension: datetime | None,
    handed_in: datetime | None,
    flagged: bool | None,
    slip_days: int = 0,
) -> Lateness:
    """`slip_days` are those that the student may spend on it."""
    deadline = extension or due
    if deadline and handed_in:
        return _by_days(policy, _days_late(policy, deadline, handed_in), slip_days)
    if flagged and extension:
        return Lateness(
            warning="The LMS calls this late but gives no time. It has an extension, so there is "
            "no penalty. If it missed the extension too, add its time to handed_in in course.toml."
        )
    if not flagged:
        return Lateness()
    if policy.penalises and (slip_days or policy.flagged_percent is None):
        return Lateness(None, "late")
    return Lateness(min(policy.flagged_percent or 0, policy.max_percent), "late")


def _by_days(policy: LatePolicy, days: int, slip_days: int) -> Lateness:
    def percent(spent: int) -> float:
        flat = (policy.flagged_percent or 0) * (days > spent)
        return min((days - spent) * policy.percent_per_day or flat, policy.max_percent)

    if not days:
        return Lateness()
    spent = min(range(min(days, slip_days) + 1), key=percent)  # None is spent for nothing.
    is_flat = policy.flagged_percent is not None and not policy.percent_per_day
    reason = "late" if is_flat and not spent else f"{counted(days, 'day')} late"
    reason += f", {counted(spent, 'slip day')} used" * bool(spent)
    return Lateness(percent(spent), reason, slip_days=spent)


def _days_late(policy: LatePolicy, deadline: datetime, handed_in: datetime) -> int:
    # Whole minutes, so that 23:59:30 meets a deadline of 23:59. Timestamps ignore clock changes.
    minutes = handed_in.timestamp() // 60 - deadline.timestamp() // 60
    return max(0, math.ceil((minutes - policy.grace_minutes) / (24 * 60)))
