"""Sheets of nights, weights, packs, towers and table entries."""

import pytest

from spawnwright import floor_odds
from spawnwright.engine.dungeon.floors import Query, table_for
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.errors import MalformedError
from spawnwright.storage.order_text import order_text, parse_order
from spawnwright.storage.sheets.importing import chosen_kind, plan_table
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.reading.files import pasted_book
from tests.support import project_of


def book_of(text):
    """Bars stand between cells, and slashes between rows."""
    return pasted_book(text.replace("|", "\t").replace(" / ", "\n"))


def plan_of(text, project=None, **options):
    return plan_table(project or project_of(), book_of(text), Options(**options))


def counts(project):
    return [dict(night_schedule(project, number).totals) for number in range(1, project.night_count + 1)]


def data(records):
    return [record.model_dump(mode="json", exclude_unset=True) for record in records]


@pytest.mark.parametrize(
    "text",
    [
        "Wave|Enemy|Count / 1|Moth|6 / 2|Moth|8 / 2|Ogre|1",
        "Our waves / Round #|Qty|EnemyType / 1|6|Moth / Act two / 2|8|Moth / |1|Ogre / Total|15|",
        "wave_id|name|amount / int|string|int / 0|moth|6 / // harder / 1|moth|8 / 1|ogre|1",
        "Wave|Enemy|Count / Wave 1 / |Moth|x6 / Subtotal||6 / Wave 2 / |Moth|x8 / |Ogre|x1",
        "Wave|Moth|Ogre / Its number|How many|How many / 1E+00|6|0 / 2|8|1",
        "Night|Moth|Ogre|Total / 1|6|-|6 / 2|8|1|9",
        "Wave|Enemy 1|Count 1|Enemy 2|Count 2 / W1|Moth|6|| / W2|Moth|8|Ogre|1",
        "Enemy|Wave 1|Wave 2|Total / Moth|6|8|14 / Ogre||1|1",
        "Wave|Enemies / 1|6 Moth / 2|Moth x8, Ogre",
    ],
)
def test_a_wave_table_in_any_layout(text):
    plan = plan_of(text)
    assert counts(plan.project) == [{"moth": 6}, {"moth": 8, "ogre": 1}]
    assert plan.added == ["moth", "ogre"]
    assert [each.spawn_weight for each in plan.project.archetypes] == [0, 0]
    assert any("night-only" in note and "moth, ogre" in note for note in plan.notes)
    assert plan_of(text, plan.project).project is plan.project


def test_timing_portals_and_bonuses():
    plan = plan_of(
        "Wave|Mob|Count|Interval (ms)|Start|Lane|Reward|HP|Music / 1|rat|2|500|3s|2|40|9|a / |rat|n|||All|||b"
    )
    first = {"delay": 0.5, "start": 3, "portal": 2, "steps": [{"spawn": "rat", "count": 2}]}
    second = {"portal": "all", "steps": [{"spawn": "rat", "count": "n"}]}
    assert data(plan.project.nights[0].groups) == [first, second]
    assert plan.project.archetypes[0].stats == {"hp": 9}
    assert plan.project.nights[0].bonus == 40
    assert "Ignored column I (Music)." in plan.notes


def test_a_new_enemy_takes_the_stats_of_its_first_row_and_steps_keep_what_differs():
    text = "Wave|Enemy|Count|HP|Speed / 1|rat|2|30|1.5 / 2|rat|4|45|1.5 / 2|ogre|1|900| / 3|rat|6|30|1.5"
    plan = plan_of(text)
    assert [each.stats for each in plan.project.archetypes] == [{"hp": 30, "speed": 1.5}, {"hp": 900}]
    steps = [group.steps[0] for night in plan.project.nights for group in night.groups]
    assert [step.to_data().get("stats") for step in steps] == [None, {"hp": 45}, None, None]
    assert "Added as night-only archetypes, with the stats of their first rows: rat." in plan.notes
    assert "Added as night-only archetypes, with the default speed: ogre." in plan.notes
    assert plan_of(text, plan.project).project is plan.project


