"""Getting the compiled loop ready before it is needed. Run as a module, this fills numba's cache."""

import sys
from typing import Any

from spawnwright.engine.siege import COMPILE_FLAG
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.engine.siege.setup import prepare
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_SMALLEST_SIEGE = {
    "format_version": 2,
    "archetypes": [{"id": "raider"}],
    "nights": [{"groups": [{"steps": [{"spawn": "raider"}]}]}],
}


class _NotCachedError(Exception):
    pass


def compile_loop() -> None:
    """Load the loop and the planner from the cache, or spend some seconds compiling them."""
    play(prepare(Project.from_data(_SMALLEST_SIEGE), Player(id="planner", skill=0), 1), run_seeds(0, 1))


def compile_command() -> list[str]:
    """What to run for another process to do the compiling."""
    if getattr(sys, "frozen", False):  # the executable is the built program, which is no Python
        return [sys.executable, COMPILE_FLAG]
    return [sys.executable, "-P", "-m", __name__]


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
    compile_loop()
