"""The outcome of every level in every mode for every player, measured one at a time from the level in view."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.outcomes import (
    Attempt,
    Outcome,
    Result,
    Shift,
    enemies_of,
    inputs_of,
    known_result,
    result_of,
    shift_between,
)
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.document import Document
from spawnwright.gui.worker import Worker
from spawnwright.model.game import Game
from spawnwright.model.project import view

Inputs = dict[tuple[str, str], list[object]]


@dataclass
class _Survey:
    """What is known of one version of the game."""

    game: Game
    baseline: Game
    """The last version that was looked at and that plays differently, if there is one."""
    attempts: list[Attempt] = field(default_factory=list)
    newcomers: dict[str, list[str]] = field(default_factory=dict)
    """By level, the ids of the enemies that no earlier level has."""
    results: dict[Attempt, Result] = field(default_factory=dict)
    earlier: dict[Attempt, Result | None] = field(default_factory=dict)
    """Of the baseline, for the attempts whose inputs differ from it. None is still to be measured."""


class _Job(NamedTuple):
    attempt: Attempt
    is_of_baseline: bool


def _inputs(game: Game, progress: Progress) -> Inputs:
    inputs: Inputs = {}
    for level in game.all_levels:
        progress.check()
        inputs |= {(level.id, mode.id): inputs_of(view(game, level.id, mode.id)) for mode in game.all_modes}
    return inputs


def _differing(now: Inputs, before: Inputs) -> set[tuple[str, str]]:
    return {ids for ids in now.keys() & before.keys() if now[ids] != before[ids]}


def _recall(game: Game, last: _Survey, progress: Progress) -> _Survey:
    """All that needs no play."""
    inputs = _inputs(game, progress)
    survey = _Survey(game, last.game)
    before = inputs if last.game is game else _inputs(last.game, progress)
    if not _differing(inputs, before) and last.baseline is not last.game:
        survey.baseline = last.baseline
        before = _inputs(last.baseline, progress)
    differing = _differing(inputs, before)
    earlier_players = {player.id for player in players_of(view(survey.baseline))}
    met: set[str] = set()
    for level in game.all_levels:
        project = view(game, level.id)
        enemies = enemies_of(project, inputs[project.ids], progress)
        survey.newcomers[level.id] = [enemy for enemy in enemies if enemy not in met]
        met.update(enemies)
        for mode in game.all_modes if level.night_count else ():
            survey.attempts += [Attempt(level.id, mode.id, player.id) for player in players_of(project)]
    for attempt in survey.attempts:
        ids = attempt.level, attempt.mode
        if result := known_result(attempt, inputs[ids]):
            survey.results[attempt] = result
        if ids in differing and attempt.player in earlier_players:
            survey.earlier[attempt] = known_result(attempt, before[ids])
    return survey


def _measure(game: Game, attempt: Attempt, progress: Progress) -> Result:
    return result_of(view(game, attempt.level, attempt.mode), attempt.player, progress)


class GameFigures(QObject):
    """It works only while it is wanted, and has not been stopped."""

    changed = Signal()

    def __init__(self, document: Document, worker: Worker) -> None:
        super().__init__()
        self._document = document
        self._recalling = worker.question(self._take_survey, self._take_result)
        self._playing = worker.question(self._take_result, self._take_result, plays=True)
        self._is_wanted = False
        self._job: _Job | None = None
        self._asked: Game | None = None
        self._forget()
        document.opened.connect(self._forget)
        document.changed.connect(self._go_on)

    def _forget(self) -> None:
        self._rest()
        game = self._document.project.game
        self._survey = _Survey(game, game)
        self._surveyed: Game | None = None
        self._latest: dict[Attempt, Result] = {}
        """Of any version."""
        self.is_stopped = False

    def _rest(self) -> None:
        self._job = None
        self._asked = None
        self._recalling.cancel()
        self._playing.cancel()

    @property
    def busy(self) -> bool:
        return self._job is not None or self._asked is not None

    @property
    def is_current(self) -> bool:
        return self._surveyed is self._document.committed.game

    @property
    def progress(self) -> tuple[int, int]:
        """How many measurements are done, and how many there are."""
        survey = self._survey
        done = len(survey.results) + sum(result is not None for result in survey.earlier.values())
        return done, len(survey.attempts) + len(survey.earlier)

    @property
    def compared_modes(self) -> set[str]:
        """Those in which some level plays differently from the last version that was looked at."""
        return {attempt.mode for attempt in self._survey.earlier}

    def want(self, is_wanted: bool) -> None:
        if is_wanted != self._is_wanted:
            self._is_wanted = is_wanted
            self._go_on()
            self.changed.emit()

    def set_stopped(self, is_stopped: bool) -> None:
        self.is_stopped = is_stopped
        self._go_on()
        self.changed.emit()

    def newcomers(self, level: str) -> list[str]:
        return self._survey.newcomers.get(level, [])

    def result(self, attempt: Attempt) -> Result | None:
        """It may be from before an edit."""
        return self._latest.get(attempt)

    def is_outdated(self, attempt: Attempt) -> bool:
        return not self.is_current or attempt not in self._survey.results

    def shift(self, attempt: Attempt) -> Shift | None:
        """None if nothing has changed for it, or that is not known yet."""
        before = self._survey.earlier.get(attempt)
        after = self._survey.results.get(attempt)
        if self.is_current and isinstance(before, Outcome) and isinstance(after, Outcome):
            return shift_between(before, after)
        return None

    def _next_job(self) -> _Job | None:
        """The level in view, and then for the player in view the levels nearest to it, and then the other players."""
        survey = self._survey
        project = self._document.project
        player = players_of(project)[self._document.player or 0].id
        positions = {level.id: index for index, level in enumerate(survey.game.all_levels)}
        here = positions.get(project.level.id, 0)

        def urgency(job: _Job) -> tuple[int, ...]:
            distance = abs(positions[job.attempt.level] - here)
            is_other_player = job.attempt.player != player
            return distance > 0, is_other_player, distance, job.attempt.mode != project.mode.id, job.is_of_baseline

        jobs = [_Job(attempt, False) for attempt in survey.attempts if attempt not in survey.results]
        jobs += [_Job(attempt, True) for attempt, result in survey.earlier.items() if result is None]
        return min(jobs, key=urgency, default=None)

    def _go_on(self) -> None:
        was_busy = self.busy
        if not self._is_wanted:
            self._rest()
        elif not self.is_current:
            game = self._document.committed.game
            if game is not self._asked:
                self._rest()
                self._asked = game
                self._recalling.ask(partial(_recall, game, self._survey))
        elif self.is_stopped or self._asked:  # an undo has brought back the game that is known
            self._rest()
        if self._is_wanted and self.is_current and not self.is_stopped and self._job is None:
            self._job = self._next_job()
            if self._job:
                game = self._survey.baseline if self._job.is_of_baseline else self._survey.game
                self._playing.ask(partial(_measure, game, self._job.attempt))
        if self.busy != was_busy:
            self.changed.emit()

    def _take_survey(self, survey: _Survey) -> None:
        self._survey = survey
        self._surveyed = survey.game
        self._asked = None
        self._latest = {each: self._latest[each] for each in survey.attempts if each in self._latest} | survey.results
        self._go_on()
        self.changed.emit()

    def _take_result(self, result: Result) -> None:
        job = self._job
        if job is None:  # the survey itself has failed
            self._document.refused.emit(str(result))
            return
        if job.is_of_baseline:
            self._survey.earlier[job.attempt] = result
        else:
            self._survey.results[job.attempt] = result
            self._latest[job.attempt] = result
        self._job = None
        self._go_on()
        self.changed.emit()
