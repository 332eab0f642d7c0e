"""Getting the compiled loop ready before it is needed. Run as a module, this fills numba's cache with one part."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege import COMPILE_FLAG
from spawnwright.engine.siege.prepare.setup import prepare
from spawnwright.engine.siege.prepared import Prepared
from spawnwright.engine.siege.records import WALL
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.versions import FORMAT_VERSION

if TYPE_CHECKING:
    from spawnwright.engine.siege.planning.draft import Draft

_SMALLEST_SIEGE = {
    "format_version": FORMAT_VERSION,
    "towers": [{"id": "turret"}],
    "archetypes": [{"id": "raider"}],
    "nights": [{"groups": [{"steps": [{"spawn": "raider"}]}]}],
}


class _NotCachedError(Exception):
    pass


def _draft() -> "Draft":
    from spawnwright.engine.siege.planning.draft import Draft

    return Draft(Prepared(Project.from_data(_SMALLEST_SIEGE), Player(id="planner", skill=1), 1).outlook, 0, Progress())


def _fight() -> None:
    play(prepare(Project.from_data(_SMALLEST_SIEGE), Player(id="idle"), 1), run_seeds(0, 1))
    draft = _draft()
    draft.fight(draft.trial(0, 0))


def _look_for_sites() -> None:
    """Calls the rest of what a planner runs compiled, with nothing to work on."""
    from spawnwright.engine.siege.planning import compiled
    from spawnwright.engine.siege.planning.records import SKETCH, Traffic

    draft = _draft()
    setup = draft.setup
    field = draft.field
    by_tile = np.zeros(len(field.tiles))
    by_portal = np.zeros(len(setup.ground.portals))
    traffic = Traffic(np.zeros((2, len(by_tile))), np.zeros((2, len(setup.kinds))), by_portal, by_portal)
    no_tiles = np.zeros(0, np.int64)
    compiled.follow_list(setup, field, 1)
    compiled.fits(setup, field, WALL, setup.ground.princess)
    compiled.mark_traffic(setup, field, draft.outlook.heirs_cost, 1.0, traffic)
    compiled.spread(by_tile, setup.ground.stride, 1.0, by_tile)
    compiled.weigh_sites(setup, field, traffic, by_tile, 1.0, no_tiles, by_tile)
    compiled.sketch_walls(setup, field, traffic, by_tile, np.zeros_like(field.tiles), np.zeros(0, SKETCH))


PARTS: dict[str, Callable[[], None]] = {"fights": _fight, "sites": _look_for_sites}
"""What makes numba compile each part, the longest first. They have little in common, so each gets a process."""


@cache
def compile_loop() -> None:
    """Load the loop and the planner from the cache, or spend some seconds compiling them."""
    for compile_part in PARTS.values():
        compile_part()


def compile_command(part: str) -> list[str]:
    """What to run for another process to `fill_cache`."""
    if getattr(sys, "frozen", False):  # the executable is the built program, which is no Python
        return [sys.executable, COMPILE_FLAG, part]
    return [sys.executable, "-P", "-m", __name__, part]


def fill_cache(part: str) -> None:
    """All the work of a process that compiles one of `PARTS`. It prints the name of each function that is done."""
    os.environ.setdefault("NUMBA_OPT", "1")  # the same results at the same speed, compiled sooner
    from numba.core import event

    from spawnwright.engine.siege.compiling import finish_only_entry_points, shorten_symbols

    class Tell(event.Listener):
        def on_start(self, _: Any) -> None:
            """The base class requires it."""

        def on_end(self, compiled: Any) -> None:
            print(compiled.data["dispatcher"].py_func.__qualname__, flush=True)

    gc.disable()
    finish_only_entry_points()
    shorten_symbols()
    with event.install_listener("numba:compile", Tell()):
        PARTS[part]()


def compile_elsewhere(progress: Progress) -> None:
    """Have other processes fill the cache. What they fail to do is left for `compile_loop`."""
    import spawnwright.engine.siege.planning.compiled  # noqa: F401  (it lists the functions)
    from spawnwright.engine.siege.compiling import INNER_FUNCTIONS

    quiet = subprocess.DEVNULL
    done: list[str] = []
    with ThreadPoolExecutor(1) as reader, ExitStack() as stack:
        compilers: list[subprocess.Popen[str]] = []
        for command in map(compile_command, PARTS):
            # Only the longest part tells how far the work is.
            output = quiet if compilers else subprocess.PIPE
            compiler = subprocess.Popen(command, stdin=quiet, stdout=output, stderr=quiet, text=True)
            stack.enter_context(compiler)
            stack.callback(compiler.kill)
            compilers.append(compiler)
            if compiler.stdout:
                reader.submit(done.extend, map(str.strip, compiler.stdout))
        while any(compiler.poll() is None for compiler in compilers):
            progress.report(len(INNER_FUNCTIONS.intersection(done)) / len(INNER_FUNCTIONS))
            time.sleep(0.1)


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
    fill_cache(sys.argv[1])
