"""A notation is read alike for every kind of record, and a new field needs no code."""

from typing import Literal

import pytest
from openpyxl import load_workbook

from spawnwright.model.errors import MalformedError
from spawnwright.model.record import Id, about
from spawnwright.model.siege.towers import Tower
from spawnwright.storage.sheets.cells.columns import Columns
from spawnwright.storage.sheets.cells.notations import Numbers
from spawnwright.storage.sheets.kinds.lists import PACKS, PLAYERS, TABLES
from spawnwright.storage.sheets.kinds.towers import TOWERS
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.workbook.exporting import write_roster
from tests.storage.sheets.sheets import import_file, paste
from tests.storage.sheets.test_kinds import book_of, data, plan_of
from tests.support import project_of

SHEETS = {"tower": TOWERS, "pack": PACKS, "table": TABLES, "player": PLAYERS}
WEIGHTS = "roster spawn_weight, pack weight, table weight"
NUMBERS = f"{WEIGHTS}, roster stats.hp, tower damage, tower slow, table out_of_depth.chance, player skill"

# The fields of each sort, and what each notation stands for. Packs, tables and players have no colour or switch.
NOTATIONS = {
    "roster colour, tower colour": {
        "red": "#ff0000",
        "Dark Green": "#006400",
        "68,255,68": "#44ff44",
        "0x44ff44": "#44ff44",
        "44ff44": "#44ff44",
    },
    "roster wanderer_only, tower upgrade_only": {"Yes": True, "x": True, "✓": True, "oui": True, "nein": False},
    NUMBERS: {"75%": 0.75, "12,5 %": 0.125, "0,5": 0.5, "1d2-1": 0.5},
    f"{WEIGHTS}, roster stats.hp, tower damage, tower cost": {"4d8+2": 20},
    WEIGHTS: {"Very rare": 0.125},
    "roster stats.hp, tower damage, table population.rooms": {"3 + 2*n": "3 + 2*n"},
    "roster spawn_min_floor, pack min_floor, table min_floor, player from_night": {"3.0": 3},
    "roster spawn_max_floor, pack max_floor, table max_floor": dict.fromkeys(["no limit", "∞", "inf", "0", "-1"]),
    "roster tags, player priority_tags": {"air; boss, fast": ("air", "boss", "fast")},
    "roster spawn_shape, table shape": {"FALL": "fall"},
    "roster abilities.grab_time, tower cooldown": {"500ms": 0.5, "2 s": 2},
}


def read(kind, header, cell):
    """The value that a cell gives the only record, or its only entry or build."""
    if kind == "roster":
        record = plan_of(f"id|{header} / a|{cell}", kind="roster").project.archetypes[0]
    else:
        more, cells = {"table": ("|archetype", "|rat"), "player": ("|action|x|y", "|wall|1|1")}.get(kind, ("", ""))
        sheet = SHEETS[kind]
        raw = book_of(f"{kind}|{header}{more} / a|{cell}{cells}").sheets[0]
        (record,) = getattr(sheet.plan(project_of(), raw, Options()).project, sheet.part)
        if header not in sheet.own.fields:
            (record,) = getattr(record, sheet.holds)
    for name in header.split("."):
        record = record[name] if isinstance(record, dict) else getattr(record, name)
    return record


@pytest.mark.parametrize("field", sorted({field for fields in NOTATIONS for field in fields.split(", ")}))
def test_a_notation_is_the_same_for_every_kind_of_record(field):
    for fields, cells in NOTATIONS.items():
        if field in fields.split(", "):
            assert {cell: read(*field.split(), cell) for cell in cells} == cells


def test_a_tower_keeps_its_dice_and_an_unknown_colour_as_a_roster_does():
    plan = plan_of("Tower|Damage|Colour / bow|2d6|mud")
    assert data(plan.project.towers) == [{"id": "bow", "damage": 7, "damage_dice": "2d6", "colour_name": "mud"}]
    assert "Row 2: damage is the mean of the dice, which are kept as damage_dice." in plan.notes


def test_several_ranges_make_an_entry_each():
    (table,) = plan_of("Table|Monster|Weight|Floors / lair|yak|3|1-3, 7+").project.tables
    assert [(entry.min_floor, entry.max_floor, entry.weight) for entry in table.entries] == [(1, 3, 3), (7, None, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Tower|Cost / a|-5", r"Row 2, column B \(Cost\): must be 0 or more"),
        ("Tower|Range / a|50%", r"column B \(Range\): '50%' is a percentage; write it in tiles"),
        ("Tower|Range / a|500ms", r"column B \(Range\): '500ms' is a time"),
        ("Table|Monster|Weight / a|rat|50% / a|bat|30", r"Row 3, column C \(Weight\): other weights have a % sign"),
        ("Pack|Members|Floors / a|2 rat|1-3, 7+", r"column C \(Floors\): a pack has one range"),
    ],
)
def test_a_refusal_names_the_column(text, message):
    with pytest.raises(MalformedError, match=message):
        plan_of(text)


class LaterTower(Tower):
    flight: Literal["instant", "homing"] = about("instant", "Flight", "")
    becomes: Id | tuple[Id, ...] | None = about(None, "Becomes", "")
    hidden: bool = about(False, "Hidden", "")


@pytest.mark.parametrize(
    ("header", "value", "cell"),
    [
        ("flight", "homing", "homing"),
        ("hidden", True, "yes"),
        ("becomes", "bow", "bow"),
        ("becomes", ("bow", "cannon"), "bow, cannon"),
        ("becomes", ("bow",), '["bow"]'),
        ("becomes", "big, bad", "big, bad"),
    ],
)
def test_a_new_field_gets_a_column(header, value, cell):
    columns = Columns((LaterTower,))
    tower = LaterTower.from_data({"id": "a", header: value})
    cells = columns.cells(tower)
    assert cells[header] == cell
    values = {name: columns.read(name, each, Numbers()) for name, each in cells.items()}
    assert LaterTower.from_data(columns.data(values)) == tower


@pytest.mark.parametrize(
    ("others", "text", "weights"),
    [
        ([0], "id\thp\nbat\t3", [0, 0]),
        ([0], "id\tweight\nrat\t0\nbat\t", [0, 0]),
        ([0], "id\tweight\nbat\t\nowl\t3", [0, 1, 3]),
        ([0], "id\tfloors\nbat\t2-3", [0, 1]),
        ([2], "id\thp\nbat\t3", [2, 1]),
        ([], "id\thp\nbat\t3", [1]),
    ],
)
def test_a_new_archetype_has_a_weight_only_if_another_has_one(others, text, weights):
    project = paste(project_of(*({"id": "rat", "spawn_weight": weight} for weight in others)), text).project
    assert [each.spawn_weight for each in project.archetypes] == weights
    assert paste(project, text).project is project


@pytest.mark.parametrize("name", ["https://example.com", "mailto:a@example.com", "{=1+1}", "<r>a</r>", "<r><t>&</r>"])
def test_a_workbook_makes_no_link_formula_or_markup_of_text(tmp_path, name):
    project = project_of({"id": "rat", "name": name, "spawn_weight": 0.1 + 0.2})
    write_roster(project, path := tmp_path / "roster.xlsx")
    cell = load_workbook(path).active["B2"]
    assert (cell.data_type, cell.hyperlink) == ("s", None)
    assert name in cell.value
    assert import_file(path).project.archetypes == project.archetypes
