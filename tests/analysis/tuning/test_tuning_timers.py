import pytest

from spawnwright.analysis.tuning import tune
from spawnwright.analysis.tuning.changes import with_changes
from tests.support import project_of


def tuned(targets, **wanderers):
    half_empty = {"id": "sparse", "entries": [{"archetype": "rat"}, {}]}
    settings = {"timer": {"min": 100, "max": 200}, **wanderers}
    project = project_of({"id": "rat"}, tables=[half_empty], wanderers=settings, targets=targets)
    return with_changes(project, tune(project).changes).wanderers


def risk(timer, turns):
    return min(1, max(0, (turns - timer.min + 1) / (timer.max - timer.min + 1)))


@pytest.mark.parametrize(
    "bands", [{150: (0.1, 0.2)}, {50: (0.3, 0.35)}, {40: (0, 0), 80: (0.45, 0.5), 130: (1, 1)}, {900: (0, 0)}]
)
def test_tuning_moves_the_timer_and_leaves_the_curve(bands):
    settings = tuned([{"turns": turns, "min": low, "max": high} for turns, (low, high) in bands.items()])
    assert all(low <= risk(settings.timer, turns) <= high for turns, (low, high) in bands.items())
    assert set(settings.given()) == {"timer"}


def test_empty_picks_count():
    timer = tuned([{"turns": 150, "min": 0.4, "max": 0.42}], table="sparse").timer
    assert timer.min == 100  # so only one wait fits the rest, and it brings someone half the time
    assert 0.4 <= risk(timer, 150) / 2 <= 0.42


def test_of_targets_that_no_timer_meets_together_the_one_that_holds_is_kept():
    timer = tuned([{"turns": 50, "min": 0.9}, {"turns": 60, "max": 0.1}]).timer
    assert (timer.min, timer.max) == (100, 200)
