import pytest
from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QApplication

from spawnwright.gui.pages.nights.dragging import DRAGGED_STEPS
from spawnwright.gui.panels.palette import archetype_mime
from spawnwright.storage.order_text import order_text
from tests.gui.designer import press, texts
from tests.support import project_of

RULES = [
    {"steps": [{"spawn": "a", "count": "2 * n"}, {"repeat": 2, "steps": [{"spawn": "b"}]}]},
    {"name": "Bosses", "from_night": 5, "every": 5, "steps": [{"spawn": "b", "stats": {"hp": "40 * n"}}]},
]
ROSTER = ({"id": "a", "name": "A"}, {"id": "b", "name": "B"})


@pytest.fixture
def page(designer):
    designer.window.files.show(project_of(*ROSTER, campaign={"nights": 12, "bonus": "20 + n", "rules": RULES}))
    page = designer.page("Nights")
    designer.click_cell(page.nights.grid, 4)
    return page


def words(strip):
    return [chip.text for chip in strip.chips]


def test_a_campaign_is_composed_from_nothing(designer):
    designer.window.files.show(project_of(*ROSTER))
    page = designer.page("Nights")
    assert not page.composer.campaign.isVisible()
    designer.click("Nights by rule")
    strip = page.composer.cards[0].strip
    designer.drop(strip, archetype_mime("a"), QPoint(20, 10))
    designer.type("n // 2 + 3")
    designer.keys("Return")
    designer.fill("Nights of the campaign", "30")
    designer.fill("Hp factor of the campaign", "1.5 ** n")
    designer.fill("Portal of rule 1", "All")
    designer.fill("From night of rule 1", "4")
    designer.fill("Every of rule 1", "2")
    rule = {"from_night": 4, "every": 2, "portal": "all", "steps": ({"spawn": "a", "count": "n // 2 + 3"},)}
    assert designer.project.campaign.to_data() == {"nights": 30, "hp_factor": "1.5 ** n", "rules": (rule,)}
    assert page.composer.cards[0].status.text() == "Joins 14 of 30 nights. Values are for night 4."
    designer.click_cell(page.nights.grid, 9)
    assert words(strip) == ["8 {n // 2 + 3} A"]


def test_a_night_shows_its_rules_and_leads_to_them(designer, page):
    swarm, bosses = page.composer.by_rule.rows
    assert words(swarm.steps)[0] == "10 {2 * n} A"
    assert words(bosses.steps) == ["1 B ★ hp 200"]
    assert bosses.caption.text() == "Bosses: every 5 nights from 5"
    assert texts(page.plan.grid)[-1][:2] == ["Total", "13"]
    designer.click(designer.find("Edit rule", bosses))
    assert QApplication.focusWidget().accessibleName() == "Steps of rule 2"


def test_steps_are_dragged_between_rules(designer, page):
    designer.click("Nights by rule")
    first, second = (card.strip for card in page.composer.cards)
    mime = QMimeData()
    mime.setData(DRAGGED_STEPS, b"selection")
    designer.click(first, first.chips[0].rect.center())
    designer.drop(first, mime, first.chips[2].rect.topLeft() + QPoint(2, 5))
    assert order_text(designer.project.campaign.rules[0].steps) == "2x ({2 * n} a → 1 b)"
    designer.drop(second, mime, QPoint(8, 10))
    designer.keys("Right", "Del")
    assert [order_text(rule.steps) for rule in designer.project.campaign.rules] == ["2x (1 b)", "{2 * n} a"]


def test_a_night_is_written_out_and_undo_stays_on_it(designer, page):
    designer.click("Write out")
    assert words(page.composer.cards[0].strip)[0] == "10 A"
    assert [row[1] for row in texts(page.nights.grid)[3:6]] == ["By rule", "Night 5", "By rule"]
    designer.click_cell(page.nights.grid, 0)
    designer.keys("Ctrl+Z")
    assert (designer.document.night, designer.project.nights) == (4, ())


def test_a_group_dropped_on_an_unwritten_night_becomes_a_rule(designer, page):
    designer.drop(page.composer.cards[0].strip, archetype_mime("b"), QPoint(20, 10))
    assert page.timeline.schedule.totals == {"a": 10, "b": 4}
    designer.click("Turn into a rule")
    assert designer.project.campaign.rules[2].from_night == 5
    assert QApplication.focusWidget().accessibleName() == "Steps of rule 3"
    designer.keys("Ctrl+Z")
    assert words(page.composer.cards[0].strip) == ["1 B"]


def test_a_nights_bonus_follows_the_campaigns_until_it_is_typed(designer, page):
    assert designer.find("Bonus").placeholderText() == "25 (campaign)"
    designer.fill("Bonus", "0")
    assert [night.bonus for night in designer.project.nights] == [None, None, None, None, 0]
    designer.fill("Bonus", "")
    assert designer.project.nights == ()


def test_a_steps_stats_are_edited(designer, page):
    def answer(dialog):
        designer.fill(designer.find("hp", dialog), "", then=None)
        designer.fill(designer.find("speed", dialog), "n / 10", then=None)
        press(dialog, "Close")

    designer.click("Nights by rule")
    strip = page.composer.cards[1].strip
    designer.click(strip, strip.chips[0].rect.center())
    designer.will_answer(answer)
    designer.keys("Alt+Return")
    assert words(strip) == ["1 B ★ speed 0.5"]


@pytest.mark.parametrize(("formula", "cause"), [("1 / (n - 5)", "fails"), ("n * 99999", "past the limit")])
def test_a_night_that_cannot_be_played_says_why(designer, page, formula, cause):
    designer.click("Nights by rule")
    strip = page.composer.cards[0].strip
    designer.click(strip, strip.chips[0].rect.center())
    designer.keys("Return")
    designer.fill(QApplication.focusWidget(), formula)
    assert cause in page.timeline.notice
    designer.keys("+")
    assert designer.project.campaign.rules[0].steps[0].count == formula
