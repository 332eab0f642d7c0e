"""The arithmetic behind one archetype's odds on one floor."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.roster import roster_of, span_weights
from spawnwright.engine.tables.parts import pick_parts
from spawnwright.engine.tables.query import Query, bonus_matches, difficulty_range, hard_filters
from spawnwright.engine.tiers import difficulty_of, span_text, tier_for_floor
from spawnwright.model.project import Project
from spawnwright.model.tables import Yield
from spawnwright.model.text import counted, number_text, percent_text

Line = tuple[str, str]


@dataclass(frozen=True)
class Explanation:
    probability: float
    lines: list[Line]
    """Each step of the sum, and its value."""
    shut_out: str
    """The rule that keeps it from being a candidate on the floor itself, if one does."""


def _number(value: float) -> str:
    return number_text(float(f"{value:.5g}"))


def explain(project: Project, archetype_id: str, floor: int, query: Query) -> Explanation:
    index = roster_of(project).index[archetype_id]
    subject = Yield("archetype", archetype_id)
    parts = pick_parts(project, floor, query)
    ordinary = parts[0]
    own = ordinary.weights.get(subject, 0.0)
    lines: list[Line] = []
    shut_out = ""
    if own:
        lines += _weight_lines(project, index, floor, query, ordinary.fallback)
        lines += [
            ("Its weight", _number(own)),
            (f"Total of {counted(len(ordinary.weights), 'candidate')}", _number(sum(ordinary.weights.values()))),
        ]
    else:
        shut_out = _why_not(project, index, floor, query, ordinary.fallback)
    if not ordinary.weights:
        return Explanation(0.0, lines, shut_out)

    probability = 0.0
    for part in parts:
        share = part.share
        p = part.kept.get(subject, 0.0)
        probability += share * p
        if len(parts) > 1:
            where = "Picked on this floor" if part.rolled is None else f"Out of depth, floor {part.rolled}"
            fallback = f" ('{part.fallback}' fallback)" if part.floor > floor and part.fallback else ""
            lines.append((f"{where}{fallback}: {percent_text(share)} × {percent_text(p)}", percent_text(share * p)))
    return Explanation(probability, [*lines, ("Probability", percent_text(probability))], shut_out)


def _weight_lines(project: Project, index: int, floor: int, query: Query, fallback: str | None) -> Iterator[Line]:
    roster, archetype = roster_of(project), project.archetypes[index]
    if fallback:
        yield f"The '{fallback}' fallback: plain weight", _number(archetype.spawn_weight)
    else:
        spans = roster.spans[index]
        for span, weight in zip(spans, span_weights(spans, np.array([floor]))[0].tolist(), strict=True):
            if weight:
                shape = "flat" if span[1] is None else span[3]
                yield (
                    f"Floors {span_text(span)}: {_number(span[2])} × {shape} {_number(weight / span[2])}",
                    _number(weight),
                )
    for rule in project.room_bonuses:
        if rule.room == query.room and bonus_matches(roster, rule)[index]:
            matched = next((f"tag {tag}" for tag in rule.tags if tag in archetype.tags), f"role {archetype.role}")
            yield f"Bonus in {rule.room} for {matched}", f"+{_number(rule.bonus)}"


def _why_not(project: Project, index: int, floor: int, query: Query, fallback: str | None) -> str:
    roster, archetype = roster_of(project), project.archetypes[index]
    for reason, passes in hard_filters(roster, query).items():
        if not passes[index]:
            return f"A hard filter shuts it out: {reason}."
    spans, bounds = roster.spans[index], difficulty_range(project, floor, query)
    if bounds and roster.weights(floor, floor)[0, index]:
        why = f"Its difficulty, {difficulty_of(project, archetype)}, is outside the range {bounds[0]}–{bounds[1]}."
    elif any(first <= floor <= (last or floor) for first, last, _, _ in spans):
        why = "Its weight here is 0, and no bonus applies to that."
    else:
        why = f"It is not in range: floor {floor} is outside {', '.join(map(span_text, spans))}."
    if fallback == "tier":
        why += f" The floor falls back to tier {tier_for_floor(project, floor)} with a weight above 0, which it is not."
    elif fallback:
        why += " The floor falls back to all that are unlocked with a weight above 0, which it is not."
    return why
