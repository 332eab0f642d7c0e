"""The choices with which each file was imported. The project keeps them by the file's name, which teammates share."""

from pathlib import Path
from typing import Any

from spawnwright.model.imports import ImportChoices
from spawnwright.model.names import composed
from spawnwright.model.project import Project


def recalled_text(flags: str) -> str:
    return f"Used the choices from this file's last import: {flags}. To forget them, add --guess-again."


def recall(project: Project, path: Path) -> list[ImportChoices]:
    """One for each sheet."""
    return [each for each in project.imports if each.file == composed(path.name)]


def remember(project: Project, path: Path, **choices: Any) -> Project:
    """In place of the earlier choices for that sheet. An import that needed none leaves no record."""
    made = {name: value for name, value in choices.items() if value}
    new = ImportChoices.from_data({"file": composed(path.name)} | made)
    by_sheet = {(each.file, each.sheet): each for each in project.imports} | {(new.file, new.sheet): new}
    return project.changed(imports=tuple(each for each in by_sheet.values() if made or each is not new))
