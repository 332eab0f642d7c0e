"""Edits of named tables, and of the packs that their entries name."""

from collections.abc import Collection, Iterable, Sequence

from spawnwright.edits.levels import in_every_level
from spawnwright.edits.records import insert, put, remove, update, update_each
from spawnwright.edits.roster.archetypes import changed_range_fields
from spawnwright.engine.dungeon.tables.table import span_of
from spawnwright.engine.roster.weight_steps import follows, spans_of_steps, with_range_moved
from spawnwright.model.dungeon.floor_steps import FloorSteps
from spawnwright.model.dungeon.tables import Entry, NamedTable, Yield
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.names import Spellings
from spawnwright.model.places import key_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import pack_uses, table_uses
from spawnwright.model.text import suggestion, unused_name


def _index(project: Project, kind: str, wanted: str) -> int:
    ids = [record.id for record in project.at((f"{kind}s",))]
    if wanted not in ids:
        raise DesignError(f"There is no {kind} '{wanted}'.{suggestion(wanted, ids)}")
    return ids.index(wanted)


def table_place(project: Project, table_id: str) -> Place:
    return ("tables", _index(project, "table", table_id))


def add_table(project: Project, wanted_id: str = "new_table") -> Project:
    """Append a table, under the first free id like `wanted_id`."""
    table = NamedTable.from_data({"id": unused_name(wanted_id, {each.id for each in project.tables})})
    return insert(project, ("tables",), None, table)


def duplicate_table(project: Project, table_id: str) -> Project:
    """Put a copy after it."""
    index = _index(project, "table", table_id)
    table = project.tables[index]
    copy_id = unused_name(table_id, {each.id for each in project.tables})
    return insert(project, ("tables",), index + 1, table.changed(id=copy_id, name=table.name and f"{table.name} copy"))


def add_entries(project: Project, table_id: str, yields: Iterable[Yield]) -> Project:
    """Append an entry for each."""
    entries = [Entry.from_data({} if what.kind == "nothing" else {what.kind: what.id}) for what in yields]
    return insert(project, (*table_place(project, table_id), "entries"), None, *entries)


def steps_around(entries: Sequence[Entry], at: int) -> range:
    """The positions of this entry and of its neighbours that give the same thing on the floors before and after."""

    def is_next_step(position: int) -> bool:
        earlier = entries[position - 1]
        later = entries[position]
        alike = earlier.yields == later.yields and earlier.out_of_depth == later.out_of_depth
        return alike and follows(span_of(earlier), span_of(later))

    start = at
    while start > 0 and is_next_step(start):
        start -= 1
    stop = at + 1
    while stop < len(entries) and is_next_step(stop):
        stop += 1
    return range(start, stop)


def with_steps(entry: Entry, steps: FloorSteps) -> list[Entry]:
    """An entry for each step."""
    old = span_of(entry)
    spans = spans_of_steps(steps) or [old._replace(weight=0)]
    return [entry.changed(**changed_range_fields(old, span)) for span in spans]


def set_entry_weights(project: Project, place: Place, indices: Collection[int], weight: float | FloorSteps) -> Project:
    """A number is the weight of each of these entries. Steps replace each, and the steps around it."""
    if not isinstance(weight, tuple):
        return update_each(project, place, indices, weight=weight)
    entries = list(project.at(place))
    for run in sorted({steps_around(entries, at) for at in indices}, key=lambda run: -run.start):
        entries[run.start : run.stop] = with_steps(entries[run.start], weight)
    return put(project, place, tuple(entries))


def move_entry_range(project: Project, place: Place, at: int, first: int, last: int | None) -> Project:
    entries = list(project.at(place))
    run = steps_around(entries, at)
    spans = [span_of(entries[position]) for position in run]
    for position, old, new in zip(run, spans, with_range_moved(spans, at - run.start, first, last), strict=True):
        entries[position] = entries[position].changed(**changed_range_fields(old, new))
    return put(project, place, tuple(entries))


@in_every_level
def redirect(project: Project, kind: str, old: str, new: str) -> Project:
    """Make everything that refers to the pack or table `old` refer to `new`."""
    for used, place in list(pack_uses(project) if kind == "pack" else table_uses(project)):
        if used == old:
            project = put(project, place if key_of(place) == "drops" else (*place, kind), new)
    return project


@in_every_level
def _rename(project: Project, kind: str, old: str, new: str) -> Project:
    place = (f"{kind}s", _index(project, kind, old))
    renamed = project.at(place).changed(id=new)
    others = {record.id for record in project.at((f"{kind}s",))} - {old}
    if Spellings(others).of(renamed.id) in others:
        raise MalformedError(f"id: another {kind} is already called '{renamed.id}'")
    return redirect(put(project, place, renamed), kind, old, renamed.id)


def rename_table(project: Project, old: str, new: str) -> Project:
    """Change an id wherever it is used."""
    return _rename(project, "table", old, new)


def rename_pack(project: Project, old: str, new: str) -> Project:
    """Change an id wherever it is used."""
    return _rename(project, "pack", old, new)


def _delete(project: Project, kind: str, ids: Collection[str], uses: Iterable[tuple[str, Place]]) -> Project:
    # From the back, so that the places still to come stay true.
    for used, place in reversed(list(uses)):
        if used in ids and place == ("wanderers",):
            project = update(project, place, table=None)
        elif used in ids and key_of(place) == "drops":
            project = put(project, place, None)
        elif used in ids:
            project = remove(project, place[:-1], place[-1:])
    return remove(project, (f"{kind}s",), [_index(project, kind, each) for each in ids])


@in_every_level
def delete_tables(project: Project, ids: Collection[str]) -> Project:
    """Delete them with all that refers to them. Wanderers go back to the main table, and monsters lose the drops."""
    return _delete(project, "table", ids, table_uses(project))


def delete_packs(project: Project, ids: Collection[str]) -> Project:
    """Delete them with the entries and guarantees that refer to them."""
    return _delete(project, "pack", ids, pack_uses(project))
