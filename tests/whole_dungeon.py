"""A dungeon of three floors with a boss, loot and a branch, small enough to work out by hand."""

from tests.support import project_of


def whole_dungeon():
    hp = "base_hp + 2 * (n - 1)"
    return project_of(
        {"id": "orc", "drops": "pockets", "stats": {"hp": hp, "base_hp": 10, "attack": 2, "xp": 10}},
        {
            "id": "dragon",
            "spawn_weight": 0,
            "max_per_run": 1,
            "drops": "hoard",
            "stats": {"hp": 100, "attack": 5, "xp": 100},
        },
        {"id": "potion", "item": True, "stats": {"heals": 8}},
        {"id": "bread", "item": True},
        {"id": "crown", "item": True, "max_per_run": 1, "max_per_floor": 1},
        floors=3,
        default_stats={"threat": "hp * attack"},
        population={
            "rooms": 2,
            "guaranteed": [{"archetype": "bread"}, {"archetype": "dragon", "min_floor": 2, "once": True}],
        },
        tables=[
            {
                "id": "mines",
                "floors": 2,
                "entries": [{"archetype": "orc"}],
                "entrance": {"min_floor": 2},
                "depth": "n + 5",
            },
            {"id": "pockets", "floors": 1, "entries": [{"archetype": "potion"}, {"weight": 3}]},
            {"id": "hoard", "entries": [{"archetype": "crown", "min_floor": 2}]},
            {"id": "litter", "entries": [{"archetype": "potion"}], "population": {"rooms": 3, "min": 0, "max": 1}},
        ],
        danger={"stat": "threat", "can_handle": "600 * n"},
    )
