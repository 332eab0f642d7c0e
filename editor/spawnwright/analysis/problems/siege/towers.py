"""Problems of the kinds of tower, and of the builds and limits that name them."""

from collections.abc import Iterable, Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, error, level_warning, warning
from spawnwright.analysis.siege.upgrades import full_prices, towers_to_be_had
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.siege.towers import limit_names, tower_damage, upgrade_cycles
from spawnwright.model.project import Project
from spawnwright.model.references import is_in_level, tower_uses
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import closest, suggestion

_USUAL_SECONDS = 2


def limit_problems(project: Project) -> Iterator[Problem]:
    known = limit_names(project)
    for index, player in enumerate(project.players):
        place = ("players", index, "limits")
        for name in player.limits:
            if name not in known:
                others = {other: most for other, most in player.limits.items() if other != name}
                fix = Fix("Delete the limit", "update", (("players", index), {"limits": others}))
                message = f"There is no piece or tower '{name}' to limit.{suggestion(name, known)}"
                yield error(project, "unknown-limit", place, message, fix)
        if player.limits and player.skill is None:
            fix = Fix("Delete the limits", "update", (("players", index), {"limits": {}}))
            message = "These limits do nothing, because they apply only to a player with a skill."
            yield warning(project, "limits-without-skill", place, message, fix)


def tower_problems(project: Project) -> Iterator[Problem]:
    """Those that are the same in every level."""
    yield from limit_problems(project)
    yield from _upgrade_cycles(project)
    yield from _unreachable_towers(project)
    yield from _effects_without_time(project)
    yield from _idle_fields(project)


def no_towers(project: Project) -> Iterator[Problem]:
    if project.night_count and not project.towers:
        fix = Fix("Add a tower", "add_tower", ("tower",))
        yield warning(project, "no-towers", ("towers",), "There are nights, but no tower that a player can build.", fix)
    elif project.night_count and project.level.towers is not None and not towers_to_be_had(project):
        yield level_warning(project, "no-towers", "It has nights, but none of its towers is for sale.")


def missing_towers(project: Project) -> Iterator[Problem]:
    known = {tower.id for tower in project.towers}
    here = {tower.id for tower in project.towers_here}
    fixes: dict[str, Fix] = {}
    for used, place in tower_uses(project):
        if used in known:
            if used not in here and is_in_level(project, place):
                fix = Fix("Allow it in this level", "set_level_towers", ((*here, used),))
                yield error(project, "missing-tower", place[:-1], f"This level does not have the tower '{used}'.", fix)
            continue
        if used not in fixes:
            match = closest(used, known, 0.75)
            create = Fix(f"Create '{used}'", "add_tower", (used,))
            fixes[used] = Fix(f"Use '{match}'", "redirect_tower_uses", (used, match)) if match else create
        yield error(project, "missing-tower", place[:-1], f"There is no tower '{used}'.", fixes[used])


def _upgrade_cycles(project: Project) -> Iterator[Problem]:
    indices = {tower.id: index for index, tower in enumerate(project.towers)}
    for cycle in upgrade_cycles(project):
        *_, last, first = cycle
        others = tuple(name for name in project.towers[indices[last]].upgrades if name != first)
        cut = (("towers", indices[last]), {"upgrades_to": others})
        fix = Fix(f"Remove the upgrade from '{last}' to '{first}'", "update", cut)
        message = f"Its upgrades form a cycle: {' → '.join(cycle)}."
        yield error(project, "upgrade-cycle", ("towers", indices[first], "upgrades_to"), message, fix)


def _unreachable_towers(project: Project) -> Iterator[Problem]:
    prices = full_prices(project.towers)
    lists = {level.towers for level in project.game.all_levels}
    in_a_level = prices.keys() if None in lists else _in_some_level(project, lists)
    for index, tower in enumerate(project.towers):
        if tower.id not in prices:
            fix = Fix("Put it on sale", "update", (("towers", index), {"upgrade_only": False}))
            message = "No player can get it: it is upgrade only, and no tower that is for sale upgrades to it."
            yield warning(project, "tower-unreachable", ("towers", index), message, fix)
        elif tower.id not in in_a_level:
            yield warning(
                project, "tower-unreachable", ("towers", index), "No player can get it in any level of the game."
            )


def _in_some_level(project: Project, lists: Iterable[tuple[str, ...] | None]) -> set[str]:
    allowed = (set(listed or ()) for listed in lists)
    return {name for ids in allowed for name in full_prices([tower for tower in project.towers if tower.id in ids])}


def failing_damage(project: Project) -> Iterator[Problem]:
    for index, tower in enumerate(project.towers):
        try:
            for number in range(1, max(1, project.night_count) + 1):
                tower_damage(tower, number)
        except FormulaError as failure:
            yield error(project, "formula-fails", ("towers", index, "damage"), f"{failure}.")


def _effects_without_time(project: Project) -> Iterator[Problem]:
    for index, tower in enumerate(project.towers):
        idle = {"slow": tower.slow < 1 and not tower.slows, "poison": tower.poison > 0 and not tower.poisons}
        for effect in filter(idle.get, idle):
            place = ("towers", index)
            time = f"{effect}_time"
            fix = Fix(f"Make it last {_USUAL_SECONDS} s", "update", (place, {time: _USUAL_SECONDS}))
            message = f"Its {effect} lasts 0 s, so it does nothing."
            yield warning(project, "effect-without-time", (*place, time), message, fix)


def _idle_fields(project: Project) -> Iterator[Problem]:
    for index, tower in enumerate(project.towers):
        for name, reason in tower.idle_fields.items():
            if tower.uses(name):
                field = Tower.model_fields[name]
                fix = Fix("Reset it", "update", (("towers", index), {name: field.default}))
                message = f"'{field.title}' does nothing: {reason}."
                yield warning(project, "field-does-nothing", ("towers", index, name), message, fix)
