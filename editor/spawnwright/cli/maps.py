"""Importing a Tiled map."""

import os
from collections.abc import Sequence
from pathlib import Path

import typer

from spawnwright.cli.common import print_json, project_to_fill, require_level_chosen
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.map import PLOT, ROAD, Map
from spawnwright.storage.project.project_file import save_project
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


def import_map(path: Path, into: Path, level: str | None, choices: Sequence[str], *, as_json: bool) -> None:
    pairs = [_pair(choice) for choice in choices]
    tiled = read_map(path)
    exists = os.path.lexists(into)
    design, notes = project_to_fill(into, level)
    require_level_chosen(design, level)
    try:
        roles = chosen_roles(tiled, pairs)
        plan = plan_map(design, tiled, roles)
    except MalformedError as error:
        raise FileError(f"Cannot import {path}: {error}") from None
    changed = plan.project is not design
    if changed or notes or not exists:
        save_project(plan.project, into, replace=exists)
    notes += plan.notes
    if not roles and (names := names_text(sources(tiled))):
        notes.append(f"Only polylines were read. With --map NAME=ROLE, give a role to any of {names}.")
    board = board_text(plan.project.map)
    if as_json:
        change = {"id": "map", "field": "map", "before": board_text(design.map), "after": board}
        changes = [change] if changed else []
        print_json({"added": [], "changes": changes, "notes": notes, "board": _figures(plan.project.map)})
        return
    for note in notes:
        print(note)
    print(f"The board of {f'level {level} in ' if level else ''}{into} has {board}.")
