"""A level for the spawners of Godot and Unity, and what each must do with it, worked by hand."""

from spawnwright import Project
from spawnwright.storage.export.contents import write_export

RATS = {"delay": 1, "steps": [{"spawn": "rat", "count": 2}, {"spawn": "bat", "stats": {"hp": 30}}]}
DESIGN = {
    "format_version": 3,
    "archetypes": [
        {"id": "rat", "stats": {"hp": 8}},
        {"id": "bat", "stats": {"hp": 4}, "abilities": {"flies": True}},
        {"id": "cat", "stats": {"hp": 100}, "abilities": {"hp_spread": 0.2}},
        {"id": "ooze", "stats": {"hp": 10}, "abilities": {"children": [{"archetype": "rat", "count": 2}]}},
    ],
    "room_bonuses": [],
    "map": {
        "terrain": ["." * 6] * 4,
        "portals": [[0, 1], [2, 3]],
        "routes": [[[-1, 1], [3, 1], [3, 0], [5, 0]], None],
        "princess": [5, 0],
    },
    "nights": [
        {"hp_factor": 2, "groups": [RATS | {"portal": 1}]},
        {"groups": [{"portal": 2, "steps": [{"spawn": "ooze", "stats": {"hp": 50}}]}]},
        {"groups": [{"delay": 0, "steps": [{"spawn": "cat", "count": 200}]}]},
    ],
}
ROUTE = [[-1, 1], [3, 1], [3, 0], [5, 0]]
NO_ROUTE = [[2, 3], [5, 0]]

# A spawn is its second, id, scene, hp, the tile where it stands, and its route. Each enemy lives for 1.5 s.
FIRST_NIGHT = [
    [0, "rat", "Walker", 16, [-1, 1], ROUTE],
    [1, "rat", "Walker", 16, [-1, 1], ROUTE],
    [2, "bat", "Flyer", 60, [-1, 1], [[-1, 1], [5, 0]]],
    [3.5, "ended", 1],
]
# The ooze is killed a tile further east.
CHILDREN = [
    [0, "ooze", "Walker", 50, [2, 3], NO_ROUTE],
    *[[1.5, "rat", "Walker", 8, [3, 3], NO_ROUTE]] * 2,
    [3, "ended", 2],
]
# At 0.5 s the night becomes three bats. The first one's time has passed.
CHANGED = [
    FIRST_NIGHT[0],
    [0.5, "reloaded"],
    [1, "bat", "Flyer", 4, [-1, 1], [[-1, 1], [5, 0]]],
    [2, "bat", "Flyer", 4, [-1, 1], [[-1, 1], [5, 0]]],
    [3.5, "ended", 1],
]


def write_exports(folder):
    """spawns.json, and what a script may put in its place."""
    bats = {"groups": [{"portal": 1, "delay": 1, "steps": [{"spawn": "bat", "count": 3}]}]}
    write_export(Project.from_data(DESIGN), folder / "spawns.json")
    write_export(Project.from_data(DESIGN | {"nights": [bats]}), folder / "changed.json")
    write_export(Project.from_data({"format_version": 3, "archetypes": [{"id": "rat"}]}), folder / "nightless.json")
    (folder / "broken.json").write_text('{"kind": ')


def assert_spread(events):
    """Of 200 rolls, some fall in each outer tenth of 80 to 120, except once in 700 million runs."""
    hps = [event[3] for event in events[:-1]]
    assert len(hps) == 200
    assert 80 <= min(hps) < 84
    assert 116 < max(hps) <= 120
