"""What limits a player on a night that it does not hold: found by giving a lost run more, and seeing what helps."""

from collections import Counter
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from spawnwright.analysis.siege.batch import Batch
from spawnwright.analysis.siege.marksmanship import ShootingRange
from spawnwright.analysis.siege.upgrades import full_prices
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepared import siege_of
from spawnwright.engine.siege.records import IGNORED, KILLED, TICKS_PER_SECOND, Field, Rows
from spawnwright.engine.siege.runs import play
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import Tower

Cause = Literal["gold", "plots", "out of reach", "unhurt", "missed", "hardly hurt", "build list", "limits", "spending"]

_HARDLY_EVER = 0.05
"""The share of a tower's shots that land, below which it counts as missing."""
_RUNS_ASKED = (0.5, 0.25, 0.75)
"""Their places among the lost runs, from the mildest to the worst."""
_ENDLESS_GOLD = 1e15


class Bottleneck(NamedTuple):
    cause: Cause
    archetypes: tuple[str, ...] = ()
    """Where the cause lies with some enemies, their ids."""


class _LostRun:
    def __init__(self, project: Project, player: Player, number: int, seed: int, progress: Progress) -> None:
        self._project = project
        self._player = player
        self._seed = seed
        self._seeds = np.array([seed], np.int64)
        self._progress = progress
        self._siege = siege_of(project, player, number, seed, progress)
        self._played = play(self._siege, self._seeds, progress)
        self._to_be_had = full_prices(project.towers_here)

    def bottleneck(self) -> Bottleneck:
        from spawnwright.engine.siege.planning.rescue import rescue  # which loads numba

        rescued = rescue(self._project, self._player, self._played, self._seed, self._progress)
        if rescued.holds:
            return Bottleneck(self._why_not_bought(rescued.needs_gold))
        if self._player.limits:
            free = self._player.changed(limits={})
            rescued = rescue(self._project, free, self._played, self._seed, self._progress)
            if rescued.holds:
                return Bottleneck("limits")
        return self._what_remains(rescued.field, rescued.was_cut_short)

    def _why_not_bought(self, needs_gold: bool) -> Cause:
        """The night can be held with what is for sale."""
        player = self._player
        is_on_its_list = player.skill is None or self._played.field.keep["next_build"][0] < len(player.builds)
        if not needs_gold:
            return "build list" if is_on_its_list else "spending"
        return "build list" if player.skill is None and not self._holds_if_rich() else "gold"

    def _holds_if_rich(self) -> bool:
        rules = self._siege.setup.rules.copy()
        rules["starting_gold"] = _ENDLESS_GOLD
        rich = replace(self._siege, setup=self._siege.setup._replace(rules=rules))
        night = play(rich, self._seeds, self._progress).results[0, -1]
        return bool(night["hearts_lost"] < self._project.siege.hearts_to_fail)

    def _towers_that_hurt(self, stat_block: int) -> list[Tower]:
        hits = self._siege.setup.hits[stat_block].tolist()
        _princess, *kinds = zip(self._siege.towers, hits, strict=False)
        hurting = (tower for tower, hit in kinds if hit > 0 or (tower.poisons and hit != IGNORED))
        return [tower for tower in hurting if tower.id in self._to_be_had]

    def _why_it_leaks(self, stat_block: int, portal: int, board: Board) -> Cause:
        """Of an enemy that passes the best defence that was found."""
        towers = self._towers_that_hurt(stat_block)
        if not towers:
            return "unhurt"
        block = self._siege.setup.stat_blocks[stat_block]
        stats = {
            "hp": float(block["hp"]),
            "speed": float(block["speed"]) * TICKS_PER_SECOND,
            "size": float(block["size"]),
        }
        alone = ShootingRange(self._project, self._siege.archetypes[block["archetype"]], stats, portal, self._progress)
        reaching = [tower for tower in towers if alone.sites_within(tower.range)]
        if not reaching:
            return "out of reach"
        reaching.sort(key=lambda tower: -tower.range)
        furthest = next((tower for tower in reaching if (alone.landed(tower) or 0) >= _HARDLY_EVER), None)
        if furthest is None:
            return "missed"
        has_room = any(not board.occupant(tile) for tile in alone.sites_within(furthest.range))
        return "hardly hurt" if has_room else "plots"

    def _what_remains(self, field: Field, was_cut_short: bool) -> Bottleneck:
        """The plainest cause that would lose the night by itself, or else the one that costs most hearts."""
        enemies: Rows = field.enemies[: field.battle["appeared"][0]]
        left = Counter(enemies[["stat_block", "portal"]][enemies["fate"] != KILLED].tolist())
        board = Board(self._project.map, field.tiles, {})
        costs: dict[Cause, Counter[str]] = {}
        for (stat_block, portal), count in left.items():
            block = self._siege.setup.stat_blocks[stat_block]
            if block["leak_cost"]:
                cost = costs.setdefault(self._why_it_leaks(stat_block, portal, board), Counter())
                cost[self._siege.archetypes[block["archetype"]].id] += count * int(block["leak_cost"])
        plain: tuple[Cause, ...] = ("unhurt", "missed", "out of reach")
        fatal = (each for each in plain if each in costs and costs[each].total() >= self._project.siege.hearts_to_fail)
        cause = next(fatal, None) or max(costs, key=lambda each: costs[each].total(), default="hardly hurt")
        if cause == "hardly hurt" and was_cut_short:
            return Bottleneck("gold")
        return Bottleneck(cause, tuple(name for name, _ in costs.get(cause, Counter()).most_common()))


def bottleneck_of(
    project: Project, player: Player, batch: Batch, number: int, progress: Progress | None = None
) -> Bottleneck | None:
    """None if every run holds the night. Of three lost runs, two must agree; otherwise the middle one decides."""
    seeds = batch.ranked_seeds(number, batch.results["hearts_lost"][:, number - 1] >= project.siege.hearts_to_fail)
    found: list[Bottleneck] = []
    for seed in dict.fromkeys(int(seeds[int(place * len(seeds))]) for place in _RUNS_ASKED if len(seeds)):
        one = _LostRun(project, player, number, seed, progress or Progress()).bottleneck()
        if agreeing := next((each for each in found if each.cause == one.cause), None):
            return agreeing
        found.append(one)
    return next(iter(found), None)
