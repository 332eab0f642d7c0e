"""Small helpers that tests share."""

import os

import pytest

from spawnwright import Project


def project_of(*archetypes, **sections):
    return Project.from_data({"format_version": 2, "archetypes": list(archetypes), **sections})


def missing_tool(reason):
    """Skip, except in CI, where everything is installed and must run."""
    if os.environ.get("SPAWNWRIGHT_REQUIRE_TOOLS"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
