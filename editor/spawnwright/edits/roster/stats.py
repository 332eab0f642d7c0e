"""Renaming a stat wherever it is given or read."""

import re
from typing import Any

from spawnwright.edits.levels import change_game, in_every_level
from spawnwright.edits.records import put
from spawnwright.edits.roster.archetypes import change_each
from spawnwright.engine.roster.stat_links import as_read, stats_read
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import CORE_STATS, Mode, overridden
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import TotalTarget

_NAME = re.compile(r"\b[^\W\d]\w*\b(?!\s*\()")


def _reading(formula: str, old: str, new: str, reader: str, own_names: tuple[str, ...]) -> str:
    """The formula with the new name. It has `own_names` that are no stats, and `reader` says whose it is."""
    read = set(stats_read(formula))
    if as_read(old) not in read or old in own_names:
        return formula
    renamed = _NAME.sub(lambda name: new if as_read(name[0]) == as_read(old) else name[0], formula)
    if new in own_names or set(stats_read(renamed)) != read - {as_read(old)} | {as_read(new)}:
        rule = f"the new name may have only letters, digits and _, and cannot be {' or '.join(own_names)}"
        raise MalformedError(f"{reader} reads {old}, so {rule}.")
    return renamed


def _hit_rule_with(rule: str, old: str, new: str) -> str:
    return _reading(rule, old, new, "The hit rule", ("damage", "n"))


def _renamed(stats: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    """In their names, and in the formulas that read it."""
    return {
        new if name == old else name: _reading(stat, old, new, f"The formula for {name}", ("n",))
        if isinstance(stat, str)
        else stat
        for name, stat in stats.items()
    }


def _mentions(stats: dict[str, Any], name: str) -> bool:
    return name in stats or any(as_read(name) in stats_read(stat) for stat in stats.values())


@in_every_level
def _rename_in_levels(project: Project, old: str, new: str) -> Project:
    if old in CORE_STATS:
        raise MalformedError(f"The stat {old} cannot be renamed, because the siege needs it under that name.")
    steps = [(place, step) for place, step in project.steps() if isinstance(step, Spawn)]
    if new in stat_names(project) or any(new in step.stats for _, step in steps):
        raise MalformedError(f"Another stat is already called '{new}'.")

    holders = [archetype.id for archetype in project.archetypes if _mentions(archetype.stats, old)]
    project = change_each(project, holders, lambda each: each.changed(stats=_renamed(each.stats, old, new)))
    if _mentions(project.default_stats, old):
        project = project.changed(default_stats=_renamed(project.default_stats, old, new))
    for place, step in steps:
        if _mentions(step.stats, old):
            project = put(project, (*place, "stats"), _renamed(step.stats, old, new))

    readers: list[Place] = [("best_of",), *(("tables", index, "best_of") for index in range(len(project.tables)))]
    readers += [("targets", index) for index, each in enumerate(project.targets) if isinstance(each, TotalTarget)]
    for place in readers:
        if project.at(place).stat == old:
            project = put(project, (*place, "stat"), new)
    for field in ("stat", "xp_stat"):
        if project.danger and getattr(project.danger, field) == old:
            project = put(project, ("danger", field), new)
    rule = _hit_rule_with(project.siege.hit, old, new)
    return project if rule == project.siege.hit else put(project, ("siege", "hit"), rule)


def rename_stat(project: Project, old: str, new: str) -> Project:
    """In the defaults, archetypes, steps, formulas, best-of rules, targets, danger, modes and hit rules."""

    def renamed(mode: Mode) -> Mode:
        rule = overridden(mode.siege).get("hit")
        siege = mode.siege.changed(hit=rule and _hit_rule_with(rule, old, new))
        return mode.changed(stats=_renamed(mode.stats, old, new), siege=siege)

    project = _rename_in_levels(project, old, new)
    if project.is_whole_game:
        return project
    return change_game(project, lambda game: game.changed(modes=tuple(map(renamed, game.modes))))
