"""The tables of a run that the designer plays: the shop, the night to come and the nights fought."""

from collections import Counter
from dataclasses import dataclass

from spawnwright.analysis.siege.building_site import BuildingSite
from spawnwright.analysis.siege.own_run import Position
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell, archetype_cell
from spawnwright.gui.pages.board.tower_looks import stats_text
from spawnwright.gui.pictures import picture
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN
from spawnwright.model.siege.rules import Action, Build
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import number_text

Row = list[Cell | str]


@dataclass(frozen=True)
class Offer:
    action: Action
    name: str
    icon: str = ""
    tower: Tower | None = None

    def at(self, tile: Tile, number: int) -> Build:
        kind = {"tower": self.tower.id} if self.tower else {}
        x, y = tile
        return Build(action=self.action, x=x, y=y, from_night=number, **kind)


def offers_of(project: Project) -> list[Offer]:
    kinds = project.towers_here
    offers = [Offer("tower", tower.label, tower=tower) for tower in kinds if not tower.upgrade_only]
    if any(OPEN in row for row in project.map.terrain):
        offers += [Offer("wall", "Wall", "wall"), Offer("pit", "Pit", "ellipse")]
    if any(tower.upgrades_to for tower in kinds):
        offers.append(Offer("upgrade", "Upgrade", "arrow-up-bold"))
    return [*offers, Offer("sell", "Sell", "cash")]


def _tower_cell(tower: Tower) -> Cell:
    return Cell(tower.label, picture(tower), f"{tower.label}: {stats_text(tower)}.")


def _figure(gold: float) -> str:
    return number_text(round(gold, 2))


def shop_row(site: BuildingSite, offer: Offer) -> Row:
    name = Cell(offer.name, theme.icon(offer.icon)) if offer.tower is None else _tower_cell(offer.tower)
    if offer.action in ("upgrade", "sell"):
        return [name, Cell("varies", tip="Point at a piece to see the price.", faint=True)]
    price = site.price(offer.at((0, 0), 1))
    return [name, _figure(price) if site.affords(price) else Cell(f"{_figure(price)}, not enough gold", faint=True)]


def coming_rows(project: Project, number: int) -> list[Row]:
    spawns = night_schedule(project, number).spawns
    archetypes = {archetype.id: archetype for archetype in project.archetypes}
    counts = Counter(spawn.archetype for spawn in spawns)
    return [[archetype_cell(archetypes.get(name), name), str(count)] for name, count in counts.items()]


def fought_rows(position: Position) -> list[Row]:
    return [
        [str(number), "won" if result["won"] else "lost", str(result["hearts_lost"]), _figure(result["gold_spent"])]
        for number, result in enumerate(position.results, 1)
    ]
