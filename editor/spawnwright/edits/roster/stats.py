"""Renaming a stat wherever it is given or read."""

import re
import unicodedata
from typing import Any

from spawnwright.edits.levels import change_game, in_every_level
from spawnwright.edits.records import put
from spawnwright.edits.roster.archetypes import change_each
from spawnwright.engine.formula import FormulaError, names_read
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import CORE_STATS, Mode, overridden
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import TotalTarget

_NAME = re.compile(r"\b[^\W\d]\w*\b(?!\s*\()")
_HIT_RULE_OWN_NAMES = ("damage", "n")


def _renamed(stats: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: stat for name, stat in stats.items()}


def _as_read(name: str) -> str:
    """The formula parser folds names this way."""
    return unicodedata.normalize("NFKC", name)


def _names_in(rule: str) -> set[str]:
    try:
        return set(names_read(rule))
    except FormulaError:
        return set()


def _hit_rule_with(rule: str, old: str, new: str) -> str:
    read = _names_in(rule)
    if _as_read(old) not in read or old in _HIT_RULE_OWN_NAMES:
        return rule
    renamed = _NAME.sub(lambda name: new if _as_read(name[0]) == _as_read(old) else name[0], rule)
    if new in _HIT_RULE_OWN_NAMES or _names_in(renamed) != read - {_as_read(old)} | {_as_read(new)}:
        raise MalformedError(
            f"The hit rule reads {old}, so its name needs letters, digits and _ alone, and cannot be damage or n."
        )
    return renamed


@in_every_level
def _rename_in_levels(project: Project, old: str, new: str) -> Project:
    if old in CORE_STATS:
        raise MalformedError(f"A siege reads {old} by that name, so it cannot be renamed.")
    steps = [(place, step) for place, step in project.steps() if isinstance(step, Spawn)]
    if new in stat_names(project) or any(new in step.stats for _, step in steps):
        raise MalformedError(f"Another stat is already called '{new}'.")

    holders = [archetype.id for archetype in project.archetypes if old in archetype.stats]
    project = change_each(project, holders, lambda each: each.changed(stats=_renamed(each.stats, old, new)))
    if old in project.default_stats:
        project = project.changed(default_stats=_renamed(project.default_stats, old, new))
    for place, step in steps:
        if old in step.stats:
            project = put(project, (*place, "stats"), _renamed(step.stats, old, new))

    readers: list[Place] = [("best_of",), *(("tables", index, "best_of") for index in range(len(project.tables)))]
    readers += [("targets", index) for index, each in enumerate(project.targets) if isinstance(each, TotalTarget)]
    for place in readers:
        if project.at(place).stat == old:
            project = put(project, (*place, "stat"), new)
    rule = _hit_rule_with(project.siege.hit, old, new)
    return project if rule == project.siege.hit else put(project, ("siege", "hit"), rule)


def rename_stat(project: Project, old: str, new: str) -> Project:
    """In the defaults, archetypes, steps, best-of rules, targets, modes and hit rules."""

    def renamed(mode: Mode) -> Mode:
        rule = overridden(mode.siege).get("hit")
        siege = mode.siege.changed(hit=rule and _hit_rule_with(rule, old, new))
        return mode.changed(stats=_renamed(mode.stats, old, new), siege=siege)

    project = _rename_in_levels(project, old, new)
    if project.is_whole_game:
        return project
    return change_game(project, lambda game: game.changed(modes=tuple(map(renamed, game.modes))))
