import pytest

from tests.gui.designer import texts
from tests.support import project_of


@pytest.fixture
def page(designer):
    return designer.page("Wanderers")


def test_the_figures_move_as_the_settings_are_typed(designer, page):
    assert page.summary.text().startswith("Risk of at least one: 63.6% in 100 turns, 95.2% in 200. Mean wait 87.5")
    designer.fill("Slope", "0", then=None)
    assert page.risk.curve.yData[100] == pytest.approx(100 * (1 - 0.995**100))
    designer.click("Use Rogue 1980")
    designer.find("Number alive")
    assert page.alive.curve.yData[500] == pytest.approx(5)


@pytest.mark.parametrize(
    ("handle", "percent", "value"), [("base_chance", 2, 0.02), ("cap", 3, 0.03), ("slope", 5, 0.0002)]
)
def test_handles_move_the_curve_during_the_drag(designer, page, handle, percent, value):
    x, y = page.curve.handles[handle]
    before, end = page.risk.curve.yData[300], page.curve.point_of(x, percent)
    designer.hold(page.curve, page.curve.point_of(x, y), end)
    assert getattr(designer.project.wanderers, handle) == pytest.approx(value, rel=0.06)
    assert page.risk.curve.yData[300] != before
    designer.let_go(page.curve, end)
    assert len(designer.document.history) == 2


def test_the_preset_and_a_simulated_sample_lie_over_the_exact_risk(designer, page):
    designer.click("Rogue 1980")
    designer.click("Simulated sample")
    designer.wait_until(lambda: "Simulated" in page.risk.read_out(100, 0))
    exact, rogue, simulated = page.risk.read_out(100, 0).splitlines()
    assert (exact, rogue) == ("At least one within 100 turns: 63.6%", "Rogue 1980: 63.4%")
    assert float(simulated.split()[1].strip("%")) == pytest.approx(63.6, abs=10)  # three standard errors


def test_only_wanderers_have_the_wanderer_only_archetype(designer, page):
    designer.find("Floor").setValue(7)
    designer.fill("Required tags", "goblin", then=None).completer().popup().hide()
    assert texts(designer.find("Who comes")) == [["Lamplit Patrol", "100%"]]


def test_wanderers_appear_away_from_the_player_and_die_on_meeting(designer, page):
    view = page.dungeon.view
    level, tile = view.level, view.level.rooms[5].centre
    designer.click(view, view.point_of(tile))
    assert level.player == tile
    designer.click("Add message")
    designer.fill_cell(designer.find("Messages by distance"), 0, 0, "200")
    designer.fill("Base chance", "5")
    for _ in range(5):
        designer.click("Rest 100 turns")
    log = [message for _, message in texts(page.dungeon.log)]
    came, died = (sum(word in message for message in log) for word in ("Footsteps, close by.", "dies"))
    assert (level.turn, level.player) == (500, tile)
    assert died > 0
    assert came - died == len(level.wanderers) == level.state.alive <= 5
    designer.choose("The player", "Explores")
    designer.click("Play or pause")
    designer.wait_until(lambda: level.player != tile)


def test_a_timer_is_typed_dragged_and_undone(designer, page):
    designer.choose("Timing", "Timer")
    designer.fill("Shortest wait", "101")
    assert page.summary.text().endswith("0% in 100 turns, 100% in 200. Mean wait 150.5 turns, median 150.")
    assert page.dungeon.status.text().endswith("next in 101–200 turns")
    designer.drag(page.timer, page.timer.point_of(*page.timer.handles["max"]), page.timer.point_of(400, 0))
    assert designer.project.wanderers.timer.max == pytest.approx(400, abs=3)
    designer.fill("Longest wait", "800")
    assert page.turns.value() == 1000
    designer.click("Use Rogue 1980")
    assert (page.curve.isVisible(), page.timer.isVisible()) == (True, False)
    designer.keys("Ctrl+Z")
    assert designer.find("Longest wait").text() == "800"


def test_a_named_table_brings_its_packs_and_empty_picks_into_the_figures(designer):
    entries = [{"pack": "nest", "weight": 3}, {"archetype": "rat", "weight": 2}, {"weight": 5}]
    project = project_of(
        {"id": "rat"},
        packs=[{"id": "nest", "members": [{"archetype": "rat", "count": 4}]}],
        tables=[{"id": "sewers", "entries": entries}],
        wanderers={"timer": {"min": 100, "max": 100}},
    )
    designer.window.files.show(project)
    page = designer.page("Wanderers")
    designer.choose("Table", "sewers")
    assert page.summary.text().startswith("Risk of at least one: 50% in 100 turns, 75% in 200. Mean wait 200.0")
    designer.find("Number alive")
    assert page.alive.curve.yData[100] == pytest.approx(0.3 * 4 + 0.2)
    who = [["Nobody", "50%"], ["nest (pack of 4)", "30%"], ["rat", "20%"]]
    assert texts(designer.find("Who comes")) == who
