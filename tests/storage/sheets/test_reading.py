"""Files as people save them give the same roster as a clean one, or a message that says where to look."""

import contextlib
import io
import random
import re
from datetime import date
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pytest

from spawnwright.model.errors import FileError, MalformedError
from spawnwright.storage.project.project_file import parse_project, project_bytes
from tests.storage.sheets.sheets import archetypes, ods, paste, xlsx, zipped
from tests.support import project_of

ROWS = [
    ["id", "name", "Min Floor", "Max Floor", "weight", "tags", "attack"],
    ["rat", "Rat géant", 1, 3, 1.5, "beast|small", 2],
    ["orc", "Orc", 2, "none", 1200, "big", 0.25],
]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = [
    {"id": "rat", "name": "Rat géant", "spawn_min_floor": 1, "spawn_max_floor": 3, "spawn_weight": 1.5}
    | {"tags": ("beast", "small"), "stats": {"attack": 2}},
    {"id": "orc", "name": "Orc", "spawn_min_floor": 2, "spawn_max_floor": None, "spawn_weight": 1200}
    | {"tags": ("big",), "stats": {"attack": 0.25}},
]
BLANK_TO_THE_END = (
    '<table:table-row table:number-rows-repeated="1048000">'
    '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
)
FORMS = {
    **{code: CLEAN.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "semicolons": GERMAN,
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "German thousands": GERMAN.replace("1200", "1.200"),
    "spaced thousands": GERMAN.replace("1200", "1\u202f200"),
    "sep line": "sep=;\r\n" + GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "Monsters, by name\nVersion,3,,,,,\n\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,,,,1201.5,,\n",
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,,\n"),
    "spaces": CLEAN.replace(",", " ,\xa0").replace("Rat g", "Rat\xa0g").replace("\xa0big", ' "big"'),
    "header case": CLEAN.replace(CLEAN.splitlines()[0], CLEAN.splitlines()[0].upper()),
    "3.0": CLEAN.replace(",3,", ",3.0,"),
    "tags by semicolon": CLEAN.replace("|", "; "),
    "tags by comma": CLEAN.replace("beast|small", '"beast, small"'),
    "unlimited": CLEAN.replace("none", "Unlimited"),
    "infinity": CLEAN.replace("none", "∞"),
    "xlsx": xlsx([["Monsters"], [], *ROWS], []),
    "xlsx with a read-me": xlsx([["How to fill this in"], ["One row for each enemy."]], ROWS),
    "ods": ods(ROWS, BLANK_TO_THE_END),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_roster(imported, form):
    assert archetypes(imported(FORMS[form])) == EXPECTED


def test_an_old_json_list_keeps_its_tiers_and_unknown_keys(imported):
    text = """[{"id": "rat", "tier": 1, "base_hp": 4, "sprite": "r.png", "tags": ["a", "b"]},
               {"id": "orc", "tier": 2, "spawn_max_floor": null, "spawn_conditions": {"moon": "full"}}]"""
    assert archetypes(imported(text, name="old.json")) == [
        {"id": "rat", "tier": 1, "stats": {"hp": 4, "base_hp": 4}, "sprite": "r.png", "tags": ("a", "b")},
        {"id": "orc", "tier": 2, "spawn_max_floor": None, "spawn_conditions": {"moon": "full"}},
    ]


FAR_DOWN = (
    '<table:table-row table:number-rows-repeated="999999999">'
    '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
)
REFUSALS = [
    ('id,weight\n\nrat,"1,000"\n', "Row 3, column B (weight): '1,000' could be read in two ways"),
    ("id,weight\nrat,1.000\n", "write 1 or 1000"),
    ("id;weight\nrat;1.250\n", "write 1.25 or 1250"),
    ("id;weight\nrat;1,5\norc;2.5\nimp;1,250\n", "Row 4, column B"),
    ("id,weight\nrat,-1\n", "Row 2, column B (weight): must be 0 or more"),
    ("id,tier\nrat,1.5\n", "Row 2, column B (tier): must be a whole number"),
    ("id,hp\nrat,1/5/2024\n", "Row 2, column B (hp): '1/5/2024' is a date"),
    ("id;weight\nrat;01. Mai\n", "is a date"),
    ("id,xp\nrat,1\norc,lots\n", "Row 3, column B (xp): 'lots' is neither"),
    ("id,hp,gold\nrat,lots,some\norc,1,2\n", "Row 2, column B (hp): 'lots' is neither"),
    ("id,hp\nrat,3-5\n", "'3-5' is unclear"),
    ("id,hp\nrat,(3)\n", "'(3)' is unclear"),
    ("id,name\nrat,Sewer\0Rat\n", "line 2 holds a NUL"),
    ("id,max floor\nrat,-\n", "write unlimited"),
    ("id\nrat\norc\nrat\norc\norc\n", "'rat' in rows 2, 4; 'orc' in rows 3, 5–6"),
    ("name\nBig Rat\nbig rat\n", "'big_rat' in rows 2–3"),
    ("id,floors\nrat,03-Jan\n", "Row 2, column B (floors): '03-Jan' is a date"),
    ("id,weight\n,2\n", "Row 2, column A (id): there is no id"),
    ("id,weight\nrat,1,5\n", "row 2, column C"),
    ('id,name\nrat,"Rat\norc,Orc\n', "row 2 has a double quote"),
    ("id,weight,Weight\nrat,1,2\n", "column B (weight) and column C (Weight)"),
    ("rat,1\norc,2\n", "There is no header row"),
    ("hp,speed\n1,2\n", "not clear what this file holds"),
    (CLEAN.encode("cp1252"), "--encoding"),
    ("", "it is empty"),
    ("id\n" + "\n" * 100_001, "limit of 100,000 rows"),
    ("id" + ",x" * 300, "limit of 256 columns"),
    (xlsx(ROWS, E3=date(2024, 5, 1)), "Row 3, column E (weight): '2024-05-01' is a date"),
    (xlsx(ROWS, E2="=1+1"), "Row 2, column E (weight): '=…' is a formula with no saved result"),
    (xlsx(ROWS, E2="#DIV/0!"), "Row 2, column E (weight): '#ERROR'"),
    (xlsx(ROWS, [[], [None, "id"]]), "Several sheets hold data: 'Sheet', 'More 1'"),
    (xlsx(ROWS, XFD1048576=1), "past the limit"),
    (xlsx(ROWS, IV99999=1), "limit of 5,000,000 cells"),
    (xlsx(ROWS)[:-40], "damaged"),
    (ods([["id", "hp"], ["rat", '<table:table-cell table:formula="of:=1+1"/>']]), "Row 2, column B (hp)"),
    (ods(ROWS, FAR_DOWN), "limit of 100,000 rows"),
]


@pytest.mark.parametrize(("content", "words"), REFUSALS, ids=[words for _, words in REFUSALS])
def test_what_would_need_a_guess_is_refused(imported, content, words):
    with pytest.raises((FileError, MalformedError), match=re.escape(words)):
        imported(content)


def test_a_zip_bomb_is_refused_by_its_stated_size(imported):
    data = bytearray(zipped({"content.xml": "<a/>"}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (10**9).to_bytes(4, "little")
    with pytest.raises(FileError, match="unpacked"):
        imported(bytes(data))


def test_a_date_in_an_unused_column_is_only_noted(imported):
    assert "Ignored column B (Edited)." in imported(xlsx([["id", "Edited"], ["rat", date(2024, 5, 1)]])).notes


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        pieces = [b"", b'"', b"'\"", b",", b";", b"\t", b"\n", b"\0", b"9" * 9, b"-", b"[", b"e999", rng.randbytes(2)]
        data[at : at + rng.randint(0, 3)] = rng.choice(pieces)
    return bytes(data)


def damaged_member(workbook, member, rng):
    with ZipFile(io.BytesIO(workbook)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {member: damaged(members[member], rng)})


RICH = b'id,more_ranges,other_keys,hp,flies,colour\nrat,5-6 x2 fall,"{""abilities"": {""a"": 1}}",1+n,yes,#fff\n'
LISTED = b'[{"id": "rat", "tier": 1, "stats": {"hp": 2}, "more_ranges": [{"weight": 2}], "x": [1]}]'
DAMAGES = {
    "rich.csv": partial(damaged, RICH),
    "german.csv": partial(damaged, GERMAN.encode()),
    "utf-16.csv": partial(damaged, FORMS["utf-16"]),
    "workbook.csv": partial(damaged, FORMS["xlsx"]),
    "list.json": partial(damaged, LISTED),
    "sheet.xlsx": partial(damaged_member, FORMS["xlsx"], "xl/worksheets/sheet1.xml"),
    "sheet.ods": partial(damaged_member, FORMS["ods"], "content.xml"),
}
A_PLACE = re.compile(r"\b(row|column|line|entry) \w|header row|holds ids or names", re.IGNORECASE)


def refusals_among(attempts):
    """Each attempt gives either a project that opens again as it is, or an error."""
    refusals = []
    for attempt in attempts:
        try:
            project = attempt().project
        except (FileError, MalformedError) as error:
            refusals.append(str(error))
        else:
            assert parse_project(project_bytes(project), Path("saved.spawn.json")) == project
    assert refusals
    return refusals


@pytest.mark.parametrize("name", DAMAGES)
def test_a_damaged_table_is_read_soundly_or_refused_with_its_name_or_a_place(imported, name):
    rng = random.Random(1)
    repeats = [None, "first", "merge"] * 20
    for message in refusals_among(partial(imported, DAMAGES[name](rng), name=name, repeats=way) for way in repeats):
        assert f"{name}: " in message or A_PLACE.search(message)


def test_a_damaged_paste_is_read_soundly_or_refused_with_a_place():
    rng = random.Random(1)
    texts = [damaged(RICH.replace(b",", b"\t"), rng).decode("latin-1") for _ in range(60)]
    for message in refusals_among(partial(paste, project_of({"id": "rat"}), text, ["id"], ["rat"]) for text in texts):
        assert A_PLACE.search(message)


def test_damage_to_the_last_row_never_changes_the_row_above(imported):
    rng = random.Random(1)
    above, last_row = CLEAN.encode().split(b"\norc")
    first_rows = []
    for _ in range(200):
        with contextlib.suppress(FileError, MalformedError):
            first, *_ = archetypes(imported(above + b"\norc" + damaged(last_row, rng), encoding="utf-8"))
            first_rows.append(first)
    assert len(first_rows) >= 10
    assert first_rows == EXPECTED[:1] * len(first_rows)
