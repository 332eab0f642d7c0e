import pytest
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from spawnwright.gui import look, theme
from tests.rat_nights import rat_nights
from tests.support import project_of


def luminance(css):
    """As WCAG 2 defines it."""
    channels = [each / 255 for each in bytes.fromhex(css[1:])]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("shades", [look.LIGHT, look.DARK], ids=["light", "dark"])
def test_text_and_the_focus_stand_out_as_wcag_asks(shades):
    for ground in (shades.frame, shades.panel, shades.paper, shades.stripe, shades.raised):
        assert min(contrast(text, ground) for text in (shades.ink, shades.faint, shades.link)) >= 4.5
        assert contrast(shades.accent, ground) >= 3
    assert contrast(shades.ink, shades.selection) >= 4.5
    assert contrast("#ffffff", shades.fill) >= 4.5


def test_labels_already_shown_follow_the_theme(designer):
    for scheme, shades in (("Dark", look.DARK), ("Light", look.LIGHT)):
        designer.menu(f"{scheme} theme")
        QApplication.processEvents()
        labels = designer.window.pages.current.findChildren(QLabel)
        assert {each.palette().color(theme.Role.WindowText).name() for each in labels if each.isVisible()} == {
            shades.ink
        }


def test_the_roster_gives_distinct_colours_in_one_undo_step(designer):
    document = designer.window.bench.document
    bare = designer.project.changed(archetypes=tuple(each.changed(colour=None) for each in designer.project.archetypes))
    document.open(bare)
    table = designer.window.pages.open("Archetypes").table
    next(each for each in table.actions() if each.text() == "Give distinct colours").trigger()
    assert len({each.colour for each in designer.project.archetypes}) == min(36, len(bare.archetypes))
    document.undo()
    assert designer.project is bare


def test_the_roster_offers_to_recolour_only_while_colours_look_alike(designer):
    designer.document.open(project_of({"id": "bat"}, {"id": "ogre"}))  # whose ids make the same colour
    page = designer.page("Archetypes")
    (offer,) = [each for each in page.findChildren(QToolButton) if each.text() == "Recolour"]
    designer.click(offer)
    assert [each.colour for each in designer.project.archetypes] == ["#ee5d6c", "#3f8fe8"]
    assert not offer.isVisible()
    designer.document.undo()
    assert offer.isVisible()


def test_a_towers_long_list_of_specials_takes_more_lines(designer):
    towers = [{"id": "plain"}, {"id": "odd", "splash": 1.5, "aim": "strongest", "against": {"air": 0, "swarm": 2}}]
    designer.document.open(project_of({"id": "rat"}, towers=towers))
    grid = designer.page("Towers").kinds.grid
    assert grid.rowHeight(1) >= 2 * grid.fontMetrics().height() > grid.rowHeight(0)


def test_runs_that_all_agree_claim_no_more_than_the_step_of_the_search(designer):
    designer.document.open(rat_nights(1, players=[{"id": "ann", "shot_chance": 1, "misplace_chance": 0}]))
    win_rates = designer.page("Nights").win_rates
    designer.wait_for_worker()
    assert win_rates.grid.cell(0, 3).text.endswith("× ±1%")
