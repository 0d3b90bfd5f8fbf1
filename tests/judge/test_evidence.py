"""A lost mark is final only if the code ran as it would have for the student, and was wrong."""

import ast
import shutil
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.course.limits import Limits
from autograder.errors import GraderFault
from autograder.judge import Judge, Script
from autograder.notebook.cells import Cell
from autograder.problems import visible_suite
from autograder.samples import model_answers
from autograder.sandbox.isolation import Isolation
from banditbook.checks.visible import check_against
from tests.judge.notebooks import (
    DOUBLE,
    DOUBLE_TEST,
    MEAN,
    answer,
    graded,
    marks,
    scores,
    write_source,
)
from tests.judge.test_as_in_jupyter import using
from tests.sandbox.support import BEST_ISOLATION, needs_sandbox

PS2 = Path(__file__).parents[2] / "assignments/source/ps2/ps2.ipynb"
UCB = model_answers(PS2)["ucb"]
BUSY = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass\n"


def body(*lines):
    return "def double(x):\n" + "".join(f"    {line}\n" for line in lines)


def is_readable(code):
    with suppress(SyntaxError):
        return bool(ast.parse(code))
    return False


def shown(text):
    return [{"output_type": "execute_result", "data": {"text/plain": text}}]


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    source = write_source(tmp_path_factory.mktemp("course"))
    with Judge(source, "s", Limits(0.4, 0.3, memory_mb=200), BEST_ISOLATION) as judge:
        yield judge


@pytest.fixture(scope="module")
def ps2():
    with Judge(PS2, "s", Limits(), BEST_ISOLATION) as judge:
        yield judge


