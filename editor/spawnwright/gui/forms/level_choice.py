"""The levels that an import can go into."""

from spawnwright.model.project import Project

LEVEL_TIP = "Use the level that you are viewing, or add a new level at the end."


def level_options(project: Project) -> list[tuple[str, bool]]:
    """Each with whether it is a new level."""
    in_view = project.level.label if len(project.game.levels) > 1 else "This level"
    return [(in_view, False), ("A new level", True)]
