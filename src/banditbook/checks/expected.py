"""What counts as a right answer. Whatever the mathematics leaves free is accepted."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from banditbook.checks.answers import NUMBERS, TOLERANCE, is_broken, show, strategy_fault

# Statements allow ties within 0.0001. Twice that also covers np.isclose(..., atol=1e-4), which
# adds a relative tolerance.
NEAR_TIE = 2e-4


class Expected(ABC):
    @abstractmethod
    def accepts(self, answer: Any) -> bool: ...

    @abstractmethod
    def describe(self, digits: int) -> str: ...

    def quote(self, answer: Any, digits: int) -> str:
        """The answer, in the same form as ``describe``."""
        return show(answer, digits)

    def explain(self, answer: Any) -> str:
        """A sentence that helps to see why ``answer`` is wrong, or ""."""
        return ""

    def share(self, answer: Any) -> float:
        """How much of ``answer`` is right, from 0 to 1. It only guides the search."""
        return float(self.accepts(answer))


@dataclass
class Close(Expected):
    """A number, None, a bool or nested lists of these, up to rounding."""

    value: Any

    def accepts(self, answer: Any) -> bool:
        return _close(answer, self.value)

    def describe(self, digits: int) -> str:
        return show(self.value, digits)

    def explain(self, answer: Any) -> str:
        if answer is None:
            return "Is a return statement missing?"
        if type(self.value) is list and (size := _size(answer)) != len(self.value):
            return f"The answer should hold {len(self.value)} items, and yours holds {size}."
        return ""

    def share(self, answer: Any) -> float:
        return _share(answer, self.value)


@dataclass
class Strategy(Close):
    """One particular distribution over the arms. ``working`` helps to redo it by hand."""

    working: str = ""

    def accepts(self, answer: Any) -> bool:
        if answer == self.value:  # The usual case, and far quicker to see.
            return True
        # A mask such as np.arange(n_arms) == arm is a strategy too.
        if type(answer) is list and bool in map(type, answer):
            answer = [float(p) if type(p) is bool else p for p in answer]
        return _close(answer, self.value)

    def explain(self, answer: Any) -> str:
        return _not_a_strategy(answer, len(self.value)) or self.working


@dataclass
class Chances(Expected):
    """The mean of a randomised learner's strategies, to within what luck explains."""

    value: list[float]
    tolerance: float

    def accepts(self, answer: Any) -> bool:
        return not strategy_fault(answer, len(self.value)) and all(
            abs(p - right) <= self.tolerance for p, right in zip(answer, self.value, strict=True)
        )

    def describe(self, digits: int) -> str:
        return self.quote(self.value, digits)

    def quote(self, answer: Any, digits: int) -> str:
        is_numbers = type(answer) is list and all(type(p) is float for p in answer)
        return show([round(p, digits - 2) for p in answer] if is_numbers else answer, digits)

    def explain(self, answer: Any) -> str:
        return f"Luck can move a chance by up to {self.tolerance:g}. One of yours is further off."

    def share(self, answer: Any) -> float:
        if strategy_fault(answer, len(self.value)):
            return 0
        return 1 - max(abs(p - right) for p, right in zip(answer, self.value, strict=True))


@dataclass
class AnyOf(Expected):
    values: list[Any]

    def accepts(self, answer: Any) -> bool:
        return any(_close(answer, value) for value in self.values)

    def describe(self, digits: int) -> str:
        return " or ".join(show(value, digits) for value in self.values)


@dataclass
class AtLeast(Expected):
    """Any distribution that gives each arm at least this much."""

    least: list[float]

    def accepts(self, answer: Any) -> bool:
        return not strategy_fault(answer, len(self.least)) and all(
            p >= least - TOLERANCE for p, least in zip(answer, self.least, strict=True)
        )

    def describe(self, digits: int) -> str:
        if not any(self.least):
            return "any distribution"
        return f"probabilities of at least {show(self.least, digits)}"

    def explain(self, answer: Any) -> str:
        return _not_a_strategy(answer, len(self.least))


@dataclass
class Best(Expected):
    """``floor`` for every arm, and the rest split in any way over the arms with the top score."""

    scores: list[float]
    label: str = "scores"
    floor: float = 0.0

    def accepts(self, answer: Any) -> bool:
        if strategy_fault(answer, len(self.scores)):
            return False
        tied = max(self.scores) - NEAR_TIE
        low, high = self.floor - TOLERANCE, self.floor + TOLERANCE
        for p, score in zip(answer, self.scores, strict=True):
            if p < low or (p > high and score < tied):
                return False
        return True

    def describe(self, digits: int) -> str:
        n_arms, tied = len(self.scores), max(self.scores) - NEAR_TIE
        best = [arm for arm, score in enumerate(self.scores) if score >= tied]
        rest = 1 - n_arms * self.floor
        if len(best) == 1 or rest < TOLERANCE:
            return show([self.floor + rest * (arm == best[0]) for arm in range(n_arms)], digits)
        split = f"any split over arms {', '.join(map(str, best))}"
        return f"{show(self.floor, digits)} each, plus {split}" if self.floor else split

    def explain(self, answer: Any) -> str:
        working = f"In the last round the arms' {self.label} are {show(self.scores)}."
        return _not_a_strategy(answer, len(self.scores)) or working


