"""What the Tags and Project pages show of their numbers."""

import pytest

from tests.gui.designer import texts
from tests.gui.plots.test_every_plot import double_click, hover
from tests.support import project_of


def spawns(**counts):
    return {"groups": [{"steps": [{"spawn": name, "count": count} for name, count in counts.items()]}]}


def test_a_tag_is_plotted_by_floor_and_by_night(designer):
    designer.document.open(
        project_of(
            {"id": "rat", "tags": ["beast"], "spawn_weight": 1},
            {"id": "bat", "tags": ["beast", "flying"], "spawn_weight": 2, "spawn_min_floor": 2},
            {"id": "imp", "spawn_weight": 1},
            floors=2,
            room_bonuses=[],
            nights=[spawns(rat=3, imp=1), spawns(rat=1, bat=4)],
        )
    )
    page = designer.page("Tags")
    designer.wait_for_worker()
    assert texts(page.uses) == [["rat"], ["bat"]]  # the first tag, without a click
    assert page.plots.floors.values.tolist() == [0.5, 0.75]
    assert hover(page.plots.nights, page.plots.nights.point_of(1, 1)) == "Night 1: 3 of 4"

    designer.click_cell(page.grid, 1)
    assert page.plots.floors.values.tolist() == [0, 0.5]
    assert page.plots.nights.tagged == [0, 4]
    double_click(page.plots.nights, page.plots.nights.point_of(2, 1))
    assert (designer.window.pages.name, designer.document.night) == ("Nights", 1)


def test_no_two_tags_of_the_starter_share_a_colour(designer):
    grid = designer.page("Tags").grid
    swatches = [grid.cell(row, 0).icon.pixmap(32).toImage().pixel(16, 16) for row in range(grid.model().rowCount())]
    assert len(set(swatches)) == len(swatches) > 20


def test_a_default_stat_is_plotted_as_it_is_typed(designer):
    designer.document.open(project_of({"id": "rat"}, floors=3, default_stats={"gold": 2}))
    page = designer.page("Project")
    designer.fill("hp", "10 * n", then=None)
    assert page.default_stat.values == [10, 20, 30]
    designer.fill("gold", "6 / (n - 2)")
    designer.choose("Default stat to plot", "gold")
    assert page.default_stat.values == pytest.approx([-6, float("nan"), 6], nan_ok=True)
    assert hover(page.default_stat, page.default_stat.point_of(2, 0)) == "n = 2: no value"


def test_the_difficulty_scale_is_plotted_against_the_roster(designer):
    roster = [{"id": "rat", "difficulty_level": 8}, {"id": "ogre", "difficulty_level": 40}]
    scale = {"first_floor": 10, "per_floor": 20, "spread": 5}
    designer.document.open(project_of(*roster, floors=2, difficulty_scale=scale))
    plot = designer.page("Project").difficulty
    assert hover(plot, plot.point_of(2, 30)) == "Floor 2: 25 to 35\nWithin it: 0 of 2 archetypes\nNearest: ogre, at 40"
    designer.fill("Spread", "10")
    assert hover(plot, plot.point_of(2, 10)) == "Floor 2: 20 to 40\nWithin it: 1 of 2 archetypes\nNearest: rat, at 8"
    double_click(plot, plot.point_of(1, 35))
    assert designer.document.selected == ("ogre",)


def test_a_pure_tower_defence_shows_its_tiers_only_when_asked(designer):
    designer.document.open(project_of({"id": "rat"}, nights=[spawns(rat=1)]))
    page = designer.page("Project")
    assert not page.difficulty.isVisible()
    designer.window.bench.revealed.emit(("difficulty_scale", "spread"))
    assert page.difficulty.isVisible()
