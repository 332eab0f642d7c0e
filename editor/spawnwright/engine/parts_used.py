"""Which parts of the program a game uses, so that a small game can be shown a small tool."""

from typing import NamedTuple

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.nights import Draw
from spawnwright.model.project import Project
from spawnwright.model.record import Record
from spawnwright.model.siege.map import OPEN
from spawnwright.model.targets import NightTarget, RiskTarget, ShareTarget, TotalTarget


def _is_set(settings: Record) -> bool:
    return settings.model_dump() != type(settings)().model_dump()


def _has_a_run(project: Project) -> bool:
    """False for a game of nights alone, whose floors only serve its draws."""
    if not project.most_nights or project.tables or project.packs or project.population.model_fields_set:
        return True
    return project.danger is not None or any(isinstance(target, TotalTarget) for target in project.targets)


def uses_tags(project: Project) -> bool:
    return bool(project.tags) or any(each.tags for each in project.archetypes)


def uses_floors(project: Project) -> bool:
    if _has_a_run(project) or any(isinstance(target, ShareTarget) for target in project.targets):
        return True
    return states_floors(project)


def states_floors(project: Project) -> bool:
    """Every archetype has a weight unless told otherwise, so only a stated depth marks a dungeon."""
    placed = (each for each in project.archetypes if (each.spawn_weight or each.more_ranges) and not each.item)
    return any(each.spawn_min_floor or each.tier or each.more_ranges for each in placed)


def uses_draws(project: Project) -> bool:
    return any(isinstance(step, Draw) for _, step in project.steps())


def uses_wanderers(project: Project) -> bool:
    has_target = any(isinstance(target, RiskTarget) for target in project.targets)
    only_wandering = roster_of(project).where("only wanders", lambda each: each.wanderer_only)
    return has_target or _is_set(project.wanderers) or bool(only_wandering.any())


def uses_dungeon(project: Project) -> bool:
    return uses_floors(project) or uses_wanderers(project)


def uses_campaign(project: Project) -> bool:
    return project.most_nights > 1 or any(isinstance(target, NightTarget) for target in project.targets)


def uses_nights(project: Project) -> bool:
    """A project without a roster could yet become either kind of game."""
    return bool(project.most_nights or project.other_levels or project.campaign.rules) or not project.archetypes


def uses_towers(project: Project) -> bool:
    return bool(project.most_nights or project.towers)


def uses_board(project: Project) -> bool:
    return bool(project.night_count or project.other_levels) or _is_set(project.map)


def uses_siege(project: Project) -> bool:
    return uses_towers(project) or uses_board(project) or _is_set(project.siege)


def uses_walls(project: Project) -> bool:
    """Walls and pits need open ground."""
    return any(OPEN in tiles for tiles in project.map.terrain)


def has_several_portals(project: Project) -> bool:
    return len(project.map.portals) > 1


def uses_overview(project: Project) -> bool:
    return not project.is_whole_game


def may_have_levels(project: Project) -> bool:
    """A roguelike has floors instead."""
    return bool(project.night_count or project.other_levels)


class Sides(NamedTuple):
    dungeon: bool
    siege: bool

    @property
    def may_have_floors(self) -> bool:
        """A game that is neither yet starts as a dungeon."""
        return self.dungeon or not self.siege


def sides_of(project: Project) -> Sides:
    return Sides(uses_dungeon(project), bool(project.most_nights))


def span_of_n(project: Project) -> tuple[int, str]:
    """The last n of a stat's formula, and what n counts."""
    lengths = {"night": project.night_count, "floor": project.floors * sides_of(project).may_have_floors}
    counted_in = " or ".join(name for name, length in lengths.items() if length)
    return max(1, *lengths.values()), counted_in or "night"
