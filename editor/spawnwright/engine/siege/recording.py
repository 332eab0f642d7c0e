"""One night of one run, recorded by the same loop that batches use, for playing back."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.board import Board
from spawnwright.engine.siege.paths import TURRET, Ints
from spawnwright.engine.siege.records import KILLED, LEAKED, SHOT, TRACK, Rows, Trace
from spawnwright.engine.siege.runs import play
from spawnwright.engine.siege.setup import prepare
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

MOST_TRACK_ROWS = 10_000_000
MOST_SHOTS = 2_000_000


@dataclass(frozen=True)
class Recording:
    """Enemies are numbered in spawn order; `spawns` and `enemies` have a row for each."""

    project: Project
    number: int
    board: Board
    kinds: list[Archetype]
    spawns: Rows
    enemies: Rows
    shooters: Rows
    builds: Rows
    result: np.void
    trace: Trace

    @property
    def last_tick(self) -> int:
        return int(self.result["ticks"])

    @property
    def won(self) -> bool:
        return bool(self.result["leaks"] < self.project.siege.hearts)

    @property
    def totals(self) -> Counter[str]:
        return Counter(self.kinds[kind].id for kind in self.spawns["kind"].tolist())

    def archetype(self, enemy: int) -> Archetype:
        return self.kinds[int(self.spawns["kind"][enemy])]

    def alive(self, tick: int) -> tuple[Ints, Rows]:
        """The enemies on the board at the end of a tick, and a TRACK for each."""
        born = self.spawns["tick"]
        alive = np.flatnonzero((born <= tick) & (tick < self.enemies["end_tick"]))
        return alive, self.trace.tracks[self.trace.first_row[alive] + tick - born[alive]]

    def track(self, enemy: int) -> Rows:
        """A TRACK for each tick on which the enemy was on the board."""
        first = self.trace.first_row[enemy]
        return self.trace.tracks[first : first + self.enemies["end_tick"][enemy] - self.spawns["tick"][enemy]]

    def position(self, enemy: int, tick: int) -> tuple[float, float]:
        """Where an enemy is, or where it ended."""
        track = self.track(enemy)
        age = max(0, tick - int(self.spawns["tick"][enemy]))
        at = track[age] if age < len(track) else self.enemies[enemy]
        return float(at["x"]), float(at["y"])

    def shots(self, first_tick: int, last_tick: int) -> Rows:
        ticks = self.trace.shots["tick"]
        return self.trace.shots[np.searchsorted(ticks, first_tick) : np.searchsorted(ticks, last_tick, "right")]

    def killed(self, tick: int) -> Ints:
        return self._ended(KILLED, tick)

    def leaked(self, tick: int) -> Ints:
        return self._ended(LEAKED, tick)

    def _ended(self, fate: int, tick: int) -> Ints:
        return np.flatnonzero((self.enemies["fate"] == fate) & (self.enemies["end_tick"] <= tick))

    def gold(self, tick: int) -> float:
        """What the player holds. The night's bonus is paid on its last tick."""
        bonus = self.project.nights[self.number - 1].bonus if tick >= self.last_tick else 0.0
        earned = self.spawns["gold"][self.killed(tick)].sum()
        return float(self.result["gold_start"] - self.result["gold_spent"] + earned + bonus)


def record_night(
    project: Project, player: Player, number: int, seed: int, progress: Progress | None = None
) -> Recording:
    siege, seeds = prepare(project, player, number), np.array([seed], np.int64)
    setup = siege.setup
    spawns = setup.spawns[setup.nights["first_spawn"][-1] :]

    # A first pass finds how long each enemy lives, and so how much room the recording needs.
    first = play(siege, seeds, progress)
    lives = first.field.enemies["end_tick"][: len(spawns)] - spawns["tick"] + 1
    builds = first.field.builds
    shooters = 1 + int(np.count_nonzero((builds["piece"] == TURRET) & (builds["stands_on"] > 0)))
    cooldown = min(setup.rules["turret_cooldown"][0], setup.rules["princess_cooldown"][0])
    if lives.sum() > MOST_TRACK_ROWS:
        raise DesignError(f"Night {number} is too crowded to preview: past {MOST_TRACK_ROWS:,} enemy-ticks.")
    shots = np.full(min(MOST_SHOTS, shooters * (first.results["ticks"][0, -1] // cooldown + 1)), -1, SHOT)
    trace = Trace(np.cumsum(lives) - lives, np.zeros(lives.sum(), TRACK), shots)

    played = play(siege, seeds, progress, trace)
    field, trace = played.field, trace._replace(shots=shots[shots["tick"] >= 0])
    board, enemies = Board(project.map, field.tiles), field.enemies[: len(spawns)]
    return Recording(
        project, number, board, siege.kinds, spawns, enemies, field.shooters[:shooters], field.builds,
        played.results[0, -1], trace,
    )  # fmt: skip
