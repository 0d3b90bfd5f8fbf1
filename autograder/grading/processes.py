"""Processes of our own, which end when we do."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def meanwhile(job: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Does a job that only saves time later, on another core if that is cheap, or else not at all.

    Gives a function that waits for it. No database may be open, since it must not cross a fork.
    """
    if not can_fork():
        yield lambda: None
        return
    helper = multiprocessing.get_context("fork").Process(target=_help, args=(job,))
    helper.start()
    try:
        yield helper.join
    finally:
        helper.kill()
        helper.join()


def can_fork() -> bool:
    """It is safe only on Linux, and with one thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def _help(job: Callable[[], None]) -> None:
    become_a_child()
    with suppress(Exception):  # Whoever needs the work will do it, and meet the same error.
        job()


def become_a_child() -> None:
    gc.freeze()  # Or a collection would copy every page that came with the fork.
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and quietly.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
