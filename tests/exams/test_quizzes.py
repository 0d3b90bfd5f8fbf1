"""Quizzes, worked from the printed paper alone, as a student with a calculator would."""

import re
import shutil
from math import exp, log, sqrt

import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from pytest import approx

from autograder.course import Course
from autograder.course.secret import course_secret
from autograder.printing.quizzes import choose, topics
from autograder.printing.rules import rule_in
from autograder.problems.examples import before_example
from autograder.problems.loading import using_course
from tests.course.courses import run, write
from tests.grading.courses import ASSIGNMENTS, empty_course, labelled, save

# An instructor's own learner, which inherits from nothing.
OWN = """
from autograder.problems.definition import Aspect, History, Problem
from banditbook.checks.cases import BANDIT

class Shifter:
    def __init__(self, n_arms):
        self.n_arms, self.current_arm = n_arms, 0
    def strategy(self):
        return [float(arm == self.current_arm) for arm in range(self.n_arms)]
    def update(self, arm, reward):
        self.current_arm = (arm + (reward < 0.5)) % self.n_arms

def cases(rng):
    yield History({"n_arms": 2}, 30, lambda t, *_: float(t % 2))

shifter = Problem("Shifter", BANDIT, Shifter, [Aspect("all", 100, cases)], [])
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name in ("source", "problems"):
        shutil.copytree(ASSIGNMENTS / name, root / "assignments" / name)
    return Course.at(write(root, {"assignments/.secret": "one"}))


def own_course(root, declaration=OWN):
    test = f"### BEGIN HIDDEN TESTS\n{declaration}\ngrade(shifter, Shifter)\n### END HIDDEN TESTS"
    statement = "## 1. Shift (5 points)\n\nMove on after a <b>loss</b>.\n\nExample. GIVEAWAY"
    cells = [
        labelled(v4.new_markdown_cell, "statement", statement),
        labelled(v4.new_code_cell, "shifter", test, grade=True, points=5),
    ]
    save(v4.new_notebook(cells=cells), root / "assignments/source/mine/mine.ipynb")
    return empty_course(root)


def pages(course, name, *options, seed="1"):
    run("quiz", name, "--seed", seed, "--course", course.root, *options)
    folder = course.nbgrader_root / "printed"
    return [folder / f"quiz-{name}-{seed}.{each}.html" for each in ("paper", "key")]


def read(page):
    """For each quiz, its parameters and its table's columns."""
    for section in BeautifulSoup(page.read_bytes(), "html.parser")("section"):
        setting = section.text.rpartition("Trace ")[2]
        values = {k: float(v) for k, v in re.findall(r"(\w+) = (\d+(?:\.\d+)?)", setting)}
        rows = [[numbers(cell) for cell in row("td")] for row in section.tbody("tr")]
        names = [cell.text for cell in section.thead("th")]
        yield values, dict(zip(names, zip(*rows, strict=True), strict=True))


def numbers(cell):
    return [float(x) for x in re.findall(r"-?[\d.]+", cell.get_text(" ").replace("−", "-"))]


def quizzes(course, name, count=20):
    paper, key = pages(course, name, "--count", count)
    found = [(*quiz, answers) for quiz, (_, answers) in zip(read(paper), read(key), strict=True)]
    assert len({str(each[:2]) for each in found}) == count
    return found


def rounded(x):
    return float(f"{x:.4g}")


def ucb_by_hand(n_arms, table, width):
    pulls, totals, arms = [0] * n_arms, [0] * n_arms, []
    for t in range(1, len(table["round"]) + 1):
        if (arm := t - 1) >= n_arms:
            pairs = zip(totals, pulls, strict=True)
            index = [rounded(s / n) + rounded(width * sqrt(rounded(log(t)) / n)) for s, n in pairs]
            arm = index.index(max(index))
            assert not width or max(index) - sorted(index)[-2] > 0.025
        pulls[arm] += 1
        totals[arm] += sum(table[f"arm {arm} would pay"][t - 1])
        arms.append([arm])
    return tuple(arms)


