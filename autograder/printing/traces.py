"""Short histories of a problem's reference, and whether one makes a fair quiz."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import MISSES_THE_POINT, Draws, History, Problem, World, variant
from banditbook.checks.answers import is_broken
from banditbook.checks.cases import BANDIT, DUEL, pack, unpack
from banditbook.checks.expected import AnyOf, Best
from banditbook.checks.player import Player

MOST_ARMS, MOST_ROUNDS = 3, 12
LABORIOUS_ROUNDS = 4  # With contexts or inner learners, each round is much more work.
STEPS, LEAST_STEPS = 4, 2  # Rounds whose answer depends on the feedback.
CLEAR = 0.03  # Numbers that differ by this much still differ when worked to three decimals.
NUDGE = 0.02


@dataclass
class Trace:
    """Answer 0 is the first strategy, and answer i follows ``feedback[i - 1]``."""

    problem: Problem
    arguments: dict[str, Any]  # Packed, as the feedback is.
    feedback: list[list[Any]] = field(default_factory=list)
    strategies: list[Any] = field(default_factory=list)
    calls: list[list[Any]] = field(default_factory=list)  # What the probes had just been told.

    @property
    def n_arms(self) -> int:
        return np.shape(self.strategies[0])[-1]

    @property
    def is_certain(self) -> bool:
        """Whether the learner chooses its arms without chance, so that they are the answer."""
        draws_arms = self.problem.protocol in (BANDIT, DUEL)
        return draws_arms and bool(np.isin(self.strategies, (0, 1)).all())

    def scripts(self, kind: str) -> dict[str, list[Any]]:
        """Those of the arguments that are of a kind such as "Probe", alone or in a list."""
        named = dict(self.arguments)
        for name, value in self.arguments.items():
            if type(value) is list:
                named |= {f"{name}[{place}]": each for place, each in enumerate(value)}
        return {name: x[kind] for name, x in named.items() if type(x) is dict and kind in x}

    def player(self, subject: Any = None) -> Player:
        subject = subject or self.problem.reference
        return Player(subject, self.problem.protocol, self.arguments, is_trial=True)

    def feedback_with(self, place: int, outcome: Any) -> list[list[Any]]:
        changed = [*self.feedback[place][:-1], outcome]
        return [*self.feedback[:place], changed, *self.feedback[place + 1 :]]

    def moves(self, feedback: list[list[Any]], subject: Any = None) -> Iterator[float]:
        """How far each answer moves, with other feedback or another learner."""
        player = self.player(subject)
        pairs = zip([None, *feedback], self.strategies, self.calls, strict=True)
        return (_apart(_answer(player, told), own) for told, *own in pairs)

    def changes(self, feedback: list[list[Any]], subject: Any = None) -> bool:
        return any(each > CLEAR for each in self.moves(feedback, subject))


def without_luck(problem: Problem) -> Problem:
    """A learner that samples is traced by its exact chances, if it can give them."""
    if isinstance(problem.reference, type) and hasattr(problem.reference, "chances"):
        exact = variant(problem.reference, strategy=problem.reference.chances)
        return replace(problem, reference=exact, misconceptions=[], accept=None)
    return problem


def candidates(problem: Problem, rewards: list[float], rng: Random) -> Iterator[Trace | None]:
    """Endless tries, each a trace that is worth working or None. The arguments come from the
    problem's own generators, so they are of a kind that its learner expects."""
    has_chances = hasattr(problem.reference, "chances")
    found = Counter[str]()
    while True:
        plans = [plan for aspect in problem.aspects for plan in aspect.cases(rng)]
        rng.shuffle(plans)
        yield None
        for plan in plans:
            if isinstance(plan, History):
                # A problem's own worlds may aim at near ties, and so be nearly all wasted here.
                is_futile = found["varied"] > 10 * (found["own"] + 1)
                arguments, worlds = plan.arguments, {} if is_futile else {"own": plan.world}
            elif isinstance(plan, Draws) and has_chances and "n_arms" in plan.arguments:
                # Exact chances take an integral, which is short only for two arms.
                arguments, worlds = plan.arguments | {"n_arms": 2}, {}
            else:
                continue
            if _is_handy(arguments):
                worlds |= {"varied": _varied(problem, rewards, rng)} if rewards else {}
                for kind, world in worlds.items():
                    trace = _played(problem, arguments, world, rng)
                    found[kind] += trace is not None
                    yield trace


def deciding_rounds(trace: Trace) -> list[int]:
    """Where the opposite feedback, in that round alone, would change an answer."""
    return [
        place
        for place, (*_, told) in enumerate(trace.feedback)
        if trace.changes(trace.feedback_with(place, _opposite(told)))
    ]


def is_clear_cut(trace: Trace) -> bool:
    """Whether a little rounding leaves every answer as it is: no near tie, and no huge weight."""
    for place, (*_, told) in enumerate(trace.feedback):
        for nudged in _nudged(told):
            moved = max(trace.moves(trace.feedback_with(place, nudged)))
            if 2 * NUDGE < moved < np.inf:  # Some learners take only 0 or 1.
                return False
    return True


def mistakes_caught(trace: Trace) -> tuple[int, int]:
    """How many of the problem's misconceptions give other answers: grave ones, and all."""
    caught = [
        each.central or (each.keeps or 100) <= MISSES_THE_POINT
        for each in trace.problem.misconceptions
        if trace.changes(trace.feedback, each.model)
    ]
    return sum(caught), len(caught)


def numbers_in(value: Any) -> list[float]:
    if not isinstance(value, (dict, list)):
        return [value] if isinstance(value, (int, float)) else []
    found: list[float] = []
    for part in value.values() if isinstance(value, dict) else value:
        found += [part] if type(part) is float else numbers_in(part)
    return found


