"""The evaluated numbers of archetypes and rules."""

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


def stats_at(project: Project, archetype: Archetype, n: int) -> dict[str, float]:
    """An archetype's stats on floor `n`."""
    return {
        name: named_value(stat, n, f"{name} of {archetype.id}") for name, stat in formulas(project, archetype).items()
    }


def night_stats(project: Project, archetype: Archetype, number: int, own: OwnStats = ()) -> dict[str, float]:
    """An archetype's stats on a night: with a step's `own` in place of its, and then the night's hp factor."""
    written = formulas(project, archetype) | dict(own)
    stats = {name: named_value(stat, number, f"{name} of {archetype.id}") for name, stat in written.items()}
    return stats | {"hp": tidy(stats["hp"] * night_hp_factor(project, number))}


def night_hp_factor(project: Project, number: int) -> float:
    own = project.night(number).hp_factor
    return named_value(project.campaign.hp_factor, number, "the campaign's hp factor") if own is None else own


def night_bonus(project: Project, number: int) -> float:
    own = project.night(number).bonus
    return named_value(project.campaign.bonus, number, "the campaign's bonus") if own is None else own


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
