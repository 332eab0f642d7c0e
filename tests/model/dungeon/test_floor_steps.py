import pytest

from spawnwright.engine.formula import FormulaError, evaluate
from spawnwright.model.dungeon.floor_steps import parse_steps, steps_text
from spawnwright.model.errors import MalformedError


@pytest.mark.parametrize(
    "text",
    [
        "15 from 3, 30 from 5, 60 from 7",
        "15 from 3,30 from 5,60 from 7,",
        "15from3; 30 FROM floor 5 and 60 from 7",
        "15, 30 and 60 from floors 3, 5 and 7",
    ],
)
def test_steps_are_read_however_they_are_spaced(text):
    assert parse_steps(text) == ((3, 15), (5, 30), (7, 60))
    assert steps_text(parse_steps(text)) == "15 from 3, 30 from 5, 60 from 7"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1,5 from 3", "write 1.5 or 1, 5"),
        ("2 from 1, 1,5 from 3", "a point for decimals"),
        ("2 from", "write steps like"),
        ("from 2", "write steps like"),
        ("2 from 1.5", "'1.5' is not a floor"),
        ("n from 2", "'n' is not a number"),
        ("2 from 5, 3 from 5", "but 5 follows 5"),
    ],
)
def test_unclear_steps_are_refused_with_the_reason(text, why):
    with pytest.raises(MalformedError, match=why):
        parse_steps(text)
    with pytest.raises(FormulaError, match=why):
        evaluate(text, 1)


def test_a_formula_may_be_steps():
    assert [evaluate("2, 3 from 4, 5 from 6", n) for n in range(1, 8)] == [2, 2, 2, 3, 3, 5, 5]
    assert [evaluate("-0.5 from 2", n) for n in range(1, 4)] == [0, -0.5, -0.5]
