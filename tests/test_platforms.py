"""What installing and building rely on."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from spawnwright.engine.siege.warm_up import compile_command

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("system", "machine", "takes_later_numba"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True), ("win32", "AMD64", True)],
)
def test_only_intel_macs_stop_at_the_last_numba_with_wheels_for_them(system, machine, takes_later_numba):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    numbas = [each for each in map(Requirement, listed) if each.name == "numba"]
    (numba,) = [each for each in numbas if each.marker.evaluate({"sys_platform": system, "platform_machine": machine})]
    assert "0.62.1" in numba.specifier
    assert ("0.63" in numba.specifier) == takes_later_numba


def test_the_built_program_is_not_asked_to_be_a_python(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert compile_command("loop") == [sys.executable, "--compile-siege", "loop"]
