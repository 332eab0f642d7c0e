"""The commands that compare and merge versions of a project."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from spawnwright.analysis.teamwork.changes import Change, changes_between
from spawnwright.analysis.teamwork.conflict import Conflict, Referee, Side
from spawnwright.analysis.teamwork.effect import Effects
from spawnwright.analysis.teamwork.effects import effects_between
from spawnwright.analysis.teamwork.merge import Merged, merge_over
from spawnwright.analysis.teamwork.words import value_data
from spawnwright.cli.common import JsonOption, print_json, print_table, progress_bar, write_output
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.model.versions import FORMAT_VERSION
from spawnwright.storage.files import read_file, write_file
from spawnwright.storage.markdown import diff_markdown
from spawnwright.storage.project.backups import back_up
from spawnwright.storage.project.conflict_markers import with_markers
from spawnwright.storage.project.git import set_up_merging, side_names
from spawnwright.storage.project.project_file import (
    parse_bases,
    parse_project,
    project_bytes,
    read_project,
    save_project,
)


def _project_or_none(path: Path) -> Project | None:
    """Git stands an empty file in for a version that does not exist."""
    data = read_file(path)
    return parse_project(data, path) if data.strip() else None


def _diff_data(changes: list[Change], effects: Effects) -> dict[str, Any]:
    return {
        "changes": [
            {"where": each.where, "kind": each.kind, "before": value_data(each.before), "after": value_data(each.after)}
            for each in changes
        ],
        "effects": [
            {"where": each.where, "kind": each.kind, "before": each.before, "after": each.after}
            for each in effects.found
        ],
        "notes": effects.notes,
    }


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier project file.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later project file.")],
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown, for a pull request.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Say what changed between two versions of a project, and what that does to odds, win rates and targets."""
    if markdown and as_json:
        raise typer.BadParameter("choose --markdown or --json, not both")
    before = _project_or_none(old) or Project(format_version=FORMAT_VERSION)
    after = read_project(new)
    changes = changes_between(before, after)
    with progress_bar() as progress:
        effects = effects_between(before, after, changes, progress)
    change_rows = [change.cells for change in changes]
    effect_rows = [effect.cells for effect in effects.found]
    if as_json:
        print_json(_diff_data(changes, effects))
    elif markdown:
        write_output(diff_markdown(change_rows, effect_rows, effects.notes).encode(errors="backslashreplace"))
    elif not changes:
        print("No changes.")
    else:
        print_table(["Change", "Before", "After"], change_rows)
        print()
        if effect_rows:
            print_table(["Effect", "Before", "After"], effect_rows)
        else:
            print("No odds, win rates or other measured figures changed.")
        for note in effects.notes:
            print(note)


class Keep(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"


def _print_conflicts(conflicts: list[Conflict], names: Mapping[Side, str], file: Path, keep: Keep | None) -> None:
    if not conflicts:
        print(f"Merged {file} with no conflict.")
        return
    advice = (
        f"{keep.capitalize()} is kept in each conflict."
        if keep
        else "Open it in Spawnwright to choose a side for each conflict."
    )
    print(f"{counted(len(conflicts), 'conflict')} in {file}; the rest is merged. {advice}")
    print("\n".join(line for conflict in conflicts for line in conflict.lines(names)))


def merge(
    base: Annotated[
        Path, typer.Argument(metavar="BASE", help="The version that both sides began from. The file may be empty.")
    ],
    ours: Annotated[Path, typer.Argument(metavar="OURS", help="Our version, which the merge replaces.")],
    theirs: Annotated[Path, typer.Argument(metavar="THEIRS", help="Their version.")],
    name: Annotated[Path | None, typer.Option(metavar="PATH", help="The file that git is merging (%P).")] = None,
    keep: Annotated[
        Keep | None, typer.Option(help="Keep this side in each conflict, and write no conflict markers.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Merge two versions of a project over OURS, as a git merge driver. Mark any conflicts in it, and exit 1."""
    names = side_names(Path()) if name else Referee().names
    bases = parse_bases(read_file(base), Path(f"the base of {name}") if name else base)
    our_project = parse_project(read_file(ours), Path(f"{name} of {names['ours']}") if name else ours)
    their_project = parse_project(read_file(theirs), Path(f"{name} of {names['theirs']}") if name else theirs)

    def merged(side: Side) -> Merged:
        return merge_over(bases, our_project, their_project, Referee(names, otherwise=side))

    project, conflicts = merged("theirs" if keep is Keep.THEIRS else "ours")
    if conflicts and not keep:
        sides = project_bytes(project), project_bytes(merged("theirs").project)
        if not name:  # git's own file is a temporary one
            back_up(ours)
        write_file(ours, with_markers(*sides, names["ours"], names["theirs"]))
    elif project is not our_project and name:
        write_file(ours, project_bytes(project))
    elif project is not our_project:
        save_project(project, ours)
    if as_json:
        listed = [
            {"where": each.spot.text, "cause": each.cause}
            | {"base": value_data(each.base), "ours": value_data(each.ours), "theirs": value_data(each.theirs)}
            for each in conflicts
        ]
        print_json({"conflicts": listed})
    else:
        _print_conflicts(conflicts, names, name or ours, keep)
    if conflicts:
        raise typer.Exit(1)


def git_setup(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Any folder of the git repository.")] = Path(),
) -> None:
    """Have git merge this repository's project files through Spawnwright. Everyone runs it once in their clone."""
    attributes = set_up_merging(folder)
    print("Git now merges project files through Spawnwright in this clone.")
    if attributes:
        print(f"Commit {attributes}.")
