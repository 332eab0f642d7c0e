import os
from pathlib import Path

import pytest
from hypothesis import settings

from spawnwright import load_project
from spawnwright.gui.launch import missing_packages
from spawnwright.storage.bundled import STARTER
from tests.support import missing_tool

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MISSING_FOR_QT = missing_packages(x11=False)
pytest_plugins = [] if MISSING_FOR_QT else ["pytestqt.plugin"]


class WindowTests(pytest.Module):
    """Stands in for a module of window tests, which could not even be imported."""

    def collect(self):
        missing_tool(f"the window needs the system packages {' '.join(MISSING_FOR_QT)}")


def pytest_pycollect_makemodule(module_path, parent):
    if MISSING_FOR_QT and module_path.parent.name == "gui":
        return WindowTests.from_parent(parent, path=module_path)
    return None


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Backups, the journal and settings stay out of the developer's own."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("SPAWNWRIGHT_STATE", str(folder))
    return folder


@pytest.fixture(scope="session")
def starter():
    return load_project(STARTER)


@pytest.fixture(scope="session")
def crawl():
    """The folder of Dungeon Crawl Stone Soup's table, which is GPL and so is not in this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not (folder / "crawl-dungeon.spawn.json").exists():
        pytest.skip("Crawl's spawn table is not in ../shared/data")
    return folder
