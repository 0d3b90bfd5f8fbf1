"""Which line to name when no edit mends an answer.

There are two witnesses: the trace of its numbers, and the edit that does the most good. Either
alone is wrong too often in the batches in ``benchmarks/blind``, so both must speak.
"""

from banditbook.checks.search import Progress
from banditbook.checks.verdict import Line

SURE = {"departs": 0.75, "made": 0.5, "feeds": 0.5}  # Shares of the traced cases.


def suspects(signs: dict[Line, float], progress: list[Progress]) -> list[Line]:
    """Up to two lines. ``progress`` has the most helpful edit first."""
    limits = [each for each in progress if each.line.kind == "limit"]
    # Where most cases fail anyway, a limit that is needed can go without doing harm.
    if needless := [e.line for e in limits if not e.worse and (e.is_known or e.is_apt)]:
        return needless[:1]
    best = next((each for each in progress if each not in limits), None)
    if not best:
        return []

    ranked = sorted(signs, key=lambda line: signs[line])
    sure = {line.kind: line for line in ranked if signs[line] >= SURE[line.kind]}
    departs, made, feeds = map(sure.get, SURE)
    found: list[Line | None] = []
    if made and made[:3] == best.line[:3]:
        found = [made, departs]
    elif departs and departs[:3] == best.line[:3]:
        # It may only be the first to show the fault of a result that it uses.
        found = [departs, feeds and feeds._replace(kind="source")]
    elif departs and best.better > best.worse:
        found = [best.line._replace(kind="helps"), departs]
    return list({line[:3]: line for line in found if line}.values())
