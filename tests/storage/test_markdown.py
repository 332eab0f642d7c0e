import pytest

from spawnwright.engine.dungeon.floors import Query
from spawnwright.model.errors import DesignError
from spawnwright.storage.markdown import floor_markdown, night_markdown
from tests.support import project_of

RAT = {"id": "rat", "name": "Rat", "tier": 1, "tags": ["beast"]}
ORC = {"id": "orc", "tier": 1, "spawn_weight": 3, "stats": {"hp": "10 * n", "xp": 4}}


def test_a_night_has_its_order_counts_and_stats():
    groups = [
        {"pause": 1, "delay": 0.5, "steps": [{"repeat": 2, "steps": [{"spawn": "rat", "count": 2}, {"pause": 1}]}]},
        {"name": "Flank", "portal": 2, "steps": [{"spawn": "orc"}, {"spawn": "rat"}]},
    ]
    night = {"name": "Dusk", "bonus": 20, "hp_factor": 1.5, "plan": {"rat": 4, "orc": 1, "imp": 2}, "groups": groups}
    assert night_markdown(project_of(RAT, ORC, nights=[night]), 1).splitlines() == [
        "## Night 1: Dusk",
        "",
        "6 spawns, the first at 1 s and the last at 6 s. Bonus: 20 gold.",
        "",
        "- **Group 1** (from 1 s, every 0.5 s): 2x (2 rat → pause 1s)",
        "- **Flank** (from 5 s, every 1 s, portal 2): 1 orc → 1 rat",
        "",
        "| Archetype | Count | Plan | Difference | hp | speed | gold | size | xp |",
        "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |",
        "| Rat | 5 | 4 | +1 | 3 | 2.3 | 1 | 0.35 |  |",
        "| orc | 1 | 1 |  | 15 | 2.3 | 1 | 0.35 | 4 |",
        "| imp | 0 | 2 | -2 |  |  |  |  |  |",
        "| Total | 6 | 7 | -1 |  |  |  |  |  |",
    ]


def test_an_empty_night_says_so_and_a_missing_one_is_an_error():
    project = project_of(nights=[{}])
    assert night_markdown(project, 1) == "## Night 1\n\nNothing spawns. Bonus: 0 gold.\n"
    with pytest.raises(DesignError, match="no night 2"):
        night_markdown(project, 2)


def test_a_floor_has_its_odds_and_packs():
    nest = {"id": "nest", "members": [{"archetype": "rat", "count": 2, "max_count": 4}, {"archetype": "orc"}]}
    assert floor_markdown(project_of(RAT, ORC, packs=[nest]), 2, Query("lair")).splitlines() == [
        "## Floor 2 in room 'lair'",
        "",
        "| Archetype | Difficulty | Odds |",
        "| --- | ---: | ---: |",
        "| orc | 25 | 60% |",
        "| Rat | 25 | 40% |",
        "",
        "25% of encounters are packs.",
        "",
        "| Pack | Members | Odds among packs |",
        "| --- | --- | ---: |",
        "| nest | 2–4 Rat, 1 orc | 100% |",
    ]


@pytest.mark.parametrize(
    ("floor", "query", "words"),
    [
        (4, Query(), "Picks use the 'unlocked' fallback"),
        (3, Query(), "10% of picks that are made up to 1 floor deeper. Floor 4 uses the 'unlocked' fallback."),
        (1, Query(difficulty="own"), "Difficulty 1–25."),
        (1, Query(required_tags=("holy",)), "Nothing can spawn here"),
    ],
)
def test_a_floor_names_what_its_odds_rest_on(floor, query, words):
    assert words in floor_markdown(project_of(RAT, out_of_depth={"chance": 0.1, "max_deeper": 1}), floor, query)


def test_the_designers_text_stays_text():
    typed, shown = "a|<b>*_`[c]&#~\\", r"a\|\<b\>\*\_\`\[c\]\&\#\~\\"
    group = {"name": typed, "steps": [{"spawn": typed}]}
    project = project_of(
        {"id": typed, "stats": {typed: 1}},
        packs=[{"id": typed, "members": [{"archetype": typed}]}],
        nights=[{"name": typed, "notes": f"one\n\n- {typed}", "groups": [group]}],
    )
    night, floor = night_markdown(project, 1), floor_markdown(project, 1, Query(typed))
    assert (night.count(shown), floor.count(shown)) == (6, 4)
    assert f"Notes: one - {shown}\n" in night


def test_a_named_table_lists_its_own_packs_and_calls_items_so():
    packs = [{"id": name, "members": [{"archetype": "rat", "count": 2}]} for name in ("pair", "elsewhere")]
    tables = [
        {"id": "cave", "entries": [{"archetype": "rat", "weight": 3}, {"pack": "pair"}]},
        {"id": "loot", "entries": [{"archetype": "potion"}]},
    ]
    project = project_of(RAT, {"id": "potion", "item": True}, packs=packs, tables=tables)
    assert floor_markdown(project, 1, Query(table="cave")).endswith(
        "| Rat | 25 | 75% |\n\n| Pack | Members | Odds |\n| --- | --- | ---: |\n| pair | 2 Rat | 25% |\n"
    )
    assert floor_markdown(project, 1, Query(table="loot")).endswith(
        "| Item | Odds |\n| --- | ---: |\n| potion | 100% |\n"
    )
