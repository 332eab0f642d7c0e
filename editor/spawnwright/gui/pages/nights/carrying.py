"""Taking the composer's selected steps, or its current group, somewhere else."""

from spawnwright.edits.nights.groups import groups_of_night, insert_group, send_group, send_steps
from spawnwright.edits.nights.steps import outermost
from spawnwright.edits.records import move
from spawnwright.gui.pages.nights.commands import StepCommands
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Group, Spawn
from spawnwright.model.text import counted


class Carrier:
    def __init__(self, bench: Workbench, commands: StepCommands) -> None:
        self._bench = bench
        self._document = bench.document
        self._commands = commands

    @property
    def only_copies(self) -> bool:
        """A rule is copied to a night, since moving it would empty every other night that it joins."""
        return self._commands.on_rules

    def reaches(self, night: int, *, copy: bool) -> bool:
        return 0 <= night < self._document.project.night_count and (copy or night != self._document.night)

    def steps_to(self, night: int, *, copy: bool) -> bool:
        places = outermost(self._commands.selected)
        if not places:
            return False
        what = f"{counted(len(places), 'step')} to night {night + 1}"
        label = f"{'Copy' if copy else 'Move'} {what}"
        if not self._document.edit(label, lambda project: send_steps(project, places, night, copy=copy)):
            return False
        if not copy:
            self._commands.select([])
        self._announce(what, copy=copy)
        return True

    def steps_to_neighbour(self, by: int) -> None:
        """The view goes along, so that the same keys carry the steps further."""
        night = (self._document.night or 0) + by
        count = len(outermost(self._commands.selected))
        if self.only_copies:
            self._document.refused.emit("A rule's steps are on many nights. Copy them, and paste them into one.")
        elif self.reaches(night, copy=False) and self.steps_to(night, copy=False):
            self._document.select_night(night)
            groups = self._commands.groups()
            last = (*groups_of_night(night), len(groups) - 1, "steps")
            end = len(groups[-1].steps)
            self._commands.select([(*last, index) for index in range(end - count, end)])

    def group_to(self, night: int, *, copy: bool) -> None:
        place = (*self._commands.owner, self._commands.group)
        what = f"{self._commands.noun} {self._commands.group + 1} to night {night + 1}"
        label = f"{'Copy' if copy else 'Move'} {what}"
        if self._document.edit(label, lambda project: send_group(project, place, night, copy=copy)):
            self._commands.select([])
            self._announce(what, copy=copy)

    def group_before(self, position: int, *, copy: bool) -> None:
        """Among the groups being composed."""
        owner = self._commands.owner
        old = self._commands.group
        group = self._commands.groups()[old]
        noun = self._commands.noun
        new = position - 1 if position > old and not copy else position
        if copy:
            done = self._document.edit(f"Copy {noun}", lambda project: insert_group(project, owner, new, group))
        else:
            done = new != old and self._document.edit(f"Move {noun}", lambda project: move(project, owner, old, new))
        if done:
            self._commands.group = new
            self._commands.select([])

    def archetype_to_time(self, archetype_id: str, start: float) -> None:
        """As a group of its own in the night in view."""
        night = self._document.night or 0
        owner = groups_of_night(night)
        group = Group(delay=1, start=start, steps=(Spawn(spawn=archetype_id, count=1),))
        label = f"Add {archetype_id} to night {night + 1}"
        if self._document.edit(label, lambda project: insert_group(project, owner, None, group)):
            self._bench.revealed.emit((*owner, len(self._document.project.at(owner)) - 1, "steps", 0))

    def _announce(self, what: str, *, copy: bool) -> None:
        kept = " The rule stays as it is." if self.only_copies else ""
        self._bench.status_message.emit(f"{'Copied' if copy else 'Moved'} {what}.{kept}")
