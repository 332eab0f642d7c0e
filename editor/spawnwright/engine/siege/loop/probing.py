"""The search for the most hp that a run's pieces can hold on a night.

Factors on hp lie on a lattice: step 0 is the night as it is, and STEPS_PER_DOUBLING steps double it.
The search strides away from a guess until one step holds and a higher one does not, and then halves the gap.
"""

from typing import Any

from spawnwright.engine.siege.records import LAST_STEP, STEPS_PER_KNOT, Probe, Setup

FIRST_STRIDE = 4


def start_search(search: Any, guess: int) -> None:
    search.held = -LAST_STEP - 1
    search.lost = LAST_STEP + 1
    search.stride = FIRST_STRIDE
    search.step = min(LAST_STEP, max(-LAST_STEP, guess))


def is_searching(search: Any) -> bool:
    return bool(search.lost - search.held > 1)


def note_outcome(search: Any, held: bool) -> None:
    """Take in how the step just tried went, and choose the next."""
    if held:
        search.held = search.step
    else:
        search.lost = search.step
    if search.lost > LAST_STEP:
        search.step = min(LAST_STEP, search.held + search.stride)
    elif search.held < -LAST_STEP:
        search.step = max(-LAST_STEP, search.lost - search.stride)
    else:
        search.step = (search.held + search.lost) // 2
    search.stride *= 3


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
        for kind in range(len(setup.kinds)):
            below = probe.hits[knot, stat_block, kind]
            setup.hits[stat_block, kind] = below + share * (probe.hits[knot + 1, stat_block, kind] - below)
