"""The three-way merge of projects. Where the two sides' edits cannot both stand, ours stays and the place is named."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from spawnwright.analysis.teamwork.changes import TERRAIN, painted_tiles, size_text
from spawnwright.analysis.teamwork.conflict import Conflict
from spawnwright.analysis.teamwork.crossed_uses import crossed_uses, with_used_records
from spawnwright.analysis.teamwork.list_merge import ListMerge
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.values import (
    ABSENT,
    are_alike,
    are_lists,
    fields_of,
    nights_up_to,
    same,
    stored_fields,
)
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.errors import MalformedError
from spawnwright.model.map import GROUND_NAMES
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.record import Record
from spawnwright.model.versions import FORMAT_VERSION

Rows = tuple[str, ...]


class Merged(NamedTuple):
    project: Project
    conflicts: list[Conflict]


def _cause(base: Any, ours: Any, theirs: Any) -> str:
    if base is ABSENT:
        return "both added it, differently."
    if ours is ABSENT:
        return "ours removed it, and theirs changed it."
    return "theirs removed it, and ours changed it." if theirs is ABSENT else "both changed it."


def _rebuilt(record: Record, changed: dict[str, Any]) -> Record:
    fields: dict[str, Any] = {}
    for name, value in changed.items():
        fields |= stored_fields(name, value, type(record))
    return record.changed(**fields)


def _takes_paint(base: Rows, resized: Rows, painted: Rows) -> bool:
    """Whether a map was only grown or cut at its right and bottom, and still has each tile that the other painted."""
    if size_text(painted) != size_text(base) or painted_tiles(base, resized):
        return False
    return all(y < len(resized) and x < len(resized[0]) for x, y in painted_tiles(base, painted))


def _keep_their_numbers(base: tuple[Night, ...], *sides: tuple[Night, ...]) -> bool:
    """Whether both sides changed the nights and neither renumbered any. Then a night is known by its number."""
    if base in sides:
        return False
    return all(index == source for side in sides for index, source in origins(base, side).items())


class _Merge:
    def __init__(self, *, has_base: bool) -> None:
        self._has_base = has_base
        self.conflicts: list[Conflict] = []

    def values(self, spot: NamedPlace, base: Any, ours: Any, theirs: Any) -> Any:
        if same(base, theirs) or same(ours, theirs):
            return ours
        if same(base, ours):
            return theirs
        if spot.place == TERRAIN:
            return self._terrain(spot, base, ours, theirs)
        if are_alike(Record, base, ours, theirs):
            return self._records(spot, base, ours, theirs)
        if are_alike(dict, base, ours, theirs):
            return self._keys(spot, base, ours, theirs)
        if are_lists(base, ours, theirs):
            return ListMerge(spot, base, ours, theirs, self.values, self.conflicts).result()
        self.conflicts.append(Conflict(spot, _cause(base, ours, theirs), base, ours, theirs))
        return ours

    def _keys(self, spot: NamedPlace, *sides: dict[str, Any]) -> dict[str, Any]:
        _, ours, theirs = sides
        merged = {key: self.values(spot.key(key), *(side.get(key, ABSENT) for side in sides)) for key in ours | theirs}
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _changed_fields(self, spot: NamedPlace, *sides: Record) -> Iterator[tuple[str, Any]]:
        """The fields whose merge is not what ours has."""
        base, ours, theirs = map(fields_of, sides)
        projects = [side for side in sides if isinstance(side, Project)]
        if projects and _keep_their_numbers(base["nights"], ours["nights"], theirs["nights"]):
            written = max(len(project.nights) for project in projects)
            for fields, project in zip((base, ours, theirs), projects, strict=True):
                fields["nights"] = nights_up_to(project, written)
        for name, value in ours.items():
            merged = self.values(spot.field(sides[0], name), base[name], value, theirs[name])
            if not same(merged, value):
                yield name, merged

    def _records(self, spot: NamedPlace, base: Record, ours: Record, theirs: Record) -> Record:
        changed = dict(self._changed_fields(spot, base, ours, theirs))
        own_keys = self._keys(spot, base.unknown_keys, ours.unknown_keys, theirs.unknown_keys)
        if not same(own_keys, ours.unknown_keys):
            ours = ours.with_unknown_keys(own_keys)
        with suppress(MalformedError):
            return _rebuilt(ours, changed)
        for name, value in changed.items():
            try:
                ours = _rebuilt(ours, {name: value})
            except MalformedError as error:
                cause = f"theirs is left out here, since the two edits together would be malformed: {error}"
                self.conflicts.append(Conflict(spot.field(ours, name), cause))
        return ours

    def _terrain(self, spot: NamedPlace, base: Rows, ours: Rows, theirs: Rows) -> Rows:
        if self._has_base and _takes_paint(base, theirs, ours):
            return self._painted(spot, base, theirs, ours)
        if self._has_base and (
            size_text(base) == size_text(ours) == size_text(theirs) or _takes_paint(base, ours, theirs)
        ):
            return self._painted(spot, base, ours, theirs)
        cause = "both changed it, and their tiles cannot be lined up."
        self.conflicts.append(Conflict(spot, cause, *map(size_text, (base, ours, theirs))))
        return ours

    def _painted(self, spot: NamedPlace, base: Rows, canvas: Rows, painted: Rows) -> Rows:
        """Only where `canvas` is ours can both have painted a tile."""
        rows = [list(row) for row in canvas]
        for (x, y), ground in painted_tiles(base, painted).items():
            grounds = [GROUND_NAMES[each] for each in (base[y][x], canvas[y][x], ground)]
            if self.values(NamedPlace(words=(*spot.words, f"tile {(x, y)}")), *grounds) == GROUND_NAMES[ground]:
                rows[y][x] = ground
        return tuple(map("".join, rows))


def merge_projects(base: Project | None, ours: Project, theirs: Project) -> Merged:
    """With no base, as when both sides made the file, all that is not a default counts as added."""
    merge = _Merge(has_base=base is not None)
    base = base or Project(format_version=FORMAT_VERSION)
    project = merge.values(NamedPlace(), base, ours, theirs)
    if project is ours or project is theirs:
        return Merged(project, merge.conflicts)
    crossed = list(crossed_uses(base, ours, theirs, project))
    return Merged(with_used_records(base, ours, theirs, project), merge.conflicts + crossed)
