"""Putting cases to the driver, and reading its replies, none of which is trusted."""

import json
from collections.abc import Callable
from typing import Any

from banditbook.checks.answers import is_error, printable
from banditbook.checks.cases import Case, Suite
from banditbook.checks.verdict import KINDS, Line, Stopped

Send = Callable[[str], Any]  # The driver's, here or in a sandbox.
UNREADABLE = "Your code interfered with the checker, whose replies could not be read."


def ask(send: Send, request: list[Any], count: int) -> list[Any]:
    reply = send(json.dumps(request))
    try:
        # As floats, whole numbers of any size are safe to compare.
        items = json.loads(reply, parse_int=float) if type(reply) is str else None
    except (ValueError, RecursionError):
        items = None
    if type(items) is not list or len(items) != count:
        raise Stopped(UNREADABLE)
    return items


def whole(number: Any) -> int:
    if type(number) is not float or not 0 <= number < 1e12:
        raise Stopped(UNREADABLE)
    return int(number)


def line_from(reply: Any) -> Line:
    match reply:
        case [str(function), number, str(text), str(kind)] if kind in KINDS:
            return Line(printable(function, 60), whole(number), printable(text, 200), kind)
    raise Stopped(UNREADABLE)


def plan_of(case: Case, place: int) -> dict[str, Any]:
    """What the driver needs in order to give the answers up to ``place`` all at once."""
    return {
        "arguments": case.arguments,
        "feedback": case.feedback[:place],
        "phases": case.phases,
        "sampling": case.sampling and vars(case.sampling),
    }


def answers_to(suite: Suite, send: Send) -> list[list[Any]]:
    """Each case's answers, up to its first error."""
    replayed = iter(in_step(suite, [case for case in suite.cases if not case.answers_once], send))
    return [
        _alone(suite, case, send) if case.answers_once else next(replayed) for case in suite.cases
    ]


def in_step(suite: Suite, cases: list[Case], send: Send) -> list[list[Any]]:
    """All the cases move on together, a round for each message.

    The arm played in a round gives away the reference's choice, so it is sent only once that round
    has been answered.
    """
    request = ["start", suite.protocol, [case.arguments for case in cases]]
    answers = [[first] for first in ask(send, request, len(cases))]
    live = list(range(len(cases)))
    for t in range(max((len(case.feedback) for case in cases), default=0)):
        live = [n for n in live if t < len(cases[n].feedback) and not is_error(answers[n][-1])]
        if not live:
            break
        replies = ask(send, ["step", live, [cases[n].feedback[t] for n in live]], len(live))
        for n, reply in zip(live, replies, strict=True):
            answers[n].append(reply)
    return answers


def _alone(suite: Suite, case: Case, send: Send) -> list[Any]:
    action, plan = ("sample", vars(case.sampling)) if case.sampling else ("long_run", case.phases)
    try:
        return ask(send, [action, suite.protocol, case.arguments, plan], 1)
    except Stopped as stopped:
        return [{"error": str(stopped)}]


def faults_in(cases: list[Case], answers: list[list[Any]]) -> dict[int, int]:
    """For each case that is failed, the place of its first wrong answer."""
    places = (first_wrong(*each) for each in zip(cases, answers, strict=True))
    return {number: place for number, place in enumerate(places) if place is not None}


def first_wrong(case: Case, answers: list[Any]) -> int | None:
    for place in range(min(case.judged_from, len(answers) - 1), len(answers)):
        if not case.expected[place].accepts(answers[place]):
            return place
    return None
