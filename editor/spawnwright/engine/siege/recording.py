"""One night of one run, recorded by the same loop that batches use, for playing back."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.setup import Siege
from spawnwright.engine.siege.prepared import siege_of
from spawnwright.engine.siege.records import HIT, KILLED, LEAKED, NONE, SHOT, TOWER, TRACK, Field, Ints, Rows, Trace
from spawnwright.engine.siege.runs import play
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import Tower

MOST_TRACK_ROWS = 10_000_000
MOST_SHOTS = 1_000_000
"""And as many hits. Later ones count, but are not shown."""


@dataclass(frozen=True)
class Recording:
    """Enemies are numbered as they appear, children among them; `enemies` and `stat_blocks` have a row for each."""

    project: Project
    number: int
    siege: Siege
    board: Board
    enemies: Rows
    """Each as it ended."""
    stat_blocks: Rows
    shooters: Rows
    builds: Rows
    """The build list."""
    planned: Rows
    """The BUILDs of the player's plan that have been carried out."""
    result: np.void
    trace: Trace

    @property
    def last_tick(self) -> int:
        return int(self.result["ticks"])

    @property
    def won(self) -> bool:
        return bool(self.result["won"])

    @property
    def totals(self) -> Counter[str]:
        """What came out of the portals."""
        spawned = self.stat_blocks["archetype"][self.enemies["parent"] == NONE]
        return Counter(self.siege.archetypes[index].id for index in spawned.tolist())

    def archetype(self, enemy: int) -> Archetype:
        return self.siege.archetypes[int(self.stat_blocks["archetype"][enemy])]

    def tower(self, shooter: int) -> Tower:
        return self.siege.towers[int(self.shooters["kind"][shooter])]

    def alive(self, tick: int) -> tuple[Ints, Rows]:
        """The enemies on the board at the end of a tick, and a TRACK for each."""
        born = self.enemies["born"]
        alive = np.flatnonzero((born <= tick) & (tick < self.enemies["end_tick"]))
        return alive, self.trace.tracks[self.trace.first_row[alive] + tick - born[alive]]

    def track(self, enemy: int) -> Rows:
        """A TRACK for each tick on which the enemy was on the board."""
        first = self.trace.first_row[enemy]
        return self.trace.tracks[first : first + self.enemies["end_tick"][enemy] - self.enemies["born"][enemy]]

    def positions(self, enemies: Ints, ticks: Ints) -> tuple[Floats, Floats]:
        """Where each enemy is at the end of its tick, or where it ended."""
        born = self.enemies["born"][enemies]
        end_tick = self.enemies["end_tick"][enemies]
        rows = self.trace.first_row[enemies] + np.clip(ticks, born, end_tick) - born
        ended = np.maximum(ticks, born) >= end_tick
        xs, ys = (np.where(ended, self.enemies[axis][enemies], self.trace.tracks[axis][rows]) for axis in ("x", "y"))
        return xs, ys

    def position(self, enemy: int, tick: int) -> tuple[float, float]:
        xs, ys = self.positions(np.array([enemy]), np.array([tick]))
        return float(xs[0]), float(ys[0])

    def shots(self, first_tick: int, last_tick: int) -> Rows:
        ticks = self.trace.shots["tick"]
        return self.trace.shots[np.searchsorted(ticks, first_tick) : np.searchsorted(ticks, last_tick, "right")]

    def killed(self, tick: int) -> Ints:
        return self._ended(KILLED, tick)

    def leaked(self, tick: int) -> Ints:
        return self._ended(LEAKED, tick)

    def _ended(self, fate: int, tick: int) -> Ints:
        return np.flatnonzero((self.enemies["fate"] == fate) & (self.enemies["end_tick"] <= tick))

    def hearts(self, tick: int) -> int:
        """How many are left."""
        return max(0, int(self.result["hearts_start"] - self.stat_blocks["leak_cost"][self.leaked(tick)].sum()))

    def gold(self, tick: int) -> float:
        """What the player holds. The night's bonus is paid on its last tick."""
        bonus = self.siege.setup.nights["bonus"][self.number - 1] if tick >= self.last_tick else 0.0
        earned = self.stat_blocks["gold"][self.killed(tick)].sum()
        return float(self.result["gold_start"] - self.result["gold_spent"] + earned + bonus)


def _enemies(field: Field) -> Rows:
    return field.enemies[: field.battle["appeared"][0]]


def _shooters(field: Field) -> Rows:
    return field.shooters[: field.battle["shooter_count"][0]]


def _room_for(field: Field, number: int) -> Trace:
    """An empty trace that fits the night just played on the field."""
    enemies = _enemies(field)
    lives = enemies["end_tick"] - enemies["born"] + 1
    if lives.sum() > MOST_TRACK_ROWS:
        raise DesignError(
            f"Night {number} has too many enemies on the board for too long to preview. "
            f"The limit is {MOST_TRACK_ROWS:,} enemy positions, one for each enemy in each tick."
        )
    shots, hits = (min(MOST_SHOTS, int(field.battle[count][0])) for count in ("shot_count", "hit_count"))
    return Trace(np.cumsum(lives) - lives, np.zeros(lives.sum(), TRACK), np.zeros(shots, SHOT), np.zeros(hits, HIT))


def _board(project: Project, siege: Siege, field: Field) -> Board:
    board = Board(project.map, field.tiles, {})
    for piece in field.pieces[: field.keep["piece_count"][0]]:
        if piece["stands"] and piece["piece"] == TOWER:
            board.towers[board.tile(piece["tile"])] = siege.towers[piece["kind"]]
    return board


def record_night(
    project: Project, player: Player, number: int, seed: int, progress: Progress | None = None
) -> Recording:
    siege = siege_of(project, player, number, seed, progress)
    seeds = np.array([seed], np.int64)
    # A first pass finds how long each enemy lives, and so how much room the recording needs.
    trace = _room_for(play(siege, seeds, progress).field, number)
    played = play(siege, seeds, progress, trace)
    field = played.field
    plans = field.builds[len(player.builds) :]
    return Recording(
        project=project,
        number=number,
        siege=siege,
        board=_board(project, siege, field),
        enemies=_enemies(field),
        stat_blocks=siege.setup.stat_blocks[_enemies(field)["stat_block"]],
        shooters=_shooters(field),
        builds=field.builds[: len(player.builds)],
        planned=plans[plans["night"] > 0],
        result=played.results[0, -1],
        trace=trace,
    )
