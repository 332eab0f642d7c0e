"""Problems that show when the towers, the hit rule and the hearts meet each night's enemies."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.analysis.problems.siege.hearts import nights_without_risk
from spawnwright.analysis.problems.siege.idle_stats import hit_rule_fix, idle_stats
from spawnwright.analysis.problems.siege.speeds import too_fast_enemies
from spawnwright.analysis.siege.hit_presets import NO_ARMOUR, enemy_stat_names, with_least_damage
from spawnwright.analysis.siege.matchups import Enemy, night_enemies
from spawnwright.analysis.siege.upgrades import towers_to_be_had
from spawnwright.engine.formula import FormulaError, names_read
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.towers import (
    against_factor,
    hit,
    princess_kind,
    princess_shoots,
    tower_damage,
)
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import closest, numbered

_HIT = ("siege", "hit")


def _enemies_by_night(project: Project, progress: Progress) -> dict[int, list[Enemy]]:
    nights: dict[int, list[Enemy]] = {}
    for number in range(1, project.night_count + 1):
        progress.check()
        with suppress(DesignError):  # a night that cannot be worked out has a problem of its own
            nights[number] = night_enemies(project, number)
    return nights


def fight_problems(project: Project, progress: Progress) -> Iterator[Problem]:
    nights = _enemies_by_night(project, progress)
    yield from nights_without_risk(project, nights)
    yield from too_fast_enemies(project, nights)
    if failure := _hit_rule_failure(project, nights, progress):
        yield error(project, "formula-fails", _HIT, failure)
        return
    yield from _names_of_no_stat(project)
    if project.is_default_mode:
        plain = project.without_mode()
        yield from idle_stats(project, nights if plain is project else _enemies_by_night(plain, progress))
    yield from _unhurt_enemies(project, nights)


def _shooters(project: Project, number: int) -> Iterator[Tower]:
    """Those whose damage has a value on the night."""
    for tower in (princess_kind(project), *project.towers_here):
        with suppress(DesignError):
            tower_damage(tower, number)
            yield tower


def _hit_rule_failure(project: Project, nights: dict[int, list[Enemy]], progress: Progress) -> str | None:
    rule = project.siege.hit
    if rule == NO_ARMOUR:
        return None
    try:
        names_read(rule)
    except FormulaError as failure:
        return f"The hit rule, '{rule}', fails: {failure}."
    for number, enemies in nights.items():
        progress.check()
        for tower in _shooters(project, number):
            for enemy in enemies:
                try:
                    hit(project, tower, enemy.archetype.tags, enemy.stats, number)
                except FormulaError as failure:
                    return f"{failure} ({tower.id} against {enemy.archetype.id} on night {number})."
    return None


def _names_of_no_stat(project: Project) -> Iterator[Problem]:
    rule = project.siege.hit
    known = {unicodedata.normalize("NFKC", name) for name in enemy_stat_names(project)} | {"damage", "n"}
    for name in names_read(rule):
        if name in known:
            continue
        message = f"The hit rule reads '{name}', a stat that no enemy has, so it is always 0."
        fix = Fix(f"Add '{name}' to the default stats", "put", (("default_stats", name), 0))
        if match := closest(name, filter(str.isidentifier, known), 0.75):
            fix = hit_rule_fix(f"Use '{match}'", re.sub(rf"\b{name}\b", match, rule)) or fix
        yield warning(project, "hit-reads-nothing", _HIT, message, fix)


def hurts(project: Project, tower: Tower, enemy: Enemy, number: int) -> bool:
    try:
        tower_damage(tower, number)
        taken = hit(project, tower, enemy.archetype.tags, enemy.stats, number)
    except FormulaError:
        return True  # its damage is listed as failing, which says more
    return taken is not None and (taken > 0 or tower.poisons)


def _unhurt_enemies(project: Project, nights: dict[int, list[Enemy]]) -> Iterator[Problem]:
    if not project.towers_here:
        return  # one problem says so for every enemy
    towers = towers_to_be_had(project)
    unhurt: dict[str, dict[int, Enemy]] = {}
    for number, enemies in nights.items():
        for enemy in enemies:
            if not any(hurts(project, tower, enemy, number) for tower in towers):
                unhurt.setdefault(enemy.archetype.id, {})[number] = enemy
    for archetype_id, by_night in unhurt.items():
        number, enemy = next(iter(by_night.items()))
        cause, fix = _why_unhurt(project, towers, enemy, number)
        when = numbered("night", by_night)
        message = f"No tower can hurt it on {when}: {cause}."
        if princess_shoots(project) and hurts(project, princess_kind(project), enemy, number):
            message += " Only the princess can."
        yield warning(project, "enemy-unhurt", ("archetypes", roster_of(project).index[archetype_id]), message, fix)


def _why_unhurt(project: Project, towers: list[Tower], enemy: Enemy, number: int) -> tuple[str, Fix | None]:
    armed = [tower for tower in towers if tower.poisons or tower_damage(tower, number) > 0]
    tags = enemy.archetype.tags
    if not armed:
        return "no tower that a player can get deals damage", None
    if any(against_factor(tower, tags) for tower in armed):
        fix = hit_rule_fix("Let a tenth of each hit through", with_least_damage(project.siege.hit))
        return "the hit rule leaves no damage", fix
    first = armed[0]
    against = {tag: factor for tag, factor in first.against.items() if factor or tag not in tags}
    place = ("towers", project.towers.index(first))
    fix = Fix(f"Let '{first.id}' shoot it", "update", (place, {"against": against}))
    return "every tower that deals damage ignores one of its tags", fix
