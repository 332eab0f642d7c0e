"""Moving steps about. An order is written here as ids, with a list for each repeat."""

from itertools import combinations

import pytest

from spawnwright.edits.nights.steps import contains, gaps, landing, move_steps, outermost, unwrap_repeat, wrap_in_repeat
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import Repeat
from tests.support import project_of


def data(order):
    return [{"spawn": step} if isinstance(step, str) else {"repeat": 2, "steps": data(step)} for step in order]


def written(steps):
    return [written(step.steps) if isinstance(step, Repeat) else step.spawn for step in steps]


def orders(project):
    return [written(group.steps) for night in project.nights for group in night.groups]


def at(*indices, group=0, night=0):
    return ("nights", night, "groups", group, *(key for index in indices for key in ("steps", index)))


PROJECT = project_of(
    nights=[
        {"groups": [{"steps": data(["a", ["b", ["c"]], "d"])}, {"steps": data(["e"])}]},
        {"groups": [{}]},
    ]
)


@pytest.mark.parametrize(
    ("places", "gap", "expected"),
    [
        ([at(0)], at(3), [[["b", ["c"]], "d", "a"], ["e"], []]),
        ([at(0)], at(1), [["a", ["b", ["c"]], "d"], ["e"], []]),
        ([at(0)], at(1, 1, 0), [[["b", ["a", "c"]], "d"], ["e"], []]),
        ([at(1, 1, 0)], at(0), [["c", "a", ["b", []], "d"], ["e"], []]),
        ([at(2), at(0)], at(0, group=1), [[["b", ["c"]]], ["a", "d", "e"], []]),
        ([at(1), at(1, 0)], at(0, night=1), [["a", "d"], ["e"], [["b", ["c"]]]]),
    ],
)
def test_a_move(places, gap, expected):
    assert orders(move_steps(PROJECT, places, gap)) == expected


def test_a_repeat_can_be_copied_into_itself_but_not_moved():
    assert orders(move_steps(PROJECT, [at(1, 1)], at(1, 1, 1), copy=True))[0] == ["a", ["b", ["c", ["c"]]], "d"]
    with pytest.raises(MalformedError, match="into itself"):
        move_steps(PROJECT, [at(1)], at(1, 1, 0))


def test_landing_finds_the_steps_after_every_move_of_one_or_two():
    places = [place for place, _ in PROJECT.steps()]
    every_gap = [gap for owner in (at(), at(group=1), at(night=1)) for gap in gaps(PROJECT.at(owner), owner)]
    assert len(every_gap) == 12
    for chosen in map(outermost, (*combinations(places, 1), *combinations(places, 2))):
        for gap in every_gap:
            if len({len(place) for place in chosen}) > 1:  # here, each depth has one repeat
                with pytest.raises(MalformedError, match="partly inside a repeat"):
                    move_steps(PROJECT, chosen, gap)
            elif not any(contains(place, gap) for place in chosen):
                moved = move_steps(PROJECT, chosen, gap)
                assert list(map(moved.at, landing(chosen, gap, len(chosen)))) == list(map(PROJECT.at, chosen))
                assert len(list(moved.steps())) == len(places)


def test_wrapping_and_unwrapping():
    assert orders(wrap_in_repeat(PROJECT, [at(2), at(0)]))[0] == [["a", "d"], ["b", ["c"]]]
    assert orders(unwrap_repeat(PROJECT, at(1)))[0] == ["a", "b", ["c"], "d"]
