"""One scenario for each rule of towers and of what enemies do about them, small enough to check by hand.

Unless a test says otherwise, an enemy has 10 hp, walks a route of 9 tiles at 10 ticks a tile, and leaks on arrival.
A tower reaches the whole map, takes 2 hp, and shoots once: on tick 0, at the first enemy.
"""

import pytest

from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import KILLED, LEAKED
from spawnwright.model.errors import DesignError
from tests.support import project_of

ROUTE = [[0, 0], [9, 0]]


def enemy(name="walker", tags=(), abilities=None, **stats):
    return {"id": name, "tags": tags, "stats": {"hp": 10, "speed": 3, "gold": 1, **stats}, "abilities": abilities or {}}


def parent_of(child, count=1, **abilities):
    return enemy("parent", abilities={"children": [{"archetype": child, "count": count}], **abilities}, hp=4)


def tower(name="arrow", **fields):
    return {"id": name, "cost": 10, "range": 50, "cooldown": 100, "damage": 2, **fields}


def build(action, x, y, kind=None):
    return {"action": action, "x": x, "y": y, "tower": kind}


def defence(enemies, towers=(), *, steps=None, builds=None, board=None, night=None, campaign=None, **rules):
    """Each enemy spawns on tick 0, and each tower stands in row 2, from the left."""
    steps = steps or [{"spawn": each["id"]} for each in enemies]
    builds = builds or [build("tower", x, 2, each["id"]) for x, each in enumerate(towers)]
    return project_of(
        *enemies,
        towers=towers,
        map={"terrain": ["." * 10] * 4, "portals": [[0, 0]], "routes": [ROUTE], "princess": [9, 0], **(board or {})},
        siege={"princess_range": 0, "grab_time": 0, **rules},
        nights=[{"groups": [{"delay": 0, "steps": steps}], **(night or {})}],
        campaign=campaign or {},
        players=[{"id": "player", "builds": builds}],
    )


def play(project, night=1):
    return record_night(project, project.players[0], night, 1)


def ends(project):
    return [(each["fate"], each["end_tick"]) for each in play(project).enemies]


def hp_left(project):
    return pytest.approx(play(project).enemies["hp"].tolist())


@pytest.mark.parametrize(
    ("aim", "target"), [("first", 1), ("last", 2), ("strongest", 3), ("weakest", 4), ("nearest", 5)]
)
def test_a_tower_aims_as_it_is_told(aim, target):
    # The second shot is on tick 30, when they are at x = 2, 8, 1, 3, 4 and 6.
    speeds_and_hp = [(2, 10), (8, 10), (1, 10), (3, 99), (4, 5), (6, 10)]
    enemies = [enemy(f"e{index}", speed=speed, hp=hp) for index, (speed, hp) in enumerate(speeds_and_hp)]
    project = defence(enemies, [tower(aim=aim, damage=0, cooldown=1)], builds=[build("tower", 6, 2, "arrow")])
    assert play(project).shots(30, 30)["enemy"].tolist() == [target]


def test_splash_hits_all_within_its_reach_of_the_target():
    # Tick 0 hits all three. On tick 30 they are at x = 6, 4 and 3.9.
    enemies = [enemy("a", speed=6), enemy("b", speed=4), enemy("c", speed=3.9)]
    recording = play(defence(enemies, [tower(splash=2, cooldown=1)]))
    assert recording.alive(30)[1]["hp"].tolist() == [6, 6, 8]


@pytest.mark.parametrize(
    ("towers", "ticks"),
    [
        ([tower(slow=0.5, slow_time=2)], 120),  # 3 tiles in 60 ticks, then 6 in 60
        ([tower(slow=0, slow_time=1)], 120),
        ([tower(slow=0.5, slow_time=2), tower("ice", slow=0.2, slow_time=1)], 129),  # 0.6 + 1.5 tiles in 60 ticks
        ([tower(slow=0.5, slow_time=2, damage=0)], 120),
        ([tower(slow=0.5, slow_time=2, against={"big": 0.5})], 120),
        ([tower(slow=0.5, slow_time=2, against={"big": 0})], 90),
    ],
)
@pytest.mark.parametrize("flies", [False, True])
def test_the_strongest_slow_in_force_applies(towers, ticks, flies):
    assert ends(defence([enemy(tags=["big"], abilities={"flies": flies})], towers)) == [(LEAKED, ticks)]


def test_a_pit_under_a_route_multiplies_a_slow():
    builds = [build("tower", 0, 2, "arrow"), build("pit", 4, 0)]
    assert ends(defence([enemy()], [tower(slow=0.5, slow_time=60)], builds=builds)) == [(LEAKED, 8 * 20 + 40)]


