"""What a planner runs compiled. Importing this loads numba."""

from typing import Any

from spawnwright.engine.siege.compiling import digest_of, entry_point, register
from spawnwright.engine.siege.loop import build_list, placing
from spawnwright.engine.siege.loop.compiled import LOOP_DIGEST
from spawnwright.engine.siege.planning import mazes, records, scouting, trials

register(trials)
register(scouting)
register(mazes)


def _entry_points(digest: str) -> tuple[Any, ...]:
    def run_trials(setup: Any, field: Any, probe: Any, heirs_cost: Any, no_trace: Any, rows: Any) -> None:
        _ = digest
        trials.run_trials(setup, field, probe, heirs_cost, no_trace, rows)

    def follow_list(setup: Any, field: Any, number: int) -> None:
        _ = digest
        build_list.follow_list(setup, field, number)

    def fits(setup: Any, field: Any, piece: int, tile: int) -> bool:
        _ = digest
        return placing.fits(setup, field, piece, tile)

    def mark_traffic(setup: Any, field: Any, heirs_cost: Any, weight: float, traffic: Any) -> None:
        _ = digest
        scouting.mark_traffic(setup, field, heirs_cost, weight, traffic)

    def spread(values: Any, stride: int, reach: float, sums: Any) -> None:
        _ = digest
        scouting.spread(values, stride, reach, sums)

    def weigh_sites(setup: Any, field: Any, traffic: Any, fire: Any, reach: float, sites: Any, gains: Any) -> None:
        _ = digest
        mazes.weigh_sites(setup, field, traffic, fire, reach, sites, gains)

    def sketch_walls(setup: Any, field: Any, traffic: Any, fire: Any, free: Any, sketches: Any) -> None:
        _ = digest
        mazes.sketch_walls(setup, field, traffic, fire, free, sketches)

    functions: tuple[Any, ...] = run_trials, follow_list, fits, mark_traffic, spread, weigh_sites, sketch_walls
    return tuple(map(entry_point, functions))


DIGEST = LOOP_DIGEST + digest_of(mazes, records, scouting, trials)
run_trials, follow_list, fits, mark_traffic, spread, weigh_sites, sketch_walls = _entry_points(DIGEST)
