"""Finding the faulty line, by looking for one or two small edits that make an answer right."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from banditbook.checks.answers import is_broken, is_error
from banditbook.checks.asking import Send, faults_in, first_wrong
from banditbook.checks.cases import Suite
from banditbook.checks.diagnosis import matching_hint
from banditbook.checks.expected import Chances, Expected
from banditbook.checks.trials import Spent, Trial, Trials
from banditbook.checks.verdict import Hint, Line

ROUNDS = 130_000  # For the whole search.
ROUNDS_FOR_A_LINE = 25_000  # If there is a hint already.
ROUNDS_FOR_PROGRESS, ROUNDS_FOR_ONE_EDIT = 10_000, 700  # If no edit is enough.
TIERS = (2, 3, 5)  # Edits below each cost are tried before any others.
TIERS_WITH_A_HINT = (1.06, 1.25, 1.5, 1.7, 2, 2.3, 3, 3.05, 5)  # It ends sooner, with fewer lines.
MOST_LINES = 3
MAKING_UP = {"place", "one", "step", "total", "missing"}  # These often undo a slip made elsewhere.
HALF_WAY_TRIED = 240  # Edits that may mend one slip of two, and are put to more cases.
FOLLOWED = 6  # Of these.
# Which of them is followed, and with which tier of second edits, in order.
SECOND_EDITS = [(0, 0), (1, 0), (0, 1), (2, 0), (3, 0), (4, 0), (5, 0), (0, 2), (1, 1), (2, 1)]
PROBES = 5


@dataclass(frozen=True)
class Repair:
    version: int  # The driver's number for the repaired answer.
    lines: list[Line]  # One for each edit.


@dataclass(frozen=True)
class Progress:
    """What an edit does that does not mend the whole answer."""

    line: Line
    better: int  # Cases that now go wrong later, or not at all.
    worse: int
    is_apt: bool  # Most cases passed already, and it changes most of those that did not.
    is_known: bool  # What is still wrong is a declared misconception.


class Search:
    def __init__(self, suite: Suite, send: Send, seconds: float | None = None) -> None:
        """``seconds`` cuts it short, and is for a check that gives no marks."""
        self._suite, self._cases = suite, suite.cases
        self._trials = Trials(suite, send, seconds)
        self._helpful: list[int] = []  # Single edits that do some good, the most first.
        self._half_way = 0
        self._first: Trial = (0, 0)
        self._tiers: list[range] = []

    def repairs(self, answers: list[list[Any]], has_hint: bool) -> list[Repair]:
        """Each is on other lines, and passes every case. The likeliest comes first."""
        self._trials.allow(ROUNDS_FOR_A_LINE if has_hint else ROUNDS, overtime=0)
        found: list[Repair] = []
        with suppress(Spent):
            wrong = faults_in(self._cases, answers)
            first = self._first = self._first_trial(wrong, answers)
            tiers = self._tiers = self._trials.edits(
                0, first, TIERS_WITH_A_HINT if has_hint else TIERS
            )
            for version in self._passing(tiers, first, wrong):
                found.append(Repair(version, self._trials.lines([version])))
            if not (found or has_hint):
                self._find_helpful(tiers, first, answers)
                found += self._two_edits()
        return sorted(found, key=lambda each: each.lines[0].kind in MAKING_UP)

    def twins(self, version: int) -> list[Line]:
        return self._trials.twins(version)

    def is_late(self) -> bool:
        """Whether a check that gives no marks has used all its time."""
        return self._trials.is_late()

    def hints_for(self, repair: Repair) -> list[Hint]:
        """Each of two slips, if it is a known one once the other is mended.

        One match alone proves nothing: the first edit may itself have made that mistake.
        """
        self._trials.allow(ROUNDS)
        other = self._trials.alone(repair.version)
        with suppress(Spent):
            halves = [other, self._half_way] if other else []
            hints = {matching_hint(self._suite, self._everything(each)): 0 for each in halves}
            return [each for each in hints if each and len(hints) == 2 and None not in hints]
        return []

    def half_mended(self, answers: list[list[Any]]) -> list[Progress]:
        """After a search that found no repair: what its most helpful edits do to the cases.

        So does taking away a cap or a rounding, which may be one fault of two and help nowhere.
        """
        trials, found = self._trials, []
        if self._tiers and not self._helpful:  # It may have run out before it came to them.
            trials.allow(ROUNDS_FOR_PROGRESS)
            with suppress(Spent):
                self._find_helpful(self._tiers[:1], self._first, answers)
        trials.allow(ROUNDS_FOR_PROGRESS)
        cases = [trials.to_the_end(n, 12) for n, _ in trials.replays]
        cases = cases[:: 1 + sum(map(trials.cost, cases)) // ROUNDS_FOR_ONE_EDIT]
        likeliest = list(chain(*self._tiers))[:100]
        lines = zip(likeliest, trials.lines(likeliest), strict=True)
        limits = [version for version, line in lines if line.kind == "limit"][:3]
        with suppress(Spent):
            for version in dict.fromkeys([*limits, *self._helpful[:FOLLOWED]]):
                given = dict(zip(cases, trials.answers([version], cases), strict=True))
                if version in limits:  # It may show only in a long run.
                    given[self._first] = trials.run([version], self._first)[version]
                found.append(self._progress(version, given, answers))
        return found

    def _progress(
        self, version: int, given: dict[Trial, list[Any]], answers: list[list[Any]]
    ) -> Progress:
        better = worse = failed = changed = 0
        for (number, end), new in given.items():
            old = answers[number][: end + 1]
            places = (first_wrong(self._cases[number], each) for each in (old, new))
            before, after = (end + 1 if each is None else each for each in places)
            better, worse = better + (after > before), worse + (after < before)
            if before <= end:
                failed, changed = failed + 1, changed + (str(new) != str(old))
        is_known = changed > 0 and all(self._merit(*each) >= 2 for each in given.items())
        (line,) = self._trials.lines([version])
        is_apt = 0 < failed <= min(2 * changed, len(given) / 2)
        return Progress(line, better, worse, is_apt, is_known)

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
            if place >= len(self._helpful):
                continue
            half_way = self._half_way = self._helpful[place]
            if still := self._trials.failures(half_way, {}):
                first = self._first_trial(still)
                tiers = self._trials.edits(half_way, first, TIERS[: tier + 1])
                for version in self._passing(tiers[-1:], first, still):
                    return [Repair(version, self._trials.lines([half_way, version]))]
        return []

    def _find_helpful(self, edits: list[range], first: Trial, answers: list[list[Any]]) -> None:
        """Fewer are kept after each case. Of those that behave alike, the likeliest are."""
        trials, wrong = self._trials, faults_in(self._cases, answers)
        short = [trials.to_the_end(n, 10) for n, _ in trials.replays]
        failed, passed = ([t for t in short if (t[0] in wrong) == side] for side in (True, False))
        probes = [first, *failed[:: -max(1, len(failed) // PROBES)][:PROBES], *passed[2:20:9]]
        merits, conduct = dict.fromkeys(chain(*edits), 0.0), defaultdict[int, str](str)
        for place, probe in enumerate(probes):
            to_beat = self._merit(probe, answers[probe[0]][: probe[1] + 1])
            for version, given in trials.run(list(merits), probe).items():
                merits[version] += self._merit(probe, given) - to_beat
                conduct[version] += str(given)
                if is_error(given[-1]) and merits[version] <= 0:
                    del merits[version]
            if (
                not place and len(probes) > 1
            ):  # One choice of an arm says too little to rule out a likely edit.
                merits = {n: m for n, m in merits.items() if m > 0 or m == 0 and n in edits[0]}
                continue
            is_last, alike = place == len(probes) - 1, Counter[str]()
            best = []
            for version in sorted(merits, key=lambda n: (-round(merits[n], 6), n)):
                alike[conduct[version]] += 1
                best += [version] if alike[conduct[version]] <= (1 if is_last else 8) else []
            merits = {n: merits[n] for n in best[: max(HALF_WAY_TRIED >> place, 30)]}
            self._helpful = [version for version, merit in merits.items() if merit > 0]

    def _merit(self, trial: Trial, given: list[Any]) -> float:
        """A pass is best, then a known mistake, and then going wrong late and by little."""
        number, case = trial[0], self._cases[trial[0]]
        place = first_wrong(case, given)
        if place is None:
            return 3
        if is_broken(given[place]):
            return (place + (not is_error(given[place])) / 10) / (trial[1] + 1)
        for expected in self._known[number]:
            if all(e.accepts(answer) for e, answer in zip(expected, given, strict=False)):
                return 2
        return (place + 0.2 + 0.8 * case.expected[place].share(given[place])) / (trial[1] + 1)

    @cached_property
    def _known(self) -> dict[int, list[list[Expected]]]:
        """For each case, what the misconceptions answer."""
        known = defaultdict(list)
        for each in (d for s in self._suite.suspects() if not s.is_broad for d in s.departures):
            known[each.case].append(self._cases[each.case].expected[: each.start] + each.expected)
        return known

    def _everything(self, version: int) -> list[list[Any]]:
        return self._trials.answers([version], sorted(self._trials.whole_cases))

    def _first_trial(self, wrong: dict[int, int], answers: Sequence[list[Any]] = ()) -> Trial:
        """The shortest, but with one arm too much is right by chance."""

        def rank(trial: Trial) -> tuple[bool, float]:
            case, cost = self._cases[trial[0]], float(self._trials.cost(trial))
            if answers and isinstance(right := case.expected[0], Chances):
                cost += 10**4 * right.share(answers[trial[0]][0])  # A wide miss shows in few draws.
            return case.arguments.get("n_arms") == 1, cost

        return min(wrong.items(), key=rank)
