"""Each night's figures for one player, and how the last edit moved them."""

from functools import partial

from PySide6.QtGui import QHideEvent

from spawnwright.analysis.siege.edit_effect import Extent, NightEffect, edit_effect, looks
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.last_edit import LastEdit
from spawnwright.gui.panels.live_headroom import LiveHeadroom
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, hint, toggle
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.text import counted, percent_text

_HEADERS = (">Night", ">Wins", ">Δ", ">Headroom", ">Δ", ">♥ lost", ">Δ")
_NO_NIGHTS = "Add a night to see who wins it."
_ASK_AFTER_MS = 120


def _change(difference: float, before: str) -> Cell:
    tip = f"Before the last edit, on the same seeds: {before}"
    if not difference:
        return Cell("0", tip=tip, faint=True)
    digits = 2 if abs(difference) < 0.1 else 1
    return Cell(f"{'▲' if difference > 0 else '▼'}{abs(difference):,.{digits}f}", tip=tip)


def _cells(effect: NightEffect, headroom: list[Cell]) -> list[Cell]:
    now = effect.now
    wins_change = Cell()
    hearts_change = Cell()
    if before := effect.before:
        points = (now.win_rate - before.win_rate) * 100
        wins_change = _change(points, f"{percent_text(before.win_rate)}. The change is in percentage points.")
        hearts_change = _change(now.mean_hearts_lost - before.mean_hearts_lost, f"{before.mean_hearts_lost:.2f}")
    return [
        Cell(str(now.number)),
        Cell(percent_text(now.win_rate), tip=f"95% interval: {now.interval_text}"),
        wins_change,
        *headroom,
        Cell(f"{now.mean_hearts_lost:,.1f}", tip=f"Mean hearts lost. Enemies get {now.furthest:.0%} of the way."),
        hearts_change,
    ]


class EffectPanel(Panel):
    """Plays the first nights at once, and then further and finer."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document
        self._seen = Seen()
        self._last_edit = LastEdit(document, self)
        self._question = bench.worker.question(self._take, self._fail, plays=True)
        self._headroom = LiveHeadroom(bench, self)
        self._headroom.changed.connect(self._show)
        self._played = ""
        """The id of the player whose figures are shown."""
        self._looks: list[Extent] = []
        self._effects: list[NightEffect] = []
        self._outdated_rows: dict[int, list[Cell]] = {}
        self._shown: list[int] = []
        self._player: Choice = Choice("Player", [], lambda: document.select_player(self._player.value), "Who defends.")
        self._only_changed = toggle("Only changed nights", self._show, "Hide the nights that the last edit left alone.")
        self.grid = Grid(document, "Effect on each night", _HEADERS, _NO_NIGHTS, wide=-1)
        self.status = hint()
        title = row("Player", self._player, self._only_changed, grow=self._player)
        self.setLayout(column(title, self.grid, self.status, grow=self.grid))
        self.grid.picked.connect(self._picked)
        document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._effects = []
        self._outdated_rows = {}

    def refresh(self) -> None:
        project = self.project
        index = self.document.player or 0
        self._player.offer([(player.id, at) for at, player in enumerate(project.players or players_of(project)[:1])])
        self._player.show_value(index)
        if not self._seen.differs(project, index):
            return
        # Later nights keep their rows until they are played again, so that the table keeps its place.
        for effect in self._effects:
            self._outdated_rows[effect.now.number] = [Cell(cell.text, faint=True) for cell in self._row(effect)]
        self._effects = []
        self._headroom.outdate()
        self._played = players_of(project)[index].id
        if not project.night_count:
            self._question.cancel()
            self._fail("")
            return
        self._looks = looks(project.night_count)
        self.grid.empty = "Playing…"
        self.status.setText("Playing…")
        self._show()
        self._ask(_ASK_AFTER_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._question.busy or self._headroom.busy:
            self._question.cancel()
            self._headroom.outdate()
            self._seen.forget()

    def _ask(self, delay_ms: int = 0) -> None:
        player = players_of(self.project)[self.document.player or 0]
        self._question.ask(partial(edit_effect, self.project, self._last_edit.before, player, self._looks[0]), delay_ms)

    def _take(self, effects: list[NightEffect]) -> None:
        look = self._looks.pop(0)
        if not self._effects:
            player = players_of(self.project)[self.document.player or 0]
            self._headroom.ask([player], range(1, self.project.night_count + 1))
        self._effects = effects
        self.grid.empty = "The last edit changed no night."
        words = [f"{counted(look.runs, 'simulated run')} of {counted(look.last_night, 'night')}."]
        words.append(f"Wins them all in {percent_text(effects[-1].now.finish_rate)}. Δ is the last edit.")
        if self._looks:
            words.append("Playing on…")
            self._ask()
        self.status.setText(" ".join(words))
        self._show()

    def _fail(self, message: str) -> None:
        """The nights that were played before a broken one stay in view."""
        self._outdated_rows = {}
        self.grid.empty = "No win rates." if message else _NO_NIGHTS
        self.status.setText(message)
        self._show()

    def _row(self, effect: NightEffect) -> list[Cell]:
        return _cells(effect, self._headroom.cells(self._played, effect.now.number))

    def _has_changed(self, effect: NightEffect) -> bool:
        headroom = self._headroom.effects.get((self._played, effect.now.number))
        return effect.changed or (headroom is not None and headroom.changed)

    def _show(self) -> None:
        if self._only_changed.isChecked():
            rows = {effect.now.number: self._row(effect) for effect in self._effects if self._has_changed(effect)}
        else:
            rows = self._outdated_rows | {effect.now.number: self._row(effect) for effect in self._effects}
        self._shown = sorted(number for number in rows if number <= self.project.night_count)
        self.grid.fill([rows[number] for number in self._shown])

    def _picked(self) -> None:
        if self.grid.row is not None:
            self.document.select_night(self._shown[self.grid.row] - 1)