def _varied(problem: Problem, rewards: list[float], rng: Random) -> World:
    """A problem's own worlds may be few. In this one each arm pays low, high or anything."""
    low, high = rewards[:3], rewards[-3:]
    kinds = [rng.choice([low, high, rewards]) for _ in range(MOST_ARMS)]
    is_bandit = problem.protocol == BANDIT
    return lambda t, learner, *arms: rng.choice(kinds[arms[0]] if is_bandit else rewards)


def _is_handy(arguments: dict[str, Any]) -> bool:
    packed = [pack(each) for each in arguments.values()]
    contexts = [each["Contexts"] for each in packed if type(each) is dict and "Contexts" in each]
    return (
        # Contexts must vary, and nobody inverts a 3 × 3 matrix in each round.
        all(len(each) > 1 and np.shape(each[0])[-1] <= 2 for each in contexts)
        and all(abs(x) <= 1000 and abs(round(x, 2) - x) < 1e-9 for x in set(numbers_in(packed)))
        # A rate of 0 switches off the very thing that is being examined.
        and not any(type(each) is float and each == 0 for each in packed)
    )


def _played(problem: Problem, arguments: dict[str, Any], world: World, rng: Random) -> Trace | None:
    trace = Trace(problem, {name: pack(value) for name, value in arguments.items()})
    # The mirror is told the opposite. Where it agrees, the round needed no look at the feedback.
    player, mirror = trace.player(), trace.player()
    is_laborious = trace.scripts("Contexts") or trace.scripts("Probe")
    last, steps = LABORIOUS_ROUNDS if is_laborious else MOST_ROUNDS, 0
    most_arms = 2 if len(trace.scripts("Probe")) > 1 else MOST_ARMS  # Each has its own columns.
    told = opposite = None
    for t in range(1, last + 1):
        answer = strategy, calls = _answer(player, told)
        if is_broken(strategy) and player.exception and t == 1:
            raise player.exception
        if is_broken(strategy) or _is_tied(problem, player):
            return None
        trace.strategies.append(strategy)
        trace.calls.append(calls)
        if not 2 <= trace.n_arms <= most_arms:
            return None
        mirrored = _answer(mirror, opposite)
        steps += _apart(mirrored, answer) > CLEAR
        if steps == STEPS or t == last:
            break
        arms = _any_arms(problem, strategy, rng)
        try:
            outcome = np.round(np.asarray(world(t, player.learner, *arms), float), 1)
        except (IndexError, StopIteration):  # Its script was written for a shorter history.
            return None
        told = [*arms, pack(outcome[()] + 0)]
        opposite = [*_mirrored_arms(arms, mirrored[0]), _opposite(told[-1])]
        trace.feedback.append(told)
    return trace if steps >= LEAST_STEPS and not _is_dull(trace) else None


def _answer(player: Player, told: list[Any] | None) -> list[Any]:
    answer = player.answer(told)
    return answer if player.probes and not is_broken(answer) else [answer, []]


def _apart(one: list[Any], other: list[Any]) -> float:
    if is_broken(one):
        return np.inf
    if one == other:  # As most are.
        return 0
    first, second = numbers_in(one), numbers_in(other)
    if len(first) != len(second):
        return np.inf
    return max(abs(a - b) for a, b in zip(first, second, strict=True))


def _any_arms(problem: Problem, strategy: Any, rng: Random) -> list[int]:
    """Drawn evenly among the possible ones. A true draw would hint at the strategy."""
    strategies = {len(BANDIT): [strategy], len(DUEL): strategy}.get(len(problem.protocol), [])
    return [rng.choice([arm for arm, p in enumerate(each) if p > CLEAR]) for each in strategies]


def _opposite(outcome: Any) -> Any:
    return pack(1 - unpack(outcome))


def _mirrored_arms(arms: list[int], strategy: Any) -> list[int]:
    """The same arms, unless the mirror could not have drawn them."""
    if is_broken(strategy) or not arms:
        return arms
    pairs = zip(arms, np.reshape(strategy, (len(arms), -1)), strict=True)
    return [arm if p[arm] else int(p.argmax()) for arm, p in pairs]


def _is_tied(problem: Problem, player: Player) -> bool:
    expected = problem.accept(player.learner) if problem.accept else None
    if isinstance(expected, Best) and len(expected.scores) > 1:
        *_, second, best = sorted(expected.scores)
        return best - second < CLEAR
    return isinstance(expected, AnyOf) and len(expected.values) > 1


def _is_dull(trace: Trace) -> bool:
    """Little varies, an arm all but vanishes, or an inner learner is only copied."""
    scripts = (trace.scripts("Probe") | trace.scripts("ProbeMaker")).values()
    given = [each for script in scripts for each in script]
    played = np.reshape(trace.strategies, (-1, trace.n_arms)).tolist()
    outcomes = {str(told[-1]) for told in trace.feedback}
    vanishes = any(0 < p < NUDGE for each in played for p in each)
    is_static = not trace.is_certain and len(np.unique(np.round(played, 2), axis=0)) < 3
    return len(outcomes) < 2 or is_static or vanishes or all(each in given for each in played)


def _nudged(told: Any) -> Iterator[Any]:
    """Each number in turn, a little higher and a little lower. One in [0, 1] stays there."""
    values = np.array(numbers_in(told))
    for place, value in enumerate(values):
        for moved in (value - NUDGE, value + NUDGE):
            if 0 <= moved <= 1 or not 0 <= value <= 1:
                nudged = np.where(np.arange(len(values)) == place, moved, values)
                yield pack(nudged if type(told) is dict else nudged[0])