SUPPRESS = "from contextlib import suppress\nc = 0\n"
QUIET = "class Quiet:\n    def __enter__(self): pass\n    def __exit__(self, *error): return True"
WAITS = [
    (["import nothing", using("nothing.c")], "module-nothing"),
    ([using(3), DOUBLE_TEST, "from nothing import jit\n@jit\n" + using(2)], "module-nothing"),
    ([body("import nothing")], "module-nothing"),
    (["from numpy.lib.older import c", using("c")], "module-numpy.lib.older"),
    (["from banditbook.helpers import c", using("c")], "module-banditbook.helpers"),
    (["%run my-helpers.ipynb", using("c")], "module-my_helpers"),
    (["%%writefile mine.py\nimport nothing", "from mine import double"], "module-nothing"),
    (["try:\n    from mine import c\nexcept ImportError:\n    c = 0", using("c")], "module-mine"),
    (["from typing import of_next_year", "@of_next_year\n" + using(2)], "name-typing.of_next_year"),
    (["import math", using("math.of_next_year(2)")], "name-math.of_next_year"),
    ([using("min(2, np.Inf)")], "name-np.Inf"),
    (["from numpy import NaN, product", using("product([2])")], "name-numpy.product"),
    ([using("np.array([0, 2]).ptp()")], "name-ndarray.ptp"),
    ([using("np.array([2], copy=False)[0]")], "name-copy-False"),
    ([using("np.loadtxt('data/c.csv')")], "file-c.csv"),
    (["exec(open('helpers.py').read())", using("c")], "file-helpers.py"),
    (["a = {}\nb = a\nb['c'] = int(open('c').read())", using("a['c']")], "file-c"),
    ([body("try: c = int(open('c').read())", "except OSError: c = 0", "return c * x")], "file-c"),
    ([SUPPRESS + "with suppress(ImportError): from mine import c", using("c")], "module-mine"),
    ([SUPPRESS, body("with suppress(OSError): return x * int(open('c').read())")], "file-c"),
    ([QUIET, body("with Quiet(): import nothing")], "module-nothing"),
    ([body("try: import nothing", "finally: return 0")], "module-nothing"),
    (["import os", using("(2 if os.path.exists('c') else 0)")], "file-c"),
    (["from pathlib import Path", using("(2 if Path('c').is_file() else 0)")], "file-c"),
    (
        [
            "%%writefile mine.py\ntry: from nothing import c\nexcept ImportError: c = 0",
            "from mine import c",
            using("c"),
        ],
        "module-nothing",
    ),
    (["import glob", using("len(glob.glob('*.txt'))")], "file--.txt"),
    (["import os", using("int(os.getenv('MY_FACTOR'))")], "sandbox"),
    (["import os", using("int(os.environ.get('MY_FACTOR'))")], "sandbox"),
    (["import os", using("int(os.environ['MY_FACTOR'])")], "sandbox"),
    (["c = int(input())", using("c")], "input"),
    (["c = !echo 2", using("int(c[0])")], "magic"),
    (["%store -r b c", using("c")], "magic"),
    (["%%cython\ncpdef int double(int x):\n    return 2 * x"], "magic"),
    (["c = await two()", using("c")], "magic"),
    ([using(2) + "#" * 201_000], "long-cell"),
    ([using(3), DOUBLE_TEST, using(2) + "#" * 201_000], "long-cell"),
    ([body("import time", "time.sleep(2)", "return 2 * x")], "limit-wall_seconds"),
    ([body("for n in range(10**9): pass", "return 2 * x")], "limit-cpu_seconds"),
    (["c = [0]\nfor n in range(10**9): c[0] = 2", using("c[0]")], "limit-cpu_seconds"),
    ([body("np.empty(10**8)", "return 2 * x")], "limit-memory_mb"),
    ([body("import decimal", "return decimal.Decimal(2 * x)")], "own-process"),
]
FINAL = [
    [using("scale")],
    [using("[2][1]")],
    [using("{}['c']")],
    [using("x.twice")],
    [SUPPRESS, body("with suppress(KeyError): return {}['c']")],
    [SUPPRESS + "with suppress(ImportError): import nothing", using(3)],
    [using("np.ones(2).lenght")],
    [using("np.sqr(4)")],
    [using("np.maxx([2])")],
    [using("np.zeroes(2)")],
    ["from math import sqtr", using("sqtr(4)")],
    [body("return 2 * x +")],
    [body("return f'{x'")],
    [body("print 'old'")],
    [body("return double(x)")],
    [body("raise OSError")],
    [body("yield 2 * x")],
    [body("while True: pass")],
    [body("i, seen = 0, []", "while i < x:", "    seen.append(i)")],
    ["import nothing", "name = input()", "open('nothing')", using(3)],
    ["%matplotlib inline\n!pip install nothing", using(3)],
    ["for n in range(10**12): pass", "while True: double(1)", using(3)],
    ["a = [3]\nb = open('nothing')\nb = a", using("a[0]")],
    ["data = [" + "1, " * 100_000 + "]", using(3)],
]


@pytest.mark.parametrize(("cells", "cause"), WAITS, ids=range(len(WAITS)))
def test_what_this_machine_may_have_cost_waits(hasty, cells, cause):
    outcomes = marks(hasty, ["import numpy as np", MEAN, *cells])
    assert scores(outcomes)["mean"] == 3
    assert outcomes["double"].hold.cause == cause


@pytest.mark.parametrize("cells", FINAL, ids=range(len(FINAL)))
def test_an_ordinary_mistake_is_final(hasty, cells):
    assert scores(marks(hasty, ["import numpy as np", MEAN, *cells])) == {"mean": 3, "double": 0}


@pytest.mark.parametrize(
    "cell",
    [
        'def double(x): return 2 * int(f"{dict(x=x)["x"]}")',
        "def double(x): return int(f'{\n2 * x}')",
        "def double[T](x): return 2 * x",
        "from typing import override\n@override\n" + using(2),
        "import math\ndef double(x): return math.sumprod([2], [x])",
        "def double(x): return x.is_integer() and 2 * x",
    ],
)
def test_a_newer_python_is_never_a_zero(judge, cell):
    # The grader's Python reads the code, and the sandbox's runs it.
    runs = sys.version_info >= (3, 12) or BEST_ISOLATION is Isolation.PORTABLE and is_readable(cell)
    assert scores(marks(judge, [cell]))["double"] == (2 if runs else None)


