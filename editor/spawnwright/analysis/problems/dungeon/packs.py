"""Problems of packs: those that never come, and floors with too few of them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from spawnwright.analysis.problems.problem import Fix, Problem, floors_warning, warning
from spawnwright.engine.dungeon.floors import odds_grid
from spawnwright.engine.dungeon.packs import follows_its_members, pack_shares
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.tiers import tier_for_floor
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.references import archetype_uses, entry_uses, guarantee_uses
from spawnwright.model.text import counted, numbered, percent_text, spans_text

PACK_DROP = 0.5


def _why_members_never_meet(project: Project, pack: Pack) -> str:
    roster = roster_of(project)
    weights = roster.weights(1, project.floors)
    ranges = []
    for name in dict.fromkeys(member.archetype for member in pack.members):
        if not any(span.weight for span in roster.spans[roster.index[name]]):
            return (
                f"it has no floors of its own, and its member '{name}' has weight 0, so that member is never in range"
            )
        floors = (np.flatnonzero(weights[:, roster.index[name]]) + 1).tolist()
        ranges.append(f"{name}: {spans_text(floors) if floors else 'none'}")
    return f"it has no floors of its own, and its members are never all in range on one floor ({'; '.join(ranges)})"


def _why_its_tier_misses(project: Project, pack: Pack) -> str:
    floors = [floor for floor in range(1, project.floors + 1) if tier_for_floor(project, floor) == pack.tier]
    if not floors:
        return f"none of floors 1–{project.floors} belongs to its tier, {pack.tier}"
    return f"its tier has {numbered('floor', floors)}, and on none of them are the pack and all its members in range"


def _floors_in_range(project: Project, names: Iterable[str]) -> list[int]:
    """Those on which all are in range. One without a weight still has the range that it was given."""
    roster = roster_of(project)
    floors = list(range(1, project.floors + 1))
    for name in names:
        if name in roster.index:
            spans = roster.spans[roster.index[name]]
            spans = [span for span in spans if span.weight] or spans
            floors = [floor for floor in floors if any(each.first <= floor <= (each.last or floor) for each in spans)]
    return floors


def would_stray(project: Project, pack: Pack, names: Iterable[str]) -> bool:
    """Whether the pack's own floors would bring one of these outside its range."""
    if follows_its_members(pack):
        return False
    own = range(pack.min_floor or 1, min(pack.max_floor or project.floors, project.floors) + 1)
    return not set(own) <= set(_floors_in_range(project, names))


def _own_floors_fix(project: Project, index: int) -> Fix | None:
    """Offers the longest run of floors on which every member is in range."""
    floors = _floors_in_range(project, (member.archetype for member in project.packs[index].members))
    runs = [[floor for _, floor in run] for _, run in groupby(enumerate(floors), lambda pair: pair[1] - pair[0])]
    if not runs:
        return None
    run = max(runs, key=len)
    own = {"min_floor": run[0], "max_floor": run[-1]}
    return Fix(f"Give it {numbered('floor', run)}", "update", (("packs", index), own))


def _why_no_pick_takes_all(project: Project, index: int) -> str:
    """Empty unless its members' own conditions shut the pack out of every pick."""
    roster = roster_of(project)
    members = [each for member in project.packs[index].members if (each := roster.get(member.archetype))]
    rooms = {room: each.id for each in members if (room := each.spawn_conditions.required_room_tag)}
    if len(rooms) > 1:
        needs = "; ".join(f"{name}: {room}" for room, name in rooms.items())
        return f"its members need different rooms ({needs})"
    wanderer = next((each for each in members if each.wanderer_only), None)
    if wanderer and not odds_grid(project, wanderer_query(project.wanderers)).packs[:, index].any():
        return f"its member '{wanderer.id}' is wanderer-only, and the wanderers never pick this pack"
    return ""


def packs_never_met(project: Project, fitting: set[str]) -> Iterator[Problem]:
    """`fitting` are the packs that fit a floor of the main table."""
    in_entries = {used for used, _ in entry_uses(project, "pack")}
    owed = {used for used, _ in guarantee_uses(project, "pack")}
    for index, pack in enumerate(project.packs):
        fix = None
        if pack.id in owed and pack.members:
            continue
        if shut_out := _why_no_pick_takes_all(project, index):
            why = shut_out
        elif pack.id in fitting and project.pack_share:
            continue
        elif not columns_of(project).can_come(pack):
            why = "a member is missing, or the pack could bring more of a member than that member's cap allows"
        elif pack.id in in_entries:
            continue
        elif pack.id in fitting or not pack.members:
            why = "the pack share is 0" if pack.members else "it has no members"
        elif not pack.weight:
            why = "its weight is 0"
        elif any(roster_of(project).require(member.archetype).item for member in pack.members):
            why = "it holds an item, and no named table or guarantee has it"
        elif pack.tier is not None:
            why = _why_its_tier_misses(project, pack)
        elif pack.min_floor or pack.max_floor:
            why = f"its range covers none of floors 1–{project.floors}"
        else:
            why = _why_members_never_meet(project, pack)
            fix = _own_floors_fix(project, index)
        yield warning(project, "never-appears", ("packs", index), f"It can never appear: {why}.", fix)


def in_no_pack(project: Project) -> Iterator[Problem]:
    """Where every encounter is a pack, a weight on the floor does not bring an archetype there."""
    if project.pack_share < 1:
        return
    only_packs = odds_grid(project).packs.any(axis=1)
    in_range = roster_of(project).weights(1, project.floors) > 0
    named = {used for used, place in archetype_uses(project) if section_of(place) != "targets"}
    for index in np.flatnonzero(in_range.any(axis=0) & ~in_range[~only_packs].any(axis=0)).tolist():
        if project.archetypes[index].id not in named and not project.archetypes[index].wanderer_only:
            message = "Every encounter on its floors is a pack, and it is in no pack. Add it to one."
            yield warning(project, "in-no-pack", ("archetypes", index), message)


def few_packs(project: Project) -> Iterator[Problem]:
    if not project.pack_share:
        return
    fits = pack_shares(project, 1, project.floors, None) > 0
    counts = fits.sum(axis=1).tolist()
    has_several = fits.any(axis=0).sum() > 1
    advice = "Widen another pack's floors, or add one." if has_several else "Add another, or change the pack share."
    # A designer with one pack who has set the share has chosen how common that pack is.
    if has_several or "pack_share" not in project.model_fields_set:
        for index, pack in enumerate(project.packs):
            rows = [row for row in np.flatnonzero(fits[:, index]).tolist() if counts[row] == 1]
            message = (
                f"'{pack.id}' is the only pack here, so it is {percent_text(project.pack_share)} of all encounters, "
                f"whatever its weight. {advice}"
            )
            yield from floors_warning(project, "lone-pack", rows, message)
    for row in range(1, project.floors):
        before = counts[row - 1]
        if before > 1 and counts[row] < PACK_DROP * before:
            message = f"The choice of packs drops from {counted(before, 'pack')} to {counts[row] or 'none'}."
            yield warning(project, "pack-drop", ("floors", row), message)
