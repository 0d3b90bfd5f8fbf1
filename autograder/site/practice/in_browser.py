"""Checks and races a reader's code. This file runs in Pyodide, with nothing but the kit."""

import io
import json
import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import Any

import numpy as np

from banditbook import Copies
from banditbook.checks import storage
from banditbook.checks.cases import Suite
from banditbook.checks.visible import check_against

YOURS = "your code"
MOST_PRINTED = 2000
if sys.platform == "emscripten":  # A slow race's progress would show as the reader's own prints.
    os.environ["BANDITBOOK_QUIET"] = "1"


class Unfinished(Exception):
    """The message is all that the reader needs."""


class Printed(io.StringIO):
    """Keeps only the start, since a print inside a learner may run a million times."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def run_code(code: str, name: str) -> dict[str, Any]:
    # With no file to read, this is how a traceback can quote the line.
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(code, name, "exec"), names)
    return names


def curve(label: str, make_learner: Callable[[], Any], race: dict[str, Any]) -> dict[str, Any]:
    """The race's seed is fixed, so every learner in it meets the same luck."""
    rounds, regret = race["race"](Copies(make_learner, runs=race["RUNS"]))
    low, high = np.quantile(regret, [0.1, 0.9], axis=1)
    lines = {"rounds": rounds, "mean": regret.mean(axis=1), "low": low, "high": high}
    rounded = {name: [0, *line.round(3).tolist()] for name, line in lines.items()}
    return {"label": label, "runs": race["RUNS"], **rounded}


@cache
def _loaded(recorded: str) -> tuple[dict[str, Any], Suite]:
    box = json.loads(recorded)
    return box, storage.loads(box["suite"])


def _act(action: str, code: str, recorded: str, site: str) -> dict[str, Any]:
    box, suite = _loaded(recorded)
    learner = run_code(code, YOURS).get(suite.name)
    if not callable(learner):
        raise Unfinished(f"Your code does not define the class {suite.name}. Check its spelling.")
    if action == "check":
        verdict = check_against(suite, learner)
        # Practice earns no marks, and "✗ two arms (50%)" would read as half right.
        return {"verdict": verdict.html(site, weights=False), "passed": verdict.passed}
    race = run_code(box["race"], "race.py")
    return {"curves": [curve("Yours", lambda: race["entrant"](learner), race), *box["curves"]]}


def _explained(error: BaseException) -> str:
    if isinstance(error, Unfinished):
        return str(error)
    own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == YOURS]
    where = [f"Line {each.lineno}:\n    {each.line}\n" for each in own[-1:]]
    if isinstance(error, NotImplementedError):
        where.insert(0, "Part of your answer is not written yet.\n")
    return "".join(where + traceback.format_exception_only(error))[:MOST_PRINTED].rstrip()


def answer(action: str, code: str, recorded: str, site: str) -> str:
    """A ``Reply`` of scripts/practice/messages.ts, as JSON."""
    printed = Printed()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            reply = _act(action, code, recorded, site)
        except BaseException as error:
            reply = {"error": _explained(error)}
    return json.dumps({**reply, "printed": printed.getvalue()})
