import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox

from spawnwright.gui.panels.palette import archetype_mime
from tests.gui.designer import press, texts
from tests.support import project_of

WOLF = {"id": "wolf", "role": "Brute", "tags": ["beast", "wild"], "tier": 1, "stats": {"xp": "4 * n"}}
MONK = {
    "id": "monk",
    "spawn_weight": 3,
    "tags": ["holy"],
    "difficulty_level": 5,
    "spawn_conditions": {"min_player_level": 2},
}


@pytest.fixture
def page(designer):
    designer.window.files.show(project_of(WOLF, MONK, floors=5, players=[{"id": "ann", "priority_tags": ["beast"]}]))
    return designer.page("Floors")


def click_cell(designer, page, floor, row):
    designer.click(page.odds.heatmap, page.odds.heatmap.point_of(floor, row + 0.5))


def test_a_click_explains_a_cell_and_the_arrows_move_on(designer, page):
    click_cell(designer, page, 3, 0)
    assert texts(page.odds.why.steps)[-2:] == [["Total of 2 candidates", "4"], ["Probability", "25%"]]
    designer.keys("Right")
    assert page.odds.why.reason.text() == "It is not in range: floor 4 is outside 1–3."


def test_each_filter_moves_the_odds(designer, page):
    def wolf():
        return page.odds.stack.series.odds[0, 0]

    designer.choose("Room", "lair")
    assert wolf() == 0.5
    for name, text, expected in (("Required tags", "holy", 0), ("Excluded tags", "holy", 1)):
        designer.fill(name, text, then=None).completer().popup().hide()
        assert wolf() == expected
        designer.fill(name, "", then=None).completer().popup().hide()
    designer.find("Player level").setValue(1)
    assert wolf() == 1
    designer.find("Player level").setValue(2)
    designer.choose("Difficulty filter", "from–to")
    designer.find("Highest difficulty").setValue(10)
    assert wolf() == 0
    designer.choose("Difficulty filter", "floor's own")
    assert page.odds.stack.series.odds[:3, 0].tolist() == [0.5, 0.5, 1]  # floor 3 wants 13 to 43


def test_the_stack_groups_by_role_and_by_tag(designer, page):
    def floor_one():
        series = page.odds.stack.series
        return {series.name(at): p for at, p in enumerate(series.odds[0].tolist()) if p}

    designer.choose("Stack by", "role")
    assert floor_one() == {"Brute": 0.25, "(no role)": 0.75}
    designer.choose("Stack by", "tag")
    assert floor_one() == {"beast": 0.25, "wild": 0.25, "holy": 0.75}


def test_a_typed_share_is_solved_and_shows_against_the_pin(designer, page):
    designer.click("Pin these odds")
    click_cell(designer, page, 3, 0)
    designer.fill("Wanted share", "20")
    assert designer.archetype("wolf").spawn_weight == 0.75
    assert page.odds.heatmap.values[2].tolist() == pytest.approx([-0.05, 0.05])
    assert texts(page.odds.why.steps)[-1] == ["Since the pin", "-5 points"]
    click_cell(designer, page, 5, 0)
    designer.fill("Wanted share", "20")
    assert "floor 5 is outside 1–3" in page.odds.why.outcome.text()


def test_an_archetype_added_on_another_page_is_compared_with_the_pin(designer, page):
    designer.click("Pin these odds")
    designer.page("Archetypes")
    designer.click("Add archetype")
    designer.page("Floors")
    assert texts(page.odds.why.steps)[-2:] == [["At the pin", "0%"], ["Since the pin", "+20 points"]]


def test_the_spread_plot_shows_difficulty_or_a_stat(designer, page):
    assert page.odds.spread.spread.mean[0] == 10
    designer.choose("Plot the mean of", "xp")
    designer.wait_for_worker()
    assert page.odds.spread.spread.mean[:3].tolist() == [4, 8, 12]


def test_room_bonuses_and_the_out_of_depth_roll_are_edited(designer, page):
    designer.choose("Room", "lair")
    designer.fill_cell(designer.find("Room bonuses"), 1, 3, "7")
    assert page.odds.stack.series.odds[2, 0] == 0.75
    designer.fill(designer.find("Chance", page.odds), "20")
    assert page.odds.stack.series.odds[2, 0] == pytest.approx(0.6)


def test_a_pack_is_dragged_together_and_counted_in_heads(designer, page):
    members = designer.find("Members")
    designer.drop(page.packs.members, archetype_mime("wolf"), QPoint(20, 60))
    designer.fill_cell(members, 0, 2, "5")
    designer.fill("Pack share", "50")
    assert texts(designer.find("Packs")) == [["new_pack", "1–3", "1", "1–5 wolf", "50%"]]
    assert [row[:3] for row in texts(designer.find("Head counts"))] == [
        ["wolf", "62.5%", "162"],
        ["monk", "37.5%", "37.5"],
    ]
    rolls = texts(designer.find("Sample encounters"))
    assert {row[2] for row in rolls} == {"new_pack", "alone"}
    designer.find("Seed").setValue(2)
    assert texts(designer.find("Sample encounters")) != rolls


def test_tags_are_renamed_merged_and_deleted_in_one_step_each(designer, page):
    tags = designer.page("Tags").grid
    assert texts(tags)[0][:3] == ["beast", "1", "2"]
    designer.fill_cell(tags, 0, 4, "Fur and teeth")
    designer.fill_cell(tags, 0, 0, "animal")
    project = designer.project
    assert (project.room_bonuses[1].tags, project.players[0].priority_tags) == (("animal",), ("animal",))
    assert texts(tags)[0][4] == "Fur and teeth"
    designer.will_answer(lambda dialog: (dialog.findChild(QComboBox).setCurrentText("wild"), press(dialog, "Merge")))
    designer.click("Merge tag into")
    assert designer.archetype("wolf").tags == ("wild",)
    designer.click("Delete tag")
    assert designer.archetype("wolf").tags == designer.project.players[0].priority_tags == ()
    assert len(designer.document.history) == 5


def test_the_selection_follows_a_renamed_tag(designer, page):
    tags = designer.page("Tags").grid
    designer.fill_cell(tags, 0, 0, "zoo")
    assert texts(tags)[tags.row][0] == "zoo"
    designer.keys("Del")
    assert tags.row is None


def test_tier_migration_previews_each_step(designer, page):
    designer.page("Project")
    designer.will_answer("Cancel", "Apply", "Apply")
    for name in ("2. Drop tiers", "1. Write out inherited values", "2. Drop tiers"):
        designer.click(name)
    assert "The odds would move on floors" in designer.read[0]
    assert "3 changes. No floor's odds would move." in designer.read[1]
    assert "1 change. No floor's odds would move." in designer.read[2]
    wolf = designer.archetype("wolf")
    assert (wolf.tier, wolf.difficulty_level, wolf.spawn_min_floor, wolf.spawn_max_floor) == (None, 25, 1, 3)


def test_the_packs_odds_follow_the_filters(designer):
    packs = [{"id": name, "members": [{"archetype": name}]} for name in ("wolf", "monk")]
    designer.window.files.show(project_of(WOLF, MONK, packs=packs))
    designer.page("Floors")

    def odds():
        return [row[-1] for row in texts(designer.find("Packs"))]

    assert odds() == ["12.5%", "12.5%"]
    designer.fill("Excluded tags", "holy", then=None).completer().popup().hide()
    assert odds()[0] == "25%"
    designer.fill("Excluded tags", "", then=None).completer().popup().hide()
    designer.find("Player level").setValue(1)
    assert odds()[0] == "25%"
