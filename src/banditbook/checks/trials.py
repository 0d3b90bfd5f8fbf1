"""Running edited versions of an answer on its cases, within an allowance of rounds.

The driver makes the edits and runs them. They are judged here, so it learns no expected value.
The allowance is a count, and so a search always ends the same way for the same code.
"""

import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from banditbook.checks.answers import is_error
from banditbook.checks.asking import UNREADABLE, Send, ask, first_wrong, line_from, plan_of, whole
from banditbook.checks.cases import Case, Suite
from banditbook.checks.expected import Chances
from banditbook.checks.verdict import Line, Stopped

START = 5  # Making a version, or a learner, costs as much as so many rounds.
USUAL_STEPS = 100  # Code that works out more expressions in a round gets fewer rounds.
BATCH = 4000  # Rounds in one request.
TIMED_BATCH = 200  # The clock is read only between requests.
OVERTIME = 0.25  # Seconds past the deadline, for the steps that follow a search.
FEW_DRAWS = (16, 160)  # Most edits to a randomised learner can be ruled out after so many.

Trial = tuple[int, int]  # A case, and the place of its last answer that is wanted.


class Spent(Exception):
    """The allowance has run out."""


class Trials:
    def __init__(self, suite: Suite, send: Send, seconds: float | None) -> None:
        self.cases, self._protocol, self._send = list(suite.cases), suite.protocol, send
        self._deadline = time.process_time() + seconds if seconds else None
        self._overtime = 0.0
        self._left, self._price = 0.0, 1.0
        self._given: dict[tuple[int, Trial], list[Any]] = {}
        self.whole_cases = sorted(map(self.to_the_end, range(len(self.cases))), key=self.cost)
        self.replays = [t for t in self.whole_cases if not self.cases[t[0]].answers_once]
        self._rough: dict[int, list[Trial]] = {}
        for number, case in enumerate(suite.cases):
            for draws in FEW_DRAWS if case.sampling else ():
                self._rough.setdefault(number, []).append((len(self.cases), 0))
                self.cases.append(_rough(case, draws))

    def allow(self, rounds: float, overtime: bool = False) -> None:
        self._left, self._overtime = rounds, OVERTIME * overtime

    def edits(self, version: int, trial: Trial, limits: Sequence[float]) -> list[range]:
        """New versions, each one edit from ``version``, to the parts that ``trial`` reaches.

        There is a range of them for each limit on the cost of an edit.
        """
        if self.cases[trial[0]].answers_once:
            longest = max(self.replays, key=lambda t: min(t[1], 12), default=trial)
            trial = self._rough.get(trial[0], [longest])[0]
        request = ["edits", version, limits[-1], self._protocol, self._plan(trial)]
        first, costs, steps = ask(self._send, request, 3)
        if type(costs) is not list or {*map(type, costs)} - {float}:
            raise Stopped(UNREADABLE)
        self._price = max(1.0, whole(steps) / self.cost(trial) / USUAL_STEPS)
        self._spend(len(costs))
        ends = [whole(first) + bisect_left(costs, limit) for limit in (0, *limits)]
        return [range(*each) for each in zip(ends, ends[1:], strict=False)]

    def right_on(self, versions: Sequence[int], trial: Trial) -> list[int]:
        """Of a randomised learner's versions: those that seem so after a few draws."""
        for step in self._rough.get(trial[0], [trial]):
            case, given = self.cases[step[0]], self.run(versions, step)
            versions = [n for n, each in given.items() if first_wrong(case, each) is None]
        if case.sampling:  # The draws are seeded, so these edits change nothing.
            unedited = self.run([0], step)[0]
            return [each for each in versions if given[each] != unedited]
        return list(versions)

    def failures(self, version: int, likely: dict[int, int]) -> dict[int, int]:
        """Some cases that the version fails, if there are any. ``likely`` ones are tried first."""
        trials = sorted(self.whole_cases, key=lambda each: each[0] not in likely)
        ends = [0, 1, 2, 3, 4, len(trials)] if self._rough else [0, 4, 12, len(trials)]
        for stage in (trials[start:end] for start, end in zip(ends, ends[1:], strict=False)):
            given = zip(stage, self.answers([version], stage), strict=True)
            places = {n: first_wrong(self.cases[n], each) for (n, _), each in given}
            if failed := {n: place for n, place in places.items() if place is not None}:
                return failed
        return {}

    def run(self, versions: Sequence[int], trial: Trial) -> dict[int, list[Any]]:
        new = [each for each in versions if (each, trial) not in self._given]
        size = max(1, (TIMED_BATCH if self._deadline else BATCH) // self.cost(trial))
        for some in (new[start : start + size] for start in range(0, len(new), size)):
            for version, given in zip(some, self.answers(some, [trial]), strict=True):
                self._given[version, trial] = given
        return {each: self._given[each, trial] for each in versions}

    def answers(self, versions: list[int], trials: list[Trial]) -> list[list[Any]]:
        if self._deadline and len(trials) > 1:
            return [self.answers([n], [trial])[0] for n in versions for trial in trials]
        self._spend(len(versions) * sum(map(self.cost, trials)) * self._price)
        request = ["trials", versions, self._protocol, list(map(self._plan, trials))]
        given = ask(self._send, request, len(versions) * len(trials))
        for each, (_, place) in zip(given, trials * len(versions), strict=True):
            is_list = type(each) is list and 0 < len(each) <= place + 1
            if not is_list or len(each) <= place and not is_error(each[-1]):
                raise Stopped(UNREADABLE)
        return given

    def lines(self, versions: list[int]) -> list[Line]:
        return list(map(line_from, ask(self._send, ["describe", versions], len(versions))))

    def twins(self, version: int) -> list[Line]:
        """Another line on which the version's last edit could be made, if there is one."""
        (found,) = ask(self._send, ["twins", version], 1)
        return list(map(line_from, found[:1])) if type(found) is list else []

    def alone(self, version: int) -> int:
        """The version that has only this one's last edit, or 0 if there is none."""
        return whole(*ask(self._send, ["alone", version], 1))

    def to_the_end(self, number: int, most: int = 10**6) -> Trial:
        case = self.cases[number]
        return number, min(len(case.feedback), case.judged_from + most)

    def cost(self, trial: Trial) -> int:
        case = self.cases[trial[0]]
        horizon = case.arguments.get("horizon", 0)
        rounds = sum(each[0] for each in case.phases)
        if case.sampling:  # An update alone is quicker than a round.
            rounds = case.sampling.draws + len(case.sampling.history) // 8
        return START + trial[1] + rounds + (horizon if type(horizon) is int else 0)

    def _plan(self, trial: Trial) -> dict[str, Any]:
        return plan_of(self.cases[trial[0]], trial[1])

    def _spend(self, rounds: float) -> None:
        self._left -= rounds
        if (
            self._left < 0
            or self._deadline
            and time.process_time() > self._deadline + self._overtime
        ):
            raise Spent


def _rough(case: Case, draws: int) -> Case:
    """With fewer draws, each chance is allowed to be off by three standard errors."""
    (right,) = case.expected
    assert case.sampling and isinstance(right, Chances)
    error = (max(p * (1 - p) for p in right.value) / draws) ** 0.5
    expected = Chances(right.value, max(3 * error, 1.5 / draws))
    return replace(case, sampling=replace(case.sampling, draws=draws), expected=[expected])
