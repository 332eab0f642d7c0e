import shutil
import subprocess
import sys
from pathlib import Path

from spawnwright.gui.launch import missing_packages
from tests.real_window.xvfb import xvfb
from tests.support import missing_tool


def run_in_a_real_window(module, *arguments):
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)] + missing_packages(x11=True)
    if missing:
        missing_tool(f"a real window needs {' '.join(missing)}")
    command = [sys.executable, "-m", f"tests.real_window.{module}", *arguments]
    top = Path(__file__).parents[2]
    with xvfb() as environment:
        result = subprocess.run(
            command, cwd=top, env=environment, capture_output=True, text=True, timeout=280, check=False
        )
    assert (result.returncode, result.stdout) == (0, "done\n"), result.stderr


def test_the_main_job_with_real_drags(tmp_path):
    run_in_a_real_window("main_job", tmp_path / "out.json")


def test_a_real_click_that_ends_an_edit_lands_on_the_row_under_the_pointer():
    run_in_a_real_window("sorted_edits")


def test_a_sawtooth_is_drawn_over_the_first_nights_of_crossroads_and_fitted():
    run_in_a_real_window("drawn_curve", "5")


def test_a_table_is_filled_by_a_real_drag_and_keys():
    run_in_a_real_window("table_entries")


def test_a_small_roguelike_with_steps_and_items_takes_at_most_35_actions():
    run_in_a_real_window("small_roguelike")


def test_chips_groups_and_nights_are_dragged_with_a_real_pointer():
    run_in_a_real_window("night_drags")
