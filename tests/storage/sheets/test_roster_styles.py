"""Rosters in other people's styles, and what the notes and questions say of them."""

import json
from dataclasses import asdict

import pytest

from spawnwright.storage.sheets.plan import OpenQuestionError
from tests.storage.sheets.sheets import archetypes, xlsx
from tests.support import project_of

STYLES = {
    "Unity": (
        "m_Id,m_DisplayName,m_MaxHealth,m_MoveSpeed,prefabPath\nbat,Bat,8,2.5,Mobs/Bat\n",
        [{"id": "bat", "name": "Bat", "stats": {"hp": 8, "speed": 2.5}, "prefabPath": "Mobs/Bat"}],
    ),
    "Unreal": (
        '---,DisplayName,MaxHealth,WalkSpeed,bCanFly\nBat,"Cave Bat","8.000000","300.000000","True"\n',
        [{"id": "Bat", "name": "Cave Bat", "stats": {"hp": 8, "speed": 300}, "abilities": {"flies": True}}],
    ),
    "three header rows": (
        "编号,名字,生命,速度\nid,name,hp,speed\nint,string,int,float\n1001,蝙蝠,8,2\n",
        [{"id": "1001", "name": "蝙蝠", "stats": {"hp": 8, "speed": 2}}],
    ),
    "commented header": (
        "# Monsters of the keep\n# name|hit dice|depth|colour\nbat|2d4|1..3|Light Blue\n#rat|1d4|1|red\n",
        [
            {"id": "bat", "name": "bat", "stats": {"hp": 5}, "hp_dice": "2d4", "colour": "#add8e6"}
            | {"spawn_min_floor": 1, "spawn_max_floor": 3}
        ],
    ),
    "German": (
        "Gegner;Leben;Geschwindigkeit;Kritisch\nGroße Ratte;12;1,5;2,5 %\n",
        [{"id": "grosse_ratte", "name": "Große Ratte", "stats": {"hp": 12, "speed": 1.5, "kritisch": 0.025}}],
    ),
    "merged header": (
        xlsx([["Name", "Stats", None, "Floors"], [None, "HP", "SPD", "Min", "Max"], ["Bat", 8, 2, 0, -1]]),
        [{"id": "bat", "name": "Bat", "stats": {"hp": 8, "speed": 2}, "spawn_min_floor": 1, "spawn_max_floor": None}],
    ),
    "descriptions": (
        "KEY\tMAX_HP\tKILL_REWARD\tSPAWN_PROB\n"
        "Unique key\tHealth at start\tPaid on death\tHow likely\nbat\t8\t2\t0.5\n",
        [{"id": "bat", "stats": {"hp": 8, "gold": 2}, "spawn_weight": 0.5}],
    ),
    "Markdown": (
        "| Monster | HP | Floors |\n|---|---:|---|\n| Bat | 8 | B1F-B3F |\n",
        [{"id": "bat", "name": "Bat", "stats": {"hp": 8}, "spawn_min_floor": 1, "spawn_max_floor": 3}],
    ),
    "null first.json": (
        '[null, {"id": 1, "name": "Bat", "mhp": 8, "battlerName": "bat", "drops": [{"item": 2}]}]',
        [{"id": "1", "name": "Bat", "stats": {"hp": 8}, "battlerName": "bat", "own_keys": {"drops": [{"item": 2}]}}],
    ),
    "groups.json": (
        '{"data": {"mobs": [{"type": "bat", "combat": {"maxHp": 8}, '
        '"spawn": {"floors": [2, 4]}, "loot": {"chance": 1}}]}}',
        [
            {"id": "bat", "type": "bat", "stats": {"hp": 8}, "spawn_min_floor": 2, "spawn_max_floor": 4}
            | {"combat": {"maxHp": 8}, "spawn": {"floors": [2, 4]}, "loot": {"chance": 1}}
        ],
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_comes_in_as_it_stands_and_again_as_no_change(imported, style):
    content, expected = STYLES[style]
    name = "table.json" if style.endswith(".json") else "table.csv"
    plan = imported(content, name=name)
    assert archetypes(plan) == expected
    assert imported(content, plan.project, name=name).project is plan.project


def test_the_notes_account_for_every_column_and_skipped_row(imported):
    plan = imported("Foes,,,\nid,MaxHP,Lore,\nstring,int,string,\n// imp,1,,\nbat,8,Squeaks,?\nrat,,,\nTotal,8,,\n")
    assert plan.notes == [
        "Read the table as a roster.",
        "The table gives no hp for rat, so it is left to the default (2 if n == 1 else 3 + 2*n).",
        "The table gives no speed for bat, rat, so it is left to the default (2 + 0.3*n).",
        "Read column A (id), column B (MaxHP) as stats.hp, column C (Lore) as own.lore.",
        "Ignored column D.",
        "Row 1 is above the header and was left out.",
        "Row 3 names the columns' types and was left out.",
        "Row 4 is a comment and was left out.",
        "Row 7 is a footer and was left out.",
    ]


@pytest.mark.parametrize(
    ("header", "answered"),
    [
        ("Depth", {"spawn_min_floor": 3}),
        ("LEVEL", {"spawn_min_floor": 3}),
        ("maxLevel", {"spawn_max_floor": 3}),
        ("rarity", {"spawn_weight": 3}),
        ("regen", {"abilities": {"regen": 3}}),
    ],
)
def test_a_doubtful_column_is_a_stat_until_its_question_is_answered(imported, header, answered):
    table = f"id,{header}\nbat,3\n"
    plan = imported(table)
    assert archetypes(plan) == [{"id": "bat", "stats": {header.lower(): 3}}]
    (question,) = plan.questions
    assert header in question.text and question.text in " ".join(plan.notes)
    settled = imported(table, **asdict(question.answers[0].options))
    assert (archetypes(settled), settled.questions) == ([{"id": "bat"} | answered], [])


def test_a_column_that_cannot_be_the_field_of_its_name_is_the_games_own(imported):
    plan = imported("name,code,max per run,out of depth,colour\nBat,b1,0,yes,umber\n")
    own = {"code": "b1", "colour_name": "umber", "own_keys": {"out_of_depth": "yes"}}
    assert archetypes(plan) == [{"id": "bat", "name": "Bat", "stats": {"max_per_run": 0}} | own]


def test_an_id_is_commented_out_in_whichever_column_it_stands(imported):
    assert imported("hp,id\n1,// imp\n2,bat\n").added == ["bat"]


def test_one_column_feeds_two_fields(imported):
    plan = imported("id,lv\nbat,3\n", mapping=(("lv", "spawn_min_floor"), ("B", "difficulty")))
    assert archetypes(plan) == [{"id": "bat", "spawn_min_floor": 3, "difficulty_level": 3}]


@pytest.mark.parametrize("table", ["id,Crit,Crit %\nbat,2,15\n", "id,Crit %,Crit\nbat,15,2\n"])
def test_headers_that_differ_by_a_sign_fill_different_stats(imported, table):
    plan = imported(table)
    assert archetypes(plan)[0]["stats"] == {"crit": 2, "crit_percent": 15}
    assert archetypes(imported("id,Crit %\nbat,20\n", plan.project))[0]["stats"] == {"crit": 2, "crit_percent": 20}
    spelled = project_of({"id": "bat", "stats": {"Crit": 1, "Crit %": 1}})
    assert archetypes(imported(table, spelled))[0]["stats"] == {"Crit": 2, "Crit %": 15}


def test_repeated_ids_offer_first_last_or_merged(imported):
    table = 'id,floors,weight\nbat,1-2,5\nbat,"4, 7+",2\n'
    with pytest.raises(OpenQuestionError) as caught:
        imported(table)
    first, last, merged = (imported(table, **asdict(each.options)) for each in caught.value.question.answers)
    assert "Row 3 has the id of row 2 and was left out." in first.notes
    ranges = [
        [(each.spawn_min_floor, each.spawn_weight), *((more.min_floor, more.weight) for more in each.more_ranges)]
        for plan in (first, last, merged)
        for each in plan.project.archetypes
    ]
    assert ranges == [[(1, 5)], [(4, 2), (7, 2)], [(1, 5), (4, 2), (7, 2)]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("table.xlsx", xlsx([["id"], ["bat"]], [["id"], ["rat"]])),
        ("table.json", json.dumps({"Sheet": [{"id": "bat"}], "more": {"rat": {"hp": 1}}})),
    ],
    ids=["workbook", "JSON"],
)
def test_several_sheets_offer_the_choice(imported, name, content):
    with pytest.raises(OpenQuestionError) as caught:
        imported(content, name=name)
    plan = imported(content, name=name, **asdict(caught.value.question.answers[1].options))
    assert plan.added == ["rat"]
    assert "The sheet 'Sheet' was left out." in plan.notes


@pytest.mark.parametrize("table", ["bat\nrat\n", "bat,6,flying\nrat,2,small\n", "# foes\nbat,cave\nrat,sewer\n"])
def test_a_first_row_that_is_no_header_is_kept(imported, table):
    assert imported(table, mapping=(("A", "id"),)).added == ["bat", "rat"]


@pytest.mark.parametrize(
    "table", ["Foes,\n\nbat,6\nrat,2\n", "```csv\nbat,6\nrat,2\n```\n", "id,hp\n,(pts)\nbat,6\nrat,2"]
)
def test_a_title_or_a_row_of_units_is_no_enemy(imported, table):
    assert imported(table, mapping=(("A", "id"),)).added == ["bat", "rat"]


@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
def test_a_variables_name_is_known_in_any_case(imported, spell):
    plan = imported(spell("UnitID,EnemyMaxHP,SpawnChance") + "\nbat,6,50%\n")
    assert archetypes(plan) == [{"id": "bat", "stats": {"hp": 6}, "spawn_weight": 0.5}]


def test_a_formula_may_read_the_other_columns_but_a_word_stays_text(imported):
    plan = imported("id,base,hp,attack,threat,drains\norc,10,base + 2*n,3,hp * attack,hp\n")
    stats = {"base": 10, "hp": "base + 2*n", "attack": 3, "threat": "hp * attack"}
    assert archetypes(plan) == [{"id": "orc", "stats": stats, "drains": "hp"}]


def test_drops_and_item_fill_their_fields_only_where_they_fit(imported):
    project = project_of(tables=[{"id": "loot"}])
    ours = imported("id,Drops,Item\norc,loot,no\ngem,,yes\n", project).project
    assert [(each.drops, each.item) for each in ours.archetypes] == [("loot", False), (None, True)]
    (theirs,) = imported("id,Drops,Item\norc,gold and a club,Rusty sword\n", project).project.archetypes
    assert (theirs.drops, theirs.own_keys) == (None, {"drops": "gold and a club", "item": "Rusty sword"})
