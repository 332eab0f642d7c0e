"""Getting the compiled loop ready before it is needed. Run as a module, this fills numba's cache with one part."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege import COMPILE_FLAG
from spawnwright.engine.siege.prepare.setup import prepare
from spawnwright.engine.siege.prepared import Prepared
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.versions import FORMAT_VERSION

_SMALLEST_SIEGE = {
    "format_version": FORMAT_VERSION,
    "towers": [{"id": "turret", "cost_step": 5}],
    "archetypes": [{"id": "raider"}],
    "siege": {"starting_gold": 150},  # enough that the planner tries every sort of piece
    "nights": [{"groups": [{"steps": [{"spawn": "raider"}]}]}],
}


class _NotCachedError(Exception):
    pass


def _play_a_night() -> None:
    play(prepare(Project.from_data(_SMALLEST_SIEGE), Player(id="idle"), 1), run_seeds(0, 1))


@cache
def load_planner() -> None:
    """Spend one night's gold, without the memory that would spare the work."""
    from spawnwright.engine.siege.planning.draft import Draft
    from spawnwright.engine.siege.planning.spending import Spender

    draft = Draft(Prepared(Project.from_data(_SMALLEST_SIEGE), Player(id="planner", skill=1), 1).outlook, 0, Progress())
    draft.begin(1)
    Spender(draft).spend()


PARTS: dict[str, Callable[[], None]] = {"loop": _play_a_night, "planner": load_planner}
"""What makes numba compile each part. Neither needs the other, so two processes can share the work."""


def compile_loop() -> None:
    """Load the loop and the planner from the cache, or spend some seconds compiling them."""
    for compile_part in PARTS.values():
        compile_part()


def compile_command(part: str) -> list[str]:
    """What to run for another process to compile one of `PARTS`."""
    if getattr(sys, "frozen", False):  # the executable is the built program, which is no Python
        return [sys.executable, COMPILE_FLAG, part]
    return [sys.executable, "-P", "-m", __name__, part]


def load_cached_loop() -> bool:
    """Load the loop if that takes no compiling, and say whether it did."""
    from numba.core import event

    class Refuse(event.Listener):
        def on_start(self, _: Any) -> None:
            raise _NotCachedError

        def on_end(self, _: Any) -> None:
            """Never reached, but the base class requires it."""

    try:
        with event.install_listener("numba:compile", Refuse()):
            compile_loop()
    except _NotCachedError:
        return False
    return True


if __name__ == "__main__":
    PARTS[sys.argv[1]]()
