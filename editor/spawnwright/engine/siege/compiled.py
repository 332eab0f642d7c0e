"""The loop, compiled. Importing this loads numba, so import it only when a siege is to be played."""

import hashlib
import inspect
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import register_jitable

from spawnwright.engine import rng
from spawnwright.engine.siege import (
    appearing,
    build_list,
    campaign,
    fight,
    health,
    legs,
    moving,
    paths,
    placing,
    probing,
    records,
    shooting,
)

LOOP = (paths, placing, build_list, legs, moving, appearing, health, shooting, fight, probing, campaign)
# What runs on every tick is compiled as one function, since a call passes the whole field by value.
_EVERY_TICK = (moving, health, shooting)

for _module in LOOP:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            # The loop allocates nothing, and counting references to arrays would halve its speed.
            _inlined = _module in _EVERY_TICK or _function is fight.move_enemies
            register_jitable(error_model="numpy", forceinline=_inlined, _nrt=False)(_function)
for _step in (rng.advance, rng.scramble, rng.fraction, rng.substream):
    register_jitable(_step)


def _entry_point() -> Callable[..., Any]:
    sources = "".join(inspect.getsource(module) for module in (*LOOP, records, rng))
    digest = hashlib.sha256(sources.encode()).hexdigest()

    def play_runs(setup: Any, field: Any, seeds: Any, results: Any, leaks: Any, trace: Any, probe: Any) -> int:
        # numba's cache watches only this file, but its key includes closure variables.
        _ = digest
        return campaign.play_runs(setup, field, seeds, results, leaks, trace, probe)

    # Without the GIL, so that the window stays smooth and threads add speed.
    try:
        compiled: Callable[..., Any] = numba.njit(nogil=True, cache=True)(play_runs)
    except RuntimeError:  # no folder for the cache is writable
        compiled = numba.njit(nogil=True)(play_runs)
    return compiled


play_runs = _entry_point()
