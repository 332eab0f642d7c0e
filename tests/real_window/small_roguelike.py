"""A small roguelike from the start, with a real pointer and real keys. Run by test_main_job.py, on its own X server.

An action is a click, a key, or a value that is typed and ended with Enter or Tab.
"""

from PySide6.QtWidgets import QApplication

from spawnwright.edits.beginnings import new_roguelike
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.tables.population import crowd_on
from tests.real_window.main_job import click, focus, main, named, xdotool

MOST_ACTIONS = 35
ITEMS = (
    "potion 35",
    "confusion 10 from 2",
    "lightning 25 from 4",
    "sword 5 from 4",
    "fireball 25 from 6",
    "shield 15 from 6",
)


class Hands:
    def __init__(self):
        self.actions = 1  # New roguelike, on the start screen

    def click(self, widget, at=None):
        self.actions += 1
        yield from click(widget, at)

    def key(self, name):
        self.actions += 1
        yield from xdotool("key", name, "sleep", 0.3)

    def enter(self, text, end="Return"):
        yield from xdotool("type", text)
        yield from self.key(end)


def monsters(hands, page):
    yield from hands.click(page.table, page.table.visualRect(page.table.model().index(0, 0)).center())
    yield from hands.key("ctrl+a")
    yield from hands.key("Delete")
    for name, weight in (("orc", "80"), ("troll", "15 from 3, 30 from 5, 60 from 7")):
        yield from hands.click(named(page, "Add archetype"))
        yield from hands.enter(name, "Tab")
        yield from hands.key("Tab")
        yield from hands.enter(weight)


def items(hands, window, page):
    yield from hands.click(named(page, "Add a table: a branch, biome or vault"))
    yield from hands.enter("items")
    yield from hands.click(named(page, "Most"))
    yield from hands.enter("1, 2 from 4", "shift+Tab")
    yield from hands.enter("0", "shift+Tab")
    yield from hands.enter("8")
    yield from hands.click(named(page, "Add entry"))
    for line in ITEMS:
        yield from hands.enter(line)
        if line == ITEMS[0]:
            yield QApplication.activeModalWidget
            dialog = QApplication.activeModalWidget()
            yield from focus(dialog)
            yield from hands.click(next(each for each in dialog.buttons() if each.text() == "Create item"))
            yield from focus(window)
        yield named(page, "New entry").hasFocus


def small_roguelike(window):
    window.files.begin(new_roguelike)
    document = window.bench.document
    hands = Hands()
    yield from focus(window)
    yield from xdotool("sleep", 0.3)  # until the page is laid out
    yield from monsters(hands, window.pages.current)
    yield from hands.key("ctrl+3")
    yield lambda: window.pages.name == "Floors"
    page = window.pages.current
    yield from xdotool("sleep", 0.3)
    yield from hands.click(named(page, "Most"))
    for text in ("2, 3 from 4, 5 from 6", "0", "8"):
        yield from hands.enter(text, "shift+Tab")
    yield from hands.enter("10")
    yield from items(hands, window, page)

    project = document.project
    assert hands.actions <= MOST_ACTIONS, hands.actions
    assert [each.item for each in project.archetypes] == [False] * 2 + [True] * 6
    trolls = odds_grid(project).odds[:, 1].round(3).tolist()
    assert trolls == [round(weight / (80 + weight), 3) for weight in (0, 0, 15, 15, 30, 30, 60, 60, 60, 60)], trolls
    assert [crowd_on(project, None, floor) for floor in (1, 4, 6)] == [(8, 0, 2), (8, 0, 3), (8, 0, 5)]
    assert [crowd_on(project, "items", floor) for floor in (3, 4)] == [(8, 0, 1), (8, 0, 2)]
    assert (odds_grid(project, Query(table="items")).odds > 0).sum(axis=1).tolist()[:6] == [1, 2, 2, 4, 4, 6]
    yield from xdotool("key", "Escape", "sleep", 0.1)
    document.go_to(0)
    document.mark_saved(None, document.project)  # so that closing asks nothing


if __name__ == "__main__":
    main(small_roguelike)
