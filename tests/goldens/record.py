"""Records the goldens. They come from the release, never from the code under test:

    git worktree add ../released c7c15d1
    PYTHONPATH=../released/editor uv run python -m tests.goldens.record [TOPIC...]

Record only to add a case, or a difference that the changelog lists.
If a golden fails, the product has broken a promise.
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
from tests.goldens.differences import as_exported_today, correct_packs, with_todays_delay_limit

RELEASE = "c7c15d1"


def _require_the_release():
    package = Path(spawnwright.__file__).parent
    if subprocess.run(["git", "diff", "--quiet", RELEASE, "--", "."], cwd=package, check=False).returncode:
        sys.exit(f"{package} is not as it was in commit {RELEASE}.")


def _recorded(topic, name):
    """One line for each answer."""
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SPAWNWRIGHT_STATE"] = str(Path(folder) / "state")
        answers = CASES[topic][name]()
    if topic == "exports":
        answers = as_exported_today(name, answers)
    if (topic, name) == ("programs", "python"):
        answers = with_todays_delay_limit(answers)
    lines = [f"    {json.dumps(part)}: {json.dumps(recording_of(answer))}" for part, answer in answers.items()]
    return f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }"


def main():
    _require_the_release()
    correct_packs()
    for topic in sys.argv[1:] or CASES:
        entries = [_recorded(topic, name) for name in CASES[topic]]
        (RECORDED / f"{topic}.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
