import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from spawnwright import load_project
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege import warm_up
from spawnwright.engine.siege.planning.memory import MEMORY
from spawnwright.gui.launch import load_pyside, missing_packages
from tests.formats import FROZEN_STARTER
from tests.support import missing_tool

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each program that a test starts compiles the source again
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where offscreen Qt finds no fonts by itself, and warns
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"]) / "Fonts"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

TESTS = Path(__file__).resolve().parent
SHARED = TESTS.parents[1] / "shared"
MARKER_OF_FOLDER = {"gui": "window", "real_window": "window", "fairness": "slow", "runtimes": "slow"}
MISSING_FOR_QT = missing_packages(x11=False)
pytest_plugins = [] if MISSING_FOR_QT else ["pytestqt.plugin"]
if not MISSING_FOR_QT:
    load_pyside()  # as the editor does


class WindowTests(pytest.Module):
    """Stands in for a module of window tests, which could not even be imported."""

    def collect(self):
        missing_tool(f"the window needs the system packages {' '.join(MISSING_FOR_QT)}")


def pytest_pycollect_makemodule(module_path, parent):
    if MISSING_FOR_QT and module_path.resolve().is_relative_to(TESTS / "gui"):
        return WindowTests.from_parent(parent, path=module_path)
    return None


def pytest_itemcollected(item):
    for folder, marker in MARKER_OF_FOLDER.items():
        if item.path.resolve().is_relative_to(TESTS / folder):
            item.add_marker(marker)
    if "qtbot" in item.fixturenames:  # Qt's event loop would swallow the exception that a signal raises
        item.add_marker(pytest.mark.timeout(method="thread"))


def pytest_xdist_auto_num_workers(config):
    """Workers take longer to start than a few named tests take to run. None leaves the number to xdist."""
    names_tests = config.args_source == pytest.Config.ArgsSource.ARGS or config.option.keyword
    return 0 if names_tests else None


def pytest_xdist_setupnodes():
    """Fill numba's cache first, or every worker would compile the siege for itself."""
    warm_up.compile_elsewhere(Progress())  # if it fails, so do the tests that play, and they say why


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Backups, the journal and settings stay out of the developer's own."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("SPAWNWRIGHT_STATE", str(folder))
    monkeypatch.setattr(MEMORY, "store", None)  # which a command run by an earlier test has set
    return folder


@pytest.fixture(scope="session")
def starter():
    """The starter as released, so that expected values hold whatever the shipped one becomes."""
    return load_project(FROZEN_STARTER)


@pytest.fixture(scope="session")
def shared_data():
    """Finds a file or folder in ../shared/data, which holds other games' tables under their own licences."""

    def find(name):
        if not SHARED.exists():
            pytest.skip("other games' tables are no part of this repository")
        path = (SHARED / "data" / name).resolve()
        if not path.exists():
            missing_tool(f"../shared/data/{name} is missing")
        return path

    return find


@pytest.fixture(scope="session")
def crawl(shared_data):
    """The folder of Dungeon Crawl Stone Soup's table."""
    return shared_data("crawl-dungeon.spawn.json").parent
