"""Targets that cannot hold, whatever is changed."""

from collections.abc import Sequence

from spawnwright.analysis.targets import subject_text
from spawnwright.model.targets import NightTarget, Target


def _are_apart(target: Target, other: Target) -> bool:
    """Bands that only touch leave one value, which a measured figure never hits."""
    overlap = min(target.max, other.max) - max(target.min, other.min)
    only_touch = overlap == 0 and target.min < target.max and other.min < other.max
    return overlap < 0 or (only_touch and isinstance(target, NightTarget))


def overruled(targets: Sequence[Target]) -> dict[int, str]:
    """By index, why. Of two targets that cannot both hold, the later is taken for the newer intent."""
    found: dict[int, str] = {}
    for index, target in reversed(list(enumerate(targets))):
        for later, other in enumerate(targets[index + 1 :], index + 2):
            apart = other.min <= other.max and _are_apart(target, other)
            if apart and later - 1 not in found and subject_text(other) == subject_text(target):
                found[index] = f"It contradicts target {later}, which was tuned for instead."
        if target.min > target.max:
            found[index] = "Its band is inside out."
    return found
