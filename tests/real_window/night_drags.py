"""Each drag of the Nights page with a real pointer. Run by test_main_job.py, on its own X server."""

from PySide6.QtCore import QPoint

from spawnwright.storage.order_text import order_text
from tests.real_window.main_job import carry_to, focus, main, pick_up, xdotool
from tests.support import project_of


def night_drags(window):
    first = {"steps": [{"spawn": "rat", "count": 2}, {"spawn": "ogre"}]}
    second = {"delay": 0.5, "steps": [{"spawn": "bat", "count": 4}]}
    nights = [{"name": "One", "groups": [first, second]}, {"name": "Two"}]
    window.files.show(project_of({"id": "rat"}, {"id": "ogre"}, {"id": "bat"}, nights=nights))
    document = window.bench.document
    yield from focus(window)
    page = window.pages.open("Nights")
    yield from xdotool("sleep", 0.5)  # until the page is laid out
    grid = page.nights.grid
    palette = page.archetypes.list
    upper, lower = page.composer.cards
    rat = palette.visualRect(palette.model().index(0)).center()

    def orders(night):
        return [order_text(group.steps) for group in document.project.nights[night].groups]

    def row(index):
        return grid.visualRect(grid.model().index(index, 1))

    def drag(source, start, target, end, is_shown):
        yield from pick_up(source, start)
        yield from carry_to(target, end)
        yield is_shown
        yield from xdotool("mouseup", 1, "sleep", 0.3)

    yield from drag(palette, rat, upper.strip, upper.strip.chips[1].rect.center(), lambda: upper.strip.indicator)
    assert orders(0) == ["2 rat → 1 rat", "4 bat"], orders(0)

    yield from xdotool("key", "Escape")
    selection = page.composer.commands
    corner = upper.strip.chips[0].rect.center()
    yield from drag(lower.strip, QPoint(200, 20), upper.strip, corner, lambda: len(selection.selected) == 3)
    yield from drag(upper.strip, corner, grid, row(1).center(), lambda: grid.indicator)
    assert orders(1) == ["2 rat → 1 rat → 4 bat"], orders(1)

    yield from xdotool("key", "ctrl+z", "sleep", 0.3)
    yield from drag(lower.grip, QPoint(8, 8), grid, row(1).center(), lambda: grid.indicator)
    assert [group.delay for group in document.project.nights[1].groups] == [0.5]

    rat = palette.visualRect(palette.model().index(0)).center()
    yield from drag(palette, rat, page.timeline, page.timeline.point_of(8, 0.5), lambda: page.timeline.landing)
    assert document.project.nights[0].groups[1].start == 8

    yield from drag(grid, row(0).center(), grid, row(1).bottomLeft() + QPoint(20, -3), lambda: grid.indicator)
    assert [night.name for night in document.project.nights] == ["Two", "One"]
    assert document.position == 4
    document.go_to(0)  # so that closing asks nothing


if __name__ == "__main__":
    main(night_drags)
