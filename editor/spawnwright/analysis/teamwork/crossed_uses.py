"""Conflicts between places: one side uses a name or a number that the other took away or gave to something else."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from spawnwright.analysis.teamwork.conflict import Conflict
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.values import fields_of
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses, pack_uses, place_text, table_uses, tag_names, tower_uses
from spawnwright.model.targets import NightTarget

_USES_NAMED = 3


def _night_targets(project: Project) -> list[tuple[NightTarget, Place]]:
    targets = enumerate(project.targets)
    return [(target, ("targets", index)) for index, target in targets if isinstance(target, NightTarget)]


def _player_uses(project: Project) -> list[tuple[str, Place]]:
    return [(target.player, place) for target, place in _night_targets(project)]


def _tower_uses(project: Project) -> Iterator[tuple[str, Place]]:
    yield from tower_uses(project)
    for index, player in enumerate(project.players):
        for piece in player.limits:
            yield piece, ("players", index, "limits")


_USES: dict[str, Callable[[Project], Iterable[tuple[str, Place]]]] = {
    "packs": pack_uses,
    "tables": table_uses,
    "towers": _tower_uses,
    "players": _player_uses,
    "archetypes": archetype_uses,
}


def _by_id(project: Project, section: str) -> dict[str, Any]:
    return {record.id: record for record in getattr(project, section)}


def _missing(project: Project, section: str) -> dict[str, list[Place]]:
    known = _by_id(project, section)
    missing: dict[str, list[Place]] = {}
    for used, place in _USES[section](project):
        if used not in known:
            missing.setdefault(used, []).append(place)
    return missing


def _lost_in_merging(ours: Project, theirs: Project, merged: Project, section: str) -> dict[str, list[Place]]:
    already = _missing(ours, section) | _missing(theirs, section)
    return {used: places for used, places in _missing(merged, section).items() if used not in already}


def _record_to_keep(base: Project, ours: Project, theirs: Project, section: str, used: str) -> Any:
    """Ours, or one of theirs that a conflict left out. What ours removed stays removed."""
    if used in _by_id(base, section):
        return _by_id(ours, section).get(used)
    return (_by_id(theirs, section) | _by_id(ours, section)).get(used)


def with_used_records(base: Project, ours: Project, theirs: Project, merged: Project) -> Project:
    for section in _USES:
        for used in _lost_in_merging(ours, theirs, merged, section):
            if record := _record_to_keep(base, ours, theirs, section, used):
                with suppress(MalformedError):  # past a limit; the conflict is named all the same
                    merged = merged.changed(**{section: (*getattr(merged, section), record)})
    return merged


def _lost_names(base: Project, ours: Project, theirs: Project, merged: Project) -> Iterator[Conflict]:
    for section in _USES:
        for used, places in _lost_in_merging(ours, theirs, merged, section).items():
            uses = "; ".join(place_text(merged, place) for place in places[:_USES_NAMED])
            if used not in _by_id(base, section):
                cause = f"it is kept beside ours, since it is used in {uses}."
            elif used in _by_id(ours, section):
                cause = f"theirs renamed or removed it, but it is used in {uses}."
            else:
                cause = f"ours renamed or removed it, but theirs uses it in {uses}."
            yield Conflict(NamedPlace(words=(f"{section.removesuffix('s')} {used}",)), cause)


def _bearers(project: Project, tag: str) -> set[str]:
    return {archetype.id for archetype in project.archetypes if tag in archetype.tags}


def _renamed_tags(base: Project, side: Project, merged: Project, name: str) -> Iterator[Conflict]:
    before = set(tag_names(base))
    after = set(tag_names(side))
    for old in sorted((before - after).intersection(tag_names(merged))):
        for new in sorted(after - before):
            if _bearers(base, old) and _bearers(base, old) <= _bearers(side, new):
                yield Conflict(
                    NamedPlace(words=(f"tag {old}",)), f"{name} renamed it to {new}, but the other side uses it."
                )


def _night_numbers(project: Project) -> Counter[Any]:
    return Counter(target.night for target, _ in _night_targets(project))


def _portal_numbers(project: Project) -> Counter[Any]:
    return Counter(group.portal for _, group in project.groups())


def _renumbered(
    noun: str, base: tuple[Any, ...], entries: tuple[Any, ...], newly_used: Counter[Any], name: str
) -> Iterator[Conflict]:
    positions = {source: index for index, source in origins(base, entries).items()} if newly_used else {}
    for index in range(len(base)):
        if index + 1 in newly_used and positions.get(index) != index:
            cause = f"{name} moved or removed it, but the other side refers to it by this number."
            yield Conflict(NamedPlace(words=(f"{noun} {index + 1}",)), cause)


def crossed_uses(base: Project, ours: Project, theirs: Project, merged: Project) -> Iterator[Conflict]:
    yield from _lost_names(base, ours, theirs, merged)
    for name, side, other in (("ours", ours, theirs), ("theirs", theirs, ours)):
        yield from _renamed_tags(base, side, merged, name)
        if side.nights != other.nights:
            targeted = _night_numbers(other) - _night_numbers(base)
            yield from _renumbered("night", base.nights, side.nights, targeted, name)
        if side.map.portals != other.map.portals:
            entered = _portal_numbers(other) - _portal_numbers(base)
            portals = [fields_of(project.map)["portals"] for project in (base, side)]
            yield from _renumbered("portal", portals[0], portals[1], entered, name)
