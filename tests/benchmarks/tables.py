"""Named tables: picks as a game makes them, and odds as a drag asks for them."""

from itertools import count

from spawnwright import Mulberry32, RunState, choose_encounter
from spawnwright.engine.dungeon.floors import Query, odds_grid
from tests.benchmarks.measures import measure, microseconds_each, print_rows, seconds
from tests.benchmarks.studio import PLACES, studio_project, with_large_table

PROJECT = with_large_table(studio_project(600, floors=100))
RNG = Mulberry32(1)
_weights = count(2)


@measure(rounds=9)
def picks():
    run = RunState()

    def pick(floor, room):
        choose_encounter(PROJECT, floor, RNG, table="deep", room=room, run=run)

    yield "A pick from a named table, with a depth roll and best of three", microseconds_each(pick, PLACES), "µs"


@measure(rounds=9)
def odds():
    edited = PROJECT.with_value(("tables", 0, "entries", 0, "weight"), next(_weights))
    taken = seconds(lambda: odds_grid(edited, Query(table="deep")).heads)
    yield "That table's odds after an edit, 600 entries × 100 floors", 1000 * taken, "ms"


if __name__ == "__main__":
    print_rows()
