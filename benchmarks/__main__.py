"""Run the benchmarks, each in a fresh process. Results mean most on an idle machine."""

import argparse
import compileall
import os
import subprocess
import sys

from benchmarks.peers import ROOT

# Each topic's options in the quick form, or None to leave it out, and then in each full run.
TOPICS = {
    "startup": ("", [""]),
    "simulation": ("", [""]),
    "learners": (None, [""]),
    "beyond_bandits": ("", [""]),
    "games": ("", [""]),
    "grading": (
        "--students 20 --scale 0 --mistakes 0",
        ["", "--wrong 0 --scale 0 --mistakes 0"],
    ),
    "commands": ("--students 30", [""]),
    "sandboxes": (None, [""]),
    "otter_grader": (None, ["--students 100"]),
    "marking": ("", [""]),
    "copies": ("--classes 2 --scale 0", [""]),
    "fairness": ("--secrets 1", [""]),
    "mutation": (None, [""]),
    "diagnosis": (None, [""]),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; each is run in full")
parser.add_argument("--full", action="store_true", help="every topic in full, which takes hours")
chosen = parser.parse_args()
topics = chosen.topics or list(TOPICS)
if unknown := set(topics) - set(TOPICS):
    parser.error(f"no benchmark named {', '.join(unknown)}")

# Without compiled bytecode every process that starts pays for compiling, which distorts ratios.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
for folder in "src", "autograder":
    compileall.compile_dir(ROOT / folder, quiet=1)
# Idle BLAS threads spin, and that would count as CPU time.
os.environ.update(OPENBLAS_NUM_THREADS="1", BANDITBOOK_QUIET="1")

failed = []
for topic in topics:
    quick, full = TOPICS[topic]
    for options in full if chosen.full or chosen.topics else [quick]:
        if options is not None:
            print(f"## {topic} {options}\n", flush=True)
            command = [sys.executable, "-m", f"benchmarks.{topic}", *options.split()]
            if subprocess.call(command, cwd=ROOT):
                failed.append(topic)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
