"""Filling a table with a real pointer and real keys. Run by test_main_job.py, on its own X server."""

from PySide6.QtCore import QPoint

from tests.real_window.main_job import carry_to, click, focus, main, named, pick_up, xdotool
from tests.support import project_of


def table_entries(window):
    packs = [{"id": "swarm", "members": [{"archetype": "rat", "count": 4}]}]
    window.files.show(project_of({"id": "rat"}, {"id": "ogre"}, packs=packs))
    document = window.bench.document
    yield from focus(window)
    page = window.pages.open("Floors")
    yield from xdotool("sleep", 0.3)  # until the page is laid out
    yield from click(named(page, "Add a table: a branch, biome or vault"))
    yield lambda: document.project.tables
    yield from xdotool("sleep", 0.1)
    table = page.entries.table
    choices = page.entries.choices.list
    yield from pick_up(choices, choices.visualRect(choices.model().index(2)).center())
    yield from carry_to(table, QPoint(100, 100))
    yield from xdotool("mouseup", 1, "sleep", 0.3)
    yield lambda: table.hasFocus()
    yield from xdotool("key", "ctrl+d", "Insert", "sleep", 0.2)
    yield from xdotool("type", "ogre")
    yield from xdotool("key", "Return", "sleep", 0.2, "key", "ctrl+c", "ctrl+v", "Up", "Up", "Delete", "sleep", 0.2)
    entries = [entry.yields.id for entry in document.project.tables[0].entries]
    assert entries == ["swarm", "ogre", "ogre"], entries
    document.go_to(0)  # so that closing asks nothing


if __name__ == "__main__":
    main(table_entries)
