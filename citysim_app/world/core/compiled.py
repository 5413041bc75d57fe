"""Rules that are written for one resident, and compiled.

A call to numpy costs about as much as a hundred residents do, and each passes over all of them again. So
what happens many times a minute is written as plain code for one, and run in a compiled loop.
"""

import inspect
import typing
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.core.caching import FunctionCache
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys
from numba.extending import lower_cast

from citysim_app.world.core import cores

Function = TypeVar("Function", bound=Callable[..., Any])
# As numpy does, it gives 0 for a division by 0. Bounds are checked, since a save may be someone else's.
_OPTIONS = {"nopython": True, "boundscheck": True, "error_model": "numpy"}
# Copying a longer function into its callers gains little, and would double the time that compiling takes.
_SHORT_BYTES = 700
_NUMBERS = types.Integer, types.Boolean, types.IntEnumMember, types.Omitted, types.StringLiteral


class _Inner(CPUDispatcher):
    """Takes every number as an int64, so that it is compiled once and not for each mix of arguments."""

    def get_call_template(self, given: Any, named: Any) -> Any:
        _, given = self._compiler.fold_argument_types(given, named)
        return super().get_call_template([types.int64 if isinstance(t, _NUMBERS) else t for t in given], {})


@lower_cast(types.StringLiteral, types.Integer)
def _checksum(context: Any, builder: Any, text: Any, number: Any, value: Any) -> Any:
    """A text, such as the purpose of a draw, arrives as a number."""
    return context.get_constant(number, zlib.crc32(text.literal_value.encode()))


def _inner(function: Callable[..., Any]) -> _Inner:
    is_short = len(function.__code__.co_code) <= _SHORT_BYTES
    options = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": is_short}
    return _Inner(function, targetoptions=options)


class _Stored(FunctionCache):
    """Loads stored code without first setting up the whole compiler, which would take half a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """A loop that Python calls. Other threads run meanwhile."""
    compiled = numba.jit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    compiled._cache = _Stored(function)
    return compiled


def anywhere(function: Function) -> Function:
    """Compiled code can call it with numbers. For Python it stays as written, and may suit arrays too."""
    vars(function)["_numba_type_"] = types.Dispatcher(inner := _inner(function))
    # The type holds it only weakly.
    vars(function)["compiled"] = inner
    return function


class _ForEach:
    def __init__(self, function: Callable[..., Any], apart: bool) -> None:
        self._function, self._apart, self._inner = function, apart, _inner(function)
        self._numba_type_ = types.Dispatcher(self._inner)
        parameters = inspect.signature(function).parameters.values()
        self._defaults = {each.name: each.default for each in parameters}
        self._leading = [each.annotation for each in parameters].index(int)
        self._takes_a_world = "world" in self._defaults
        result = function.__annotations__["return"]
        self._parts = len(typing.get_args(result))
        self._gives, self._dtype = result is not None, np.bool_ if result is bool else np.int64

    @cached_property
    def _loop(self) -> Callable[..., None]:
        """numba cannot cache a closure over a function, so each loop has its own source."""
        function, name = self._function, f"for_each_{self._function.__name__}"
        leading = "".join(f"given{number}, " for number in range(self._leading))
        columns = ", ".join(f"rows[{number}, row]" for number in range(len(self._defaults) - self._leading))
        results = ", ".join(f"results[{number}, row]" for number in range(max(self._parts, self._gives)))
        source = (
            f"def {name}({leading}rows, results, first, end):\n"
            f"    for row in range(first, end):\n"
            f"        {results or '_'} = one({leading}{columns})"
        )
        scope: dict[str, Any] = {"__name__": function.__module__, "one": self._inner}
        code = function.__code__
        exec(compile("\n" * code.co_firstlineno + source, code.co_filename, "exec"), scope)
        return kernel(scope[name])

    def __call__(self, *given: Any, **named: Any) -> Any:
        if len(given) < len(self._defaults):
            rest = list(self._defaults.items())[len(given) :]
            given = (*given, *[named.pop(name, default) for name, default in rest])
        if named:
            raise TypeError(f"{self._function.__name__} has no argument {', '.join(named)}")
        leading, columns = given[: self._leading], given[self._leading :]
        if self._takes_a_world:
            # numba would ask for it three times.
            leading = leading[0].bundle(), *leading[1:]
        if len(columns) == 1:
            rows = np.array(columns[0], np.int64, order="C")[None]
        else:
            rows = np.empty((len(columns), *np.broadcast(*columns).shape), np.int64)
            for number, values in enumerate(columns):
                rows[number] = values
        shape = rows.shape[1:]
        results: Any = np.empty((self._parts or 1, *shape), self._dtype)
        if count := rows.size // len(columns):
            flat = (
                (rows, results) if len(shape) == 1 else (rows.reshape(-1, count), results.reshape(-1, count))
            )
            if self._apart and count >= cores.FEWEST_TURNS_A_CORE:
                cores.share(self._loop, count, *leading, *flat)
            else:
                self._loop(*leading, *flat, 0, count)
        return results if self._parts else results[0]


def for_each(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled code calls it with numbers. Python may give arrays for them, and it is run for each in turn.

    The arguments before the first `int` are passed as they are. A tuple comes back as a row for each part.
    """
    return _ForEach(function, apart=False)


def for_each_apart(function: Callable[..., Any]) -> Callable[..., Any]:
    """As `for_each`, where no call changes what another reads, so that cores can share them."""
    return _ForEach(function, apart=True)
