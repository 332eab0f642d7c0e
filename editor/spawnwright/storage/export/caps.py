"""An outcome's caps, as the export holds them."""

from collections.abc import Iterable
from typing import Any

from spawnwright.engine.dungeon.wheels import Cap


def add_caps(record: Any, caps: Iterable[Cap]) -> None:
    """A record without any gets neither key."""
    for cap in caps:
        record.setdefault("floor_caps" if cap.per_floor else "caps", {})[cap.archetype] = cap.allowed
