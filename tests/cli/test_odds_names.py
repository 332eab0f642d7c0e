"""A name in a filter that the project does not have is an error."""

import pytest

from spawnwright.cli.app import run
from spawnwright.storage.bundled import STARTER


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ("--room Lair --exclude Undead", ["room 'Lair'. Did you mean 'lair'?", "tag 'Undead'. Did you mean 'undead'?"]),
        ("--require gobiln", ["tag 'gobiln'. Did you mean 'goblin'?"]),
        ("--room xyz", ["leave out --room"]),
    ],
)
def test_an_unknown_name_is_refused_with_its_near_match(filters, said, capsys):
    assert run(["odds", str(STARTER), "--floor", "1", *filters.split()]) == 1
    printed = capsys.readouterr()
    assert not printed.out
    for words in said:
        assert words in printed.err
