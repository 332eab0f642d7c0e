"""A JSON list of waves, each with its own list of groups, as one record for each group."""

from typing import Any

from spawnwright.storage.sheets.cells.headers import header_key

_LISTS = ("waves", "rounds", "nights")
_NUMBERS = {"wave", "round", "night", "wavenumber", "waveindex", "waveid"}
_NUMBERS_IN_A_LIST = _NUMBERS | {"id", "number", "index"}
_GROUPS = {"groups", "enemies", "spawns", "monsters", "units", "spawngroups", "enemygroups", "subwaves"}


def _groups_key(wave: dict[str, Any]) -> str | None:
    return next((key for key in wave if header_key(key) in _GROUPS and _groups(wave[key]) is not None), None)


def _groups(held: Any) -> list[dict[str, Any]] | None:
    if isinstance(held, list) and all(isinstance(group, dict) for group in held):
        return held
    if isinstance(held, dict) and all(type(count) is int for count in held.values()):
        return [{"enemy": name, "count": count} for name, count in held.items()]
    return None


def are_waves(name: str, entries: list[Any]) -> bool:
    """An enemy may list what it spawns too, so the list's name or a wave's number has to say so."""
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        return False
    if header_key(name).endswith(_LISTS):
        return True
    return all(_groups_key(entry) and _NUMBERS.intersection(map(header_key, entry)) for entry in entries)


def group_records(waves: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A wave without a number is numbered by its place."""
    records = []
    for place, wave in enumerate(waves, 1):
        own = dict(wave)
        groups_key = _groups_key(own)
        groups = _groups(own.pop(groups_key)) if groups_key else None
        number_keys = [key for key in own if header_key(key) in _NUMBERS_IN_A_LIST and type(own[key]) is int]
        number = own.pop(number_keys[0]) if number_keys else place
        if groups and "name" in own:  # a group's name is its enemy
            own["wave name"] = own.pop("name")
        records += [{"wave": number} | own | group for group in groups or [{}]]
    return records
