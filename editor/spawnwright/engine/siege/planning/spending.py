"""Spending the gold before one night: always on what adds most headroom for its price."""

import math

from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.judging import Judge, WeakNights, factor_of
from spawnwright.engine.siege.planning.shortlist import FUSS, PLACES, Offer, Option, Shortlist, cheapest_price
from spawnwright.engine.siege.records import NEAR, NONE, SELL, STEPS_PER_DOUBLING, TOWER, UPGRADE, WALL

_FINALISTS = 2
"""Offers that are tried in more than their likeliest place."""
_CONTENDERS = 4
"""Of the offers that an earlier look has tried tonight, only the best are tried again."""
_LOOKS = 6
"""A night's gold goes in about this many looks. A rich player buys several pieces at each, which bounds its time."""
_PATIENCE = 6
"""In nights. A purchase loses one part in this many of its worth for each night that it must be saved for."""
_SAFE = 1.13
"""The headroom tonight above which it dares to save."""
_WITHIN_REACH = 0.9
"""Below this headroom with all its gold spent, tonight is lost anyway."""
_WITHIN_REACH_OF_HEARTS = 0.6
"""The same where hearts carry over, and so a narrow loss costs less than a rout."""
_HOPELESS = 0.5
"""A factor on hp at which only a hopeless defence still leaks."""
_RENT = 0.3
"""A new tower's price includes its site: this share of all the gold that there will be, over the number of sites."""
_TOWERS_COUNTED = 8
"""With gold for more than this, one more or less hardly tells."""
_LEAST_GAIN = 0.002
_WORTH_SELLING = 0.02


