"""Right answers differ in their code, but most say the same things. Those are judged only once.

Every answer is still run on every case. What is saved is reading and checking replies that have
been found right before, word for word.
"""

from collections import deque
from functools import lru_cache
from typing import Any

from autograder.problems.definition import Problem
from banditbook.checks import Stopped
from banditbook.checks.asking import Send
from banditbook.checks.cases import Case, Suite
from banditbook.checks.replay import Examination

MOST_KEPT = 32
Exchange = tuple[str, Any]  # A request, and its reply or what stopped the answer.


class Familiar:
    """For one suite, the conversations in which an answer was found right."""

    def __init__(self) -> None:
        self._cases: list[Case] = []
        self._right: deque[list[Exchange]] = deque(maxlen=MOST_KEPT)

    def faults(self, suite: Suite, send: Send) -> Examination | None:
        """The answer's examination, or None if it is right."""
        if suite.cases is not self._cases:  # Recorded again, they may not have come out the same.
            self._cases = suite.cases
            self._right.clear()
        heard: list[Exchange] = []
        if self._is_familiar(send, heard):
            return None
        unread = deque(heard)

        def from_the_start(request: str) -> Any:
            # The same replies draw the same requests, so none need be put to the answer twice.
            if not unread:
                heard.append(_exchange(send, request))
            reply = (unread.popleft() if unread else heard[-1])[1]
            if isinstance(reply, Stopped):
                raise reply
            return reply

        examination = Examination(suite, from_the_start)
        if examination.wrong:
            examination.send = send
            return examination
        self._right.append(heard)
        return None

    def _is_familiar(self, send: Send, heard: list[Exchange]) -> bool:
        alike = list(self._right)
        while alike and len(heard) < len(alike[0]):
            place = len(heard)
            heard.append(said := _exchange(send, alike[0][place][0]))
            alike = [each for each in alike if type(said[1]) is str and each[place] == said]
        return bool(alike)


@lru_cache(maxsize=64)
def familiar_with(problem: Problem, secret: str) -> Familiar:
    return Familiar()


def _exchange(send: Send, request: str) -> Exchange:
    try:
        return request, send(request)
    except Stopped as stopped:
        return request, stopped
