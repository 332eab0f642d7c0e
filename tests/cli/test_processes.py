"""What only a fresh process can show."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

RUN_COMMANDS = """
from spawnwright.__main__ import main
for line in {lines!r}:
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as done:
        assert done.code == 0, line
"""


CHECK_A_DUNGEON = """
from spawnwright import load_project
from spawnwright.analysis.problems import find_problems
from spawnwright.storage.bundled import CONTENT
find_problems(load_project(CONTENT / "roguelike.spawn.json"))
"""


def python(code, **environment):
    command = [sys.executable, "-c", f"import sys\n{code}"]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from spawnwright import *", {"PySide6", "pyqtgraph", "numba"}),
        (RUN_COMMANDS.format(lines=["odds --floor 1", "wanderers --turns 9", "export -o -"]), {"PySide6", "numba"}),
        (CHECK_A_DUNGEON, {"PySide6", "numba"}),
        (RUN_COMMANDS.format(lines=["simulate --runs 1"]), {"PySide6", "pyqtgraph"}),
    ],
    ids=["the package", "exact questions", "a check without nights", "the siege"],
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


def start(line, **options):
    return subprocess.Popen([sys.executable, "-m", "spawnwright", *line.split()], stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(("line", "read"), [("odds --floor 1", 0), ("odds --floor 1 --json", 0), ("export -o -", 1)])
def test_a_closed_pipe_is_a_quiet_failure_to_write(line, read, unbuffered):
    with start(line, stdout=subprocess.PIPE, bufsize=0, env=os.environ | {"PYTHONUNBUFFERED": unbuffered}) as child:
        child.stdout.read(read)
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 2)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file descriptors")
def test_a_command_runs_without_standard_output():
    with start("odds --floor 1", preexec_fn=lambda: os.close(1)) as child:
        assert (child.stderr.read(), child.wait()) == (b"", 0)


INTERRUPTED_WHILE_LOADING = """
import runpy, signal

class Interrupter:
    def find_spec(self, name, *_):
        if name == {library!r}:
            signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
sys.argv[1:] = {arguments!r}
runpy.run_module("spawnwright", run_name="__main__")
"""


@pytest.mark.parametrize(("library", "arguments"), [("numpy", ["check"]), ("typer", ["check"]), ("pydantic", [])])
def test_ctrl_c_while_the_program_loads_is_quiet(library, arguments):
    code = "import sys" + INTERRUPTED_WHILE_LOADING.format(library=library, arguments=arguments)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_the_public_names_are_there_before_any_is_used():
    python("import spawnwright\nassert 'load_project' in dir(spawnwright)\nassert not hasattr(spawnwright, 'load')")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits")
@pytest.mark.parametrize("name", ["roster.xlsx", "roster.csv", "spawns.json"])
def test_an_export_that_finds_no_room_gives_the_message_alone(tmp_path, name):
    import resource

    def leave_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    no_caches = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with start(f"export -o {name}", cwd=tmp_path, preexec_fn=leave_little_room, env=no_caches) as child:
        assert (child.stderr.read().decode(), child.wait()) == (f"Cannot write {name}: file too large.\n", 2)
    assert list(tmp_path.iterdir()) == []


def test_an_ascii_terminal_gets_escapes_for_what_it_lacks(tmp_path):
    (tmp_path / "a.spawn.json").write_text('{"format_version": 1}')
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "env": os.environ | {"PYTHONIOENCODING": "ascii"}}
    assert rb"floors 1\u201310" in start("check a.spawn.json", **options).communicate()[0]
