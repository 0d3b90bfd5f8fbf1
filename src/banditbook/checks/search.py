"""Finding the faulty line, by looking for one or two small edits that make an answer right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from banditbook.checks.asking import Send, faults_in
from banditbook.checks.cases import Suite
from banditbook.checks.diagnosis import matching_hint
from banditbook.checks.expected import Chances
from banditbook.checks.progress import Progress, Step
from banditbook.checks.trials import Spent, Trial, Trials
from banditbook.checks.verdict import Hint, Line

ROUNDS = 130_000  # For the whole search.
ROUNDS_FOR_A_LINE = 25_000  # If there is a hint already.
ROUNDS_FOR_PROGRESS = 15_000  # If the single edits used up the rest.
TIERS = (2, 3, 5)  # Edits below each cost are tried before any others.
TIERS_WITH_A_HINT = (1.06, 1.25, 1.5, 1.7, 2, 2.3, 3, 3.05, 5)  # It ends sooner, with fewer lines.
MOST_LINES = 3
MAKING_UP = {"place", "one", "step", "total", "missing"}  # These often undo a slip made elsewhere.
# Which helpful edit is followed, and with which tier of second edits, in order.
SECOND_EDITS = [(0, 0), (1, 0), (0, 1), (2, 0), (3, 0), (4, 0), (5, 0), (0, 2), (1, 1), (2, 1)]


@dataclass(frozen=True)
class Repair:
    version: int  # The driver's number for the repaired answer.
    lines: list[Line]  # One for each edit.


class Search:
    def __init__(self, suite: Suite, send: Send, seconds: float | None = None) -> None:
        """``seconds`` cuts it short, and is for a check that gives no marks."""
        self._suite, self._cases = suite, suite.cases
        self._trials = Trials(suite, send, seconds)
        self.steps: list[Step] = []  # If no single edit mends the answer: those that help.
        self._half_way = 0

    def repairs(self, answers: list[list[Any]], has_hint: bool) -> list[Repair]:
        """Each is on other lines, and passes every case. The likeliest comes first."""
        trials, wrong = self._trials, faults_in(self._cases, answers)
        trials.allow(ROUNDS_FOR_A_LINE if has_hint else ROUNDS)
        first, progress = self._first_trial(wrong, answers), Progress(self._suite, trials, answers)
        found: list[Repair] = []
        tiers: list[range] = []
        try:
            tiers = trials.edits(0, first, TIERS_WITH_A_HINT if has_hint else TIERS)
            for version in self._passing(tiers, first, wrong):
                found.append(Repair(version, trials.lines([version])))
            if not (found or has_hint):
                self.steps = progress.steps(tiers, first)
                found += self._two_edits()
        except Spent:
            if tiers and not (found or has_hint or self.steps):
                trials.allow(ROUNDS_FOR_PROGRESS, overtime=True)
                with suppress(Spent):
                    self.steps = progress.steps(tiers[:1], first)
        return sorted(found, key=lambda each: each.lines[0].kind in MAKING_UP)

    def twins(self, version: int) -> list[Line]:
        return self._trials.twins(version)

    def hints_for(self, repair: Repair) -> list[Hint]:
        """Each of two slips, if it is a known one once the other is mended.

        One match alone proves nothing: the first edit may itself have made that mistake.
        """
        self._trials.allow(ROUNDS, overtime=True)
        other = self._trials.alone(repair.version)
        with suppress(Spent):
            halves = [other, self._half_way] if other else []
            hints = {matching_hint(self._suite, self._everything(each)): 0 for each in halves}
            return [each for each in hints if each and len(hints) == 2 and None not in hints]
        return []

    def _passing(
        self, tiers: Sequence[Sequence[int]], first: Trial, wrong: dict[int, int]
    ) -> Iterator[int]:
        """Whichever case one edit fails is then put to all the rest."""
        trials, hurdles = self._trials, [first]
        if trials.cost(first) > 30:  # Most edits spoil a case that is far shorter.
            hurdles += [each for each in trials.replays if trials.cost(each) <= 15][-1:]
        lines: list[Line] = []
        for tier in tiers:
            alive: Sequence[int] = tier
            for trial in sorted(hurdles, key=trials.cost):
                alive = trials.right_on(alive, trial)
            while alive and len(lines) < MOST_LINES:
                best, *alive = alive
                if failed := trials.failures(best, wrong):
                    hurdles.append(min(failed.items(), key=trials.cost))
                    alive = trials.right_on(alive, hurdles[-1])
                    continue
                yield best
                line, *others = trials.lines([best, *alive])
                lines.append(line)
                alive = [n for n, each in zip(alive, others, strict=True) if each[:3] != line[:3]]
            if lines:
                return

    def _two_edits(self) -> list[Repair]:
        """Goes on from the single edits that help most."""
        for place, tier in SECOND_EDITS:
            if place >= len(self.steps):
                continue
            half_way = self._half_way = self.steps[place].version
            if still := self._trials.failures(half_way, {}):
                first = self._first_trial(still)
                tiers = self._trials.edits(half_way, first, TIERS[: tier + 1])
                for version in self._passing(tiers[-1:], first, still):
                    return [Repair(version, self._trials.lines([half_way, version]))]
        return []

    def _everything(self, version: int) -> list[list[Any]]:
        return self._trials.answers([version], sorted(self._trials.whole_cases))

    def _first_trial(self, wrong: dict[int, int], answers: Sequence[list[Any]] = ()) -> Trial:
        """The shortest, but with one arm too much is right by chance."""

        def rank(trial: Trial) -> tuple[bool, float, int]:
            case, cost = self._cases[trial[0]], float(self._trials.cost(trial))
            if answers and isinstance(right := case.expected[0], Chances):
                cost += 10**4 * right.share(answers[trial[0]][0])  # A wide miss shows in few draws.
            return case.arguments.get("n_arms") == 1, cost, len(str(case.arguments))

        return min(wrong.items(), key=rank)
