"""The editor and the Python and JavaScript runtimes give the results in vectors.json."""

import json

import pytest

from spawnwright import Project
from spawnwright.storage.export import export_bytes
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
