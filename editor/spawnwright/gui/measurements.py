"""The one place where the window asks for simulated figures. What is in view comes first, and nothing twice."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from spawnwright.analysis.siege.edit_effect import NightChange, earlier_nights, earlier_players
from spawnwright.analysis.siege.measurement import Measurement, Reach, measure, provisional, reach_of, what_is_played
from spawnwright.analysis.siege.playing import Defences
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import NightTooLongError, find_player, players_of
from spawnwright.gui.document import Document
from spawnwright.gui.last_edit import LastEdit
from spawnwright.gui.worker import Worker
from spawnwright.model.project import Project

_VERSIONS_KEPT = 4


class Stage(IntEnum):
    PROVISIONAL = 1
    FINAL = 2
    COMPARED = 3
    """With the final figures from before the last edit."""


class Subject(NamedTuple):
    player: str
    night: int | None = None
    """Its number, or None for the campaign as far as it is measured."""


class Reading(NamedTuple):
    measurement: Measurement
    is_outdated: bool = False


@dataclass(eq=False)
class _Version:
    """What is known of the projects that play alike."""

    project: Project
    played: list[object]
    reach: Reach | None = None
    found: dict[Subject, Measurement] = field(default_factory=dict)
    troubles: dict[Subject, str] = field(default_factory=dict)

    def best(self, subject: Subject) -> Measurement | None:
        """A night's figures may be known from the whole campaign's."""
        own = self.found.get(subject)
        whole = self.found.get(Subject(subject.player))
        if whole and subject.night in whole.headroom and (own is None or whole.is_final):
            return whole
        return own

    def lacks(self, subject: Subject, stage: Stage) -> bool:
        known = self.best(subject)
        return subject not in self.troubles and (known is None or (stage >= Stage.FINAL and not known.is_final))


class _Job(NamedTuple):
    version: _Version
    subject: Subject
    stage: Stage


class _Answer(NamedTuple):
    measurement: Measurement | None
    reach: Reach | None
    trouble: str = ""


def _work(job: _Job, defences: list[Defences], to_the_end: bool, progress: Progress) -> _Answer:
    project = job.version.project
    player = find_player(project, job.subject.player)

    def play(nights: Sequence[int]) -> Measurement:
        if job.stage >= Stage.FINAL:
            return measure(project, player, nights, progress=progress)
        earlier = next((each for each in defences if each.last_night >= nights[-1]), None)
        return provisional(project, player, nights, earlier, progress=progress)

    if job.subject.night:
        return _Answer(play([job.subject.night]), None)
    reach = job.version.reach or reach_of(project, progress, to_the_end=to_the_end)
    nights = reach.nights
    trouble = reach.fault
    while nights:
        try:
            return _Answer(play(nights), reach)
        except NightTooLongError as error:
            nights = range(1, min(error.number, nights[-1]))
            trouble = str(error)
            reach = Reach(len(nights), trouble)
    return _Answer(None, reach, trouble)


class Measurements(QObject):
    """A panel says what it `want`s while it is in view, and reads the figures whenever they have `changed`."""

    changed = Signal()
    started = Signal()
    rested = Signal()

    def __init__(self, document: Document, worker: Worker) -> None:
        super().__init__()
        self._document = document
        self._last_edit = LastEdit(document, self)
        self._question = worker.question(self._take, self._fail, plays=True)
        self._wanted: dict[QObject, tuple[Sequence[Subject], Stage]] = {}
        self._job: _Job | None = None
        self._forget()
        document.opened.connect(self._open)
        document.switched.connect(self._forget_outdated)
        document.changed.connect(self._go_on)

    def _forget(self) -> None:
        self._versions: deque[_Version] = deque(maxlen=_VERSIONS_KEPT)
        self._latest: dict[Subject, Measurement] = {}
        """Of any version. One night is kept for each player."""
        self._defences: dict[str, list[Defences]] = {}
        self._moves: tuple[Project, Project, dict[str, str], dict[int, int]] | None = None
        self._to_the_end = False

    def _forget_outdated(self) -> None:
        """Another level's figures and defences are no stand-in for this one's."""
        self._latest = {}
        self._defences = {}

    def _open(self) -> None:
        self._forget()
        self._go_on()
        self.changed.emit()

    def _version(self, project: Project) -> _Version:
        version = next((each for each in self._versions if each.project is project), None)
        if version is None:
            played = what_is_played(project)
            version = next((each for each in self._versions if each.played == played), _Version(project, played))
            version.project = project
        if version in self._versions:
            self._versions.remove(version)
        self._versions.append(version)
        return version

    @property
    def _now(self) -> _Version:
        return self._version(self._document.project)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def reach(self) -> Reach | None:
        """None until the campaign has been measured."""
        return self._now.reach

    def want(self, asker: QObject, subjects: Sequence[Subject], stage: Stage = Stage.FINAL) -> None:
        """In place of what the same asker wanted before."""
        self._wanted[asker] = (subjects, stage)
        self._go_on()

    def release(self, asker: QObject) -> None:
        if self._wanted.pop(asker, None):
            self._go_on()

    def go_to_the_end(self) -> None:
        """Measure all of a long campaign, until another project is opened."""
        self._to_the_end = True
        for version in self._versions:
            if version.reach and version.reach.is_cut_short:
                version.reach = None
                version.found = {subject: found for subject, found in version.found.items() if subject.night}
        self._job = None
        self._go_on()
        self.changed.emit()

    def reading(self, subject: Subject) -> Reading | None:
        """The best figures that there are, which may be from before an edit."""
        if found := self._now.best(subject):
            return Reading(found)
        if not self.trouble(subject):
            for found in (self._latest.get(subject), self._latest.get(Subject(subject.player))):
                if found and (subject.night is None or subject.night in found.headroom):
                    return Reading(found, is_outdated=True)
        return None

    def trouble(self, subject: Subject) -> str:
        return self._now.troubles.get(subject, "")

    def is_final(self, subject: Subject) -> bool:
        found = self._now.best(subject)
        return found is not None and found.is_final

    def _before(self, subject: Subject) -> tuple[_Version, Subject] | None:
        """The same player and night before the last edit, whatever their name and number were."""
        before = self._last_edit.before
        now = self._document.project
        if before is None or not before.night_count:
            return None
        if self._moves is None or self._moves[0] is not before or self._moves[1] is not now:
            names = {name: player.id for name, player in earlier_players(before, now).items()}
            self._moves = (before, now, names, earlier_nights(before, now))
        _, _, names, numbers = self._moves
        if subject.player not in names or (subject.night and subject.night not in numbers):
            return None
        return self._version(before), Subject(names[subject.player], numbers[subject.night] if subject.night else None)

    def change(self, player: str, number: int) -> NightChange | None:
        """What the last edit did to a night, if both sides are known."""
        subject = Subject(player, number)
        later = self._now.best(subject)
        if later is None or not (before := self._before(subject)):
            return None
        version, was = before
        earlier = version.best(was)
        change = NightChange(earlier, was.night, later, number) if earlier and was.night else None
        return change if change and change.can_be_told else None

    def _jobs(self) -> Iterator[_Job]:
        """The most urgent first: stage by stage, a night before a campaign, and the player in view before the rest."""
        project = self._document.project
        if not self._wanted or not project.night_count:
            return
        names = [player.id for player in players_of(project)]
        in_view = names[min(self._document.player or 0, len(names) - 1)]
        wanted = [
            (subject, stage)
            for subjects, stage in self._wanted.values()
            for subject in subjects
            if subject.player in names and (subject.night or 0) <= project.night_count
        ]
        wanted.sort(key=lambda each: (each[0].night is None, each[0].player != in_view))
        for stage in Stage:
            for subject in (subject for subject, last_stage in wanted if last_stage >= stage):
                aim = self._before(subject) if stage is Stage.COMPARED else (self._now, subject)
                if aim and aim[0].lacks(aim[1], stage):
                    yield _Job(*aim, stage)

    def _go_on(self) -> None:
        job = next(self._jobs(), None)
        if job == self._job:
            return
        self._job = job
        if job is None:
            self._question.cancel()
            self.rested.emit()
        else:
            self._question.ask(partial(_work, job, self._defences.get(job.subject.player, []), self._to_the_end))
            self.started.emit()

    def _remember(self, subject: Subject, found: Measurement) -> None:
        if subject.night:
            self._latest = {
                old: each for old, each in self._latest.items() if old.player != subject.player or not old.night
            }
        self._latest[subject] = found
        if found.is_final and (defences := found.batch.defences):
            longer = [each for each in self._defences.get(subject.player, []) if each.last_night > defences.last_night]
            self._defences[subject.player] = [defences, *longer[-1:]]

    def _take(self, answer: _Answer) -> None:
        assert self._job is not None
        version, subject, stage = self._job
        version.reach = answer.reach or version.reach
        if answer.measurement is None:
            version.troubles[subject] = answer.trouble
        else:
            version.found[subject] = answer.measurement
            if stage is not Stage.COMPARED:
                self._remember(subject, answer.measurement)
        self._go_on()
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._take(_Answer(None, None, message))
