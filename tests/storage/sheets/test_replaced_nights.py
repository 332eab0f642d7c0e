"""What a wave table leaves of the nights that it replaces."""

from spawnwright.model.project import empty_project

KEPT_FACTOR = "Nights whose enemies keep an earlier hp factor: 2."


def test_an_hp_factor_that_the_sheet_does_not_give_is_kept_and_noted(imported):
    project = empty_project().changed(archetypes=[{"id": "grunt"}], nights=[{}, {"hp_factor": 2.5}])
    plan = imported("Wave,Enemy,Count\n1,grunt,3\n2,grunt,5\n", project)
    assert plan.project.nights[1].hp_factor == 2.5
    assert KEPT_FACTOR in plan.remarks
    plan = imported("Wave,Enemy,Count,Hp multiplier\n1,grunt,3,1\n2,grunt,5,2\n", project)
    assert plan.project.nights[1].hp_factor == 2
    assert KEPT_FACTOR not in plan.remarks
