"""A campaign that the designer plays. It is only what was built and when: the loop plays it again for all else."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.building_site import BuildingSite
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege, prepare
from spawnwright.engine.siege.recording import Recording, record_night
from spawnwright.engine.siege.records import Rows
from spawnwright.engine.siege.runs import play
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Build, Player


@dataclass(frozen=True)
class OwnRun:
    builds: tuple[Build, ...] = ()
    """Each `from_night` is the night before which it was done."""
    fought: int = 0
    """How many nights."""

    @property
    def player(self) -> Player:
        """Who does the same. No hand slips and the princess takes every shot, so only the rules' own rolls vary."""
        return Player(id="me", builds=self.builds)

    def before(self, number: int) -> "OwnRun":
        """The run as it was just before a night was started."""
        return OwnRun(tuple(entry for entry in self.builds if entry.from_night <= number), number - 1)


class Position:
    """Where a run stands in a project: the nights fought, and the site on which the next is prepared."""

    def __init__(self, project: Project, siege: Siege, earlier: Sequence[Build], results: Rows) -> None:
        self.project = project
        self.results = results
        """A RESULT for each night fought."""
        self.setback = ""
        """Why the project does not allow all of the run that was asked for."""
        self._siege = siege
        self._earlier = earlier
        self.site = self._new_site()

    @property
    def fought(self) -> int:
        return len(self.results)

    @property
    def run(self) -> OwnRun:
        return OwnRun(tuple(self.site.builds), self.fought)

    @property
    def tonight(self) -> list[Build]:
        """What has been done since the last night."""
        return self.site.builds[len(self._earlier) :]

    @property
    def lost(self) -> bool:
        return not self.results["won"].all()

    @property
    def over(self) -> bool:
        return self.lost or self.fought == self.project.night_count

    @property
    def hearts(self) -> int:
        """At the start of the next night, or at the end of the run."""
        rules = self.project.siege
        if self.fought and (rules.hearts_carry or self.over):
            last = self.results[-1]
            return max(0, int(last["hearts_start"] - last["hearts_lost"]))
        return rules.hearts

    def _new_site(self) -> BuildingSite:
        gold = self.project.siege.starting_gold
        if self.fought:
            last = self.results[-1]
            earned = last["gold_kills"] + self._siege.setup.nights["bonus"][self.fought - 1]
            gold = float(last["gold_start"] - last["gold_spent"] + earned)
        return BuildingSite(self.project, self._siege, self._earlier, gold)

    def do_instead(self, entries: Sequence[Build]) -> None:
        """Replace what has been done since the last night, unless one of the entries is refused."""
        site = self._new_site()
        for entry in entries:
            site.carry_out(entry)
        self.site = site


def _first_astray(project: Project, run: OwnRun) -> int | None:
    """The first night whose builds name a kind that is gone or not for sale, which the loop would refuse."""
    named: dict[str, set[str | None]] = {
        "tower": {tower.id for tower in project.towers_here if not tower.upgrade_only},
        "upgrade": {None, *(tower.id for tower in project.towers_here)},
    }
    astray = (entry for entry in run.builds if entry.action in named and entry.tower not in named[entry.action])
    return next((entry.from_night for entry in astray), None)


def _as_far_as_it_holds(project: Project, run: OwnRun, progress: Progress) -> Position:
    """After the last night up to which every build was carried out on time, and no earlier night was lost."""
    fought = min(run.fought, project.night_count)
    if astray := _first_astray(project, run):
        fought = min(fought, astray - 1)
    builds = run.before(fought).builds
    siege = prepare(project, OwnRun(builds).player, max(1, fought))
    played = play(siege, np.array([DEFAULT_SEED], np.int64), progress)
    for entry, night in zip(builds, played.field.builds["night"].tolist(), strict=True):
        if night != entry.from_night:
            fought = min(fought, entry.from_night - 1)
    results = played.results[0, :fought]
    if lost := np.flatnonzero(~results["won"].astype(bool)).tolist():
        results = results[: lost[0] + 1]
    return Position(project, siege, run.before(len(results)).builds, results)


def position_of(project: Project, run: OwnRun, progress: Progress | None = None) -> Position:
    """Play a run again. If the project has changed, it stops at the first thing that cannot happen."""
    position = _as_far_as_it_holds(project, run, progress or Progress())
    number = position.fought + 1
    if position.over:
        if position.run != run:
            position.setback = f"The run ends with night {position.fought}."
        return position
    for entry in run.builds:
        if entry.from_night == number:
            try:
                position.site.carry_out(entry)
            except MalformedError as error:
                position.setback = (
                    f"Your move at {entry.tile} is no longer possible, so you are back at the start of night "
                    f"{number}. {error}"
                )
                break
    return position


def last_night_of(position: Position, progress: Progress | None = None) -> Recording:
    return record_night(position.project, position.run.player, position.fought, DEFAULT_SEED, progress)
