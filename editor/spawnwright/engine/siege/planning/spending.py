"""Spending the gold before one night: always on what adds most strength for its price."""

from typing import Any

import numpy as np

from spawnwright.engine.siege.loop.paths import has_way_round
from spawnwright.engine.siege.planning.draft import Draft, Order
from spawnwright.engine.siege.planning.forecast import Forecast
from spawnwright.engine.siege.planning.options import Mind, Offer, Outlook
from spawnwright.engine.siege.planning.records import Floats, Scene
from spawnwright.engine.siege.planning.whims import has_a_whim, indulge
from spawnwright.engine.siege.records import GROUND, NEAR, NONE, PIT, PLOT, TOWER, UPGRADE, WALL, Rows

_LEAST_GAIN = 1e-6
"""A share of the strength. Less does not help."""
_WORTH_SAVING = 1.5
"""It saves for what gives this many times as much for the gold as anything that it can afford."""
_ONE_BY_ONE = 24
"""Past so many pieces it buys several at each look, which bounds the time that a rich player takes."""


def _scene(draft: Draft, coming: Forecast) -> Scene:
    matches = coming.scene.matches
    if coming.poisons.any():
        # Poisons do not add up on one enemy.
        poisoners = int(draft.field.standing[coming.poisons.any(axis=1)].sum())
        matches = matches.copy()
        matches["damage"] += coming.poisons / (1 + poisoners / 3)
    return coming.scene._replace(tiles=draft.field.tiles, matches=matches)


def _values(outlook: Outlook, options: Rows, prices: Floats, mind: Mind) -> Floats:
    """What each option seems to give for a piece of gold; 0 if it does not help."""
    gains = options["strength"] / outlook.strength - 1
    # One slip leaves a gap in a line of wall.
    holds = np.where(options["piece"] == WALL, 1 / (1 + mind.misplace_chance * options["length"]), 1)
    whims = mind.whims[(options["tile"] + 7 * options["kind"] + 3 * options["piece"]) % len(mind.whims)]
    misjudged = 1 + 3 * (1 - mind.skill) * whims * whims
    return np.where(gains > _LEAST_GAIN, gains * holds * misjudged / np.maximum(prices, 1e-3), 0)


def _buy(draft: Draft, option: Any, offer: Offer, number: int, on_a_whim: bool = False) -> None:
    tile = int(option["tile"])
    upgrades = offer.kinds
    if option["replaces"] == NONE:
        kind = offer.kinds[0] if offer.kinds else NONE
        upgrades = offer.kinds[1:]
        for place in range(option["length"]):
            draft.order(Order(offer.piece, kind, tile + place * int(option["step"]), number, on_a_whim))
    for kind in upgrades:
        draft.order(Order(UPGRADE, kind, tile, number, on_a_whim))


def _is_still_on(draft: Draft, outlook: Outlook, option: Any, offer: Offer, taken: set[int]) -> bool:
    """Whether an option can be bought after others of the same look, without another look."""
    tile = int(option["tile"])
    ground = draft.field.tiles[tile]
    if tile in taken or offer.piece == WALL or not draft.allows(offer.kinds):
        return False
    if option["replaces"] != NONE:
        return offer.price <= draft.gold
    first = offer.kinds[0] if offer.kinds else NONE
    upgrades = sum(draft.kinds[kind].cost for kind in offer.kinds[1:])
    if draft.price(offer.piece, first) + upgrades > draft.gold or draft.allowance(offer.piece) <= 0:
        return False
    if offer.piece == PIT or ground == PLOT:
        return True
    if NONE not in draft.setup.ground.portals["first_leg"]:  # every portal has a route
        return True
    is_aside = ground == GROUND and not outlook.trodden[tile]
    return bool(is_aside and has_way_round(draft.field.tiles, draft.setup.ground.stride, tile))


def spend(draft: Draft, coming: Forecast, mind: Mind, number: int, income: float) -> None:
    """Order pieces until nothing that helps is affordable, or it is better to save. `income` is what saving awaits."""
    while True:
        on_a_whim = has_a_whim(draft, mind)
        if on_a_whim and indulge(draft, _scene(draft, coming), mind, number):
            continue
        batch = 1 + max(0, len(draft.orders) - _ONE_BY_ONE) // 6
        outlook = Outlook(draft, _scene(draft, coming), mind, draft.gold + income)
        outlook.add_towers(batch)
        outlook.add_upgrades()
        outlook.add_pits(batch)
        outlook.add_barriers(mind.between(2, 60))
        options = outlook.judged()
        prices = np.array([offer.price for offer in outlook.offers])[options["offer"]] * options["length"]
        values = _values(outlook, options, prices, mind)
        within_means = np.where(prices <= draft.gold + NEAR, values, 0)
        best = within_means.max(initial=0)
        is_defended = draft.field.standing.any()
        worth_saving = values[(options["piece"] == TOWER) & (prices <= draft.gold + income)].max(initial=0)
        if best == 0 or (is_defended and worth_saving > _WORTH_SAVING * best and income > 0):
            return
        ranked = np.argsort(-within_means, kind="stable")
        if on_a_whim:  # with no room for a wall or a pit, it falls on the poorest buy that still helps
            poorest = options[ranked[np.count_nonzero(within_means) - 1]]
            _buy(draft, poorest, outlook.offers[poorest["offer"]], number, on_a_whim)
            continue
        first = options[ranked[0]]
        _buy(draft, first, outlook.offers[first["offer"]], number)
        taken = {int(first["tile"])}
        for index in ranked[1:]:
            if len(taken) == batch or within_means[index] <= best / batch / batch:
                break
            offer = outlook.offers[options["offer"][index]]
            if _is_still_on(draft, outlook, options[index], offer, taken):
                _buy(draft, options[index], offer, number)
                taken.add(int(options["tile"][index]))
