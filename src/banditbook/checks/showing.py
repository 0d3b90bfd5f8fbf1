"""Which repaired lines a student is shown. The mark comes from the repair, shown or not.

An edit that passes may only make up for a fault elsewhere, and then its line is a correct one.
"""

import re

from banditbook.checks.progress import Step
from banditbook.checks.search import MAKING_UP, Repair
from banditbook.checks.verdict import Line

# These rewrite what a line does. An edit that adds a step could often be made further on instead.
RELIABLE = {"function", "operator", "brackets", "limit", "unkept", "unused"}
# These may only dodge an exception, by shifting a bad value that was made elsewhere.
DODGING = {"one", "term", "factor", "step", "range"}
ADJUSTING = {*MAKING_UP, *DODGING, "sign"}
ENOUGH_CASES = 4


def shown(repairs: list[Repair], error: str) -> list[Repair]:
    """``repairs`` has the likeliest first, and ``error`` is the exception that is shown."""
    direct = [each for each in repairs if each.lines[0].kind not in MAKING_UP] or repairs
    is_dodge = all(line.kind in DODGING for each in direct for line in each.lines)
    return [] if is_dodge and re.search(r"[Ll]ine \d+:\n", error) else direct


def beside_a_hint(lines: list[Line]) -> list[Line]:
    """The student has a lead already, so a doubtful line would do more harm than good."""
    return [each for each in lines if each.kind in RELIABLE]


def one_of_several(steps: list[Step]) -> list[Line]:
    """With no repair: the line of a likely edit that mends whole cases, and spoils next to none.

    No other edit may mend more, nor as many on another line, since one may make up for the other.
    """
    harmless = [each for each in steps if each.spoilt <= each.mended / 10]
    most = max([ENOUGH_CASES, *(each.mended for each in harmless)])
    best = [each for each in harmless if each.mended == most]
    plain = [each.line for each in best if each.is_likely and each.line.kind not in ADJUSTING]
    return plain[:1] if len({each.line[:3] for each in best}) == 1 else []
