"""Running commands in this process, and a script that uses every released flag."""

import io
import json
import shutil
from contextlib import redirect_stdout
from pathlib import Path

from spawnwright import load_project
from spawnwright.cli.app import run
from tests.formats import FROZEN_STARTER


def command(line):
    """The exit status and the output."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with redirect_stdout(output):
        status = run(line.split())
    output.seek(0)
    return status, output.read()


def _closed(entries):
    """No archetype may join these mappings, so they become lists."""
    for key in ("odds", "leaks_by_archetype"):
        if isinstance(entries.get(key), dict):
            entries[key] = sorted(entries[key].items())
    return entries


def answer(line):
    status, output = command(line)
    assert status == 0, line
    return json.loads(output, object_hook=_closed)


_QUESTIONS = [
    "odds game.spawn.json --floor 3 --json",
    "odds game.spawn.json --floor 4 --room lair --require beast --exclude undead --player-level 3 --json",
    "odds game.spawn.json --floor 2 --difficulty 90 100 --json",
    "wanderers game.spawn.json --turns 120 --json",
    "wanderers game.spawn.json --turns 30 --floor 4 --json",
    "simulate game.spawn.json --night 1 --json",
    "simulate game.spawn.json --player casual --night 3 --runs 20 --seed 4294967295 --jobs 2 --json",
]
_STATUSES = [
    "--help",
    "odds -h",
    "odds --floor 1",
    "odds game.spawn.json",
    "odds missing.spawn.json --floor 1",
    "odds game.spawn.json --floor 1 --require nobody",
    "wanderers --turns 5",
    "simulate game.spawn.json --runs 2",
    "check game.spawn.json",
    "check game.spawn.json --strict",
    "new fresh.spawn.json",
    "new fresh.spawn.json",
    "new empty.spawn.json --empty",
    "export game.spawn.json -o spawns.json",
    "export game.spawn.json --output spawns.json",
    "export game.spawn.json -o roster.csv",
    "export game.spawn.json -o roster.xlsx",
    "import roster.xlsx --into empty.spawn.json",
    "tune game.spawn.json --output tuned.spawn.json",
    "schema",
    "schema --export",
]


def every_flag():
    shutil.copy(FROZEN_STARTER, "game.spawn.json")
    answers = {line: answer(line) for line in _QUESTIONS}
    for key in ("packs", "heads"):  # the release let packs past a tag filter, and counted their members
        del answers[_QUESTIONS[1]][key]
    answers |= {f"status {number}: {line}": command(line)[0] for number, line in enumerate(_STATUSES, 1)}

    # Checks may be added and reworded.
    problems = answer("check game.spawn.json --json")["problems"]
    plans = [problem for problem in problems if problem["code"] == "plan-differs"]
    answers["check"] = [[plan["severity"], plan["where"], bool(plan["message"])] for plan in plans]

    Path("foes.csv").write_text("id,odds,junk,min floor,max floor\nrat,3,x,1,2\nrat,1,y,5,6\nCave Bat,2,z,2,4\n")
    imported = answer(
        "import foes.csv --into foes.spawn.json --map odds=spawn_weight --map junk=none --merge-ranges --json"
    )
    answers["import"] = {"added": imported["added"], "changes": imported["changes"], "keys": "notes" in imported}
    answers["imported"] = [archetype.to_data() for archetype in load_project("foes.spawn.json").archetypes]
    return answers
