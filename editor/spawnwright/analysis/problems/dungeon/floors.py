"""Problems of the main table's floors, room bonuses and wanderers."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.problems.problem import Fix, Problem, error, floors_warning, warning
from spawnwright.analysis.problems.siege.night_sizes import schedules
from spawnwright.engine.dungeon.floors import OddsGrid, odds_grid
from spawnwright.engine.dungeon.guarantees import guaranteed_appearances
from spawnwright.engine.dungeon.tables.query import bonus_matches
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.export_size import TOO_LARGE, export_fits, require_nights_fit
from spawnwright.engine.roster.arrays import Mask, roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.model.dungeon.wanderers import Wanderers
from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.references import archetype_uses, entry_uses, tag_filters, uses_in_game
from spawnwright.model.text import percent_text, spans_text

VARIETY_DROP = 0.5
DIFFICULTY_JUMP = 25
EXPORT_TOO_LARGE = "export-too-large"


def _uses_main_table(project: Project) -> bool:
    """A project with nights or named tables may leave it empty."""
    weighted = any(span.weight for spans in roster_of(project).spans for span in spans)
    return weighted or not (project.most_nights or project.tables) or bool(odds_grid(project).packs.any())


def floor_problems(project: Project) -> Iterator[Problem]:
    if not _uses_main_table(project):
        # Wanderers that nobody has set up are not meant to come.
        meant = project.wanderers.table or (project.tables and project.wanderers != Wanderers())
        yield from _no_wanderers(project, np.full(project.floors, bool(meant)))
        return
    grid = odds_grid(project)
    has_picks = np.asarray(grid.odds.any(axis=1))
    has_packs = np.asarray(grid.packs.any(axis=1))
    empty = ~has_picks & ~has_packs & ~guaranteed_appearances(project, None).any(axis=1)
    yield from floors_warning(project, "empty-floor", np.flatnonzero(empty).tolist(), "Nothing can spawn here.")
    if project.pack_share < 1:
        rest = percent_text(1 - project.pack_share)
        message = f"Only packs can spawn here, so the {rest} of encounters that are not packs are empty."
        yield from floors_warning(project, "packs-only", np.flatnonzero(~has_picks & has_packs).tolist(), message)
    for name, source in (("tier", "the floor's tier"), ("unlocked", "everything unlocked so far")):
        rows = [row for row in range(project.floors) if grid.fallbacks[row] == name]
        message = f"Nothing is in range here, so picks use the '{name}' fallback: {source}."
        yield from floors_warning(project, "fallback-floor", rows, message)
    yield from _sharp_changes(project, grid)
    yield from _no_wanderers(project, has_picks | bool(project.wanderers.table))


def _no_wanderers(project: Project, expected: Mask) -> Iterator[Problem]:
    settings = project.wanderers
    if settings.limit == 0 or not expected.any():
        return
    grid = odds_grid(project, wanderer_query(settings))
    rows = np.flatnonzero(expected & ~grid.heads.any(axis=1)).tolist()
    if not rows or grid.faults:
        return
    floors = spans_text(row + 1 for row in rows)
    if settings.table:
        message = f"Their table, '{settings.table}', gives no wanderer on floors {floors}."
    elif _uses_main_table(project):
        message = f"No archetype passes the wanderers' filters on floors {floors}."
    else:
        message = "They come from the main table, which is empty. Choose a named table for them."
    yield warning(project, "no-wanderers", ("wanderers",), message)


def _sharp_changes(project: Project, grid: OddsGrid) -> Iterator[Problem]:
    heads = grid.heads.sum(axis=1)
    filled = heads > 0
    # Variety is the number of equally likely encounters that would repeat as often as this table's do.
    odds = np.hstack([grid.singles, grid.packs])
    variety = odds.sum(axis=1) ** 2 / np.maximum((odds * odds).sum(axis=1), 1e-300)
    difficulty = grid.heads @ roster_of(project).fields["difficulty"] / np.where(filled, heads, 1)
    kinds = "archetypes and packs" if grid.packs.any() else "archetypes"
    for row in np.flatnonzero(filled[:-1] & filled[1:]).tolist():
        place = ("floors", row + 1)
        if variety[row + 1] < VARIETY_DROP * variety[row] - 1e-9:
            message = (
                f"Variety drops sharply, from about {variety[row]:.1f} equally common {kinds} to "
                f"{variety[row + 1]:.1f}."
            )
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


def never_met(project: Project, appears: Mask) -> Iterator[Problem]:
    at_night = {use.name for use in uses_in_game(project, archetype_uses) if {"steps", "pool"} & {*use.place}}
    at_night.update(*(schedule.totals for schedule in schedules(project).values()))
    at_night.update(with_descendants(project, at_night))
    in_entries = {used for used, _ in entry_uses(project, "archetype")}
    pack_of = {member.archetype: pack.id for pack in reversed(project.packs) for member in pack.members}
    no_weight = "its weight is 0" if _uses_main_table(project) else "it is in no table"
    no_weight += ", no pack holds it" if project.packs else ""
    for index in np.flatnonzero(~appears.any(axis=0)).tolist():
        if project.archetypes[index].id in at_night:
            continue
        if project.archetypes[index].id in in_entries:
            why = "none of its entries covers a floor that its table has"
        elif project.archetypes[index].item:
            why = "it is an item, and no table or guarantee brings it"
        elif not any(span.weight for span in roster_of(project).spans[index]):
            pack = pack_of.get(project.archetypes[index].id)
            why = f"it comes only in the pack '{pack}', which never appears" if pack else no_weight
        elif project.archetypes[index].wanderer_only and roster_of(project).weights(1, project.floors)[:, index].any():
            why = "it is wanderer-only, but the wanderers' filters shut it out"
        else:
            why = f"none of its ranges covers any of floors 1–{project.floors}"
        yield warning(
            project,
            "never-appears",
            ("archetypes", index),
            f"It can never appear: {why}{'' if project.archetypes[index].item else ', and no night has it'}.",
        )


def idle_rules(project: Project) -> Iterator[Problem]:
    roster = roster_of(project)
    # The standard bonuses of a project that has no such section are nobody's mistake.
    for index, rule in enumerate(project.room_bonuses if "room_bonuses" in project.model_fields_set else ()):
        if not bonus_matches(roster, rule).any():
            place = ("room_bonuses", index)
            wanted = " or ".join(f"'{name}'" for name in (*rule.roles, *rule.tags))
            message = f"The {rule.room} bonus matches nothing: " + (
                f"no archetype has {wanted}." if wanted else "it names no role or tag."
            )
            yield warning(project, "bonus-matches-nothing", place, message, Fix("Delete the bonus", "remove", (place,)))
    for owner, tags in tag_filters(project):
        for tag in tags if section_of(owner) != "room_bonuses" else ():
            if not roster.tagged(tag).any():
                yield warning(project, "tag-matches-nothing", owner, f"No archetype has the tag '{tag}'.")
    base = project.wanderers.base_chance
    cap = project.wanderers.cap
    if base > cap and not project.wanderers.timer:
        message = (
            f"The base chance, {percent_text(base)}, is above the cap, {percent_text(cap)}, so the chance is always "
            "the cap."
        )
        yield warning(project, "base-above-cap", ("wanderers",), message)
