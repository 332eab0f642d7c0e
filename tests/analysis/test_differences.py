import pytest

from spawnwright.analysis.differences import earlier_indices


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("abc", "abbc", [0, 1, None, 2]),
        ("abc", "ac", [0, 2]),
        ("abc", "acb", [0, 2, 1]),
        ("abc", "axc", [0, 1, 2]),
        ("ax", "aa", [0, 1]),
        ("aa", "ax", [0, 1]),
        ("abc", "xabc", [None, 0, 1, 2]),
        ("aba", "aaba", [0, None, 1, 2]),
        ("", "a", [None]),
    ],
)
def test_entries_are_followed_through_an_edit(old, new, expected):
    found = earlier_indices(old, new)
    assert [found.get(index) for index in range(len(new))] == expected
