"""Export then import changes nothing."""

import csv

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from spawnwright.model.errors import FileError
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.workbook.exporting import roster_text, write_roster
from tests.storage.sheets.sheets import import_file, paste
from tests.strategies import archetype_data, projects, record
from tests.support import project_of

AWKWARD = ["007", "=1+1", "+a", "-", "@b", "'=c", "'Tis", "1-2", "1,000", "TRUE", "none", "Total", "#REF!", "龍", 'a"b']
names = st.sampled_from([*AWKWARD, "_x000D_", '\'"q"', "id", "# x", "// y", "May 5", "'$5", "(3)"])
texts = names | st.text() | st.text("'\"=\n\r\t \xa0,;a1")
amounts = st.sampled_from([1.125, 0.1 + 0.2, 1e-7, 1000]) | st.floats(0, 1e9)
formulas = st.sampled_from(
    ["-1 + n", "2 if n == 1 else max(3, n)", "n +", "-", "1/5/2024", "1,000.5", "3-5", "2d6", "5%", -1.125]
)
children = st.lists(
    st.fixed_dictionaries(
        {"archetype": names | st.sampled_from(["2 heads", "a x2"])}, optional={"count": st.integers(0, 9), "gap": texts}
    ),
    max_size=2,
)
details = record(
    icon=st.sampled_from(["skull", "art/my rat.png", "../a,b.svg", "12", "n"]),
    name=texts,
    role=texts,
    notes=texts,
    spawn_weight=amounts,
    colour=st.sampled_from(["#ff4", "#DCDCFF99"]),
    tags=st.lists(st.sampled_from([name for name in AWKWARD if "," not in name]), max_size=2),
    stats=st.dictionaries(st.sampled_from(["hp", "HP", "Max MP", "a.b", "=x", "weight", "%"]), amounts | formulas),
    more_ranges=st.lists(record(weight=amounts, biome=texts), max_size=2),
    spawn_conditions=record(required_room_tag=st.sampled_from(["none", "007"]), moon=texts),
    abilities=record(
        flies=st.booleans(),
        crosses_walls=st.integers(0, 5),
        grab_time=st.none() | st.just(0),
        dig=texts,
        regen=amounts,
        leak_cost=st.integers(0, 20),
        children=children,
    ),
    sprite=st.none() | texts | st.lists(amounts, max_size=2),
)


@st.composite
def awkward_projects(draw):
    ids = draw(st.lists(names, unique=True, max_size=3))
    return project_of(*(draw(archetype_data(each)) | draw(details) for each in ids))


@pytest.mark.parametrize("text", ["drip x2; blob", "2 drip, blob", "2x drip | 1 blob"])
def test_children_are_read_as_people_write_them(text):
    (slime,) = paste(project_of(), f"id\tChildren\tabilities.regen\nslime\t{text}\t2").project.archetypes
    assert [(child.archetype, child.count) for child in slime.abilities.children] == [("drip", 2), ("blob", 1)]
    assert slime.abilities.regen == 2


def test_a_stat_that_shares_a_fields_name_stays_a_stat():
    (troll,) = paste(project_of(), "id\ticon\tchildren\tregen\ntroll\t17\t2\t1 + n").project.archetypes
    assert troll.stats == {"icon": 17, "children": 2, "regen": "1 + n"}


@pytest.mark.parametrize("form", ["csv", "xlsx", "clipboard"])
@settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])  # the first text builds Unicode tables
@given(project=awkward_projects() | projects())
def test_any_roster_comes_back_unchanged(tmp_path_factory, form, project):
    if form == "clipboard":
        text = roster_text(project, [archetype.id for archetype in project.archetypes])
        again, fresh = paste(project, text), paste(project_of(), text)
    else:
        path = tmp_path_factory.mktemp("roster") / f"roster.{form}"
        write_roster(project, path)
        again, fresh = import_file(path, project), import_file(path)
    assert again.project is project
    assert (again.added, again.changes, again.skipped, again.questions) == ([], [], [], [])
    assert fresh.project.archetypes == project.archetypes


def test_one_edited_cell_changes_one_value(starter, tmp_path):
    write_roster(starter, path := tmp_path / "roster.csv")
    path.write_bytes(path.read_bytes().replace(b"10 + 5*n", b"12"))
    assert import_file(path, starter).changes == [ImportChange("tank", "stats.hp", "10 + 5*n", "12")]


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "May 5", "march1", "$5", "(3)", "5 May", "3 pm"])
def test_a_name_like_a_formula_stays_text(tmp_path, name):
    project = project_of({"id": "rat", "name": name})
    for form in ("csv", "xlsx"):
        write_roster(project, tmp_path / f"roster.{form}")
    cell = load_workbook(tmp_path / "roster.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == (name, "s")
    assert list(csv.reader((tmp_path / "roster.csv").read_text("utf-8").splitlines()))[1][1] == "'" + name
    assert roster_text(project, ["rat"]).splitlines()[1].split("\t")[1] == "'" + name


def test_a_workbook_never_cuts_long_notes_short(tmp_path):
    with pytest.raises(FileError, match="row 2"):
        write_roster(project_of({"id": "rat", "notes": "a" * 40_000}), tmp_path / "roster.xlsx")
