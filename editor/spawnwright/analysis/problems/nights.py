"""Problems of nights, the map and build lists."""

import contextlib
from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.floors import NothingSpawnsError
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights import Schedule, draw_table, night_schedule, portal_trouble, spawn_portals
from spawnwright.engine.siege.board import Board
from spawnwright.model import limits
from spawnwright.model.nights import Draw
from spawnwright.model.project import Project


def schedules(project: Project) -> dict[int, Schedule]:
    """By number, the nights whose draws have something to draw from."""
    found = {}
    for number in range(1, len(project.nights) + 1):
        with contextlib.suppress(NothingSpawnsError):
            found[number] = night_schedule(project, number)
    return found


def night_problems(project: Project) -> Iterator[Problem]:
    for place, step in project.steps():
        if isinstance(step, Draw) and not draw_table(project, step).archetypes:
            yield error(project, "empty-draw", place, f"Floor {step.floor} has no archetype that this draw can pick.")
    cut_off = Board.of(project.map).cut_off() if project.nights else []
    for number, schedule in schedules(project).items():
        place = ("nights", number - 1)
        yield from _plan_problems(project, number, schedule)
        if not schedule.spawns:
            yield warning(project, "empty-night", place, "Nothing spawns on this night.")
        elif (last := schedule.spawns[-1].time) > limits.NIGHT_SECONDS:
            message = f"Its last spawn is at {last:,.0f} s; a night past {limits.NIGHT_SECONDS:,} s is not simulated."
            yield warning(project, "night-too-long", place, message)
        with contextlib.suppress(FormulaError):  # listed with the other formulas
            yield from _portal_problems(project, number, schedule, cut_off)


def _plan_problems(project: Project, number: int, schedule: Schedule) -> Iterator[Problem]:
    plan, totals = project.nights[number - 1].plan, schedule.totals
    differences = [
        f"{name} {totals[name]} (plan {plan.get(name, 0)})"
        for name in {**plan, **totals}
        if totals[name] != plan.get(name, 0)
    ]
    if plan and differences:
        message = f"The order spawns {totals.total()}, the plan has {sum(plan.values())}: {', '.join(differences)}."
        fix = Fix("Adopt the order's counts", "adopt_counts", (number - 1,))
        yield warning(project, "plan-differs", ("nights", number - 1), message, fix)


def _portal_problems(project: Project, number: int, schedule: Schedule, cut_off: list[int]) -> Iterator[Problem]:
    groups, usable = project.nights[number - 1].groups, True
    for index in sorted({spawn.group for spawn in schedule.spawns}):
        portal, place = groups[index].portal, ("nights", number - 1, "groups", index)
        if trouble := portal_trouble(project, number, portal):
            usable = False
            wanted = portal if isinstance(portal, int) else 1
            code = "portal-missing" if wanted > len(project.map.portals) else "portal-inactive"
            fix = Fix("Use the rotation", "update", (place, {"portal": None})) if portal else None
            yield error(project, code, place, f"{trouble}.", fix)
    used = set(spawn_portals(project, number)) if usable and cut_off else set()
    for portal in cut_off:
        if portal - 1 in used:
            message = f"It spawns from portal {portal}, which has no way to the princess."
            yield error(project, "portal-cut-off", ("nights", number - 1), message)


def map_problems(project: Project) -> Iterator[Problem]:
    board = Board.of(project.map)
    for number in board.cut_off():
        message = f"The portal at {project.map.portals[number - 1]} has no way to the princess."
        yield warning(project, "portal-cut-off", ("map", "portals", number - 1), message)
    for index, player in enumerate(project.players):
        for position, entry in enumerate(player.builds):
            if occupant := board.occupant(entry.tile):
                place = ("players", index, "builds", position)
                message = f"This {entry.action} is skipped: {entry.tile} is {occupant}."
                yield warning(project, "build-blocked", place, message, Fix("Delete the entry", "remove", (place,)))
