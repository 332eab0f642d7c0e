"""Small helpers that tests share."""

import copy
import json
import os

import pytest

from spawnwright import Project
from spawnwright.storage.export.contents import export_bytes

TURRET = {"id": "turret", "cost": 15, "cost_step": 5, "range": 3.5, "cooldown": 0.5, "damage": "2 + floor(n/2)"}


def project_of(*archetypes, **sections):
    """A siege has the `TURRET`, unless `towers` is given."""
    if sections.keys() & {"nights", "campaign", "map", "siege"}:
        sections.setdefault("towers", [TURRET])
    return Project.from_data({"format_version": 3, "archetypes": list(archetypes), **sections})


def export_data(project):
    return json.loads(export_bytes(project))


def missing_tool(reason):
    """Skip, except in CI, where everything is installed and must run."""
    if os.environ.get("SPAWNWRIGHT_REQUIRE_TOOLS"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def with_one_level(data):
    """A project's data as a save holds it: its map, nights, build lists and targets on nights are the level `main`."""
    data = copy.deepcopy(data)
    level = {name: data.pop(name) for name in ("map", "nights", "campaign") if name in data}
    level["builds"] = {player["id"]: player.pop("builds") for player in data.get("players", []) if player.get("builds")}
    targets = data.pop("targets", [])
    level["targets"] = [target for target in targets if "player" in target]
    level = {name: part for name, part in level.items() if part}
    parts = {
        "targets": [target for target in targets if "player" not in target],
        "levels": level and [{"id": "main"} | level],
    }
    return data | {name: part for name, part in parts.items() if part}
