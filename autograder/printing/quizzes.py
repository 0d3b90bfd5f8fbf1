"""Choosing different quizzes on a problem, all of about the same size."""

import hmac
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from random import Random
from statistics import median

from autograder.course import Course
from autograder.errors import CourseError
from autograder.notebook.assignment import Assignment
from autograder.notebook.outline import headings
from autograder.printing.traces import (
    LEAST_STEPS,
    MOST_ARMS,
    MOST_ROUNDS,
    Trace,
    candidates,
    deciding_rounds,
    is_clear_cut,
    mistakes_caught,
    without_luck,
)
from autograder.problems import find
from autograder.problems.definition import Problem
from autograder.problems.in_notebook import declared_in, graded_by
from autograder.problems.recording import record
from banditbook.checks.cases import FUNCTION, Case

MOST_QUIZZES = 500
LEAST_DECIDING = 3  # Rounds whose feedback matters. In a short trace, all but one.
PILOT = 40  # The first traces set the standard for all of them.
PATIENCE = 3000  # Tries in a row that give nothing new, after which we take it that none is left.


@dataclass(frozen=True)
class Topic:
    name: str  # Such as "ps2.ucb".
    title: str
    statement: str
    problem: Problem


def topics(course: Course, assignment: str) -> Iterator[Topic]:
    """The assignment's checked problems, each with the words that set it."""
    for outline in Assignment.read(course, assignment).outlines:
        source, statement = outline.path, list[str]()
        titles = {question.label: question.title for question in outline.questions}
        for slot in outline.slots:
            if slot.cell.kind == "markdown" and not slot.is_answer:
                statement = [*([] if headings(slot.released) else statement), slot.released]
            if call := graded_by(slot):
                problem = find(call[0], course) if call[0] else declared_in(source, slot.label)
                if problem:
                    name, text = f"{assignment}.{slot.label}", "\n\n".join(statement)
                    yield Topic(name, titles[slot.label], text, problem)


def choose(topic: Topic, count: int, secret: str, seed: str, pilot: int = PILOT) -> list[Trace]:
    """A larger ``count`` gives the same traces, and then more."""
    if topic.problem.protocol == FUNCTION:
        raise CourseError("it is a function, and not a learner")
    # Hidden cases come from the secret by another route, so neither tells anything of the other.
    rng = Random(hmac.digest(secret.encode(), f"quiz/{topic.name}/{seed}".encode(), "sha256"))
    with warnings.catch_warnings(action="ignore"):  # Misconceptions overflow, and divide by 0.
        chosen = list(islice(_telling(_sound(topic.problem, secret, rng), pilot), count))
    if not chosen:
        raise CourseError(
            f"none of its histories suits a quiz, which needs 2 to {MOST_ARMS} arms, arguments "
            f"with at most two decimals, no near tie, and {LEAST_STEPS} strategies within "
            f"{MOST_ROUNDS} rounds that must be worked out from the feedback"
        )
    if len(chosen) < count:
        raise CourseError(
            f"a long search found only {len(chosen)} different quizzes. Ask for no more than that"
        )
    return chosen


def _telling(sound: Iterator[Trace], pilot_size: int) -> Iterator[Trace]:
    """First those that have the commonest size and catch more mistakes than most. Should these
    run out, the best of the others."""
    scored = ((mistakes_caught(each), each) for each in sound)
    if not (pilot := list(islice(scored, pilot_size))):
        return
    ((size, _),) = Counter(each.n_arms for _, each in pilot).most_common(1)
    scores = sorted(score for score, each in pilot if each.n_arms == size)
    grave_enough, enough = scores[-1][0], min(scores[-1][1], median(each[1] for each in scores))
    others, misses = [], 0
    for (grave, total), trace in chain(pilot, scored):
        if trace.n_arms == size and grave >= grave_enough and total >= enough:
            misses = 0
            yield trace
            continue
        others.append(((grave, total), trace))
        if (misses := misses + 1) == MOST_QUIZZES:
            break
    yield from (trace for _, trace in sorted(others, key=itemgetter(0), reverse=True))


def _sound(problem: Problem, secret: str, rng: Random) -> Iterator[Trace]:
    """Different traces that can be worked by hand."""
    cases = record(problem, secret).cases
    hidden = [
        (case.arguments, [told[-1] for told in case.feedback])
        for case in cases
        if len(case.feedback) >= LEAST_STEPS
    ]
    seen, misses = set(), 0
    for trace in candidates(without_luck(problem), _rewards_in(cases), rng):
        if (misses := misses + 1) > PATIENCE:
            return
        if trace is None:
            continue
        deciding = deciding_rounds(trace)
        if len(deciding) < min(LEAST_DECIDING, max(len(trace.feedback) - 1, 1)):
            continue
        if (identity := _identity(trace, deciding[-1] + 1)) in seen:
            continue
        seen.add(identity)
        # A generator may hold a case that is the same under every secret.
        outcomes = [told[-1] for told in trace.feedback]
        is_hidden = any(
            arguments == trace.arguments and told[: len(outcomes)] == outcomes[: len(told)]
            for arguments, told in hidden
        )
        if not is_hidden and is_clear_cut(trace):
            misses = 0
            yield trace


def _rewards_in(cases: list[Case]) -> list[float]:
    """The single rewards that the problem deals in, such as 0 and 1, to one decimal."""
    histories = (case.sampling.history if case.sampling else case.feedback for case in cases)
    outcomes = (told[-1] for history in histories for told in history)
    return sorted({round(float(each), 1) + 0 for each in outcomes if isinstance(each, int | float)})


def _identity(trace: Trace, rounds: int) -> str:
    """Feedback after so many rounds changes no answer, and a long script's end is not reached."""
    scripts = trace.scripts("Probe") | trace.scripts("Contexts")
    reached = {name: script[: len(trace.strategies)] for name, script in scripts.items()}
    return str([trace.arguments | reached, trace.feedback[:rounds]])
