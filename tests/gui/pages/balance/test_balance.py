from spawnwright.edits.nights.nights import update_night
from tests.analysis.tuning.test_fitting import by_rule
from tests.gui.designer import texts
from tests.support import project_of


def test_batch_figures_add_up_and_a_ranked_run_replays_exactly(designer):
    runs = designer.page("Balance").runs
    designer.wait_for_worker()
    first = texts(runs.grid)[0]
    assert first[:4] + first[6:] == ["average", "1", "100%", "99.6% to 100%", "50", "49", "24", "25", "0.00"]
    results = runs.batches[0].results[:, 4]
    for rank, leaks in (("Worst", results["leaks"].max()), ("Best", results["leaks"].min())):
        designer.page("Balance")
        designer.click_cell(runs.grid, 4)
        designer.click(f"{rank} run")
        siege = designer.window.pages.current
        designer.wait_until(lambda siege=siege: siege.transport.playing)
        assert (siege.recording.number, siege.recording.result["leaks"]) == (5, leaks)
        assert siege.recording.result == results[runs.batches[0].seeds.tolist().index(siege.seed.value())]


def test_a_long_batch_shows_progress_and_can_be_cancelled(designer, starter):
    designer.window.files.show(starter.changed(players=starter.players[:1], targets=()))
    runs = designer.page("Balance").runs
    designer.find("Runs").setValue(200_000)
    designer.click("Run")
    designer.wait_until(lambda: runs.job.text.text() == "Playing average…")
    designer.click(runs.job.stop)
    designer.wait_for_worker()
    assert runs.job.text.text() == "Cancelled."
    assert {len(batch.seeds) for batch in runs.batches} == {1000}


def test_outdated_results_cannot_be_used(designer):
    designer.window.files.show(by_rule())
    designer.page("Balance")
    designer.wait_for_worker()
    assert designer.find("Worst run").isEnabled()
    designer.document.edit("Edit", lambda project: update_night(project, 0, hp_factor=2))
    assert not designer.find("Worst run").isEnabled()


def test_a_long_campaign_stops_at_night_100_until_run_is_pressed(designer):
    campaign = {"nights": 103, "rules": [{"steps": [{"spawn": "rat"}]}]}
    designer.window.files.show(
        project_of({"id": "rat", "stats": {"speed": 20}}, campaign=campaign, players=[{"id": "ann"}])
    )
    runs = designer.page("Balance").runs
    designer.wait_for_worker()
    assert runs.job.text.text().startswith("The campaign is long, so it was measured only up to night 100")
    designer.click("Run")
    designer.wait_for_worker()
    assert runs.grid.model().rowCount() == 103


def test_run_does_nothing_in_a_project_without_nights(designer):
    designer.window.files.show(project_of({"id": "rat"}))
    runs = designer.page("Balance").runs
    designer.find("Runs").setValue(10)
    designer.click("Run")
    designer.wait_for_worker()
    assert texts(runs.grid) == []
