"""A night: groups of steps that spell out a spawn order."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Discriminator, Tag, model_validator

from spawnwright.model import limits
from spawnwright.model.record import Amount, Count, Floor, Id, Place, Record, Seconds, Tags, Whole, about


class Spawn(Record):
    """A step: some of one archetype, one to a slot."""

    spawn: Id = about(..., "Archetype", "The id of the archetype.")
    count: Count = about(1, "Count", "How many spawn.")


class Pause(Record):
    """A step: a wait."""

    pause: Seconds = about(..., "Pause", "How long the group waits.", "s")


class Draw(Record):
    """A step: picks from a floor's table, fixed by the project's seed."""

    draw: Count = about(..., "Count", "How many are picked.")
    floor: Floor = about(1, "Floor", "The floor whose table they are picked from.")
    required_tags: Tags = about((), "Required tags", "Each pick has all of these tags.")
    excluded_tags: Tags = about((), "Excluded tags", "Each pick has none of these tags.")


class Repeat(Record):
    """A step: nested steps, several times over."""

    repeat: Count = about(..., "Times", "How many times the steps are played.")
    steps: tuple["Step", ...] = about((), "Steps", "The steps that repeat.")

    @model_validator(mode="after")
    def _not_too_deep(self) -> Self:
        if _depth(self) > limits.NESTED_REPEATS:
            raise ValueError(f"repeats are nested past the limit of {limits.NESTED_REPEATS}")
        return self


_STEP_KEYS = ("spawn", "pause", "repeat", "draw")


def _step_kind(step: Any) -> str | None:
    if isinstance(step, Record):
        return f"<{type(step).__name__.lower()}>"
    kinds = [key for key in _STEP_KEYS if key in step] if isinstance(step, dict) else []
    return f"<{kinds[0]}>" if len(kinds) == 1 else None


Step = Annotated[
    Annotated[Spawn, Tag("<spawn>")]
    | Annotated[Pause, Tag("<pause>")]
    | Annotated[Repeat, Tag("<repeat>")]
    | Annotated[Draw, Tag("<draw>")],
    Discriminator(
        _step_kind,
        custom_error_type="step",
        custom_error_message="a step needs exactly one of the keys spawn, pause, repeat and draw",
    ),
]


def amount_field(step: Step) -> str:
    """The field that holds a step's one number: its count, seconds or times."""
    return {Spawn: "count", Pause: "pause", Repeat: "repeat", Draw: "draw"}[type(step)]


def _depth(step: Step) -> int:
    return 1 + max(map(_depth, step.steps), default=0) if isinstance(step, Repeat) else 0


def spawn_count(steps: tuple[Step, ...]) -> int:
    total = 0
    for step in steps:
        if isinstance(step, Repeat):
            total += step.repeat * spawn_count(step.steps)
        elif not isinstance(step, Pause):
            total += step.count if isinstance(step, Spawn) else step.draw
    return total


def _played_steps(steps: tuple[Step, ...]) -> int:
    return sum(step.repeat * (1 + _played_steps(step.steps)) if isinstance(step, Repeat) else 1 for step in steps)


def walk_steps(steps: tuple[Step, ...], owner: Place) -> Iterator[tuple[Place, Step]]:
    """Each step as written, nested ones too, with its place under `owner`."""
    for index, step in enumerate(steps):
        place = (*owner, "steps", index)
        yield place, step
        if isinstance(step, Repeat):
            yield from walk_steps(step.steps, place)


class Group(Record):
    """Steps that share a spawn delay."""

    name: str = about("", "Name", "The name that people read.")
    delay: Seconds = about(1.0, "Delay", "The slot that each spawn fills; it happens at the slot's start.", "s")
    pause: Seconds = about(0.0, "Pause before", "The wait after the previous group ends.", "s")
    start: Seconds | None = about(
        None, "Start at", "A set time from the night's start, in place of following the previous group.", "s"
    )
    portal: Count | None = about(None, "Portal", "The one portal that it uses, from 1; none joins the rotation.")
    steps: tuple[Step, ...] = about((), "Steps", "The spawn order.")


class Night(Record):
    """One wave of the siege. Its number is its place in the list, from 1."""

    name: str = about("", "Name", "The name that people read.")
    notes: str = about("", "Notes", "Free text for the designer.")
    bonus: Amount = about(0.0, "Bonus", "Paid when the night ends, won or lost.", "gold")
    hp_factor: Amount = about(1.0, "Hp factor", "Multiplies the hp of every enemy of this night.", "×", gt=0)
    plan: dict[Id, Whole] = about({}, "Plan", "Intended counts by archetype id, checked against the order.")
    groups: tuple[Group, ...] = about((), "Groups", "The groups, in order.", max_length=limits.GROUPS_PER_NIGHT)

    @model_validator(mode="after")
    def _not_too_long(self) -> Self:
        spawns = sum(spawn_count(group.steps) for group in self.groups)
        if spawns > limits.SPAWNS_PER_NIGHT:
            raise ValueError(f"{spawns:,} spawns after repeats is past the limit of {limits.SPAWNS_PER_NIGHT:,}")
        steps = sum(_played_steps(group.steps) for group in self.groups)
        if steps > limits.STEPS_PER_NIGHT:
            raise ValueError(f"{steps:,} steps after repeats is past the limit of {limits.STEPS_PER_NIGHT:,}")
        return self

    def title(self, number: int) -> str:
        return f"Night {number}: {self.name}" if self.name else f"Night {number}"
