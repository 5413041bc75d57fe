"""Lets compiled code read `world.doing.place[who]`, just as Python does.

numba unpacks every array that a function is handed, at each call, and a world has hundreds. A bundle is
handed over as one address. Behind it is a slot for each part: a number, a numpy array, or another bundle.
Compiled code reads numbers as int64, whatever their column's type, and every index is checked.
"""

import array
import ctypes
import hashlib
import operator
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing import signature, templates
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)

_WORD = ir.IntType(64)
# A slot holds a number or an address and then, for an array, its rows and columns.
_SLOT_WORDS = 3
# Where numpy's array object keeps the address of its data. Asking `ctypes.data` takes ten times as long.
_DATA = object.__basicsize__


class ColumnType(types.Type):
    def __init__(self, dtype: np.dtype[Any], rank: int) -> None:
        if rank not in (1, 2):
            raise TypeError(f"A column cannot have {rank} dimensions")
        self.stored, self.rank = from_dtype(dtype), rank
        super().__init__(f"column({dtype}, {rank})")


class BundleType(types.Type):
    """Only its name goes into numba's cache."""


_PARTS: dict[str, dict[str, tuple[int, types.Type]]] = {}
_column_type = cache(ColumnType)


@cache
def _source_stamp() -> bytes:
    """numba would keep a function's compiled code after a change to what it calls in another file."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


@cache
def _bundle_type(parts: tuple[tuple[str, types.Type], ...]) -> BundleType:
    name = "bundle" + hashlib.sha256(_source_stamp() + repr(parts).encode()).hexdigest()[:16]
    _PARTS[name] = {part: (slot * _SLOT_WORDS, kind) for slot, (part, kind) in enumerate(parts)}
    return BundleType(name)


def _type_of(value: Any) -> types.Type:
    if isinstance(value, np.ndarray):
        return _column_type(value.dtype, value.ndim)
    return value._numba_type_ if isinstance(value, Bundle) else types.int64


class Bundle:
    """Its parts are its attributes. One may be replaced, by another of the same type."""

    def __init__(self, **parts: Any) -> None:
        kinds = {name: _type_of(value) for name, value in parts.items()}
        slots = array.array("q", [0] * _SLOT_WORDS * len(parts))
        vars(self).update(
            _slots=slots,
            _places={name: (slot * _SLOT_WORDS, kinds[name]) for slot, name in enumerate(parts)},
            _numba_type_=_bundle_type(tuple(kinds.items())),
            address=slots.buffer_info()[0],
        )
        for name, value in parts.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        (slot, kind), slots = self._places[name], self._slots
        if isinstance(value, np.ndarray) and kind is _column_type(value.dtype, value.ndim):
            value = value if value.flags.carray else np.array(value, order="C")
            slots[slot] = ctypes.c_ssize_t.from_address(id(value) + _DATA).value
            slots[slot + 1], slots[slot + 2] = len(value), value.shape[-1]
        elif kind is _type_of(value):
            slots[slot] = value.address if isinstance(value, Bundle) else value
        else:
            raise TypeError(f"{name} must be {kind}, not {_type_of(value)}")
        self.__dict__[name] = value

    def __reduce__(self) -> tuple[Callable[..., "Bundle"], tuple[Any, ...]]:
        return _rebuilt, (type(self), {name: vars(self)[name] for name in self._places})

    _slots: "array.array[int]"
    _places: dict[str, tuple[int, types.Type]]
    _numba_type_: BundleType
    address: int


def _rebuilt(kind: type[Bundle], parts: dict[str, Any]) -> Bundle:
    bundle = object.__new__(kind)
    Bundle.__init__(bundle, **parts)
    return bundle


def numbers_of(holder: object) -> Bundle:
    """Its whole numbers, and its arrays of them or of truth values."""
    parts: dict[str, Any] = {}
    for name, value in vars(holder).items():
        if isinstance(value, int):
            parts[name] = value
        elif isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            parts[name] = value if value.dtype == bool else value.astype(np.int64)
    return Bundle(**parts)


@register_model(BundleType)
@register_model(ColumnType)
class _AnAddress(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: types.Type) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@unbox(BundleType)
def _unbox(kind: BundleType, given: Any, unboxing: Any) -> NativeValue:
    address = unboxing.pyapi.object_getattr_string(given, "address")
    number = unboxing.pyapi.long_as_longlong(address)
    unboxing.pyapi.decref(address)
    return NativeValue(unboxing.builder.inttoptr(number, _WORD.as_pointer()))


def _word(builder: Any, address: Any, slot: int, points_to: Any = None) -> Any:
    """Nothing replaces a part while compiled code runs, so LLVM may move these reads out of loops."""
    word = builder.load(builder.gep(address, [_WORD(slot)]))
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word if points_to is None else builder.inttoptr(word, points_to.as_pointer())


def _extent(builder: Any, column: Any, axis: int) -> Any:
    return _word(builder, column, 1 + axis)


@infer_getattr
class _PartTypes(templates.AttributeTemplate):
    key = BundleType

    def generic_resolve(self, bundle: BundleType, name: str) -> types.Type | None:
        return _PARTS[bundle.name].get(name, (0, None))[1]


@lower_getattr_generic(BundleType)
def _part(context: Any, builder: Any, bundle: BundleType, address: Any, name: str) -> Any:
    slot, kind = _PARTS[bundle.name][name]
    if isinstance(kind, ColumnType):
        return builder.gep(address, [_WORD(slot)])
    return _word(builder, address, slot, None if kind == types.int64 else _WORD)


@infer_getattr
class _ShapeType(templates.AttributeTemplate):
    key = ColumnType

    def resolve_shape(self, column: ColumnType) -> types.Type:
        return types.UniTuple(types.int64, column.rank)


@lower_getattr_generic(ColumnType)
def _shape(context: Any, builder: Any, kind: ColumnType, column: Any, name: str) -> Any:
    return cgutils.pack_array(builder, [_extent(builder, column, axis) for axis in range(kind.rank)])


def _index_type(column: ColumnType) -> types.Type:
    return types.int64 if column.rank == 1 else types.UniTuple(types.int64, column.rank)


def _read_type(column: ColumnType) -> types.Type:
    return types.boolean if column.stored == types.boolean else types.int64


@templates.infer_global(operator.getitem)
class _Reading(templates.AbstractTemplate):
    def generic(self, given: tuple[types.Type, ...], named: Any) -> Any:
        if isinstance(column := given[0], ColumnType):
            return signature(_read_type(column), column, _index_type(column))
        return None


@templates.infer_global(operator.setitem)
class _Writing(templates.AbstractTemplate):
    def generic(self, given: tuple[types.Type, ...], named: Any) -> Any:
        if isinstance(column := given[0], ColumnType):
            return signature(types.none, column, _index_type(column), given[2])
        return None


def _element(context: Any, builder: Any, kind: ColumnType, column: Any, index: Any) -> Any:
    """As in numpy, a negative index counts from the end."""
    offset, fits = _WORD(0), cgutils.true_bit
    for axis, at in enumerate([index] if kind.rank == 1 else cgutils.unpack_tuple(builder, index)):
        extent = _extent(builder, column, axis)
        at = builder.add(at, builder.and_(builder.ashr(at, _WORD(63)), extent))
        fits = builder.and_(fits, builder.icmp_unsigned("<", at, extent))
        offset = builder.add(builder.mul(offset, extent), at)
    with cgutils.if_unlikely(builder, builder.not_(fits)):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    return builder.gep(_word(builder, column, 0, context.get_data_type(kind.stored)), [offset])


@lower_builtin(operator.getitem, ColumnType, types.Any)
def _read(context: Any, builder: Any, call: Any, given: Any) -> Any:
    kind = call.args[0]
    stored = context.unpack_value(builder, kind.stored, _element(context, builder, kind, *given))
    return context.cast(builder, stored, kind.stored, call.return_type)


@lower_builtin(operator.setitem, ColumnType, types.Any, types.Any)
def _write(context: Any, builder: Any, call: Any, given: Any) -> Any:
    kind = call.args[0]
    stored = context.cast(builder, given[2], call.args[2], kind.stored)
    context.pack_value(builder, kind.stored, stored, _element(context, builder, kind, *given[:2]))
    return context.get_dummy_value()
