"""Formulas such as `age >= 30 and job == 'nurse'`: arithmetic on whole columns of residents.

They borrow Python's grammar, but Python never runs them: what is not listed here is refused.
"""

import ast
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple, Protocol

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.toml_files import suggestion
from citysim_app.world.core.arrays import NOTHING, Array

LONGEST, MOST_PARTS = 600, 200


class Words(NamedTuple):
    """A word for each resident, as a place among `words` or NOTHING."""

    codes: Array
    words: tuple[str, ...]

    def texts(self) -> Array:
        return np.array([*self.words, ""], object)[self.codes]

    def among(self, words: Sequence[str], missing: int = NOTHING) -> Array:
        places = {word: place for place, word in enumerate(words)}
        return np.array([*(places.get(word, missing) for word in self.words), NOTHING])[self.codes]

    def held_by(self, who: Array) -> "Words":
        """Only the words that some of those residents have."""
        used = np.unique(self.codes[who])
        words = tuple(self.words[code] for code in used[used != NOTHING].tolist())
        return Words(self.among(words), words)


Value = Array | Words | str


class Names(Protocol):
    def column(self, name: str) -> Value: ...
    def of_town(self, name: str) -> Value: ...
    def call(self, name: str, arguments: list[Value]) -> Value: ...


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}


@lru_cache(maxsize=1024)
def parse(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text[:LONGEST].split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = None
    if len(text) > LONGEST or (tree and sum(1 for _ in ast.walk(tree)) > MOST_PARTS):
        raise CitySimError(f"That formula is over {LONGEST} characters or {MOST_PARTS} parts. Split it up.")
    if tree is None:
        raise CitySimError(f"{text!r} is not a formula. Write one such as: age >= 30 and job == 'nurse'")
    return tree


def number(value: Value) -> Array:
    if isinstance(value, Words | str):
        example = value if isinstance(value, str) else next(iter(value.words), "")
        raise CitySimError(f"A word is not a number. Compare it, as in: ... == {example!r}")
    return value


def truth(value: Value) -> Array:
    """A word is true, and having none is not."""
    if isinstance(value, Words):
        return value.codes != NOTHING
    return np.asarray(bool(value)) if isinstance(value, str) else (value != 0) & ~np.isnan(value)


def as_words(value: Value) -> Words:
    if isinstance(value, str):
        return Words(np.asarray(0 if value else NOTHING), (value,) if value else ())
    if not isinstance(value, Words):
        raise CitySimError("A number is not a word. Put words in single quotation marks, as in 'nurse'.")
    return value


def _equal(one: Value, other: Value) -> Array:
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return number(one) == number(other)
    for column, word in ((one, other), (other, one)):
        if isinstance(column, Words) and isinstance(word, str) and word and word not in column.words:
            raise CitySimError(f"Nobody can be {word!r} there. {suggestion(word, column.words)}")
    one, other = as_words(one), as_words(other)
    return one.codes == other.among(one.words, missing=NOTHING - 1)


def _either(condition: Array, one: Value, other: Value) -> Value:
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.where(condition, number(one), number(other))
    one, other = as_words(one), as_words(other)
    words = tuple(dict.fromkeys(one.words + other.words))
    return Words(np.where(condition, one.among(words), other.among(words)), words)


def _of_another(ids: Array, value: Value) -> Value:
    """`partner.age`. With no such resident, it is 0 or no word."""
    column = value.codes if isinstance(value, Words) else value
    if isinstance(column, str) or not column.ndim:
        return value
    exists = (ids >= 0) & (ids < len(column))
    found = column[np.where(exists, ids, 0).astype(np.int64)]
    if isinstance(value, Words):
        return Words(np.where(exists, found, NOTHING), value.words)
    return np.where(exists, found, 0.0)


def _compare(operator: ast.cmpop, left: ast.expr, right: ast.expr, names: Names) -> Array:
    one = _evaluate(left, names)
    if isinstance(operator, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple) and right.elts:
        found = reduce(np.logical_or, [_equal(one, _evaluate(item, names)) for item in right.elts])
        return found != isinstance(operator, ast.NotIn)
    if isinstance(operator, ast.Eq | ast.NotEq):
        return _equal(one, _evaluate(right, names)) != isinstance(operator, ast.NotEq)
    if type(operator) not in _OPERATORS:
        raise CitySimError("Compare with ==, !=, <, <=, >, >=, or `in` and a list such as ['a', 'b'].")
    return _OPERATORS[type(operator)](number(one), number(_evaluate(right, names)))


def _evaluate(node: ast.expr, names: Names) -> Value:
    result: Any
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Constant(value=int(result) | float(result)) if abs(result) < 1e300:
            pass
        case ast.Name(id="true" | "false" as word):
            result = word == "true"
        case ast.Name(id=name):
            return names.column(name)
        case ast.Attribute(value=ast.Name(id="town"), attr=name):
            return names.of_town(name)
        case ast.Attribute(value=whose, attr=name):
            return _of_another(number(_evaluate(whose, names)), names.column(name))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return names.call(name, [_evaluate(argument, names) for argument in arguments])
        case ast.IfExp(test=test, body=one, orelse=other):
            return _either(truth(_evaluate(test, names)), _evaluate(one, names), _evaluate(other, names))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            result = ~truth(_evaluate(operand, names))
        case ast.UnaryOp(op=operator, operand=operand) if type(operator) in _OPERATORS:
            result = _OPERATORS[type(operator)](number(_evaluate(operand, names)))
        case ast.BinOp(left=one, op=sign, right=other) if type(sign) in _OPERATORS:
            result = _OPERATORS[type(sign)](number(_evaluate(one, names)), number(_evaluate(other, names)))
        case ast.BoolOp(op=joint, values=parts):
            result = reduce(_OPERATORS[type(joint)], [truth(_evaluate(part, names)) for part in parts])
        case ast.Compare(left=first, ops=operators, comparators=rest):
            steps = zip(operators, [first, *rest], rest, strict=False)
            result = reduce(np.logical_and, [_compare(*step, names) for step in steps])
        case _:
            raise CitySimError(f"A formula cannot hold {ast.unparse(node):.60}. See docs/scenarios.md.")
    return np.asarray(result, float)


def evaluate(text: str, names: Names) -> Value:
    """Numbers are floats; true is 1. One value for each resident id, or one for all."""
    with np.errstate(all="ignore"):
        return _evaluate(parse(text), names)
