"""The GDScript runtime: run under Godot 3, and read as Godot 4."""

import json
import re
import shutil

import pytest
from gdtoolkit.parser import parser

from spawnwright import load_project
from spawnwright.storage.bundled import RESOURCES, STARTER
from spawnwright.storage.export.contents import write_export
from tests.runtimes.driver import VECTORS
from tests.runtimes.engines import (
    HERE,
    assert_vectors,
    manual_examples,
    python_game,
    run_gdscript,
    write_manuals_exports,
)

RUNTIME = (RESOURCES / "spawnwright.gd").read_text("utf-8")
# Godot 4 refuses a whole script for one name that it lacks. Look a name up in its reference before adding it.
IN_GODOT_4 = {
    "abs", "floor", "max", "min", "sqrt", "str", "range", "push_error", "INF", "int", "float", "String", "Dictionary",
    "new", "append", "duplicate", "erase", "get", "has", "size", "ceil", "has_all", "keys", "values", "sort",
}  # fmt: skip
OF_THE_GAME = {"walkable_tiles", "room_at", "has_monster"}
OPENING = """
extends SceneTree

func _init():
\t_ready()
\tquit()

func text_of(path):
\tvar file = File.new()
\tfile.open(path, File.READ)
\treturn file.get_as_text()
"""


def source(name):
    return (HERE / "gdscript" / name).read_text("utf-8")


def test_the_vectors(tmp_path):
    shutil.copy(VECTORS, tmp_path)
    assert_vectors(run_gdscript(source("vectors.gd"), tmp_path))


def test_a_game_is_the_same_as_in_python_and_through_any_save(tmp_path):
    events = python_game(tmp_path)
    assert [json.loads(line) for line in run_gdscript(source("game.gd"), tmp_path)] == [events, events]


def test_the_runtime_and_the_manuals_start_parse_as_godot_4():
    for text in (RUNTIME, *manual_examples("gdscript")):
        assert list(parser.parse(text).find_data("func_def"))


def test_the_runtime_names_only_what_godot_4_has():
    code = re.sub(r'"[^"\n]*"|#.*', "", RUNTIME)
    called_or_capital = set(re.findall(r"\b\w+(?=\()|\b[A-Z]\w*", code))
    own = set(re.findall(r"\b(?:func|const|class) (\w+)", code))
    assert called_or_capital - own - OF_THE_GAME == IN_GODOT_4


@pytest.mark.parametrize("example", manual_examples("gdscript"), ids=["start", "level"])
def test_the_manuals_examples_with_their_changes_for_godot_3(tmp_path, example):
    write_manuals_exports(tmp_path)
    start = example.replace("extends Node", OPENING).replace("FileAccess.get_file_as_string", "text_of")
    start = start.replace("JSON.parse_string", "parse_json").replace("JSON.stringify", "to_json")
    assert run_gdscript(start, tmp_path) == re.findall(r"print\(.*\)  # (.*)", start)


def test_mistakes_give_null_and_are_named(tmp_path):
    write_export(load_project(STARTER), tmp_path / "spawns.json")
    mistakes = {
        'spawns.pick_archetype(1, rng, {"level": 3})': "There is no option 'level'",
        'spawns.fill_floor(1, rng, {"player_level": "3"})': "level must be 0 or more, not 3",
        'spawns.roll_encounter(1, rng, {"table": "loot"})': "There is no table 'loot'",
        "spawns.roll_encounter(1.5, rng)": "There is no floor 1.5",
        "spawns.start_night(null)": "There is no night",
        "spawns.resume_night(null)": "This is not a saved night",
        'spawns.resume_night({"night": 1})': "does not fit night 1",
        'spawns.archetype("nobody")': "There is no archetype 'nobody'",
    }
    others = [f"Spawnwright.mulberry32({seed})" for seed in ("null", '"7"', "0.5", "NAN", "INF")]
    others += ["Spawnwright.new(null).data", "Spawnwright.new({}).fill_floor(1, rng)"]
    lines = [
        'var spawns = Spawnwright.new(parse_json(text_of("res://spawns.json")))',
        "var rng = Spawnwright.mulberry32(5)",
        *(f"print(to_json([{call}, spawns.last_error]))" for call in mistakes),
        f"print(to_json([{', '.join(others)}, rng.state]))",
    ]
    body = "".join(f"\t{line}\n" for line in lines)
    script = f'{OPENING}const Spawnwright = preload("res://spawnwright.gd")\nfunc _ready():\n{body}'
    *named, last = map(json.loads, run_gdscript(script, tmp_path))
    for (result, message), expected in zip(named, mistakes.values(), strict=True):
        assert result is None
        assert expected in message
    assert last == [None] * len(others) + [5]
