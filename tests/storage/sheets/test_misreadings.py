"""Tables that a plain guess would misread: each comes in right, or asks."""

import io

import pytest
from openpyxl import Workbook, load_workbook

from spawnwright import floor_odds
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.storage.sheets.plan import OpenQuestionError
from spawnwright.storage.sheets.workbook.exporting import write_spreadsheet
from tests.storage.sheets.sheets import archetypes, ods, xlsx
from tests.support import project_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["✓", "é", "Żółw", "ネズミ", "🐀", "✓ ✓ ✓"])
def test_unicode_is_read_right(imported, text, encoding):
    assert archetypes(imported(f"id,notes\nrat,{text}\n".encode(encoding))) == [{"id": "rat", "notes": text}]


def test_a_byte_order_mark_outweighs_a_code_page(imported):
    plan = imported("id,name\nrat,Крыса\n".encode("utf-8-sig"), encoding="cp1251")
    assert archetypes(plan) == [{"id": "rat", "name": "Крыса"}]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Крыса"), ("cp932", "ネズミ"), ("cp1250", "Żółw"), ("cp1252", "géant")]
)
def test_a_code_page_is_asked_for_with_a_sample(imported, encoding, name):
    data = f"id,name\nrat,{name}\n".encode(encoding)
    with pytest.raises(FileError, match=rf"(?s)line 2 is not Unicode.*--encoding {encoding} +{name}"):
        imported(data)
    assert archetypes(imported(data, encoding=encoding)) == [{"id": "rat", "name": name}]


@pytest.mark.parametrize("header", ["Weight (kg)", "weight [lbs]", "Weight (in kg)", "Gewicht (t)", "Frequency (Hz)"])
def test_a_weight_with_a_unit_is_a_stat(imported, header):
    plan = imported(f"id,{header}\nrat,0.3\nogre,300\n")
    assert floor_odds(plan.project, 1).odds == {"rat": 0.5, "ogre": 0.5}
    assert list(archetypes(plan)[1]["stats"].values()) == [300]
    assert plan.questions[0].answers[0].label == "Read as spawn weight"


@pytest.mark.parametrize(
    ("header", "fields"),
    [
        ("Weight,Spawn chance", ["stats.weight", "spawn_weight"]),
        ("Height,Weight", ["stats.height", "stats.weight"]),
        ("Min depth (m),Max (damage)", ["stats.min_depth_m", "stats.max_damage"]),
        ("Grab time (ms),Max per run (x)", ["stats.grab_time_ms", "max_per_run"]),
        ("Weight (higher is commoner),Min floor (inclusive)", ["spawn_weight", "spawn_min_floor"]),
        ("Weight (%),hp", ["spawn_weight", "stats.hp"]),
    ],
)
def test_a_header_is_read_with_its_unit_and_its_neighbours(imported, header, fields):
    assert [use.fields[0] for use in imported(f"id,{header}\nrat,2,3\n").columns[1:]] == fields


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [("Unique", "yes", "no"), ("isUnique", "1", "0"), ("Unique?", "✓", ""), ("Once per run", "TRUE", "FALSE")],
)
def test_a_unique_comes_once(imported, header, yes, no):
    plan = imported(f"id,{header}\nlich,{yes}\nrat,{no}\n")
    assert archetypes(plan) == [{"id": "lich", "max_per_run": 1}, {"id": "rat"}]


def test_a_unique_in_json_comes_once_and_prose_stays_text(imported):
    plan = imported('[{"id": "lich", "unique": true}, {"id": "rat", "unique": false}]', name="foes.json")
    assert [each.max_per_run for each in plan.project.archetypes] == [1, None]
    assert archetypes(imported("id,Unique\nlich,Fire aura\n")) == [{"id": "lich", "unique": "Fire aura"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,weight\nrat,50%\nogre,30\n", r"Row 3, column B \(weight\): other weights have a % sign"),
        ("Wave,Enemy,Count,Interval (frames)\n1,rat,2,30\n", "(?s)In which unit is column D.*--per-second 60"),
        ("Tower,Cost,Range (px)\nbow,20,96\n", "(?s)In which unit is column C.*--per-tile 32"),
    ],
)
def test_a_number_of_unknown_size_is_refused(imported, text, message):
    with pytest.raises(MalformedError, match=message):
        imported(text)


def answers_to(imported, content, *project):
    with pytest.raises(OpenQuestionError) as asked:
        imported(content, *project)
    question = asked.value.question
    return question.text, {answer.label: vars(answer.options) for answer in question.answers}


@pytest.mark.parametrize("header", ["newt,speed,crab", "newt,crab,speed", "newt,gold,crab", "creep,newt,crab"])
def test_a_column_that_may_be_an_enemy_is_a_question(imported, header):
    table = f"wave,{header}\n1,3,2,1\n"
    _, answers = answers_to(imported, table)
    project = imported(table, **answers["An enemy"]).project
    assert dict(night_schedule(project, 1).totals) == dict(zip(header.split(","), (3, 2, 1), strict=True))


@pytest.mark.parametrize(
    ("table", "roster", "totals"),
    [
        ("wave,newt,speed\n1,3,1.5\n", [], {"newt": 3}),
        ("wave,newt,speed\n1,3,2\n", [{"id": "speed"}], {"newt": 3, "speed": 2}),
        ("wave,newt,creep\n1,3,2\n", [{"id": "creep"}], {"newt": 3, "creep": 2}),
        ("wave,newt,pirate,Crit rate,Gold\n1,3,2,4,50\n", [], {"newt": 3, "pirate": 2}),
    ],
)
def test_a_plain_column_needs_no_question(imported, table, roster, totals):
    assert dict(night_schedule(imported(table, project_of(*roster)).project, 1).totals) == totals


