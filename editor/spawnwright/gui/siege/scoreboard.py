"""The state of the previewed night at the moment in view."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import KILLED, TICKS_PER_SECOND
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.controls import heading, hint, label
from spawnwright.gui.widgets.grid import Cell, Grid, archetype_cell
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.widgets.panel import Seen
from spawnwright.model.text import counted, number_text


def _followed_text(recording: Recording, enemy: int, tick: int) -> str:
    spawn, end, track = recording.breeds[enemy], recording.enemies[enemy], recording.track(enemy)
    age = tick - end["born"]
    hp = spawn["hp"] if age < 0 else track["hp"][age] if age < len(track) else max(0, end["hp"])
    fate = "killed" if end["fate"] == KILLED else "leaks"
    return (
        f"Following {recording.archetype(enemy).label}, spawn {enemy + 1}: {hp:.4g} of {spawn['hp']:.4g} hp.\n"
        f"Out at {end['born'] / TICKS_PER_SECOND:.1f} s, {fate} at {end['end_tick'] / TICKS_PER_SECOND:.1f} s."
    )


class Scoreboard(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._seen = Seen()
        self.hearts, self.gold, self.followed = heading(), label(wrap=True), hint()
        self.grid = Grid(document, "Enemies of the night", ("Type", ">All", ">Kills", ">Leaks"), "No run to show.")
        self.setLayout(column(self.hearts, self.gold, self.grid, self.followed, grow=self.grid))

    def show_moment(self, recording: Recording | None, tick: int, followed: int | None) -> None:
        if recording is None:
            for each in (self.hearts, self.gold, self.followed):
                each.clear()
            self.grid.fill([])
            self._seen.forget()
            return
        self.followed.setText(
            "Click an enemy to follow it." if followed is None else _followed_text(recording, followed, tick)
        )
        killed, leaked, over = recording.killed(tick), recording.leaked(tick), tick >= recording.last_tick
        if not self._seen.differs(recording, len(killed), len(leaked), over):
            return
        hearts = recording.project.siege.hearts
        left = max(0, hearts - len(leaked))
        shown = "♥" * left + "♡" * (hearts - left) if hearts <= 10 else f"♥ {left} of {hearts}"
        self.hearts.setText(f"{shown}  {'Lost' if not left else 'Won' if over else counted(left, 'heart')}")
        self.gold.setText(
            f"{number_text(round(recording.gold(tick), 2))} gold, after spending {recording.result['gold_spent']:.6g}"
        )
        kinds = recording.breeds["archetype"]
        totals, kills, leaks = (Counter(each.tolist()) for each in (kinds, kinds[killed], kinds[leaked]))
        rows: list[list[Cell | str]] = [
            [archetype_cell(recording.siege.archetypes[kind]), str(total), str(kills[kind]), str(leaks[kind])]
            for kind, total in totals.items()
        ]
        self.grid.fill([*rows, ["Total", str(len(kinds)), str(len(killed)), str(len(leaked))]])
