"""Running JavaScript for a test."""

import shutil
import subprocess

from tests.support import missing_tool


def run_node(script, folder):
    """What an ES module prints when it runs in `folder`."""
    node = shutil.which("node") or missing_tool("Node is not installed")
    (folder / "main.mjs").write_text(script, "utf-8")
    done = subprocess.run([node, "main.mjs"], cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
