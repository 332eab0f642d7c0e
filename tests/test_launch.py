import os
import subprocess
import sys

import pytest

from spawnwright.gui import launch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")


def test_with_no_display_it_says_so_and_names_the_commands():
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    result = subprocess.run(
        [sys.executable, "-m", "spawnwright"], env=bare, capture_output=True, text=True, check=False
    )
    assert result.returncode == 2
    assert "There is no display" in result.stderr
    assert "check, odds, wanderers, simulate" in result.stderr


def test_the_library_that_is_really_missing_is_named(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(launch, "_loads", lambda library: library != "libxcb-icccm.so.4")
    assert launch.launch(None) == 2
    assert "sudo apt install libxcb-icccm4\n" in capsys.readouterr().err
