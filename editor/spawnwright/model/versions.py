"""Format versions, and the steps that bring an older project up to today's."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Final, get_args

from spawnwright.model.record import OWN_KEYS, Record
from spawnwright.model.text import unused_name
from spawnwright.model.tower_migration import make_the_turret_a_tower

FORMAT_VERSION: Final = 3

Data = dict[str, Any]
Kinds = tuple[type[Record], ...]

# Frozen: the keys that version 1 knew.
_VERSION_1 = {
    "Abilities": "flies crosses_walls grab_time heal_rate heal_radius",
    "Archetype": "id name role tier difficulty_level spawn_min_floor spawn_max_floor spawn_weight spawn_shape "
    "more_ranges tags spawn_conditions wanderer_only colour stats abilities notes",
    "Build": "action x y",
    "Conditions": "required_room_tag min_player_level",
    "DifficultyScale": "first_floor per_floor spread ceiling tier_presets preset_step",
    "DistanceMessage": "within text",
    "Draw": "draw floor required_tags excluded_tags",
    "FloorRange": "min_floor max_floor weight shape",
    "Group": "name delay pause start portal steps",
    "Knobs": "counts delays hp_factor wanderer_curve weights",
    "Map": "terrain portals princess",
    "Member": "archetype count max_count",
    "Night": "name notes bonus hp_factor plan groups",
    "OutOfDepth": "chance from_floor max_deeper",
    "Pack": "id name weight preferred_room min_floor max_floor members",
    "Pause": "pause",
    "Player": "id notes misplace_chance shot_chance priority_tags builds",
    "Project": "format_version name notes seed floors export_on_save default_stats tiers difficulty_scale tags "
    "archetypes room_bonuses out_of_depth pack_share preferred_room_bonus packs wanderers nights map siege players "
    "targets tuning",
    "Repeat": "repeat steps",
    "RiskTarget": "turns floor min max",
    "RoomBonus": "room roles tags bonus",
    "ShareTarget": "floor archetype tag room min max",
    "SiegeRules": "starting_gold wall_cost wall_refund pit_cost pit_refund turret_cost turret_cost_step turret_refund "
    "turret_range turret_cooldown turret_damage princess_range princess_cooldown hearts grab_time pit_speed "
    "active_portals cue_time",
    "Spawn": "spawn count",
    "Tag": "name colour description",
    "Tier": "tier difficulty_level spawn_min_floor spawn_max_floor fallback_from",
    "Wanderers": "base_chance slope cap depth_step limit group_chance group_min group_max required_tags "
    "excluded_tags message distance_messages",
    "WinRateTarget": "player night min max",
}
VERSION_1_KEYS = {name: tuple(keys.split()) for name, keys in _VERSION_1.items()}
# Frozen: the keys that version 2 added.
_VERSION_2 = {
    "Abilities": "regen leak_cost children",
    "Archetype": "out_of_depth max_per_run icon",
    "BestOf": "stat draws",
    "Build": "tower from_night",
    "Campaign": "nights bonus hp_factor rules",
    "Child": "archetype count",
    "Draw": "table",
    "Entry": "archetype pack table min_floor max_floor weight shape out_of_depth",
    "HeadroomTarget": "player night min_headroom max_headroom",
    "Knobs": "bonuses count_limit count_limit_heads delay_limit hp_factor_limit bonus_limit",
    "Map": "routes guessed_portals guessed_princess",
    "NamedTable": "id name notes floors draw entries out_of_depth best_of population",
    "Night": "skip_rules locked",
    "OutOfDepth": "min_deeper deepest",
    "Player": "skill limits",
    "Population": "rooms min max",
    "Project": "best_of population tables campaign towers",
    "Rule": "name delay pause start portal steps from_night to_night every",
    "ShareTarget": "table",
    "SiegeRules": "hit princess_point_blank hearts_carry",
    "Spawn": "stats",
    "Timer": "min max",
    "TotalTarget": "stat floor table min max",
    "Tower": "id name cost cost_step refund range cooldown damage aim splash slow slow_time poison poison_time "
    "against upgrades_to upgrade_only colour icon notes",
    "Wanderers": "timer table",
}
VERSION_2_KEYS = {
    name: (*VERSION_1_KEYS.get(name, ()), *_VERSION_2.get(name, "").split(), OWN_KEYS)
    for name in _VERSION_1 | _VERSION_2
}
_KEYS = {1: VERSION_1_KEYS, 2: VERSION_2_KEYS}
# Frozen: where a list holds several kinds of record, a record is of the first kind whose keys it has.
_TELLING_KEYS = (
    ("Spawn", {"spawn"}),
    ("Pause", {"pause"}),
    ("Repeat", {"repeat"}),
    ("Draw", {"draw"}),
    ("HeadroomTarget", {"player", "min_headroom"}),
    ("HeadroomTarget", {"player", "max_headroom"}),
    ("WinRateTarget", {"player"}),
    ("RiskTarget", {"turns"}),
    ("ShareTarget", {"archetype"}),
    ("ShareTarget", {"tag"}),
    ("TotalTarget", {"stat"}),
)


def _records_in(annotation: Any) -> Iterator[type[Record]]:
    if isinstance(annotation, type) and issubclass(annotation, Record):
        yield annotation
    for argument in get_args(annotation):
        yield from _records_in(argument)


@cache
def held_kinds(kind: type[Record]) -> dict[str, Kinds]:
    """By field, the kinds of record that it can hold."""
    kind.model_rebuild()  # resolves the name by which a repeat refers to steps
    found = {name: tuple(_records_in(field.annotation)) for name, field in kind.model_fields.items()}
    return {name: kinds for name, kinds in found.items() if kinds}


@cache
def _taken_names(kind: type[Record], kinds: Kinds, version: int) -> set[str]:
    """The names of its later fields, and the later names that would make it pass for one of the other kinds."""
    keys = _KEYS[version]
    names = {name for other in kinds for name in other.model_fields}
    known = {key for other in kinds for key in keys.get(other.__name__, ())}
    return {OWN_KEYS, *kind.model_fields, *kind.RESERVED_KEYS, *(names - known)} - set(keys[kind.__name__])


def _kind_in(version: int, data: Data, kinds: Kinds) -> type[Record] | None:
    released = {kind.__name__: kind for kind in kinds if kind.__name__ in _KEYS[version]}
    if len(released) == 1:
        return next(iter(released.values()))
    return next((released[name] for name, keys in _TELLING_KEYS if name in released and keys <= data.keys()), None)


def _with_own_keys_apart(data: Any, kinds: Kinds, version: int) -> Any:
    """A copy in which each key that the version did not know, and that a later field has taken, is under `own_keys`."""
    if isinstance(data, list | tuple):
        return [_with_own_keys_apart(item, kinds, version) for item in data]
    kind = _kind_in(version, data, kinds) if isinstance(data, dict) else None
    if kind is None:
        return data  # a record already, or malformed, which validation will say
    held = held_kinds(kind)
    taken = _taken_names(kind, kinds, version)
    kept = {
        key: _with_own_keys_apart(value, held[key], version) if key in held else value
        for key, value in data.items()
        if key not in taken
    }
    for key, value in data.items():
        if key in taken and isinstance(apart := kept.get(OWN_KEYS, {}), dict):
            kept[OWN_KEYS] = apart | {unused_name(key, apart): value}
    return kept


def _is_zero(value: Any) -> bool:
    try:
        return float(value) == 0
    except (TypeError, ValueError, OverflowError):
        return False


def _keep_the_princess_shooting(data: Data) -> None:
    siege = data.get("siege")
    if isinstance(siege, dict) and _is_zero(siege.get("princess_range")):
        # At range 0 she shot whoever reached her. From version 2, nobody shoots.
        siege["princess_point_blank"] = True


# By the version that each leaves behind. A step changes a copy of the records in place.
_STEPS: dict[int, Callable[[Data], None]] = {1: _keep_the_princess_shooting, 2: make_the_turret_a_tower}


def migrated(data: Data, project: type[Record]) -> Data:
    """A project's data in today's version. What was passed in is left as it was."""
    for version, step in _STEPS.items():
        written = data.get("format_version")
        if written == version and not isinstance(written, bool):
            data = _with_own_keys_apart(data, (project,), version) | {"format_version": version + 1}
            step(data)
    return data
