"""What holds for the floors of any project."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spawnwright import Mulberry32, NothingSpawnsError, Project, choose_archetype_for_floor, floor_odds
from spawnwright.edits import records
from spawnwright.edits.roster import archetypes
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.roster.arrays import Roster
from spawnwright.model.archetype import Archetype
from tests import strategies
from tests.engine.dungeon.chi_square import assert_fits
from tests.engine.dungeon.naive_floors import naive_odds, passes


@settings(max_examples=200)
@given(strategies.floor_project_data(), strategies.pick_filters())
@pytest.mark.slow
def test_odds_sum_to_one_keep_the_hard_filters_and_equal_the_naive_ones(data, filters):
    project = Project.from_data(data)
    allowed = {each["id"] for each in data["archetypes"] if passes(each, **filters)}
    for floor in range(1, 13):
        expected, fallback = naive_odds(data, floor, filters)
        if not expected:
            with pytest.raises(NothingSpawnsError):
                floor_odds(project, floor, **filters)
            continue
        table = floor_odds(project, floor, **filters)
        assert sum(table.odds.values()) == pytest.approx(1, abs=1e-12)
        assert set(table.odds) <= allowed
        assert (table.odds, table.fallback) == (pytest.approx(expected, abs=1e-12), fallback)


@given(strategies.floor_project_data(), st.none() | strategies.rooms)
def test_the_plotted_grid_equals_the_naive_odds(data, room):
    grid = odds_grid(Project.from_data(data), Query(room)).odds
    assert len(grid) == data.get("floors", 10)
    for floor, row in enumerate(grid, 1):
        expected, _ = naive_odds(data, floor, {"room": room})
        assert row.tolist() == pytest.approx([expected.get(each["id"], 0) for each in data["archetypes"]])


@given(strategies.floor_project_data(), strategies.pick_filters(), st.integers(0, 2**32 - 1))
@pytest.mark.slow
def test_seeded_picks_fit_the_odds(data, filters, seed):
    project, rng = Project.from_data(data), Mulberry32(seed)
    tables = {floor: naive_odds(data, floor, filters)[0] for floor in range(1, 11)}
    floor = max(tables, key=lambda floor: len(tables[floor]))
    if not tables[floor]:
        with pytest.raises(NothingSpawnsError):
            choose_archetype_for_floor(project, floor, rng, **filters)
        return
    picks = Counter(choose_archetype_for_floor(project, floor, rng, **filters).archetype.id for _ in range(3000))
    assert_fits(picks, tables[floor])


def edited(project, draw):
    ids = [archetype.id for archetype in project.archetypes]
    if not ids:
        return archetypes.add_archetype(project)
    index = draw(st.integers(0, len(ids) - 1))
    name = ids[index]
    edits = [
        lambda: records.put(project, ("archetypes", index), Archetype.from_data(draw(strategies.archetype_data(name)))),
        lambda: archetypes.retag(project, [name], ["beast"], ["holy"]),
        lambda: archetypes.add_archetype(project),
        lambda: archetypes.duplicate_archetypes(project, [name]),
        lambda: archetypes.delete_archetypes(project, [name]),
        lambda: archetypes.rename_archetype(project, name, f"renamed_{max(map(len, ids)) * 'x'}"[:80]),
        lambda: records.move(project, ("archetypes",), index, 0),
        lambda: records.update(project, ("tiers", 0), spawn_max_floor=draw(strategies.floors)),
        lambda: project.changed(floors=draw(strategies.floors)),
    ]
    return edits[draw(st.integers(0, len(edits) - 1))]()


def contents(roster):
    masks = [roster.tagged(tag).tolist() for tag in strategies.TAGS]
    weights = roster.weights(1, roster.depth)
    assert [roster.fills(floor, floor) for floor in range(1, roster.depth + 1)] == weights.any(axis=1).tolist()
    return roster.index, roster.spans, roster.fields.tolist(), weights.tolist(), masks


@given(strategies.floor_project_data(), st.data())
def test_a_roster_carried_through_edits_equals_a_fresh_one(data, choices):
    project = Project.from_data(data)
    roster = Roster(project, None)
    for _ in range(6):
        previous, before = roster, contents(Roster(project, None))
        contents(previous)  # so that there are masks to carry
        project = edited(project, choices.draw)
        roster = Roster(project, previous)
        assert contents(roster) == contents(Roster(project, None))
        assert contents(previous) == before
        assert np.array_equal(roster.weights(1, roster.depth), roster.weights(1, roster.depth + 1)[:-1])
