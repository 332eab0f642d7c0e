"""Headroom for a table of win rates: rough at once, then further and finer, with what the last edit did to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.edit_effect import HeadroomEffect, HeadroomLook, headroom_effect, headroom_looks
from spawnwright.analysis.siege.headroom import MOST_HEADROOM, Headroom
from spawnwright.engine.siege.records import STEPS_PER_DOUBLING
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.panels.last_edit import LastEdit
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege import Player

MEANING = "Headroom is the factor on the enemies' hp at which the night is held in half the runs."
_FINEST = 2 ** (1 / STEPS_PER_DOUBLING) - 1
"""The step of the search, within which even runs that all agree say nothing."""


def ratio_text(ratio: float) -> str:
    percent = round(100 * (ratio - 1))
    if ratio >= 10:
        return f"▲{ratio:,.0f}×"
    if not percent:
        return "0"
    arrow = "▲" if percent > 0 else "▼"
    return f"{arrow}{abs(percent)}%"


def _value_cell(headroom: Headroom) -> Cell:
    low, high = headroom.interval
    margin = max(1 - low / headroom.value, high / headroom.value - 1, _FINEST)
    is_in_range = 1 / MOST_HEADROOM < headroom.value < MOST_HEADROOM
    text = f"{headroom.text} ±{margin:.0%}" if is_in_range else headroom.text
    return Cell(text, tip=f"95% interval: {headroom.interval_text}, on {len(headroom.by_run):,} runs.\n{MEANING}")


def _change_cell(effect: HeadroomEffect) -> Cell:
    if effect.before is None:
        return Cell()
    tip = f"Before the last edit, on the same seeds: {effect.before.text}"
    return Cell(ratio_text(effect.now.value / effect.before.value), tip=tip, faint=not effect.changed)


class LiveHeadroom(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._document = bench.document
        self._last_edit = LastEdit(bench.document, self)
        self._question = bench.worker.question(self._take, self._fail, plays=True)
        self._to_come: list[tuple[Player, HeadroomLook]] = []
        self._seed = DEFAULT_SEED
        self._trouble = ""
        self._outdated: dict[tuple[str, int], HeadroomEffect] = {}
        self.effects: dict[tuple[str, int], HeadroomEffect] = {}
        """By player and night, of the project as it is."""
        bench.document.opened.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._question.busy

    def ask(self, players: Sequence[Player], nights: Sequence[int], seed: int = DEFAULT_SEED) -> None:
        self.outdate()
        self._seed = seed
        self._to_come = [(player, look) for look in headroom_looks(nights) for player in players]
        self._ask_next()

    def outdate(self) -> None:
        """Stop. The figures stay, in grey, until they are asked for again."""
        self._question.cancel()
        self._outdated |= self.effects
        self.effects = {}
        self._trouble = ""

    def cells(self, player: str, number: int) -> list[Cell]:
        """The headroom and its change."""
        if effect := self.effects.get((player, number)):
            return [_value_cell(effect.now), _change_cell(effect)]
        if self._trouble:
            return [Cell("?", tip=self._trouble, faint=True), Cell()]
        if effect := self._outdated.get((player, number)):
            return [replace(_value_cell(effect.now), faint=True), Cell()]
        return [Cell("…", tip=MEANING, faint=True), Cell()]

    def _forget(self) -> None:
        self.outdate()
        self._outdated = {}

    def _ask_next(self) -> None:
        if self._to_come:
            player, look = self._to_come.pop(0)
            project = self._document.project
            self._question.ask(partial(headroom_effect, project, self._last_edit.before, player, look, self._seed))

    def _take(self, effects: list[HeadroomEffect]) -> None:
        self.effects |= {(effect.player, effect.now.number): effect for effect in effects}
        self._ask_next()
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._trouble = message
        self._ask_next()
        self.changed.emit()
