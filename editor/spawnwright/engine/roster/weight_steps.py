"""Steps of weight. A project holds them as flat ranges that follow one another, so a game needs nothing new."""

import math
from collections.abc import Sequence
from itertools import pairwise

from spawnwright.engine.roster.tiers import Span
from spawnwright.model.dungeon.floor_steps import FloorStep, FloorSteps


def follows(earlier: Span, later: Span) -> bool:
    """Whether they could be two steps."""
    if earlier.last is None or earlier.shape != "flat" or later.shape != "flat":
        return False
    return earlier.first <= earlier.last < later.first <= (math.inf if later.last is None else later.last)


def are_steps(spans: Sequence[Span]) -> bool:
    return len({span.weight for span in spans}) > 1 and all(follows(*pair) for pair in pairwise(spans))


def whole_span(spans: Sequence[Span]) -> Span:
    """From the first step to the last; of other ranges, the main one."""
    return spans[0]._replace(last=spans[-1].last) if are_steps(spans) else spans[0]


def spans_of_steps(steps: FloorSteps) -> list[Span]:
    """A step of 0 leaves a gap."""
    lasts = [*(step.floor - 1 for step in steps[1:]), None]
    spans: list[Span] = []
    for (first, weight), last in zip(steps, lasts, strict=True):
        if spans and (spans[-1].last, spans[-1].weight) == (first - 1, weight):
            spans[-1] = spans[-1]._replace(last=last)
        elif weight:
            spans.append(Span(first, last, weight, "flat"))
    return spans


def steps_of_spans(spans: Sequence[Span]) -> FloorSteps:
    """For ranges that follow one another."""
    weights: dict[int, float] = {}
    for span in spans:
        weights[span.first] = span.weight
        if span.last is not None:
            weights[span.last + 1] = 0.0
    return tuple(FloorStep(*step) for step in weights.items())


def stretched(spans: Sequence[Span], first: int, last: int | None) -> list[Span]:
    """Steps with other outer ends. Those that fall outside are dropped."""
    end = math.inf if last is None else last
    kept = [span for span in spans if span.first <= end and (span.last is None or span.last >= first)]
    kept = kept or [spans[0] if end < spans[0].first else spans[-1]]
    kept[0] = kept[0]._replace(first=first)
    kept[-1] = kept[-1]._replace(last=last)
    return kept


def with_range_moved(spans: Sequence[Span], which: int, first: int, last: int | None) -> list[Span]:
    """Where two steps meet, moving the end of one moves the other's too, as long as that keeps a floor."""
    old = spans[which]
    moved = list(spans)
    if are_steps(spans):
        if last == old.last and which and (before := spans[which - 1]).last == old.first - 1:
            first = max(first, before.first + 1)
            moved[which - 1] = before._replace(last=first - 1)
        elif first == old.first and which + 1 < len(spans) and (after := spans[which + 1]).first - 1 == old.last:
            last = after.first - 1 if last is None else last
            last = last if after.last is None else min(last, after.last - 1)
            moved[which + 1] = after._replace(first=last + 1)
    moved[which] = Span(first, last, old.weight, "flat" if last is None else old.shape)
    return moved
