"""Many runs of a siege on several threads. Each run has its own seed, so their number never changes the answer."""

import hashlib
import math
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege
from spawnwright.engine.siege.prepared import PLAN_SEEDS, Prepared, prepared, seeds_on_plans
from spawnwright.engine.siege.records import NO_PROBE, Ints, Probe, Rows
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.engine.siege.warm_up import compile_loop
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import counted

PLANS = 16
"""That a planner's figures rest on. Plans differ by about 12% in a night's headroom, so fewer tell little."""
_RUNS_PER_TASK = 100
_PROBED_RUNS_PER_TASK = 4
_NICENESS = 5
_BYTES_KEPT = 8_000_000

Task = TypeVar("Task")
Result = TypeVar("Result")


class Outcomes(NamedTuple):
    results: Rows
    """A RESULT by run and night."""
    leaks_by_archetype: Ints
    """By night and archetype, summed over the runs."""


@dataclass(frozen=True)
class Defences:
    """A planner's plans, which can be played again after an edit."""

    by_seed: dict[int, Rows]
    last_night: int
    board: bytes
    """A digest of what their tiles and kinds refer to."""

    def fit(self, project: Project, player: Player, last_night: int) -> bool:
        """Whether they can be played in this project up to this night."""
        if player.skill is None or last_night > self.last_night:
            return False
        return self.board == _board(prepared(project, player, last_night).siege)


def _board(siege: Siege) -> bytes:
    ground = siege.setup.ground
    return digest((ground.stride, len(ground.terrain), [tower.id for tower in siege.towers], siege.setup.builds))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def plans_for(runs: int) -> int:
    """More runs are spread over more plans, so that both kinds of chance shrink. A plan costs some fifty runs."""
    return max(min(runs, PLANS), round(math.sqrt(2 * runs)))


def _give_way() -> None:
    """Let the window's thread go first. Windows and macOS see to that themselves; on Linux niceness is per thread."""
    if sys.platform == "linux":
        os.nice(_NICENESS)


def on_threads(work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, progress: Progress) -> list[Result]:
    results = []
    pool = ThreadPoolExecutor(jobs, "siege", _give_way)
    try:
        for result in pool.map(work, tasks):
            results.append(result)
            progress.report(len(results) / len(tasks))
    except KeyboardInterrupt:
        progress.cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return results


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


class Runs:
    """So many campaigns of one player. A planner's take its plans in turn: new ones, or the `defences` given."""

    def __init__(
        self,
        project: Project,
        player: Player,
        last_night: int,
        count: int,
        seed: int,
        jobs: int | None = None,
        defences: Defences | None = None,
    ) -> None:
        if not project.night_count:
            raise DesignError("The project has no nights to simulate.")
        self.campaign: Prepared = prepared(project, player, last_night)
        if count * last_night > limits.RUNS * 5:
            asked = f"{counted(count, 'run')} of {counted(last_night, 'night')}"
            raise DesignError(f"{asked} is past the limit of {limits.RUNS * 5:,} nights in all. Use fewer runs.")
        self.has_plans = player.skill is not None
        self.defences = defences
        self.plans = min(count, len(defences.by_seed)) if defences else plans_for(count)
        self.seeds = seeds_on_plans(seed, self.plans, count) if self.has_plans else run_seeds(seed, count)
        self._jobs = jobs or available_cores()

    @property
    def is_planned(self) -> bool:
        """Whether no plan is left to draw."""
        return not self.has_plans or all(map(self.campaign.has_plan, self.seeds[: self.plans].tolist()))

    def plan(self, progress: Progress) -> Progress:
        """Draw the plans that are lacking, and return the part of the progress that is left."""
        # Loaded here, since Ctrl-C would have to wait for a thread that is compiling.
        play(self.campaign.siege, self.seeds[:0], progress)
        if self.defences or not self.has_plans:
            return progress
        compile_loop()
        share = 0.0 if self.is_planned else 0.85
        seeds = self.seeds[: self.plans].tolist()
        planning = progress.part(0, share, f"Planning for {self.campaign.player.id}")
        plans = on_threads(lambda seed: self.campaign.plan(seed, planning), seeds, self._jobs, planning)
        self.defences = Defences(
            dict(zip(seeds, plans, strict=True)), self.campaign.last_night, _board(self.campaign.siege)
        )
        return progress.part(share, 1)

    def _tasks(self, seeds: Ints, is_probed: bool) -> list[Ints]:
        """The indices of the seeds that one call of the loop plays."""
        if self.defences:
            plan_seeds = seeds % PLAN_SEEDS
            return [np.flatnonzero(plan_seeds == plan_seed) for plan_seed in np.unique(plan_seeds)]
        size = min(_PROBED_RUNS_PER_TASK if is_probed else _RUNS_PER_TASK, math.ceil(len(seeds) / self._jobs))
        return np.split(np.arange(len(seeds)), range(size, len(seeds), size))

    def play(self, seeds: Ints, progress: Progress, probe: Probe = NO_PROBE) -> Outcomes:
        """Some of the runs, after `plan`. With a probe, only as far as its last night."""
        siege = self.campaign.siege
        if len(probe.wanted):
            siege = replace(siege, setup=siege.setup._replace(nights=siege.setup.nights[: len(probe.wanted)]))
        plans = self.defences.by_seed if self.defences else {}
        key = digest((siege.setup, tuple(plans.values()), seeds, probe, self._jobs))
        for known, outcomes in tuple(_recent):
            if known == key:
                return outcomes

        def play_some(indices: Ints) -> Outcomes:
            planned = siege.following(plans[int(seeds[indices[0]]) % PLAN_SEEDS]) if plans else siege
            played = play(planned, seeds[indices], progress, probe=probe)
            return Outcomes(played.results, played.leaks_by_archetype)

        tasks = self._tasks(seeds, len(probe.wanted) > 0)
        parts = on_threads(play_some, tasks, self._jobs, progress)
        results = np.concatenate([part.results for part in parts])[np.argsort(np.concatenate(tasks))]
        outcomes = Outcomes(results, np.sum([part.leaks_by_archetype for part in parts], axis=0))
        _keep(key, outcomes)
        return outcomes
