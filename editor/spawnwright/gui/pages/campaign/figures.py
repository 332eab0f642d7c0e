"""The page's figures, asked of the worker in stages: the make-up, then rough curves, then fine ones."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.batch import NightFigures
from spawnwright.analysis.siege.curve_stages import ROUGH_RUNS, Curve, Stage, measure, stages, what_is_played
from spawnwright.analysis.siege.makeup import Makeup, makeup_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.workbench import Workbench


class Figures(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document = bench.document
        self._counting = bench.worker.question(self._take_makeup, self._fail)
        self._playing = bench.worker.question(self._take_curve, self._fail, plays=True)
        self._project = bench.document.project
        self._gives_way = False
        self._forget()
        self._document.opened.connect(self._forget)

    def _forget(self) -> None:
        self.stop()
        self._played: list[object] = []
        self._waiting: list[Stage] = []
        self.makeup = Makeup()
        self.makeup_outdated = False
        self.curves: dict[str, Curve] = {}
        self.outdated: set[str] = set()
        """The players whose curves are from before an edit."""
        self.failure = ""

    def stop(self) -> None:
        if self._counting.busy or self._playing.busy or self._refining_waits:
            self._played = []
        self._counting.cancel()
        self._playing.cancel()

    def give_way(self, gives_way: bool) -> None:
        """Refining would take processor time from a fit, so it waits for the fit's end."""
        was_waiting = self._refining_waits
        self._gives_way = gives_way
        if self._refining_waits:
            self._playing.cancel()
            self.changed.emit()
        elif was_waiting and self._played:
            self._ask_next()

    @property
    def _refining_waits(self) -> bool:
        return self._gives_way and bool(self._waiting) and self._waiting[0].headroom_runs != ROUGH_RUNS

    def catch_up(self) -> None:
        project = self._document.project
        played = what_is_played(project)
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

    def settled_nights(self) -> list[list[NightFigures]]:
        """Each player's, once all have more than rough figures of the project as it is; until then, none."""
        project = self._document.project
        curves = [self.curves.get(player.id) for player in players_of(project)]
        settled = [curve.nights for curve in curves if curve and not curve.is_rough]
        if self.outdated or len(settled) < len(curves) or what_is_played(project) != self._played:
            return []
        return settled

    @property
    def status(self) -> str:
        if self.failure:
            return self.failure
        if self.makeup_outdated:
            return "Outdated: counting…" if self.curves else "Counting…"
        if self._refining_waits:
            return "Rough figures, until the fit ends."
        if self._waiting:
            stage = self._waiting[0]
            if stage.headroom_runs != ROUGH_RUNS:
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
        self._waiting = stages(players, makeup)
        if self._waiting:
            self._ask_next()
        else:
            self._fail(makeup.trouble)

    def _ask_next(self) -> None:
        if self._waiting and not self._refining_waits:
            self._playing.ask(partial(measure, self._project, self._waiting[0]))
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
