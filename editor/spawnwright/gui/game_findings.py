"""The problems of every level and mode. They are found while the window rests, and kept until an edit matters."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.problems import design_problems, outcome_to_compare
from spawnwright.analysis.problems.gathering import gathered
from spawnwright.analysis.problems.levels import out_of_order
from spawnwright.analysis.problems.missed import find_missed_targets
from spawnwright.analysis.problems.problem import Problem
from spawnwright.analysis.problems.siege.played import played_problems
from spawnwright.analysis.siege.outcomes import Outcome
from spawnwright.engine.progress import Progress
from spawnwright.gui.document import Document
from spawnwright.gui.worker import Worker
from spawnwright.model.game import Game, Shared
from spawnwright.model.project import Project, Same, view

_NOT_CHECKED = {"name", "notes", "export_on_save", "tuning"}
Ids = tuple[str, str]
Stamp = tuple[object, ...]
"""All that a level's problems in one mode rest on."""


class Check(Enum):
    DESIGN = auto()
    PLAY = auto()
    TARGETS = auto()
    OUTCOME = auto()


class _Found(NamedTuple):
    stamp: Stamp
    problems: list[Problem]
    outcome: Outcome | None = None


class _Job(NamedTuple):
    ids: Ids
    check: Check
    stamp: Stamp


def _work(game: Game, job: _Job, known: list[Problem], progress: Progress) -> _Found:
    project = view(game, *job.ids)
    match job.check:
        case Check.DESIGN:
            return _Found(job.stamp, design_problems(project, progress, with_shared=False))
        case Check.PLAY:
            return _Found(job.stamp, played_problems(project, known, progress))
        case Check.TARGETS:
            return _Found(job.stamp, find_missed_targets(project, progress, with_shared=False))
        case Check.OUTCOME:
            return _Found(job.stamp, [], outcome_to_compare(project, known, progress))


def _identity(problem: Problem) -> tuple[object, ...]:
    """It stays the same when the problem is gathered."""
    return problem.code, problem.level, problem.place, problem.message


class GameFindings(QObject):
    """It is given what is found in the level in view, and looks at the others when it is told to `go_on`."""

    answered = Signal()
    failed = Signal(str)

    def __init__(self, document: Document, worker: Worker) -> None:
        super().__init__()
        self._document = document
        self._check = worker.question(self._take, self.failed.emit)
        self._play = worker.question(self._take, self.failed.emit, plays=True)
        self._job: _Job | None = None
        self._stamped: Project | None = None
        self._stamps: dict[Ids, Stamp] = {}
        self._shared_fields: list[object] = []
        self._shared_stamp = object()
        self._outdated: set[tuple[object, ...]] | None = None
        self._found: dict[tuple[Ids, Check], _Found] = {}
        self._shared: dict[Check, tuple[Project, list[Problem]]] = {}
        self.version = 0
        """Rises whenever the problems are different."""

    def forget(self) -> None:
        self.rest()
        self._found = {}
        self._shared = {}
        self._note_change()

    def _note_change(self) -> None:
        self.version += 1
        self._outdated = None

    def _stamps_now(self) -> dict[Ids, Stamp]:
        project = self._document.project
        if project is self._stamped:
            return self._stamps
        self._stamped = project
        self._outdated = None
        if project.is_whole_game:
            self._stamps = {project.ids: (Same(project),)}
            return self._stamps
        game = project.game
        fields = [getattr(game, name) for name in Shared.model_fields if name not in _NOT_CHECKED]
        fields += [game.all_modes[0].id, len(game.levels) > 1]
        if fields != self._shared_fields:
            self._shared_stamp = object()
        self._shared_fields = fields
        self._stamps = {
            (level.id, mode.id): (self._shared_stamp, index, level, mode)
            for index, level in enumerate(game.all_levels)
            for mode in game.all_modes
        }
        return self._stamps

    def keep(self, check: Check, problems: list[Problem]) -> None:
        """Those of the project in view, with the ones that all levels share."""
        project = self._document.project
        self._shared[check] = project, [problem for problem in problems if problem.level is None]
        own = problems if project.is_whole_game else [problem for problem in problems if problem.level is not None]
        self._found[project.ids, check] = _Found(self._stamps_now()[project.ids], own)
        self._note_change()

    def _problems_of(self, ids: Ids, *checks: Check) -> list[Problem]:
        return [problem for check in checks if (found := self._found.get((ids, check))) for problem in found.problems]

    @property
    def problems(self) -> list[Problem]:
        project = self._document.project
        if project.is_whole_game:
            return self._problems_of(project.ids, *Check)
        stamps = self._stamps_now()
        found = {ids: self._problems_of(ids, *Check) for ids in stamps if (ids, Check.DESIGN) in self._found}
        shared = [problem for _, problems in self._shared.values() for problem in problems]
        found[project.ids] = shared + found.get(project.ids, [])
        outcomes = {
            ids: each.outcome
            for (ids, _), each in self._found.items()
            if each.outcome and each.stamp == stamps.get(ids)
        }
        return gathered(project.game, found) + out_of_order(project, outcomes)

    def is_current(self, problem: Problem) -> bool:
        """False if an edit may have mended it, or moved its place."""
        stamps = self._stamps_now()
        if self._outdated is None:
            lists = [each.problems for (ids, _), each in self._found.items() if each.stamp != stamps.get(ids)]
            lists += [problems for source, problems in self._shared.values() if source is not self._document.project]
            self._outdated = {_identity(each) for problems in lists for each in problems}
        return _identity(problem) not in self._outdated

    def _jobs(self, *checks: Check) -> Iterator[_Job]:
        if self._document.project.is_whole_game:
            return
        for ids, stamp in self._stamps_now().items():
            for check in checks:
                found = self._found.get((ids, check))
                if found is None or found.stamp != stamp:
                    yield _Job(ids, check, stamp)

    @property
    def is_complete(self) -> bool:
        return next(self._jobs(*Check), None) is None

    def rest(self) -> None:
        self._job = None
        self._check.cancel()
        self._play.cancel()

    def go_on(self, *, may_play: bool) -> None:
        """One check at a time, and none that plays before all the others are done."""
        job = next(self._jobs(Check.DESIGN), None)
        if job is None and may_play:
            job = next(self._jobs(Check.PLAY, Check.TARGETS, Check.OUTCOME), None)
        if job == self._job:
            return
        self.rest()
        self._job = job
        if job:
            _, shared = self._shared[Check.DESIGN]
            known = shared + self._problems_of(job.ids, Check.DESIGN)
            game = self._document.project.game
            plays = job.check is not Check.DESIGN and game.level(job.ids[0]).night_count
            (self._play if plays else self._check).ask(partial(_work, game, job, known))

    def _take(self, found: _Found) -> None:
        assert self._job is not None
        key = self._job.ids, self._job.check
        before = self._found.get(key)
        self._found[key] = found
        self._job = None
        if found.problems or found.outcome or (before and before.problems):
            self._note_change()
        self.answered.emit()
