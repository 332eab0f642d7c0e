"""The purchases that are worth a trial, and the likeliest places for each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.engine.siege.planning import compiled
from spawnwright.engine.siege.planning.draft import Draft, Piece
from spawnwright.engine.siege.planning.outlook import Ladder
from spawnwright.engine.siege.planning.records import IN_THE_AIR, MOST_WALLS, ON_FOOT, SKETCH, Floats, Traffic
from spawnwright.engine.siege.records import GROUND, NEAR, NONE, PIT, PLOT, PRINCESS, TOWER, WALL, Ints, Rows

PLACES = 3
"""In which one purchase may be tried. A large defence lists more, to buy several at once."""
_SKETCHES = 12
"""Of walls, at each look."""
FUSS = {TOWER: 0.02, WALL: 0.01, PIT: 0.01}
"""Each price includes this share of the player's means. Else the luck of one fight makes any trifle a bargain."""
_SITES_WEIGHED = 30
"""For what a tower on them would do as a wall."""
_PAIRS_BEGUN = 8
"""Of those on the enemies' way, how many are tried as the first of two towers."""
_FAINT_FIRE = 0.1
"""On every tile, as a share of one tower's, so that a longer way counts for something."""
_LIKING_IN_A_MAZE = 0.3
"""A power of the liking. There one tile is seldom as good as the next."""
_STEP_UP = 1.5
_BETTER_SITE = 1.15


class Option(NamedTuple):
    piece: int
    kinds: tuple[int, ...]
    """That a tower goes through."""
    price: float
    """Less any refund."""
    tiles: tuple[int, ...]
    """Walls come several at once, and new towers in pairs."""
    old: Piece | None = None
    """What it upgrades or replaces."""
    sells: bool = False

    @property
    def kind(self) -> int:
        """That it ends as."""
        return self.kinds[-1] if self.kinds else NONE

    @property
    def is_one_new_tower(self) -> bool:
        return self.piece == TOWER and self.old is None and len(self.tiles) == 1

    @property
    def what(self) -> tuple[object, ...]:
        """The same wherever it is placed."""
        return self.piece, self.kinds, self.sells, self.old is None


Offer = list[Option]
"""One purchase in several places, the likeliest first."""


def _best(scores: Floats, tiles: Ints, count: int) -> list[int]:
    tiles = tiles[scores[tiles] > 0]
    return [int(tile) for tile in tiles[np.argsort(-scores[tiles], kind="stable")[:count]]]


def _new_towers(draft: Draft) -> Iterator[Ladder]:
    """Each kind that may be bought, as it comes and with upgrades."""
    for kind in draft.outlook.for_sale if draft.allowance(TOWER) > 0 else ():
        for ladder in (Ladder((), 0.0), *draft.outlook.ladders(kind)):
            if draft.allows((kind, *ladder.kinds)):
                yield Ladder((kind, *ladder.kinds), draft.price(TOWER, kind) + ladder.price)


def cheapest_price(draft: Draft) -> float:
    """With less gold than this, there is no need to look."""
    tiles = draft.field.tiles
    has_ground = bool((tiles == GROUND).any())
    prices = [draft.price(piece) for piece in (WALL, PIT) if has_ground and draft.allowance(piece) > 0]
    is_full = not (has_ground or (tiles == PLOT).any())
    refund = max(map(draft.refund, draft.standing.values()), default=0.0) if is_full else 0.0
    prices += [new.price - refund for new in _new_towers(draft)]
    for kind in np.flatnonzero(draft.field.standing).tolist():
        prices += [ladder.price for ladder in draft.outlook.ladders(kind) if draft.allows(ladder.kinds)]
    return min(prices, default=math.inf)


