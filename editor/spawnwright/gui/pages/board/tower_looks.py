"""How a kind of tower is shown on the board and beside it: in its line's colour and picture, with its level."""

from string import ascii_lowercase

from spawnwright.analysis.siege.upgrades import tower_lines
from spawnwright.engine.roster.arrays import remembered
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text, stat_text
from spawnwright.model.towers import Tower


def shown(project: Project, tower: Tower) -> Tower:
    step = remembered(project, tower_lines).get(tower.id)
    return step.shown if step else tower


def level_mark(project: Project, tower: Tower) -> str:
    """Its level from 2 on, and a letter for the branch that was last taken on the way to it."""
    lines = remembered(project, tower_lines)
    step = lines[tower.id]
    mark = str(step.level) if step.level > 1 else ""
    while step.below and len(step.below.upgrades) == 1:
        step = lines[step.below.id]
    if step.below is None:
        return mark
    branch = step.below.upgrades.index(step.tower.id)
    return mark + ascii_lowercase[branch : branch + 1]


def stats_text(tower: Tower) -> str:
    """What tells one kind from another, in a line."""
    every = f"{tower.cooldown:g} s" if tower.cooldown else "tick"
    parts = (
        f"damage {stat_text(tower.damage)} every {every}",
        f"range {counted(tower.range, 'tile')}",
        tower.shot != "instant" and tower.shot,
        tower.aim == "all" and "hits all in range",
        tower.splash and f"splash {number_text(tower.splash)}",
        tower.shot == "straight" and tower.pierce and f"pierces {tower.pierce}",
        tower.chain and f"chain {tower.chain}",
        tower.slows and f"slows to {tower.slow:.0%}",
        tower.poisons and f"poison {number_text(tower.poison)} hp/s",
        *(f"×{number_text(factor)} against {tag}" for tag, factor in tower.against.items()),
    )
    return ", ".join(part for part in parts if isinstance(part, str))
