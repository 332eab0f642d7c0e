"""What an archetype inherits from its tier, and the difficulty scale."""

from typing import Literal, NamedTuple

from spawnwright.model.archetype import Archetype, FloorRange, Shape
from spawnwright.model.dungeon.floor_ranges import range_text
from spawnwright.model.dungeon.floors import DifficultyScale, Tier
from spawnwright.model.project import Project
from spawnwright.model.record import Inherited


class Span(NamedTuple):
    """A range of floors with nothing left to inherit."""

    first: int
    last: int | None
    """None is unlimited."""
    weight: float
    shape: Shape

    def covers(self, floor: int) -> bool:
        return self.first <= floor and (self.last is None or floor <= self.last)


Position = Literal["early", "mid", "late"]
INHERITABLE = ("difficulty_level", "spawn_min_floor", "spawn_max_floor")
_UNTIERED = Tier()
_DEFAULT_SCALE = DifficultyScale()


def tier_of(project: Project, archetype: Archetype) -> Tier:
    other = _UNTIERED
    for tier in project.tiers:
        if tier.tier == archetype.tier:
            return tier
        if tier.tier is None:
            other = tier
    return other


def inherits(archetype: Archetype, field: str) -> bool:
    return field in INHERITABLE and getattr(archetype, field) is Archetype.model_fields[field].default


def difficulty_of(project: Project, archetype: Archetype) -> int:
    own = archetype.difficulty_level
    return tier_of(project, archetype).difficulty_level if own is None else own


def spans_of(project: Project, archetype: Archetype) -> list[Span]:
    """An archetype's ranges, its main one first. An item's have no weight, which keeps it out of the main table."""
    spans = [main_span(project, archetype), *map(further_span, archetype.more_ranges)]
    return [span._replace(weight=0.0) for span in spans] if archetype.item else spans


def main_span(project: Project, archetype: Archetype) -> Span:
    first = archetype.spawn_min_floor
    if first is None:
        first = tier_of(project, archetype).spawn_min_floor
    last = archetype.spawn_max_floor
    if isinstance(last, Inherited):
        last = tier_of(project, archetype).spawn_max_floor
    return Span(first, last, archetype.spawn_weight, archetype.spawn_shape)


def further_span(further: FloorRange) -> Span:
    return Span(further.min_floor, further.max_floor, further.weight, further.shape)


def span_text(span: Span) -> str:
    return range_text(span.first, span.last)


def resolved(project: Project, archetype: Archetype) -> dict[str, int | None]:
    """The inheritable fields as they take effect."""
    span = main_span(project, archetype)
    return {
        "difficulty_level": difficulty_of(project, archetype),
        "spawn_min_floor": span.first,
        "spawn_max_floor": span.last,
    }


def tier_for_floor(project: Project, floor: int) -> int | None:
    """The floor's own tier: the one whose packs fit it, and that it falls back to when it is empty."""
    begun = [
        (tier.fallback_from, tier.tier)
        for tier in project.tiers
        if tier.tier is not None and tier.fallback_from is not None and tier.fallback_from <= floor
    ]
    return max(begun)[1] if begun else None


def floor_to_difficulty_range(
    floor: int, spread: int | None = None, *, project: Project | None = None
) -> tuple[int, int]:
    """The lowest and highest difficulty meant for a floor, on the project's scale or the standard one."""
    scale = project.difficulty_scale if project else _DEFAULT_SCALE
    spread = scale.spread if spread is None else spread
    centre = max(1, min(scale.ceiling, scale.first_floor + scale.per_floor * (floor - 1)))
    return max(1, centre - spread), min(scale.ceiling, centre + spread)


def tier_to_difficulty_level(tier: int, position: Position = "mid", *, project: Project | None = None) -> int:
    """The preset difficulty for the early, mid or late part of a tier. An unknown tier counts as tier 2."""
    scale = project.difficulty_scale if project else _DEFAULT_SCALE
    steps = {"early": -1, "mid": 0, "late": 1}
    if position not in steps:
        raise ValueError(f"position must be 'early', 'mid' or 'late', not {position!r}")
    middle = scale.tier_presets[tier - 1 if tier in (1, 2, 3) else 1]
    return max(1, min(scale.ceiling, middle + steps[position] * scale.preset_step))
