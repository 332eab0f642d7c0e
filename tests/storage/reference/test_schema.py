import json
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from jsonschema import Draft202012Validator

from spawnwright import Project, load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.cli.files import schema
from spawnwright.model.errors import MalformedError
from spawnwright.storage.bundled import RESOURCES, samples
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.project.project_file import project_bytes
from spawnwright.storage.reference.format_reference import generated_files
from spawnwright.storage.reference.schema import export_schema, project_schema
from tests.strategies import projects
from tests.support import project_of

VERSION_1 = Path(__file__).parents[2] / "formats" / "version-1.spawn.json"
PROJECT, EXPORT = Draft202012Validator(project_schema()), Draft202012Validator(export_schema())


def records(document):
    return [document, *document["$defs"].values()]


@pytest.mark.parametrize("document", [PROJECT.schema, EXPORT.schema], ids=["project", "export"])
def test_a_schema_is_valid_and_describes_every_property(document):
    Draft202012Validator.check_schema(document)
    for record in records(document):
        assert [key for key, field in record["properties"].items() if not field.get("description")] == []


def test_the_shipped_schemas_and_the_format_reference_are_current():
    stale = [path.name for path, data in generated_files().items() if path.read_text("utf-8") != data.decode()]
    assert not stale, "run: python -m spawnwright.storage.reference.format_reference"


def test_the_format_reference_gives_every_key_itself_or_through_the_record_that_it_names():
    (page,) = (data.decode() for path, data in generated_files().items() if path.suffix == ".md")
    sections = dict(re.findall(r"^###? (.+)\n([\s\S]*?)(?=^##|\Z)", page, re.MULTILINE))

    def keys(heading):
        own = set(re.findall(r"^- `(\w+)`", sections[heading], re.MULTILINE))
        if base := re.search(r"It has the keys of \[(\w+)\](.*?)\.", sections[heading]):
            return own | keys(base[1]) - set(re.findall(r"`(\w+)`", base[2]))
        return own

    for name, record in (PROJECT.schema["$defs"] | {"The project file": PROJECT.schema}).items():
        assert keys(name) == set(record["properties"]), name
    for name, record in (EXPORT.schema["$defs"] | {"The export": EXPORT.schema}).items():
        assert keys(f"Exported{name}" if f"Exported{name}" in sections else name) == set(record["properties"]), name
    assert "`hp_spread`: number from 0, below 1," in sections["Abilities"]


def test_the_typescript_types_have_the_fields_of_the_export():
    text = (RESOURCES / "spawnwright.d.mts").read_text("utf-8")
    interfaces = re.findall(r"^export interface (\w+).*\{\n((?:  .*\n)+)", text, re.MULTILINE)
    declared = {name: re.findall(r"^  (\w+)\??:", body, re.MULTILINE) for name, body in interfaces}
    declared["Map"] = declared["SiegeMap"]  # JavaScript has a Map of its own
    for name, record in (EXPORT.schema["$defs"] | {"Export": EXPORT.schema}).items():
        assert sorted(declared[name]) == sorted(record["properties"])


@pytest.mark.parametrize(("export", "name"), [(False, "project"), (True, "export")])
def test_the_command_prints_the_shipped_schema(capsysbinary, export, name):
    schema(export)
    assert json.loads(capsysbinary.readouterr().out) == json.loads((RESOURCES / f"{name}.schema.json").read_bytes())


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.name)
def test_a_sample_and_its_export_validate(path):
    PROJECT.validate(json.loads(path.read_bytes()))
    EXPORT.validate(json.loads(export_bytes(load_project(path))))


@given(projects())
def test_a_random_project_validates(project):
    PROJECT.validate(json.loads(project_bytes(project)))


@settings(max_examples=20)
@given(projects())
def test_a_random_export_validates(project):
    assume(not any(problem.code in ("empty-draw", "portal-inactive") for problem in design_problems(project)))
    EXPORT.validate(json.loads(export_bytes(project)))


def test_the_export_has_no_key_that_its_schema_does_not_describe(starter):
    closed = export_schema()
    for record in records(closed):
        record["additionalProperties"] = False
    Draft202012Validator(closed).validate(json.loads(export_bytes(starter.changed(floors=2))))


@pytest.mark.parametrize(
    "sections",
    [
        {"format_version": 4},
        {"floors": 0},
        {"floors": 501},
        {"pack_share": 1.5},
        {"archetypes": [{}]},
        {"archetypes": [{"id": ""}]},
        {"archetypes": [{"id": "rat", "spawn_weight": -1}]},
        {"archetypes": [{"id": "rat", "spawn_weight": True}]},
        {"archetypes": [{"id": "rat", "spawn_max_floor": 0}]},
        {"archetypes": [{"id": "rat", "spawn_shape": "wave"}]},
        {"archetypes": [{"id": "rat", "stats": {"hp": None}}]},
        {"archetypes": [{"id": "rat", "abilities": {"crosses_walls": 6}}]},
        {"nights": [{"hp_factor": 0}]},
        {"nights": [{"groups": [{"steps": [{"count": 2}]}]}]},
        {"nights": [{"groups": [{"steps": [{"spawn": "rat", "pause": 1}]}]}]},
        {"nights": [{"groups": [{"steps": [{"repeat": 2, "steps": [{"pause": -1}]}]}]}]},
        {"map": {"princess": [1, 2, 3]}},
        {"targets": [{"floor": 1}]},
        {"targets": [{"floor": 1, "archetype": "rat", "tag": "beast"}]},
        {"targets": [{"turns": 0, "floor": 1}]},
    ],
    ids=json.dumps,
)
def test_the_schema_and_the_model_both_refuse_a_malformed_value(sections):
    data = {"format_version": 3} | sections
    assert not PROJECT.is_valid(data)
    with pytest.raises(MalformedError):
        Project.from_data(data)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.pop("nights"),
        lambda data: data.update(kind="project"),
        lambda data: data["archetypes"][0].pop("spawn_weight"),
        lambda data: data["archetypes"][0].update(spawn_min_floor=None),
        lambda data: data["floors"][0]["stats"]["rat"].update(hp="3 + n"),
        lambda data: data["floors"][0]["table"].update(fallback="guess"),
        lambda data: data["nights"][0]["queue"][0].update(time=-1),
    ],
)
def test_a_malformed_export_does_not_validate(spoil):
    project = project_of({"id": "rat"}, floors=1, nights=[{"groups": [{"steps": [{"spawn": "rat"}]}]}])
    data = json.loads(export_bytes(project))
    EXPORT.validate(data)
    spoil(data)
    assert not EXPORT.is_valid(data)
