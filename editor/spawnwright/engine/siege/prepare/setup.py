"""A project and a player, checked and turned into the loop's arrays."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from spawnwright.engine.formula import names_read
from spawnwright.engine.nights.schedule import (
    active_portals,
    night_heads,
    night_schedule,
    require_night,
    require_room,
    spawn_portals,
)
from spawnwright.engine.roster.stats import night_bonus
from spawnwright.engine.siege.prepare.board import PIECES, Board
from spawnwright.engine.siege.prepare.hits import fading_jumps
from spawnwright.engine.siege.prepare.stat_blocks import StatBlocks, rows_of
from spawnwright.engine.siege.prepare.timing import cooldown_ticks, ticks
from spawnwright.engine.siege.records import (
    BUILD,
    FACTORS,
    KIND,
    NIGHT,
    NO_PROBE,
    NONE,
    RULES,
    SELL,
    SPAWN,
    STEPS_PER_KNOT,
    TICKS_PER_SECOND,
    TOWER_NUMBERS,
    UPGRADE,
    Ints,
    Probe,
    Rows,
    Setup,
)
from spawnwright.engine.siege.towers import (
    find_tower,
    princess_kind,
    princess_shoots,
    upgrade_cycles,
)
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player, three_planners
from spawnwright.model.siege.towers import Aim, Shot, Tower
from spawnwright.model.text import suggestion

NO_PLAYER = Player(id="princess alone")


class NightTooLongError(DesignError):
    def __init__(self, number: int, why: str = "") -> None:
        super().__init__(f"Night {number} would last past the limit of {limits.NIGHT_SECONDS:,} seconds{why}.")
        self.number = number


class TooManyShotsError(DesignError):
    def __init__(self, number: int) -> None:
        super().__init__(
            f"Night {number} has too many shots to simulate: more than {limits.SHOTS_IN_FLIGHT:,} in the air at once, "
            f"or {limits.SHOT_CHECKS:,} tests of a shot against an enemy. Make shots faster, or cooldowns longer."
        )


@contextmanager
def _on_night(number: int) -> Iterator[None]:
    """Name the night in an error whose source does not know it."""
    try:
        yield
    except DesignError as error:
        error.args = (f"Night {number}: {error}",)
        raise


def players_of(project: Project) -> tuple[Player, ...]:
    """The project's players. Without any, one who builds nothing, and then three who plan."""
    return project.players or (NO_PLAYER, *three_planners())


def find_player(project: Project, player_id: str | None) -> Player:
    """The player with this id, or the first."""
    players = {player.id: player for player in players_of(project)}
    if player_id is None:
        return players_of(project)[0]
    if player_id not in players:
        hint = suggestion(player_id, players) or f" The players are: {', '.join(players)}."
        raise DesignError(f"There is no player '{player_id}'.{hint}")
    return players[player_id]


@dataclass(frozen=True)
class Siege:
    """Everything needed to play the campaign up to one night."""

    setup: Setup
    archetypes: list[Archetype]
    """What a stat block's `archetype` counts through."""
    towers: list[Tower]
    """What a `kind` counts through: the princess, and then the project's."""

    def following(self, plan: Rows) -> "Siege":
        """With the BUILDs of a plan after the build list."""
        return replace(self, setup=self.setup._replace(builds=np.concatenate([self.setup.builds, plan])))


def prepare(project: Project, player: Player, last_night: int, hp_scale: float = 1, first_night: int = 1) -> Siege:
    """With the player's build list, and no plan. The loop plays `first_night` as if it were night 1."""
    require_night(project, last_night)
    board = Board.of(project.map)
    cut_off = board.cut_off()
    towers = [princess_kind(project), *project.towers_here]
    stat_blocks = StatBlocks(project, player, hp_scale)
    nights = []
    spawns: list[tuple[int, int, int]] = []
    heads = 0
    for number in range(first_night, last_night + 1):
        nights.append(_add_night(project, number, cut_off, stat_blocks, spawns))
        heads += int(nights[-1]["heads"])
        require_room(heads, number)
    kinds, upgrades = _kinds(project, towers)
    setup = Setup(
        rules=_rules(project, player),
        ground=board.ground,
        kinds=kinds,
        upgrades=upgrades,
        builds=_builds(project, player, board),
        nights=rows_of(nights, NIGHT),
        spawns=np.array(spawns, SPAWN),
        stat_blocks=stat_blocks.stat_blocks,
        children=stat_blocks.children,
        hits=stat_blocks.hits,
    )
    return Siege(setup, stat_blocks.archetypes, towers)


def probe_for(project: Project, player: Player, siege: Siege, first_night: int = 1) -> Probe:
    """What it takes to fight the siege's nights with other hp. No night is wanted yet."""
    probe = NO_PROBE._replace(factors=FACTORS, hp=siege.setup.stat_blocks["hp"].copy())
    if "hp" not in names_read(project.siege.hit):
        return probe
    last_night = first_night - 1 + len(siege.setup.nights)
    knots = FACTORS[::STEPS_PER_KNOT].tolist()
    hits = [prepare(project, player, last_night, factor, first_night).setup.hits for factor in knots]
    return probe._replace(hits=np.array(hits))


