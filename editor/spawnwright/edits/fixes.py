"""Carrying out the one-click fixes that come with problems."""

from collections.abc import Callable
from typing import Any

from spawnwright.edits import levels, records, tables
from spawnwright.edits.nights import nights
from spawnwright.edits.roster import archetypes, tags
from spawnwright.edits.siege import towers
from spawnwright.model.project import Project

_FIXES: dict[str, Callable[..., Project]] = {
    "update": lambda project, place, fields: records.update(project, place, **fields),
    "remove": lambda project, place: records.remove(project, place[:-1], place[-1:]),
    "put": records.put,
    "update_level": lambda project, level, fields: levels.update_level(
        project.showing(level, project.mode.id), **fields
    ),
    "rename_key": records.rename_key,
    "add_tower": towers.add_tower,
    "redirect_tower_uses": towers.redirect_tower_uses,
    "set_level_rule": levels.set_level_rule,
    "set_level_towers": levels.set_level_towers,
    "add_archetype": archetypes.add_archetype,
    "add_unlisted_archetype": archetypes.add_unlisted_archetype,
    "redirect_uses": archetypes.redirect_uses,
    "add_table": tables.add_table,
    "redirect": tables.redirect,
    "rename_tag": tags.rename_tag,
    "adopt_counts": nights.adopt_counts,
    "set_hp_factor": lambda project, index, factor: nights.update_night(project, index, hp_factor=factor),
}


def apply_fix(project: Project, edit: str, arguments: tuple[Any, ...]) -> Project:
    return _FIXES[edit](project, *arguments)