def test_a_wave_table_leaves_the_stats_of_a_known_enemy_alone():
    project = project_of({"id": "rat", "stats": {"hp": 10}})
    plan = plan_of("Wave|Enemy|Count|HP / 1|rat|2|30", project)
    assert plan.project.archetypes == project.archetypes
    assert plan.project.nights[0].groups[0].steps[0].stats == {"hp": 30}


def test_only_the_named_nights_are_replaced():
    night = {"name": "Dusk", "bonus": 5, "groups": [{"steps": [{"spawn": "rat"}]}]}
    plan = plan_of("Wave|Enemy|Count / 2|Rats|4 / 2|Rat|0 / Total||4", project_of({"id": "rat"}, nights=[night, night]))
    assert counts(plan.project) == [{"rat": 1}, {"rat": 4}]
    assert (plan.project.nights[1].name, plan.project.nights[1].bonus) == ("Dusk", 5)
    assert [(change.id, change.before, change.after) for change in plan.changes] == [("night 2", "1 rat", "4 rat")]
    assert [row.number for row in plan.skipped] == [3, 4]


@pytest.mark.parametrize(
    "text", ["Grunt\t8\nOgre\t1", "8\tGrunt\r\n1\tOgre\r\n", "Enemy\tCount\r\nGrunt\t8\r\nOgre\t1\r\n"]
)
def test_a_count_pastes_on_either_side_of_its_name(text):
    assert order_text(parse_order(project_of({"id": "grunt"}, {"id": "ogre"}), text).steps) == "8 grunt → 1 ogre"


@pytest.mark.parametrize(
    "text",
    [
        "monster|1|2|3 / moth|80|80| / toad|20|20|5",
        "monster|1E+00|2|3 / moth|80|80| / toad|20|20|5",
        "|Floor 1-2|Floor 3+ / Moth|80%|0% / Toad|20%|100% / Total|100%|100%",
        "Odds / Depth|moth|toad|Sum / 0|4|1|5 / 2|-|1|1",
    ],
)
def test_a_matrix_either_way_round(text):
    project = plan_of(text).project
    assert floor_odds(project, 1).odds == floor_odds(project, 2).odds == pytest.approx({"moth": 0.8, "toad": 0.2})
    assert floor_odds(project, 3).odds == {"toad": 1}


def test_a_matrix_fills_a_named_table_and_leaves_the_main_one():
    text = "monster|1|2|3 / moth|8|8|1 / nothing|||3"
    project = plan_of(text, project_of({"id": "rat"}), table="lair").project
    assert data(project.tables[0].entries) == [
        {"archetype": "moth", "min_floor": 1, "max_floor": 2, "weight": 8},
        {"archetype": "moth", "min_floor": 3, "max_floor": 3, "weight": 1},
        {"min_floor": 3, "max_floor": 3, "weight": 3},
    ]
    assert floor_odds(project, 1).odds == {"rat": 1}
    assert plan_of(text, project, table="lair").project is project


@pytest.mark.parametrize(
    "text",
    [
        "Pack|Monster|Count|Weight|Floors / Wolf den|wolf|2-4|3|1-5 / |alpha|1||",
        "Pack|Monster|Min|Max|Weight|Floors / Wolf den|wolf|2|4|3|1-5 / Wolf den|alpha|1||3|1-5",
        "Monster|Count|Floors|Pack|Weight / wolf|2-4|1-5|Wolf den|3 / alpha|1|||",
        "Name|Members|Weight|MinFloor|MaxFloor / Wolf den|2-4 wolf, alpha|3|1|5",
    ],
)
def test_packs_are_not_monsters(text):
    plan = plan_of(text)
    members = [{"archetype": "wolf", "count": 2, "max_count": 4}, {"archetype": "alpha", "count": 1}]
    pack = {"id": "wolf_den", "name": "Wolf den", "weight": 3, "min_floor": 1, "max_floor": 5, "members": members}
    assert data(plan.project.packs) == [pack]
    assert plan.added == ["wolf", "alpha"]
    assert table_for(plan.project, 1, Query()).packs == {"wolf_den": pytest.approx(plan.project.pack_share)}


