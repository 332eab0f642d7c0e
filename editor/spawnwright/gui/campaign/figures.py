"""The page's figures, asked of the worker in stages: the make-up, then rough curves, then fine ones."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.batch import DEFAULT_RUNS, NightFigures, simulate, wilson_interval
from spawnwright.analysis.headroom import HEADROOM_RUNS, Headroom, headroom_curve
from spawnwright.analysis.makeup import Makeup, makeup_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.setup import players_of
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

_ROUGH_RUNS = 6
"""The fewest whose range is a 95% interval of the median."""
_FIRST_STRETCHES = (30, 100, 300)
_ENEMIES_IN_A_BATCH = 1_000_000
_NOT_PLAYED = {"name", "notes", "targets", "tuning", "nights"}


@dataclass(frozen=True)
class Curve:
    """One player's figures, from night 1 as far as they have been played."""

    headroom: list[Headroom]
    nights: list[NightFigures]
    finish_rate: float
    runs: int
    """Those behind `nights` and `finish_rate`."""

    @property
    def is_rough(self) -> bool:
        return self.runs <= _ROUGH_RUNS

    @property
    def finish_interval(self) -> tuple[float, float]:
        return wilson_interval(round(self.finish_rate * self.runs), self.runs)


class _Stage(NamedTuple):
    player: Player
    last_night: int
    headroom_runs: int | None
    batch_runs: int


def _stages(players: list[Player], makeup: Makeup) -> list[_Stage]:
    last = makeup.playable
    if not last:
        return []
    stretches = [*(stretch for stretch in _FIRST_STRETCHES if 2 * stretch <= last), last]
    heads = sum(night.heads for night in makeup.nights[:last])
    runs = max(HEADROOM_RUNS, min(DEFAULT_RUNS, _ENEMIES_IN_A_BATCH // max(heads, 10 * last)))
    rough = [_Stage(player, stretch, _ROUGH_RUNS, _ROUGH_RUNS) for stretch in stretches for player in players]
    # The last stage's first runs are those of the one before, and are remembered.
    fair = [_Stage(player, last, HEADROOM_RUNS, HEADROOM_RUNS) for player in players]
    return rough + fair + [_Stage(player, last, None, runs) for player in players]


def _measure(project: Project, stage: _Stage, progress: Progress) -> Curve:
    numbers = range(1, stage.last_night + 1)
    headroom = headroom_curve(project, stage.player, nights=numbers, runs=stage.headroom_runs, progress=progress)
    batch = simulate(project, stage.player, last_night=stage.last_night, runs=stage.batch_runs, progress=progress)
    return Curve(headroom, batch.nights, batch.finish_rate, stage.batch_runs)


def _what_is_played(project: Project) -> list[object]:
    """Drawing targets, and naming or locking nights, leave the figures standing."""
    nights = map(project.night, range(1, project.night_count + 1))
    return [
        *(getattr(project, name) for name in Project.model_fields if name not in _NOT_PLAYED),
        *((night.groups, night.bonus, night.hp_factor, night.skip_rules) for night in nights),
    ]


class Figures(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document = bench.document
        self._counting = bench.worker.question(self._take_makeup, self._fail)
        self._playing = bench.worker.question(self._take_curve, self._fail, plays=True)
        self._project = bench.document.project
        self._forget()
        self._document.opened.connect(self._forget)

    def _forget(self) -> None:
        self.stop()
        self._played: list[object] = []
        self._waiting: list[_Stage] = []
        self.makeup = Makeup()
        self.makeup_outdated = False
        self.curves: dict[str, Curve] = {}
        self.outdated: set[str] = set()
        """The players whose curves are from before an edit."""
        self.failure = ""

    def stop(self) -> None:
        if self._counting.busy or self._playing.busy:
            self._played = []
        self._counting.cancel()
        self._playing.cancel()

    def catch_up(self) -> None:
        project = self._document.project
        played = _what_is_played(project)
        if played == self._played:
            return
        self.stop()
        self._played = played
        self._project = project
        self._waiting = []
        self.failure = ""
        self.curves = {player.id: self.curves[player.id] for player in players_of(project) if player.id in self.curves}
        self.outdated = set(self.curves)
        self.makeup_outdated = True
        self._counting.ask(partial(makeup_of, project))

    @property
    def status(self) -> str:
        if self.failure:
            return self.failure
        if self.makeup_outdated:
            return "Outdated: counting…" if self.curves else "Counting…"
        if self._waiting:
            stage = self._waiting[0]
            if stage.headroom_runs != _ROUGH_RUNS:
                return f"Refining the figures of {stage.player.id}…"
            state = "Outdated" if self.outdated else "First figures"
            return f"{state}: playing {stage.player.id} to night {stage.last_night:,}…"
        if self.makeup.trouble:
            return f"Played as far as night {self.makeup.playable:,}. {self.makeup.trouble}"
        return "Simulated players. Shading is the 95% interval." if self.curves else ""

    def _take_makeup(self, makeup: Makeup) -> None:
        self.makeup = makeup
        self.makeup_outdated = False
        players = list(players_of(self._project))
        players.insert(0, players.pop(self._document.player or 0))
        self._waiting = _stages(players, makeup)
        if self._waiting:
            self._ask_next()
        else:
            self._fail(makeup.trouble)

    def _ask_next(self) -> None:
        if self._waiting:
            self._playing.ask(partial(_measure, self._project, self._waiting[0]))
        self.changed.emit()

    def _take_curve(self, curve: Curve) -> None:
        player = self._waiting.pop(0).player
        self.curves[player.id] = curve
        self.outdated.discard(player.id)
        self._ask_next()

    def _fail(self, message: str) -> None:
        self.failure = message
        self._waiting = []
        self.curves = {player: curve for player, curve in self.curves.items() if player not in self.outdated}
        self.outdated = set()
        self.changed.emit()
