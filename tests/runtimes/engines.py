"""Running C# under Mono, beside the runtime that a game would be given, and what every runtime is held to."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from spawnwright import Project, load_project
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export.contents import export_bytes, write_export
from spawnwright.storage.export.folder import write_folder
from spawnwright.storage.export.runtime import write_runtime
from tests.runtimes.bare_python import run_bare_python
from tests.runtimes.designs import plain
from tests.runtimes.driver import read_vectors
from tests.support import missing_tool
from tests.whole_game import whole_game

HERE = Path(__file__).parent


def _run(tool, arguments, folder):
    found = shutil.which(tool) or missing_tool(f"{tool} is not installed")
    command = [found, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def compile_csharp(source, folder, *flags, in_unity=False):
    """Leaves main.exe in `folder`. C# 6 is older than any supported Unity's, and a game may check overflows."""
    (folder / "Main.cs").write_text(source, "utf-8")
    files = [
        path for path in write_runtime(folder, "csharp --package" if in_unity else "csharp") if path.suffix == ".cs"
    ]
    if in_unity:
        files.append(HERE / "csharp" / "UnityEngine.cs")
    _run("mcs", ["-langversion:6", "-warnaserror", "-checked", *flags, "-out:main.exe", "Main.cs", *files], folder)


def run_csharp(folder, *arguments):
    """The lines that main.exe prints."""
    return _run("mono", ["main.exe", *arguments], folder).stdout.splitlines()


def assert_vectors(lines):
    """`lines` has each result of the vectors, in order, as JSON."""
    results = map(json.loads, lines)
    for script in read_vectors()["scripts"]:
        for step in script["steps"]:
            assert [next(results) for _ in step["expect"]] == step["expect"], (script["name"], step["call"])
    assert not list(results)


def python_game(folder):
    """The events of game.py, whose export stays in `folder`."""
    export = json.loads(export_bytes(Project.from_data(plain())))
    (folder / "spawns.json").write_text(json.dumps(export), "utf-8")
    write_runtime(folder, "python")
    events, _ = json.loads(run_bare_python((HERE / "game.py").read_text("utf-8"), folder))
    return [[kind, name, pytest.approx(number, abs=1e-9)] for kind, name, number in events]


def manual_examples(language):
    page = {"gdscript": "godot.md", "csharp": "unity.md"}.get(language, "runtimes.md")
    manual = (HERE.parents[1] / "docs" / page).read_text("utf-8")
    first, second = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return first, second


def write_manuals_exports(folder):
    write_export(load_project(STARTER), folder / "spawns.json")
    write_folder(whole_game().game, folder / "spawns")
