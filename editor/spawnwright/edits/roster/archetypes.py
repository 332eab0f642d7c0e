"""Edits of the roster."""

from collections.abc import Callable, Collection
from statistics import median_low, mode
from typing import Any

from spawnwright.edits.levels import in_every_level
from spawnwright.edits.records import insert, put, remove, update
from spawnwright.edits.roster.colours import colour_of_copy, paintbox
from spawnwright.engine.formula import Linked
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_links import all_linked
from spawnwright.engine.roster.stat_names import given_stat_names
from spawnwright.engine.roster.tiers import Span, main_span, resolved, spans_of
from spawnwright.engine.roster.weight_steps import (
    are_steps,
    spans_of_steps,
    steps_of_spans,
    stretched,
    with_range_moved,
)
from spawnwright.model.archetype import Archetype, FloorRange
from spawnwright.model.dungeon.floor_steps import FloorStep
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import CORE_STATS, PLAIN_STATS
from spawnwright.model.names import Spellings
from spawnwright.model.nights import Spawn
from spawnwright.model.places import holder_of, key_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses
from spawnwright.model.text import unused_name


def change_each(project: Project, ids: Collection[str], change: Callable[[Archetype], Archetype]) -> Project:
    archetypes = list(project.archetypes)
    index = roster_of(project).index
    for archetype_id in ids:
        archetypes[index[archetype_id]] = change(archetypes[index[archetype_id]])
    return project.changed(archetypes=tuple(archetypes))


def add_archetype(project: Project, wanted_id: str = "new_archetype") -> Project:
    """Append an archetype, under the first free id like `wanted_id`. It has a weight only if another has one."""
    spans = roster_of(project).spans
    if spans and not any(span.weight for ranges in spans for span in ranges):
        return add_unlisted_archetype(project, wanted_id)
    return _appended(project, wanted_id)


def add_unlisted_archetype(project: Project, wanted_id: str) -> Project:
    """Append one that comes only where it is named, and on no floor of the main table."""
    return _appended(project, wanted_id, spawn_weight=0)


def add_item(project: Project, wanted_id: str) -> Project:
    return _appended(project, wanted_id, item=True)


def _usual_stats(project: Project) -> dict[str, float | str]:
    """A middling value for each stat that most monsters give, unless the designer has set a default for it."""
    usual: dict[str, float | str] = {}
    monsters = [each for each in project.archetypes if not each.item]
    for name in given_stat_names(project):
        if project.default_stats.get(name) not in (None, CORE_STATS.get(name), PLAIN_STATS.get(name)):
            continue
        given = [each.stats[name] for each in monsters if name in each.stats]
        if 2 * len(given) > len(monsters):
            numbers = [stat for stat in given if not isinstance(stat, str)]
            usual[name] = median_low(numbers) if 2 * len(numbers) >= len(given) else mode(given)
    # A formula is of no use without the stats that it reads.
    stats = all_linked(project.default_stats | usual)
    return {name: stat for name, stat in usual.items() if not (isinstance(each := stats[name], Linked) and each.fault)}


def _appended(project: Project, wanted_id: str, **fields: Any) -> Project:
    free_id = unused_name(wanted_id, roster_of(project).index)
    archetype = Archetype.from_data({"id": free_id, "colour": paintbox(project).take(), **fields})
    stats = {} if archetype.item else _usual_stats(project)
    return insert(project, ("archetypes",), None, archetype.changed(stats=stats))


def duplicate_archetypes(project: Project, ids: Collection[str]) -> Project:
    """Put a copy after each one."""
    taken = set(roster_of(project).index)
    wanted = set(ids)
    box = paintbox(project)
    archetypes = []
    for archetype in project.archetypes:
        archetypes.append(archetype)
        if archetype.id in wanted:
            taken.add(copy_id := unused_name(archetype.id, taken))
            name = archetype.name and f"{archetype.name} copy"
            archetypes.append(archetype.changed(id=copy_id, name=name, colour=colour_of_copy(archetype, box)))
    return project.changed(archetypes=tuple(archetypes))


@in_every_level
def redirect_uses(project: Project, old: str, new: str) -> Project:
    """Make everything that refers to `old` refer to `new`."""
    values: dict[Place, Any] = {}
    for used, place in archetype_uses(project):
        if used == old and key_of(place) == "plan":
            plan: dict[str, int] = {}
            for key, count in project.at(place).items():
                key = new if key == old else key
                plan[key] = plan.get(key, 0) + count
            values[place] = plan
        elif used == old and isinstance(project.at(place), str):
            values[place] = new
        elif used == old:
            field = "spawn" if isinstance(project.at(place), Spawn) else "archetype"
            values[(*place, field)] = new
    return project.with_values(values) if values else project


@in_every_level
def rename_archetype(project: Project, old: str, new: str) -> Project:
    """Change an id wherever it is used."""
    roster = roster_of(project)
    renamed = roster.require(old).changed(id=new)
    if Spellings(roster.index).of(renamed.id) in roster.index.keys() - {old}:
        raise MalformedError(f"id: another archetype is already called '{renamed.id}'")
    return redirect_uses(put(project, ("archetypes", roster.index[old]), renamed), old, renamed.id)


def uses_of(project: Project, ids: Collection[str]) -> list[tuple[str, Place]]:
    wanted = set(ids)
    return [(used, place) for used, place in archetype_uses(project) if used in wanted]


