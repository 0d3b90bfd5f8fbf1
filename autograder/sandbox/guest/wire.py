"""Messages as JSON, each after its length. Reading one never runs the sender's code.

Lists, strings, numbers and None are themselves. Every JSON object has one key, which names the
type that its value spells out. Whatever is not plain data stays behind, and travels as a number.
"""

import json
import math
import struct
from base64 import b64decode, b64encode
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from . import tables

HEADER = struct.Struct("!I")
LARGEST_MESSAGE = 16 * 2**20

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_SCALARS = frozenset({type(None), bool, int, float, str})
_NUMERIC = {np.dtype(code).str: np.dtype(code) for code in "?bhiqBHIQefdgFD"}
# Python would take quadratic time over more keys with one hash.
_MOST_COLLISIONS = 64
# A range or an empty array can claim any length in a few bytes.
_LONGEST_CLAIM = 10**6


class Record(tuple):
    """A named tuple, without the class that made it."""

    def __new__(cls, fields: list[str], values: list[Any]) -> "Record":
        record = super().__new__(cls, values)
        record.__dict__["by_name"] = dict(zip(fields, values, strict=True))
        return record

    def __getattr__(self, name: str) -> Any:
        # NumPy would believe a field called __array_interface__.
        if name.startswith("_") or name not in self.by_name:
            raise AttributeError(name)
        return self.by_name[name]


def encode(value: Any, refer: Callable[[Any], dict[str, int]]) -> Any:
    """`value` as JSON data. `refer` names whatever in it is not plain data."""
    kind = type(value)
    if kind in _SCALARS:
        return value

    def each(items: Any) -> list[Any]:
        return [item if type(item) in _SCALARS else encode(item, refer) for item in items]

    if kind is list:
        return each(value)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return {"record": [list(value._fields), each(value)]}
    # A notebook's own subclass of list or dict has methods, which a copy would lose.
    if kind.__module__ == "__main__":
        return refer(value)
    if issubclass(kind, np.ndarray | np.generic):
        array = np.asarray(value)
        if array.dtype == np.intp:  # Only in WebAssembly is that any narrower.
            array = array.astype(np.int64, copy=False)
        tag = "array" if issubclass(kind, np.ndarray) else "scalar"
        if array.dtype.str in _NUMERIC:
            return {tag: [array.dtype.str, array.shape, b64encode(array.tobytes()).decode()]}
        if tag == "scalar":
            return encode(array.item(), refer)
        tag = "strings" if array.dtype.kind == "U" else "objects"
        return {tag: [array.shape, each(array.ravel().tolist())]}
    if issubclass(kind, list):
        return each(value)
    if issubclass(kind, dict):
        tag = kind.__name__ if kind in (Counter, OrderedDict) else "dict"
        return {tag: [each(value.keys()), each(value.values())]}
    for container in (tuple, set, frozenset):
        if issubclass(kind, container):
            return {container.__name__: each(value)}
    if kind is np.random.Generator and type(value.bit_generator) is np.random.PCG64:
        return {"generator": each([value.bit_generator.state])}
    if kind is slice or kind is range and not value[_LONGEST_CLAIM:]:
        return {kind.__name__: each([value.start, value.stop, value.step])}
    if kind is bytes:
        return {"bytes": b64encode(value).decode()}
    if kind is complex:
        return {"complex": [value.real, value.imag]}
    if kind is Fraction:
        return {"fraction": [int(value.numerator), int(value.denominator)]}
    if tables.is_table(value):
        with suppress(TypeError):
            return {"table": each(tables.spelt_out(value))}
    return refer(value)


def pack(message: Sequence[Any], refer: Callable[[Any], dict[str, int]]) -> bytes:
    """A word and a text need no JSON. The checker sends hundreds of those for each answer."""
    if len(message) == 2 and type(message[1]) is str:
        return _framed("\n".join(message))
    return frame([e if type(e) in _SCALARS else encode(e, refer) for e in message])


def frame(data: Any) -> bytes:
    return _framed(_ENCODER.encode(data))


def _framed(text: str) -> bytes:
    data = text.encode("utf-8", "surrogatepass")
    return HEADER.pack(len(data)) + data


def unpacker(look_up: Callable[[str, int], Any]) -> Callable[[bytes], Any]:
    """The inverse of `pack`, less the header. Rubbish raises some Exception."""

    def build(tagged: dict[str, Any]) -> Any:
        ((tag, content),) = tagged.items()
        if type(content) is int:
            return look_up(tag, content)
        if type(content) not in (list, str):
            raise TypeError(tag)
        return _BUILDERS[tag](content)

    def unpack(data: bytes) -> Any:
        text = data.decode("utf-8", "surrogatepass")
        return text.split("\n", 1) if "\n" in text else decoder.decode(text)

    decoder = json.JSONDecoder(object_hook=build)
    return unpack


def _shaped(flat: np.ndarray, shape: list[int]) -> np.ndarray:
    if type(shape) is not list or not all(type(length) is int for length in shape):
        raise TypeError("shape")
    if not flat.size and math.prod(abs(length) or 1 for length in shape) > _LONGEST_CLAIM:
        raise ValueError("shape")
    return flat.reshape(shape)


def _array(content: list[Any]) -> np.ndarray:
    dtype, shape, data = content
    return _shaped(np.frombuffer(bytearray(b64decode(data)), _NUMERIC[dtype]), shape)


def _objects(content: list[Any]) -> np.ndarray:
    shape, items = content
    return _shaped(np.fromiter(items, object, len(items)), shape)


def _strings(content: list[Any]) -> np.ndarray:
    shape, items = content
    if max(map(str.__len__, items), default=0) * len(items) > 4 * LARGEST_MESSAGE:
        raise ValueError("strings")  # NumPy gives each the room of the longest.
    return _shaped(np.array(items, str), shape)


def _generator(content: list[Any]) -> np.random.Generator:
    generator = np.random.default_rng(0)
    generator.bit_generator.state = content[0]
    return generator


def _range(content: list[int]) -> range:
    if len(numbers := range(*content)) > _LONGEST_CLAIM:
        raise ValueError("range")
    return numbers


def _dict(content: list[Any]) -> dict[Any, Any]:
    return dict(zip(_keys(content[0]), content[1], strict=True))


def _keys(keys: list[Any]) -> list[Any]:
    if max(Counter(map(hash, keys)).values(), default=0) > _MOST_COLLISIONS:
        raise ValueError("keys")
    return keys


_BUILDERS: dict[str, Callable[[Any], Any]] = {
    "array": _array,
    "scalar": lambda content: _array(content)[()],
    "objects": _objects,
    "strings": _strings,
    "table": tables.built,
    "dict": _dict,
    "Counter": lambda content: Counter(_dict(content)),
    "OrderedDict": lambda content: OrderedDict(_dict(content)),
    "record": lambda content: Record(_keys(content[0]), content[1]),
    "tuple": tuple,
    "set": lambda content: set(_keys(content)),
    "frozenset": lambda content: frozenset(_keys(content)),
    "generator": _generator,
    "range": _range,
    "slice": lambda content: slice(*content),
    "bytes": b64decode,
    "complex": lambda content: complex(*content),
    "fraction": lambda content: Fraction(int(content[0]), int(content[1])),
}
