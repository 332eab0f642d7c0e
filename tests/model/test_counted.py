import pytest

from spawnwright.model.text import counted


@pytest.mark.parametrize(
    ("count", "noun", "text"),
    [
        (1, "more type", "1 more type"),
        (0, "night", "0 nights"),
        (1200, "enemy", "1,200 enemies"),
        (1, "entry", "1 entry"),
        (2, "key", "2 keys"),
        (2, "child", "2 children"),
        (3, "bonus", "3 bonuses"),
        (1.0, "tile", "1 tile"),
        (1.5, "tile", "1.5 tiles"),
    ],
)
def test_a_number_agrees_with_its_noun(count, noun, text):
    assert counted(count, noun) == text
