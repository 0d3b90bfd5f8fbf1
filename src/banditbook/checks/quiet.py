"""Keeping what compiled libraries print out of a student's notebook."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """LAPACK complains of a nan straight to the process's output, which Jupyter shows.

    Where the C library cannot be reached, as on Windows, Jupyter does not show that output.
    """
    with ExitStack() as stack:
        with suppress(ImportError, OSError, TypeError, AttributeError):
            import ctypes

            flush = ctypes.CDLL(None).fflush
            nowhere = stack.enter_context(Path(os.devnull).open("wb"))
            output = os.dup(1)
            stack.callback(os.close, output)
            stack.callback(os.dup2, output, 1)
            stack.callback(flush, None)
            os.dup2(nowhere.fileno(), 1)
        yield
