"""Importing a Tiled map."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import typer

from spawnwright.cli.common import print_json, project_to_fill, require_level_chosen
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.imports import ImportChoices
from spawnwright.model.siege.map import PLOT, ROAD, Map
from spawnwright.storage.project.project_file import save_project
from spawnwright.storage.remembered import recall, recalled_text, remember
from spawnwright.storage.tiled.importing import board_text, plan_map
from spawnwright.storage.tiled.reading import read_map
from spawnwright.storage.tiled.roles import chosen_roles, names_text, sources


def _pair(choice: str) -> tuple[str, str]:
    name, sign, role = choice.rpartition("=")
    if not sign:
        raise typer.BadParameter(f"'{choice}' must be written NAME=ROLE.", param_hint="--map")
    return name.strip(), role.strip()


def _figures(siege_map: Map) -> dict[str, object]:
    tiles = "".join(siege_map.terrain)
    return {
        "width": siege_map.width,
        "height": siege_map.height,
        "roads": tiles.count(ROAD),
        "plots": tiles.count(PLOT),
        "portals": siege_map.portals,
        "princess": siege_map.princess,
        "route_lengths": [route_length(route) for route in siege_map.routes if route],
    }


def import_map(
    path: Path, into: Path, level: str | None, choices: Sequence[str], *, guess_again: bool, as_json: bool
) -> None:
    pairs = [_pair(choice) for choice in choices]
    tiled = read_map(path)
    exists = os.path.lexists(into)
    design, notes = project_to_fill(into, level)
    require_level_chosen(design, level)
    is_new_level = bool(notes)
    recalled = [] if guess_again or pairs else recall(design, path)
    earlier = recalled[0] if recalled else ImportChoices(file=path.name)
    portals = list(filter(tiled.holds, earlier.portals))
    goal = earlier.goal if earlier.goal and tiled.holds(earlier.goal) else None
    parts = sources(tiled)
    if recalled:
        pairs = [(name, role) for name, role in earlier.mapping if name in parts]
        notes.append(recalled_text(shlex.join(f"--map={name}={role}" for name, role in pairs) or "the clicked tiles"))
    try:
        roles = chosen_roles(tiled, pairs)
        plan = plan_map(design, tiled, roles, portals, goal)
    except MalformedError as error:
        raise FileError(f"Cannot import {path}: {error}") from None
    changed = plan.project is not design
    imported = remember(plan.project, path, mapping=tuple(roles.items()), portals=portals, goal=goal)
    if imported is not design or is_new_level or not exists:
        save_project(imported, into, replace=exists)
    notes += plan.notes
    if not roles and (names := names_text(parts)):
        notes.append(f"Only the map's polylines were read. To read more, use --map NAME=ROLE with any of {names}.")
    board = board_text(plan.project.map)
    if as_json:
        change = {"id": "map", "field": "map", "before": board_text(design.map), "after": board}
        changes = [change] if changed else []
        print_json({"added": [], "changes": changes, "notes": notes, "board": _figures(plan.project.map)})
        return
    for note in notes:
        print(note)
    print(f"The board of {f'level {level} in ' if level else ''}{into} has {board}.")
