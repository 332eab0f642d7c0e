"""What every plot of every page does."""

import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spawnwright.gui.pages.floors.entries import EntriesPanel
from spawnwright.gui.plots.plot import Plot
from spawnwright.gui.shell.pages import PAGES
from spawnwright.gui.widgets.layouts import bring_forward
from spawnwright.model.project import Project
from tests.gui.designer import LEFT, PLAIN

GAME = {
    "format_version": 2,
    "floors": 4,
    "archetypes": [{"id": "rat", "difficulty_level": 3, "tags": ["beast"]}, {"id": "bat", "difficulty_level": 5}],
    "tables": [{"id": "cave", "entries": [{"archetype": "rat"}]}],
    "nights": [{"groups": [{"steps": [{"spawn": "rat", "count": 4}]}]}] * 3,
    "players": [{"id": "ann"}],
    "danger": {"xp_stat": "gold"},
    "targets": [
        {"archetype": "rat", "floor": 2, "min": 0.2, "max": 0.6},
        {"turns": 100, "min": 0.2, "max": 0.5},
        {"player": "ann", "night": 2, "min": 0.3, "max": 0.7},
    ],
}
# Each shares its axis of nights or seconds with a plot that names it, or names its rows one by one.
UNNAMED_AXES = {("Timeline", "bottom"), ("Heatmap", "left")}


def double_click(plot, point):
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, point)


def hover(plot, point):
    QTest.mouseMove(plot.viewport(), point + QPoint(1, 0))
    QTest.mouseMove(plot.viewport(), point)
    return plot.bubble.text() if plot.bubble.isVisible() else ""


def shown(designer, page_name, plot):
    """Whether the plot can be brought into view, with something on it."""
    designer.page(page_name)
    designer.document.select(["rat"])
    designer.document.select_table("cave" if is_of_entries(plot) else None)
    bring_forward(plot)
    designer.wait_for_worker()
    QApplication.processEvents()
    return plot.isVisible()


def is_of_entries(widget):
    return widget is not None and (isinstance(widget, EntriesPanel) or is_of_entries(widget.parentWidget()))


@pytest.fixture
def places(designer):
    designer.document.open(Project.from_data(GAME))
    gone_to = []
    designer.window.bench.revealed.connect(gone_to.append)
    return gone_to


def test_every_plot_names_its_axes_reads_out_copies_and_goes_to_a_place(designer, places):
    walked = set()
    for page_name in PAGES:
        for plot in designer.page(page_name).findChildren(Plot):
            name = plot.accessibleName()
            if not shown(designer, page_name, plot):
                continue
            walked.add((page_name, name))
            for side in ("left", "bottom"):
                is_named_apart = (name, side) in UNNAMED_AXES or (page_name, side) == ("Campaign", "bottom")
                assert getattr(plot, f"{side}_axis").labelText or is_named_apart, name
            (left, right), (bottom, top) = plot.view.viewRange()
            point = plot.point_of(left + 0.05 * (right - left), bottom + 0.1 * (top - bottom))
            assert hover(plot, point), name

            QApplication.clipboard().clear()
            assert plot.focusPolicy() == Qt.FocusPolicy.StrongFocus, name
            plot.setFocus()
            designer.keys("Ctrl+C")
            assert QApplication.clipboard().image().size() == plot.viewport().size() * 2, name
            designer.keys("Tab")
            assert not plot.hasFocus(), name

            places.clear()
            double_click(plot, point)
            assert len(places) == 1, name
    assert {page for page, _ in walked} >= {"Archetypes", "Floors", "Nights", "Wanderers", "Balance", "Campaign"}


@pytest.mark.parametrize(
    ("page", "name", "x", "top", "words", "index"),
    [
        ("Archetypes", "Curve of the selection", 2, 60, "rat on floor 2", 0),
        ("Floors", "Odds per floor", 2, 99, "rat on floor 2", 0),
        ("Wanderers", "Cumulative risk", 100, 50, "within 100 turns", 1),
        ("Balance", "Win rate per night", 2, 70, "ann wins night 2", 2),
    ],
)
def test_a_target_is_marked_read_out_and_reached(designer, places, page, name, x, top, words, index):
    plots = [each for each in designer.page(page).findChildren(Plot) if not is_of_entries(each)]
    (plot,) = [each for each in plots if each.accessibleName() == name]
    assert shown(designer, page, plot)
    assert words in hover(plot, plot.point_of(x, top))
    double_click(plot, plot.point_of(x, top))
    assert places == [("targets", index)]
    assert designer.window.pages.name == ("Campaign" if page == "Balance" else "The run")


def test_a_plot_is_saved_by_keys(designer, tmp_path):
    designer.page("Wanderers").risk.setFocus()
    designer.will_answer(tmp_path / "risk.png")
    designer.keys("Ctrl+Shift+G")
    assert (tmp_path / "risk.png").read_bytes().startswith(b"\x89PNG")


def test_a_fault_in_painting_a_plot_is_reported_and_the_window_lives(designer, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    monkeypatch.setattr("spawnwright.gui.plots.stack.stack_pixels", lambda *_: [][0])
    designer.document.select([designer.project.archetypes[7].id])
    designer.page("Archetypes").plot.grab()
    assert set(reported) == {IndexError}
