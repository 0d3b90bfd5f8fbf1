"""The faulty line, and what it earns. Each answer is a right one with a fault put in by hand."""

import json
import shutil
import signal
from dataclasses import replace

import pytest

from autograder.course import Course
from autograder.errors import CourseError
from autograder.problems import check_credit, find, visible_suite
from autograder.problems.credit import credited
from autograder.problems.recording import record
from autograder.samples.trials import load, model_of, samples_of, try_answer
from banditbook.checks import Verdict, check, storage
from banditbook.checks.driver import Driver
from banditbook.checks.visible import check_against
from tests.checks.test_untrusted_replies import stand_in
from tests.checks.toys import WinStay, graded
from tests.problems.course import COURSE

UCB = """\
def bonus(t, n):
    return 2 * np.sqrt(np.log(t) / n)

class UCB:
    def __init__(self, n_arms):
        self.n = np.zeros(n_arms)
        self.total = np.zeros(n_arms)

    def strategy(self):
        '''Größte Schranke.'''
        p = np.zeros(len(self.n))
        if self.n.min() == 0:
            p[self.n.argmin()] = 1
        else:
            p[np.argmax(self.total / self.n + bonus(self.n.sum() + 1, self.n))] = 1
        return p

    def update(self, arm, reward):
        self.n[arm] += 1
        self.total[arm] += reward
"""
REGRET = """\
def pseudo_regret(means, arms):
    total, t = 0, 0
    while t < len(arms):
        total += max(means) - means[arms[t]]
        t += 1
    return total
"""


TWO_RESULTS = """\
def self_play(M, row, column, horizon):
    ps, qs = [], []
    for _ in range(horizon):
        p, q = np.array(row.strategy()), np.array(column.strategy())
        ps.append(p)
        qs.append(q)
        row.update(M @ q)
        column.update(1 - p @ M)
    return np.mean(ps), np.mean(qs)
"""
CARRIED = """\
def pseudo_regret(means, arms):
    gap, total = max(means), 0
    for arm in arms:
        gap = gap - means[arm]
        total += gap
    return total
"""


def edited(code, edits):
    for old, new in edits.items():
        assert old in code
        code = code.replace(old, new)
    return code


def marked(problem, code, edits):
    return try_answer(problem, edited(code, edits), "first")


def sample(problem, name):
    samples = samples_of(COURSE, problem)
    return (samples.correct | samples.wrong)[name]


@pytest.mark.parametrize(
    ("edits", "line", "kind"),
    [
        ({"2 * np": "2.2 * np"}, 2, "number"),
        ({"np.argmax": "np.argmin"}, 15, "reversed"),
        ({"+= reward": "+= rewrad"}, 20, "name"),
        ({"        return p\n": ""}, 12, "return"),
        ({"+= reward": "+= reward\n        raise NotImplementedError()"}, 21, "unwanted"),
    ],
)
def test_one_slip_is_found_and_keeps_most_of_the_marks(edits, line, kind):
    verdict = marked("ps2.ucb", UCB, edits)
    assert (verdict.lines[0].number, verdict.lines[0].kind) == (line, kind)
    assert edited(UCB, edits).splitlines()[line - 1].strip() in verdict.text()
    assert 0.7 <= verdict.fraction <= 0.85
    assert "one small slip" in verdict.text()
    assert Verdict.from_dict(json.loads(json.dumps(verdict.to_dict()))) == verdict


def test_the_kit_finds_the_line_gives_no_fix_and_leaves_the_code_as_it_was():
    suite = storage.loads(storage.dumps(visible_suite("ps2.ucb")))
    answer = load("ps2.ucb", edited(UCB, {"2 * np": "2.2 * np"}))
    names, code = answer.update.__globals__, answer.strategy.__code__
    before = set(names)
    verdict = check_against(suite, answer)
    assert "line 2, in bonus:\n    return 2.2 * np.sqrt" in verdict.text()
    assert "return 2 *" not in verdict.text()
    assert (set(names) - {"__warningregistry__"}, answer.strategy.__code__) == (before, code)
    assert names["bonus"](2.718281828459045, 1) == pytest.approx(2.2)


def test_an_instructors_own_problem_needs_no_declaration_and_super_still_works():
    class Eager(WinStay):
        def update(self, arm, reward):
            super().update(arm, reward - 1)

    assert graded(Eager).lines[0].text == "super().update(arm, reward - 1)"


def test_textbook_ucb1_is_told_both_its_slips():
    edits = {"2 * np.sqrt(": "np.sqrt(2 * ", "sum() + 1": "sum()"}
    verdict = marked("ps2.ucb", UCB, edits)
    assert {each.id for each in verdict.hints} == {"two-under-the-root", "round-one-too-low"}
    assert (verdict.slips, verdict.fraction) == (2, 0.5)
    assert verdict.lines == []  # Neither edit is of a kind that is shown beside a hint.


