from spawnwright.edits.targets import set_headroom_bands
from tests.analysis.tuning.test_tuning_nights import by_rule
from tests.gui.designer import texts


def test_rows_are_accepted_one_by_one_as_one_undo_step(designer):
    designer.window.files.show(set_headroom_bands(by_rule(), "ann", {1: (2.4, 2.8), 2: (2.4, 2.8)}))
    panel = designer.page("Balance").tuning.proposals
    before = designer.project
    designer.click("Tune")
    designer.wait_until(lambda: panel.proposal)
    assert panel.job.text.text() == "2 of 2 targets met on fresh seeds."
    designer.click_cell(panel.changes, 0)
    designer.keys("Space")
    designer.wait_for_worker()
    assert [row[-1] for row in texts(panel.outcomes)] == ["missed", "met"]
    designer.click("Apply")
    assert [night.hp_factor is None for night in designer.project.nights] == [True, False]
    designer.keys("Ctrl+Z")
    assert designer.project is before


def test_headroom_targets_limits_and_locks_are_edited_on_the_balance_page(designer):
    designer.window.files.show(by_rule())
    designer.page("Balance")
    designer.click("Add headroom target")
    designer.fill("At most", "2.5")
    designer.fill("Delay limit", "2")
    menu = designer.find("Locked nights").menu()
    menu.aboutToShow.emit()
    menu.actions()[2].trigger()
    project = designer.project
    assert (project.targets[0].max_headroom, project.tuning.delay_limit) == (2.5, 2)
    assert [night.locked for night in project.nights] == [False, False, True]
    assert designer.find("Locked nights").text() == "3"
