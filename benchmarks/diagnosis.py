"""How often do wrong answers, written without sight of the checker, get a true hint or line?

python -m benchmarks.diagnosis [BATCH] [ps2 | ps2.ucb ...] [--list] [--secrets 50]

BATCH is the name of a file in benchmarks/blind; by default, the last. A line is true if the
answer's writer recorded a fault on it. A hint, and a line for something that was left out, need a
reader: `--list` prints what was told beside the recorded fault.
"""

import argparse
import gc
import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.problems import visible_suite
from autograder.problems.loading import using_course
from autograder.samples.trials import load, try_answer
from banditbook.checks import Verdict
from banditbook.checks.visible import check_against
from benchmarks.fairness import COURSE
from benchmarks.timing import print_table

BATCHES = Path(__file__).with_name("blind")


def outcome(verdict: Verdict, faults: list[dict[str, Any]]) -> str:
    recorded = {line for each in faults for line in each["lines"]}
    error = verdict.diagnosis.error if verdict.diagnosis else ""
    if verdict.passed:
        return "passes every check"
    if verdict.lines and verdict.lines[0].number in recorded:
        return "a recorded line"
    if recorded & {each.number for each in verdict.lines}:
        return "a recorded line, but not first"
    if verdict.hints:
        return "a hint"
    if verdict.lines:
        return "another line"
    if any(f"line {each}:" in error.lower() for each in recorded):
        return "an exception on a recorded line"
    return "the failing case only"


def beside(verdict: Verdict, faults: list[dict[str, Any]], code: str) -> Iterator[str]:
    for each in faults:
        yield f"  fault: {each['what']}"
        yield from (f"    {n}: {code.splitlines()[n - 1].strip()}" for n in each["lines"])
    yield from (f"  hint {each.id}: {each.text}" for each in verdict.hints)
    for line in verdict.lines:
        how = "mended" if verdict.slips else "partly mended"
        yield f"  {how}: {line.fault}\n    {line.number}: {line.text}"
    if verdict.diagnosis and verdict.diagnosis.error:
        yield f"  error: {' '.join(verdict.diagnosis.error.split())}"


def main() -> None:
    names = sorted(each.stem for each in BATCHES.glob("batch-*.json"))
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("batch", nargs="?", choices=names, default=names[-1])
    parser.add_argument("problems", nargs="*")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--secrets", type=int, default=50, help="for an answer that is all green")
    options = parser.parse_args()

    counts: Counter[str] = Counter()
    seconds, lost = [], 0
    for each in json.loads((BATCHES / f"{options.batch}.json").read_text(encoding="utf-8")):
        problem, code = each["problem"], each["code"]
        if not problem.startswith(tuple(options.problems) or ""):
            continue
        suite = visible_suite(problem)
        suite.suspects(), suite.small()  # A kit has these already.
        gc.collect()  # Or one answer would pay for clearing up after hundreds of others.
        start = time.process_time()
        verdict = check_against(suite, load(problem, code))
        seconds.append(time.process_time() - start)
        counts[found := outcome(verdict, each["faults"])] += 1
        if verdict.passed:
            secrets = (f"diagnosis {number}" for number in range(options.secrets))
            lost += any(try_answer(problem, code, secret).fraction < 1 for secret in secrets)
        if options.list:
            print(f"{problem} {each['number']}: {found} ({seconds[-1]:.1f} s)")
            print(*beside(verdict, each["faults"], code), sep="\n", flush=True)
    print_table(["the check gave", "answers"], [list(each) for each in counts.most_common()])
    print(f"All green, and lost marks under one of {options.secrets} secrets: {lost}")
    print(f"CPU seconds: median {sorted(seconds)[len(seconds) // 2]:.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    with using_course(COURSE):
        main()
