"""The fields of shots and of chance reach the export, the diff and the merge."""

import json

import jsonschema

from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.edits.records import update
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.reference.schema import export_schema
from tests.support import project_of

SHOT = {"shot": "straight", "shot_speed": 7, "shot_radius": 0.2, "pierce": 2, "damage_spread": 0.1, "aim": "random"}
CHAIN = {"chain": 2, "chain_range": 3, "chain_factor": 0.5, "keeps_target": True}
SPREADS = {"hp_spread": 0.2, "speed_spread": 0.3}
BASE = project_of(
    {"id": "knight", "stats": {"armour": 1}},
    {"id": "bat", "tags": ["air"]},
    towers=[
        {"id": "coil", "damage": 8, "against": {"air": 0}, "upgrades_to": ["a", "b"], "colour": "#123", "icon": "bomb"},
        {"id": "a", "upgrade_only": True},
        {"id": "b", "upgrade_only": True},
    ],
    siege={"hit": "damage - armour"},
    nights=[{"groups": [{"steps": [{"spawn": "knight"}, {"spawn": "bat"}]}]}],
)
OURS = update(update(BASE, ("towers", 0), **SHOT), ("siege",), random_ways=True)
THEIRS = update(update(BASE, ("towers", 0), **CHAIN), ("archetypes", 0, "abilities"), **SPREADS)


def test_each_is_in_the_diff():
    named = [change.place[-1] for change in changes_between(OURS, THEIRS)]
    assert sorted(named) == sorted([*SHOT, *CHAIN, *SPREADS, "random_ways"])


def test_each_is_merged_and_exported():
    merged = merge_projects(BASE, OURS, THEIRS)
    assert merged.conflicts == []
    export = json.loads(export_bytes(merged.project))
    jsonschema.validate(export, export_schema())
    assert (SHOT | CHAIN | {"upgrades_to": ["a", "b"]}).items() <= export["towers"][0].items()
    assert SPREADS.items() <= export["archetypes"][0]["abilities"].items()
    assert export["siege"]["random_ways"]
    hits = export["nights"][0]["hits"]
    assert (hits["knight"]["towers"]["coil"], hits["knight"]["jumps"]) == (7, {"coil": [3, 1]})
    assert "jumps" not in hits["bat"]