def test_ucb_by_hand_is_the_key_and_never_what_greedy_would_do(course):
    for values, table, key in quizzes(course, "ps2.ucb"):
        assert not any(table["arm"])
        assert ucb_by_hand(int(values["n_arms"]), table, 2) == key["arm"]
        assert ucb_by_hand(int(values["n_arms"]), table, 0) != key["arm"]
        for means, bonuses, indices in zip(
            key["means"], key["bonuses"], key["indices"], strict=True
        ):
            assert [a + b for a, b in zip(means, bonuses, strict=True)] == approx(indices, abs=2e-3)


def test_exp3_by_hand_is_within_the_promised_tolerance(course):
    for values, table, key in quizzes(course, "ps3.exp3"):
        losses = [0] * int(values["n_arms"])
        for t, strategy in enumerate(key["strategy"]):
            weights = [rounded(exp(-values["eta"] * each)) for each in losses]
            p = [rounded(each / sum(weights)) for each in weights]
            assert p == approx(strategy, abs=0.005) and min(p) > 0.019
            assert losses == approx(key["estimated losses"][t], abs=0.02)
            for arm, reward in zip(table["arm drawn"][t], table["reward"][t], strict=True):
                losses[int(arm)] = rounded(losses[int(arm)] + (1 - reward) / p[int(arm)])
        assert not any(table["strategy"]) and len({str(each) for each in key["strategy"]}) >= 3


def test_the_reduction_by_hand(course):
    for values, table, key in quizzes(course, "ps3.reduction", 5):
        least = values["gamma"] / values["n_arms"]
        for t, p in enumerate(table["learner proposes"][:-1]):
            q = [(1 - values["gamma"]) * each + least for each in p]
            (arm,), (reward,) = table["arm drawn"][t], table["reward"][t]
            told = [least * reward / each * (a == arm) for a, each in enumerate(q)]
            assert q + told == approx(key["strategy"][t] + key["learner is told"][t], abs=1e-3)


