"""The manual's examples run, and print what the manual says."""

import doctest
import inspect
import re
import shutil
from pathlib import Path

import pytest

import spawnwright
from resources.spawnwright_runtime import Spawns
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export.runtime import write_runtime
from tests.node import run_node
from tests.runtimes.bare_python import run_bare_python
from tests.runtimes.engines import manual_examples, write_manuals_exports

DOCS = Path(__file__).parents[1] / "docs"
API_ROWS = re.findall(r"^\| `(\w+)(?:\((.*?)\))?` \|", (DOCS / "python-api.md").read_text("utf-8"), re.MULTILINE)


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The working folder that the examples assume."""
    shutil.copy(STARTER, tmp_path / "game.spawn.json")
    write_manuals_exports(tmp_path)
    write_runtime(tmp_path, "js")
    write_runtime(tmp_path, "python")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", ["export.md", "python-api.md"])
def test_the_python_examples(game, page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8", verbose=False)
    assert attempted
    assert not failed


@pytest.mark.parametrize("script", manual_examples("js"), ids=["start", "level"])
def test_the_javascript_examples(game, script):
    assert run_node(script, game).splitlines() == re.findall(r"console\.log\(.*\); // (.*)", script)


@pytest.mark.parametrize("script", manual_examples("python"), ids=["start", "level"])
def test_the_python_runtime_examples(game, script):
    assert run_bare_python(script, game).splitlines() == re.findall(r"print\(.*\)  # (.*)", script)


def test_the_runtimes_page_gives_the_real_calls():
    text = (DOCS / "runtimes.md").read_text("utf-8").partition("| On `Spawns(data)`")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \|(.*?)\|", text, re.MULTILINE)
    assert rows
    for name, arguments, options in rows:
        written = re.findall(r"\w+", f"self {arguments} {options}")
        assert written == list(inspect.signature(getattr(Spawns, name)).parameters), name


def test_the_api_page_lists_exactly_the_public_names():
    assert sorted(name for name, _ in API_ROWS) == sorted(spawnwright.__all__)


def test_the_api_page_gives_the_real_parameters():
    with_parameters = {name: written for name, written in API_ROWS if written}
    assert "choose_encounter" in with_parameters
    for name, written in with_parameters.items():
        assert re.findall(r"\w+", written) == list(inspect.signature(getattr(spawnwright, name)).parameters), name
