"""Plain data crosses unchanged, and nothing else crosses at all."""

import builtins
import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.sandbox.guest import wire
from autograder.sandbox.standins import StudentError, student_error

keys = st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions()
plain = st.recursive(
    keys | st.floats() | st.complex_numbers(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=10,
)


def crossed(value):
    message = wire.frame(wire.encode(value, lambda other: {"theirs": 1}))
    return wire.unpacker(lambda owner, handle: "a stand-in")(message[wire.HEADER.size :])


@given(plain)
def test_plain_data_crosses_unchanged(value):
    assert repr(crossed(value)) == repr(value)


@given(st.text(st.characters(exclude_categories=[])) | st.sampled_from(["", "\n", '["say", 1]']))
def test_any_text_crosses_unchanged_with_or_without_json(text):
    for message in ["say", text], ["say", text, text], ["say", [text]]:
        packed = wire.pack(message, None)
        assert wire.unpacker(None)(packed[wire.HEADER.size :]) == message


@given(arrays.arrays(st.sampled_from("?bildfD"), arrays.array_shapes(min_dims=0, min_side=0)))
def test_arrays_keep_their_type_shape_and_values(array):
    np.testing.assert_array_equal(crossed(array.T), array.T, strict=True)


def test_other_values():
    for value in (np.float32(0.1), np.True_, {1, 2}, range(3), Fraction(1, 3), slice(1, None)):
        assert crossed(value) == value
        assert type(crossed(value)) is type(value)
    assert crossed(np.array([["a"], [None]])).tolist() == [["a"], [None]]
    assert crossed([print, range(10**30)]) == ["a stand-in"] * 2


@pytest.mark.parametrize(
    "data",
    [
        {"array": ["|O", [1], "AAAAAAAAAAA="]},
        {"array": ["<f8", [10**9], "AAAAAAAAAAA="]},
        {"array": ["<f8", [10**5, 10**5, 0], ""]},
        {"range": [0, 10**12, 1]},
        {"set": [k * (2**61 - 1) for k in range(100)]},
        {"pickle": "Tg=="},
        {"tuple": [], "set": []},
    ],
)
def test_dangerous_messages_are_refused(data):
    with pytest.raises((ValueError, KeyError)):
        wire.unpacker(None)(json.dumps(data).encode())


def test_a_named_tuple_cannot_point_numpy_at_memory():
    record = wire.unpacker(None)(b'{"record": [["__array_interface__"], [1]]}')
    assert not hasattr(record, "__array_interface__")


def test_any_name_for_an_error_gives_an_ordinary_exception():
    for name in [*dir(builtins), "nonsense"]:
        error = student_error(name, "text")
        assert isinstance(error, StudentError)
        assert not isinstance(error, SystemExit | KeyboardInterrupt)
        assert str(error) == "text"


@pytest.mark.parametrize(
    "make",
    [
        lambda t: t,
        lambda t: t.iloc[:0],
        lambda t: t[[]],
        lambda t: t.set_index(["word", "kind"]),
        lambda t: t.set_index(pd.date_range("2027-01-01", periods=2)),
        lambda t: t.groupby("word").agg({"x": ["min", "max"]}),
        lambda t: t[["x", "x"]],
    ],
)
def test_a_table_is_copied_whole(make):
    columns = {"word": ["a", None], "x": [0.5, np.nan], "n": pd.array([1, None]), "any": [[1], "b"]}
    columns |= {"kind": pd.Categorical(["b", "a"], ordered=True), "day": pd.to_datetime([0, None])}
    table = make(pd.DataFrame(columns))
    copy = wire.unpacker(None)(wire.pack([table], None)[wire.HEADER.size :])[0]
    pd.testing.assert_frame_equal(copy, table, check_index_type=True, check_exact=True)
