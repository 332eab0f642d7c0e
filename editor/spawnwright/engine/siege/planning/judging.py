"""What a purchase is worth: how much more hp the defence would hold with it, found by fighting."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spawnwright.engine.siege.planning import compiled
from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.records import Traffic
from spawnwright.engine.siege.planning.shortlist import Option
from spawnwright.engine.siege.records import LAST_STEP, NEAR, NONE, STEPS_PER_DOUBLING, Rows

_OVERLOAD = 44
"""In steps above what the defence holds: 1.6 times the hp. Then enough leaks for every hit to count."""
_OVERLOAD_IN_A_MAZE = 20
"""1.25 times. With more, walls would be bought for walkers that are no danger beside the flyers."""
_ROUGHLY = 12
"""In steps, how well a planner knows what its defence holds."""
_NIGHTS_JUDGED = 2
_LEAST_WEIGHT = 0.25
"""Of a night beside the weakest, so that one that nothing helps does not stop all buying."""


def factor_of(steps: float) -> float:
    return float(2 ** (steps / STEPS_PER_DOUBLING))


class WeakNights:
    """Which of the nights in sight the defence holds worst. Nights are given by index."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._nights = draft.outlook.nights_seen(draft.number)
        self._held: dict[int, int] = {}
        self._given_up: set[int] = set()

    def held(self, night: int) -> int:
        """In steps, as last measured. A purchase since then has most likely raised it."""
        return self._held[night]

    def give_up(self, nights: Iterable[int]) -> None:
        self._given_up.update(nights)

    def _measure(self, night: int, guess: int) -> None:
        self._held[night] = int(self._draft.fight(self._draft.trial(night, guess, _ROUGHLY))["hp_step"][0])

    def _expected(self, night: int) -> float:
        """The night's headroom when it comes, if the defence grows with the pay until then."""
        pay = sum(self._draft.outlook.pay[self._nights.start : night])
        return factor_of(self._held[night]) * (1 + pay / (self._draft.means + NEAR))

    def weights(self) -> dict[int, float]:
        """The weakest nights, each with its share of a purchase's worth. Only they are measured again."""
        fresh = {night for night in self._nights if night not in self._held}
        for night in sorted(fresh):
            self._measure(night, self._held.get(night - 1, 0))
        while True:
            wanting = [night for night in self._nights if night not in self._given_up]
            weakest = sorted(wanting, key=self._expected)[:_NIGHTS_JUDGED]
            stale = next((night for night in weakest if night not in fresh), None)
            if stale is None:
                break
            self._measure(stale, self._held[stale] + _ROUGHLY // 2)
            fresh.add(stale)
        weights = {night: max(_LEAST_WEIGHT, self._expected(weakest[0]) / self._expected(night)) for night in weakest}
        return {night: weight / sum(weights.values()) for night, weight in weights.items()}


class _Strain(NamedTuple):
    """A night with more hp than the defence holds."""

    night: int
    held: int
    trial: Rows
    weight: float


def _trials(options: list[Option], standing: Rows) -> Rows:
    """A trial of the defence as it stands, with each option in turn."""
    trials = standing.repeat(len(options))
    trials["piece"] = [option.piece for option in options]
    trials["kind"] = [option.kind for option in options]
    trials["replaces"] = [option.old.number if option.old else NONE for option in options]
    trials["length"] = [len(option.tiles) for option in options]
    for tiles, option in zip(trials["tiles"], options, strict=True):
        tiles[: len(option.tiles)] = option.tiles
    return trials


class Judge:
    """Of changes to the defence as it stands, on its weakest nights."""

    def __init__(self, draft: Draft, weak_nights: WeakNights) -> None:
        self._draft = draft
        setup = draft.setup
        self._overload = _OVERLOAD_IN_A_MAZE if draft.outlook.allows_mazes else _OVERLOAD
        self.weights = weak_nights.weights()
        """By the index of each night that is judged."""
        self.traffic = Traffic(
            by_tile=np.zeros((2, len(draft.field.tiles))),
            by_kind=np.zeros((2, len(setup.kinds))),
            by_portal=np.zeros(len(setup.ground.portals)),
            at_goal=np.zeros(len(setup.ground.portals)),
        )
        self._strains: list[_Strain] = []
        for night, weight in self.weights.items():
            held = weak_nights.held(night)
            trial = draft.fight(draft.trial(night, min(LAST_STEP, held + self._overload)))
            shortfall = float(trial["shortfall"][0])
            if 0 < shortfall < math.inf:
                self._strains.append(_Strain(night, held, trial, weight))
                compiled.mark_traffic(setup, draft.field, draft.outlook.heirs_cost, weight / shortfall, self.traffic)

    def _factor(self, strain: _Strain, option: Option, shortfall: float) -> float:
        """On the night's headroom. The shortfall falls to nothing as the defence grows by the overload."""
        overload = factor_of(self._overload)
        if shortfall > 0:
            return max(NEAR, 1 + (overload - 1) * (1 - shortfall / float(strain.trial["shortfall"][0])))
        search = self._draft.trial(strain.night, strain.held + self._overload + _ROUGHLY, _ROUGHLY)
        held = self._draft.fight(_trials([option], search))["hp_step"][0]
        return max(overload, factor_of(held - strain.held))

    def gains(self, options: list[Option]) -> list[float]:
        """For each, the share by which it raises the nights' headroom."""
        factors = [1.0] * len(options)
        for strain in self._strains if options else ():
            shortfalls = self._draft.fight(_trials(options, strain.trial))["shortfall"].tolist()
            for index, option in enumerate(options):
                factors[index] *= self._factor(strain, option, shortfalls[index]) ** strain.weight
        return [factor - 1 for factor in factors]
