"""The search for the most hp that a run's pieces can hold on a night.

Factors on hp lie on a lattice: step 0 is the night as it is, and STEPS_PER_DOUBLING steps double it.
The search strides away from a guess until one step holds and a higher one does not, and then halves the gap.
"""

from typing import Any

from spawnwright.engine.siege.loop.fight import UNFINISHED, fight
from spawnwright.engine.siege.loop.landing import is_flooded
from spawnwright.engine.siege.records import LAST_STEP, STEPS_PER_KNOT, Field, Probe, Setup, Trace

FIRST_STRIDE = 4


def scale_hp(setup: Setup, probe: Probe, night: Any, step: int) -> None:
    """Give a night's enemies the hp of a step. A hit rule that reads hp is followed between its knots."""
    rung = step + LAST_STEP
    factor = probe.factors[rung]
    for stat_block in range(night.first_stat_block, night.end_stat_block):
        setup.stat_blocks[stat_block].hp = probe.hp[stat_block] * factor
    if len(probe.hits) == 0:
        return
    knot = min(rung // STEPS_PER_KNOT, len(probe.hits) - 2)
    low = probe.factors[knot * STEPS_PER_KNOT]
    share = (factor - low) / (probe.factors[(knot + 1) * STEPS_PER_KNOT] - low)
    for stat_block in range(night.first_stat_block, night.end_stat_block):
        for kind in range(setup.hits.shape[1]):
            below = probe.hits[knot, stat_block, kind]
            setup.hits[stat_block, kind] = below + share * (probe.hits[knot + 1, stat_block, kind] - below)


def held_step(
    setup: Setup, field: Field, probe: Probe, night: Any, rng_state: int, no_trace: Trace, guess: int, within: int
) -> int:
    """The highest step that the field's pieces hold, or one less than `within` steps below it.

    It means nothing if the field is left flooded with shots.
    """
    # To hold a night is to win it, or where hearts carry over to lose none.
    too_many_lost = 1 if setup.rules[0].hearts_carry else setup.rules[0].hearts
    held = -LAST_STEP - 1
    lost = LAST_STEP + 1
    stride = max(FIRST_STRIDE, within)
    step = min(LAST_STEP, max(-LAST_STEP, guess))
    while lost - held > within:
        scale_hp(setup, probe, night, step)
        ended = fight(setup, field, night, rng_state, no_trace, too_many_lost) != UNFINISHED
        if is_flooded(setup, field):
            break
        if ended and field.battle[0].hearts_lost < too_many_lost:
            held = step
        else:
            lost = step
        if lost > LAST_STEP:
            step = min(LAST_STEP, held + stride)
        elif held < -LAST_STEP:
            step = max(-LAST_STEP, lost - stride)
        else:
            step = (held + lost) // 2
        stride *= 3
    scale_hp(setup, probe, night, 0)
    return held
