"""Recording a problem's cases from its reference, and from each of its misconceptions."""

import hashlib
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from random import Random
from typing import Any

from autograder.problems.definition import (
    Accept,
    Call,
    Draws,
    History,
    LongRun,
    Misconception,
    Problem,
)
from autograder.problems.draws import check_size, draws_case, models_chances
from autograder.problems.shrinking import small_plans
from banditbook.checks.answers import is_broken
from banditbook.checks.cases import DUEL, FUNCTION, Case, Departure, Suite, Suspect, pack, unpack
from banditbook.checks.expected import Broken, Close, Expected, Parts, Strategy, WithCalls
from banditbook.checks.player import Player, draw_arms
from banditbook.checks.verdict import Hint


@lru_cache(maxsize=64)
def record(problem: Problem, secret: str) -> Suite:
    """The cases depend on the secret and not on the student, so a class shares them."""
    cases = []
    for aspect in problem.aspects:
        seed = f"{secret}/{problem.name}/{aspect.drawn_as or aspect.name}"
        rng = Random(hashlib.sha256(seed.encode()).digest())
        cases += [_case(problem, aspect.name, plan, rng) for plan in aspect.cases(rng)]
    check_size(cases)

    @cache
    def suspects() -> list[Suspect]:
        with warnings.catch_warnings(action="ignore"):
            return [_suspect(problem, each, cases) for each in problem.misconceptions]

    weights = {aspect.name: aspect.weight for aspect in problem.aspects}
    return Suite(
        problem.name, problem.protocol, weights, cases, suspects, {}, lambda: _small(problem)
    )


@lru_cache(maxsize=64)
def _small(problem: Problem) -> list[Case]:
    """They carry no marks, so they are the same under every secret."""
    cases: dict[str, Case] = {}
    for aspect, plan in small_plans(problem):
        # Rounding may take a history where the reference, or its world, was not meant to go.
        with suppress(Exception), warnings.catch_warnings(action="error"):
            case = _case(problem, aspect, plan, Random(len(cases)))
            cases[f"{case.arguments}{case.feedback}{case.judged_from}"] = case
    return list(cases.values())


def _case(
    problem: Problem, aspect: str, plan: History | Call | LongRun | Draws, rng: Random
) -> Case:
    if isinstance(plan, Draws):
        return draws_case(problem, aspect, plan, rng)
    arguments = {name: pack(value) for name, value in plan.arguments.items()}
    if isinstance(plan, LongRun):
        phases = [[rounds, _as_lists(rewards)] for rounds, rewards in plan.phases]
        return Case(aspect, arguments, [], [plan.expected], phases=phases, story=plan.story)

    case = Case(aspect, arguments, [], [])
    player = Player(problem.reference, problem.protocol, arguments)

    def note(answer: Any) -> Any:
        if is_broken(answer):
            raise player.exception or ValueError(f"the reference gives {answer} for {arguments}")
        case.expected.append(_expected(player, case, answer, problem.accept))
        return answer[0] if player.probes else answer

    strategy = note(player.answer(None))
    if isinstance(plan, History):
        case.judged_from = plan.judged_from - 1
        for t in range(1, plan.rounds):
            arms = plan.arms[t - 1] if plan.arms else draw_arms(problem.protocol, strategy, rng)
            case.feedback.append([*arms, pack(plan.world(t, player.learner, *arms))])
            strategy = note(player.answer(case.feedback[-1]))
    return case


def _as_lists(rewards: Any) -> Any:
    return [_as_lists(each) for each in rewards] if hasattr(rewards, "__len__") else float(rewards)


def _expected(player: Player, case: Case, answer: Any, accept: Accept | None) -> Expected:
    """All the answers that are as good as the one that ``player`` has just given."""
    value, calls = answer if player.probes else (answer, None)
    is_function = player.protocol == FUNCTION
    about = map(unpack, case.arguments.values()) if is_function else [player.learner]
    expected = accept(*about) if accept else None
    # A misconception's model may break the very rule that ``accept`` describes.
    if expected is None or not expected.accepts(value):
        if is_function or type(value) is not list:
            expected = Close(value)
        elif player.protocol == DUEL:
            expected = Parts([Strategy(each) for each in value])
        else:
            expected = Strategy(value)
    return expected if calls is None else WithCalls(expected, calls)


def _suspect(problem: Problem, misconception: Misconception, cases: list[Case]) -> Suspect:
    def departures(long: bool) -> list[Departure]:
        chosen = [(number, case) for number, case in enumerate(cases) if bool(case.phases) == long]
        return [found for each in chosen if (found := _departure(problem, misconception, *each))]

    kind = "function" if problem.protocol == FUNCTION else "learner"
    text = f"This matches a {kind} that {misconception.text}"
    # Whether a wrong formula also overflows is a matter of style, so long runs count only for a
    # misconception that shows nowhere else.
    found = departures(long=False) or departures(long=True)
    return Suspect(Hint(misconception.id, text, misconception.section), found, misconception.broad)


def _departure(
    problem: Problem, misconception: Misconception, number: int, case: Case
) -> Departure | None:
    if case.sampling:
        chances = models_chances(misconception.model, problem, case)
        return Departure(number, 0, [chances]) if chances else None
    player = Player(misconception.model, problem.protocol, case.arguments)
    accept = misconception.accept or problem.accept
    if case.phases:
        last = player.long_run(case.phases)
        if case.expected[0].accepts(last):
            return None
        return Departure(number, 0, [Broken() if is_broken(last) else Close(last)])

    departure = None
    for place, feedback in enumerate([None, *case.feedback]):
        answer = player.answer(feedback)
        if departure is None and not case.expected[place].accepts(answer):
            departure = Departure(number, place, [])
        if departure:
            if is_broken(answer):
                departure.expected.append(Broken())
                break
            departure.expected.append(_expected(player, case, answer, accept))
            if len(departure.expected) == problem.rounds_followed:
                break
    return departure
