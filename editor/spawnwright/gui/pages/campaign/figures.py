"""The page's figures: what each night is made of, and each player's measurement of the campaign."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.batch import NightFigures
from spawnwright.analysis.siege.makeup import Makeup, makeup_of
from spawnwright.analysis.siege.measurement import Measurement, what_is_played
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.measurements import Reading, Stage, Subject
from spawnwright.gui.panels.figure_cells import PROVISIONAL, state_text
from spawnwright.gui.workbench import Workbench


class Figures(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document = bench.document
        self._measurements = bench.measurements
        self._counting = bench.worker.question(self._take_makeup, self._fail)
        self._gives_way = False
        self._is_following = False
        self._forget()
        self._document.opened.connect(self._forget)
        self._document.switched.connect(self._forget)
        self._measurements.changed.connect(self._announce)

    def _forget(self) -> None:
        self._counting.cancel()
        self._counted: list[object] = []
        self.makeup = Makeup()
        self.makeup_outdated = False
        self._failure = ""

    def _announce(self) -> None:
        if self._is_following:
            self.changed.emit()

    @property
    def _subjects(self) -> list[Subject]:
        project = self._document.project
        return [Subject(player.id) for player in players_of(project)] if project.night_count else []

    @property
    def readings(self) -> dict[str, Reading]:
        """By player, of those who have any figures."""
        return {each.player: reading for each in self._subjects if (reading := self._measurements.reading(each))}

    @property
    def curves(self) -> dict[str, Measurement]:
        return {player: reading.measurement for player, reading in self.readings.items()}

    @property
    def outdated(self) -> set[str]:
        """The players whose curves are from before an edit."""
        return {player for player, reading in self.readings.items() if reading.is_outdated}

    @property
    def is_cut_short(self) -> bool:
        reach = self._measurements.reach
        return reach is not None and reach.is_cut_short

    def stop(self) -> None:
        self._is_following = False
        self._measurements.release(self)

    def give_way(self, gives_way: bool) -> None:
        """Final figures would take processor time from a fit, so they wait for the fit's end."""
        self._gives_way = gives_way
        if self._is_following:
            self.catch_up()
            self.changed.emit()

    def catch_up(self) -> None:
        self._is_following = True
        self._measurements.want(self, self._subjects, Stage.PROVISIONAL if self._gives_way else Stage.FINAL)
        played = what_is_played(self._document.project)
        if played != self._counted:
            self._counted = played
            self._failure = ""
            self.makeup_outdated = True
            self._counting.ask(partial(makeup_of, self._document.project))

    def settled_nights(self) -> list[list[NightFigures]]:
        """Each player's, once all have final figures of the project as it is; until then, none."""
        is_counted = not self.makeup_outdated and what_is_played(self._document.project) == self._counted
        if not is_counted or not all(map(self._measurements.is_final, self._subjects)):
            return []
        return [curve.batch.nights for curve in self.curves.values()]

    @property
    def status(self) -> str:
        if trouble := self._failure or next(filter(None, map(self._measurements.trouble, self._subjects)), ""):
            return trouble
        state = state_text([self._measurements.reading(subject) for subject in self._subjects])
        if state == PROVISIONAL:
            return "Dashed curves are provisional" + (", until the fit ends." if self._gives_way else ": measuring…")
        reach = self._measurements.reach
        return state or (reach.note if reach else "") or "Simulated players. Shading is the 95% interval."

    def _take_makeup(self, makeup: Makeup) -> None:
        self.makeup = makeup
        self.makeup_outdated = False
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._failure = message
        self.changed.emit()