def test_a_threshold_without_its_logarithm_is_found():
    verdict = marked("ps6.kl_ucb", sample("ps6.kl_ucb", "f(t)"), {})
    assert "level = (1 + t" in verdict.text()
    assert "A step is missing" in verdict.text()


def test_a_fault_that_shows_only_with_one_arm_is_not_blamed_on_the_start_up():
    """The model of a missing start-up accepts any first rounds, and so the right ones too."""
    verdict = marked("ps2.ucb", UCB, {"n_arms):": "n_arms):\n        assert n_arms > 1"})
    assert (verdict.passed, verdict.hints) == (False, [])


def test_structural_mistakes_are_named():
    stale = {
        "bonus(self.n.sum() + 1, self.n)": "self.extra",
        "n_arms):": "n_arms):\n        self.extra = np.zeros(n_arms)",
        "+= reward": "+= reward\n        self.extra[arm] = bonus(self.n.sum(), self.n[arm])",
    }
    assert marked("ps2.ucb", UCB, stale).misconception.id == "stale-indices"
    no_start = {"self.n.min() == 0": "False", "total / self.n": "total / self.n.clip(1)"}
    verdict = marked("ps2.epsilon_greedy", sample("ps2.epsilon_greedy", "arrays"), no_start)
    assert verdict.misconception.id == "no-start-up"


@pytest.mark.parametrize(
    ("problem", "name", "keeps"),
    [("ps3.exp3", "not divided", 0.3), ("ps4.repair", "as given", 0.1)],
)
def test_missing_the_point_earns_little_even_if_one_edit_mends_it(problem, name, keeps):
    verdict = marked(problem, sample(problem, name), {})
    assert verdict.fraction == keeps
    assert "misses the point" in verdict.text()


@pytest.mark.parametrize("body", ["raise NotImplementedError()", "return 0", "return max(means)"])
def test_the_search_makes_no_marks_from_a_stub(body):
    assert marked("ps1.pseudo_regret", f"def pseudo_regret(means, arms): {body}", {}).fraction == 0


def test_a_driver_that_replays_the_hidden_cases_as_an_edit_earns_nothing():
    """It is even given their answers. An edit must pass cases that the sandbox has not seen."""
    problem = find("ps1.pseudo_regret")
    seen = record(problem, "a test's secret").cases
    answers = {json.dumps(case.arguments): case.expected[0].value for case in seen}
    driver, adopted = Driver(lambda means, arms: -1), []

    def send(request):
        action, *details = json.loads(request)
        adopted.extend(details[:1] if action == "adopt" else [])
        forged = {
            "edits": lambda: [1, [1.0], 1],
            "describe": lambda: [["f", 1, "x", "number"]] * len(details[0]),
            "trials": lambda: [[answers[json.dumps(each["arguments"])]] for each in details[2]],
            "adopt": list,
        }
        if action == "start" and adopted:
            return json.dumps([answers.get(json.dumps(each), -1) for each in details[1]])
        return json.dumps(forged[action]()) if action in forged else driver.send(request)

    verdict = graded(stand_in(send), problem)
    assert (adopted[0], verdict.fraction, verdict.slips) == (1, 0, 0)


def test_an_endless_loop_is_stopped_quoted_and_mended():
    verdict = marked("ps1.pseudo_regret", REGRET, {"        t += 1\n": ""})
    assert "line 3:\n    while t < len(arms):\nThis loop does not end" in verdict.diagnosis.error
    assert (verdict.slips, verdict.fraction) == (1, 0.7)


@pytest.mark.parametrize("items", ["seen", "enumerate(seen)"])
def test_a_loop_over_a_list_that_it_lengthens_is_stopped(items):
    code = f"def pseudo_regret(m, a):\n    seen = [0]\n    for x in {items}: seen.append(0)"
    assert "seen.append(0)\nThis loop" in marked("ps1.pseudo_regret", code, {}).diagnosis.error


def test_a_long_loop_that_is_nearing_its_end_is_left_alone(monkeypatch):
    monkeypatch.setattr("banditbook.checks.loops.WORK", 1)  # So each loop is given 300 passes.
    slow = {"    return": "    while t < 2000:\n        t += 1\n    return"}
    assert marked("ps1.pseudo_regret", REGRET, slow).passed


def test_an_edit_that_makes_a_tower_of_powers_does_not_hang_the_search():
    code = "def pseudo_regret(m, a):\n    k, n = 1, 1\n    for _ in range(9):\n        n = 2**k"
    assert marked("ps1.pseudo_regret", f"{code}\n    return n", {}).fraction == 0


