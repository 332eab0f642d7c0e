"""Problems of floors, packs, room bonuses and wanderers."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.problems.night_sizes import schedules
from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.children import with_descendants
from spawnwright.engine.export_size import TOO_LARGE, export_fits, require_nights_fit
from spawnwright.engine.floors import odds_grid
from spawnwright.engine.roster import Floats, Mask, roster_of
from spawnwright.engine.tables.columns import columns_of
from spawnwright.engine.tables.query import bonus_matches
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.project import Project
from spawnwright.model.references import archetype_uses, entry_uses, tag_filters
from spawnwright.model.text import percent_text, spans_text

VARIETY_DROP = 0.5
DIFFICULTY_JUMP = 25
EXPORT_TOO_LARGE = "export-too-large"


def _floors(project: Project, code: str, rows: list[int], message: str) -> Iterator[Problem]:
    if rows:
        floors = f"floor{'s' * (len(rows) > 1)} {spans_text(row + 1 for row in rows)}"
        yield Problem("warning", code, floors, message, ("floors", rows[0]))


def floor_problems(project: Project) -> Iterator[Problem]:
    roster = roster_of(project)
    if (project.night_count or project.tables) and not any(span[2] for spans in roster.spans for span in spans):
        return  # a project that does not use the main table
    grid = odds_grid(project)
    filled = grid.odds.sum(axis=1) > 0
    yield from _floors(project, "empty-floor", np.flatnonzero(~filled).tolist(), "Nothing can spawn here.")
    for name, source in (("tier", "the floor's tier"), ("unlocked", "everything unlocked so far")):
        rows = [row for row in range(project.floors) if grid.fallbacks[row] == name]
        message = f"Nothing is in range here, so picks use the '{name}' fallback: {source}."
        yield from _floors(project, "fallback-floor", rows, message)
    yield from _sharp_changes(project, grid.odds, filled)
    wanders = odds_grid(project, wanderer_query(project.wanderers)).heads.any(axis=1)
    if rows := np.flatnonzero(filled & ~wanders).tolist():
        message = f"No archetype passes the wanderers' filters on floors {spans_text(row + 1 for row in rows)}."
        yield warning(project, "no-wanderers", ("wanderers",), message)


def _sharp_changes(project: Project, odds: Floats, filled: Mask) -> Iterator[Problem]:
    # Variety is the number of equally likely archetypes that would repeat as often as this table does.
    variety = 1 / np.maximum((odds * odds).sum(axis=1), 1e-300)
    difficulty = odds @ roster_of(project).fields["difficulty"]
    for row in np.flatnonzero(filled[:-1] & filled[1:]).tolist():
        place = ("floors", row + 1)
        if variety[row + 1] < VARIETY_DROP * variety[row] - 1e-9:
            message = f"Variety drops from {variety[row]:.1f} effective archetypes to {variety[row + 1]:.1f}."
            yield warning(project, "variety-drop", place, message)
        if difficulty[row + 1] - difficulty[row] > DIFFICULTY_JUMP:
            message = f"Mean difficulty jumps from {difficulty[row]:.0f} to {difficulty[row + 1]:.0f}."
            yield warning(project, "difficulty-jump", place, message)


def export_too_large(project: Project, appears: Mask) -> Iterator[Problem]:
    if not export_fits(project, appears):
        yield error(project, EXPORT_TOO_LARGE, (), TOO_LARGE)
    try:
        require_nights_fit(project)
    except FileError as refusal:
        yield error(project, EXPORT_TOO_LARGE, (), str(refusal))
    except DesignError:
        return  # a problem of its own


def never_met(project: Project, appears: Mask, packs: set[str]) -> Iterator[Problem]:
    at_night = {used for used, place in archetype_uses(project) if "steps" in place}
    at_night.update(*(schedule.totals for schedule in schedules(project).values()))
    at_night.update(with_descendants(project, at_night))
    in_entries = {used for used, _ in entry_uses(project, "archetype")}
    packs_in_entries = {used for used, _ in entry_uses(project, "pack")}
    for index in np.flatnonzero(~appears.any(axis=0)).tolist():
        if project.archetypes[index].id in at_night:
            continue
        if project.archetypes[index].id in in_entries:
            why = "no entry of it is in range on a floor of its table"
        elif not any(span[2] for span in roster_of(project).spans[index]):
            why = "its weight is 0"
        elif project.archetypes[index].wanderer_only and roster_of(project).weights(1, project.floors)[:, index].any():
            why = "it is wanderer-only, but the wanderers' filters shut it out"
        else:
            why = f"no range of it reaches floors 1–{project.floors}"
        yield warning(
            project,
            "never-appears",
            ("archetypes", index),
            f"It can never appear: {why}, and no night has it.",
        )
    for index, pack in enumerate(project.packs):
        if pack.id in packs and project.pack_share:
            continue
        if not columns_of(project).can_come(pack):
            why = "a member is missing, or it could bring more of one than that archetype's max per run"
        elif pack.id in packs_in_entries:
            continue
        elif pack.id in packs or not pack.members:
            why = "the pack share is 0" if pack.members else "it has no members"
        elif not pack.weight:
            why = "its weight is 0"
        elif pack.min_floor or pack.max_floor:
            why = f"its range misses floors 1–{project.floors}"
        else:
            why = "its members are never all in range on one floor"
        yield warning(project, "never-appears", ("packs", index), f"It can never appear: {why}.")


def idle_rules(project: Project) -> Iterator[Problem]:
    roster = roster_of(project)
    # The standard bonuses of a project that has no such section are nobody's mistake.
    for index, rule in enumerate(project.room_bonuses if "room_bonuses" in project.model_fields_set else ()):
        if not bonus_matches(roster, rule).any():
            place, wanted = (
                ("room_bonuses", index),
                " or ".join(f"'{name}'" for name in (*rule.roles, *rule.tags)),
            )
            message = f"The {rule.room} bonus matches nothing: " + (
                f"no archetype has {wanted}." if wanted else "it names no role or tag."
            )
            yield warning(project, "bonus-matches-nothing", place, message, Fix("Delete the bonus", "remove", (place,)))
    for owner, tags in tag_filters(project):
        for tag in tags if owner[0] != "room_bonuses" else ():
            if not roster.tagged(tag).any():
                yield warning(project, "tag-matches-nothing", owner, f"No archetype has the tag '{tag}'.")
    base, cap = project.wanderers.base_chance, project.wanderers.cap
    if base > cap and not project.wanderers.timer:
        message = f"The base chance, {percent_text(base)}, is above the cap, {percent_text(cap)}, so the cap rules."
        yield warning(project, "base-above-cap", ("wanderers",), message)
