"""The open project: its undo history, its file, and the selection that all pages share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from spawnwright.edits.siege.towers import with_first_tower
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.project import Project, nearest_view
from spawnwright.storage.project.project_file import SUFFIX

Change = Callable[[Project], Project]
Completion = Callable[[Project, Project], Project]
UNDO_STEPS = 2000


@dataclass(frozen=True)
class Snapshot:
    label: str
    project: Project
    made_in: tuple[str, str] = ("", "")
    """The ids of the level and mode that were in view before the edit."""


def _first_table(project: Project) -> str | None:
    """The main table, unless the project leaves all its spawning to named ones."""
    if not project.tables or any(span.weight for spans in roster_of(project).spans for span in spans):
        return None
    return project.tables[0].id


def _seen_at(project: Project, ids: tuple[str, str]) -> Project:
    """The project's game at this level and mode, as far as it has them."""
    return project if project.ids == ids else nearest_view(project.game, *ids)


class Document(QObject):
    """An edit is one undo step. A gesture, such as a drag or typing, previews many times and commits once."""

    changed = Signal()
    """The project, the selection, the history or the file's name is different."""
    editing_must_end = Signal()
    """Something else is about to change the project, so drags and open editors must end."""
    opened = Signal()
    switched = Signal()
    """Another level or mode is in view, so what was shown before is no earlier state of what is shown now."""
    stepped = Signal(object)
    """Undo, redo or the history has changed the project. Carries the project as it was."""
    refused = Signal(str)

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.owner: object = None
        """Whoever is in the middle of a gesture."""
        self._label = ""
        self._complete: Completion | None = None
        self.project = project
        self.open(project)

    def open(self, project: Project, path: Path | None = None, *, saved: bool = True) -> None:
        self.finish_editing()
        self.project = project
        self.committed = project
        """The project without the gesture in progress."""
        self.path = path
        self.history = [Snapshot("Open", project)]
        self.position = 0
        self._saved = project if saved else None
        self.selected: tuple[str, ...] = ()
        self.table = _first_table(project)
        """The id of the table in view; None is the main one."""
        self._night = 0
        self._player = 0
        self.opened.emit()
        self.changed.emit()

    @property
    def title(self) -> str:
        return self.path.name.removesuffix(SUFFIX) if self.path else "Untitled"

    @property
    def folder(self) -> Path | None:
        return self.path.parent if self.path else None

    @property
    def dirty(self) -> bool:
        if self.project is self._saved:
            return False
        return self._saved is None or self.project.is_whole_game or self.project.game is not self._saved.game

    def mark_saved(self, path: Path | None, project: Project | None) -> None:
        """Say which project the file holds; None if it holds none of ours."""
        self.path = path
        self._saved = project
        self.changed.emit()

    def rewrite(self, change: Change) -> None:
        """Change every step of the history alike, with no step of its own. `mark_saved` announces it."""
        self.history = [replace(step, project=change(step.project)) for step in self.history]
        self.committed = self.history[self.position].project.showing(*self.project.ids)
        self.project = self.committed

    def select_level(self, level: str | None, mode: str | None = None) -> None:
        """Show another part of the game. That is no edit. None is the level or mode in view."""
        self.finish_editing()
        ids = (level or self.project.level.id, mode or self.project.mode.id)
        if ids != self.project.ids:
            self.committed = _seen_at(self.history[self.position].project, ids)
            self._show(self.committed)

    def edit(self, label: str, change: Change) -> bool:
        """Make one undo step. A refused edit changes nothing, is announced, and returns False."""
        self.finish_editing()
        project, refusal = self._tried(change)
        self._record(label, project)
        self._show(project)
        return not refusal

    def preview(self, owner: object, label: str, change: Change, complete: Completion | None = None) -> str:
        """Show a change of the committed project in place of the last preview. Returns any refusal.

        `complete` makes the edit to commit, from the committed project and the one shown.
        """
        if self.owner is not owner:
            self.commit(self.owner)
        self.owner = owner
        self._label = label
        self._complete = complete
        project, refusal = self._tried(change)
        if project is not self.project:
            self._show(project)
        return refusal

    @property
    def whole(self) -> Project:
        """The project to check or keep: as shown, unless the preview has yet to reach the other levels."""
        is_partial = self.owner is not None and self._complete and self.project.other_levels
        return self.committed if is_partial else self.project

    def commit(self, owner: object) -> None:
        if owner is self.owner and owner is not None:
            self.owner = None
            project = self.project
            if self._complete and project is not self.committed:
                project = self._complete(self.committed, project)
            self._record(self._label, project)
            if project is self.project:
                self.changed.emit()
            else:
                self._show(project)

    def cancel(self, owner: object) -> None:
        if owner is self.owner and owner is not None:
            self.owner = None
            self._show(self.committed)

    def finish_editing(self) -> None:
        self.editing_must_end.emit()
        self.commit(self.owner)

    def undo(self) -> None:
        self.finish_editing()
        self.go_to(self.position - 1)

    def redo(self) -> None:
        self.finish_editing()
        self.go_to(self.position + 1)

    def take_back(self, step: Snapshot) -> None:
        """Undo a step so that it cannot be redone, unless the history has moved on from it."""
        self.finish_editing()
        if self.position and self.history[self.position] is step:
            self.history = self.history[: self.position]
            self.position -= 1
            self.committed = _seen_at(self.history[-1].project, step.made_in)
            self._show(self.committed)

    def go_to(self, position: int) -> None:
        self.finish_editing()
        before = self.project
        position = max(0, min(position, len(self.history) - 1))
        if position == self.position:
            return
        # The level shown is the one that the last step to be undone or redone had changed.
        reached = self.history[position].project
        self.committed = _seen_at(reached, self.history[position + 1].made_in) if position < self.position else reached
        self.position = position
        self._show(self.committed)
        self.stepped.emit(_seen_at(before, self.project.ids))

    def _tried(self, change: Change) -> tuple[Project, str]:
        try:
            project = with_first_tower(self.committed, change(self.committed))
            refusal = ""
        except SpawnwrightError as error:
            project = self.committed
            refusal = str(error)
        self.refused.emit(refusal)
        return project, refusal

    def _record(self, label: str, project: Project) -> None:
        if project is not self.committed:
            not_undone = self.history[: self.position + 1]
            self.history = [*not_undone[-UNDO_STEPS:], Snapshot(label, project, self.committed.ids)]
            self.position = len(self.history) - 1
            self.committed = project

    def _show(self, project: Project) -> None:
        old = self.project
        self.project = project
        if project.ids != old.ids:
            self.switched.emit()
        if project.archetypes is not old.archetypes and self.selected:
            self.selected = self._followed(old)
        if project.tables is not old.tables and self.table is not None:
            self.table = self._followed_table(old)
        self.changed.emit()

    def _followed_table(self, old: Project) -> str | None:
        """A renamed table stays in view, and a deleted one gives way to the main table."""
        ids = [table.id for table in self.project.tables]
        if self.table in ids:
            return self.table
        old_ids = [table.id for table in old.tables]
        if len(ids) == len(old_ids) and self.table in old_ids:
            return ids[old_ids.index(self.table)]
        return None

    def select_table(self, table_id: str | None) -> None:
        if table_id != self.table:
            self.finish_editing()
            self.table = table_id if any(table.id == table_id for table in self.project.tables) else None
            self.changed.emit()

    def _followed(self, old: Project) -> tuple[str, ...]:
        """The selection after a change: renamed archetypes stay in it and deleted ones leave."""
        known = roster_of(self.project).index
        now = self.project.archetypes
        if all(archetype_id in known for archetype_id in self.selected):
            return self.selected
        in_place = len(now) == len(old.archetypes)
        renamed = {before.id: after.id for before, after in zip(old.archetypes, now, strict=True)} if in_place else {}
        followed = (each if each in known else renamed.get(each) for each in self.selected)
        return tuple(dict.fromkeys(filter(None, followed)))

    def select(self, ids: Iterable[str]) -> None:
        known = roster_of(self.project).index
        selected = tuple(archetype_id for archetype_id in ids if archetype_id in known)
        if selected != self.selected:
            self.selected = selected
            self.changed.emit()

    @property
    def night(self) -> int | None:
        """The index of the night in view."""
        count = self.project.night_count
        return min(self._night, count - 1) if count else None

    def select_night(self, index: int) -> None:
        self.finish_editing()
        self._night = max(0, index)
        self.changed.emit()

    @property
    def player(self) -> int | None:
        """The index of the player in view."""
        return min(self._player, len(self.project.players) - 1) if self.project.players else None

    def select_player(self, index: int) -> None:
        self.finish_editing()
        self._player = max(0, index)
        self.changed.emit()