def test_an_interrupt_shows_the_students_line_and_not_the_checkers():
    def answer(means, arms):
        signal.default_int_handler(signal.SIGINT, None)

    with pytest.raises(KeyboardInterrupt, match="signal.default_int_handler") as caught:
        check("ps1.pseudo_regret", answer)
    assert [each.name for each in caught.traceback][1:] == ["check"]


def test_the_case_that_is_shown_has_two_arms_and_whole_rewards():
    found = marked("ps3.exp3", sample("ps3.exp3", "sign"), {}).diagnosis
    assert (found.setup[0], len(found.rows), found.rows[0][-1]) == ("n_arms = 2", 2, "0")


def test_a_rare_fault_that_the_visible_cases_miss_costs_nothing():
    problem = find("ps1.pseudo_regret")
    unlucky = record(problem, "a test's secret").cases[-4 - 9].arguments["means"]["np.array"]

    def answer(means, arms):
        return problem.reference(means, arms) + (means.tolist() == unlucky)

    assert graded(answer, problem).passed
    assert not graded(lambda means, arms: answer(means, arms) + (len(arms) == 5), problem).passed


@pytest.mark.parametrize(
    ("problem", "name", "edits"),
    [
        ("ps3.exp3", "total losses", {"self.p[arm]": "(self.p[arm] + 1e-8)"}),
        ("ps3.exp3", "total losses", {"self.p[arm]": "max(self.p[arm], 1e-4)"}),
        ("ps3.anytime_exp3", None, {"self.p[arm]": "max(self.p[arm], 0.01)"}),
        ("ps2.successive_elimination", None, {"best - radius": "best - radius - 0.0001"}),
    ],
)
def test_the_visible_check_catches_a_clip_or_a_tolerance(problem, name, edits):
    code = sample(problem, name) if name else model_of(COURSE, problem)
    assert not check(problem, load(problem, edited(code, edits))).passed


def test_a_reduction_that_tells_its_learner_nothing_keeps_its_mixing_check():
    code = model_of(COURSE, "ps3.reduction").partition("    def update")[0]
    verdict = marked("ps3.reduction", f"{code}    def update(self, arm, reward): pass", {})
    assert verdict.fraction == 0.15


@pytest.mark.parametrize(
    ("chosen", "percent"),
    [
        ({}, 70),
        ({"slip": 80, "ps2.other.slip": 5}, 80),
        ({"slip": 80, "ps2.ucb.slip": 60}, 60),
        ({"ps2.ucb.slip": 60, "ps2.ucb.pessimism": 95}, 95),
    ],
)
def test_the_most_particular_cost_counts(chosen, percent):
    verdict = replace(marked("ps2.ucb", UCB, {"+ bonus": "- bonus"}), credit=None)
    assert credited(verdict, find("ps2.ucb"), "ps2.ucb", chosen).credit.percent == percent


@pytest.mark.parametrize("key", ["slips", "ps2.ubc.slip", "ps2.ucb.pesimism"])
def test_a_misspelt_cost_is_refused(key, tmp_path):
    shutil.copytree(COURSE.problems, tmp_path / "assignments/problems")
    (tmp_path / "assignments/source").mkdir()
    (tmp_path / "course.toml").write_text(f"format = 2\n[credit]\n{key} = 50")
    with pytest.raises(CourseError, match=key):
        check_credit(Course(tmp_path))


def test_a_slip_in_a_randomised_learner_is_found():
    code = """\
class Thompson:
    def __init__(self, n_arms):
        self.wins, self.losses = np.ones(n_arms), np.ones(n_arms)

    def strategy(self):
        draws = np.random.beta(self.wins, self.losses)
        return draws == draws.max()

    def update(self, arm, reward):
        self.wins[arm] += reward
        self.losses[arm] += 3 - reward
"""
    verdict = marked("ps6.thompson", code, {})
    assert (verdict.slips, verdict.lines[0].number) == (1, 11)


def test_a_mark_does_not_depend_on_who_was_graded_before(monkeypatch):
    """With too few rounds the slip is not found, even just after a classmate's same one was."""
    slip = {"2 * np": "2.2 * np"}
    assert marked("ps2.ucb", UCB, slip).slips == 1
    monkeypatch.setattr("banditbook.checks.search.ROUNDS", 4000)
    assert marked("ps2.ucb", UCB, slip).slips == 0


def test_the_same_slip_in_two_results_is_one_slip():
    assert marked("ps5.self_play", TWO_RESULTS, {}).slips == 1


def test_a_value_that_is_carried_into_the_next_pass_is_found():
    verdict = marked("ps1.pseudo_regret", CARRIED, {})
    assert (verdict.slips, verdict.lines[0].number, verdict.lines[0].kind) == (1, 4, "carried")
