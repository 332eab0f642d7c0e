import json

import pytest

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems, find_problems
from spawnwright.analysis.problems.levels import out_of_order
from spawnwright.analysis.problems.missed import find_missed_targets
from spawnwright.analysis.problems.siege.played import played_problems
from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.outcomes import result_of
from spawnwright.engine.progress import Progress
from spawnwright.model.targets import WinRateTarget
from spawnwright.storage.bundled import CONTENT, samples
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.project.project_file import project_bytes, read_project

each_sample = pytest.mark.parametrize("path", samples(), ids=lambda path: path.name)


@each_sample
def test_saving_a_sample_changes_no_byte(path):
    assert project_bytes(load_project(path)) == path.read_bytes()


@each_sample
def test_a_sample_has_no_errors_and_exports(path):
    project, written = load_project(path), json.loads(path.read_bytes())
    assert [problem for problem in design_problems(project) if problem.severity == "error"] == []
    export = json.loads(export_bytes(project))
    level = written.get("levels", [{}])[0]
    nights = max(len(level.get("nights", [])), level.get("campaign", {}).get("nights", 0))
    assert (len(export["floors"]), len(export["nights"])) == (written["floors"], nights)


@pytest.mark.parametrize("name", ["roguelike", "long-siege"])
@pytest.mark.slow
def test_a_finished_sample_has_no_warnings_and_meets_its_targets(name):
    project = load_project(CONTENT / f"{name}.spawn.json")
    assert project.targets
    assert find_problems(project) == []


def test_crossroads_has_no_design_problem_in_any_level_or_mode():
    project = read_project(CONTENT / "crossroads.spawn.json")
    views = [project.showing(level.id, mode.id) for level in project.game.levels for mode in project.game.modes]
    assert [design_problems(view) for view in views] == [[]] * 9


@pytest.mark.slow
def test_crossroads_meets_its_targets_and_its_levels_grow_no_easier():
    """`spawnwright check` also plays every player and mode in every level, which takes minutes."""
    project = read_project(CONTENT / "crossroads.spawn.json")
    assert played_problems(project, []) + find_missed_targets(project, Progress(), with_shared=True) == []
    views = [project.showing(level.id, None) for level in project.game.levels]
    assert out_of_order(project, {view.ids: result_of(view, "average") for view in views}) == []


@each_sample
def test_a_sample_has_three_planners_if_it_has_nights(path):
    project = load_project(path)
    assert [player.skill is not None for player in project.players] == [True] * (3 if project.night_count else 0)


@pytest.mark.slow
def test_the_starter_tells_its_story():
    project = load_project(CONTENT / "starter.spawn.json")
    batches = {player.id: simulate(project, player) for player in project.players}
    targets = [target for target in project.targets if isinstance(target, WinRateTarget)]
    assert len(targets) == 8
    for target in targets:
        assert target.min <= batches[target.player].nights[target.night - 1].win_rate <= target.max
