"""Problems of nights."""

import contextlib
from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.analysis.problems.siege.night_sizes import schedules, too_long, too_many_spawns
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights.schedule import Schedule, draws_nobody, portal_trouble, spawn_portals
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.model import limits
from spawnwright.model.nights import Draw, Rule
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, spans_text


def night_problems(project: Project) -> Iterator[Problem]:
    for place, step in project.steps():
        if isinstance(step, Draw) and draws_nobody(project, step):
            yield error(project, "empty-draw", place, f"Floor {step.floor} has no archetype that this draw can pick.")
    yield from _idle_rules(project)
    yield from _pool_problems(project)
    yield from _empty_nights(project)
    cut_off = Board.of(project.map).cut_off() if project.night_count else []
    # A rule's trouble comes back on every night that it joins, and is listed once.
    listed: set[Place | str] = set()
    for number, schedule in schedules(project).items():
        yield from _plan_problems(project, number, schedule)
        with contextlib.suppress(FormulaError):  # listed with the other formulas
            for problem in _portal_problems(project, number, schedule, cut_off):
                in_a_rule = section_of(problem.place) == "campaign"
                by_rule = in_a_rule or not project.night(number).groups
                key = problem.place if in_a_rule else problem.message
                if not by_rule or key not in listed:
                    listed.add(key)
                    yield problem
    yield from too_many_spawns(project)
    yield from too_long(project)


def _idle_rules(project: Project) -> Iterator[Problem]:
    for index, rule in enumerate(project.campaign.rules):
        if rule.from_night > project.night_count:
            message = (
                f"It starts on night {rule.from_night}, but the campaign has only "
                f"{counted(project.night_count, 'night')}."
            )
            fix = Fix("Lengthen the campaign", "update", (("campaign",), {"nights": rule.from_night}))
            reachable = rule.from_night <= limits.NIGHTS
            yield warning(project, "idle-rule", ("campaign", "rules", index), message, fix if reachable else None)


def _pool_problems(project: Project) -> Iterator[Problem]:
    listed: set[str] = set()
    for index, entry in enumerate(project.campaign.pool):
        place = ("campaign", "pool", index)
        if entry.archetype in listed:
            message = f"The pool lists {entry.archetype} twice, and only the first counts."
            yield warning(project, "pool-repeats", place, message, Fix("Delete this one", "remove", (place,)))
        listed.add(entry.archetype)


def _empty_nights(project: Project) -> Iterator[Problem]:
    empty = [number for number, schedule in schedules(project).items() if not schedule.spawns]
    unwritten = [number for number in empty if number > len(project.nights)]
    for number in empty[: len(empty) - len(unwritten)]:
        yield warning(project, "empty-night", ("nights", number - 1), "Nothing spawns on this night.")
    if unwritten:
        nights = f"night{'s' if len(unwritten) > 1 else ''} {spans_text(unwritten)}"
        message = f"No rule spawns anything on {nights}."
        if project.campaign.pool:
            message = f"Nothing spawns on {nights} yet. Fit, on Campaign, writes the empty nights that have a target."
        yield warning(project, "empty-night", ("nights", unwritten[0] - 1), message)


def _plan_problems(project: Project, number: int, schedule: Schedule) -> Iterator[Problem]:
    plan = project.night(number).plan
    totals = schedule.totals
    differences = [
        f"{name} {totals[name]} (plan {plan.get(name, 0)})"
        for name in {**plan, **totals}
        if totals[name] != plan.get(name, 0)
    ]
    if plan and differences and project.mode.count == 1:  # a plan is for the counts before any mode
        message = f"The night spawns {totals.total()}, but its plan has {sum(plan.values())}: {', '.join(differences)}."
        fix = Fix("Change the plan to match", "adopt_counts", (number - 1,))
        yield warning(project, "plan-differs", ("nights", number - 1), message, fix)


def _portal_problems(project: Project, number: int, schedule: Schedule, cut_off: list[int]) -> Iterator[Problem]:
    groups = project.night_groups(number)
    usable = True
    for index in sorted({spawn.group for spawn in schedule.spawns}):
        place, group = groups[index]
        portal = group.portal
        if trouble := portal_trouble(project, number, portal):
            usable = False
            wanted = portal if isinstance(portal, int) else 1
            code = "portal-missing" if wanted > len(project.map.portals) else "portal-inactive"
            fix = (
                Fix("Let the portals take turns", "update", (place, {"portal": None}))
                if isinstance(portal, int)
                else None
            )
            message = f"On night {number}: {trouble}." if isinstance(group, Rule) else f"{trouble}."
            yield error(project, code, place, message, fix)
    used = set(spawn_portals(project, number)) if usable and cut_off else set()
    for portal in cut_off:
        if portal - 1 in used:
            message = f"It spawns from portal {portal}, which has no way to the goal."
            yield error(project, "portal-cut-off", ("nights", number - 1), message)
