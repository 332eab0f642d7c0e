"""Small helpers that tests share."""

import os

import pytest

from spawnwright import Project

TURRET = {"id": "turret", "cost": 15, "cost_step": 5, "range": 3.5, "cooldown": 0.5, "damage": "2 + floor(n/2)"}


def project_of(*archetypes, **sections):
    """A siege has the `TURRET`, unless `towers` is given."""
    if sections.keys() & {"nights", "campaign", "map", "siege"}:
        sections.setdefault("towers", [TURRET])
    return Project.from_data({"format_version": 3, "archetypes": list(archetypes), **sections})


def missing_tool(reason):
    """Skip, except in CI, where everything is installed and must run."""
    if os.environ.get("SPAWNWRIGHT_REQUIRE_TOOLS"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
