"""Setting a repository up for merges, and asking git about a merge or a file."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Literal

from spawnwright.model.errors import FileError
from spawnwright.storage.files import is_file, read_file, write_file
from spawnwright.storage.project.project_file import SUFFIX

_ATTRIBUTE = f"*{SUFFIX} merge=spawnwright".encode()
# If the program has moved or cannot read a side, git would leave our version, which looks resolved.
_OR_MARK_THE_WHOLE = (
    "{ grep -q '^<<<<<<< ' %A || { { echo '<<<<<<< checked out'; cat %A; echo; echo =======; cat %B; echo; "
    "echo '>>>>>>> incoming'; } > %A.both && mv %A.both %A; }; exit 1; }"
)
_INCOMING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")
"""A finished rebase may leave its REBASE_HEAD behind, so that comes last."""

Side = Literal["ours", "theirs"]


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        raise FileError("Cannot run git. Install it, or add its folder to PATH.") from None
    if done.returncode:
        raise FileError(f"Git cannot work in {folder.absolute()}: {os.fsdecode(done.stderr).strip()}")
    return done.stdout


def _answer(folder: Path, *arguments: str) -> str:
    """Empty where git has none."""
    try:
        return os.fsdecode(_git(folder, *arguments)).strip()
    except FileError:
        return ""


def _driver() -> str:
    """By its whole path, since git's PATH is seldom that of the shell in which Spawnwright was installed."""
    program = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    # -P, or a game's own spawnwright.py at the top of the repository would be run.
    module = "" if getattr(sys, "frozen", False) else " -P -m spawnwright"
    return f"{program}{module} merge %O %A %B --name %P || {_OR_MARK_THE_WHOLE}"


def set_up_merging(folder: Path) -> Path | None:
    """Returns the attributes file if it had to be changed, and so must be committed."""
    top = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel")).rstrip("\r\n"))
    # The driver also merges the bases of a criss-cross merge, and reads the markers that it leaves there.
    for key, value in {"name": "Spawnwright projects", "driver": _driver(), "recursive": "spawnwright"}.items():
        _git(top, "config", "--local", "--replace-all", f"merge.spawnwright.{key}", value)
    path = top / ".gitattributes"
    attributes = read_file(path) if is_file(path) else b""
    if _ATTRIBUTE.split() in map(bytes.split, attributes.splitlines()):
        return None
    ending = b"\r\n" if b"\r\n" in attributes else b"\n"
    if attributes and not attributes.endswith(b"\n"):
        attributes += ending
    write_file(path, attributes + _ATTRIBUTE + ending)
    return path


def side_names(folder: Path) -> dict[Side, str]:
    """In a rebase, what git calls ours is other people's work, and theirs is the designer's own."""
    for state in ("rebase-merge", "rebase-apply/rebasing"):
        found = _answer(folder, "rev-parse", "--git-path", state)
        if found and (folder / found).exists():
            return {"ours": "the upstream branch", "theirs": "your commit"}
    branch = _answer(folder, "symbolic-ref", "--short", "--quiet", "HEAD")
    return {"ours": f"your branch {branch}".strip(), "theirs": "the incoming change"}


def side_commits(folder: Path) -> dict[Side, str]:
    """The subject and author of each side's last commit, where git knows them."""

    def commit(name: str) -> str:
        return _answer(folder, "log", "-1", "--no-show-signature", "--format=%s (%an)", name, "--")

    return {"ours": commit("HEAD"), "theirs": next(filter(None, map(commit, _INCOMING)), "")}


def unmerged_versions(path: Path) -> tuple[bytes, bytes, bytes] | None:
    """The base, which may be empty, ours and theirs; None unless git has the file as unmerged."""
    path = Path(os.path.realpath(path))
    listed = _answer(path.parent, "--literal-pathspecs", "ls-files", "--unmerged", "--", path.name)
    blobs = {stage: blob for _, blob, stage in (line.split("\t")[0].split() for line in listed.splitlines())}
    if not {"2", "3"} <= blobs.keys():
        return None
    base, ours, theirs = (_git(path.parent, "cat-file", "blob", blobs[at]) if at in blobs else b"" for at in "123")
    return base, ours, theirs


def staged_ids(path: Path) -> list[str]:
    """The ids of git's versions of a file: none where it is not tracked, and several during a conflict."""
    listed = _answer(path.parent, "--literal-pathspecs", "ls-files", "--stage", "--", path.name)
    return [line.split()[1] for line in listed.splitlines()]


def staged_content(path: Path) -> bytes:
    """Git's version of a file, as a checkout would write it. Empty where there is none, or a conflict."""
    try:
        return _git(path.parent, "cat-file", "--filters", f":./{path.name}")
    except FileError:
        return b""


def content_id(path: Path) -> str:
    """The id that git would give the file as it is."""
    return _answer(path.parent, "hash-object", "--", path.name)
