"""One grader on each core, with a few jobs in hand at a time."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from itertools import islice
from multiprocessing.queues import SimpleQueue
from multiprocessing.util import Finalize

from tqdm import tqdm

from autograder.errors import CourseError
from autograder.gradebook.events import Judgement
from autograder.grading.grader import Grader, Job, Setup
from autograder.grading.processes import become_a_child, can_fork
from autograder.sandbox.isolation import Isolation

tqdm.monitor_interval = 0  # Its thread would outlive the bar, and stop workers from forking.

_MOST_WORKERS = 61  # Windows refuses more.

_grader: Grader | CourseError  # In a worker process: its grader, or why it has none.


class Workers:
    """Entering proves the sandbox, and raises CourseError if it cannot be set up."""

    def __init__(self, setup: Setup, most: int) -> None:
        self._setup = setup
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
        self._size = max(1, min(most, len(cores) or os.cpu_count() or 1, _MOST_WORKERS))
        # With cores to spare the system knows best which are free, and Deno uses several at once.
        is_pinned = len(cores) == self._size and setup.isolation is not Isolation.PORTABLE
        self._cores = cores if is_pinned else set()

    def __enter__(self) -> "Workers":
        # Forking saves each worker its imports.
        context = multiprocessing.get_context("fork" if can_fork() else "spawn")
        cores: SimpleQueue[int | None] = context.SimpleQueue()
        for core in self._cores or [None] * self._size:
            cores.put(core)
        self._pool = ProcessPoolExecutor(self._size, context, _start, (self._setup, cores))
        try:
            self._pool.submit(_ready).result()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def run(self, jobs: Iterator[Job], title: str, total: int) -> Iterator[tuple[Job, Judgement]]:
        """Results as they come, with a progress bar if there is a terminal."""
        return iter(tqdm(self._results(jobs), title, total, unit=" hand-ins", disable=None))

    def _results(self, jobs: Iterator[Job]) -> Iterator[tuple[Job, Judgement]]:
        running: dict[Future[Judgement], Job] = {}
        while True:
            for job in islice(jobs, 2 * self._size - len(running)):
                running[self._submit(job)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                if not future.exception():
                    yield running.pop(future), future.result()
            if any(future.done() and future.exception() for future in running):
                yield from self._one_by_one(list(running.values()))
                running.clear()

    def _one_by_one(self, jobs: list[Job]) -> Iterator[tuple[Job, Judgement]]:
        """A worker that dies takes the others' jobs with it. Alone, a job harms only itself."""
        self._restart()
        for job in jobs:
            try:
                yield job, self._submit(job).result()
            except BrokenProcessPool:
                yield (
                    job,
                    job.failed(
                        self._setup, "The grader's process died, perhaps for lack of memory."
                    ),
                )
                self._restart()

    def _submit(self, job: Job) -> Future[Judgement]:
        try:
            return self._pool.submit(_grade, job)
        except BrokenProcessPool as error:
            broken: Future[Judgement] = Future()
            broken.set_exception(error)
            return broken

    def _restart(self) -> None:
        self.__exit__()
        self.__enter__()


def _start(setup: Setup, cores: "SimpleQueue[int | None]") -> None:
    global _grader
    if (core := cores.get()) is not None:
        # A grader and its sandbox take turns hundreds of times, which is quicker on one core.
        os.sched_setaffinity(0, {core})
    become_a_child()
    cleanup = ExitStack()
    Finalize(None, cleanup.close, exitpriority=0)
    try:
        _grader = Grader(
            setup, {name: cleanup.enter_context(judge) for name, judge in setup.judges().items()}
        )
    except CourseError as error:
        _grader = error


def _ready() -> None:
    if isinstance(_grader, CourseError):
        raise _grader


def _grade(job: Job) -> Judgement:
    if isinstance(_grader, CourseError):
        raise _grader
    try:
        return job.run(_grader)
    except Exception as error:  # Whatever it was, the rest of the class goes on.
        return job.failed(_grader.setup, f"The grader failed: {type(error).__name__}: {error}")
