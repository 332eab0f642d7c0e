"""The lines of a project's towers, and what each kind costs in all."""

import heapq
from collections.abc import Sequence

from spawnwright.model.project import Project
from spawnwright.model.siege.tower_lines import InLine, lines_of
from spawnwright.model.siege.towers import Tower


def tower_lines(project: Project) -> dict[str, InLine]:
    return lines_of(project.towers)


def towers_to_be_had(project: Project) -> list[Tower]:
    """The kinds that a player can buy, or upgrade to, in this level."""
    prices = full_prices(project.towers_here)
    return [tower for tower in project.towers if tower.id in prices]


def full_prices(towers: Sequence[Tower]) -> dict[str, float]:
    """By id, the least gold that puts a first one on the board. A kind that no player can have is absent."""
    kinds = {tower.id: tower for tower in towers}
    prices: dict[str, float] = {}
    offers = sorted((tower.cost, tower.id) for tower in towers if not tower.upgrade_only)
    while offers:
        price, name = heapq.heappop(offers)
        if name not in prices:
            prices[name] = price
            for above in filter(None, map(kinds.get, kinds[name].upgrades)):
                heapq.heappush(offers, (price + above.cost, above.id))
    return prices
