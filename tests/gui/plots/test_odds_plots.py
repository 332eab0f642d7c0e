import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from spawnwright import load_project
from spawnwright.gui import theme
from spawnwright.storage.bundled import CONTENT
from tests.analysis.dungeon.test_table_odds import dungeon
from tests.gui.designer import texts
from tests.support import project_of


def floor_one(series):
    return {series.name(at): p for at, p in enumerate(series.odds[0].tolist()) if p}


@pytest.fixture
def odds(designer):
    designer.window.files.show(dungeon({"archetype": "yak", "weight": 2}, {"pack": "swarm"}, {"weight": 1}))
    page = designer.page("Floors")
    designer.choose("Table", "lair")
    designer.find("Stack by")
    return page.odds


def legend_of(plot):
    return [text for _, _, text in plot._legend]


def click_row(designer, odds, name):
    heatmap = odds.heatmap
    row = [heatmap.series.name(column) for column in heatmap.order].index(name)
    designer.click(heatmap, heatmap.point_of(1, row + 0.5))


def test_every_plot_switches_between_picks_and_heads(designer, odds):
    assert floor_one(odds.stack.series) == {"yak": 0.5, "◆ swarm": 0.25}
    designer.choose("Count", "monsters")
    assert floor_one(odds.stack.series) == floor_one(odds.heatmap.series) == {"yak": 0.5, "rat": 0.75}
    click_row(designer, odds, "rat")
    assert odds.plots.curve.values.tolist() == [0.75] * 3
    assert odds.why.rank.text() == "Rank 1 of 2 by monsters. Ahead of yak (50 per 100 encounters)."
    designer.choose("Count", "encounters")
    assert odds.plots.curve.values.tolist() == [0.25] * 3
    assert legend_of(odds.plots.curve) == ["rat with its packs: up to 25%, on floor 1"]
    click_row(designer, odds, "yak")
    assert legend_of(odds.plots.curve) == ["yak: up to 50%, on floor 1"]


def test_a_pack_is_explained_given_a_share_and_compared_with_the_pin(designer, odds):
    designer.click("Pin these odds")
    click_row(designer, odds, "◆ swarm")
    assert odds.why.title.text() == "Pack swarm on floor 1: 25%"
    designer.fill("Wanted share", "50")
    assert designer.project.tables[0].entries[1].weight == 3
    assert odds.why.outcome.text() == "The weight in lair is now 3."
    assert texts(odds.why.steps)[-1] == ["Since the pin", "+25 points"]


def test_a_large_roster_is_merged_and_the_selection_keeps_its_own_curve(designer):
    roster = [{"id": f"m{at}", "tags": [f"tag{at % 3}"]} for at in range(600)]
    designer.window.files.show(project_of(*roster, floors=4))
    page = designer.page("Archetypes")
    assert floor_one(page.plot.series) == pytest.approx({"tag0": 1 / 3, "tag1": 1 / 3, "tag2": 1 / 3})
    designer.document.select(["m599"])
    assert page.odds.plots.curve.values.tolist() == pytest.approx([1 / 600] * 4)
    designer.choose("Stack by", "the largest")
    shown = floor_one(page.plot.series)
    assert (shown["m599"], shown["539 others"]) == pytest.approx((1 / 600, 539 / 600))


def test_during_a_drag_the_lines_of_overlapping_tags_stay_exact_and_are_chosen_again_after_it(designer):
    roster = [{"id": "solo", "tags": ["rare"], "spawn_weight": 1}]
    roster += [{"id": f"m{at}", "tags": [f"tag{at % 11}", "all"]} for at in range(99)]
    designer.window.files.show(project_of(*roster, floors=4))
    page = designer.page("Archetypes")
    assert "rare" not in floor_one(page.plot.series)
    designer.document.preview(page, "Weight", lambda project: project.with_value(("archetypes", 0, "spawn_weight"), 99))
    shown = floor_one(page.plot.series)
    assert (len(shown), shown["all"], shown["tag0"]) == pytest.approx((9, 99 / 198, 9 / 198))
    designer.document.commit(page)
    assert floor_one(page.plot.series)["rare"] == pytest.approx(0.5)


def on_screen(widget):
    """As it was last painted; `grab` would paint it afresh."""
    corner = widget.mapTo(widget.window(), widget.rect().topLeft())
    shot = widget.screen().grabWindow(widget.window().winId(), corner.x(), corner.y(), widget.width(), widget.height())
    return shot.toImage().convertToFormat(QImage.Format.Format_RGB32)


@pytest.mark.parametrize(("field", "value"), [("spawn_weight", 300), ("tags", ["renamed"])])
def test_an_edit_leaves_nothing_stale_in_the_plot_or_its_legend(designer, field, value):
    roster = [{"id": f"m{at}", "tags": [f"tag{at % 3}"]} for at in range(90)]
    designer.window.files.show(project_of(*roster, floors=4))
    plot = designer.page("Archetypes").plot
    QTest.qWait(20)
    before = on_screen(plot)
    designer.document.edit("Edit", lambda project: project.with_value(("archetypes", 0, field), value))
    QTest.qWait(20)
    after = on_screen(plot)
    plot.viewport().repaint()
    assert before != after == on_screen(plot)


def test_the_small_numbers_of_a_rare_archetype_leave_room_for_the_name_of_the_axis(designer):
    designer.window.files.show(project_of({"id": "rat", "spawn_weight": 10_000}, {"id": "rare"}, floors=4))
    curve = designer.page("Archetypes").odds.plots.curve
    designer.document.select(["rare"])
    metrics = curve.fontMetrics()
    assert curve.left_axis.fixedWidth > metrics.horizontalAdvance("0.010") + metrics.height() + 5


def test_a_game_without_difficulty_or_stats_has_no_plot_of_them(designer):
    designer.window.files.show(project_of({"id": "rat"}))
    odds = designer.page("Floors").odds
    assert odds.stack.isVisible()
    assert not odds.spread.isVisible()


def test_clearing_a_tag_filter_opens_no_offer_of_tags(designer):
    designer.page("Floors")
    field = designer.fill("Required tags", "b", then=None)
    assert field.completer().popup().isVisible()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    assert not field.completer().popup().isVisible()


def test_a_table_whose_roll_reaches_below_its_last_floor_is_painted(designer):
    designer.document.open(load_project(CONTENT / "roguelike.spawn.json"))
    plot = designer.page("Archetypes").plot
    assert plot.grab().toImage().pixelColor(plot.point_of(18, 50)) != theme.paper()
