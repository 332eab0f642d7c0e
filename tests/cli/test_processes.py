"""What only a fresh process can show."""

import os
import subprocess
import sys

import pytest

RUN_COMMANDS = """
from spawnwright.__main__ import main
for line in {lines!r}:
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as done:
        assert done.code == 0, line
"""


def python(code, **environment):
    command = [sys.executable, "-c", f"import sys\n{code}"]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import spawnwright", {"PySide6", "pyqtgraph", "numba"}),
        (RUN_COMMANDS.format(lines=["odds --floor 1", "wanderers --turns 9", "export -o -"]), {"PySide6", "numba"}),
        (RUN_COMMANDS.format(lines=["simulate --runs 1"]), {"PySide6", "pyqtgraph"}),
    ],
    ids=["the package", "exact questions", "the siege"],
)
def test_heavy_libraries_are_loaded_only_where_needed(code, unwanted):
    loaded = set(python(f"{code}\nprint(*sys.modules)").decode().splitlines()[-1].split())
    assert "spawnwright" in loaded and not loaded & unwanted


def test_answers_depend_on_neither_the_hash_seed_nor_jobs():
    answers = {
        python(RUN_COMMANDS.format(lines=[f"simulate --runs 20 --jobs {n} --json", "export -o -"]), PYTHONHASHSEED=n)
        for n in "12"
    }
    assert len(answers) == 1 and b"win_rate" in answers.pop()
