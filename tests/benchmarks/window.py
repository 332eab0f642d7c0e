"""The rows that need the window. Prints them as JSON; run by __main__ on a display of its own."""

import json
import statistics
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QDropEvent, QMouseEvent

from spawnwright import load_project
from spawnwright.edits.archetypes import set_field
from spawnwright.gui.application import prepare_application
from spawnwright.gui.widgets.palette import archetype_mime
from spawnwright.gui.window import Window
from spawnwright.storage.bundled import STARTER
from tests.benchmarks.studio import studio_project
from tests.benchmarks.tables import with_large_table

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
app = prepare_application()
starter = load_project(STARTER)
window = Window(starter)
document = window.bench.document


def wait(condition):
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def rest():
    wait(lambda: not window.bench.worker.busy)


def show(project, page):
    window.files.show(project)
    shown = window.pages.open(page)
    rest()
    return shown


def painted_ms(work):
    """From an action until the window has repainted."""
    start = time.perf_counter()
    work()
    app.processEvents()
    app.processEvents()
    return 1000 * (time.perf_counter() - start)


def mouse(widget, kind, at):
    app.sendEvent(widget, QMouseEvent(kind, QPointF(at), QPointF(widget.mapToGlobal(at)), LEFT, LEFT, PLAIN))


def drag_ms(project, row):
    return bar_drag_ms(show(project, "Archetypes").table, row, project.archetypes[row].spawn_min_floor)


def bar_drag_ms(table, row, first):
    ruler, view, kinds = table.ruler(row), table.viewport(), QMouseEvent.Type
    start = QPoint(round(ruler.left_of(first + 1.5)), ruler.cell.center().y())
    mouse(view, kinds.MouseButtonPress, start)
    points = [start + QPoint(round(max(3, ruler.step) * (1 + step % 4)), 0) for step in range(60)]
    times = [painted_ms(lambda at=at: mouse(view, kinds.MouseMove, at)) for at in points]
    mouse(view, kinds.MouseButtonRelease, points[-1])
    assert document.dirty
    return statistics.median(times)


def drag_rows(studio):
    small = drag_ms(starter, 7)
    yield "Edit to repainted plot during a drag, starter", f"{small:.1f} ms", "≤ 16 ms", small <= 16
    row = next(row for row, each in enumerate(studio.archetypes) if each.spawn_max_floor < 80)
    large = drag_ms(studio, row)
    yield "The same at 10,000 archetypes × 100 floors", f"{large:.0f} ms", "≤ 50 ms", large <= 50


def entry_rows():
    project = with_large_table(studio_project(600, floors=100))
    table = show(project, "Floors").entries.table
    document.select_table("deep")
    table.go_to([])
    rest()
    entries = project.tables[0].entries
    row = next(row for row, each in enumerate(entries) if each.min_floor + 3 <= each.max_floor < 80)
    frame = bar_drag_ms(table, row, entries[row].min_floor)
    work = "The same in a table of 600 entries × 100 floors, with a depth roll and best of three"
    yield work, f"{frame:.0f} ms", "≤ 50 ms", frame <= 50


def table_rows(studio):
    page = show(studio, "Archetypes")
    header = page.table.horizontalHeader()

    def at_rest(work):
        rest()
        return painted_ms(work)

    def undo_ms(weight):
        document.edit("Edit", lambda project: set_field(project, ["monster_5"], ("spawn_weight",), weight))
        return at_rest(document.undo)

    ascending = Qt.SortOrder.AscendingOrder
    times = {
        "Sort": [at_rest(lambda at=at: header.setSortIndicator(at, ascending)) for at in (0, 2, 5, 8, 9, 10, 1)],
        "Filter": [
            at_rest(lambda text=text: page.search.setText(text)) for text in ("m", "brute", "12", "family1", "")
        ],
        "Undo": [undo_ms(weight) for weight in range(40, 45)],
    }
    header.setSortIndicator(-1, ascending)
    for name, each in times.items():
        yield (
            f"{name} at 10,000 archetypes",
            f"{statistics.median(each):.0f} ms",
            "≤ 50 ms",
            statistics.median(each) <= 50,
        )


