"""Edits of a spawn order. A gap is the place that a step put there would have."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from spawnwright.edits.records import put
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import Group, Repeat, Spawn, Step
from spawnwright.model.places import holder_of, position_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place

Holder = TypeVar("Holder", Group, Repeat)


def contains(outer: Place, inner: Place) -> bool:
    return len(inner) > len(outer) and inner[: len(outer)] == outer


def group_of(place: Place) -> Place:
    """The group or rule that a step or gap is in."""
    return place[: place.index("steps")]


def outermost(places: Collection[Place]) -> list[Place]:
    """In order, without the steps that come along inside a chosen repeat."""
    kept: list[Place] = []
    for place in sorted(places):
        if not kept or not contains(kept[-1], place):
            kept.append(place)
    return kept


def _enclosing_repeat(place: Place) -> Place | None:
    holder = place[:-2]
    return holder if "steps" in holder else None


def as_one_order(places: Collection[Place]) -> list[Place]:
    """The outermost steps, to be kept together. From both sides of a repeat's edge, their counts would change."""
    places = outermost(places)
    if len({_enclosing_repeat(place) for place in places}) > 1:
        raise MalformedError(
            "The selection is partly inside a repeat. Select the whole repeat, or only steps inside it."
        )
    return places


def gaps(holder: Group | Repeat, place: Place) -> Iterator[Place]:
    """Every gap in reading order, into and out of repeats."""
    for index, step in enumerate(holder.steps):
        yield (*place, "steps", index)
        if isinstance(step, Repeat):
            yield from gaps(step, (*place, "steps", index))
    yield (*place, "steps", len(holder.steps))


def _spliced(holder: Holder, place: Place, gone: set[Place], gap: Place, new: Sequence[Step]) -> Holder:
    steps: list[Step] = []
    for index in range(len(holder.steps) + 1):
        here = (*place, "steps", index)
        steps += new if here == gap else ()
        if index < len(holder.steps) and here not in gone:
            step = holder.steps[index]
            steps.append(_spliced(step, here, gone, gap, new) if isinstance(step, Repeat) else step)
    return holder.changed(steps=tuple(steps))


def splice_steps(project: Project, gone: Collection[Place], gap: Place = (), new: Sequence[Step] = ()) -> Project:
    """Remove some steps and put others into a gap, as one edit. All places are those before the edit."""
    for place in {group_of(each)[:-1] for each in (*gone, gap) if each}:
        groups = [
            _spliced(group, (*place, index), set(gone), gap, new) for index, group in enumerate(project.at(place))
        ]
        project = put(project, place, tuple(groups))
    return project


def landing(gone: Collection[Place], gap: Place, count: int) -> list[Place]:
    """The places that `count` steps put into `gap` have once the `gone` steps have left."""
    place = list(gap)
    for depth in range(len(group_of(gap)) + 1, len(gap), 2):
        before = sum(
            len(other) == depth + 1 and other[:depth] == gap[:depth] and other < gap[: depth + 1] for other in gone
        )
        place[depth] = int(gap[depth]) - before
    first = tuple(place)
    return [(*holder_of(first), position_of(first) + offset) for offset in range(count)]


def move_steps(project: Project, places: Collection[Place], gap: Place, *, copy: bool = False) -> Project:
    places = as_one_order(places)
    if not copy and any(contains(place, gap) for place in places):
        raise MalformedError("A repeat cannot be moved into itself.")
    return splice_steps(project, () if copy else places, gap, [project.at(place) for place in places])


def wrap_in_repeat(project: Project, places: Collection[Place], times: int = 2) -> Project:
    places = as_one_order(places)
    if len({place[:-2] for place in places}) > 1:
        raise MalformedError("The selected steps are in several groups. To make a repeat, select steps of one group.")
    repeat = Repeat.from_data({"repeat": times, "steps": [project.at(place) for place in places]})
    return splice_steps(project, places, places[0], [repeat])


def unwrap_repeat(project: Project, place: Place) -> Project:
    """Put a repeat's steps, once, in its place."""
    return splice_steps(project, [place], place, project.at(place).steps)


def swap_archetype(project: Project, places: Collection[Place], archetype_id: str) -> Project:
    """Make the spawn steps among `places` spawn another archetype. Their counts and own stats stay."""
    spawns = [place for place in places if isinstance(project.at(place), Spawn)]
    if not spawns:
        raise MalformedError("To swap an archetype, first select a step that spawns it.")
    for place in spawns:
        project = put(project, (*place, "spawn"), archetype_id)
    return project
