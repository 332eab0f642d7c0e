"""Format versions, and the steps that bring an older project up to today's."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Final, get_args

from spawnwright.model.record import OWN_KEYS, Record

FORMAT_VERSION: Final = 2

Data = dict[str, Any]
Kinds = tuple[type[Record], ...]

# Frozen: the keys that version 1 knew. Where a list holds several kinds of record, the first key tells them apart.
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
def _taken_names(kind: type[Record], kinds: Kinds) -> set[str]:
    """The names of its own fields, and the later names that would make it pass for one of the other kinds."""
    names = {name for other in kinds for name in other.model_fields}
    first = {key for other in kinds for key in VERSION_1_KEYS.get(other.__name__, ())}
    return {OWN_KEYS, *kind.model_fields, *(names - first)}


def _kind_in_version_1(data: Data, kinds: Kinds) -> type[Record] | None:
    released = [kind for kind in kinds if kind.__name__ in VERSION_1_KEYS]
    if len(released) == 1:
        return released[0]
    return next((kind for kind in released if VERSION_1_KEYS[kind.__name__][0] in data), None)


def _with_own_keys_apart(data: Any, kinds: Kinds) -> Any:
    """Move each key that version 1 did not know, and that a later field has taken, under `own_keys`."""
    if isinstance(data, list | tuple):
        return [_with_own_keys_apart(item, kinds) for item in data]
    kind = _kind_in_version_1(data, kinds) if isinstance(data, dict) else None
    if kind is None:
        return data  # a record already, or malformed, which validation will say
    known = VERSION_1_KEYS[kind.__name__]
    held = held_kinds(kind)
    taken = _taken_names(kind, kinds)
    moved: Data = {}
    for key, value in data.items():
        if key in known and key in held:
            moved[key] = _with_own_keys_apart(value, held[key])
        elif key in taken and key not in known:
            moved.setdefault(OWN_KEYS, {})[key] = value
        else:
            moved[key] = value
    return moved


def _is_zero(value: Any) -> bool:
    try:
        return float(value) == 0
    except (TypeError, ValueError, OverflowError):
        return False


def _from_version_1(data: Data, project: type[Record]) -> Data:
    moved: Data = _with_own_keys_apart(data, (project,))
    siege = moved.get("siege")
    if isinstance(siege, dict) and _is_zero(siege.get("princess_range")):
        # At range 0 she shot whoever reached her. From version 2, nobody shoots.
        siege["princess_point_blank"] = True
    return moved


_STEPS: dict[int, Callable[[Data, type[Record]], Data]] = {1: _from_version_1}


def migrated(data: Data, project: type[Record]) -> Data:
    """A project's data in today's version. What was passed in is left as it was."""
    for version, step in _STEPS.items():
        written = data.get("format_version")
        if written == version and not isinstance(written, bool):
            data = step(data, project) | {"format_version": version + 1}
    return data
