"""The towers of version 2, where a project without any had one turret in its siege's rules.

Whatever is malformed passes through, for validation to name.
"""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from spawnwright.model.archetype import colour_for
from spawnwright.model.text import unused_name

Data = dict[str, Any]

_TURRET = {"cost": 15, "cost_step": 5, "refund": 5, "range": 3.5, "cooldown": 0.5, "damage": "2 + floor(n/2)"}
_TURRET_KEYS = {f"turret_{name}" for name in _TURRET}
_TAKEN_IDS = ("wall", "pit", "towers")


def _objects(listed: Any) -> list[Data]:
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _id(value: Any) -> str | None:
    return value.strip() if isinstance(value, str) else None


def _has_a_siege(data: Data) -> bool:
    campaign = data.get("campaign")
    by_rule = isinstance(campaign, dict) and (campaign.get("nights") or campaign.get("rules"))
    builders = any(player.get("builds") or player.get("limits") for player in _objects(data.get("players")))
    return bool(data.get("nights") or by_rule or data.get("map") or data.get("siege") or builders)


def _is_for_sale(tower: Data) -> bool:
    try:
        return not TypeAdapter(bool).validate_python(tower.get("upgrade_only", False))
    except ValidationError:
        return True


def _free_taken_ids(towers: list[Data]) -> dict[str, str]:
    """Rename the towers whose ids now mean something else. They look as they did."""
    ids = {tower_id for tower in towers if (tower_id := _id(tower.get("id")))}
    renamed = {old: unused_name(f"{old}_tower", ids) for old in _TAKEN_IDS if old in ids}
    for tower in towers:
        if (old := _id(tower.get("id"))) in renamed:
            tower.update(id=renamed[old], name=tower.get("name") or old, colour=tower.get("colour") or colour_for(old))
    return renamed


def _redirect(records: Iterable[Data], key: str, renamed: dict[str, str]) -> None:
    for record in records:
        if (old := _id(record.get(key))) in renamed:
            record[key] = renamed[old]


def _limits(limits: Data, renamed: dict[str, str], *, turret_is_a_kind: bool) -> Data:
    moved = {}
    for key, most in limits.items():
        name = _id(key)
        if name == "turret" and not turret_is_a_kind:
            moved["towers"] = most
        elif name in renamed:
            moved[renamed[name]] = most
            if name != "towers":  # one limit bound both the piece and the tower of its name
                moved[name] = most
        else:
            moved.setdefault(key, most)
    return moved


def make_the_turret_a_tower(data: Data) -> None:
    """Changes the project and its siege, towers, players and build entries in place."""
    turret_is_a_kind = any(_id(tower.get("id")) == "turret" for tower in _objects(data.get("towers")))
    siege = data["siege"] if isinstance(data.get("siege"), dict) else {}
    if data.get("towers", []) == [] and _has_a_siege(data):
        numbers = {name: siege.get(f"turret_{name}", usual) for name, usual in _TURRET.items()}
        data["towers"] = [{"id": "turret", **numbers}]
    if "turret_damage" in siege:
        siege["princess_damage"] = siege["turret_damage"]
    for key in _TURRET_KEYS:
        siege.pop(key, None)

    towers = _objects(data.get("towers"))
    renamed = _free_taken_ids(towers)
    _redirect(towers, "upgrades_to", renamed)
    # The action bought the first kind for sale. Where none is, it still buys nothing.
    first = next(iter([*filter(_is_for_sale, towers), *towers]), {}).get("id", "turret")
    for player in _objects(data.get("players")):
        builds = _objects(player.get("builds"))
        for entry in builds:
            if entry.get("action") == "upgrade" and _id(entry.get("tower")):
                del entry["tower"]  # it meant nothing, and would now name a branch
        _redirect(builds, "tower", renamed)
        for entry in builds:
            if entry.get("action") == "turret":
                entry.update(action="tower", tower=first)
        if isinstance(player.get("limits"), dict):
            player["limits"] = _limits(player["limits"], renamed, turret_is_a_kind=turret_is_a_kind)
