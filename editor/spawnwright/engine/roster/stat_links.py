"""Stats that read other stats, as `threat = hp * attack` does."""

import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from spawnwright.engine.formula import Evaluable, FormulaError, Linked, check_syntax, names_read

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
            fault = f"'{read}' is not known; a stat may read n and the archetype's other stats"
            return Linked(stat, fault=fault, is_to_blame=read in stats_read(stat))
        if read not in reads:
            reads[read] = stats_read(known[read])
            waiting += reads[read]
    return _in_order(as_read(name), stat, tuple((read, known[read]) for read in reads))


@lru_cache(maxsize=4096)
def _in_order(name: str, formula: str, inputs: tuple[tuple[str, float | str], ...]) -> Linked:
    stats = dict(inputs)
    try:
        order = list(TopologicalSorter({each: stats_read(stat) for each, stat in inputs}).static_order())
    except CycleError as error:
        cycle = error.args[1][:0:-1]
        start = cycle.index(min(cycle))  # so that every stat of one cycle tells it alike
        cycle = (*cycle[start:], *cycle[:start])
        fault = f"the stats form a cycle: {' → '.join((*cycle, cycle[0]))}"
        return Linked(formula, fault=fault, is_to_blame=name == cycle[0])
    return Linked(formula, tuple((each, stats[each]) for each in order))


def check_stat_syntax(stat: float | str, stats: Collection[str]) -> None:
    """Raise `FormulaError` for a formula that cannot be read, or that reads anything but n and these stats."""
    check_syntax(linked({**dict.fromkeys(stats, 0.0), "": stat}, "") if stats else stat)


def all_linked(written: Written) -> dict[str, Evaluable]:
    return {name: linked(written, name) if isinstance(stat, str) else stat for name, stat in written.items()}
