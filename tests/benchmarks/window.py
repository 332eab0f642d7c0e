"""How soon the window answers."""

import statistics
from functools import cache

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QMouseEvent

from spawnwright.edits.roster.archetypes import set_field
from spawnwright.gui.panels.palette import archetype_mime
from spawnwright.storage.project.project_file import save_project
from tests.benchmarks.measures import measure, scratch
from tests.benchmarks.screen import (
    Stopwatch,
    app,
    document,
    is_at_rest,
    named,
    painted_ms,
    print_rows_and_close,
    rest,
    show,
    starter,
    window,
)
from tests.benchmarks.studio import studio_project, with_large_table

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
ASCENDING = Qt.SortOrder.AscendingOrder
DROPPED = ("healer", "weak_skeleton", "cellar_rat")
studio = cache(studio_project)


@measure(rounds=1)
def drops():
    page = show(starter, "Nights")
    document.select_night(4)
    provisional_waits = []
    final_waits = []
    blocks = []
    for index, dropped in enumerate(DROPPED):
        rest()
        strip = page.composer.cards[0].strip
        at = QPointF(strip.chips[2 * index].rect.center())
        mime = archetype_mime(dropped)
        watch = Stopwatch()
        strip.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, mime, LEFT, PLAIN))
        provisional_waits.append(watch.ms_until(lambda: page.win_rates.is_up_to_date))
        final_waits.append(watch.ms_until(lambda: page.win_rates.is_final))
        watch.ms_until(is_at_rest)
        blocks.append(watch.longest_block_ms)
    yield (
        "Drop in the composer to every player's provisional figures, night 5",
        statistics.median(provisional_waits),
        "ms",
    )
    yield "The same to their final figures", statistics.median(final_waits), "ms"
    yield "The longest that the window is blocked meanwhile", max(blocks), "ms"


@measure(rounds=2)
def crowd():
    steps = [{"repeat": 125, "steps": [{"spawn": name} for name in ("normal", "tank", "healer", "tank")]}]
    night = {"hp_factor": 1000, "groups": [{"delay": 0.01, "steps": steps}]}
    page = show(starter.changed(nights=(night,), targets=()), "Board")
    ticks = range(160, 220)
    assert len(page.recording.alive(ticks[0])[0]) == len(page.recording.alive(ticks[-1])[0]) == 500
    frames = [painted_ms(lambda tick=tick: page.transport.go_to(tick + 0.5)) for tick in ticks]
    yield "A frame of the preview with 500 enemies alive", statistics.median(frames), "ms"


def mouse(widget, kind, at):
    app.sendEvent(widget, QMouseEvent(kind, QPointF(at), QPointF(widget.mapToGlobal(at)), LEFT, LEFT, PLAIN))


def bar_drag_ms(table, row, first_floor):
    ruler = table.ruler(row)
    view = table.viewport()
    start = QPoint(round(ruler.left_of(first_floor + 1.5)), ruler.cell.center().y())
    mouse(view, QMouseEvent.Type.MouseButtonPress, start)
    points = [start + QPoint(round(max(3, ruler.step) * (1 + step % 4)), 0) for step in range(40)]
    times = [painted_ms(lambda at=at: mouse(view, QMouseEvent.Type.MouseMove, at)) for at in points]
    mouse(view, QMouseEvent.Type.MouseButtonRelease, points[-1])
    assert document.dirty
    rest()
    return statistics.median(times)


def roster_drag_ms(project, row):
    table = named(show(project, "Archetypes"), "Archetypes")
    return bar_drag_ms(table, row, project.archetypes[row].spawn_min_floor)


@measure(rounds=3)
def roster_drags():
    yield "Edit to repainted plot during a drag, starter", roster_drag_ms(starter, 7), "ms"
    project = studio(10_000)
    row = next(row for row, each in enumerate(project.archetypes) if each.spawn_max_floor < 80)
    yield "The same at 10,000 archetypes × 100 floors", roster_drag_ms(project, row), "ms"


@measure(rounds=1)
def entry_drags():
    project = with_large_table(studio(600))
    table = show(project, "Floors").entries.table
    document.select_table("deep")
    table.go_to([])
    rest()
    entries = project.tables[0].entries
    row = next(row for row, each in enumerate(entries) if each.min_floor + 3 <= each.max_floor < 80)
    work = "The same in a named table of 600 entries × 100 floors"
    yield work, bar_drag_ms(table, row, entries[row].min_floor), "ms"


def from_rest_ms(work):
    rest()
    return painted_ms(work)


def undo_ms(weight):
    document.edit("Edit", lambda project: set_field(project, ["monster_5"], ("spawn_weight",), weight))
    return from_rest_ms(document.undo)


@measure(rounds=1)
def large_roster():
    page = show(studio(10_000), "Archetypes")
    header = named(page, "Archetypes").horizontalHeader()
    search = named(page, "Search archetypes")
    columns = [column for column in range(header.count()) if not header.isSectionHidden(column)][:7]
    times = {
        "Sort": [from_rest_ms(lambda at=at: header.setSortIndicator(at, ASCENDING)) for at in columns],
        "Filter": [
            from_rest_ms(lambda text=text: search.setText(text)) for text in ("m", "brute", "12", "family1", "")
        ],
        "Undo": [undo_ms(weight) for weight in range(40, 45)],
    }
    header.setSortIndicator(-1, ASCENDING)
    rest()
    for name, each in times.items():
        yield f"{name} at 10,000 archetypes", statistics.median(each), "ms"


@measure(rounds=1)
def export_on_save():
    path = scratch() / "studio.spawn.json"
    save_project(studio(10_000).changed(export_on_save="export.json"), path)
    show(starter, "Archetypes")
    window.files.open(path)
    rest()
    watch = Stopwatch()
    assert window.files.save()
    watch.ms_until((scratch() / "export.json").exists)
    rest()
    yield "The longest that a save with export blocks the window, at that size", watch.longest_block_ms, "ms"


if __name__ == "__main__":
    print_rows_and_close()
