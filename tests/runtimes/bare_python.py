"""Running Python with nothing installed."""

import subprocess
import sys


def run_bare_python(script, folder):
    """What a script prints when it runs in `folder` and sees only that and the standard library."""
    (folder / "main.py").write_text(script, "utf-8")
    command = [sys.executable, "-E", "-S", "main.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
