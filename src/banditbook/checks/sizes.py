"""Stopping an edit of ours from filling the memory, which in a notebook would lose the kernel.

An edit can make a list double in every round, a tower of powers, or an array as long as either.
"""

import math
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from banditbook.checks.answers import DEEPEST
from banditbook.checks.holes import CLOSE
from banditbook.checks.own_code import HELPERS
from banditbook.checks.player import Endless

MOST_ITEMS = 200_000
LONGEST_RANGE = 20_000
MOST_BITS = 20_000
DEEPEST_CALL = 150
SPARE_BYTES = 2**30
_POWER = re.compile(r"\*\* (?![\d.]+(?![\d.]| \*\*))")  # All but to a plain number.
_MAKER = re.compile(
    r"(?<![\w.)\]])(?:range|[\w.]*\b(?:zeros|ones|empty|full|arange|eye|identity))\("
)
_REPEATED = re.compile(rf"(?<![\w)\]])\[[^\[\]\n]*\](?=[){CLOSE}]* \* )")
# A statement whose target is multiplied, or is worked out from itself.
_FEEDS_ITSELF = re.compile(
    r"^( +([\w.]+(?:\[\w+\])?)(?: \*= |(?: \+?= |\.extend\().*(?<![\w.])\2(?!\w)).*?)(?: #\d+)?$",
    re.MULTILINE,
)
_APPENDS = re.compile(r"^( +([\w.]+)\.append\(.*?)(?: #\d+)?$", re.MULTILINE)


@contextmanager
def memory_capped() -> Iterator[None]:
    """For whatever else an edit may do. Only Linux can cap a process's memory for a while."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError, ValueError):
            import resource

            pages = int(Path("/proc/self/statm").read_text().split()[0])
            cap = pages * resource.getpagesize() + SPARE_BYTES
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            if not 0 <= soft <= cap:
                resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
                stack.callback(resource.setrlimit, resource.RLIMIT_AS, (soft, hard))
        yield


@contextmanager
def shallow() -> Iterator[None]:
    """Many edits to a function that calls itself make it do so for ever, which is slow to show."""
    usual = sys.getrecursionlimit()
    depth = sum(1 for _ in traceback.walk_stack(sys._getframe()))
    sys.setrecursionlimit(min(usual, 2 * depth + DEEPEST_CALL))  # A call through C counts twice.
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def kept_small(text: str) -> str:
    """A line of a draft, with whatever may grow fast reporting to `Sizes`."""
    for statement in (_FEEDS_ITSELF, _APPENDS):
        text = statement.sub(rf"\1; {HELPERS}.small(\2)", text)
    text = _MAKER.sub(lambda call: f"{HELPERS}.made({call[0][:-1]}, ", text)
    text = _REPEATED.sub(rf"{HELPERS}.Repeated(\g<0>)", text)
    return _POWER.sub(f"** {HELPERS}.Exponent() ** ", text)


def _at_most(size: Any, most: int) -> None:
    if isinstance(size, int | float | np.integer) and not -most <= size <= most:
        raise Endless


class Sizes:
    class Repeated(list):
        def __mul__(self, times: Any) -> Any:
            _at_most(times, MOST_ITEMS)
            return list(self) * times

    class Exponent:
        """Powers group from the right, so ``x ** Exponent() ** n`` shows it n alone."""

        def __pow__(self, value: Any) -> Any:
            if type(value) is int:
                _at_most(value, MOST_BITS)
            return value

    def small(self, value: Any) -> None:
        if type(value) is int:
            _at_most(value.bit_length(), MOST_BITS)
        size = 1
        for _ in range(DEEPEST):
            if not (isinstance(value, list | tuple) and value):
                return _at_most(size * getattr(value, "size", 1), MOST_ITEMS)
            size, value = size * len(value), value[-1]
        raise Endless  # A list that holds itself, which NumPy would try to unfold.

    def made(self, maker: Callable[..., Any], *sizes: Any, **options: Any) -> Any:
        if maker is range or maker is np.arange:
            for each in sizes:
                _at_most(each, LONGEST_RANGE)
        elif sizes:
            size = math.prod(sizes[0]) if type(sizes[0]) in (list, tuple) else sizes[0]
            _at_most(size * size if maker in (np.eye, np.identity) else size, MOST_ITEMS)
        return maker(*sizes, **options)
