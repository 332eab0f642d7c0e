"""The state of the previewed night at the moment in view."""

import numpy as np
from PySide6.QtWidgets import QWidget

from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import KILLED, NONE, PRINCESS, TICKS_PER_SECOND, Ints
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.pages.board.tower_looks import shown
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import heading, hint, label
from spawnwright.gui.widgets.layouts import column
from spawnwright.model.text import counted, number_text

_MOST_HEARTS_DRAWN = 10
_MOST_TOWER_ROWS = 5


def _followed_text(recording: Recording, enemy: int, tick: int) -> str:
    end = recording.enemies[enemy]
    track = recording.track(enemy)
    full = end["full_hp"]
    age = tick - end["born"]
    hp = full if age < 0 else max(0, end["hp"])
    ailments = ""
    if 0 <= age < len(track):
        hp = track["hp"][age]
        ailments = "".join(f", {name}" for name in ("slowed", "poisoned") if track[name][age])
    origin = "Out" if end["parent"] == NONE else f"Born of {recording.archetype(int(end['parent'])).label}"
    fate = "killed" if end["fate"] == KILLED else "leaks"
    return (
        f"Following {recording.archetype(enemy).label}, spawn {enemy + 1}: {_hp(hp)} of {_hp(full)} hp{ailments}.\n"
        f"{origin} at {end['born'] / TICKS_PER_SECOND:.1f} s, {fate} at {end['end_tick'] / TICKS_PER_SECOND:.1f} s."
    )


def _hp(hp: float) -> str:
    return f"{hp:,.0f}" if hp >= 1000 else f"{hp:.4g}"


def _hearts_text(recording: Recording, tick: int) -> str:
    full = recording.project.siege.hearts
    left = recording.hearts(tick)
    drawn = full <= _MOST_HEARTS_DRAWN
    hearts = "♥" * left + "♡" * (full - left) if drawn else f"♥ {left} of {full}"
    if not left:
        return f"{hearts}  Lost"
    if tick >= recording.last_tick:
        return f"{hearts}  Won"
    return f"{hearts}  {counted(left, 'heart')}" if drawn else hearts


def _gold_text(recording: Recording, tick: int) -> str:
    held = number_text(round(recording.gold(tick), 2))
    spent = round(float(recording.result["gold_spent"]), 2)
    if spent < 0:
        return f"{held} gold, after gaining {number_text(-spent)} from sales"
    may_waste = recording.number > 1 and recording.siege.setup.rules[0]["skill"] < 1
    return f"{held} gold, after spending {'or wasting ' if may_waste else ''}{number_text(spent)}"


def _enemy_row(recording: Recording, name: Cell | str, enemies: Ints, tick: int) -> list[Cell | str]:
    children = np.count_nonzero(recording.enemies["parent"][enemies] != NONE)
    ended = enemies[recording.enemies["end_tick"][enemies] <= tick]
    leaked = ended[recording.enemies["fate"][ended] != KILLED]
    cost = int(recording.stat_blocks["leak_cost"][leaked].sum())
    leaks = str(len(leaked)) if cost == len(leaked) else f"{len(leaked)} (−{cost}♥)"
    return [
        name,
        Cell(
            str(len(enemies)), tip=f"{len(enemies) - children} from portals, and {children} spawned by other enemies."
        ),
        str(len(ended) - len(leaked)),
        Cell(leaks, tip=f"{counted(len(leaked), 'leak')}, costing {counted(cost, 'heart')}."),
    ]


def _tower_rows(recording: Recording) -> list[list[Cell | str]]:
    shooters = recording.shooters
    rows: list[list[Cell | str]] = []
    for kind in dict.fromkeys(shooters["kind"].tolist()):
        tower = shown(recording.project, recording.siege.towers[kind])
        name = Cell(tower.label, picture(tower), f"{tower.label}: range {counted(tower.range, 'tile')}.")
        if kind == PRINCESS:
            name = Cell("Princess", theme.icon("crown", theme.PURPLE))
        damages = shooters["damage"][shooters["kind"] == kind]
        dealt = Cell(f"{damages.sum():,.0f}", tip="The damage that they do in the whole night.")
        rows.append([name, str(len(damages)), dealt])
    return rows


class Scoreboard(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._seen = Seen()
        self._seen_run = Seen()
        self.hearts = heading()
        self.carried = hint()
        self.gold = label(wrap=True)
        self.followed = hint()
        self.grid = Grid(document, "Enemies of the night", ("Type", ">All", ">Kills", ">Leaks"), "No run to show.")
        self.towers = Grid(document, "Towers of the night", ("Tower", ">Built", ">Damage"), "")
        parts = (self.hearts, self.carried, self.gold, self.grid, self.towers, self.followed)
        self.setLayout(column(*parts, grow=self.grid))

    def show_moment(self, recording: Recording | None, tick: int, followed: int | None) -> None:
        if self._seen_run.differs(recording):
            self._show_run(recording)
        if recording is None:
            for each in (self.hearts, self.gold, self.followed):
                each.clear()
            self.grid.fill([])
            self._seen.forget()
            return
        self.followed.setText(
            "Click an enemy to follow it." if followed is None else _followed_text(recording, followed, tick)
        )
        ended = int(np.count_nonzero(recording.enemies["end_tick"] <= tick))
        if not self._seen.differs(recording, ended, tick >= recording.last_tick):
            return
        self.hearts.setText(_hearts_text(recording, tick))
        self.gold.setText(_gold_text(recording, tick))
        kinds = recording.stat_blocks["archetype"]
        rows = [
            _enemy_row(recording, archetype_cell(recording.siege.archetypes[kind]), np.flatnonzero(kinds == kind), tick)
            for kind in dict.fromkeys(kinds.tolist())
        ]
        self.grid.fill([*rows, _enemy_row(recording, "Total", np.arange(len(kinds)), tick)])

    def _show_run(self, recording: Recording | None) -> None:
        """What holds for the whole night."""
        rows = _tower_rows(recording) if recording else []
        self.towers.fill(rows)
        self.towers.setVisible(bool(rows))
        row_height = self.towers.verticalHeader().defaultSectionSize()
        header = self.towers.horizontalHeader().sizeHint().height()
        self.towers.setMaximumHeight(header + row_height * min(len(rows), _MOST_TOWER_ROWS) + 4)
        self.carried.setVisible(recording is not None and recording.project.siege.hearts_carry)
        if recording:
            self.carried.setText(f"Hearts carry over: began with {recording.result['hearts_start']}.")