def drop_rows():
    page = show(starter, "Nights")
    document.select_night(4)
    strip, waits, gaps = page.composer.cards[0].strip, [], []
    headroom = page.win_rates.headroom
    headroom_waits = []
    for index in range(7):
        rest()
        beats, mime = [time.perf_counter()], archetype_mime("healer")
        strip.dropEvent(
            QDropEvent(QPointF(strip.chips[2 * index].rect.center()), Qt.DropAction.CopyAction, mime, LEFT, PLAIN)
        )
        wait(lambda beats=beats: beats.append(time.perf_counter()) or page.win_rates.runs)
        waits.append(1000 * (beats[-1] - beats[0]))
        wait(lambda beats=beats: beats.append(time.perf_counter()) or len(headroom.effects) == len(starter.players))
        headroom_waits.append(1000 * (beats[-1] - beats[0]))
        wait(lambda beats=beats: beats.append(time.perf_counter()) or not window.bench.worker.busy)
        gaps.append(1000 * max(later - earlier for earlier, later in pairwise(beats)))
    first = statistics.median(waits)
    yield "Drop in the composer to first win rates, night 5", f"{first:.0f} ms", "≤ 300 ms", first <= 300
    later = statistics.median(headroom_waits)
    yield "The same to every player's first headroom", f"{later:.0f} ms", "≤ 1 s", later <= 1000
    yield "The longest that the window is blocked meanwhile", f"{max(gaps):.0f} ms", "≤ 50 ms", max(gaps) <= 50


def crowd_rows():
    crowd = {
        "hp_factor": 1000,
        "groups": [
            {
                "delay": 0.01,
                "steps": [{"repeat": 125, "steps": [{"spawn": name} for name in ("normal", "tank", "healer", "tank")]}],
            }
        ],
    }
    page = show(starter.changed(nights=(crowd,), targets=()), "Board")
    alive, ticks = len(page.recording.alive(160)[0]), range(160, 220)
    assert alive == len(page.recording.alive(ticks[-1])[0]) == 500
    frame = statistics.median(painted_ms(lambda tick=tick: page.transport.go_to(tick + 0.5)) for tick in ticks)
    yield "Preview with 500 enemies alive", f"{frame:.1f} ms a frame", "≤ 16.7 ms", frame <= 1000 / 60


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def memory_rows():
    def work(edits, previews):
        window.pages.open("Archetypes")
        for edit in range(edits):
            painted_ms(
                lambda edit=edit: document.edit(
                    "Edit", lambda p: set_field(p, ["cellar_rat"], ("spawn_weight",), 1 + edit % 9)
                )
            )
        page = window.pages.open("Board")
        for seed in range(previews):
            page.replay(seed)
            wait(lambda: page.transport.playing)
            page.transport.set_playing(False)
        rest()
        return resident_mb()

    for page in ("Floors", "Nights", "Wanderers", "Balance"):
        show(starter, page)
    document.select_night(4)
    early = work(2000, 10)  # fills the undo history
    late = work(5000, 100)
    yield "Memory on the starter, every page used", f"{late:.0f} MB", "≤ 400 MB", late <= 400
    yield (
        "Growth over 5,000 edits and 100 previews",
        f"{late - early:+.1f} MB",
        "flat (≤ 2%)",
        late - early <= 0.02 * early,
    )


def start_rows():
    times = []
    for _ in range(5):
        start = time.time()
        painted = subprocess.run(
            [sys.executable, "-m", "tests.benchmarks.start"], capture_output=True, check=True
        ).stdout
        times.append(float(painted) - start)
    yield (
        "Warm start to a painted window",
        f"{statistics.median(times):.2f} s",
        "≤ 1.5 s",
        statistics.median(times) <= 1.5,
    )


if __name__ == "__main__":
    rows = list(start_rows())
    window.resize(1366, 768)
    window.show()
    rows += [*memory_rows(), *drop_rows(), *crowd_rows()]
    studio = studio_project(10_000)
    rows += [*drag_rows(studio), *entry_rows(), *table_rows(studio)]
    window.files.show(starter)
    window.close()
    print(json.dumps(rows))
