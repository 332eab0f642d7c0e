"""The evaluated numbers of archetypes and rules."""

from spawnwright.engine.formula import FormulaError, evaluate
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.text import tidy


def formulas(project: Project, archetype: Archetype) -> dict[str, float | str]:
    return project.default_stats | archetype.stats


def named_value(stat: float | str, n: int, name: str) -> float:
    try:
        return evaluate(stat, n)
    except FormulaError as error:
        raise FormulaError(f"The formula for {name}, '{stat}', fails: {error}") from None


def stats_at(project: Project, archetype: Archetype, n: int) -> dict[str, float]:
    """An archetype's stats on floor `n`."""
    return {
        name: named_value(stat, n, f"{name} of {archetype.id}") for name, stat in formulas(project, archetype).items()
    }


def night_stats(project: Project, archetype: Archetype, number: int) -> dict[str, float]:
    """An archetype's stats on a night, with that night's hp factor."""
    stats = stats_at(project, archetype, number)
    return stats | {"hp": tidy(stats["hp"] * project.nights[number - 1].hp_factor)}


def grab_time(project: Project, archetype: Archetype) -> float:
    own = archetype.abilities.grab_time
    return project.siege.grab_time if own is None else own


def turret_damage(project: Project, number: int) -> float:
    return named_value(project.siege.turret_damage, number, "turret damage")


def stat_names(project: Project) -> list[str]:
    names = dict.fromkeys(project.default_stats)
    for archetype in project.archetypes:
        names.update(archetype.stats)
    return list(names)
