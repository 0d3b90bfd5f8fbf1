"""Two costs that our own processes would pay for nothing."""

import atexit
import gc
import sys


def cut_overheads() -> None:
    # By default Python looks for cycles after every 700 new objects: a quarter of a site's build.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # And several times more as it exits.
    # nbformat imports jsonschema, which imports this if it can. It takes 0.8 s to build its
    # grammars, for a format of address that no notebook's schema has.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def load_ipython_extension(shell: object) -> None:
    """For the kernels that run the chapters."""
    cut_overheads()
