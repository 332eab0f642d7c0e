"""Stats that read other stats, as `threat = hp * attack` does."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from spawnwright.engine.formula import Evaluable, FormulaError, Linked, names_read

Written = Mapping[str, float | str]
"""One archetype's stats by name, as they were typed."""


def as_read(name: str) -> str:
    """The formula parser folds names this way."""
    return unicodedata.normalize("NFKC", name)


@lru_cache(maxsize=4096)
def stats_read(stat: float | str) -> tuple[str, ...]:
    """The names in a formula other than n. One that cannot be read has none, and fails when it is evaluated."""
    try:
        return tuple(name for name in names_read(stat) if name != "n") if isinstance(stat, str) else ()
    except FormulaError:
        return ()


def linked(written: Written, name: str) -> Evaluable:
    """One of these stats, in the form that `evaluate` takes. Stats that are worked out alike are equal."""
    stat = written[name]
    if not isinstance(stat, str) or not stats_read(stat):
        return stat
    known = {as_read(each): value for each, value in written.items()}
    reads: dict[str, tuple[str, ...]] = {}
    waiting = list(stats_read(stat))
    while waiting:
        read = waiting.pop()
        if read not in known:
            return Linked(stat, fault=f"'{read}' is not known; a stat may read n and the archetype's other stats")
        if read not in reads:
            reads[read] = stats_read(known[read])
            waiting += reads[read]
    return _in_order(stat, tuple((read, known[read]) for read in reads))


@lru_cache(maxsize=4096)
def _in_order(formula: str, inputs: tuple[tuple[str, float | str], ...]) -> Linked:
    stats = dict(inputs)
    try:
        order = list(TopologicalSorter({name: stats_read(stat) for name, stat in inputs}).static_order())
    except CycleError as error:
        cycle = error.args[1][:0:-1]
        start = cycle.index(min(cycle))  # so that every stat of one cycle tells it alike
        cycle = (*cycle[start:], *cycle[:start])
        return Linked(formula, fault=f"the stats form a cycle: {' → '.join((*cycle, cycle[0]))}", cycle=cycle)
    return Linked(formula, tuple((name, stats[name]) for name in order))


def all_linked(written: Written) -> dict[str, Evaluable]:
    return {name: linked(written, name) for name in written}