def test_the_strongest_poison_in_force_applies_past_armour():
    towers = [tower(poison=3, poison_time=2), tower("venom", poison=6, poison_time=0.5)]
    project = defence([enemy(armour=50)], towers, hit="damage - armour")
    assert hp_left(project) == [10 - 6 * 0.5 - 3 * 1.5]


def test_a_poison_kill_pays_gold():
    recording = play(defence([enemy(gold=7)], [tower(poison=6, poison_time=9)]))
    assert recording.last_tick == 40  # 8 hp at 0.2 a tick
    assert recording.gold(40) == 50 - 10 + 7


def test_factors_multiply_and_at_zero_even_splash_ignores_an_enemy():
    enemies = [enemy("bat", ["air", "big"]), enemy("ogre", ["big", "soft"]), enemy()]
    arrow = tower(splash=1, against={"air": 0, "big": 0.5, "soft": 3})
    assert hp_left(defence(enemies, [arrow])) == [10, 7, 8]


@pytest.mark.parametrize(
    ("hit", "fields", "stats", "taken"),
    [
        ("damage - armour", {}, {"armour": 0.5}, 1.5),
        ("damage - armour", {}, {}, 2),
        ("damage - armour", {}, {"armour": 5}, 0),
        ("damage - armour", {"against": {"big": 3}}, {"armour": 5}, 1),
        ("max(damage - armour, 0.1 * damage)", {}, {"armour": 5}, 0.2),
        ("damage + n + hp / 10", {"damage": "3 * n"}, {}, 5),
        ("max(1, damage)", {"damage": 0}, {}, 0),
    ],
)
def test_the_hit_rule_says_what_a_hit_takes(hit, fields, stats, taken):
    assert hp_left(defence([enemy(tags=["big"], **stats)], [tower(**fields)], hit=hit)) == [10 - taken]


def test_regen_stops_at_full_health():
    track = play(defence([enemy(abilities={"regen": 3})], [tower(damage=5)])).track(0)
    assert track["hp"][[0, 20, 50, 80]].tolist() == pytest.approx([5, 7, 10, 10])


@pytest.mark.parametrize(("leak_cost", "won"), [(0, True), (2, True), (3, False), (50, False)])
def test_a_night_is_won_while_a_heart_is_left(leak_cost, won):
    recording = play(defence([enemy(abilities={"leak_cost": leak_cost})]))
    assert (recording.result["hearts_lost"], recording.won) == (leak_cost, won)


@pytest.mark.parametrize(("carry", "hearts"), [(False, [3, 3, 3, 5]), (True, [3, 1, 0, 0])])
def test_hearts_are_restored_unless_they_carry(carry, hearts):
    campaign = {"nights": 4, "rules": [{"from_night": 2, "to_night": 3, "steps": [{"spawn": "walker"}]}]}
    project = defence([enemy(abilities={"leak_cost": 2})], campaign=campaign, hearts=5, hearts_carry=carry)
    nights = [play(project, number) for number in (1, 2, 3, 4)]
    left = [night.hearts(night.last_tick) for night in nights]
    assert left == hearts
    assert [night.won for night in nights] == [count > 0 for count in hearts]


def test_children_go_on_from_where_the_parent_is_killed():
    # Killed on tick 30 at x = 3. The children walk the 6 tiles left in 30 ticks.
    enemies = [parent_of("imp", 2), enemy("imp", speed=6)]
    project = defence(enemies, [tower(cooldown=1)], steps=[{"spawn": "parent"}])
    assert ends(project) == [(KILLED, 30), (LEAKED, 60), (LEAKED, 60)]


def test_how_far_a_child_gets_is_measured_from_its_parents_portal():
    # The parent is killed on tick 30 at x = 3, and the child on tick 60 at x = 6.
    project = defence([parent_of("imp"), enemy("imp", hp=2)], [tower(cooldown=1)], steps=[{"spawn": "parent"}])
    assert play(project).result["furthest"] == pytest.approx(6 / 9)


def test_a_parent_that_leaks_has_no_children():
    assert ends(defence([parent_of("imp"), enemy("imp")], steps=[{"spawn": "parent"}])) == [(LEAKED, 90)]


def test_children_take_the_hp_factor_but_not_the_steps_stats_or_a_slow():
    steps = [{"spawn": "parent", "stats": {"hp": 1, "speed": 1}}]
    frost = tower(slow=0.5, slow_time=9)
    project = defence([parent_of("imp"), enemy("imp")], [frost], steps=steps, night={"hp_factor": 2})
    assert ends(project) == [(KILLED, 0), (LEAKED, 90)]
    assert play(project).enemies["hp"][1] == 20


