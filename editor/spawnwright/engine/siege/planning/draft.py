"""A plan in the making: the board of a player who kills every enemy and whose hand never slips."""

from collections import defaultdict
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.siege.loop import placing
from spawnwright.engine.siege.loop.build_list import follow_list
from spawnwright.engine.siege.planning.records import POST
from spawnwright.engine.siege.records import (
    BATTLE,
    KEEP,
    NONE,
    PIT,
    PRINCESS,
    TOWER,
    UPGRADE,
    WALL,
    Field,
    Rows,
    Setup,
)

MOST_ORDERS = 1_500
"""In one plan."""
FIRST_TOWERS = 2
"""Everybody buys so many before spending on whims."""


class Order(NamedTuple):
    action: int
    kind: int
    tile: int
    from_night: int
    is_a_whim: bool = False


class Caps(NamedTuple):
    """The most that may be bought."""

    walls: int
    pits: int
    towers: int
    kinds: tuple[int, ...]


def _plain(rows: Rows) -> Any:
    """Records whose fields are attributes, as in the compiled loop. Numpy's own take ten times as long to read."""
    names = rows.dtype.names or ()
    return [SimpleNamespace(**dict(zip(names, values, strict=True))) for values in rows.tolist()]


class Draft:
    """What has been ordered so far, carried out by the loop's own rules of buying."""

    def __init__(self, setup: Setup, caps: Caps) -> None:
        self.setup = setup
        self.caps = caps
        self.orders: list[Order] = []
        self.spent = 0.0
        """Since the first towers."""
        self.spent_on_whims = 0.0
        self.kinds = _plain(setup.kinds)
        rules = _plain(setup.rules)
        rules[0].misplace_chance = 0
        self._plain_setup = setup._replace(rules=rules, kinds=self.kinds)
        terrain = setup.ground.terrain
        unused: dict[str, Any] = dict.fromkeys(Field._fields)
        pieces: Any = defaultdict(SimpleNamespace)  # by index, each made when it is bought
        self.field = Field(**unused)._replace(
            keep=_plain(np.zeros(1, KEEP)),
            tiles=terrain.copy(),
            builds=_plain(setup.builds),
            pieces=pieces,
            standing=np.zeros(len(setup.kinds), np.int64),
            ways=np.empty_like(terrain),
            queue=np.empty_like(terrain),
            battle=_plain(np.zeros(1, BATTLE)),
        )
        self._keep = self.field.keep[0]
        self._keep.gold = rules[0].starting_gold
        self._bought = {WALL: 0, PIT: 0, TOWER: 0}
        self._kinds_bought = [0] * len(setup.kinds)
        self._towers: dict[int, int] = {}
        """By tile, the index of the piece that shoots there, in the order of building."""

    @property
    def gold(self) -> float:
        return float(self._keep.gold)

    def earn(self, gold: float) -> None:
        self._keep.gold += gold

    def finish_list(self, number: int) -> bool:
        """Go on with the build list, and say whether it is at its end."""
        if self._keep.next_build == len(self.field.builds):
            return True
        follow_list(self._plain_setup, self.field, number)
        if self._keep.next_build < len(self.field.builds):
            return False
        bought = [entry for entry in self.field.builds if entry.night > 0 and entry.action >= 0]
        for index, entry in enumerate(bought):
            piece = self.field.pieces[index]
            self._bought[piece.piece] += 1
            if piece.piece == TOWER:
                self._count_upgrades(entry.kind, piece.kind)
            if piece.piece == TOWER and piece.stands:
                self._towers[piece.tile] = index
        return True

    def _count_upgrades(self, first: int, last: int) -> None:
        """Count each kind that a tower has been as bought."""
        kind = first
        self._kinds_bought[kind] += 1
        while kind != last:
            kind = self.kinds[kind].upgrade
            self._kinds_bought[kind] += 1

    def allowance(self, piece: int) -> int:
        """How many more walls, pits or towers may be bought."""
        cap = {WALL: self.caps.walls, PIT: self.caps.pits, TOWER: self.caps.towers}[piece]
        return min(cap - self._bought[piece], MOST_ORDERS - len(self.orders))

    def allows(self, kinds: tuple[int, ...]) -> bool:
        """Whether one more of each of these kinds may be bought."""
        has_room = len(self.orders) + len(kinds) <= MOST_ORDERS
        return has_room and all(self._kinds_bought[kind] < self.caps.kinds[kind] for kind in kinds)

    def price(self, piece: int, kind: int = NONE) -> float:
        return placing.price(self._plain_setup, self.field, piece, kind)

    def posts(self) -> Rows:
        """Those who shoot, and then room for one more."""
        towers = [(self.field.pieces[index].kind, tile) for tile, index in self._towers.items()]
        others = [(PRINCESS, self.setup.ground.princess)] * (1 + self._plain_setup.rules[0].princess_shoots)
        return np.array(towers + others, POST)

    def order(self, order: Order) -> None:
        self.orders.append(order)
        gold = self.gold
        if order.action == UPGRADE:
            placing.upgrade(self._plain_setup, self.field, self._towers[order.tile])
        else:
            if order.action == TOWER:
                self._towers[order.tile] = self._keep.piece_count
            placing.buy(self._plain_setup, self.field, order.action, order.kind, order.tile, order.tile)
            self._bought[order.action] += 1
        paid = gold - self.gold
        self.spent += paid * (self._bought[TOWER] > FIRST_TOWERS)
        self.spent_on_whims += paid * order.is_a_whim
        if order.kind != NONE:
            self._kinds_bought[order.kind] += 1
