"""What a test holds in place of a student's objects, and how it hears of their exceptions."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache, partial, partialmethod
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autograder.sandbox.session import Session

# NumPy and others trust what they find under special names, down to addresses in memory.
_SAFE_SPECIAL_NAMES = ("__name__", "__qualname__", "__doc__", "__dict__")


class StudentError(Exception):
    """An exception in the sandbox. Its text quotes the student's line, and is safe to show."""

    def __init__(self, text: str) -> None:
        Exception.__init__(self, text)
        self.text = text

    def __str__(self) -> str:
        return self.text


def student_error(built_in: str, text: str) -> StudentError:
    """An error that `except ValueError:` in a test catches, if that is what was raised."""
    base = getattr(builtins, built_in, None)
    ordinary = isinstance(base, type) and issubclass(base, Exception)
    if not ordinary or base in (Exception, ExceptionGroup):
        return StudentError(text)
    return _error_class(base)(text)


@cache
def _error_class(base: type) -> type[StudentError]:
    return type(base.__name__, (StudentError, base), {})


class StandIn:
    """An object that stays in the sandbox. It equals no value of the test's, whatever it claims."""

    __slots__ = ("__session",)

    def __init__(self, session: "Session") -> None:
        object.__setattr__(self, "_StandIn__session", session)

    def __talk__(self, kit_function: str) -> Callable[[str], Any]:
        """Enters "module:name" in the sandbox, on the real object. That gives the listener."""
        self.__session.request("listen", self, kit_function)
        return partial(self.__session.request, "say")

    def __extra_time__(self, allowances: float) -> AbstractContextManager[None]:
        return self.__session.extra_time(allowances)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__session.call(self, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in _SAFE_SPECIAL_NAMES:
            if not name.startswith(("__array", "__pandas")):  # These they ask of everything.
                self.__session.unanswered = f"reads {name} of an object of the student's"
            raise AttributeError(name)
        return self.__session.request("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__session.request("setattr", self, name, value)

    def __getitem__(self, key: Any) -> Any:
        return self.__session.request("getitem", self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.__session.request("setitem", self, key, value)

    def __iter__(self) -> Iterator[Any]:
        return self.__session.request("iter", self)

    def __next__(self) -> Any:
        return self.__session.request("next", self)

    def __len__(self) -> int:
        return self.__session.request("len", self)

    def __bool__(self) -> bool:
        return self.__session.request("bool", self)

    def __float__(self) -> float:
        return self.__session.request("float", self)

    def __index__(self) -> int:
        return self.__session.request("index", self)

    def __instancecheck__(self, instance: Any) -> bool:
        return self.__session.request("isinstance", instance, self)

    def __contains__(self, item: Any) -> bool:
        self.__session.unanswered = "looks for an item in an object of the student's"
        return any(each is item or each == item for each in self)

    def __repr__(self) -> str:
        return self.__session.request("repr", self)

    def __str__(self) -> str:
        return self.__session.request("str", self)

    def __format__(self, specification: str) -> str:
        return self.__session.request("format", self, specification)

    def __hash__(self) -> int:
        self.__session.unanswered = "hashes an object of the student's"
        return id(self)

    def __operate__(self, name: str, *others: Any) -> Any:
        """An operator works between the student's objects. No value of the test's is put to it."""
        if all(type(each) is StandIn for each in others):
            return self.__session.request("operator", name, self, *others)
        self.__session.unanswered = "compares or combines an object of the student's with a value"
        return NotImplemented


for _name in [
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "matmul",
    "neg",
    "abs",
]:
    setattr(StandIn, f"__{_name}__", partialmethod(StandIn.__operate__, _name))
