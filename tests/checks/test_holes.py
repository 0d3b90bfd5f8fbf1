"""An edit that is run in a hole does what it would do if it were written into the function."""

import pytest

from autograder.samples.trials import load
from banditbook.checks.answers import plain
from banditbook.checks.holes import can_fill
from banditbook.checks.player import Endless
from banditbook.checks.workshop import Workshop

SCOPES = """\
OFFSET = 3

def pseudo_regret(means, arms):
    top = max(means)
    def gap(arm, scale=2):
        return scale * (top - means[arm])
    gaps = [gap(a) + OFFSET for a in arms if a < len(means)]
    if len(gaps) > 9:
        never = 1
    row = [0.5] * len(arms)
    return sum(g * w for g, w in zip(gaps, row)), f"{top}"
"""


def outcome(function):
    try:
        return str(plain(function([0.25, 1.0], [0, 1, 0])))
    except (Exception, Endless):
        return "an error"


@pytest.mark.filterwarnings("ignore")
def test_every_edit_gives_what_its_own_text_gives():
    answer = load("ps1.pseudo_regret", SCOPES)
    workshop, in_holes = Workshop(answer), 0
    with workshop.listening(0):
        outcome(answer)
    first, costs, _ = workshop.new_versions(0, 3)
    for number in range(first, first + len(costs)):
        version = workshop._versions[number]
        if not can_fill(version.edit.changes[0][1]) or len(version.edit.changes) > 1:
            continue
        written = {"OFFSET": 3, "__checker__": workshop._strict}
        try:
            exec(version.draft.edited(version.edit), written)
        except SyntaxError:
            continue
        with workshop.running(number, is_brief=True):
            assert outcome(answer) == outcome(written["pseudo_regret"]), version.edit
        in_holes += bool(version.with_hole[1])
    assert in_holes > 300
