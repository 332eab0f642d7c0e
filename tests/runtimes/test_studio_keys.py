"""A studio's key on a queue entry is never taken for one of ours."""

import json
import runpy

import pytest

from spawnwright import Project
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.export.contents import export_bytes


def export_with(step_keys):
    nights = [{"groups": [{"steps": [{"spawn": "rat", **step_keys}]}]}]
    rat = {"id": "rat", "stats": {"hp": 7}}
    return json.loads(export_bytes(Project.from_data({"format_version": 3, "archetypes": [rat], "nights": nights})))


@pytest.mark.parametrize("key", ["group", "route", "stats", "hits"])
def test_it_is_kept_apart_even_where_the_entry_has_none_of_ours(key):
    (entry,) = export_with({"own_keys": {key: {"hp": 99}}})["nights"][0]["queue"]
    assert entry["own_keys"] == {key: {"hp": 99}}
    assert key not in entry


def test_a_runtime_takes_no_stats_from_the_studios_key():
    export = export_with({"own_keys": {"stats": {"hp": 99}}})
    queue = runpy.run_path(str(RESOURCES / "spawnwright_runtime.py"))["Spawns"](export).start_night(1)
    assert queue.stats(export["nights"][0]["queue"][0])["hp"] == 7
