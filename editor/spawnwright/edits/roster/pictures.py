"""Keeping image files in reach when a project is saved in another folder."""

from collections.abc import Sequence
from pathlib import Path

from spawnwright.engine.pictures import icon_of_file, image_path, names_a_file
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower


class PictureMove:
    """Rewrites paths from one folder for another. Records that projects share stay shared."""

    def __init__(self, old: Path | None, new: Path) -> None:
        self._old = old
        self._new = new
        # By identity. The original is kept so that nothing else takes its id.
        self._records: dict[int, tuple[Archetype | Tower, Archetype | Tower]] = {}
        self._projects: dict[int, tuple[Project, Project]] = {}

    def __call__(self, project: Project) -> Project:
        if self._old == self._new:
            return project
        if id(project) not in self._projects:
            sections = {"archetypes": self._moved(project.archetypes), "towers": self._moved(project.towers)}
            changes = {name: records for name, records in sections.items() if records}
            self._projects[id(project)] = (project, project.changed(**changes) if changes else project)
        _, moved = self._projects[id(project)]
        return moved

    def _moved(self, records: Sequence[Archetype | Tower]) -> tuple[Archetype | Tower, ...]:
        """Empty if none of them has a file."""
        if not any(record.icon and names_a_file(record.icon) for record in records):
            return ()
        return tuple(map(self._record, records))

    def _record(self, record: Archetype | Tower) -> Archetype | Tower:
        if id(record) not in self._records:
            path = image_path(record.icon, self._old) if names_a_file(record.icon) else None
            self._records[id(record)] = (record, record.changed(icon=icon_of_file(path, self._new)) if path else record)
        _, moved = self._records[id(record)]
        return moved
