"""A line that says how far a long simulation has got."""

import os
import sys
import time
from collections.abc import Iterator
from itertools import chain

from banditbook import validation

QUIET_SECONDS = 2.0
ROUNDS_BETWEEN_LOOKS = 128


def each_round(horizon: int) -> Iterator[int]:
    """Count 1, 2, ..., ``horizon``, and show progress if that turns out to be slow.

    Setting the environment variable ``BANDITBOOK_QUIET`` turns the display off.
    """
    return chain.from_iterable(_stretches(validation.count("horizon", horizon)))


def _stretches(horizon: int) -> Iterator[range]:
    next_report = time.monotonic() + QUIET_SECONDS
    shown = ""
    for done in range(0, horizon, ROUNDS_BETWEEN_LOOKS):
        if time.monotonic() >= next_report and not os.environ.get("BANDITBOOK_QUIET"):
            shown = f"round {done:,} of {horizon:,} ({done / horizon:.0%})"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            next_report = time.monotonic() + 0.25
        yield range(done + 1, min(done + ROUNDS_BETWEEN_LOOKS, horizon) + 1)
    if shown:
        print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