def test_each_learner_of_the_course_has_a_page_of_its_own_or_a_reason(course, browser):
    listed = dict(re.findall(r"(?m)^(ps\S+) +(.*)", run("quiz", "--course", course.root)))
    refused = {name for name, title in listed.items() if title.startswith("No quiz")}
    # The first two only pass messages on, and the third needs a search.
    assert refused == {"ps1.doubling_trick", "ps4.sparring", "ps6.kl_ucb"} & listed.keys()
    assert len(listed) >= 15
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    for name in listed.keys() - refused:
        paper, key = pages(course, name, "--count", 3)
        for (_, asked), (_, answered) in zip(read(paper), read(key), strict=True):
            assert answered.keys() - asked.keys() - {"reward"}, f"{name} shows no working"
        page.goto(paper.as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3, name
        assert requests.pop() == paper.as_uri() and not requests
        assert "\\" not in page.inner_text("main")
    page.close()


def test_a_rule_asks_for_no_code_and_keeps_its_formulas(course):
    with using_course(course):
        asked = {t.name: t.statement for name in course.assignments() for t in topics(course, name)}
    rules = {name: rule_in(text) for name, text in asked.items() if "(n_arms" in text}
    for name, rule in rules.items():
        assert not re.search(r"Write (the \w+ (learner )?)?`[A-Z]|`self|np\.|\bcode\b", rule), name
        formulas = re.findall(r"(?s)\$\$.*?\$\$", before_example(asked[name]))
        assert all(each in rule for each in formulas), name
    assert rules["ps2.ucb"].startswith(r"The learner is `UCB(n_arms)`, for $K \ge 1$ arms.")
    # The quiz asks for exact chances, and its tolerance is 0.01.
    assert rules["ps6.thompson"].endswith("play the arm whose number is highest.")
    assert "10^{-9}" not in rules["ps5.gradient_ascent"]
    assert "above" not in rules["ps4.repair"]


def test_a_set_follows_from_the_secret_and_the_seed_and_can_be_extended(course):
    with using_course(course):
        (topic,) = (each for each in topics(course, "ps3") if each.name == "ps3.rwm")
        few, more, other_seed, other_secret = (
            [str(trace.feedback) for trace in choose(topic, *each)]
            for each in [(5, "a", "1"), (60, "a", "1"), (5, "a", "2"), (5, "b", "1")]
        )
    assert few == more[:5]
    assert len({*few, *other_seed, *other_secret}) == 15
    first, again = ([p.read_bytes() for p in pages(course, "ps3.rwm")] for _ in range(2))
    assert first == again


def test_an_instructors_own_learner_runs_out_and_its_hidden_case_is_never_set(tmp_path):
    course = own_course(tmp_path)
    # Opposite rewards change every second arm, so four steps take seven rewards of 0 or 1. Two
    # such lists never vary, and one is the hidden case.
    count = 2**7 - 3
    said = run("quiz", "mine.shifter", "--count", count + 1, "--course", tmp_path, code=1)
    assert f"found only {count} different quizzes" in said
    assert not (tmp_path / "assignments/printed").exists()
    for _, table, key in quizzes(course, "mine.shifter", count):
        arm, rewards = 0, []
        for t, answer in enumerate(key["arm"]):
            assert answer == key["current arm"][t] == [arm]
            rewards += table[f"arm {arm} would pay"][t]
            arm = (arm + (rewards[-1] == 0)) % 2
        assert len(set(rewards)) == 2 and rewards != ([1, 0] * 6)[: len(rewards)]
    paper = pages(course, "mine.shifter", "--count", 1)[0].read_text()
    assert "after a &lt;b&gt;loss" in paper
    assert "GIVEAWAY" not in paper and course_secret(course) not in paper
    assert "loss" not in pages(course, "mine.shifter", "--count", 1, "--no-rule")[0].read_text()


def test_thompson_sampling_is_traced_by_its_exact_chances(tmp_path):
    declaration = OWN.replace("History, Problem", "Draws, Problem") + (
        "from banditbook.learners import Thompson\n"
        "draws = Aspect('all', 100, lambda rng: [Draws({'n_arms': 4}, [(0, 1.0), (1, 0.0)])])\n"
        "shifter = Problem('Thompson', BANDIT, Thompson, [draws], [])"
    )
    for _, table, key in quizzes(own_course(tmp_path, declaration), "mine.shifter", 5):
        (arm,), (reward,) = table["arm drawn"][0], table["reward"][0]
        # Beta(2, 1) has mean 2/3, which is its chance of beating a uniform draw.
        assert key["strategy"][1][int(arm)] == (0.667 if reward else 0.333)
        for (integral,), (chance, _) in zip(key["∫ fF from 0 to 1"], key["strategy"], strict=True):
            assert integral == approx(chance, abs=1.1e-3)


def test_a_learner_can_choose_its_own_working(tmp_path):
    method = (
        "    def working(self):\n        return {'next | arm': self.current_arm + 1}\n    def u"
    )
    _, key = pages(
        own_course(tmp_path, OWN.replace("    def u", method)), "mine.shifter", "--count", 1
    )
    ((_, columns),) = read(key)
    assert columns["next | arm"] == tuple([arm + 1] for (arm,) in columns["arm"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ps2.ucb", "--count", 501], "At most 500 quizzes"),
        (["ps1.regret"], "a function, and not a learner"),
        (["ps2.ubc"], "choose from ps2.epsilon_greedy, ps2.ucb"),
        (["ps2"], "choose from ps2.epsilon_greedy, ps2.ucb"),
        (["ps0.ucb"], "No assignment 'ps0'"),
    ],
)
def test_refusals(course, arguments, message):
    assert message in run("quiz", *arguments, "--course", course.root, code=1)
