"""Plays the vectors' scripts. README.md describes the calls; a subclass makes them."""

import json
import math
from pathlib import Path
from types import SimpleNamespace

VECTORS = Path(__file__).with_name("vectors.json")
_OPTIONS = ("table", "room", "player_level", "required_tags", "excluded_tags")


def read_vectors():
    return json.loads(VECTORS.read_bytes())


def thousandths(value):
    return math.floor(value * 1000 + 0.5)


def encounter_text(pack, fallback, members):
    return f"{pack or '-'} {fallback or '-'} {','.join(members) or '-'}"


class Driver:
    """It is also the level that wanderers come to."""

    refusal = ()

    def __init__(self):
        self.monsters = []
        self.clock = 0
        self.queue = None
        self.seed({"seed": 0})
        self.new_run({})
        self.enter({"floor": 1, "turn": 0})

    def result(self, step):
        try:
            return str(getattr(self, step["call"])(step))
        except self.refusal:
            return "refused"

    def results(self, script):
        return [[self.result(step) for _ in step["expect"]] for step in script["steps"]]

    def options(self, step):
        return {"run": None if step.get("no_run") else self.run} | {key: step[key] for key in _OPTIONS if key in step}

    def always(self, step):
        self.rng = SimpleNamespace(random=lambda: step["value"])
        return "ok"

    def random(self, _step):
        return int(self.rng.random() * 2**32)

    def arrived(self, wanderers, id_of):
        self.monsters += [each.position for each in wanderers]
        texts = []
        for each in wanderers:
            x, y = each.position
            texts.append(f"{each.id} {id_of(each.archetype)} {x},{y} {each.fallback or '-'} {each.message}")
        return ";".join(texts)

    def walkable_tiles(self):
        return [(x, y) for y in range(3) for x in range(6)]

    def room_at(self, tile):
        x, _ = tile
        return None if x == 2 else int(x > 2)

    def has_monster(self, tile):
        return tile in self.monsters
