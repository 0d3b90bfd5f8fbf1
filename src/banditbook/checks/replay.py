"""Replaying a suite's cases, marking the answers, and explaining a wrong one."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from banditbook.checks import diagnosis, habits, showing
from banditbook.checks.asking import Send, answers_to, ask, faults_in, in_step
from banditbook.checks.cases import Suite
from banditbook.checks.quiet import libraries_silenced
from banditbook.checks.search import Repair, Search
from banditbook.checks.sizes import memory_capped
from banditbook.checks.verdict import Diagnosis, Hint, Mark, Stopped, Verdict

SECONDS_TO_SEARCH = 1.5  # From the start of a check that gives no marks.
LEAST_SECONDS = 0.3  # For the search, however long the cases took.


def examine(suite: Suite, send: Send) -> Verdict:
    """A visible check."""
    end = time.process_time() + SECONDS_TO_SEARCH
    with libraries_silenced(), _collecting_seldom():
        examination = Examination(suite, send)
        if not examination.wrong:
            return examination.marked()
        seconds = max(end - time.process_time(), LEAST_SECONDS)
        with memory_capped():
            return examination.explained(Search(suite, send, seconds))


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The collector would spend a quarter of a search in looking through the whole notebook."""
    usual = gc.get_threshold()
    gc.set_threshold(20_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class Examination:
    """An answer's replies to every case."""

    def __init__(self, suite: Suite, send: Send) -> None:
        self.suite, self.send = suite, send
        self.stopped = ""
        try:
            self.answers = answers_to(suite, send)
        except Stopped as stopped:
            self.stopped = str(stopped)
            self.answers = [[{"error": self.stopped}] for _ in suite.cases]
        self.wrong = faults_in(suite.cases, self.answers)

    def marked(self) -> Verdict:
        """By aspect, with no explanation."""
        failed = {self.suite.cases[number].aspect for number in self.wrong}
        weights = self.suite.weights.items()
        return Verdict(self.suite.name, [Mark(*each, each[0] not in failed) for each in weights])

    def explained(
        self, search: Search | None, confirm: Callable[[], bool] = lambda: True
    ) -> Verdict:
        """``confirm`` says whether a mended answer, which is then behind ``send``, is right."""
        verdict, suite = self.marked(), self.suite
        if self.stopped:
            return replace(verdict, diagnosis=Diagnosis(self.stopped))
        if not self.wrong:
            return verdict
        found = self._smallest()
        if names := habits.shared_state(suite, self.answers, self.wrong, self.send):
            note = f"Changing one of your learners also changed this in another: {names}."
            verdict = replace(verdict, diagnosis=replace(found, notes=[note]))
            is_all = self._holds(0, True, confirm)
            return self._with(replace(verdict, slips=int(is_all)), [habits.SHARED_STATE])

        hint = diagnosis.matching_hint(suite, self.answers)
        if habits.never_varies(suite, self.answers):
            if any(each.passed for each in verdict.aspects):
                note = "Your answer is the same whatever happens, so it is right only by chance."
                found = replace(found, notes=[*found.notes, note])
            marks = [replace(each, passed=False) for each in verdict.aspects]
            verdict, hint = replace(verdict, aspects=marks), None
        verdict = self._with(replace(verdict, diagnosis=found), [hint])
        with suppress(Stopped):  # Then only the line is lost.
            hint = hint or habits.own_draws(suite, self.answers, self.wrong, self.send)
            repairs = search.repairs(self.answers, bool(hint)) if search else []
            while repairs and not self._holds(repairs[0].version, False, confirm):
                del repairs[0]
            if search and repairs:
                return self._repaired(self._with(verdict, [hint]), search, repairs)
            verdict = replace(verdict, lines=showing.one_of_several(search.steps if search else []))
        return self._with(verdict, [hint])

    def _repaired(self, verdict: Verdict, search: Search, repairs: list[Repair]) -> Verdict:
        slips = len(repairs[0].lines)
        error = verdict.diagnosis.error if verdict.diagnosis else ""
        shown = showing.shown(repairs, error)
        lines = [line for each in shown for line in each.lines]
        if slips > 1:
            verdict = self._with(verdict, [*search.hints_for(repairs[0])])
        if verdict.hints:
            lines = showing.beside_a_hint(lines) if len(repairs) == 1 else []
        elif len(lines) == 1:
            lines += search.twins(shown[0].version)
        return replace(verdict, lines=lines, slips=slips)

    def _holds(self, version: int, is_apart: bool, confirm: Callable[[], bool]) -> bool:
        with suppress(Stopped):
            ask(self.send, ["adopt", version, is_apart], 0)
            holds = confirm()
            ask(self.send, ["adopt", 0, False], 0)
            return holds
        return False

    def _smallest(self) -> Diagnosis:
        """The small cases carry no marks. They are there to show a fault more simply."""
        suite, small = self.suite, self.suite.small()
        answers: list[list[Any]] = []
        with suppress(Stopped):
            answers = in_step(suite, small, self.send) if small else []
        cases, answers = [*suite.cases, *small[: len(answers)]], [*self.answers, *answers]
        return diagnosis.shortest(replace(suite, cases=cases), answers, faults_in(cases, answers))

    def _with(self, verdict: Verdict, hints: list[Hint | None]) -> Verdict:
        readings = self.suite.readings
        read = [replace(each, reading=readings.get(each.section, "")) for each in hints if each]
        first, second, *_ = *read, None, None
        return replace(verdict, misconception=first, second_misconception=second)
