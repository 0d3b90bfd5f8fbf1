"""Recorded cases: what to feed an answer, and what to expect from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from banditbook.checks.expected import Expected
from banditbook.checks.probes import Contexts, Probe, ProbeMaker
from banditbook.checks.verdict import Hint

# A protocol names the arguments of update(). All but the last are arms, drawn from strategy().
BANDIT = ["arm", "reward"]
FULL_INFORMATION = ["rewards"]
DUEL = ["first arm", "second arm", "first won"]
FUNCTION: list[str] = []
DRAWS = 2000  # Of a randomised learner, in one case.

BUILDERS: dict[str, Callable[[Any], Any]] = {
    "np.array": np.array,
    "Probe": Probe,
    "ProbeMaker": ProbeMaker,
    "Contexts": Contexts,
}


@dataclass
class Sampling:
    """How a randomised learner is measured: the arguments of ``mean_strategy``."""

    n_arms: int
    history: list[list[Any]]
    idle: list[Any] | None
    seed: int
    draws: int = DRAWS


@dataclass
class Case:
    """One learner's history, or one call of a function.

    Answer 0 is the first strategy, or the function's value. Answer i follows ``feedback[i - 1]``.
    """

    aspect: str
    arguments: dict[str, Any]  # Each one packed. They are passed by position.
    feedback: list[list[Any]]
    expected: list[Expected]
    judged_from: int = 0  # Earlier answers belong to another aspect.
    # A long run has no feedback: the learner plays [rounds, rewards] phases, and answers once.
    phases: list[list[Any]] = field(default_factory=list)
    story: str = ""
    sampling: Sampling | None = None  # Then too it answers once, with its mean strategy.

    @property
    def answers_once(self) -> bool:
        return bool(self.phases or self.sampling)


@dataclass
class Departure:
    """In this case a misconception is right before answer ``start``, then goes on like this."""

    case: int
    start: int
    expected: list[Expected]


@dataclass
class Suspect:
    hint: Hint
    departures: list[Departure]
    is_broad: bool = False  # It fits many codings, so any other that fits comes first.


@dataclass
class Suite:
    """All the cases of one problem."""

    name: str
    protocol: list[str]
    weights: dict[str, float]
    cases: list[Case]
    suspects: Callable[[], list[Suspect]]  # Worked out only if an answer is wrong.
    # For each section that a hint may name, the words for it in the course's own book.
    readings: dict[str, str] = field(default_factory=dict)
    small: Callable[[], list[Case]] = list  # With few arms, few rounds and round numbers.


def pack(argument: Any) -> Any:
    """An argument as JSON data, from which ``unpack`` makes a fresh one for each use."""
    if isinstance(argument, np.ndarray):
        return {"np.array": argument.tolist()}
    if isinstance(argument, Probe | ProbeMaker | Contexts):
        return {type(argument).__name__: argument.script}
    if isinstance(argument, list | tuple):
        return [pack(each) for each in argument]
    return argument.item() if isinstance(argument, np.generic) else argument


def unpack(packed: Any) -> Any:
    if type(packed) is dict:
        ((builder, data),) = packed.items()
        return BUILDERS[builder](data)
    return [unpack(each) for each in packed] if type(packed) is list else packed


def split_contexts(packed: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Contexts]]:
    """A case's arguments for ``__init__``, still packed, and what ``strategy`` is shown."""
    shown = {n: unpack(x) for n, x in packed.items() if type(x) is dict and "Contexts" in x}
    return {name: each for name, each in packed.items() if name not in shown}, shown


def as_python(packed: Any) -> str:
    if type(packed) is dict:
        ((builder, data),) = packed.items()
        return f"{builder}({data})"
    return f"[{', '.join(map(as_python, packed))}]" if type(packed) is list else repr(packed)
