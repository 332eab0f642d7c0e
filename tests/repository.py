"""A real git repository, in which no spawnwright is on PATH."""

import os
import shutil
import subprocess

from spawnwright.storage.project.project_file import save_project
from tests.support import missing_tool

GAME = "our game.spawn.json"


class Repository:
    def __init__(self, folder, monkeypatch):
        if not shutil.which("git"):
            missing_tool("git is not installed")
        folders = [each for each in os.get_exec_path() if not shutil.which("spawnwright", path=each)]
        monkeypatch.setenv("PATH", os.pathsep.join(folders))
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        self.folder = folder
        self.path = folder / GAME
        self.git("init -b main")
        self.git("config user.name Test")
        self.git("config user.email test@example.invalid")

    def git(self, words, *more, check=True):
        command = ["git", *words.split(), *more]
        return subprocess.run(command, cwd=self.folder, check=check, capture_output=True, text=True)

    def commit(self, project, subject="Edit"):
        if project:
            save_project(project, self.path)
        self.git("add -A")
        self.git("commit -m", subject)

    def branch(self, base, ours, theirs):
        """Ends on main, beside the branch theirs."""
        self.commit(base)
        self.git("checkout -b theirs")
        self.commit(theirs, "Rework the enemies")
        self.git("checkout main")
        self.commit(ours, "Balance the nights")
