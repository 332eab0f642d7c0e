"""Regenerates the manual's pictures: `uv run python -m tests.real_window.screenshots`. Needs Xvfb."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from spawnwright import load_project
from spawnwright.gui.application import prepare_application
from spawnwright.gui.window import Window
from spawnwright.model.project import empty_project
from spawnwright.storage.bundled import CONTENT
from tests.real_window.xvfb import xvfb

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


class Camera:
    """A window to pose, and a folder for its pictures."""

    def __init__(self, folder, theme):
        prepare_application()
        self.folder = folder
        self.window = Window(empty_project(), at_start=True)
        self.document = self.window.bench.document
        self.window.choose_theme(theme)
        self.window.resize(1366, 768)
        self.window.show()

    def open(self, sample, page):
        self.window.files.show(load_project(CONTENT / f"{sample}.spawn.json"))
        return self.window.pages.open(page)

    def named(self, name):
        widgets = self.window.pages.current.findChildren(QWidget)
        return next(each for each in widgets if each.accessibleName() == name)

    def wait_for_figures(self):
        loop = QEventLoop()
        timer = QTimer(interval=400)
        timer.timeout.connect(lambda: self.window.bench.worker.busy or loop.quit())
        timer.start()
        loop.exec()

    def take(self, name):
        self.wait_for_figures()
        if self.window.problems.isVisible():
            self.window.problems_fold.click()
            self.wait_for_figures()
        self.window.statusBar().clearMessage()
        picture = Image.fromqimage(self.window.grab().toImage()).convert("RGB")
        # A palette takes the file to about a third of its size.
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(self.folder / f"{name}.png", optimize=True)


def start(camera):
    camera.window.show_start()


def archetypes(camera):
    camera.open("roguelike", "Archetypes")
    camera.document.select([camera.document.project.archetypes[3].id])


def floors(camera):
    page = camera.open("roguelike", "Floors")
    camera.document.select([camera.document.project.archetypes[3].id])
    page.filters.floor_dial.setValue(3)


def wanderers(camera):
    page = camera.open("roguelike", "Wanderers")
    page.rogue.setChecked(True)
    page.simulated.setChecked(True)
    page.dungeon.pass_turns(100)


def run(camera):
    camera.open("roguelike", "The run")


def nights(camera):
    camera.open("starter", "Nights")
    camera.document.select_night(4)


def balance(camera):
    camera.open("starter", "Balance")


def towers(camera):
    camera.open("crossroads", "Towers")
    camera.document.select_night(19)


def board(camera):
    page = camera.open("crossroads", "Board")
    camera.document.select_night(19)
    camera.wait_for_figures()
    page.transport.go_to(16 * 30)


def overview(camera):
    camera.open("crossroads", "Overview")


def campaign(camera):
    page = camera.open("crossroads", "Campaign")
    camera.document.edit("Drop the sample's own targets", lambda project: project.changed(targets=()))
    camera.wait_for_figures()
    camera.named("Shape").setCurrentText("Sawtooth")
    camera.named("Set targets").click()
    camera.wait_for_figures()
    page.tune()


POSES = {
    pose.__name__: pose
    for pose in (start, archetypes, floors, wanderers, run, nights, balance, towers, board, overview, campaign)
}


def take_all(names, folder, theme):
    camera = Camera(folder, theme)
    for name in names:
        POSES[name](camera)
        camera.take(name)
        camera.document.go_to(0)  # so that closing asks nothing
    camera.window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=POSES, default=list(POSES))
    parser.add_argument("--into", type=Path, default=IMAGES)
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--on-this-display", action="store_true")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    if options.on_this_display:
        with tempfile.TemporaryDirectory() as os.environ["SPAWNWRIGHT_STATE"]:
            take_all(options.only, options.into, options.theme)
    else:
        with xvfb(f"{1366 * options.scale}x{768 * options.scale}") as environment:
            command = [sys.executable, "-m", __spec__.name, *sys.argv[1:], "--on-this-display"]
            subprocess.run(command, env=environment | {"QT_SCALE_FACTOR": str(options.scale)}, check=True)
