"""Running headless Godot 4: the one that .ci/install-godot leaves in the checkout, or else the PATH's."""

import os
import shutil
import subprocess
from pathlib import Path

from spawnwright.storage.export.runtime import write_runtime
from tests.support import missing_tool

HERE = Path(__file__).parent
# A script that fails never quits, so Godot stops after ten minutes of the game's time.
FRAMES = ["--fixed-fps", "60", "--quit-after", "36000"]


def godot(folder, *arguments):
    """Godot goes on after a script's error, so that is looked for."""
    found = shutil.which("godot", path=HERE.parents[1] / ".godot4") or shutil.which("godot")
    command = [found or missing_tool("Godot 4 is not installed"), "--headless", "--no-header", *map(str, arguments)]
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(folder / ".home"))
    done = subprocess.run(
        command, cwd=folder, env=os.environ | homes, capture_output=True, encoding="utf-8", check=False, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "SCRIPT ERROR" not in done.stderr, done.stderr
    return done


def run_script(source, folder, *arguments):
    """Runs a SceneTree script in a project, which is made if there is none."""
    (folder / "main.gd").write_text(source, "utf-8")
    if not (folder / "project.godot").exists():
        (folder / "project.godot").write_text("config_version=5\n", "utf-8")
    return godot(folder, *FRAMES, "-s", "main.gd", "--", *arguments)


def run_gdscript(source, folder):
    """The lines that a SceneTree script prints, beside the runtime."""
    write_runtime(folder, "gdscript")
    return run_script(source, folder).stdout.splitlines()


def run_lines(lines, folder):
    """As `run_gdscript`, for statements that see `spawns`, which is made from spawns.json."""
    load = 'var spawns := Spawnwright.new(JSON.parse_string(FileAccess.get_file_as_string("res://spawns.json")))'
    body = "".join(f"\t{line}\n" for line in [load, *lines, "quit()"])
    return run_gdscript(
        f'extends SceneTree\nconst Spawnwright = preload("res://spawnwright.gd")\nfunc _init():\n{body}', folder
    )


def script(name):
    return (HERE / "gdscript" / name).read_text("utf-8")