@needs_sandbox
def test_what_the_sandbox_refuses_waits(judge, tmp_path):
    log = body(f"open({str(tmp_path / 'log')!r}, 'a')", "return 2 * x")
    pool = body(
        "from multiprocessing.pool import ThreadPool", "return sum(ThreadPool(2).map(abs, [x, x]))"
    )
    assert [marks(judge, [each])["double"].hold.cause for each in (log, pool)] == ["sandbox"] * 2


@pytest.mark.parametrize("seconds", [0, 0.2, 5])
def test_slow_scratch_work_that_feeds_the_answer_never_costs_a_mark(hasty, seconds):
    scratch = f"def work():\n    exec({BUSY.format(seconds)!r}, {{}})\n    return '2'"
    cells = [scratch, "with open('c', 'w') as f: f.write(work())", using("int(open('c').read())")]
    assert scores(marks(hasty, cells))["double"] == (2 if seconds < 1 else None)


def test_a_memory_hog_is_told_of_memory(hasty):
    hog = body(
        "kept = []",
        "while True:",
        "    try: kept.append(' ' * 10**6 + str(x))",
        "    except MemoryError: pass",
    )
    outcome = marks(hasty, [hog])["double"]
    assert "memory" in outcome.message and not outcome.hold


def test_the_students_own_files_are_there(judge):
    files = {
        "mine.py": b"a = 1",
        "data/b.txt": b"1",
        "banditbook/helpers.py": b"c = 0",
        "../up": b"",
    }
    cells = [
        "from mine import a\nfrom banditbook.helpers import c",
        using("(a + c + int(open('data/b.txt').read()))"),
    ]
    assert scores(marks(judge, cells, files=files))["double"] == 2
    assert scores(marks(judge, ["from mine import double"], files=files))["double"] == 0
    assert scores(marks(judge, cells))["double"] is None


def test_an_error_that_the_checker_reports_is_weighed_too(ps2):
    late = UCB.replace("self.t += 1", "self.t += 1; self.t > 5 and np.Inf")
    assert marks(ps2, [late])["ucb"].hold.cause == "name-np.Inf"


def test_a_name_that_was_missing_for_the_student_too_is_final(judge):
    error = {"output_type": "error", "evalue": "module 'numpy' has no attribute 'twice_of'"}
    cells = [
        Cell("code", body("return np.twice_of(x)")),
        Cell("code", "double(1)", outputs=[error]),
    ]
    assert scores(judge.judge(Script(cells[:1])))["double"] is None
    assert scores(judge.judge(Script(cells)))["double"] == 0


def saved_check(code):
    names = {}
    exec(f"import math, numpy as np\n{code}", names)
    verdict = check_against(visible_suite("ps2.ucb", PS2), names["UCB"])
    return Cell("code", 'check("ps2.ucb", UCB)', outputs=shown(repr(verdict)))


def test_a_visible_check_that_passed_when_saved_and_fails_here_holds_the_mark(ps2):
    lost = UCB.replace("2 * np.sqrt", "C * np.sqrt")  # The cell that set C was deleted.
    wrong = UCB.replace("2 * np.sqrt", "3 * np.sqrt")
    held = ps2.judge(Script([Cell("code", lost), saved_check(UCB)]))["ucb"]
    assert held.hold.cause == "passed-when-saved"
    for cells in ([Cell("code", lost)], [Cell("code", wrong), saved_check(wrong)]):
        outcome = ps2.judge(Script(cells))["ucb"]
        assert not (outcome.hold or outcome.is_full)