@pytest.mark.parametrize(
    "table",
    [
        "Pack,Members\nden,3 wolf\nden,4 wolf\n",
        "Pack,Monster,Count\nden,wolf,3\nden,wolf,4\n",
        "Pack,Monster,Count,Weight\nden,wolf,3,1\nnest,rat,2,1\nden,bear,4,1\n",
    ],
)
def test_a_repeated_pack_is_a_question(imported, table):
    text, answers = answers_to(imported, table)
    assert "'den' in rows 2" in text
    plans = {label: imported(table, **options) for label, options in answers.items()}
    counts = {label: [each.count for each in plan.project.packs[0].members] for label, plan in plans.items()}
    assert counts == {"Keep first": [3], "Keep last": [4], "Join the members": [3, 4]}
    assert [row.number for row in plans["Keep last"].skipped] == [2]


def test_a_repeated_tower_has_the_same_answers(imported):
    (tower,) = imported("Tower,Cost\nbow,10\nbow,20\n", repeats="last").project.towers
    assert tower.cost == 20


def saved(workbook):
    workbook.save(output := io.BytesIO())
    return output.getvalue()


def test_what_is_hidden_in_a_workbook_is_accounted_for(imported):
    workbook = Workbook()
    for row in (["id", "hp", "xp"], ["rat", 1, 2], ["cut", 3, 4]):
        workbook.active.append(row)
    for number in (3, 9):
        workbook.active.row_dimensions[number].hidden = True
    workbook.active.column_dimensions["C"].hidden = True
    towers = workbook.create_sheet("Towers")
    towers.append(["Tower", "Cost"])
    towers.append(["bow", 20])
    towers.sheet_state = "hidden"
    plan = imported(saved(workbook))
    assert plan.added == ["rat", "cut"]
    notes = " ".join(plan.notes)
    assert "Hidden rows are read like the others: 3." in notes
    assert "Hidden columns are read like the others: C." in notes
    assert "The sheet 'Towers' is hidden and was left out." in notes
    assert imported(saved(workbook), sheet="Towers").project.towers[0].cost == 20


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_a_cell_merged_downwards_holds_for_each_of_its_rows(imported, form):
    rows = [["id", "hp"], ["rat", 4], ["bat", None], ["ogre", 30]]
    if form == "xlsx":
        workbook = load_workbook(io.BytesIO(xlsx(rows)))
        workbook.active.merge_cells("B2:B3")
        content = saved(workbook)
    else:
        rows[1][1] = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="4"/>'
        rows[2][1] = "<table:covered-table-cell/>"
        content = ods(rows)
    assert [each["stats"]["hp"] for each in archetypes(imported(content))] == [4, 4, 30]


@pytest.mark.parametrize(("header", "is_noted"), [("Delay", True), ("Pause before", False)])
def test_a_delay_beside_an_interval_says_how_it_was_read(imported, header, is_noted):
    plan = imported(f"Wave,Enemy,Count,Interval,{header}\n1,rat,5,1,0\n1,bat,2,0.5,4\n")
    assert plan.project.nights[0].groups[1].pause == 4
    assert ("read as a pause after the group before" in " ".join(plan.notes)) == is_noted


def test_a_filtered_row_of_an_ods_is_accounted_for(imported):
    cell = '<table:table-cell office:value-type="string"><text:p>cut</text:p></table:table-cell>'
    plan = imported(ods([["id"], ["rat"]], f'<table:table-row table:visibility="filter">{cell}</table:table-row>'))
    assert "Hidden rows are read like the others: 3." in " ".join(plan.notes)


@pytest.mark.parametrize("title", ["Towers", "Settings"])
def test_a_hidden_sheet_is_still_part_of_a_projects_workbook(imported, tmp_path, title):
    write_spreadsheet(project_of({"id": "rat"}, towers=[{"id": "bow"}], floors=4), tmp_path / "game.xlsx")
    workbook = load_workbook(tmp_path / "game.xlsx")
    workbook[title].sheet_state = "hidden"
    plan = imported(saved(workbook))
    assert ([tower.id for tower in plan.project.towers], plan.project.floors) == (["bow"], 4)
    assert f"Sheet '{title}': This sheet is hidden in the workbook." in plan.notes


@pytest.mark.parametrize(
    ("roster", "table", "column"),
    [
        ((), "wave,rat,ogre,xp\n1,3,0,10\n2,5,1,20\n", "xp"),
        ((), "wave,rat,ogre,Rewards\n1,3,0,10\n2,5,1,\n", "Rewards"),
        ((), "wave,rat_count,ogre_count,renown\n1,3,0,10\n2,5,1,20\n", "renown"),
        (("rat", "ogre"), "wave,rats,ogre,renown\n1,3,0,0\n2,5,1,20\n", "renown"),
    ],
)
def test_a_column_that_may_be_no_enemy_is_asked_about(imported, roster, table, column):
    project = project_of(*({"id": name} for name in roster))
    with pytest.raises(OpenQuestionError, match=rf"\({column}\) a new enemy"):
        imported(table, project)
    plan = imported(table, project, mapping=((column, ""),))
    assert night_schedule(plan.project, 2).totals == {"rat": 5, "ogre": 1}


def test_columns_of_numbers_do_not_displace_a_column_of_enemies(imported):
    table = "wave,enemy,renown,favour\n1,rat,,2\n2,ogre,20,3\n"
    with pytest.raises(OpenQuestionError, match=r"\(renown\) a new enemy"):
        imported(table, kind="nights")
