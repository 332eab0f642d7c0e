"""A night: groups of steps that spell out a spawn order."""

import math
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Final, Literal, Self

from pydantic import (
    Discriminator,
    Field,
    Tag,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from spawnwright.model import limits
from spawnwright.model.record import (
    NUMERIC,
    Amount,
    Count,
    Floor,
    Id,
    Integer,
    Place,
    Record,
    Seconds,
    Stat,
    Tags,
    Tally,
    Whole,
    about,
)

ALL_PORTALS: Final = "all"
Factor = Annotated[float, Field(gt=0, le=limits.NUMBER), NUMERIC]


def _one_cause(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(value)
    except ValidationError:
        raise ValueError(f'must be a portal\'s number, from 1, or "{ALL_PORTALS}", not {value!r:.40}') from None


PortalChoice = Annotated[Count | Literal["all"] | None, WrapValidator(_one_cause)]


class Spawn(Record):
    """A step: some of one archetype, one to a slot."""

    spawn: Id = about(..., "Archetype", "The id of the archetype.")
    count: Tally = about(1, "Count", "How many spawn: a number or a formula in n.")
    stats: dict[Id, Stat] = about(
        {}, "Stats", "Stats for these enemies only, in place of the archetype's. The hp factor still applies."
    )


class Pause(Record):
    """A step: a wait."""

    pause: Seconds = about(..., "Pause", "How long the group waits.", "s")


class Draw(Record):
    """A step: picks from a floor's table, fixed by the project's seed."""

    draw: Tally = about(..., "Count", "How many are picked: a number or a formula in n.")
    floor: Floor = about(1, "Floor", "The floor whose table they are picked from.")
    table: Id | None = about(None, "Table", "The id of a named table. If not set, the main table is used.")
    required_tags: Tags = about((), "Required tags", "Each pick has all of these tags.")
    excluded_tags: Tags = about((), "Excluded tags", "Each pick has none of these tags.")


class Repeat(Record):
    """A step: nested steps, several times over."""

    repeat: Tally = about(..., "Times", "How many times the steps are played: a number or a formula in n.")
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


Counting = Callable[[int | str], int]
"""Gives the value of a count, which for a formula depends on the night."""


def as_written(count: int | str) -> int:
    """Counts what needs no night to be known: a formula is 0."""
    return count if isinstance(count, int) else 0


def scaled_count(count: int, factor: float) -> int:
    """To the nearest whole number, halves up. A count of 1 stays 1, so that a boss stays one boss."""
    if count == 1 or factor == 1:
        return count
    return max(0, math.floor(round(count * factor, 9) + 0.5))  # 50 * 1.15 is a hair under 57.5


def spawn_count(steps: tuple[Step, ...], value_of: Counting = as_written, factor: float = 1) -> int:
    total = 0
    for step in steps:
        if isinstance(step, Spawn):
            total += scaled_count(value_of(step.count), factor)
        elif isinstance(step, Draw):
            total += scaled_count(value_of(step.draw), factor)
        elif isinstance(step, Repeat) and (times := value_of(step.repeat)):
            total += times * spawn_count(step.steps, value_of, factor)
    return total


def played_steps(steps: tuple[Step, ...], value_of: Counting = as_written) -> int:
    total = 0
    for step in steps:
        if not isinstance(step, Repeat):
            total += 1
        elif times := value_of(step.repeat):
            total += times * (1 + played_steps(step.steps, value_of))
    return total


def too_long(spawns: int, steps: int) -> str | None:
    """Why a night of this size is refused, if it is."""
    if spawns > limits.SPAWNS_PER_NIGHT:
        return (
            f"The night has {spawns:,} spawns, counting repeats, which is past the limit of {limits.SPAWNS_PER_NIGHT:,}"
        )
    if steps > limits.STEPS_PER_NIGHT:
        return f"The night has {steps:,} steps, counting repeats, which is past the limit of {limits.STEPS_PER_NIGHT:,}"
    return None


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
    delay: Seconds = about(
        1.0, "Delay", "The time from each spawn to the next. The group also waits this long after its last spawn.", "s"
    )
    pause: Seconds = about(0.0, "Pause before", "The wait after the previous group ends.", "s")
    start: Seconds | None = about(
        None,
        "Start at",
        "When the group starts, counted from the start of the night. If not set, it follows the previous group.",
        "s",
    )
    portal: PortalChoice = about(
        None,
        "Portal",
        "The number of its portal, from 1, or all to use every active portal at once. "
        "If not set, the portals take turns.",
    )
    steps: tuple[Step, ...] = about((), "Steps", "The spawn order.")


class Rule(Group):
    """A group that joins many nights, after their own groups."""

    from_night: Count = about(1, "From night", "The first night that the rule adds enemies to.")
    to_night: Count | None = about(
        None, "To night", "The last night that the rule may add enemies to. If not set, it goes on to the end."
    )
    every: Count = about(
        1, "Every", "How often the rule applies: 1 is every night, 2 is every second night, and so on.", "nights"
    )

    def title(self, number: int) -> str:
        return self.name or f"Rule {number}"

    def joins(self, number: int) -> bool:
        ended = self.to_night is not None and number > self.to_night
        return number >= self.from_night and not ended and (number - self.from_night) % self.every == 0


class PoolEntry(Record):
    """An archetype that Fit may use when it writes a night."""

    archetype: Id = about(..., "Archetype", "The id of the archetype.")
    from_night: Count = about(1, "From night", "The first night on which it may come.")
    every: Count = about(
        1,
        "Every",
        "How often it may come: 1 is every night, 2 is every second night from its first, and so on.",
        "nights",
    )
    max_count: Count | None = about(
        None, "At most", "The most of this enemy in one night. If not set, there is no limit."
    )

    def may_come(self, number: int) -> bool:
        return number >= self.from_night and (number - self.from_night) % self.every == 0


class Campaign(Record):
    """Nights by rule."""

    nights: Integer = about(
        0,
        "Nights",
        "How many nights there are. If you write more nights than this, they all count.",
        ge=0,
        le=limits.NIGHTS,
    )
    bonus: Stat = about(
        0.0, "Bonus", "The bonus of each night that does not set its own: a number or a formula in n.", "gold"
    )
    hp_factor: Stat = about(
        1.0, "Hp factor", "The hp factor of each night that does not set its own: a number or a formula in n.", "×"
    )
    count_factor: Stat = about(
        1.0,
        "Count factor",
        "The count factor of each night that does not set its own: a number or a formula in n.",
        "×",
    )
    rules: tuple[Rule, ...] = about((), "Rules", "Groups that are added to many nights.", max_length=limits.RULES)
    pool: tuple[PoolEntry, ...] = about(
        (), "Pool", "The enemies that Spawnwright may use when it writes a night for you.", max_length=limits.POOL
    )


class Night(Record):
    """One wave of the siege. Its number is its place in the list, from 1."""

    name: str = about("", "Name", "The name that people read.")
    notes: str = about("", "Notes", "Free text for the designer.")
    bonus: Amount | None = about(
        0.0,
        "Bonus",
        "Gold that is paid when the night ends, won or lost. If not set, the campaign's bonus is used.",
        "gold",
    )
    hp_factor: Factor | None = about(
        1.0,
        "Hp factor",
        "Multiplies the hp of every enemy of this night. If not set, the campaign's factor is used.",
        "×",
    )
    count_factor: Factor | None = about(
        None,
        "Count factor",
        "Multiplies each count of this night, including those from rules. A count of 1 stays 1. "
        "If not set, the campaign's factor is used.",
        "×",
    )
    delay_factor: Factor = about(
        1.0, "Delay factor", "Multiplies the delay of each group of this night, including those from rules.", "×"
    )
    skip_rules: bool = about(False, "Skips rules", "The campaign's rules add no enemies to this night.")
    locked: bool = about(False, "Locked", "Tuning leaves this night as it is.")
    plan: dict[Id, Whole] = about(
        {}, "Plan", "How many of each archetype you intend, by id. Problems warns if the night spawns other counts."
    )
    groups: tuple[Group, ...] = about((), "Groups", "The groups, in order.", max_length=limits.GROUPS_PER_NIGHT)

    @model_validator(mode="after")
    def _not_too_long(self) -> Self:
        spawns = sum(spawn_count(group.steps) for group in self.groups)
        steps = sum(played_steps(group.steps) for group in self.groups)
        if cause := too_long(spawns, steps):
            raise ValueError(cause)
        return self

    def title(self, number: int) -> str:
        return f"Night {number}: {self.name}" if self.name else f"Night {number}"


UNWRITTEN = Night(bonus=None, hp_factor=None)
"""A night that is the campaign's alone. Written into the list, it changes nothing."""
