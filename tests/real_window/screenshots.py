"""Regenerates the manual's pictures: `uv run python -m tests.real_window.screenshots`. Needs Xvfb."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.real_window.xvfb import xvfb

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def take_all(folder, theme):
    from PySide6.QtCore import QEventLoop, QTimer

    from spawnwright import load_project
    from spawnwright.gui.application import prepare_application
    from spawnwright.gui.window import Window
    from spawnwright.storage.bundled import STARTER

    prepare_application()
    window = Window(load_project(STARTER))
    document, pages = window.bench.document, window.pages
    window.choose_theme(theme)
    window.resize(1366, 768)
    window.show()

    def settle():
        loop, timer = QEventLoop(), QTimer(interval=200)
        timer.timeout.connect(lambda: window.bench.worker.busy or loop.quit())
        timer.start()
        loop.exec()

    def take(name):
        settle()
        window.grab().save(str(folder / f"{name}.png"))

    document.select(["tunnel_hound"])
    pages.current.table.verticalScrollBar().setValue(6)
    take("archetypes")
    pages.open("Floors").filters.floor_dial.setValue(4)
    take("floors")
    document.select_night(4)
    pages.open("Nights")
    take("nights")
    wanderers = pages.open("Wanderers")
    wanderers.rogue.setChecked(True)
    wanderers.simulated.setChecked(True)
    wanderers.dungeon.pass_turns(260)
    take("wanderers")
    siege = pages.open("Board")
    settle()
    siege.transport.go_to(32 * 30)
    take("siege")
    pages.open("Balance")
    take("balance")
    window.files.show(load_project(STARTER.with_name("roguelike.spawn.json")))
    pages.open("Balance").targets.targets.grid.pick(5)
    take("run")
    window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=IMAGES)
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--on-this-display", action="store_true")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    if options.on_this_display:
        with tempfile.TemporaryDirectory() as os.environ["SPAWNWRIGHT_STATE"]:
            take_all(options.into, options.theme)
    else:
        with xvfb(f"{1366 * options.scale}x{768 * options.scale}") as environment:
            command = [sys.executable, "-m", __spec__.name, *sys.argv[1:], "--on-this-display"]
            subprocess.run(command, env=environment | {"QT_SCALE_FACTOR": str(options.scale)}, check=True)