def test_towers_keep_what_has_no_column():
    project = project_of(towers=[{"id": "arrow", "splash": 1, "sound": "twang"}])
    text = "Tower|Price|DMG|Reload|Against|Upgrade / Arrow|20|4|0.5s|air = 0|Big Bow / Big Bow|30|6 + n|1||"
    arrow, bow = data(plan_of(text, project).project.towers)
    given = {"cost": 20, "damage": 4, "cooldown": 0.5, "against": {"air": 0}, "upgrades_to": "big_bow"}
    assert arrow == {"id": "arrow", "splash": 1, "sound": "twang", **given}
    assert bow == {"id": "big_bow", "name": "Big Bow", "cost": 30, "damage": "6 + n", "cooldown": 1}


def test_entries_go_to_the_table_that_a_column_or_the_options_name():
    entries = [{"archetype": "yak", "weight": 30, "min_floor": 2, "max_floor": 4}, {"weight": 5}]
    by_column = plan_of("Biome|Monster|Weight|Depth / lair|yak|30|2-4 / |nothing|5|")
    by_option = plan_of("Monster|Weight|Depth / yak|30|2-4 / nothing|5|", table="lair")
    assert data(by_column.project.tables) == data(by_option.project.tables) == [{"id": "lair", "entries": entries}]


@pytest.mark.parametrize(
    "text",
    [
        "name|hp|wave|count / rat|3|1|5",
        "wave|name|hp|speed / 1|rat|3|2",
        "depth|name|gold / 1|rat|3",
        "name|hp|cost|range|damage / rat|3|1|5|2",
        "name|pack|weight / rat|3|1",
        "floor|unit|weight / 1|rat|3",
        "name|tags|role / rat|night|enemy",
        "name|comes at|kind / rat|night|unit",
        "name|gold|xp|armour / rat|1|2|3",
    ],
)
def test_a_roster_stays_a_roster(text):
    book = book_of(text)
    assert chosen_kind(project_of(), book, book.sheets[0], Options()) == "roster"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Wave|Enemy|Count / 1|rat|2.5", r"Row 2, column C \(Count\): a count is a whole number"),
        ("Wave|Enemy|Count / 1|rat|", r"Row 2, column C \(Count\): there is no count for rat"),
        ("Wave|Enemy|Count / 1|rat|3-5", r"Row 2, column C \(Count\)"),
        ("Wave|Enemy|Count / 1|rat|lots", r"Row 2, column C \(Count\)"),
        ("Wave|Enemy|Count / #REF!|rat|1", r"Row 2, column A \(Wave\)"),
        ("Wave|Enemy|Count", "no rows under the header"),
        ("Wave|Enemy|Level|Count / 1|rat|1|1 / 1|bat|2|1", r"Is column C \(Level\) a level of the game"),
        ("wave|name|armour / 1|rat|3", "not clear what this file holds"),
        ("rat|3|10|25 / bat|4|12|30", "no header row"),
        ("Wave|Enemy|Count / 5000|rat|1", "limit of 1,000 nights"),
        ("Wave|Enemy|Count|Bonus / 1|rat|1|5 / 1|bat|1|6", r"Row 3, column D \(Bonus\).*another bonus"),
        ("monster|1|2 / rat|-1|2", r"Row 2, column B \(1\): a weight is 0 or more"),
        ("monster|1-3|2-4 / rat|1|2", "Floor 2 has two sets"),
        ("Tower|Cost / a|1 / a|2", "Ids are repeated: 'a' in rows 2–3"),
    ],
)
def test_a_bad_cell_is_named(text, message):
    with pytest.raises(MalformedError, match=message):
        plan_of(text)


def test_a_pack_may_have_a_column_for_each_member():
    plan = plan_of("encounter_id|enemy_1|enemy_2|weight / slimes|slime||4 / cult|monk|slime|1")
    members = {pack.id: [member.archetype for member in pack.members] for pack in plan.project.packs}
    assert members == {"slimes": ["slime"], "cult": ["monk", "slime"]}
