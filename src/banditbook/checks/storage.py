"""Suites as JSON text, which is how the visible checks reach students."""

import json
from dataclasses import replace
from typing import Any

from banditbook.checks import expected
from banditbook.checks.cases import Case, Departure, Sampling, Suite, Suspect
from banditbook.checks.verdict import Hint

FORMAT = 1
KINDS = {
    kind.__name__: kind
    for kind in (
        *(Suite, Case, Sampling, Suspect, Departure, Hint),
        *(expected.Close, expected.Strategy, expected.AnyOf, expected.AtLeast),
        *(expected.Best, expected.Parts, expected.WithCalls, expected.Broken, expected.Chances),
    )
}


def dumps(suite: Suite) -> str:
    stored = {
        "format": FORMAT,
        "suite": suite,
        "suspects": suite.suspects(),
        "small": suite.small(),
    }
    return json.dumps(stored, default=_fields, separators=(",", ":"))


def loads(text: str) -> Suite:
    stored = json.loads(text, object_hook=_rebuilt)
    if stored["format"] > FORMAT:
        raise ValueError("These checks were recorded by a later release of banditbook.")
    parts = {name: stored.get(name, []).copy for name in ("suspects", "small")}
    return replace(stored["suite"], **parts)


def _fields(value: Any) -> dict[str, Any] | None:
    return None if callable(value) else {"@": type(value).__name__, **vars(value)}


def _rebuilt(fields: dict[str, Any]) -> Any:
    return KINDS[fields.pop("@")](**fields) if "@" in fields else fields
