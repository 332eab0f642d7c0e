"""Editing a sorted table with a real pointer. Run by test_main_job.py, on its own X server."""

from PySide6.QtCore import QPoint

from spawnwright.gui.pages.archetypes.rows import FIELDS
from tests.real_window.main_job import click, focus, main, point_at, xdotool
from tests.support import project_of

WEIGHT = FIELDS.index("spawn_weight")


def sorted_edits(window):
    archetypes = [{"id": f"m{at}", "spawn_weight": at + 1} for at in range(60)]
    window.files.show(project_of(*archetypes))
    document = window.bench.document
    table = window.pages.current.table
    header = table.horizontalHeader()

    def cell(row):
        return table.visualRect(table.model().index(row, WEIGHT)).center()

    yield from focus(window)
    yield from click(header, QPoint(header.sectionViewportPosition(WEIGHT) + 20, 5))
    yield from click(table, cell(0))
    yield from xdotool("type", "100")
    yield from click(table, cell(2))
    yield from xdotool("type", "200")
    yield from point_at(table, cell(4))
    yield from xdotool("click", "--repeat", 2, "--delay", 60, 1, "sleep", 0.2)
    yield from xdotool("type", "300")
    yield from xdotool("key", "Return")
    yield lambda: document.owner is None
    assert [each.spawn_weight for each in document.project.archetypes[:6]] == [100, 2, 200, 4, 300, 6]
    assert table.selected_rows() == [59]
    assert table.viewport().rect().contains(cell(59))
    document.go_to(0)  # so that closing asks nothing


if __name__ == "__main__":
    main(sorted_edits)
