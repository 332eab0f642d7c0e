"""A designer's main job with a real pointer and real keys. Run by test_main_job.py, on its own X server."""

import json
import os
import subprocess
import sys
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from spawnwright import load_project
from spawnwright.gui.application import prepare_application
from spawnwright.gui.window import Window
from tests.formats import FROZEN_STARTER

PATIENCE_SECONDS = 180


def xdotool(*words):
    """The window must go on handling events meanwhile, so this yields until xdotool is done."""
    process = subprocess.Popen(["xdotool", *map(str, words)])
    yield lambda: process.poll() is not None
    assert process.returncode == 0


def focus(window):
    yield from xdotool("windowfocus", int(window.winId()))
    yield window.isActiveWindow


def point_at(widget, at):
    on_screen = (widget.viewport() if hasattr(widget, "viewport") else widget).mapToGlobal(at)
    yield from xdotool("mousemove", on_screen.x(), on_screen.y(), "sleep", 0.05)


def click(widget, at=None):
    yield from point_at(widget, at or widget.rect().center())
    yield from xdotool("click", 1, "sleep", 0.1)


def pick_up(widget, at):
    yield from point_at(widget, at)
    yield from xdotool("mousedown", 1, "sleep", 0.05)
    for step in (6, 14, 22):
        yield from point_at(widget, at + QPoint(step, 0))


def carry_to(widget, at):
    for step in (4, 2, 0):
        yield from point_at(widget, at + QPoint(step, 0))


def named(page, name):
    return next(each for each in page.findChildren(QWidget) if each.accessibleName() == name and each.isVisible())


def add_and_range(window, document):
    page = window.pages.current
    yield from click(named(page, "Add archetype"))
    yield lambda: len(document.project.archetypes) == 37
    yield from xdotool("type", "wisp")
    yield from xdotool("key", "Return")
    yield lambda: document.selected == ("wisp",) and document.owner is None

    ruler = page.table.ruler(36)
    assert page.plot.series.odds[0, 36] > 0
    yield from pick_up(page.table, QPoint(round(ruler.left_of(1)) + 2, ruler.cell.center().y()))
    yield from carry_to(page.table, QPoint(round(ruler.left_of(4)) + 2, ruler.cell.center().y()))
    yield lambda: page.plot.series.odds[2, 36] == 0  # while the button is still down
    assert page.plot.series.odds[3, 36] > 0
    yield from xdotool("mouseup", 1)
    yield lambda: document.committed.archetypes[36].spawn_min_floor == 4


def compose(window, document):
    yield from xdotool("key", "ctrl+6")
    yield lambda: window.pages.name == "Nights"
    page = window.pages.current
    nights, palette, strip = page.nights.grid, page.archetypes.list, page.composer.cards[0].strip
    yield from click(nights, nights.visualRect(nights.model().index(1, 1)).center())
    yield lambda: document.night == 1

    def steps():
        return [step.spawn for step in document.project.nights[1].groups[0].steps[:4]]

    def before(index):
        return strip.chips[index].rect.topLeft() + QPoint(4, 8)

    yield from pick_up(palette, palette.visualRect(palette.model().index(36)).center())
    yield from carry_to(strip, before(1))
    yield lambda: strip.indicator is not None
    yield from xdotool("mouseup", 1)
    yield lambda: steps() == ["normal", "wisp", "sprinter", "normal"]

    composed = document.project
    yield from pick_up(strip, before(1))
    yield from carry_to(strip, before(3))
    yield lambda: strip.indicator is not None
    yield from xdotool("key", "Escape", "sleep", 0.2, "mouseup", 1, "sleep", 0.2)
    yield lambda: strip.indicator is None
    assert document.project is composed

    yield from pick_up(strip, before(1))
    yield from xdotool("keydown", "ctrl")
    yield from carry_to(strip, before(0))
    yield from xdotool("mouseup", 1, "sleep", 0.2, "keyup", "ctrl")
    yield lambda: steps() == ["wisp", "normal", "wisp", "sprinter"]
    yield from xdotool("key", "ctrl+z")
    yield lambda: document.project is composed

    yield from pick_up(strip, before(1))
    yield from carry_to(strip, before(3))
    yield from xdotool("mouseup", 1)
    yield lambda: steps() == ["normal", "sprinter", "wisp", "normal"]
    yield from click(named(page, "Watch this night"))


def watch(window):
    yield lambda: window.pages.name == "Board" and window.pages.current.transport.playing
    page = window.pages.current
    assert page.recording.archetype(5).id == "wisp"
    yield lambda: page.transport.tick > 6 * 30
    portal = page.recording.project.map.portals[page.recording.enemies["portal"][5]]
    (path,) = [path for path in page.view.scene.walker_paths if path[0] == portal]
    walked = {(round(x), round(y)) for x, y, *_ in page.recording.track(5).tolist()}
    assert len(walked) > 5
    assert walked == set(path[: len(walked)])


def export_and_undo(window, document, out):
    yield from xdotool("key", "ctrl+e")
    yield QApplication.activeModalWidget
    yield from focus(QApplication.activeModalWidget())
    yield from xdotool("key", "ctrl+a", "type", "--delay", 3, out)
    yield from xdotool("key", "Return")
    yield out.exists
    # Four normals and a sprinter come first, a second apart.
    queue = json.loads(out.read_text())["nights"][1]["queue"]
    assert [entry["time"] for entry in queue if entry["type"] == "wisp"] == [5]

    yield from focus(window)
    assert window.isWindowModified()
    yield from xdotool("key", *["ctrl+z"] * document.position)
    yield lambda: not window.isWindowModified()
    assert document.project == load_project(FROZEN_STARTER)


def main_job(window, out):
    yield from focus(window)
    yield from add_and_range(window, window.bench.document)
    yield from compose(window, window.bench.document)
    yield from watch(window)
    yield from export_and_undo(window, window.bench.document, out)


def main(work):
    """`work` makes the job from the window."""
    app = prepare_application()
    window = Window(load_project(FROZEN_STARTER))
    window.show()
    # Driven from a timer, which also runs inside the event loops of drags and dialogs.
    job, condition, since = work(window), lambda: window.windowHandle().isExposed(), time.time()

    def fail(*error):
        traceback.print_exception(*error)
        sys.stderr.flush()
        os._exit(1)

    def carry_on():
        nonlocal condition, since
        if time.time() - since > PATIENCE_SECONDS:
            job.throw(TimeoutError())
        if condition():
            condition, since = next(job, None), time.time()
        if condition is None:
            timer.stop()
            window.close()

    sys.excepthook = fail
    timer = QTimer(interval=10)
    timer.timeout.connect(carry_on)
    timer.start()
    app.exec()
    print("done" if condition is None else "closed early")


if __name__ == "__main__":
    main(lambda window: main_job(window, Path(sys.argv[1])))
