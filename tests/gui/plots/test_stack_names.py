"""The names on a stack of odds."""

import pytest
from PySide6.QtGui import QFontMetrics

from spawnwright.gui.plots.stack_names import in_two_lines


@pytest.mark.parametrize(
    ("name", "room_for", "expected"),
    [
        ("Cave Boar", "Cave Boar..", ["Cave Boar"]),
        ("Goblin Skirmisher", "Skirmisher..", ["Goblin", "Skirmisher"]),
        ("Eye of Watchers", "Watchers..", ["Eye of", "Watchers"]),
        ("Watcher of Old", "Watcher..", ["Watcher", "of Old"]),
    ],
)
def test_a_name_too_wide_for_a_tall_slice_is_broken_evenly(qapp, name, room_for, expected):
    width = QFontMetrics(qapp.font()).horizontalAdvance(room_for)
    assert [line.text.text() for line in in_two_lines(name, width, qapp.font().toString())] == expected
