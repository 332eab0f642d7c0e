"""A name that one side changed is changed in the other versions too, before they are merged."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from spawnwright.analysis.teamwork.conflict import OTHER, Conflict, Referee
from spawnwright.analysis.teamwork.matching import likeness, origins, origins_in_game, own_values
from spawnwright.analysis.teamwork.name_uses import HOLDERS, USES, records_of
from spawnwright.analysis.teamwork.values import Versions
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.edits.levels import update_level, update_mode
from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.roster.tags import rename_tag
from spawnwright.edits.siege.players import rename_player
from spawnwright.edits.siege.towers import rename_tower
from spawnwright.edits.tables import rename_pack, rename_table
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.game import Level
from spawnwright.model.project import Project, nearest_view


def _rename_tower(project: Project, old: str, new: str) -> Project:
    return rename_tower(project, list(records_of(project, "tower")).index(old), new)


def _rename_player(project: Project, old: str, new: str) -> Project:
    players = records_of(project, "player")
    return rename_player(project.changed(players=tuple(players.values())), list(players).index(old), new)


def _rename_level(project: Project, old: str, new: str) -> Project:
    return update_level(project.showing(old, project.mode.id), id=new)


def _rename_mode(project: Project, old: str, new: str) -> Project:
    return update_mode(project.showing(project.level.id, old), id=new)


# Levels come first, since the places of uses hold their ids. Records come next,
# since tags and stats are known by the ids of those who hold them.
_RENAME: dict[str, Callable[[Project, str, str], Project]] = {
    "level": _rename_level,
    "mode": _rename_mode,
    "archetype": rename_archetype,
    "pack": rename_pack,
    "table": rename_table,
    "tower": _rename_tower,
    "player": _rename_player,
    "stat": rename_stat,
    "tag": rename_tag,
}


class Loss(NamedTuple):
    """A tag or a stat that one side took from all who held it."""

    old: str
    new: str | None
    """What they all hold in its place, if there is one such name."""
    is_sure: bool


def _holder_remains(holder: Hashable, ids: set[Hashable]) -> bool:
    return not isinstance(holder, str) or holder in ids


def losses(base: Project, side: Project, kind: str) -> Iterator[Loss]:
    before = HOLDERS[kind](base)
    after = HOLDERS[kind](side)
    ids: set[Hashable] = {archetype.id for archetype in side.archetypes}
    for old in sorted(before.keys() - after.keys()):
        held = {holder: value for holder, value in before[old].items() if _holder_remains(holder, ids)}
        if not held:
            continue
        bearers = {holder for holder in held if isinstance(holder, str)} or held.keys()
        gains = {
            new: [holder for holder in held if holder in holders and holder not in before.get(new, ())]
            for new, holders in after.items()
            if bearers <= holders.keys()
        }
        heirs = [new for new, gained in gains.items() if gained]
        if kind == "stat":
            heirs = [new for new in heirs if any(after[new][holder] == held[holder] for holder in gains[new])]
        if len(heirs) == 1:
            # One archetype with another tag may only have been tagged anew.
            yield Loss(old, heirs[0], kind == "stat" or len(gains[heirs[0]]) > 1)
        else:
            yield Loss(old, None, is_sure=False)


def _record_renames(base: Project, side: Project, kind: str) -> Iterator[tuple[str, str]]:
    """A record under a new id is renamed if its uses went with it, or if it is otherwise the same."""
    before = list(records_of(base, kind).values())
    after = list(records_of(side, kind).values())
    for now, was in origins(before, after).items():
        old: Any = before[was]
        new: Any = after[now]
        if old.id != new.id:
            old_uses = {place for used, place in USES[kind](base) if used == old.id}
            new_uses = {place for used, place in USES[kind](side) if used == new.id}
            if old_uses & new_uses or (own_values(old) and old.changed(id=new.id) == new):
                yield old.id, new.id


def _level_or_mode_renames(base: Project, side: Project, kind: str) -> Iterator[tuple[str, str]]:
    """One under a new id is renamed if it is otherwise the same, or is no likelier a copy of another.

    A level must also have kept its map or its nights.
    """
    before = list(records_of(base, kind).values())
    after = list(records_of(side, kind).values())
    for now, was in origins_in_game(before, after).items():
        old = before[was]
        new = after[now]
        if old.id == new.id:
            continue
        has_a_part = not isinstance(old, Level) or old.map == new.map or old.nights == new.nights != ()
        is_closest = all(likeness(other, new) < likeness(old, new) for other in before if other is not old)
        if old.changed(id=new.id, name=new.name) == new or (has_a_part and is_closest):
            yield old.id, new.id


def _renames(base: Project, side: Project, kind: str) -> dict[str, str]:
    if kind in ("level", "mode"):
        return dict(_level_or_mode_renames(base, side, kind))
    if kind in USES:
        return dict(_record_renames(base, side, kind))
    return {loss.old: loss.new for loss in losses(base, side, kind) if loss.new and loss.is_sure}


def renamed(project: Project, kind: str, old: str, new: str) -> Project:
    names = records_of(project, kind) if kind in USES else HOLDERS[kind](project)
    return _RENAME[kind](project, old, new) if old in names else project


def with_renames_followed(versions: Versions, referee: Referee) -> Versions:
    for kind in _RENAME:
        # A player is known by a build list too, so all three must show one level.
        versions = Versions(*(nearest_view(each.game, *versions.ours.ids) for each in versions))
        ours, theirs = (_renames(versions.base, getattr(versions, side), kind) for side in OTHER)
        for old, new in (theirs | ours).items():
            spellings = [old, ours.get(old, old), theirs.get(old, old)]
            if kind in USES and any(
                name not in records_of(each, kind) for each, name in zip(versions, spellings, strict=True)
            ):
                continue  # the other side removed it, which the merge finds to be a conflict
            if old in ours and theirs.get(old, new) != new:
                new = referee.value(Conflict(NamedPlace(words=(f"{kind} {old}",)), "both renamed it.", *spellings))
            # Where the other side has the new name for something else, the merge finds the conflict.
            with suppress(SpawnwrightError):
                versions = Versions(
                    *(
                        each if spelling == new else renamed(each, kind, spelling, new)
                        for each, spelling in zip(versions, spellings, strict=True)
                    )
                )
    return versions