class Shortlist:
    """For the defence as it stands. No option costs more than `budget`."""

    def __init__(self, draft: Draft, traffic: Traffic, budget: float) -> None:
        self._draft = draft
        self._traffic = traffic
        self._budget = budget
        self._places = PLACES + len(draft.standing) // 4
        self._ground = ground = draft.setup.ground
        self._kinds = draft.outlook.kinds
        self._free: Rows = draft.field.tiles == GROUND
        self._free[ground.princess] = False
        self._free[ground.portals["tile"]] = False
        self._sites = np.flatnonzero(self._free | (draft.field.tiles == PLOT))
        self._by_kind: dict[int, list[Piece]] = {}
        """What stands. Walls are under NONE."""
        for piece in draft.standing.values():
            if piece.piece != PIT:
                self._by_kind.setdefault(piece.kind, []).append(piece)
        self._fire = self._fire_by_tile()
        self._covers: dict[tuple[float, ...], Floats] = {}

    def offers(self) -> list[Offer]:
        return [offer for offer in (*self._towers(), *self._upgrades(), self._pits(), self._walls()) if offer]

    def _spread(self, values: Floats, reach: float) -> Floats:
        sums = np.zeros(len(values))
        compiled.spread(values, self._ground.stride, reach, sums)
        return sums

    def _fire_of(self, kind: int, tiles: list[int]) -> Floats:
        towers = np.bincount(tiles, minlength=len(self._free)).astype(np.float64)
        return self._spread(towers, self._kinds[kind].reach)

    def _fire_by_tile(self) -> Floats:
        """How many towers reach each tile."""
        posts = {kind: [piece.tile for piece in pieces] for kind, pieces in self._by_kind.items() if kind != NONE}
        if self._draft.outlook.rules.princess_shoots:
            posts[PRINCESS] = [self._ground.princess]
        return sum((self._fire_of(kind, tiles) for kind, tiles in posts.items()), np.zeros(len(self._free)))

    def _cover(self, kind: int, with_others: bool = False) -> Floats:
        """By tile, the traffic in a kind's reach; or only as far as other towers reach it too."""
        is_felt = self._traffic.by_kind[:, kind] > 0
        reach = self._kinds[kind].reach
        key = (reach, with_others, *is_felt.tolist())
        if key not in self._covers:
            traffic = self._traffic.by_tile[is_felt].sum(axis=0)
            self._covers[key] = (
                self._spread(traffic * self._fire if with_others else traffic, reach) * self._draft.likings
            )
        return self._covers[key]

    def _covering(self, kind: int, among: Ints) -> list[int]:
        """The best tiles by a kind's own cover and the best beside other towers, by turns."""
        alone = _best(self._cover(kind), among, self._places)
        together = _best(self._cover(kind, with_others=True), among, self._places)
        by_turns = [tile for pair in zip(alone, together, strict=False) for tile in pair]
        return list(dict.fromkeys(by_turns + alone))[: self._places]

    def _sites_in_the_way(self, kind: int) -> Ints:
        """A tower in the enemies' way is also a wall. These sites are worth weighing for that."""
        can_turn_them = self._traffic.by_kind[ON_FOOT, kind] and self._traffic.by_portal.any()
        return np.array(_best(self._cover(kind), self._sites, _SITES_WEIGHED) if can_turn_them else [], np.int64)

    def _weigh(self, kind: int, sites: Ints, fire: Floats) -> Floats:
        """By tile, the share by which a tower there adds to the fire on the ways."""
        draft = self._draft
        gains = np.zeros(len(fire))
        if len(sites):
            reach = self._kinds[kind].reach
            compiled.weigh_sites(draft.setup, draft.field, self._traffic, fire + _FAINT_FIRE, reach, sites, gains)
        return gains

    def _blocking(self, kind: int) -> list[int]:
        """The best tiles for being both a gun and a wall."""
        sites = self._sites_in_the_way(kind)
        if not len(sites):
            return []
        gains = self._weigh(kind, sites, self._fire)
        tiles = sites[gains[sites] > 0]
        on_foot, in_the_air = self._traffic.by_kind[:, kind]
        gains *= on_foot
        if in_the_air:
            flights = self._traffic.by_tile[IN_THE_AIR]
            in_reach = self._spread(flights, self._kinds[kind].reach)
            gains += in_the_air * in_reach / (flights * (self._fire + _FAINT_FIRE)).sum()
        return _best(gains * self._draft.likings**_LIKING_IN_A_MAZE, tiles, PLACES - 1)

    def pairs(self, one: Option) -> Offer:
        """Two of a new tower at once, since two may force a detour where neither would alone."""
        draft = self._draft
        if not one.is_one_new_tower or len(one.kinds) > 1:
            return []
        (kind,) = one.kinds
        price = 2 * one.price + self._kinds[kind].cost_step
        if not (draft.affords(price) and draft.allowance(TOWER) > 1 and draft.allows((kind, kind))):
            return []
        sites = self._sites_in_the_way(kind)
        alone = self._weigh(kind, sites, self._fire)
        tiles = draft.field.tiles
        gains: dict[tuple[int, ...], float] = {}
        for first in _best(alone, sites[self._traffic.by_tile[ON_FOOT, sites] > 0], _PAIRS_BEGUN):
            tiles[first] = TOWER
            fire = self._fire + self._fire_of(kind, [first])
            after = self._weigh(kind, sites[sites != first], fire)
            tiles[first] = self._ground.terrain[first]
            for second in _best(after, sites, PLACES - 1):
                liking = (draft.likings[first] * draft.likings[second]) ** (_LIKING_IN_A_MAZE / 2)
                gains[tuple(sorted((first, second)))] = ((1 + alone[first]) * (1 + after[second]) - 1) * liking
        best = sorted(gains, key=gains.__getitem__, reverse=True)[:PLACES]
        return [one._replace(price=price, tiles=pair) for pair in best]

    def _replacing(self, new: Ladder, best_free: float) -> Offer:
        """In place of something much cheaper on a better site; or, with no site left, of any other kind."""
        cover = self._cover(new.kinds[-1])
        ranks: dict[Option, float] = {}
        for kind, pieces in self._by_kind.items():
            old = max(pieces, key=lambda piece: cover[piece.tile])
            price = new.price - self._draft.refund(old)
            is_a_step_up = new.price > _STEP_UP * old.paid and cover[old.tile] > _BETTER_SITE * best_free
            is_wanted = kind not in new.kinds and cover[old.tile] > 0 and (is_a_step_up or not best_free)
            if is_wanted and price <= self._budget:
                # The luck lets each kind be tried in time, since the cheapest may be the one that the defence needs.
                rank = (old.paid + 1) / cover[old.tile] * (1 + self._draft.luck_at(old.tile))
                ranks[Option(TOWER, new.kinds, price, (old.tile,), old=old, sells=True)] = rank
        return sorted(ranks, key=ranks.__getitem__)[:PLACES]

    def _towers(self) -> Iterator[Offer]:
        for new in _new_towers(self._draft):
            kind = new.kinds[-1]
            covering = self._covering(kind, self._sites)
            if new.price <= self._budget:
                tiles = dict.fromkeys(self._blocking(kind) + covering)
                yield [Option(TOWER, new.kinds, new.price, (tile,)) for tile in tiles]
            yield self._replacing(new, float(self._cover(kind)[covering[0]]) if covering else 0.0)

    def _upgrades(self) -> Iterator[Offer]:
        standing = self._draft.standing
        for kind, pieces in self._by_kind.items():
            for ladder in self._draft.outlook.ladders(kind) if kind != NONE else ():
                if ladder.price <= self._budget and self._draft.allows(ladder.kinds):
                    tiles = self._covering(ladder.kinds[-1], np.array([piece.tile for piece in pieces]))
                    yield [Option(TOWER, ladder.kinds, ladder.price, (tile,), old=standing[tile]) for tile in tiles]

    def _under_fire(self, count: int) -> list[int]:
        scores = self._traffic.by_tile[ON_FOOT] * self._fire * self._draft.likings
        return _best(scores, np.flatnonzero(self._free), count)

    def _pits(self) -> Offer:
        price = self._draft.price(PIT)
        if price > self._budget or self._draft.allowance(PIT) <= 0:
            return []
        return [Option(PIT, (), price, (tile,)) for tile in self._under_fire(self._places)]

    def _walls(self) -> Offer:
        """Walls that begin on a way that is under fire."""
        draft = self._draft
        price = draft.price(WALL)
        if not (draft.affords(price) and draft.allowance(WALL) > 0 and self._traffic.by_portal.any()):
            return []
        firsts = sorted(self._under_fire(2 * _SKETCHES), key=draft.luck_at)[:_SKETCHES]
        sketches = np.zeros(len(firsts), SKETCH)
        sketches["tiles"][:, 0] = firsts
        sketches["luck"] = [int(draft.luck_at(tile) * 2**32) for tile in firsts]
        sketches["fuss"] = fuss = min(MOST_WALLS, FUSS[WALL] * draft.means / (price + NEAR))
        sketches["length"] = min(MOST_WALLS, draft.allowance(WALL), (draft.gold + NEAR) / price if price else math.inf)
        free = self._free.astype(np.int64)
        compiled.sketch_walls(draft.setup, draft.field, self._traffic, self._fire + _FAINT_FIRE, free, sketches)
        sketches = sketches[(sketches["length"] > 0) & (sketches["gain"] > 0)]
        sketches = sketches[np.argsort(-sketches["gain"] / (sketches["length"] + fuss), kind="stable")]
        walls = dict.fromkeys(tuple(sorted(each["tiles"][: each["length"]].tolist())) for each in sketches)
        return [Option(WALL, (), price * len(tiles), tiles) for tiles in walls][:PLACES]
