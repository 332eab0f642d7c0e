"""The evaluated numbers of archetypes and rules."""

from collections.abc import Iterable
from typing import Any

from spawnwright.engine.formula import FormulaError, evaluate
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.text import tidy

OwnStats = tuple[tuple[str, float | str], ...]
"""The stats that a step gives its enemies, by name, as written."""


def formulas(project: Project, archetype: Archetype) -> dict[str, float | str]:
    return project.default_stats | archetype.stats


def named_value(stat: float | str, n: int, name: str) -> float:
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


def stats_at(project: Project, archetype: Archetype, n: int) -> dict[str, float]:
    """An archetype's stats on floor `n`."""
    written = formulas(project, archetype)
    return _all_in_mode(
        project, {name: named_value(stat, n, f"{name} of {archetype.id}") for name, stat in written.items()}
    )


class RosterStats:
    """`stats_at` for many archetypes on many floors. Most stats are plain numbers, which it only copies."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._known: dict[int, tuple[str, dict[str, Any], list[str]]] = {}

    def _learn(self, index: int) -> tuple[str, dict[str, Any], list[str]]:
        archetype = self._project.archetypes[index]
        written = formulas(self._project, archetype)
        self._known[index] = (archetype.id, written, [name for name, stat in written.items() if isinstance(stat, str)])
        return self._known[index]

    def at(self, indices: Iterable[int], n: int) -> dict[str, dict[str, float]]:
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
                stats_at(self._project, self._project.archetypes[index], n)  # raises it with the stat's name
                raise
            if has_factors:
                _all_in_mode(self._project, stats)
        return by_id


def night_stats(project: Project, archetype: Archetype, number: int, own: OwnStats = ()) -> dict[str, float]:
    """An archetype's stats on a night: a step's `own` in place of its, then the hp factor, and then the mode."""
    written = formulas(project, archetype) | dict(own)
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
