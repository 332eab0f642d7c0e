"""The chains that upgrades make of the kinds of tower, and what each kind costs in all."""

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
