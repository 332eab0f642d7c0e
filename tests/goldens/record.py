"""Records the goldens. They come from the release, never from the code under test:

    git worktree add ../released 76a7255
    PYTHONPATH=../released/editor uv run python -m tests.goldens.record

For that run, `internals.py` must be as it was first committed, since it names the release's modules.
Record only to add a case. If a golden fails, the product has broken a promise. `record_packs.py` then corrects
the answers that the release got wrong.
"""

import json
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import spawnwright
from tests.goldens.cases import CASES, RECORDED
from tests.goldens.comparing import recording_of

RELEASE = "76a7255"


def _require_the_release():
    package = Path(spawnwright.__file__).parent
    if subprocess.run(["git", "diff", "--quiet", RELEASE, "--", "."], cwd=package, check=False).returncode:
        sys.exit(f"{package} is not as it was in commit {RELEASE}.")


def _recorded(name, case):
    """One line for each answer."""
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SPAWNWRIGHT_STATE"] = str(Path(folder) / "state")
        answers = case()
    lines = [f"    {json.dumps(part)}: {json.dumps(recording_of(answer))}" for part, answer in answers.items()]
    return f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }"


def main():
    _require_the_release()
    for topic, cases in CASES.items():
        entries = [_recorded(name, case) for name, case in cases.items()]
        (RECORDED / f"{topic}.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
