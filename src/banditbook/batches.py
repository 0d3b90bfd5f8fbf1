"""What makes a batch quick, ``self.pulls[arm] += 1`` above all. None of it changes a result.

NumPy takes four times as long over a pair of index arrays as over one array of flat positions.
So a batch's ``arm`` carries its flat positions too, and a learner's arrays know to use them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

SMALL_BUFFER = 512


@contextmanager
def rows_uncopied(runs: int | None) -> Iterator[None]:
    """To apply a row to every arm, NumPy fills its buffer with copies, unless none will fit."""
    usual = np.setbufsize(SMALL_BUFFER if runs and runs >= SMALL_BUFFER else np.getbufsize())
    try:
        yield
    finally:
        np.setbufsize(usual)


class Pulled(tuple):
    """The index pair ``(arms, run_numbers)``: one entry from each column of an array."""

    #: Where the same entries are once the array is flattened.
    cells: np.ndarray


class Table(np.ndarray):
    """An array with a row for each arm and a column for each run. Make one with `table`."""

    # Copies and views of a table keep these defaults, and so are indexed in the usual way.
    _runs = 0
    _flat: Any = None
    _written: tuple[Any, Any] = (slice(0), ())  # The last pulled cells to be set, and their values.
    _memo: "_Memo | None" = None

    def __getitem__(self, index: Any) -> Any:
        if type(index) is Pulled and len(index.cells) == self._runs:
            return self._flat.take(index.cells)
        return np.asarray(self)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if type(index) is Pulled and len(index.cells) == self._runs:
            self._flat[index.cells] = value
            self._written = index.cells, value
        else:
            np.asarray(self)[index] = value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Arithmetic gives plain arrays and numbers, unless it is done in place."""
        if array is self:
            return self
        return np.asarray(array) if array.ndim else array[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def is_worth_remembering(self) -> bool:
        """Whether `mapped` pays. Remembering costs about as much as 4 arms and 2,000 entries do."""
        is_set_by_pulls = self._written is not Table._written
        return is_set_by_pulls and self.size > 4 * self._runs + 2000

    def mapped(self, function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """``function(self)``, for one that acts on each entry alone. Use the answer at once.

        If only the pulled entries have changed since the last call, only they are worked out.
        """
        if self._flat is None:
            return function(self)
        memo = self._memo
        if not (memo and memo.function is function and memo.follow(self._flat, *self._written)):
            memo = self._memo = _Memo(function, self._flat)
        return memo.outputs.reshape(self.shape)


def table(array: np.ndarray) -> Table:
    """A table that shares the array's memory."""
    made = array.view(Table)
    if array.ndim == 2 and array.flags.c_contiguous:  # In any other order, ravel makes a copy.
        made._flat, made._runs = array.ravel(), array.shape[1]
    return made


class _Memo:
    """A function's outputs, and a copy of the inputs that they were worked out from."""

    def __init__(self, function: Callable[[np.ndarray], np.ndarray], inputs: np.ndarray) -> None:
        self.function = function
        self.bytes = bytearray(inputs)  # Bytes are compared in half the time that arrays are.
        self.inputs = np.frombuffer(self.bytes, inputs.dtype)
        self.outputs = function(inputs)

    def follow(self, inputs: np.ndarray, cells: Any, values: Any) -> bool:
        """Note that ``cells`` now hold ``values``, and say whether nothing else has changed."""
        self.inputs[cells] = values = np.asarray(values, inputs.dtype)
        self.outputs[cells] = self.function(values)
        return self.bytes == inputs.data
