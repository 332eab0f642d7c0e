"""A game written against the released Python API: every public name, argument and attribute."""

import random

import spawnwright as sw
from tests.formats import EVERY_FIELD, FROZEN_STARTER


class Corridors:
    """Three rooms in a row, joined by a corridor, with a monster on some tiles."""

    def walkable_tiles(self):
        return [(x, y) for y in range(3) for x in range(11) if x % 4 != 3 or y == 1]

    def room_at(self, tile):
        return None if tile[0] % 4 == 3 else tile[0] // 4

    def has_monster(self, tile):
        return sum(tile) % 5 == 0


def _ids(archetypes):
    return [archetype.id for archetype in archetypes]


def _written(project):
    """The version that a project is saved as is the one thing in it that may change."""
    data = project.to_data()
    del data["format_version"]
    return data


def _raised(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except Exception as error:
        kinds = (sw.SpawnwrightError, sw.FileError, sw.NothingSpawnsError, ValueError, TypeError)
        return [kind.__name__ for kind in kinds if isinstance(error, kind)]
    return None


def _records():
    loaded = sw.load_project(path=str(EVERY_FIELD))
    empty = sw.Project(format_version=1)
    rat = sw.Archetype(id="rat", tier=1, tags=["beast"], stats={"hp": "2 * n"})
    built = sw.Project(format_version=1, name="Built", archetypes=[rat], out_of_depth={"chance": 0})
    parsed = sw.Project.from_data({"format_version": 1, "archetypes": [{"id": "bat", "wings": 2}], "studio": [1]})
    sections = """name notes seed floors export_on_save default_stats tiers difficulty_scale tags archetypes
        room_bonuses out_of_depth pack_share preferred_room_bonus packs wanderers nights map targets
        tuning""".split()  # noqa: SIM905
    return {
        **{f"loaded.{name}": getattr(loaded, name) for name in sections},
        "defaults": {name: getattr(empty, name) for name in sections},
        "archetype": rat,
        "label and colour": [rat.label, rat.shown_colour, loaded.packs[0].label],
        "to_data": [_written(empty), _written(built), _written(parsed), rat.to_data()],
        "from_data of to_data": sw.Project.from_data(loaded.to_data()) == loaded,
        "Archetype.from_data": sw.Archetype.from_data({"id": "rat", "tier": 2}).tier,
        "unknown keys": [parsed.studio, parsed.archetypes[0].wings, list(parsed.unknown_keys.items())],
        "changed": _written(built.changed(floors=3)),
        "a built project spawns": sw.floor_odds(built, 1),
        "stats_at": sorted(sw.stats_at(project=built, archetype=rat, n=3).items()),
        "frozen": _raised(setattr, rat, "id", "mouse"),
        "malformed": _raised(sw.Project.from_data, {"format_version": 1, "floors": 0}),
    }


def _floors(project):
    filters = {
        "room": "lair",
        "required_tags": ["beast"],
        "excluded_tags": ["undead"],
        "difficulty_range": (10, 60),
        "player_level": 3,
    }
    rng = sw.Mulberry32(seed=5)
    pick = sw.choose_archetype_for_floor(project=project, floor=2, rng=rng, **filters)
    met = sw.choose_pack_for_floor(project=project, floor=1, rng=rng, room="lair")
    odds = sw.floor_odds(project=project, floor=2, **filters)
    rat = sw.Archetype(id="rat")
    return {
        "Mulberry32": [sw.Mulberry32(seed).random() for seed in (0, 1, 2**32 - 1, 2**32 + 1, -1)],
        "pick": pick,
        "pick by random.Random": sw.choose_archetype_for_floor(project, 3, random.Random(2)).archetype.id,
        "encounter": [_ids(met.members), met.pack, met.fallback],
        "odds": [list(odds.odds.items()), odds.fallback, list(odds.deeper_fallbacks.items())],
        "types": [isinstance(pick, sw.Pick), isinstance(met, sw.Encounter), isinstance(odds, sw.FloorOdds)],
        "made by hand": [sw.Pick(rat, "tier"), sw.Encounter((rat,), None), sw.FloorOdds({"rat": 1.0}, None, {})],
        "by tag": _ids(sw.get_enemies_by_tag(project=project, tag="beast")),
        "by difficulty": _ids(sw.get_enemies_in_difficulty_range(project=project, min_level=20, max_level=40)),
        "by floors": _ids(sw.get_enemies_for_floor_range(project=project, min_floor=7, max_floor=9)),
        "nothing spawns": _raised(sw.floor_odds, project, 1, required_tags=["nobody"]),
        "no such floor": _raised(sw.floor_odds, project, 0),
        "one string for tags": _raised(sw.floor_odds, project, 1, required_tags="beast"),
        "no such file": _raised(sw.load_project, "missing.spawn.json"),
    }


def _scales():
    project = sw.load_project(EVERY_FIELD)
    return {
        "difficulty ranges": [sw.floor_to_difficulty_range(floor) for floor in (1, 5, 20)],
        "own difficulty range": sw.floor_to_difficulty_range(floor=3, spread=4, project=project),
        "presets": [sw.tier_to_difficulty_level(1), sw.tier_to_difficulty_level(3, "early")],
        "own preset": sw.tier_to_difficulty_level(tier=2, position="late", project=project),
    }


def _wanderers(project):
    class Floor(Corridors, sw.Level):
        pass

    rng = sw.Mulberry32(9)
    level = Floor()
    state = sw.WandererState(depth=2, last_spawn_turn=10, alive=1, spawned=4)
    rolls = [sw.should_spawn_wanderer(project=project, state=state, turn=turn, rng=rng) for turn in range(400)]
    tile = sw.get_spawn_location(level=level, player=(0, 0), rng=rng)
    made = sw.spawn_wanderer(project=project, state=state, turn=50, position=tile, rng=rng, player=(0, 0))
    turns = [
        sw.wanderer_turn(project=project, level=level, state=state, turn=turn, player=(5, 1), rng=rng)
        for turn in range(51, 400)
    ]
    return {
        "rolls": [turn for turn, rolled in enumerate(rolls) if rolled],
        "wanderer": made,
        "wanderer by hand": sw.Wanderer("w", sw.Archetype(id="rat"), (1, 2), "Hush."),
        "arrivals": [[wanderer.id, wanderer.position] for arrived in turns for wanderer in arrived],
        "states": [state, sw.WandererState(), sw.WandererState(1, 2, 3, 4)],
    }


def every_public_name():
    project = sw.load_project(FROZEN_STARTER)
    return _records() | _floors(project) | _scales() | _wanderers(project)
