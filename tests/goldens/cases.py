"""The questions. Each case runs in an empty working folder and returns its answers by name."""

import json
import math
import shutil
from functools import partial
from pathlib import Path

import spawnwright as sw
from tests.formats import (
    EVERY_FIELD,
    FROZEN_LONG_SIEGE,
    FROZEN_ROGUELIKE,
    FROZEN_RUNTIME,
    FROZEN_STARTER,
    SAMPLES_2,
    VERSION_2,
)
from tests.goldens import designs
from tests.goldens.commands import answer, every_flag
from tests.goldens.program import Corridors, every_public_name
from tests.node import run_node

RECORDED = Path(__file__).with_name("recorded")

_SIEGES = {"starter": FROZEN_STARTER, "long-siege": FROZEN_LONG_SIEGE, "every-field": EVERY_FIELD}
_FILES = _SIEGES | {"roguelike": FROZEN_ROGUELIKE}
_DUNGEONS = {f"dungeon-{seed}": designs.dungeon(seed) for seed in range(8)}
_CAMPAIGNS = {f"campaign-{seed}": designs.campaign(seed) for seed in range(48)}
_FILES_2 = {f"{name}-2": path for name, path in SAMPLES_2.items()} | {"every-field-2": VERSION_2}
_EXPORTED = _FILES | {name: (_DUNGEONS | _CAMPAIGNS)[name] for name in ("dungeon-1", "campaign-0")}

_ROOMS = [None, *designs.ROOMS]
_FILTERS = {
    "plain": {},
    "in a lair": {"room": "lair"},
    "in a bog, level 3": {"room": "bog", "player_level": 3},
    "beasts": {"required_tags": ["beast"]},
    "no beasts or undead": {"excluded_tags": ["beast", "undead"], "room": "graveyard"},
    "difficulty 40 to 60": {"difficulty_range": (40, 60)},
}


def _opened(design):
    """Writes game.spawn.json, for the commands, and loads it."""
    text = design.read_text("utf-8") if isinstance(design, Path) else json.dumps(design)
    Path("game.spawn.json").write_text(text, "utf-8")
    return sw.load_project("game.spawn.json")


def _on_each_floor(project, ask):
    """Three floors past the last too, where the fallbacks are. Each floor has its own seed."""
    answers = []
    for floor in range(1, project.floors + 4):
        rng = sw.Mulberry32(1000 + floor)
        try:
            answers.append([ask(floor, rng), rng.random()])  # the next number shows how many were used
        except sw.NothingSpawnsError:
            answers.append("nothing spawns")
    return answers


def _heads(met):
    return met and [met.pack and met.pack.id, [member.id for member in met.members], met.fallback]


def floors(design):
    project = _opened(design)

    def picks(filters, floor, rng):
        picked = [sw.choose_archetype_for_floor(project, floor, rng, **filters) for _ in range(25)]
        return [[pick.archetype.id, pick.fallback] for pick in picked]

    def odds(filters, floor, _):
        table = sw.floor_odds(project, floor, **filters)
        return [list(table.odds.items()), table.fallback, list(table.deeper_fallbacks.items())]

    def packs(floor, rng):
        return [_heads(sw.choose_pack_for_floor(project, floor, rng, room=room)) for room in _ROOMS * 5]

    def wanderers(floor, rng):
        state = sw.WandererState(depth=floor)
        seen = []
        for turn in range(1, 300):
            for each in sw.wanderer_turn(project, Corridors(), state, turn, (turn % 11, 1), rng):
                seen.append([turn, each.id, each.archetype.id, each.position, each.message, each.fallback])
            if turn % 60 == 0 and state.alive:
                state.alive -= 1
        return seen

    questions = {f"picks, {name}": partial(picks, filters) for name, filters in _FILTERS.items()}
    questions["odds"] = partial(odds, {})
    questions["odds, filtered"] = partial(odds, {"room": "lair", "difficulty_range": (20, 50), "player_level": 1})
    questions |= {"packs": packs, "wanderers": wanderers}
    return {name: _on_each_floor(project, ask) for name, ask in questions.items()}


def _in_whole_ticks(record):
    """The release rounded cooldowns up, which was wrong. Rounded beforehand, they give it the same results."""
    cooldowns = record.keys() & {"cooldown", "turret_cooldown", "princess_cooldown"}
    return record | {key: math.ceil(round(record[key] * 30, 4)) / 30 for key in cooldowns}


def batches(design):
    text = design.read_text("utf-8") if isinstance(design, Path) else json.dumps(design)
    project = _opened(json.loads(text, object_hook=_in_whole_ticks))
    return {
        player.id: answer(f"simulate game.spawn.json --player {player.id} --runs 10 --seed 7 --json")
        for player in project.players
        if player.skill is None  # a planner's results are not promised
    }


def draws(design):
    _opened(design)
    nights = answer("export game.spawn.json -o -")["nights"]
    return {"queues": [night["queue"] for night in nights]}


def export(design):
    _opened(design)
    return answer("export game.spawn.json -o -")


def javascript(design):
    Path("spawns.json").write_text(json.dumps(export(design)), "utf-8")
    shutil.copy(FROZEN_RUNTIME, "spawnwright.mjs")
    return json.loads(run_node(Path(__file__).with_name("game.mjs").read_text("utf-8"), Path.cwd()))


def _each(question, projects):
    return {name: partial(question, design) for name, design in projects.items()}


CASES = {
    "floors": _each(floors, _FILES | _DUNGEONS),
    "draws": _each(draws, dict(list(_CAMPAIGNS.items())[:12])),
    "batches": _each(batches, _SIEGES | _CAMPAIGNS | {"every-field-2": VERSION_2}),
    "exports": _each(export, _EXPORTED | _FILES_2),
    "javascript": _each(javascript, _FILES | {"dungeon-1": _DUNGEONS["dungeon-1"]}),
    "programs": {"python": every_public_name, "command-line": every_flag},
}
"""By the file in `RECORDED` that holds their answers, and by name."""
