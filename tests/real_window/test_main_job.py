import shutil
import subprocess
import sys
from pathlib import Path

from spawnwright.gui.launch import missing_packages
from tests.real_window.xvfb import xvfb
from tests.support import missing_tool


def test_the_main_job_with_real_drags(tmp_path):
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)] + missing_packages(x11=True)
    if missing:
        missing_tool(f"a real window needs {' '.join(missing)}")
    command = [sys.executable, Path(__file__).with_name("main_job.py"), tmp_path / "out.json"]
    with xvfb() as environment:
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, check=False)
    assert (result.returncode, result.stdout) == (0, "done\n"), result.stderr
