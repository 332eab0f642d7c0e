"""The smallest games that already work: something to change, in place of an empty page."""

from spawnwright.edits.nights.curve import Shape, draw_targets
from spawnwright.edits.siege.starting_maps import road_with_plots
from spawnwright.model.game import PLAIN_STATS
from spawnwright.model.project import Project, empty_project, view


def new_roguelike() -> Project:
    """Six floors of five rooms, on which five monsters take over from one another."""
    monsters = [
        _monster("rat", "rodent", "#b08968", first=1, last=3, shape="fall", hp=4, xp=2),
        _monster("bat", "bat", "#aa3377", first=1, last=4, shape="flat", hp=6, xp=4),
        _monster("goblin", "knife", "#228833", first=2, last=6, shape="peak", hp=12, xp=9),
        _monster("skeleton", "skull", "#ccbb44", first=3, last=6, shape="flat", hp=20, xp=16),
        _monster("troll", "hammer", "#4477aa", first=5, last=6, shape="rise", hp=45, xp=40),
    ]
    return as_roguelike(empty_project()).changed(
        name="My roguelike", floors=6, archetypes=monsters, population={"rooms": 5}
    )


def as_roguelike(project: Project) -> Project:
    """An empty project is ready for a siege, with simulated players and stats that rise night by night."""
    return project.changed(endless=True, players=(), default_stats=PLAIN_STATS | {"hp": 10})


def _monster(
    name: str, icon: str, colour: str, *, first: int, last: int, shape: str, hp: int, xp: int
) -> dict[str, object]:
    return {
        "id": name,
        "name": name.capitalize(),
        "icon": icon,
        "colour": colour,
        "spawn_min_floor": first,
        "spawn_max_floor": last,
        "spawn_shape": shape,
        "stats": {"hp": hp, "xp": xp},
    }


def new_tower_defence() -> Project:
    """One road, two towers, and five nights of three enemies."""
    enemies = [
        _enemy("grunt", "sword", "#ee6677", hp=14, speed=1.6, gold=3),
        _enemy("runner", "run-fast", "#ccbb44", hp=9, speed=3, gold=2),
        _enemy("brute", "shield", "#4477aa", hp=70, speed=1, gold=10),
    ]
    nights = [
        _night(1.0, grunt=10),
        _night(1.0, grunt=10, runner=6),
        _night(1.3, grunt=12, runner=10),
        _night(1.6, grunt=14, brute=3),
        _night(1.7, grunt=16, runner=10, brute=4),
    ]
    return as_tower_defence(empty_project().changed(name="My tower defence", archetypes=enemies, nights=nights))


def as_tower_defence(project: Project) -> Project:
    """Gives enemies and nights the rest of a game: two towers, no princess, and a road if one portal will do."""
    arrow = {"id": "arrow", "name": "Arrow tower", "icon": "bow-arrow", "colour": "#e69f00"}
    cannon = {"id": "cannon", "name": "Cannon", "icon": "bomb", "colour": "#44aa99"}
    towers = [
        arrow | {"cost": 40, "refund": 20, "range": 3, "cooldown": 0.5, "damage": 4},
        cannon | {"cost": 70, "refund": 35, "range": 3.5, "cooldown": 2, "damage": 16, "splash": 1.2},
    ]
    game = project.game.changed(
        floors=1,
        default_stats={"hp": 14, "speed": 1.6, "gold": 3},  # so that a new enemy starts out as a grunt
        towers=towers,
        siege={"starting_gold": 80, "hearts": 3, "princess_range": 0},
    )
    for level_id in [level.id for level in game.levels]:
        level = view(game, level_id)
        if not any(isinstance(group.portal, int) and group.portal > 1 for _, group in level.groups()):
            game = road_with_plots(level).game
    return view(game, project.level.id)


def tower_defence_to_write(nights: int) -> Project:
    """The same road, with a larger cast, and empty nights under a curve that dips for each boss."""
    project = new_tower_defence()
    enemies = [
        _enemy("bat", "bat", "#aa3377", hp=14, speed=1.6, gold=2) | {"tags": ["air"], "abilities": {"flies": True}},
        _enemy("knight", "chess-knight", "#999933", hp=130, speed=1.2, gold=8, armour=2),
        _enemy("ogre", "crown", "#d55e00", hp=240, speed=0.55, gold=50, size=0.5)
        | {"role": "Boss", "abilities": {"leak_cost": 3}},
    ]
    arrow, cannon = project.towers
    upgrade = {"upgrade_only": True, "cost": 120, "refund": 60, "range": 4}
    towers = [
        arrow.changed(upgrades_to="ballista"),
        cannon.changed(upgrades_to="bombard", against={"air": 0}),
        upgrade | {"id": "ballista", "name": "Ballista", "icon": "bullseye-arrow", "cooldown": 0.7, "damage": 18},
        upgrade
        | {
            "id": "bombard",
            "name": "Bombard",
            "icon": "nuke",
            "cooldown": 2,
            "damage": 36,
            "splash": 1.4,
            "against": {"air": 0},
        },
    ]
    first_nights = {"grunt": 1, "runner": 2, "brute": 4, "bat": 7, "knight": 12}
    pool = [{"archetype": name, "from_night": number} for name, number in first_nights.items()]
    pool.append({"archetype": "ogre", "from_night": 10, "every": 5, "max_count": 3})
    project = project.changed(
        archetypes=[*project.archetypes, *enemies],
        towers=towers,
        siege=project.siege.changed(starting_gold=120, hit="max(damage - armour, 1)"),
        nights=(),
        campaign={"nights": nights, "bonus": 25, "hp_factor": "1 + 0.12 * (n - 1)", "pool": pool},
    )
    return draw_targets(project, project.players[0].id, Shape("boss", 1, nights, 2.2, 1.5, dip=0.12).middles())


def _enemy(name: str, icon: str, colour: str, **stats: float) -> dict[str, object]:
    return {"id": name, "name": name.capitalize(), "icon": icon, "colour": colour, "spawn_weight": 0, "stats": stats}


def _night(hp_factor: float, **counts: int) -> dict[str, object]:
    steps = [{"spawn": name, "count": count} for name, count in counts.items()]
    return {"bonus": 20, "hp_factor": hp_factor, "groups": [{"delay": 1, "steps": steps}]}
