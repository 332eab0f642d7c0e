"""Trials run on ticks that are four times as long. That halves their time, and the plans are as good."""

import numpy as np

from spawnwright.engine.siege.records import LOBBED, STRAIGHT, Rows, Setup

_LONGER = 4
_FORGIVING_SPLASH = 1
"""In tiles. A lobbed shot with so much still hits when it lands a little late."""
_LONGEST_STRIDE = 0.5
"""In one tick, as a share of the shortest range. A faster enemy could pass a tower unseen."""


def _converted(rows: Rows, times: tuple[str, ...], rates: tuple[str, ...] = ()) -> Rows:
    rows = rows.copy()
    for name in rates:
        rows[name] *= _LONGER
    for name in times:
        exact = rows[name] / _LONGER
        is_whole = rows.dtype[name].kind == "i"
        rows[name] = np.maximum(np.rint(exact), exact > 0) if is_whole else exact
    return rows


def on_long_ticks(setup: Setup) -> Setup:
    return setup._replace(
        rules=_converted(setup.rules, ("last_tick",)),
        kinds=_converted(setup.kinds, ("cooldown", "slow_ticks", "poison_ticks"), ("shot_speed", "poison")),
        spawns=_converted(setup.spawns, ("tick",)),
        stat_blocks=_converted(setup.stat_blocks, ("grab_ticks",), ("speed", "heal", "regen")),
    )


def suits_long_ticks(setup: Setup, night: int) -> bool:
    """Not where a moment decides whether a shot hits. The night is given by its index."""
    shots = setup.kinds["shot"]
    can_miss = (shots == STRAIGHT) | ((shots == LOBBED) & (setup.kinds["splash"] < _FORGIVING_SPLASH))
    enemies = setup.stat_blocks[setup.nights["first_stat_block"][night] : setup.nights["end_stat_block"][night]]
    reaches = setup.kinds["reach"]
    longest_stride = _LONGEST_STRIDE * reaches[reaches > 0].min(initial=np.inf)
    return not (can_miss.any() or (enemies["speed"] * _LONGER > longest_stride).any())
