"""How a kind of tower is shown on the board and beside it: in its line's colour and picture, with its level."""

from spawnwright.analysis.siege.upgrades import tower_lines
from spawnwright.engine.roster.arrays import remembered
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import counted, stat_text


def shown(project: Project, tower: Tower) -> Tower:
    step = remembered(project, tower_lines).get(tower.id)
    return step.shown if step else tower


def level_mark(project: Project, tower: Tower) -> str:
    return remembered(project, tower_lines)[tower.id].mark


def stats_text(tower: Tower) -> str:
    """What tells one kind from another, in a line."""
    every = f"{tower.cooldown:g} s" if tower.cooldown else "tick"
    plain = [f"damage {stat_text(tower.damage)} every {every}", f"range {counted(tower.range, 'tile')}"]
    return ", ".join(plain + tower.specials)
