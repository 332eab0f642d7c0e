"""What a planner runs compiled. Importing this loads numba."""

from typing import Any

from spawnwright.engine.siege.compiling import digest_of, entry_point, register
from spawnwright.engine.siege.loop import build_list, placing
from spawnwright.engine.siege.loop.compiled import LOOP_DIGEST
from spawnwright.engine.siege.planning import records, scouting, trials

register(trials)
register(scouting)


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

    def list_lines(free: Any, stride: int, tiles: Any, lines: Any) -> int:
        _ = digest
        return scouting.list_lines(free, stride, tiles, lines)

    def weigh_lines(setup: Any, field: Any, traffic: Any, fire: Any, reach: float, lines: Any) -> None:
        _ = digest
        scouting.weigh_lines(setup, field, traffic, fire, reach, lines)

    functions: tuple[Any, ...] = run_trials, follow_list, fits, mark_traffic, spread, list_lines, weigh_lines
    return tuple(map(entry_point, functions))


DIGEST = LOOP_DIGEST + digest_of(records, scouting, trials)
run_trials, follow_list, fits, mark_traffic, spread, list_lines, weigh_lines = _entry_points(DIGEST)
