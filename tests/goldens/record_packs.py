"""Corrects the recordings in which a release let a pack come against a member's hard filter. Run it after `record.py`:

    git worktree add ../released c7c15d1
    PYTHONPATH=../released/editor uv run python -m tests.goldens.record_packs

The answers are still a release's: it is only shown such a pack with a weight of 0.
"""

import json
from contextlib import chdir
from tempfile import TemporaryDirectory

from spawnwright.engine.dungeon import appearances, floors, packs
from spawnwright.model.references import room_names
from tests.goldens.cases import CASES, RECORDED
from tests.goldens.comparing import seen_as

_released_shares = packs.pack_shares


def _shares(project, first, last, room):
    barred = {
        each.id
        for each in project.archetypes
        if each.wanderer_only or each.spawn_conditions.required_room_tag not in (None, room)
    }
    shown = [
        pack.changed(weight=0) if any(member.archetype in barred for member in pack.members) else pack
        for pack in project.packs
    ]
    return _released_shares(project.changed(packs=shown), first, last, room)


def _in_any_room(project, first, last, _room):
    return sum(_shares(project, first, last, room) for room in (None, *room_names(project)))


def main():
    packs.pack_shares = floors.pack_shares = _shares
    appearances.pack_shares = _in_any_room
    for topic in ("floors", "exports", "javascript"):
        path = RECORDED / f"{topic}.json"
        text = path.read_text("utf-8")
        for name, recordings in json.loads(text).items():
            if not name.startswith("dungeon"):
                continue
            with TemporaryDirectory() as folder, chdir(folder):
                answers = CASES[topic][name]()
            for part, recording in recordings.items():
                text = text.replace(json.dumps(recording), json.dumps(seen_as(recording, answers[part])))
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
