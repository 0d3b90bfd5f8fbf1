"""Explaining a wrong answer: the shortest case that shows it, and the misconception behind it."""

from itertools import groupby
from typing import Any

from banditbook.checks.answers import is_error, printable, show
from banditbook.checks.asking import first_wrong
from banditbook.checks.cases import (
    FUNCTION,
    Case,
    Suite,
    Suspect,
    as_python,
    split_contexts,
    unpack,
)
from banditbook.checks.expected import Expected, WithCalls
from banditbook.checks.verdict import Diagnosis, Hint

ABOUT_PROBES = (
    "A Probe is a pretend learner from banditbook.checks. It plays the listed strategies in turn, "
    "moving on at each update. Calls that it received are shown after the answer they led to."
)


def shortest(suite: Suite, answers: list[list[Any]], wrong: dict[int, int]) -> Diagnosis:
    """``wrong`` maps each failed case to the place of its first wrong answer."""

    def effort(number: int) -> tuple[bool, bool, int, int]:
        case, place = suite.cases[number], wrong[number]
        # A fault that also shows with two arms is easier to understand there.
        one_arm = case.arguments.get("n_arms") == 1
        told = case.sampling.history if case.sampling else case.feedback[:place]
        shown = f"{case.arguments}{told}".replace(".0,", ",").replace(".0]", "]")
        return bool(case.phases), one_arm, place, len(shown)

    number = min(wrong, key=effort)
    case, given = suite.cases[number], answers[number][: wrong[number] + 1]
    last, expected = given[-1], case.expected[len(given) - 1]
    error = _error_text(last)
    if error.endswith("\nNotImplementedError"):
        return Diagnosis("Part of your answer is not written yet.", error=error)

    arguments, contexts = split_contexts(case.arguments)
    setup = [f"{name} = {as_python(packed)}" for name, packed in arguments.items()]
    setup.append(f"{suite.name}({', '.join(arguments)})")
    notes = [] if error else [expected.explain(last)]
    if isinstance(expected, WithCalls):
        notes.append(ABOUT_PROBES)
    if suite.protocol == FUNCTION:
        summary = "This is the smallest call that your function gets wrong."
        columns, rows = ["You returned", "Expected"], [_compared(last, expected)]
    elif case.sampling:
        fault = "fails" if error else "plays the arms with the wrong chances"
        summary = f"After these updates, your learner {fault}."
        setup[-1] = f"learner = {setup[-1]}"
        for feedback, same in groupby(case.sampling.history):
            times = len(list(same))
            setup.append(f"{_update(feedback)}  # {times} times".removesuffix("  # 1 times"))
        if case.sampling.idle:
            notes.append(f"Between draws it was told {_update(case.sampling.idle)}.")
        columns, rows = ["Your mean strategy", "Expected"], [_compared(last, expected)]
    elif case.phases:
        summary = f"Your learner goes wrong in a long run. {case.story}"
        columns, rows = ["Your last strategy", "Expected"], [_compared(last, expected)]
    else:
        summary = f"This is the shortest history that shows a fault. Look at round {len(given)}."
        columns = ["Round", "Your strategy", "Expected", *map(str.capitalize, suite.protocol)]
        rows = _rounds(case, given, len(suite.protocol))
        for name, shown in contexts.items():
            columns.insert(1, name.capitalize())
            for place, row in enumerate(rows):
                row.insert(1, show(shown.after(place).tolist(), 9))
    return Diagnosis(summary, setup, columns, rows, [note for note in notes if note], error)


def matching_hint(suite: Suite, answers: list[list[Any]]) -> Hint | None:
    """The one misconception that behaves like these answers in every case, if there is one."""
    matches = [each for each in suite.suspects() if _matches(each, suite.cases, answers)]
    matches = [each for each in matches if not each.is_broad] or matches
    return matches[0].hint if len(matches) == 1 else None


def _matches(suspect: Suspect, cases: list[Case], answers: list[list[Any]]) -> bool:
    departures = {each.case: each for each in suspect.departures}
    # Long runs are recorded only for a misconception that shows nowhere else.
    shows_early = any(not cases[number].phases for number in departures)
    explains = False  # Some models accept right answers too, and then the fault is another one.
    for number, case in enumerate(cases):
        # What a wrong formula does with one arm is a matter of style.
        if case.phases and shows_early or case.arguments.get("n_arms") == 1:
            continue
        expected = case.expected
        if departure := departures.get(number):
            expected = expected[: departure.start] + departure.expected
        pairs = zip(expected, answers[number], strict=False)
        if not all(each.accepts(answer) for each, answer in pairs):
            return False
        explains = explains or first_wrong(case, answers[number]) is not None
    return explains


def _rounds(case: Case, given: list[Any], width: int) -> list[list[str]]:
    told = [[_told(each) for each in feedback] for feedback in case.feedback[: len(given) - 1]]
    return [
        [str(place + 1), *_compared(answer, case.expected[place]), *feedback]
        for place, (answer, feedback) in enumerate(zip(given, [*told, [""] * width], strict=True))
    ]


def _update(feedback: list[Any]) -> str:
    return f"learner.update({', '.join(map(as_python, feedback))})"


def _told(packed: Any) -> str:
    value = unpack(packed)
    return show(value.tolist() if hasattr(value, "tolist") else value, 9)


def _compared(answer: Any, expected: Expected) -> list[str]:
    if isinstance(expected, WithCalls):
        answer, expected = expected.at_fault(answer)
    cells = [expected.quote(answer, 4), expected.describe(4)]
    if cells[0] == cells[1] and not expected.accepts(answer):
        return [expected.quote(answer, 9), expected.describe(9)]
    return cells


def _error_text(answer: Any) -> str:
    if not is_error(answer):
        return ""
    words = answer.get("error")
    return printable(words) if type(words) is str and words else "An error."
