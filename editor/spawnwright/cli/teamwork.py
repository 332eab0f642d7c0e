"""The commands that compare and merge versions of a project."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spawnwright.analysis.teamwork.changes import Change, changes_between
from spawnwright.analysis.teamwork.effect import Effects
from spawnwright.analysis.teamwork.effects import effects_between
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.analysis.teamwork.words import value_data
from spawnwright.cli.common import JsonOption, print_json, print_table, progress_bar, write_output
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.model.versions import FORMAT_VERSION
from spawnwright.storage.files import read_file
from spawnwright.storage.markdown import diff_markdown
from spawnwright.storage.project_file import load_project, parse_project, save_project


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
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later one.")],
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown, for a pull request.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Say what changed between two versions of a project, and what that does to odds, win rates and targets."""
    if markdown and as_json:
        raise typer.BadParameter("choose --markdown or --json, not both")
    before = _project_or_none(old) or Project(format_version=FORMAT_VERSION)
    after = load_project(new)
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
            print("No measured figure moved.")
        for note in effects.notes:
            print(note)


def merge(
    base: Annotated[Path, typer.Argument(metavar="BASE", help="The version that both began from; it may be empty.")],
    ours: Annotated[Path, typer.Argument(metavar="OURS", help="Our version, which the merge replaces.")],
    theirs: Annotated[Path, typer.Argument(metavar="THEIRS", help="Their version.")],
    as_json: JsonOption = False,
) -> None:
    """Merge two versions of a project over OURS, as a git merge driver. At a conflict, keep ours and exit 1."""
    our_project = load_project(ours)
    project, conflicts = merge_projects(_project_or_none(base), our_project, load_project(theirs))
    if project is not our_project:
        save_project(project, ours)
    if as_json:
        listed = [
            {"where": each.spot.text, "cause": each.cause}
            | {"base": value_data(each.base), "ours": value_data(each.ours), "theirs": value_data(each.theirs)}
            for each in conflicts
        ]
        print_json({"conflicts": listed})
    elif conflicts:
        print(f"{counted(len(conflicts), 'conflict')}. Ours is kept at each; the rest is merged.")
        print("\n".join(line for conflict in conflicts for line in conflict.lines))
    else:
        print("Merged with no conflict.")
    if conflicts:
        raise typer.Exit(1)
