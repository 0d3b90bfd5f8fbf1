"""The checks that students run in their notebooks."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from banditbook.checks import render, storage
from banditbook.checks.cases import Suite
from banditbook.checks.driver import driving
from banditbook.checks.player import located
from banditbook.checks.replay import examine
from banditbook.checks.verdict import Mark, Verdict

RECORDED = Path("checks", "recorded")  # Within a released kit.


def check(problem: str, answer: Any) -> Verdict:
    """Replay the visible cases of ``problem`` to a learner's class, or to a function."""
    try:
        verdict = check_against(_suite(problem), answer)
    except KeyboardInterrupt as interrupt:
        # The student needs to see their own line, and none of ours.
        raise KeyboardInterrupt(f"The check was interrupted.\n{located(interrupt)}") from None
    if not verdict.passed and os.environ.get("NBGRADER_VALIDATING"):
        _fail_validation(verdict)
    return verdict


def check_against(suite: Suite, answer: Any) -> Verdict:
    with driving(answer) as send:
        return examine(suite, send)


def _fail_validation(verdict: Verdict) -> None:
    """nbgrader's Validate button looks only at test cells, and ours hold only a comment.

    So the verdict goes to the next such cell's standard error, which Validate takes for failure.
    """
    events = sys.modules["IPython"].get_ipython().events

    def report(cell: Any) -> None:
        if all(line.startswith("#") for line in cell.raw_cell.strip().splitlines()):
            events.unregister("pre_run_cell", report)
            print(verdict.text(), file=sys.stderr, flush=True)

    events.register("pre_run_cell", report)


@dataclass(frozen=True, repr=False)
class Overview:
    verdicts: list[Verdict]

    def _repr_html_(self) -> str:
        return render.overview_html(self.verdicts)

    def __repr__(self) -> str:
        return "\n".join(f"{v.name}: {render.marks_text(v.aspects)}" for v in self.verdicts)


def check_all(problems: Sequence[str], namespace: Mapping[str, Any]) -> Overview:
    """Every problem at a glance. ``namespace`` holds the answers: pass ``globals()``."""
    verdicts = []
    for problem in problems:
        name = _suite(problem).name
        missing = Verdict(name, [Mark("not defined: check its name, and run its cell", 100, False)])
        verdicts.append(check(problem, namespace[name]) if name in namespace else missing)
    return Overview(verdicts)


@cache
def _recorded(path: Path) -> Suite:
    return storage.loads(path.read_text(encoding="utf-8"))


def _suite(problem: str) -> Suite:
    path = Path(__file__).parents[1] / RECORDED / f"{problem}.json"
    if path.is_file():
        return _recorded(path)

    from importlib.metadata import entry_points  # Slow to import, and students never need it.

    # Nothing is recorded before release, so the instructor's package supplies the cases.
    for recorder in entry_points(group="banditbook.checks"):
        return recorder.load()(problem)
    raise LookupError(
        f"There are no checks for {problem!r} in {path.parents[2]}. Use the banditbook folder "
        "that came with this notebook, then restart the kernel."
    )