def test_the_same_holds_for_visible_assertions(tmp_path):
    test = f"{DOUBLE_TEST}\n### BEGIN HIDDEN TESTS\nassert double(1) == 2\n### END HIDDEN TESTS"
    source = write_source(tmp_path, [answer(using(2)), graded("q", test)])
    passed = Cell("code", DOUBLE_TEST, role={"grade_id": "q"}, was_run=True)
    with Judge(source, "s", Limits(), BEST_ISOLATION) as judge:

        def mark(code, check):
            return scores(judge.judge(Script([Cell("code", code), check])))["q"]

        assert mark(using("c"), passed) is None
        assert mark(body("return 8"), passed) == 0  # Only the hidden tests fail.
        assert mark(using("c"), replace(passed, was_run=False)) == 0
        assert mark(using("c"), replace(passed, text=f"# {DOUBLE_TEST}")) == 0
        assert mark(using("c"), replace(passed, outputs=[{"output_type": "error"}])) == 0


def test_the_digest_covers_evidence_but_not_plots():
    plain = Script.of([DOUBLE])
    plot = [
        {"output_type": "display_data", "data": {"image/png": "AAAA", "text/plain": "<Figure>"}}
    ]
    assert Script([Cell("code", DOUBLE, outputs=plot, was_run=True)]).digest() == plain.digest()
    others = [
        Script([Cell("code", DOUBLE, outputs=saved_check(UCB).outputs)]),
        replace(plain, files={"a": b""}),
        replace(plain, names={"a": "b"}),
    ]
    assert len({each.digest() for each in [plain, *others]}) == 4


def test_a_student_is_judged_and_told_under_the_name_that_they_were_given(ps2):
    def outcome(code):
        return marks(ps2, [code.replace("UCB", "Optimist")], names={"UCB": "Optimist"})["ucb"]

    assert outcome(UCB).is_full
    assert outcome("").message == "Your notebook does not define `Optimist`."
    verdict = outcome(UCB.replace("2 * np.sqrt", "3 * np.sqrt")).verdict
    assert verdict["name"] == "Optimist" and "UCB" not in str(verdict["diagnosis"])


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        ("import nothing\n" + using("nothing.c"), "module `nothing`"),
        (using("int(open('c.txt').read())"), "c.txt"),
        (body("import time", "time.sleep(9)"), "wall_seconds"),
        ("from banditbook.learners import UCB as double", "reference solutions"),
        (using(3), r"AssertionError \(at source cell 2, line 1\)"),
        (using("[2][1]"), "IndexError"),
    ],
)
def test_the_instructor_is_told_why_a_model_solution_fails(tmp_path, solution, cause):
    source = write_source(tmp_path, [answer(solution), graded("q", DOUBLE_TEST)])
    with Judge(source, "s", Limits(wall_seconds=0.2), BEST_ISOLATION) as judge:
        if BEST_ISOLATION is Isolation.PORTABLE and cause == "wall_seconds":
            assert cause in judge.unproved()["q"].why  # It may pass in the native sandbox.
            return
        for ask in (judge.check_tests, lambda: marks(judge, [using(5)])):
            with pytest.raises(GraderFault, match=cause):
                ask()


def test_a_test_that_its_solution_fails_gives_no_marks_either(tmp_path):
    shutil.copytree(PS2.parents[2] / "problems", tmp_path / "assignments/problems")
    stale = "import numpy as np\n" + UCB.replace("2 * np.sqrt", "3 * np.sqrt")
    test = "from autograder.problems import grade\ngrade('ps2.ucb', UCB)"
    source = write_source(tmp_path, [answer(stale), graded("ucb", test)])
    refused = pytest.raises(GraderFault, match="assignments/problems/ps2/ucb.py")
    with Judge(source, "s", Limits(), BEST_ISOLATION) as judge, refused:
        marks(judge, ["import numpy as np", UCB])


@pytest.mark.parametrize("broken", ["None", "lambda _: contextlib.nullcontext()"])
def test_an_answer_that_breaks_the_driver_earns_nothing_and_harms_nobody_else(ps2, broken):
    code = f"""import contextlib, banditbook.checks.driver
class UCB:
    banditbook.checks.driver.driving = {broken}"""
    outcome = ps2.judge(Script.of([code]))["ucb"]
    assert outcome.score == 0 and "could not be checked" in str(outcome.verdict)
    assert ps2.judge(Script.of([UCB]))["ucb"].score == 20
