"""An import says why it leaves out what a designer expected to see."""

import pytest

from spawnwright.cli.app import run

ROUTE_ALONE = """<map orientation="orthogonal" width="6" height="3" tilewidth="32" tileheight="32">
<objectgroup name="Path"><object id="1" x="16" y="48"><polyline points="0,0 160,0"/></object></objectgroup></map>"""


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("waves.csv", "Wave,Enemy,Count,Gold\n1,Slime,6,2\n", "rename the column to Bounty or Bonus"),
        ("level.tmx", ROUTE_ALONE, "towers may be built on the routes"),
    ],
)
def test_the_notes_explain(tmp_path, capsys, name, text, words):
    project = str(tmp_path / "game.spawn.json")
    (tmp_path / name).write_text(text)
    run(["new", project])
    assert run(["import", str(tmp_path / name), "--into", project]) == 0
    assert words in "".join(capsys.readouterr())
