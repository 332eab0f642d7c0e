"""The evaluated numbers of archetypes and rules."""

from collections.abc import Iterable
from typing import Any

from spawnwright.engine.formula import Evaluable, FormulaError, evaluate
from spawnwright.engine.roster.stat_links import all_linked, linked, stats_read
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import tidy

OwnStats = tuple[tuple[str, float | str], ...]
"""The stats that a step gives its enemies, by name, as written."""


def formulas(project: Project, archetype: Archetype) -> dict[str, float | str]:
    """Its stats as written. An item has no default ones."""
    return dict(archetype.stats) if archetype.item else project.default_stats | archetype.stats


def linked_stat(project: Project, archetype: Archetype, name: str) -> Evaluable | None:
    """One stat, in the form that `evaluate` takes. None if the archetype lacks it."""
    stat = archetype.stats.get(name, None if archetype.item else project.default_stats.get(name))
    return linked(formulas(project, archetype), name) if isinstance(stat, str) and stats_read(stat) else stat


def named_value(stat: Evaluable, n: float, name: str) -> float:
    try:
        return evaluate(stat, n)
    except FormulaError as error:
        raise FormulaError(f"The formula for {name}, '{stat}', fails: {error}") from None


def in_mode(project: Project, name: str, value: float) -> float:
    """One stat's value, times the mode's factor for it."""
    factor = project.mode.stats.get(name)
    return value if factor is None else tidy(value * factor)


def _all_in_mode(project: Project, stats: dict[str, float]) -> dict[str, float]:
    """Multiplies them in place."""
    for name in project.mode.stats.keys() & stats.keys():
        stats[name] = in_mode(project, name, stats[name])
    return stats


def stats_at_depth(project: Project, archetype: Archetype, n: float) -> dict[str, float]:
    written = all_linked(formulas(project, archetype))
    return _all_in_mode(
        project, {name: named_value(stat, n, f"{name} of {archetype.id}") for name, stat in written.items()}
    )


class RosterStats:
    """`stats_at_depth` for many archetypes on many floors. Most stats are plain numbers, which it only copies."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._known: dict[int, tuple[str, dict[str, Any], list[str]]] = {}

    def _learn(self, index: int) -> tuple[str, dict[str, Any], list[str]]:
        archetype = self._project.archetypes[index]
        written = all_linked(formulas(self._project, archetype))
        varying = [name for name, stat in written.items() if not isinstance(stat, float)]
        self._known[index] = (archetype.id, written, varying)
        return self._known[index]

    def at(self, indices: Iterable[int], n: float) -> dict[str, dict[str, float]]:
        """By id, the stats of the archetypes at these places in the roster."""
        by_id = {}
        has_factors = bool(self._project.mode.stats)
        for index in indices:
            archetype_id, written, varying = self._known.get(index) or self._learn(index)
            stats = by_id[archetype_id] = written.copy()
            try:
                for name in varying:
                    stats[name] = evaluate(written[name], n)
            except FormulaError:
                stats_at_depth(self._project, self._project.archetypes[index], n)  # raises it with the stat's name
                raise
            if has_factors:
                _all_in_mode(self._project, stats)
        return by_id


def step_stats(project: Project, archetype: Archetype | None, own: OwnStats) -> dict[str, Evaluable]:
    """The archetype's stats, with a step's `own` in their place, in the form that `evaluate` takes."""
    return all_linked((formulas(project, archetype) if archetype else project.default_stats) | dict(own))


def night_stats(project: Project, archetype: Archetype, number: int, own: OwnStats = ()) -> dict[str, float]:
    """An archetype's stats on a night: a step's `own` in place of its, then the hp factor, and then the mode."""
    if archetype.item:
        raise DesignError(f"'{archetype.id}' is an item, so it cannot come in night {number}.")
    written = step_stats(project, archetype, own)
    stats = {name: named_value(stat, number, f"{name} of {archetype.id}") for name, stat in written.items()}
    return _all_in_mode(project, stats | {"hp": tidy(stats["hp"] * night_hp_factor(project, number))})


def night_hp_factor(project: Project, number: int) -> float:
    own = project.night(number).hp_factor
    return named_value(project.campaign.hp_factor, number, "the campaign's hp factor") if own is None else own


def night_bonus(project: Project, number: int) -> float:
    own = project.night(number).bonus
    return named_value(project.campaign.bonus, number, "the campaign's bonus") if own is None else own


def grab_time(project: Project, archetype: Archetype) -> float:
    own = archetype.abilities.grab_time
    return project.siege.grab_time if own is None else own


def princess_damage(project: Project, number: int) -> float:
    return named_value(project.siege.princess_damage, number, "princess damage")