@dataclass
class Parts(Expected):
    """A sequence with its own expectation for each item, such as a pair of strategies."""

    parts: list[Expected]

    def accepts(self, answer: Any) -> bool:
        return self._fits(answer) and all(map(lambda p, a: p.accepts(a), self.parts, answer))

    def describe(self, digits: int) -> str:
        return f"({', '.join(part.describe(digits) for part in self.parts)})"

    def quote(self, answer: Any, digits: int) -> str:
        shown = show(answer, digits)
        return f"({shown[1:-1]})" if self._fits(answer) else shown

    def explain(self, answer: Any) -> str:
        if not self._fits(answer):
            return f"The answer should have {len(self.parts)} parts."
        pairs = zip(self.parts, answer, strict=True)
        return next((part.explain(each) for part, each in pairs if not part.accepts(each)), "")

    def share(self, answer: Any) -> float:
        shares = map(lambda p, a: p.share(a), self.parts, answer if self._fits(answer) else [])
        return sum(shares) / len(self.parts)

    def _fits(self, answer: Any) -> bool:
        return type(answer) is list and len(answer) == len(self.parts)


@dataclass
class WithCalls(Expected):
    """An answer, and the calls that probes received on the way to it: ``[answer, calls]``."""

    answer: Expected
    calls: list[list[Any]]

    def accepts(self, answer: Any) -> bool:
        value, calls = _split(answer)
        return self.answer.accepts(value) and _close(calls, self.calls)

    def describe(self, digits: int) -> str:
        return self.answer.describe(digits) + _after(self.calls, digits)

    def quote(self, answer: Any, digits: int) -> str:
        value, calls = _split(answer)
        return self.answer.quote(value, digits) + _after(calls, digits)

    def share(self, answer: Any) -> float:
        value, calls = _split(answer)
        return (self.answer.share(value) + _share(calls, self.calls)) / 2

    def at_fault(self, answer: Any) -> tuple[Any, Expected]:
        """What to show. Calls that are right would only bury a wrong value."""
        value, calls = _split(answer)
        only_the_value = _close(calls, self.calls) and not self.answer.accepts(value)
        return (value, self.answer) if only_the_value else (answer, self)

    def explain(self, answer: Any) -> str:
        value, _ = _split(answer)
        if self.answer.accepts(value):
            return "The value is right, but the calls made to the probes are not."
        return self.answer.explain(value)


@dataclass
class Broken(Expected):
    """What some misconceptions give: an exception, nan or inf."""

    def accepts(self, answer: Any) -> bool:
        return is_broken(answer)

    def describe(self, digits: int) -> str:
        return "an error"


def _close(answer: Any, value: Any) -> bool:
    if type(value) is list:
        fits = type(answer) is list and len(answer) == len(value)
        return fits and all(map(_close, answer, value))
    if type(value) in (float, int):
        # False is not arm 0.
        is_number = type(answer) in (float, int)
        return is_number and (answer == value or abs(answer - value) <= _slack(value))
    if type(value) is bool:
        return type(answer) in NUMBERS and answer == value
    return type(answer) is type(value) and answer == value


def _share(answer: Any, value: Any) -> float:
    """Something for the right shape, a number that is near, or one out by a whole factor."""
    if _close(answer, value):
        return 1
    if type(value) is list and type(answer) is list and value:
        return 0.1 + 0.8 * sum(map(_share, answer, value)) / max(len(value), len(answer))
    if type(answer) is float and type(value) in (float, int) and not is_broken(answer):
        small, large = sorted((abs(answer), abs(value)))
        if value % 0.25 and small > large / 1000 and _close(large / small, round(large / small)):
            return 0.6
        return 0.1 + 0.3 / (1 + 5 * abs(answer - value))
    return 0


def _size(answer: Any) -> int:
    return len(answer) if type(answer) is list else 1


def _slack(value: float) -> float:
    return TOLERANCE * max(1, abs(value))


def _not_a_strategy(answer: Any, n_arms: int) -> str:
    fault = strategy_fault(answer, n_arms)
    return fault and f"A strategy holds one probability for each arm. This one does not: {fault}."


def _split(answer: Any) -> tuple[Any, Any]:
    return (answer[0], answer[1]) if type(answer) is list and len(answer) == 2 else (answer, [])


def _after(calls: Any, digits: int) -> str:
    if type(calls) is not list or not calls:
        return ""
    shown = [
        f"{show(call[0])}({show(call[1:], digits)[1:-1]})"
        for call in calls[:50]
        if type(call) is list and call
    ]
    return f" after {'; '.join(shown)}"
