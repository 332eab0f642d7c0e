"""Writes vectors.json from the editor's engine: `python -m tests.runtimes.make_vectors`."""

import json
import random
from itertools import chain

from spawnwright import Project
from spawnwright.storage.export.contents import export_bytes
from tests.runtimes.designs import designs, dungeons
from tests.runtimes.driver import VECTORS
from tests.runtimes.editor_driver import EditorDriver

_FILTERS = (
    {"required_tags": ["beast"]},
    {"excluded_tags": ["beast"]},
    {"required_tags": ["cold"], "excluded_tags": ["beast"]},
    {"required_tags": ["beast", "cold"]},
)


def _step(call, times=1, **arguments):
    given = {key: value for key, value in arguments.items() if value is not None}
    return {"call": call, **given, "expect": [None] * times}


def _level(dice):
    return dice.choice([None, 0, 3, 4, 7, 8])


def _generator():
    for seed in (0, 1, 2**31, 2**32 - 1, -1, 2**32 + 5, 1_700_000_000_000, "abc", 0.5):
        yield _step("seed", seed=seed)
        yield _step("random", 10)
        yield _step("save")


def _picks(project, dice, filters=({},)):
    tables = [None, *(table.id for table in project.tables)]
    for _ in range(45):
        where = {"floor": dice.randint(1, project.floors), "no_run": dice.choice([None, None, None, True])}
        room = dice.choice([None, "den", "hall", "constructor"])
        asked = {**where, "room": room, "player_level": _level(dice), **dice.choice(filters)}
        yield _step("pick", 3, **asked)
        yield _step("pack", **asked)
        encounter = _step("encounter", 4, table=dice.choice(tables), **asked)
        yield encounter
        yield _step("save")
        yield dict(encounter)
        yield _step("fill", **where, table=dice.choice(tables), player_level=_level(dice))
        if dice.random() < 0.2:
            yield _step("new_run")


def _whole_runs(project, dice):
    """Down every table, and on past its last floor."""
    for table in [None, *(table.id for table in project.tables)] * 2:
        yield _step("new_run")
        for floor in range(1, 10):
            asked = {"floor": floor, "table": table, "player_level": _level(dice)}
            if dice.random() < 0.5:
                yield _step("fill", **asked, no_run=dice.choice([None, None, None, True]))
            else:
                yield _step("guaranteed", **asked, no_run=dice.choice([None, None, None, True]))
                yield _step("room", 2, **asked, room=dice.choice([None, "den"]))
            yield _step("save")
            yield _step("encounter", 3, **asked, **dice.choice(_FILTERS))
            yield _step("encounter", 2, floor=floor, table="loot")
            if table is None:
                yield _step("pick", 2, floor=floor, **dice.choice([{}, *_FILTERS]))
                yield _step("pack", 2, floor=floor)


def _stats_by_depth(project, export):
    for table in project.tables:
        floors = [each for each in export["table_floors"] if each["table"] == table.id and "stats" in each]
        for floor in floors:
            for name, stats in floor["stats"].items():
                for number in {floor["number"], *[9] * (floor is floors[-1])}:
                    yield _step("stat", id=name, floor=number, table=table.id, stat="threat" if "hp" in stats else "xp")


def _extremes(project):
    """A game's own generator may give exactly 1."""
    for value in (1, 0):
        yield _step("always", value=value)
        yield _step("new_run")
        for floor in range(1, project.floors + 1):
            for table in (None, *(table.id for table in project.tables)):
                yield _step("fill", floor=floor, table=table)
            yield _step("pack", floor=floor)
            yield _step("enter", floor=floor, turn=0)
            yield _step("turn", 8, player=[0, 0])


def _wanderers(project, dice, past_last=0):
    for floor in range(1, project.floors + past_last + 1):
        yield _step("enter", floor=floor, turn=dice.choice([0, 5000]))
        for _ in range(8):
            player = [dice.randrange(6), dice.randrange(3)]
            yield _step("turn", 12, player=player, player_level=_level(dice))
            yield _step("save")
            yield _step("kill", dice.randint(1, 4))
        yield _step("spawn", position=[5, 2], player=[4, 1], player_level=_level(dice))
        yield _step("spawn", position=[0, 0])
    yield _step("random")


