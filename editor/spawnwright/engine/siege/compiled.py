"""The loop, compiled. Importing this loads numba, so import it only when a siege is to be played."""

import hashlib
import inspect
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import register_jitable

from spawnwright.engine import rng
from spawnwright.engine.siege import building, campaign, fight, paths, records

_LOOP = (paths, building, fight, campaign)
_ALLOCATING = (paths.flow_field, paths.open_portals, fight.fight)

for _module in _LOOP:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            # Counting references to arrays, with atomic operations that threads fight over, would halve the speed.
            _counted = _function in _ALLOCATING
            register_jitable(error_model="numpy", forceinline=_module is fight, _nrt=_counted)(_function)
for _step in (rng.advance, rng.scramble, rng.fraction, rng.substream):
    register_jitable(_step)


def _entry_point() -> Callable[..., Any]:
    sources = "".join(inspect.getsource(module) for module in (*_LOOP, records, rng))
    digest = hashlib.sha256(sources.encode()).hexdigest()

    def play_runs(setup: Any, field: Any, seeds: Any, results: Any, leaks_by_kind: Any, trace: Any) -> int:
        # numba's cache watches only this file, but its key includes closure variables.
        _ = digest
        return campaign.play_runs(setup, field, seeds, results, leaks_by_kind, trace)

    # Without the GIL, so that the window stays smooth and threads add speed.
    try:
        compiled: Callable[..., Any] = numba.njit(nogil=True, cache=True)(play_runs)
    except RuntimeError:  # no folder for the cache is writable
        compiled = numba.njit(nogil=True)(play_runs)
    return compiled


play_runs = _entry_point()
