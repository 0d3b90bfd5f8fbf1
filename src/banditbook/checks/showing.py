"""Which repaired lines a student is shown. The mark comes from the repair, shown or not.

An edit that passes may only make up for a fault elsewhere, and then its line is a correct one.
"""

import re

from banditbook.checks.search import MAKING_UP, Repair

# Beside a hint, these edits were always on a faulty line, in the batches in ``benchmarks/blind``.
RELIABLE = {
    *("function", "operator", "brackets", "index", "type", "copy", "limit", "overflow", "zero"),
    *("unkept", "unused", "among"),
}
# These may only dodge an exception, by shifting a bad value that was made elsewhere.
DODGING = {"one", "term", "factor", "step", "range"}


def shown(repairs: list[Repair], has_hint: bool, error: str) -> list[Repair]:
    """``repairs`` has the likeliest first, and ``error`` is the exception that is shown."""
    if has_hint:  # The student has a lead already, so a doubtful line would do more harm than good.
        is_sure = len(repairs) == 1 and repairs[0].lines[0].kind in RELIABLE
        return repairs if is_sure else []
    direct = [each for each in repairs if each.lines[0].kind not in MAKING_UP] or repairs
    is_dodge = all(line.kind in DODGING for each in direct for line in each.lines)
    return [] if is_dodge and re.search(r"[Ll]ine \d+:\n", error) else direct
