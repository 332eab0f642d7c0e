"""Ready-made hit rules, and ways to make a rule read one more stat."""

from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project

NO_ARMOUR = "damage"


def enemy_stat_names(project: Project) -> set[str]:
    """Those of archetypes, and those that steps give their enemies."""
    of_steps = (name for _, step in project.steps() if isinstance(step, Spawn) for name in step.stats)
    return {*stat_names(project), *of_steps}


def _as_operand(rule: str) -> str:
    return rule if rule == NO_ARMOUR else f"({rule})"


def with_least_damage(rule: str) -> str:
    return f"max({rule}, 0.1 * damage)"


def with_flat_armour(rule: str, stat: str) -> str:
    return with_least_damage(f"{_as_operand(rule)} - {stat}")


def with_percentage_armour(rule: str, stat: str) -> str:
    return f"{_as_operand(rule)} * (1 - {stat} / 100)"


def with_share_armour(rule: str, stat: str) -> str:
    return f"{_as_operand(rule)} * (1 - {stat})"


def with_shield(rule: str, stat: str) -> str:
    """It takes as many hits as if the stat were added to hp."""
    return f"{_as_operand(rule)} * hp / (hp + {stat})"


def hit_presets(project: Project) -> dict[str, str]:
    """Rules by title. Armour is spelt as the project's enemies spell it."""
    spellings = (name for name in sorted(enemy_stat_names(project)) if name.casefold() in ("armour", "armor"))
    armour = next(spellings, "armour")
    return {
        "No armour": NO_ARMOUR,
        "Flat armour": with_flat_armour(NO_ARMOUR, armour),
        "Percentage armour": with_percentage_armour(NO_ARMOUR, armour),
    }
