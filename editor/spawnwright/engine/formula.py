"""Formulas: arithmetic in `n` and nothing else. Only stats and the hit rule read further names."""

import ast
import math
import operator
import threading
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from simpleeval import SimpleEval

from spawnwright.model import limits
from spawnwright.model.dungeon.floor_steps import has_steps, parse_steps
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.text import number_text, tidy

_FLOAT_DIGITS = 340  # no float has a digit that matters further than this from the point


class FormulaError(DesignError):
    """A formula that cannot be read or has no value."""


class InputError(FormulaError):
    """A stat fails only because one that it reads does."""


@dataclass(frozen=True)
class Linked:
    """A stat's formula together with the stats that it reads, so that it needs only `n`."""

    formula: str
    inputs: tuple[tuple[str, float | str], ...] = ()
    """By name, each after those that it reads."""
    fault: str = ""
    """Why no `n` could make it work."""
    is_to_blame: bool = True
    """False if the fault is another stat's. Of a cycle, one stat is to blame."""

    def __str__(self) -> str:
        return self.formula


Evaluable = float | str | Linked


def _power(base: float, exponent: float) -> float:
    if abs(exponent) > limits.EXPONENT:
        raise FormulaError(f"its exponent is past the limit of {limits.EXPONENT:,}")
    return math.pow(base, exponent)


def _round(value: float, digits: float = 0) -> float:
    # Halves go away from zero, as in a spreadsheet.
    place = Decimal(1).scaleb(-int(max(-_FLOAT_DIGITS, min(digits, _FLOAT_DIGITS))))
    return float(Decimal(repr(tidy(value))).quantize(place, ROUND_HALF_UP, Context(prec=2 * _FLOAT_DIGITS)))


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "min": lambda first, *others: min((first, *others)),
    "max": lambda first, *others: max((first, *others)),
    "floor": lambda value: float(math.floor(tidy(value))),
    "ceil": lambda value: float(math.ceil(tidy(value))),
    "round": _round,
    "abs": abs,
    "sqrt": math.sqrt,
}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.BoolOp, ast.And, ast.Or, ast.Name, ast.Load)
_HINTS: dict[type[ast.AST], str] = {
    ast.BitXor: "write a power as **, not ^",
    ast.Tuple: "inside a formula, write decimals with a point, not a comma",
}


def _steps_as_formula(text: str) -> str:
    try:
        steps = parse_steps(text)
    except MalformedError as error:
        raise FormulaError(str(error)) from None
    return "".join(f"{value!r} if n >= {floor} else " for floor, value in reversed(steps)) + "0"


@lru_cache(maxsize=4096)
def _parse(formula: str, any_name: bool = False) -> ast.expr:
    if len(formula) > limits.FORMULA_LENGTH:
        raise FormulaError(f"it is longer than the limit of {limits.FORMULA_LENGTH} characters")
    if has_steps(formula):
        formula = _steps_as_formula(formula)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(formula.strip().replace("×", "*").replace("−", "-"), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        column = getattr(error, "offset", None)
        where = f" at character {column}" if column else ""
        raise FormulaError(f"it cannot be read{where}; write it like 3 + 2*n") from None
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        _check(node, id(node) in called, any_name)
    return tree


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name)
    return isinstance(node, _STRUCTURE) or type(node) in _OPERATORS


def _check(node: ast.AST, called: bool, any_name: bool) -> None:
    functions = ", ".join(_FUNCTIONS)
    if not _is_allowed(node):
        allowed = f"it may use only numbers, n, arithmetic, comparisons, if/else and {functions}"
        raise FormulaError(_HINTS.get(type(node), allowed))
    if isinstance(node, ast.Name) and called and node.id not in _FUNCTIONS:
        raise FormulaError(f"'{node.id}' is not one of the functions {functions}")
    if isinstance(node, ast.Name) and not called and not any_name and node.id != "n":
        raise FormulaError(f"'{node.id}' is not known; the only variable is n")


@lru_cache(maxsize=65_536)
def evaluate(stat: Evaluable, n: float) -> float:
    """The value of a stat on night or floor `n`."""
    if isinstance(stat, Linked):
        return _linked_value(stat, n)
    if not isinstance(stat, str):
        return stat
    return _value(stat, _parse(stat), {"n": n})


def _linked_value(stat: Linked, n: float) -> float:
    check_syntax(stat)
    values = {"n": n}

    def value_of(each: float | str) -> float:
        return evaluate_with(each, tuple(values[name] for name in names_read(each))) if isinstance(each, str) else each

    for name, each in stat.inputs:
        try:
            values[name] = value_of(each)
        except FormulaError as error:
            raise InputError(f"it reads {name}, which fails: {error}") from None
    return value_of(stat.formula)


@lru_cache(maxsize=4096)
def names_read(formula: str) -> tuple[str, ...]:
    """The variables of a formula that may read any name."""
    nodes = list(ast.walk(_parse(formula, any_name=True)))
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    return tuple(sorted({node.id for node in nodes if isinstance(node, ast.Name) and id(node) not in called}))


@lru_cache(maxsize=65_536)
def evaluate_with(formula: str, values: tuple[float, ...]) -> float:
    """The value of a formula, given one for each of its `names_read`."""
    return _value(formula, _parse(formula, any_name=True), dict(zip(names_read(formula), values, strict=True)))


def _at(names: Mapping[str, float]) -> str:
    return " at " + ", ".join(f"{name} = {number_text(value)}" for name, value in names.items()) if names else ""


class _EachThread(threading.local):
    """Making an evaluator takes longer than a formula does, so each thread keeps one."""

    def __init__(self) -> None:
        self.evaluator = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS)


_THIS_THREAD = _EachThread()


def _value(formula: str, tree: ast.expr, names: Mapping[str, float]) -> float:
    evaluator = _THIS_THREAD.evaluator
    evaluator.names = names
    try:
        value = float(evaluator.eval(formula, previously_parsed=tree))
    except ZeroDivisionError:
        raise FormulaError(f"it divides by zero{_at(names)}") from None
    except TypeError:
        raise FormulaError("a function is given the wrong number of values") from None
    except ValueError:
        raise FormulaError(f"it has no value{_at(names)}, as with the root of a negative number") from None
    except RecursionError:
        raise FormulaError("it is nested too deeply") from None
    except ArithmeticError:
        value = math.inf
    if not abs(value) <= limits.NUMBER:
        raise FormulaError(f"its value{_at(names)} is past the limit of ±{limits.NUMBER:,}")
    return tidy(value)


def check_syntax(stat: Evaluable) -> None:
    """Raise `FormulaError` for a formula that no `n` could make work."""
    if isinstance(stat, Linked) and stat.fault:
        raise (FormulaError if stat.is_to_blame else InputError)(stat.fault)
    if isinstance(stat, str):
        _parse(stat)
