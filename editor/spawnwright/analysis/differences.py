"""Where two versions of a project differ, and which entries of a list are the same ones in both."""

from collections.abc import Iterator, Sequence
from typing import Any

from spawnwright.model.game import Game
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.references import tag_names

_FOLLOW_THE_NIGHTS = ("towers", "siege", "players", "targets", "imports")
"""An edit of the nights may change these too, so they are listed after it."""


def _same(old: object, new: object) -> bool:
    return old is new or old == new


def _shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    for index, (was, now) in enumerate(zip(old, new, strict=False)):
        if was is not now and was != now:
            return index
    return min(len(old), len(new))


def earlier_indices(old: Sequence[object], new: Sequence[object]) -> dict[int, int]:
    """For each entry of `new` that was kept, moved or edited where it stood, its index in `old`. A copy has none."""
    same_length = len(old) == len(new)
    if same_length:
        found = {index: index for index in range(len(new)) if _same(old[index], new[index])}
    else:
        found = {index: index for index in range(_shared_start(old, new))}
    left = [index for index in range(len(old)) if index not in found]
    # From the end, so that a copy cannot take the place of an equal entry further on.
    for index in reversed(range(len(new))):
        if index not in found and (equal := [other for other in left if _same(old[other], new[index])]):
            found[index] = equal[-1]
            left.remove(equal[-1])
    if same_length:
        found |= {index: index for index in left if index not in found}
    return found


def _changed_fields(old: Record, new: Record) -> Iterator[Place]:
    for name in type(new).model_fields:
        if not _same(getattr(old, name), getattr(new, name)):
            yield (name, *_first_change(getattr(old, name), getattr(new, name)))


def _first_change(old: Any, new: Any) -> Place:
    if type(old) is not type(new):
        return ()
    if isinstance(new, Record):
        return next(_changed_fields(old, new), ())
    if isinstance(new, dict):
        return next(((key,) for key in new if key not in old or not _same(old[key], new[key])), ())
    if isinstance(new, tuple) and new:
        index = min(_shared_start(old, new), len(new) - 1)
        if len(old) == len(new):
            return (index, *_first_change(old[index], new[index]))
        return (index,)
    return ()


def _every_night(project: Project) -> tuple[Night, ...]:
    return tuple(map(project.night, range(1, project.night_count + 1)))


def _about_levels(game: Game) -> list[tuple[object, ...]]:
    return [(level.id, level.name, level.notes, level.towers, level.siege) for level in game.all_levels]


def _changed_level_or_mode(before: Project, after: Project) -> Iterator[Place]:
    """A level or mode that has come or gone shows in the chooser, from any page."""
    old = before.game
    new = after.game
    if len(old.all_levels) == len(new.all_levels) and _about_levels(old) != _about_levels(new):
        yield ("levels", [level.id for level in new.all_levels].index(after.level.id))
    if len(old.modes) == len(new.modes) and old.modes != new.modes:
        yield ("modes", [mode.id for mode in new.modes].index(after.mode.id))


def changed_places(before: Project, after: Project) -> Iterator[Place]:
    """The first change in each part of the project. The places are in `after`: a neighbour stands for what is gone."""
    if before.ids == after.ids:
        yield from _changed_in_view(before, after)
    if not (before.is_whole_game and after.is_whole_game):
        yield from _changed_level_or_mode(before, after)


def _changed_in_view(before: Project, after: Project) -> Iterator[Place]:
    for place in sorted(_changed_fields(before, after), key=lambda place: place[0] in _FOLLOW_THE_NIGHTS):
        if "nights" in place[:1] and len(before.nights) != len(after.nights):
            # Writing one night fills the list up to it, which changes none of those before.
            yield ("nights", *_first_change(_every_night(before), _every_night(after)))
        else:
            yield place
    # A tag needs no record of its own, so it can come or go while `tags` stays as it was.
    old_tags = set(tag_names(before))
    new_tags = set(tag_names(after))
    if old_tags != new_tags:
        yield ("tags", min(new_tags - old_tags or old_tags - new_tags))
