"""The chains that upgrades make of the kinds of tower, and what each kind costs in all."""

from dataclasses import dataclass
from functools import cached_property

from spawnwright.model.project import Project
from spawnwright.model.towers import Tower


def chain_from(project: Project, tower: Tower) -> list[Tower]:
    """A kind and all that it can become, in order. It stops at a missing kind, and before a repeat."""
    remaining = {kind.id: kind for kind in project.towers if kind.id != tower.id}
    chain = [tower]
    while following := remaining.pop(next(iter(chain[-1].upgrades), ""), None):
        chain.append(following)
    return chain


def upgrade_chains(project: Project) -> list[list[Tower]]:
    """One for each kind that is for sale and has an upgrade."""
    chains = [chain_from(project, tower) for tower in project.towers if not tower.upgrade_only]
    return [chain for chain in chains if len(chain) > 1]


def full_prices(project: Project) -> dict[str, float]:
    """By id, the least gold that puts a first one on the board. A kind that no player can have is absent."""
    prices: dict[str, float] = {}
    for bought in project.towers:
        if bought.upgrade_only:
            continue
        spent = 0.0
        for tower in chain_from(project, bought):
            spent += tower.cost
            prices[tower.id] = min(spent, prices.get(tower.id, spent))
    return prices


@dataclass(frozen=True)
class InLine:
    """Where a kind stands in its line: a kind that is bought, and all that it can become."""

    tower: Tower
    first: Tower
    level: int
    """From 1."""
    below: Tower | None
    """The kind that is upgraded to it."""

    @property
    def colour(self) -> str:
        return self.tower.colour or self.first.shown_colour

    @cached_property
    def shown(self) -> Tower:
        """The kind as it is drawn: with its line's colour and picture, where it has none of its own."""
        return self.tower.changed(colour=self.colour, icon=self.tower.icon or self.first.icon)


def tower_lines(project: Project) -> dict[str, InLine]:
    """By id, for every kind: line after line, each kind followed by its branches.

    A kind that is for sale starts a line of its own. One that several lead to belongs to the first of them.
    """
    kinds = {tower.id: tower for tower in project.towers}
    led_to = {upgrade for tower in project.towers for upgrade in tower.upgrades}
    lines: dict[str, InLine] = {}
    # What is left after the true starts is in a cycle.
    starts = [tower for tower in project.towers if not tower.upgrade_only or tower.id not in led_to]
    for first in (*starts, *project.towers):
        waiting = [InLine(first, first, 1, None)]
        while waiting:
            step = waiting.pop()
            if lines.setdefault(step.tower.id, step) is step:
                above = [kinds[name] for name in reversed(step.tower.upgrades) if name in kinds]
                waiting += [InLine(each, first, step.level + 1, step.tower) for each in above if each.upgrade_only]
    return lines