def _nights():
    for night, seconds, steps in ((1, 0.05, 12), (2, 0.25, 4), (1, 0, 1), (2, 60, 1), (3, 1, 1)):
        yield _step("night", night=night)
        for _ in range(4):
            yield _step("save")
            yield _step("advance", steps, seconds=seconds)
    yield _step("resume", saved={"night": 2, "time": 0.45, "next": 8})
    yield _step("advance", 5, seconds=0.5)


def _stats(project):
    for floor in range(1, project.floors + 1):
        for archetype in project.archetypes:
            yield _step("stat", id=archetype.id, floor=floor, stat="hp")
            yield _step("stat", id=archetype.id, floor=floor, table="deck", stat="hp")


def _refusals():
    for floor in (0, -1, 4):
        for call in ("pick", "pack", "encounter", "fill"):
            yield _step(call, floor=floor)
        yield _step("encounter", floor=floor, table="deck")
    yield _step("encounter", floor=1, table="toString")
    yield _step("pick", floor=1, player_level=-1)
    yield _step("encounter", floor=1, table="deck", player_level=-1)
    yield _step("pick", floor=1, required_tags=["unheard"])
    yield _step("stat", id="valueOf", floor=1, stat="hp")
    yield _step("night", night=0)
    yield _step("night", night=4)
    yield _step("resume", saved={"night": 1, "time": 1, "next": 999})
    yield _step("resume", saved={"night": 1, "time": -1, "next": 0})
    yield _step("resume", saved={"night": 9, "time": 0, "next": 0})
    yield _step("night", night=1)
    yield _step("advance", seconds=-1)
    yield _step("random")


def _dungeon_scripts(projects, exports):
    dice = random.Random(1)
    for name in dungeons():
        project = projects[name]
        yield f"runs of {name}", name, _whole_runs(project, dice)
        yield f"stats of {name}", name, _stats_by_depth(project, exports[name])
        yield f"wanderers of {name}", name, _wanderers(project, dice, past_last=2 * project.endless)
    for name in ("plain", "tangled-1", "dungeon-2"):
        yield f"extremes of {name}", name, _extremes(projects[name])


def _scripts(projects):
    dice = random.Random(0)
    plain = projects["plain"]
    yield "generator", "plain", _generator()
    yield "tag filters", "plain", _picks(plain, dice, _FILTERS)
    yield "stats", "plain", _stats(plain)
    yield "nights", "plain", _nights()
    yield "refusals", "plain", _refusals()
    for name, project in projects.items():
        yield f"picks of {name}", name, [_step("seed", seed=dice.getrandbits(32)), *_picks(project, dice)]
        yield f"wanderers of {name}", name, [_step("seed", seed=dice.getrandbits(32)), *_wanderers(project, dice)]
    for name, project in projects.items():
        if name not in ("plain", "gaps"):
            yield f"tag filters of {name}", name, _picks(project, dice, _FILTERS)
    yield "stats under a fallback", "tiered", _stats(projects["tiered"])


def _lines(records):
    return ",\n".join(json.dumps(record, separators=(",", ":"), ensure_ascii=False) for record in records)


def _by_name(records):
    return "{\n" + ",\n".join(f'"{name}":{_lines([record])}' for name, record in records.items()) + "\n}"


def main():
    written = designs() | dungeons()
    projects = {name: Project.from_data(data) for name, data in written.items()}
    exports = {name: json.loads(export_bytes(project)) for name, project in projects.items()}
    scripts = []
    for name, export, steps in chain(
        _scripts({name: projects[name] for name in designs()}), _dungeon_scripts(projects, exports)
    ):
        script = {"name": name, "export": export, "steps": list(steps)}
        for step, results in zip(script["steps"], EditorDriver(projects[export]).results(script), strict=True):
            step["expect"] = results
        scripts.append(script)
    text = f'{{"projects":{_by_name(written)},\n"exports":{_by_name(exports)},\n"scripts":[\n{_lines(scripts)}\n]}}\n'
    VECTORS.write_bytes(text.encode())


if __name__ == "__main__":
    main()
