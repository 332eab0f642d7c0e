"""The editor and the Python and JavaScript runtimes give the results in vectors.json."""

import json
from pathlib import Path

import pytest

from spawnwright import Project
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.export.runtime import write_runtime
from tests.node import run_node
from tests.runtimes.driver import read_vectors
from tests.runtimes.editor_driver import EditorDriver
from tests.runtimes.python_driver import PythonDriver

VECTORS = read_vectors()
each_script = pytest.mark.parametrize("script", VECTORS["scripts"], ids=lambda script: script["name"])


def expected(script):
    return [step["expect"] for step in script["steps"]]


def project_for(script):
    return Project.from_data(VECTORS["projects"][script["export"]])


@each_script
def test_the_editor(script):
    assert EditorDriver(project_for(script)).results(script) == expected(script)


@each_script
def test_python(script):
    assert PythonDriver(VECTORS["exports"][script["export"]]).results(script) == expected(script)


@each_script
def test_python_on_a_fresh_export(script):
    assert PythonDriver(json.loads(export_bytes(project_for(script)))).results(script) == expected(script)


@pytest.fixture(scope="module")
def javascript_results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("javascript")
    write_runtime(folder, "js")
    (folder / "vectors.json").write_text(json.dumps(VECTORS), "utf-8")
    return json.loads(run_node(Path(__file__).with_name("driver.mjs").read_text("utf-8"), folder))


@each_script
def test_javascript(script, javascript_results):
    assert javascript_results[script["name"]] == expected(script)
