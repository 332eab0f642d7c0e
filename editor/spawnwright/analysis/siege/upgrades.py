"""The lines of a project's towers, and what each kind costs in all."""

import heapq

from spawnwright.model.project import Project
from spawnwright.model.tower_lines import InLine, lines_of


def tower_lines(project: Project) -> dict[str, InLine]:
    return lines_of(project.towers)


def full_prices(project: Project) -> dict[str, float]:
    """By id, the least gold that puts a first one on the board. A kind that no player can have is absent."""
    kinds = {tower.id: tower for tower in project.towers}
    prices: dict[str, float] = {}
    offers = sorted((tower.cost, tower.id) for tower in project.towers if not tower.upgrade_only)
    while offers:
        price, name = heapq.heappop(offers)
        if name not in prices:
            prices[name] = price
            for above in filter(None, map(kinds.get, kinds[name].upgrades)):
                heapq.heappush(offers, (price + above.cost, above.id))
    return prices
