"""What every page is given: the document, the worker, the live figures and findings, and ways to reach other pages."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.problems.missed import missed_targets
from spawnwright.analysis.problems.pictures import picture_problems
from spawnwright.analysis.problems.problem import Problem
from spawnwright.analysis.problems.siege.played import played_problems
from spawnwright.analysis.targets import Verdict, judge_targets
from spawnwright.engine.pictures import names_a_file
from spawnwright.engine.progress import Progress
from spawnwright.gui import pictures
from spawnwright.gui.document import Document
from spawnwright.gui.game_figures import GameFigures
from spawnwright.gui.game_findings import Check, GameFindings
from spawnwright.gui.measurements import Measurements
from spawnwright.gui.worker import Worker
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import NightTarget

_CHECK_AFTER_MS = 250
"""Once the first figures of the page in view are mostly in, since they share the GIL."""
_PLAY_AFTER_MS = 250
"""So that someone who is typing starts no run."""


class Findings(QObject):
    """The problems and the targets' verdicts, each with the project that it was found in."""

    changed = Signal()

    def __init__(self, document: Document, worker: Worker, measurements: Measurements, figures: GameFigures) -> None:
        super().__init__()
        self._document = document
        self._worker = worker
        self._measurements = measurements
        self._figures = figures
        self._whole = GameFindings(document, worker)
        self._asked: Project | None = None
        self._folder: Path | None = None
        self.checked: Project | None = None
        self.judged: Project | None = None
        self.played: Project | None = None
        self.verdicts: list[Verdict] = []
        self._design: list[Problem] = []
        self.failure = ""
        """Why the project in view could not be checked to the end."""
        self._check = worker.question(self._take_problems, self._fail)
        self._judge = worker.question(self._take_verdicts, self._fail)
        self._play = worker.question(self._take_played, self._fail, plays=True)
        measurements.started.connect(self._give_way)
        measurements.rested.connect(self._ask_what_plays)
        figures.changed.connect(self._follow_figures)
        self._whole.answered.connect(self._go_on)
        self._whole.failed.connect(self._fail)
        document.changed.connect(self._ask)
        document.opened.connect(self._forget)
        self._ask()

    @property
    def problems(self) -> list[Problem]:
        return self._whole.problems

    @property
    def version(self) -> int:
        return self._whole.version

    @property
    def _is_view_complete(self) -> bool:
        return all(source is self._document.project for source in (self.checked, self.played, self.judged))

    @property
    def is_complete(self) -> bool:
        """Whether every check has answered for the game as it is now."""
        return self._is_view_complete and self._whole.is_complete

    @property
    def is_stopped(self) -> bool:
        """Whether all that is left is to play other levels and modes, which the designer has stopped."""
        return self._figures.is_stopped and self._is_view_complete

    def _fail(self, message: str) -> None:
        self.failure = message
        self._document.refused.emit(message)
        self.changed.emit()

    def is_current(self, problem: Problem) -> bool:
        return self._whole.is_current(problem)

    def _forget(self) -> None:
        self._play.cancel()
        self.played = None
        self._whole.forget()
        self._design = []
        self.verdicts = []
        self.checked = None
        self.judged = None
        self._asked = None

    def look_for_images_again(self) -> None:
        records: tuple[pictures.Pictured, ...] = (*self._document.project.archetypes, *self._document.project.towers)
        if any(names_a_file(each.icon) for each in records):
            self._asked = None
            self._ask()

    def _ask(self) -> None:
        project = self._document.project
        folder = self._document.folder
        if project is self._asked and folder == self._folder:
            return
        self._folder = folder
        if project is self.checked:  # the project is the same, but its files may not be
            self.checked = None
        self._asked = project
        self.failure = ""

        def check(progress: Progress) -> tuple[Project, list[Problem]]:
            return project, [*design_problems(project, progress), *picture_problems(project, folder)]

        self._play.cancel()
        self._judge.cancel()
        self._whole.rest()
        self._check.ask(check, _CHECK_AFTER_MS)
        if not self._judging_plays:
            self._judge.ask(lambda progress: (project, judge_targets(project, progress=progress)), _CHECK_AFTER_MS)
        self._ask_what_plays()
        self.changed.emit()

    @property
    def _judging_plays(self) -> bool:
        return any(isinstance(target, NightTarget) for target in self._document.project.targets)

    def _give_way(self) -> None:
        """The figures in view come first. Little is lost, since plans and measurements are remembered."""
        self._play.cancel()
        if self._judging_plays:
            self._judge.cancel()
        self._ask_elsewhere()

    @property
    def _are_figures_busy(self) -> bool:
        return self._measurements.busy or self._figures.busy

    def _follow_figures(self) -> None:
        if self._figures.busy:
            self._give_way()
        else:
            self._go_on()

    def _go_on(self) -> None:
        self._ask_what_plays()
        self.changed.emit()

    def _ask_elsewhere(self) -> None:
        """The other levels and modes wait for the one in view."""
        if self.checked is self._document.project is self._document.whole and not self.failure:
            is_free = self._is_view_complete and not self._are_figures_busy
            self._whole.go_on(may_play=is_free and not self._figures.is_stopped)

    def _ask_what_plays(self) -> None:
        """One at a time, since the targets and the problems rest on the same plans."""
        project = self._document.project
        known = self._design
        self._ask_elsewhere()
        if self._are_figures_busy or project is not self._asked or self.failure:
            return

        def judge(progress: Progress) -> tuple[Project, list[Verdict]]:
            self._worker.load_siege()
            return project, judge_targets(project, progress=progress)

        if self._judging_plays and self.judged is not project:
            if not self._judge.busy:
                self._judge.ask(judge, _PLAY_AFTER_MS)
        elif self.checked is project and self.played is not project and not self._play.busy:
            self._play.ask(lambda progress: (project, played_problems(project, known, progress)), _PLAY_AFTER_MS)

    def _take_problems(self, answer: tuple[Project, list[Problem]]) -> None:
        self.checked, self._design = answer
        self._whole.keep(Check.DESIGN, self._design)
        if not self.checked.night_count:
            self._take_played((self.checked, []))
        self._go_on()

    def _take_played(self, answer: tuple[Project, list[Problem]]) -> None:
        self.played, problems = answer
        self._whole.keep(Check.PLAY, problems)
        self._go_on()

    def _take_verdicts(self, answer: tuple[Project, list[Verdict]]) -> None:
        self.judged, self.verdicts = answer
        self._whole.keep(Check.TARGETS, missed_targets(self.judged, self.verdicts))
        self._go_on()


class Workbench(QObject):
    revealed = Signal(object)
    """A place that the window should go to."""
    replayed = Signal(object)
    """The seed, or None for the present one, with which the preview should play the night and player in view."""
    leak_wanted = Signal(object)
    """A Leak of the night and player in view, at which the preview should stand."""
    map_wanted = Signal()
    """The window should ask for a Tiled map to import."""
    status_message = Signal(str)
    status_warning = Signal(str)

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.document = Document(project)
        # Connected first, so that no page is refreshed with the pictures of another folder.
        self.document.changed.connect(self._find_pictures)
        self.worker = Worker()
        self.measurements = Measurements(self.document, self.worker)
        self.game_figures = GameFigures(self.document, self.worker)
        self.findings = Findings(self.document, self.worker, self.measurements, self.game_figures)
        self.is_page_wanted: Callable[[str], bool] = lambda name: False
        """Whether the game uses a page, or the designer has turned it on."""

    def go_to(self, place: Place, level: str | None = None, mode: str | None = None) -> None:
        """A place in another level or mode. None is the one in view."""
        self.document.select_level(level, mode)
        self.revealed.emit(place)

    def _find_pictures(self) -> None:
        pictures.look_in(self.document.folder)
