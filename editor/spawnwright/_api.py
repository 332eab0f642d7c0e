"""The public names. `spawnwright` loads them when the first is asked for."""

from spawnwright.engine.dungeon.encounters import (
    Encounter,
    Pick,
    choose_archetype_for_floor,
    choose_encounter,
    choose_pack_for_floor,
    fill_floor,
    fill_room,
    guaranteed,
)
from spawnwright.engine.dungeon.floors import EncounterOdds, FloorOdds, NothingSpawnsError, encounter_odds, floor_odds
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.depth import stats_at
from spawnwright.engine.dungeon.wanderers import (
    Level,
    Wanderer,
    WandererState,
    get_spawn_location,
    should_spawn_wanderer,
    spawn_wanderer,
    wanderer_turn,
)
from spawnwright.engine.nights.queue import NightQueue, NightSpawn
from spawnwright.engine.rng import Mulberry32
from spawnwright.engine.roster.lookups import (
    get_enemies_by_tag,
    get_enemies_for_floor_range,
    get_enemies_in_difficulty_range,
)
from spawnwright.engine.roster.tiers import floor_to_difficulty_range, tier_to_difficulty_level
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import FileError, SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.storage.project.project_file import load_project

__all__ = [
    "Archetype",
    "Encounter",
    "EncounterOdds",
    "FileError",
    "FloorOdds",
    "Level",
    "Mulberry32",
    "NightQueue",
    "NightSpawn",
    "NothingSpawnsError",
    "Pick",
    "Project",
    "RunState",
    "SpawnwrightError",
    "Wanderer",
    "WandererState",
    "choose_archetype_for_floor",
    "choose_encounter",
    "choose_pack_for_floor",
    "encounter_odds",
    "fill_floor",
    "fill_room",
    "floor_odds",
    "floor_to_difficulty_range",
    "get_enemies_by_tag",
    "get_enemies_for_floor_range",
    "get_enemies_in_difficulty_range",
    "get_spawn_location",
    "guaranteed",
    "load_project",
    "should_spawn_wanderer",
    "spawn_wanderer",
    "stats_at",
    "tier_to_difficulty_level",
    "wanderer_turn",
]