class Spender:
    """For one night."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._outlook = draft.outlook
        self._weak_nights = WeakNights(draft)
        self._for_one_look = draft.gold / _LOOKS
        self._last_values: dict[tuple[object, ...], float] = {}
        """By an option's `what`."""

    def _stops_all(self, night: int, factor: float) -> bool:
        trial = self._draft.trial(night, round(STEPS_PER_DOUBLING * math.log2(factor)))
        return not self._draft.fight(trial)["shortfall"][0]

    def has_reason_to_look(self) -> bool:
        """Between the looks that are due, only danger is one, and not after the campaign has become hopeless."""
        draft = self._draft
        if draft.is_due_to_look:
            return True
        tonight = draft.number - 1
        if not draft.affords(cheapest_price(draft)) or self._stops_all(tonight, _SAFE):
            return False
        return self._stops_all(tonight, _HOPELESS) or self._stops_all(tonight - 1, _HOPELESS)

    def spend(self) -> None:
        """Order pieces until nothing that helps is affordable, or it is better to save."""
        draft = self._draft
        while draft.affords(cheapest_price(draft)) and (offer := self._choose()):
            best, *others = offer
            to_keep = draft.gold - self._for_one_look
            if not self._buy(best):
                return
            for option in others[: len(draft.standing) // 4]:
                if draft.gold - option.price >= to_keep and self._can_repeat(option):
                    self._buy(option)

    def _savings(self) -> list[float]:
        """The gold now, and after each night that it can see."""
        savings = [self._draft.gold]
        for night in self._outlook.nights_seen(self._draft.number)[:-1]:
            savings.append(savings[-1] + self._outlook.pay[night])
        return savings

    def _spent_on(self, tower: Option, gold: float) -> float:
        """How much of this gold would go into towers of one kind."""
        step = self._outlook.kinds[tower.kinds[0]].cost_step
        spent = 0.0
        for bought in range(_TOWERS_COUNTED):
            price = tower.price + bought * step
            if spent + price > gold + NEAR:
                return spent
            spent += price
        return gold

    def _true_price(self, option: Option, tower: Option | None, judge: Judge) -> float:
        """Towers come whole, so a wall or a pit may cost the weak nights the last `tower` that they could have had."""
        if tower is None or option.piece == TOWER:
            return option.price
        savings = dict(enumerate(self._savings(), self._draft.number - 1))
        forgone = sum(
            weight * (self._spent_on(tower, savings[night]) - self._spent_on(tower, savings[night] - option.price))
            for night, weight in judge.weights.items()
        )
        return max(option.price, forgone)

    def _value(self, option: Option, gain: float, price: float) -> float:
        """The gain for a piece of gold."""
        draft = self._draft
        if gain < (_WORTH_SELLING if option.sells else _LEAST_GAIN):
            return 0.0
        wait = sum(option.price > gold + NEAR for gold in self._savings())
        gain *= 1 - wait / min(_PATIENCE, self._outlook.nights_left(draft.number))
        price = max(0.0, price)
        if option.piece == WALL:  # one slip leaves a gap
            gain /= 1 + self._outlook.rules.misplace_chance * len(option.tiles)
        elif len(option.tiles) > 1:  # each of a pair counts as a tower of its own
            gain = math.sqrt(1 + gain) - 1
            price /= 2
        price += FUSS[option.piece] * draft.means + NEAR
        if option.piece == TOWER and not option.old:
            price += _RENT * (draft.means + self._outlook.pay_to_come(draft.number)) / self._outlook.sites
        return gain / price

    def _worth_trying(self, offers: list[Offer]) -> list[Offer]:
        tried = [offer for offer in offers if offer[0].what in self._last_values]
        tried.sort(key=lambda offer: -self._last_values[offer[0].what])
        affordable = [offer for offer in tried[_CONTENDERS:] if self._draft.affords(offer[0].price)]
        new = [offer for offer in offers if offer[0].what not in self._last_values]
        return new + tried[:_CONTENDERS] + affordable[:1]

    def _ranked(self, judge: Judge, shortlist: Shortlist) -> list[tuple[Offer, float]]:
        """The offers that help, the best first, each with its best place first and the gain there."""
        offers = self._worth_trying(shortlist.offers())
        gains: dict[Option, float] = {}
        values: dict[Option, float] = {}

        def try_out(options: list[Option]) -> None:
            gains.update(zip(options, judge.gains(options), strict=True))
            new = [each for each in gains if each.is_one_new_tower and gains[each] > 0]
            tower = max(new, key=lambda each: self._value(each, gains[each], each.price), default=None)
            for option in options:
                values[option] = self._value(option, gains[option], self._true_price(option, tower, judge))
            for offer in offers:
                offer.sort(key=lambda option: -values.get(option, 0.0))
            offers.sort(key=lambda offer: -values[offer[0]])

        try_out([offer[0] for offer in offers])
        others = []
        for offer in offers[:_FINALISTS]:
            pairs = shortlist.pairs(offer[0])
            others += offer[1:PLACES] + pairs
            offer += pairs
        try_out(others)
        self._last_values |= {offer[0].what: values[offer[0]] for offer in offers}
        return [(offer, gains[offer[0]]) for offer in offers if values[offer[0]] > 0]

    def _is_needed_tonight(self, option: Option, gain: float) -> bool:
        """Whether the night hangs on buying something like this now, so that it must not save."""
        draft = self._draft
        tonight = factor_of(self._weak_nights.held(draft.number - 1))
        all_spent = tonight * (1 + gain * draft.gold / (abs(option.price) + NEAR))
        within_reach = _WITHIN_REACH_OF_HEARTS if self._outlook.rules.hearts_carry else _WITHIN_REACH
        return tonight < _SAFE and (all_spent >= within_reach or not draft.field.standing.any())

    def _choose(self) -> Offer:
        """The best purchase. Empty if nothing helps."""
        draft = self._draft
        while (judge := Judge(draft, self._weak_nights)).weights:
            if ranked := self._ranked(judge, Shortlist(draft, judge.traffic, self._savings()[-1])):
                offer, gain = next((each for each in ranked if draft.affords(each[0][0].price)), ranked[0])
                return offer if self._is_needed_tonight(offer[0], gain) else ranked[0][0]
            self._weak_nights.give_up(judge.weights)
            self._last_values.clear()
        return []

    def _buy(self, option: Option) -> bool:
        """All of it, or of a tower with upgrades as much as is affordable. Says whether that was all."""
        draft = self._draft
        if (option.piece != TOWER or option.sells) and not draft.affords(option.price):
            return False
        if option.piece != TOWER or len(option.tiles) > 1:
            for tile in option.tiles:
                if draft.fits(option.piece, tile):
                    draft.order(option.piece, option.kind, draft.landing(option.piece, tile))
            return True
        (tile,) = option.tiles
        upgrades = list(option.kinds)
        if option.sells:
            draft.order(SELL, NONE, tile, saves_for=option.price)
            draft.order(TOWER, upgrades.pop(0), tile)
        elif not option.old:
            if not draft.affords(draft.price(TOWER, upgrades[0])):
                return False
            tile = draft.landing(TOWER, tile)
            draft.order(TOWER, upgrades.pop(0), tile)
        for kind in upgrades:
            if not draft.affords(self._outlook.kinds[kind].cost):
                return False
            draft.order(UPGRADE, kind, tile)
        return True

    def _can_repeat(self, option: Option) -> bool:
        """Whether an option can be bought after another of its offer, without a new look."""
        draft = self._draft
        if option.piece == WALL or len(option.tiles) > 1 or not draft.allows(option.kinds):
            return False
        if option.old:
            return not option.sells
        return draft.allowance(option.piece) > 0 and draft.fits(option.piece, option.tiles[0])