@in_every_level
def remove_uses(project: Project, ids: Collection[str]) -> Project:
    # From the back, so that the places still to come stay true.
    for used, place in reversed(uses_of(project, ids)):
        if key_of(place) == "plan":
            project = remove(project, place, [used])
        else:
            project = remove(project, holder_of(place), [key_of(place)])
    return project


@in_every_level
def delete_archetypes(project: Project, ids: Collection[str]) -> Project:
    """Delete them with the steps, plan entries, children, pack members and targets that refer to them."""
    index = roster_of(project).index
    return remove(remove_uses(project, ids), ("archetypes",), [index[archetype_id] for archetype_id in ids])


def _with_spans(archetype: Archetype, spans: list[Span]) -> Archetype:
    """With none, it is on no floor."""
    if not spans:
        return archetype.changed(spawn_weight=0, more_ranges=())
    main, *further = spans
    old = [*archetype.more_ranges, *[FloorRange()] * len(further)]  # they may hold a studio's own keys
    return archetype.changed(
        spawn_min_floor=main.first,
        spawn_max_floor=main.last,
        spawn_weight=main.weight,
        spawn_shape=main.shape,
        more_ranges=tuple(
            record.changed(min_floor=span.first, max_floor=span.last, weight=span.weight, shape=span.shape)
            for record, span in zip(old, further, strict=False)
        ),
    )


def unlist_archetype(project: Project, archetype_id: str) -> Project:
    """Take it off every floor of the main table."""
    return change_each(project, [archetype_id], lambda archetype: _with_spans(archetype, []))


def _with_field(project: Project, archetype: Archetype, name: str, value: Any) -> Archetype:
    """A weight may be steps. The weight and the floors of an archetype that has steps are those of them all."""
    if name == "spawn_weight" and isinstance(value, tuple):
        return _with_spans(archetype, spans_of_steps(value))
    changed = archetype.changed(**{name: value})
    if not archetype.more_ranges or not are_steps(spans := spans_of(project, archetype)):
        return changed
    if name == "spawn_weight":
        level = tuple(FloorStep(floor, weight and value) for floor, weight in steps_of_spans(spans))
        return _with_spans(archetype, spans_of_steps(level))
    if name == "spawn_min_floor":
        return _with_spans(archetype, stretched(spans, main_span(project, changed).first, spans[-1].last))
    if name == "spawn_max_floor":
        return _with_spans(archetype, stretched(spans, spans[0].first, main_span(project, changed).last))
    return changed


def set_field(project: Project, ids: Collection[str], field: tuple[str, ...], value: Any) -> Project:
    """Set a field, or a field of a field, on each archetype. None clears a stat."""
    if field == ("id",):
        (old,) = ids
        return rename_archetype(project, old, value)

    def change(archetype: Archetype) -> Archetype:
        name, *within = field
        if not within:
            return _with_field(project, archetype, name, value)
        (key,) = within
        if name == "stats":
            stats = archetype.stats | {key: value}
            return archetype.changed(stats={stat: formula for stat, formula in stats.items() if formula is not None})
        inner = getattr(archetype, name).changed(**{key: value})
        return archetype.changed(**{name: inner})

    return change_each(project, ids, change)


def retag(project: Project, ids: Collection[str], added: Collection[str], removed: Collection[str]) -> Project:
    """Add and remove tags, leaving each archetype's other tags alone."""
    return change_each(
        project,
        ids,
        lambda each: each.changed(tags=(*(tag for tag in each.tags if tag not in removed), *added)),
    )


def changed_range_fields(old: Span, new: Span) -> dict[str, Any]:
    """By their names in a further range or an entry."""
    names = ("min_floor", "max_floor", "weight", "shape")
    return {name: value for name, was, value in zip(names, old, new, strict=True) if value != was}


def set_range(project: Project, archetype_id: str, which: int, first: int, last: int | None) -> Project:
    """Move the main range (0) or a further one. An end that does not move stays inherited."""
    roster = roster_of(project)
    index = roster.index[archetype_id]
    spans = roster.spans[index]
    for position, (old, new) in enumerate(zip(spans, with_range_moved(spans, which, first, last), strict=True)):
        fields = changed_range_fields(old, new)
        if position:
            project = update(project, ("archetypes", index, "more_ranges", position - 1), **fields)
        else:
            project = update(project, ("archetypes", index), **{f"spawn_{name}": fields[name] for name in fields})
    return project


def add_range(project: Project, archetype_id: str) -> Project:
    """Add a further range, just after the deepest one that ends."""
    archetype = roster_of(project).require(archetype_id)
    first = 1 + max(span.last or 0 for span in spans_of(project, archetype))
    further = {"min_floor": first, "max_floor": first + 1, "weight": archetype.spawn_weight or 1.0}
    return insert(project, ("archetypes", roster_of(project).index[archetype_id], "more_ranges"), None, further)


def write_out_inherited(project: Project) -> Project:
    """Give each archetype that has a tier the values that it inherits now."""
    tiered = [archetype.id for archetype in project.archetypes if archetype.tier is not None]
    return change_each(project, tiered, lambda archetype: archetype.changed(**resolved(project, archetype)))


def drop_tiers(project: Project) -> Project:
    return change_each(project, roster_of(project).index, lambda archetype: archetype.changed(tier=None))
