"""What a night starts with."""

from spawnwright.edits.nights.nights import add_night
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from tests.support import project_of


def test_an_added_night_follows_a_campaign_that_is_set_afterwards():
    project = add_night(project_of())
    project = project.changed(campaign=project.campaign.changed(bonus=20, hp_factor=2))
    assert (night_bonus(project, 1), night_hp_factor(project, 1)) == (20, 2)
