"""The loop, compiled. Importing this loads numba, so import it only when a siege is to be played."""

from collections.abc import Callable
from typing import Any

from numba.extending import register_jitable

from spawnwright.engine import rng
from spawnwright.engine.siege import records
from spawnwright.engine.siege.compiling import digest_of, entry_point, register
from spawnwright.engine.siege.loop import (
    appearing,
    build_list,
    campaign,
    fight,
    flying,
    health,
    landing,
    legs,
    moving,
    paths,
    placing,
    probing,
    shooting,
)

LOOP = (
    paths,
    placing,
    build_list,
    legs,
    moving,
    appearing,
    health,
    landing,
    flying,
    shooting,
    fight,
    probing,
    campaign,
)
# What runs on every tick is compiled as one function, since a call passes the whole field by value.
_EVERY_TICK = (moving, health, shooting, landing.strike, landing.can_be_hit, landing.is_flooded, landing.land)

for _module in LOOP:
    register(_module, inlined=(*_EVERY_TICK, fight.move_enemies, legs.watchers_at, appearing.come_out))
for _step in (rng.advance, rng.scramble, rng.fraction, rng.substream):
    register_jitable(_step)


def _entry_point(digest: str) -> Callable[..., Any]:
    def play_runs(setup: Any, field: Any, seeds: Any, results: Any, leaks: Any, trace: Any, probe: Any) -> int:
        _ = digest
        return campaign.play_runs(setup, field, seeds, results, leaks, trace, probe)

    return entry_point(play_runs)


LOOP_DIGEST = digest_of(*LOOP, records, rng)
play_runs = _entry_point(LOOP_DIGEST)
