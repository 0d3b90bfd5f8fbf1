"""The half of the checker that runs beside the student's code, in the sandbox if there is one.

It never learns what is expected. Requests and replies are JSON text.
"""

import io
import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any

from banditbook.checks.answers import is_error
from banditbook.checks.cases import FUNCTION
from banditbook.checks.player import Player
from banditbook.checks.sampling import mean_strategy
from banditbook.checks.shared_state import SharedData, shared_names
from banditbook.checks.sizes import shallow
from banditbook.checks.workshop import Workshop

_NO_ANSWER = {"error": "An error."}
_UNCOMPILED = (SyntaxError, ValueError, RecursionError)


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def driving(subject: Any) -> Iterator[Callable[[str], str]]:
    """Gives a driver's ``send``. Meanwhile the answer is silent, and its loops are watched."""
    driver = Driver(subject)
    # A print in update() would bury the verdict, and to nbgrader any warning is a failure.
    with (
        redirect_stdout(nowhere := _Nowhere()),
        redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
        driver.workshop.running(0),
        driver.adopted,
    ):
        yield driver.send


class Driver:
    def __init__(self, subject: Any) -> None:
        self.subject = subject
        self.players: list[Player] = []
        self.workshop = Workshop(subject)
        self.adopted = ExitStack()  # It keeps an edited version in the answer's place.
        self._shared = SharedData(subject, self.workshop.functions)
        self._version, self._is_apart = 0, False

    def send(self, request: str) -> str:
        action, *details = json.loads(request)
        return json.dumps(getattr(self, action)(*details))

    def start(self, protocol: list[str], arguments: list[dict[str, Any]]) -> list[Any]:
        self.players = [self._player(protocol, each) for each in arguments]
        if protocol == FUNCTION:
            return [player.answer(None) for player in self.players]
        return self.step(list(range(len(arguments))), [None] * len(arguments))

    def step(self, numbers: list[int], feedback: list[Any]) -> list[Any]:
        # All are updated before any is asked, so that state which they share is sure to show.
        for number, told in zip(numbers, feedback, strict=True):
            self.players[number].tell(told)
        return [self.players[number].ask() for number in numbers]

    def long_run(self, protocol: list[str], arguments: dict[str, Any], phases: list) -> list[Any]:
        return [self._player(protocol, arguments).long_run(phases)]

    def sample(self, protocol: list[str], arguments: dict[str, Any], sampling: dict) -> list[Any]:
        return [mean_strategy(self._player(protocol, arguments), **sampling)]

    def shared(self, protocol: list[str], arguments: dict[str, Any], feedback: list) -> list[Any]:
        idle, busy = (self._player(protocol, arguments) for _ in range(2))
        return [", ".join(shared_names(idle, busy, feedback))]

    def edits(self, version: int, below: float, protocol: list[str], plan: dict) -> Any:
        with suppress(*_UNCOMPILED):
            with self.workshop.listening(version):
                self._trial(protocol, **plan)
            return self.workshop.new_versions(version, below)
        return 0, [], 0

    def trials(self, versions: list[int], protocol: list[str], plans: list[dict]) -> list[Any]:
        given = []
        is_brief = len(versions) > 1 and not any(e["phases"] or e["sampling"] for e in plans)
        with shallow():
            for version in versions:
                try:
                    with self.workshop.running(version, is_brief):
                        given += [self._trial(protocol, **plan) for plan in plans]
                except _UNCOMPILED:
                    given += [[_NO_ANSWER]] * len(plans)
        return given

    def describe(self, versions: list[int]) -> list[Any]:
        return list(map(self.workshop.describe, versions))

    def twins(self, version: int) -> list[Any]:
        return [self.workshop.twins(version)]

    def alone(self, version: int) -> list[int]:
        return [self.workshop.alone(version)]

    def adopt(self, version: int, is_apart: bool) -> list[Any]:
        """Cases now go to this version. If apart, each learner has a copy of any shared data."""
        self.adopted.close()
        self.adopted.enter_context(self.workshop.running(version))
        self._version, self._is_apart = version, is_apart
        return []

    def _player(self, protocol: list[str], arguments: dict[str, Any]) -> Player:
        player = self._shared.player if self._is_apart else Player
        return player(self.subject, protocol, arguments, bool(self._version))

    def _trial(
        self, protocol: list[str], arguments: dict, feedback: list, phases: list, sampling: Any
    ) -> list[Any]:
        player = Player(self.subject, protocol, arguments, is_trial=True)
        if phases or sampling:
            return [mean_strategy(player, **sampling) if sampling else player.long_run(phases)]
        given = [player.answer(None)]
        for told in feedback:
            if is_error(given[-1]):
                break
            given.append(player.answer(told))
        return given
