import pytest
from PySide6.QtCore import QPoint

from spawnwright.edits.beginnings import tower_defence_to_write
from tests.analysis.tuning.test_fitting import aimed, by_rule, night, siege
from tests.analysis.tuning.test_writing import to_write, totals
from tests.gui.designer import press, texts


def on_campaign(designer, project):
    designer.window.files.show(project)
    return designer.page("Campaign")


def proposal_after(designer, name):
    panel = designer.window.pages.current.fitting
    designer.click(name)
    designer.wait_until(lambda: panel.proposal)
    return panel


def tick(designer, menu_button, index):
    menu = designer.find(menu_button).menu()
    menu.aboutToShow.emit()
    menu.actions()[index].trigger()


def test_nights_are_listed_largest_first_and_accepted_one_by_one_as_one_undo_step(designer):
    on_campaign(designer, aimed(siege(night(), night()), {1: 0.85, 2: 0.65}))
    before = designer.project
    panel = proposal_after(designer, "Fit")
    assert panel.job.text.text().startswith("2 of 2 targets met on fresh seeds")
    assert panel.job.text.text().endswith("Looking for side effects…") == (not panel.proposal.effects)
    designer.wait_for_worker()
    assert "Looking" not in panel.job.text.text()
    assert [row.number for row in panel.changes.rows] == [2, 1]
    assert [text for _, text in panel.changes.rows[0].sides["Before"]][:2] == ["10 orc", "delay 2 s"]
    designer.click(panel.changes, QPoint(10, 12))
    designer.wait_for_worker()
    assert [row[-1] for row in texts(panel.outcomes)] == ["met", "missed"]
    assert len(texts(panel.effects)) == 2
    designer.click("Apply")
    assert [new == old for new, old in zip(designer.project.nights, before.nights, strict=True)] == [False, True]
    designer.keys("Ctrl+Z")
    assert designer.project is before
    designer.keys("Ctrl+L")
    assert not designer.find("Apply").isEnabled()


def test_a_target_that_is_in_the_way_is_dropped_with_one_click(designer):
    on_campaign(designer, aimed(siege(night(), targets=[{"player": "ann", "night": 1, "min": 0.9}]), {1: 0.35}))
    proposal_after(designer, "Fit")
    panel = proposal_after(designer, "Drop 'ann wins night 1'")
    assert panel.job.text.text().startswith("1 of 1 target met")
    assert len(designer.project.targets) == 1


def test_targets_limits_and_locks_of_a_siege_are_on_campaign_alone(designer):
    page = on_campaign(designer, by_rule(targets=[{"turns": 9, "max": 0.5}]))
    designer.wait_for_worker()
    designer.click("Add headroom target")
    designer.fill("At most", "2.5")
    designer.fill("Delay limit", "3")
    tick(designer, "Locked nights", 2)
    tick(designer, "Locked enemies", 0)
    project = designer.project
    assert (project.targets[1].max_headroom, project.tuning.delay_limit) == (2.5, 3)
    assert ([night.locked for night in project.nights], project.tuning.locked_archetypes) == (
        [False, False, True],
        ("orc",),
    )
    assert [row[0] for row in texts(page.targets.targets.grid)] == ["headroom of ann on night 1"]
    designer.click("Delete target")
    designer.page("The run")
    assert [row[0] for row in texts(designer.find("Targets"))] == ["a wanderer within 9 turns"]
    designer.keys("Ctrl+Z")
    assert designer.window.pages.name == "Campaign"


def test_a_missed_target_on_a_night_leads_from_problems_to_fit(designer):
    designer.window.files.show(aimed(by_rule(), {2: 0.7}))
    designer.wait_for_problems()
    problems = designer.window.problems
    designer.keys("Ctrl+Shift+M")
    problems.pick(next(row for row, (*_, fix) in enumerate(texts(problems)) if fix == "Tune for the targets"))
    designer.keys("Ctrl+Return")
    assert designer.window.pages.name == "Campaign"
    assert designer.window.pages.current.fitting.job.stop.isVisible()


@pytest.mark.slow
def test_nights_are_written_from_a_bare_roster_and_one_is_written_again(designer):
    page = on_campaign(designer, to_write(2, []).changed(targets=()))
    designer.fill(designer.find("Nights", page.writing), "4")
    designer.wait_for_worker()
    proposal_after(designer, "Write the nights for me")
    designer.click("Apply")
    first = designer.project
    assert all(totals(first))
    assert len(first.targets) == 4
    designer.document.select_night(3)
    proposal_after(designer, "Write another version of the night")
    designer.click("Apply")
    assert [new == old for new, old in zip(designer.project.nights, first.nights, strict=True)] == [True] * 3 + [False]
    designer.click("Lock the night against fitting")
    assert not designer.find("Write another version of the night").isEnabled()


def test_the_pool_is_edited_in_its_table(designer):
    page = on_campaign(designer, to_write(2, [{"archetype": "orc"}]))
    designer.click("Add enemy")
    designer.fill_cell(page.writing.pool.grid, 1, 3, "8")
    assert designer.project.campaign.pool[1].to_data() == {"archetype": "rat", "max_count": 8}


def test_a_new_tower_defence_offers_to_write_its_nights(designer):
    def answer(dialog):
        designer.find("Nights to write", dialog).setValue(12)
        press(dialog, "Start")

    designer.will_answer(answer)
    designer.menu("New tower defence")
    assert designer.project == tower_defence_to_write(12)
    assert designer.window.pages.current.fitting.job.stop.isVisible()