@pytest.mark.parametrize(
    ("parent_flies", "child_flies", "route", "ticks"),
    [
        (False, True, [[0, 0], [6, 0], [6, 4]], 50),  # from (3, 0): 3, 4, 5
        (True, False, [[0, 0], [0, 2], [9, 2], [9, 0]], 20 + 60 + 20),  # from (3, 0) down to (3, 2), and on
        (True, False, None, 60),
    ],
)
def test_a_child_that_moves_otherwise_finds_its_own_way(parent_flies, child_flies, route, ticks):
    enemies = [parent_of("imp", flies=parent_flies), enemy("imp", abilities={"flies": child_flies}, hp=99)]
    project = defence(enemies, [tower(cooldown=1)], steps=[{"spawn": "parent"}], board={"routes": [route]})
    assert ends(project) == [(KILLED, 30), (LEAKED, 30 + ticks)]


def test_a_route_is_followed_over_any_ground_and_a_flyer_cuts_across():
    board = {"terrain": [".#########", *["#" * 10] * 3], "routes": [[[-1.5, 0], [1.5, 0], [1.5, 4]]]}
    project = defence([enemy(), enemy("bat", abilities={"flies": True})], board=board)
    assert ends(project) == [(LEAKED, 70), (LEAKED, 50)]


def test_road_is_walked_but_not_built_on_and_a_plot_takes_only_a_tower():
    board = {"terrain": [".++.", "====", "...."], "routes": [], "princess": [3, 0]}
    builds = [build("tower", 1, 1, "arrow"), build("pit", 2, 1), build("wall", 1, 0), build("tower", 2, 0, "arrow")]
    recording = play(defence([enemy()], [tower()], board=board, builds=builds))
    assert [recording.board.pieces(kind) for kind in ("tower", "pit", "wall")] == [[(2, 0)], [], []]
    assert recording.last_tick == 50


CHAIN = [
    tower("ballista", upgrade_only=True, cost=25, cost_step=100, refund=12),
    tower("arrow", cost_step=3, refund=4, upgrades_to="ballista"),
    tower("frost", cost=1),
]
ARROW = build("tower", 0, 2, "arrow")
UPGRADE = build("upgrade", 0, 2)


@pytest.mark.parametrize(
    ("builds", "standing", "spent"),
    [
        (
            [ARROW, build("tower", 1, 2, "frost"), build("tower", 2, 2, "arrow")],
            ["arrow", "frost", "arrow"],
            10 + 1 + 13,
        ),
        ([ARROW, UPGRADE, build("tower", 1, 2, "arrow")], ["ballista", "arrow"], 10 + 25 + 10),
        ([ARROW, UPGRADE, build("sell", 0, 2)], [], 10 + 25 - 12),
        ([UPGRADE, build("tower", 0, 2, "ballista"), ARROW, UPGRADE, UPGRADE], ["ballista"], 35),
        (
            [
                ARROW,
                build("tower", 1, 2, "arrow"),
                build("tower", 2, 2, "arrow"),
                UPGRADE,
                build("tower", 3, 2, "frost"),
            ],
            ["arrow"] * 3,
            39,
        ),
    ],
)
def test_towers_are_bought_upgraded_and_sold_at_their_kinds_price(builds, standing, spent):
    recording = play(defence([enemy()], CHAIN, builds=builds))
    assert [kind.id for kind in recording.board.towers.values()] == standing
    assert recording.result["gold_spent"] == spent


@pytest.mark.parametrize(("version", "fate"), [(1, KILLED), (2, LEAKED)])
def test_only_in_version_1_does_the_princess_shoot_at_range_0(version, fate):
    project = project_of(
        enemy(hp=1),
        format_version=version,
        siege={"princess_range": 0},
        nights=[{"groups": [{"steps": [{"spawn": "walker"}]}]}],
        players=[{"id": "player"}],
    )
    assert play(project).enemies["fate"].tolist() == [fate]


def test_children_without_end_are_refused():
    def family(count, last_child):
        names = ["a", "b", "c", last_child]
        children = [{"children": [{"archetype": name, "count": count}]} for name in names[1:]]
        parents = [enemy(name, abilities=each) for name, each in zip("abc", children, strict=True)]
        return defence([*parents, enemy("d")], steps=[{"spawn": "a"}])

    with pytest.raises(DesignError, match="a → b → c → a"):
        play(family(1, "a"))
    with pytest.raises(DesignError, match="27,931 enemies, counting children"):  # 1 + 30 + 900 + 27,000
        play(family(30, "d"))
