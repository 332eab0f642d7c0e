"""Many runs of a siege on several threads. Each run has its own seed, so their number never changes the answer."""

import hashlib
import math
import os
import sys
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege
from spawnwright.engine.siege.prepared import siege_of
from spawnwright.engine.siege.records import NO_PROBE, Ints, Probe, Rows
from spawnwright.engine.siege.runs import play
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.text import counted

_RUNS_PER_TASK = 100
_PROBED_RUNS_PER_TASK = 4
_NICENESS = 5
_BYTES_KEPT = 8_000_000


class Outcomes(NamedTuple):
    results: Rows
    """A RESULT by run and night."""
    leaks_by_archetype: Ints
    """By night and archetype, summed over the runs."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_runs(
    project: Project, player: Player, last_night: int, runs: int, progress: Progress | None = None
) -> Siege:
    if not project.night_count:
        raise DesignError("The project has no nights to simulate.")
    siege = siege_of(project, player, last_night, progress)
    if runs * last_night > limits.RUNS * 5:
        asked = f"{counted(runs, 'run')} of {counted(last_night, 'night')}"
        raise DesignError(f"{asked} is past the limit of {limits.RUNS * 5:,} nights.")
    return siege


def _give_way() -> None:
    """Let the window's thread go first. Windows and macOS see to that themselves; on Linux niceness is per thread."""
    if sys.platform == "linux":
        os.nice(_NICENESS)


def _play_on_threads(siege: Siege, seeds: Ints, jobs: int, progress: Progress, probe: Probe) -> Outcomes:
    size = min(_PROBED_RUNS_PER_TASK if len(probe.wanted) else _RUNS_PER_TASK, math.ceil(len(seeds) / jobs))

    def play_from(first: int) -> Outcomes:
        played = play(siege, seeds[first : first + size], progress, probe=probe)
        return Outcomes(played.results, played.leaks_by_archetype)

    parts = []
    leaks = np.zeros((len(siege.setup.nights), len(siege.archetypes)), np.int64)
    pool = ThreadPoolExecutor(jobs, "siege", _give_way)
    try:
        for part in pool.map(play_from, range(0, len(seeds), size)):
            parts.append(part.results)
            leaks += part.leaks_by_archetype
            progress.report(min(1.0, len(parts) * size / len(seeds)))
    except KeyboardInterrupt:
        progress.cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return Outcomes(np.concatenate(parts), leaks)


def digest(value: Any) -> bytes:
    """Of arrays and numbers, in tuples to any depth."""
    data = b"".join(map(digest, value)) if isinstance(value, tuple) else np.asarray(value).tobytes()
    return hashlib.sha256(data).digest()


# Most edits leave the siege as it was, and the figures from before an edit are asked for again after it.
_recent: deque[tuple[bytes, Outcomes]] = deque(maxlen=80)
_keeping = threading.Lock()


def _keep(key: bytes, outcomes: Outcomes) -> None:
    if outcomes.results.nbytes > _BYTES_KEPT / 2:
        return
    with _keeping:
        _recent.append((key, outcomes))
        while sum(kept.results.nbytes for _, kept in _recent) > _BYTES_KEPT:
            _recent.popleft()


def play_all(siege: Siege, seeds: Ints, jobs: int | None, progress: Progress, probe: Probe = NO_PROBE) -> Outcomes:
    # Loaded here, since Ctrl-C would have to wait for a thread that is compiling.
    play(siege, seeds[:0], progress)
    jobs = jobs or available_cores()
    key = digest((siege.setup, seeds, probe, jobs))
    for known, outcomes in tuple(_recent):
        if known == key:
            return outcomes
    outcomes = _play_on_threads(siege, seeds, jobs, progress, probe)
    _keep(key, outcomes)
    return outcomes