def _rules(project: Project, player: Player) -> Rows:
    values = vars(project.siege) | {
        "princess_shoots": princess_shoots(project),
        "misplace_chance": player.misplace_chance,
        "shot_chance": player.shot_chance,
        "last_tick": ticks(limits.NIGHT_SECONDS),
        "most_effort": limits.SHOT_CHECKS,
        "list_length": len(player.builds),
        "skill": 1.0 if player.skill is None else player.skill,
    }
    return rows_of([values], RULES)


def _kind_indices(project: Project) -> Callable[[str], int]:
    """From a tower's id to its row among the kinds."""
    indices = {tower.id: index for index, tower in enumerate(project.towers_here, 1)}
    return lambda tower_id: indices.get(tower_id) or indices[find_tower(project, tower_id).id]


def _kind(tower: Tower) -> dict[str, float]:
    as_given = {name: getattr(tower, name) for name in TOWER_NUMBERS}
    return as_given | {
        "for_sale": not tower.upgrade_only,
        "reach": tower.range,
        "cooldown": cooldown_ticks(tower.cooldown),
        "aim": get_args(Aim).index(tower.aim),
        "shot": get_args(Shot).index(tower.shot),
        "shot_speed": tower.shot_speed / TICKS_PER_SECOND,
        "slow_ticks": ticks(tower.slow_time) if tower.slows else 0,
        "poison": tower.poison / TICKS_PER_SECOND,
        "poison_ticks": ticks(tower.poison_time) if tower.poisons else 0,
    }


def _kinds(project: Project, towers: list[Tower]) -> tuple[Rows, Ints]:
    """A setup's `kinds` and `upgrades`."""
    for cycle in upgrade_cycles(project):
        raise DesignError(f"The upgrades of {cycle[0]} form a cycle: {' → '.join(cycle)}.")
    index_of = _kind_indices(project)
    kinds = []
    upgrades: list[int] = []
    effects: dict[tuple[float, ...], int] = {}
    columns = len(towers)
    for tower in towers:
        kind = _kind(tower)
        kind["first_upgrade"] = len(upgrades)
        upgrades += map(index_of, tower.upgrades)
        kind["end_upgrade"] = len(upgrades)
        kind["first_jump"] = columns if fading_jumps(tower) else NONE
        columns += len(fading_jumps(tower))
        effect = kind["slow"], kind["slow_ticks"], kind["poison"], kind["poison_ticks"]
        kind["effect"] = effects.setdefault(effect, len(effects)) if tower.slows or tower.poisons else NONE
        kinds.append(kind)
    return rows_of(kinds, KIND), np.array(upgrades, np.int64)


def _builds(project: Project, player: Player, board: Board) -> Rows:
    actions = PIECES | {"sell": SELL, "upgrade": UPGRADE}
    index_of = _kind_indices(project)
    builds: list[dict[str, float]] = []
    for entry in player.builds:
        kind = index_of(entry.tower) if entry.tower and entry.action in ("tower", "upgrade") else NONE
        if entry.action == "tower" and project.towers_here[kind - 1].upgrade_only:
            kind = NONE
        waits = {"from_night": entry.from_night, "saves_for": 0.0}
        builds.append(
            {"action": actions[entry.action], "kind": kind, "tile": board.index(entry.tile), "night": 0} | waits
        )
    return rows_of(builds, BUILD)


def _add_night(
    project: Project, number: int, cut_off: list[int], stat_blocks: StatBlocks, spawns: list[tuple[int, int, int]]
) -> dict[str, float]:
    """Add a night's stat blocks and spawns to those of the nights before it, and return its NIGHT."""
    with _on_night(number):
        schedule = night_schedule(project, number)
        heads = night_heads(project, number)
        bonus = night_bonus(project, number)
        active_portals(project, number)
    portals = spawn_portals(project, number)
    for portal in cut_off:
        if portal - 1 in portals:
            raise DesignError(f"Night {number}: portal {portal} has no way to the goal.")
    if schedule.spawns and schedule.spawns[-1].time > limits.NIGHT_SECONDS:
        raise NightTooLongError(number, f": its last spawn is at {schedule.spawns[-1].time:,.0f} s")
    first_spawn = len(spawns)
    first_stat_block = len(stat_blocks.fields)
    with _on_night(number):
        for spawn, portal in zip(schedule.spawns, portals, strict=True):
            spawns.append((ticks(spawn.time), portal, stat_blocks.index_of(number, spawn.archetype, spawn.own_stats)))
    present = stat_blocks.fields[first_stat_block:]
    return {
        "first_spawn": first_spawn,
        "end_spawn": len(spawns),
        "first_stat_block": first_stat_block,
        "end_stat_block": len(stat_blocks.fields),
        "heads": heads,
        "bonus": bonus,
        "most_crosses": max((stat_block["crosses"] for stat_block in present), default=0),
        "regenerates": any(stat_block["regen"] for stat_block in present),
    }
