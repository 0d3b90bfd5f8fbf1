"""Running one learner or function on one case."""

import random
import traceback
from collections.abc import Callable
from typing import Any

from banditbook.checks.answers import is_error, plain, show, strategy_fault
from banditbook.checks.cases import BANDIT, DUEL, FUNCTION, split_contexts, unpack
from banditbook.checks.probes import Probe, ProbeMaker

NO_INIT = "Your class has no __init__. Check its spelling: it has two underscores on each side."
# Told of every exception in an answer. The grader asks whether its machine was the cause.
WITNESSES: list[Callable[[BaseException], None]] = []
ENDLESS = "This loop does not end. What in its body should make it stop?"


class Endless(BaseException):
    """Not an Exception, so that the answer's own ``except Exception`` lets it through."""


def witness(error: BaseException) -> None:
    for each in WITNESSES:
        each(error)


class Player:
    def __init__(
        self, subject: Any, protocol: list[str], arguments: dict[str, Any], is_trial: bool = False
    ) -> None:
        """A trial is of code that we have edited, whose errors are of no interest."""
        self.subject, self.protocol, self.is_trial = subject, protocol, is_trial
        arguments, self.contexts = split_contexts(arguments)
        self.arguments = {name: unpack(packed) for name, packed in arguments.items()}
        self.probes = _probes_among(self.arguments)
        self.updates = 0
        self.learner: Any = None  # Or what a function returned.
        self.failure: dict[str, str] | None = None
        self.exception: BaseException | None = None  # The latest.

    def tell(self, feedback: list[Any] | None) -> None:
        """Make the learner, given None, or update it."""
        try:
            if feedback is None:
                self.learner = self.subject(*self.arguments.values())
            else:
                self.updates += 1
                self.learner.update(*map(unpack, feedback))
        except (Exception, SystemExit, Endless) as error:
            self.failure, self.exception = self._error(error), error
            if feedback is None and _lacks_init(self.subject):
                self.failure["error"] += f"\n{NO_INIT}"

    def ask(self) -> Any:
        """The strategy, or a function's value. With probes: [that, the calls they received]."""
        value = self._value()
        if not self.probes or is_error(value):
            return value
        return [value, [call for name, each in self.probes.items() for call in each.calls(name)]]

    def answer(self, feedback: list[Any] | None) -> Any:
        self.tell(feedback)
        return self.ask()

    def long_run(self, phases: list[list[Any]]) -> Any:
        """The last strategy, after the learner has drawn its own arms through all the phases."""
        rng = random.Random(0)
        schedule = [rewards for rounds, rewards in phases for _ in range(rounds)]
        self.tell(None)
        strategy = self._value()
        for t, rewards in enumerate(schedule, start=1):
            if fault := self.fault(strategy, len(rewards)):
                return {"error": f"In round {t}: {fault}"}
            arms = draw_arms(self.protocol, strategy, rng)
            if self.protocol == DUEL:
                outcome: Any = float(rng.random() < rewards[arms[0]][arms[1]])
            else:
                outcome = rewards[arms[0]] if arms else {"np.array": rewards}
            self.tell([*arms, outcome])
            strategy = self._value()
        return strategy

    def _value(self) -> Any:
        if self.failure:
            return self.failure
        try:
            if self.protocol == FUNCTION:
                return plain(self.learner)
            shown = self.contexts and [each.after(self.updates) for each in self.contexts.values()]
            return plain(self.learner.strategy(*shown))
        except (Exception, SystemExit, Endless) as error:
            self.exception = error
            return self._error(error)

    def _error(self, error: BaseException) -> dict[str, str]:
        return {"error": "An error." if self.is_trial else located(error)}

    def fault(self, strategy: Any, n_arms: int) -> str:
        """Why this cannot be played, or "" if it can."""
        if is_error(strategy):
            return strategy["error"]
        is_pair = self.protocol == DUEL and type(strategy) is list and len(strategy) == 2
        if self.protocol == DUEL and not is_pair:
            return f"strategy() returned {show(strategy)}, which is not a pair."
        for each in strategy if is_pair else [strategy]:
            if fault := strategy_fault(each, n_arms):
                return f"strategy() returned {show(strategy)}, and {fault}."
        return ""


def draw_arms(protocol: list[str], strategy: Any, rng: random.Random) -> list[int]:
    strategies = [strategy] if protocol == BANDIT else strategy if protocol == DUEL else []
    return [rng.choices(range(len(each)), each)[0] for each in strategies]


def _probes_among(arguments: dict[str, Any]) -> dict[str, Probe | ProbeMaker]:
    """By name, such as "learner", or "learners[1]" for one of a list."""
    named = dict(arguments)
    for name, value in arguments.items():
        if type(value) is list and Probe in map(type, value):
            named |= {f"{name}[{place}]": each for place, each in enumerate(value)}
    return {name: each for name, each in named.items() if isinstance(each, Probe | ProbeMaker)}


def _lacks_init(subject: Any) -> bool:
    return isinstance(subject, type) and not any(
        "__init__" in vars(each) for each in subject.__mro__[:-1]
    )


def located(error: BaseException) -> str:
    """The exception, under the last of the student's own lines that led to it."""
    witness(error)
    message = "".join(traceback.format_exception_only(error)).strip()
    message = ENDLESS if isinstance(error, Endless) else message
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("banditbook")
    ]
    # The first frame outside the kit is the student's. Libraries' frames have other globals.
    own = [(frame, line) for frame, line in frames if frame.f_globals is frames[0][0].f_globals]
    if not own:
        return message
    (place,) = traceback.StackSummary.extract(iter(own[-1:]))
    # Comprehensions and lambdas have names such as <listcomp>, which would only puzzle.
    where = f"In {place.name}, line" if place.name.isidentifier() else "Line"
    return f"{where} {place.lineno}:\n    {place.line}\n{message}"
