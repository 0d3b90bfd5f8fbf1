"""When no single edit mends an answer: which edits get it part of the way?"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from banditbook.checks.answers import is_broken, is_error
from banditbook.checks.asking import faults_in, first_wrong
from banditbook.checks.cases import Suite
from banditbook.checks.expected import Expected
from banditbook.checks.trials import Trial, Trials
from banditbook.checks.verdict import Line

PROBES = 5  # Failing cases, on which the edits are sifted.
SIFTED = 240  # Edits that meet the third of them. Half as many meet each later one.
FINALISTS = 8
ROUNDS_FOR_A_FINALIST = 700
KNOWN = 1  # More merit for each case, while what is left looks like one known mistake.
TRUST = (1, 0.8, 0.6)  # By tier. Among thousands of unlikely edits, some help by chance.


@dataclass(frozen=True)
class Step:
    """An edit that helps, and how many cases it turns right and wrong."""

    version: int
    line: Line
    is_likely: bool
    mended: int
    spoilt: int  # Those that only go wrong sooner count too.


class Progress:
    def __init__(self, suite: Suite, trials: Trials, answers: list[list[Any]]) -> None:
        self._suite, self._trials, self._answers = suite, trials, answers

    @cached_property
    def _suspects(self) -> list[dict[int, list[Expected]]]:
        """For each misconception, its answers in the cases that it fails."""
        cases = self._suite.cases
        return [
            {d.case: cases[d.case].expected[: d.start] + d.expected for d in each.departures}
            for each in self._suite.suspects()
            if not each.is_broad
        ]

    def steps(self, tiers: Sequence[range], first: Trial) -> list[Step]:
        """The most promising comes first."""
        trials = self._trials
        finalists = self._sifted(tiers, first)
        cases = [trials.to_the_end(n, 12) for n, _ in trials.replays]
        cases = cases[:: 1 + sum(map(trials.cost, cases)) // ROUNDS_FOR_A_FINALIST]
        ends = [end + 1 for _, end in cases]
        before = self._reached(cases, [self._answers[n][: end + 1] for n, end in cases])
        steps = []
        for version, line in finalists:
            after = self._reached(cases, trials.answers([version], cases))
            mended = sum(b < a == end for b, a, end in zip(before, after, ends, strict=True))
            spoilt = sum(a < b for b, a in zip(before, after, strict=True))
            steps.append(Step(version, line, version in tiers[0], mended, spoilt))
        return sorted(steps, key=lambda each: each.spoilt > each.mended / 2)

    def _reached(self, cases: list[Trial], answers: list[list[Any]]) -> list[int]:
        """In each case, how many answers come before the first wrong one."""
        pairs = zip(cases, answers, strict=True)
        places = ((first_wrong(self._suite.cases[n], given), end) for (n, end), given in pairs)
        return [end + 1 if place is None else place for place, end in places]

    def _sifted(self, tiers: Sequence[range], first: Trial) -> list[tuple[int, Line]]:
        """Fewer are kept after each case. Of those that behave alike, the likeliest are."""
        trials, wrong = self._trials, faults_in(self._suite.cases, self._answers)
        short = [trials.to_the_end(n, 10) for n, _ in trials.replays]
        failed, passed = ([t for t in short if (t[0] in wrong) == side] for side in (True, False))
        probes = [first, *failed[:: -max(1, len(failed) // PROBES)][:PROBES], *passed[2:20:9]]
        trust = {n: weight for tier, weight in zip(tiers, TRUST, strict=False) for n in tier}
        merits, conduct = dict.fromkeys(trust, 0.0), defaultdict[int, str](str)
        # For each edit, the misconceptions that it has behaved like in every case so far.
        likes = dict.fromkeys(trust, frozenset(range(len(self._suspects))))
        for place, probe in enumerate(probes):
            to_beat, _ = self._judged(probe, self._answers[probe[0]][: probe[1] + 1])
            judged: dict[str, tuple[float, set[int]]] = {}  # Most edits behave like some other.
            for version, given in trials.run(list(merits), probe).items():
                if (told := str(given)) not in judged:
                    judged[told] = self._judged(probe, given)
                merit, like = judged[told]
                likes[version] &= like
                merits[version] += (merit - to_beat) * trust[version]
                conduct[version] += told
                if is_error(given[-1]) and merits[version] <= 0:
                    del merits[version]
            if not place and len(probes) > 1:
                # One choice of an arm says too little to rule out a likely edit.
                merits = {n: m for n, m in merits.items() if m > 0 or m == 0 and n in tiers[0]}
                continue
            ranked = sorted(
                merits, key=lambda n: (-round(merits[n] + KNOWN * place * bool(likes[n]), 6), n)
            )
            kept = _at_most(8, ranked, conduct)[: max(SIFTED >> place, 40)]
            merits = {n: merits[n] for n in kept}
        best = [version for version, merit in merits.items() if merit > 0]
        lines = dict(zip(best, trials.lines(best), strict=True))
        best = _at_most(1, best, {n: (conduct[n], lines[n][:3]) for n in best})
        return [(n, lines[n]) for n in _at_most(2, best, conduct)[:FINALISTS]]

    def _judged(self, trial: Trial, given: list[Any]) -> tuple[float, set[int]]:
        """The answers' merit, and the misconceptions that give them too.

        A pass is best, then a known mistake, and then going wrong late and by little.
        """
        number, case = trial[0], self._suite.cases[trial[0]]
        place = first_wrong(case, given)
        if place is not None and is_broken(given[place]):
            return (place + (not is_error(given[place])) / 10) / (trial[1] + 1), set()
        like = {
            n
            for n, each in enumerate(self._suspects)
            if (_accepted(each[number], given) if number in each else place is None)
        }
        if place is None or like:
            return 3 if place is None else 2, like
        return (place + 0.2 + 0.8 * case.expected[place].share(given[place])) / (trial[1] + 1), like


def _accepted(expected: list[Expected], given: list[Any]) -> bool:
    return all(each.accepts(answer) for each, answer in zip(expected, given, strict=False))


def _at_most(most: int, versions: list[int], keys: dict[int, Any]) -> list[int]:
    """The first few of those that share a key."""
    seen, kept = Counter[Any](), []
    for each in versions:
        seen[keys[each]] += 1
        if seen[keys[each]] <= most:
            kept.append(each)
    return kept
