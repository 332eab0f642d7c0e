"""One scenario for each rule of the siege, small enough to check by hand.

Unless a test says otherwise, an enemy has 10 hp and walks 3 tiles a second, so a tile takes 10 ticks and a grab 30.
A shot takes 2 hp, and the princess holds her fire.
"""

import pytest

from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import KILLED, LEAKED
from spawnwright.model.errors import DesignError
from tests.support import TURRET, project_of

PIECES = {"W": "wall", "T": "tower", "_": "pit"}


def enemy(name="walker", hp=10, speed=3, gold=1, tags=(), **abilities):
    return {"id": name, "tags": tags, "stats": {"hp": hp, "speed": speed, "gold": gold}, "abilities": abilities}


def siege(picture, *enemies, delay=0, nights=({},), builds=(), player=None, turret=None, **rules):
    """In the picture > is a portal, P the princess, # rock, W a wall, T a turret and _ a pit."""
    rows = picture.split()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    builds = [*((PIECES[mark], *tile) for tile, mark in marks.items() if mark in PIECES), *builds]
    builds = [{"action": action, "x": x, "y": y, "tower": "turret"} for action, x, y in builds]
    group = {"delay": delay, "steps": [{"spawn": each["id"]} for each in enemies]}
    return project_of(
        *{each["id"]: each for each in enemies}.values(),
        map={
            "terrain": ["".join("#" if mark == "#" else "." for mark in row) for row in rows],
            "portals": [tile for tile, mark in marks.items() if mark == ">"],
            "princess": next(tile for tile, mark in marks.items() if mark == "P"),
        },
        siege=rules,
        towers=[TURRET | (turret or {})],
        nights=[{"groups": [group], **night} for night in nights],
        players=[{"id": "player", "shot_chance": 0, "builds": builds, **(player or {})}],
    )


def play(project, night=1, seed=1):
    return record_night(project, project.players[0], night, seed)


def ends(project, night=1):
    return [(each["fate"], each["end_tick"]) for each in play(project, night).enemies]


def shots(project):
    return [(shot["tick"], shot["enemy"]) for shot in play(project).trace.shots]


@pytest.mark.parametrize(
    ("picture", "abilities", "tiles"),
    [
        (">...P", {}, 4),
        (">.. ... ..P", {}, 4),  # no diagonals
        (">.W.P .....", {}, 6),
        (">.#.P .....", {}, 6),
        (">.W.P .....", {"crosses_walls": 1}, 4),
        (">W.WP .....", {"crosses_walls": 1}, 4),
        (">WW.P .....", {"crosses_walls": 1}, 6),
        (">WW.P .....", {"crosses_walls": 2}, 4),
        (">.#.P .....", {"crosses_walls": 1}, 6),
        (">.T.P .....", {"crosses_walls": 1}, 6),
        (">._.P", {}, 5),  # one tile at half speed
        (">___P", {}, 7),
        (">._.P", {"crosses_walls": 1}, 5),
        (">W#_P .....", {"flies": True}, 4),
        (">.... .W#.. .._W. ....P", {"flies": True}, 5),  # 3, 4, 5
    ],
)
def test_the_way_takes_as_long_as_this_many_tiles(picture, abilities, tiles):
    assert ends(siege(picture, enemy(hp=1000, **abilities))) == [(LEAKED, 10 * tiles + 30)]


def test_a_sprinter_leaks_with_no_grab_time():
    assert ends(siege(">..P", enemy(speed=9, grab_time=0))) == [(LEAKED, 10)]


def test_a_grab_can_be_shot():
    # With a range of 0 she fires as it arrives on tick 20, and again 15 ticks into the grab.
    rules = {"player": {"shot_chance": 1}, "princess_range": 0, "princess_point_blank": True}
    assert ends(siege(">.P", enemy(hp=4), princess_cooldown=0.5, **rules)) == [(KILLED, 35)]
    assert ends(siege(">.P", enemy(hp=4), **rules)) == [(LEAKED, 50)]
    assert ends(siege(">.P", enemy(hp=1, grab_time=0), **rules)) == [(LEAKED, 20)]


def test_no_speed_tunnels_through_a_wall_or_over_a_pit():
    # 3 tiles a tick along a way of 10 tiles, of which the pit counts twice.
    recording = play(siege(">W..P .W... _W... .....", enemy(speed=90)))
    assert [(at["x"], at["y"]) for at in recording.track(0)[:5]] == [(0, 0), (0, 2.25), (2, 3), (4, 2), (4, 0)]
    assert ends(siege(">W..P .W... .....", enemy(speed=1e9))) == [(LEAKED, 31)]


def test_a_turret_fires_from_three_and_a_half_tiles_every_half_second():
    project = siege(">........PT", enemy())  # in reach from x = 6.5
    assert shots(project) == [(65, 0), (80, 0), (95, 0), (110, 0)]
    assert ends(project) == [(LEAKED, 120)]


def test_the_princess_fires_from_six_tiles_every_second():
    assert shots(siege(">........P", enemy(), player={"shot_chance": 1})) == [(30, 0), (60, 0), (90, 0)]


def test_a_cooldown_carries_its_fraction_over():
    # 0.11 s is 3.3 ticks, so shots are due at 0, 3.3 and 6.6.
    assert [tick for tick, _ in shots(siege(">.PT", enemy(hp=6), turret={"cooldown": 0.11}))] == [0, 4, 7]


@pytest.mark.parametrize(("night", "needed"), [(1, 6), (2, 4), (3, 4), (4, 3), (5, 3)])
def test_damage_grows_every_second_night(night, needed):
    assert ends(siege(">.PT", enemy(hp=12, speed=0.1), nights=[{}] * 5), night) == [(KILLED, 15 * (needed - 1))]


def test_a_turret_aims_at_the_least_way_left():
    # They start level, so the first to spawn is hit. By the next shot the quick one leads.
    assert shots(siege(">....P ..T...", enemy("slow", speed=1), enemy("quick")))[:3] == [(0, 0), (15, 1), (30, 1)]


def test_way_left_is_measured_along_the_maze():
    # The first is 2 tiles from the princess but 6 on foot; the second is 3 either way.
    assert shots(siege(">#P..> .#.T.. ......", enemy(), enemy()))[0] == (0, 1)


@pytest.mark.parametrize(("priority", "first"), [([], 0), (["b"], 1), (["c", "b"], 2), (["x", "b", "c"], 1)])
def test_the_princess_shoots_priority_tags_first_and_turrets_do_not(priority, first):
    enemies = [enemy(tag, tags=[tag]) for tag in "abc"]
    project = siege(">.PT", *enemies, player={"shot_chance": 1, "priority_tags": priority})
    assert shots(project)[:2] == [(0, 0), (0, first)]


def test_the_princess_takes_her_shot_as_often_as_the_player_does():
    project = siege(">P", enemy(hp=10_000, speed=0.001), player={"shot_chance": 0.3})  # 1,001 chances
    assert len(shots(project)) == pytest.approx(300, abs=45)


@pytest.mark.parametrize(("healers", "needed"), [(0, 5), (1, 7), (2, 9)])
def test_healers_in_range_delay_a_tanks_death_and_auras_add(healers, needed):
    # Between shots each healer restores 0.5 hp, so k shots take 2k − 0.5 × healers × (k − 1) hp.
    project = siege(">.PT", enemy("tank", speed=0.1), *[enemy("healer", speed=0.1, heal_rate=1)] * healers)
    assert ends(project)[0] == (KILLED, 15 * (needed - 1))


@pytest.mark.parametrize(("picture", "needed"), [(">P> .T.", 5), (">P. T>.", 7)])
def test_healing_reaches_one_and_a_half_tiles(picture, needed):
    project = siege(picture, enemy("tank", speed=0.01), enemy("healer", speed=0.01, heal_rate=1))
    assert ends(project)[0] == (KILLED, 15 * (needed - 1))


def test_a_healer_heals_neither_itself_nor_past_the_maximum():
    assert ends(siege(">.PT", enemy(speed=0.1, heal_rate=1))) == [(KILLED, 60)]
    assert set(play(siege(">.PT", enemy(), enemy("healer", heal_rate=100))).track(0)["hp"]) == {8, 10}


def test_nothing_is_built_that_cuts_a_portal_off_and_it_costs_nothing():
    recording = play(siege(">WP .W. .T.", enemy(), builds=[("wall", 0, 0), ("wall", 2, 0), ("pit", 1, 2)]))
    assert recording.board.pieces("wall") == [(1, 0), (1, 1)]
    assert (recording.board.pieces("tower"), recording.board.pieces("pit")) == ([], [(1, 2)])
    assert recording.result["gold_spent"] == 20


def test_the_build_list_stops_at_what_is_unaffordable_and_resumes_there():
    # 15 + 20 leaves 15: too little for the third turret at 25, and the wall behind it waits too.
    project = siege(">...P TTTW.", enemy(hp=1000), nights=[{"bonus": 9}, {"bonus": 6}, {}])
    nights = [play(project, night) for night in (1, 2, 3)]
    assert [night.result["gold_spent"] for night in nights] == [35, 0, 30]
    assert [len(night.board.pieces("tower") + night.board.pieces("wall")) for night in nights] == [2, 2, 4]


@pytest.mark.parametrize(("piece", "cost", "refund"), [("wall", 5, 2), ("pit", 10, 3), ("tower", 15, 5)])
def test_selling_refunds_once_and_frees_the_tile(piece, cost, refund):
    builds = [(piece, 1, 1), ("sell", 1, 1), ("sell", 1, 1)]
    sold = play(siege(">.P ...", enemy(), builds=builds))
    assert (sold.board.pieces(piece), sold.gold(0)) == ([], 50 - cost + refund)
    assert play(siege(">.P ...", enemy(hp=99), builds=[*builds, (piece, 1, 1)])).gold(0) == 50 - 2 * cost + refund


def test_a_misplaced_piece_lands_on_a_neighbouring_tile_and_can_be_sold():
    picture, clumsy = ">...P ..... ..W.. .....", {"misplace_chance": 1}
    project = siege(picture, enemy(), player=clumsy)
    assert {play(project, seed=seed).board.pieces("wall")[0] for seed in range(30)} == {(1, 2), (3, 2), (2, 1), (2, 3)}
    assert play(siege(picture, enemy(), player=clumsy, builds=[("sell", 2, 2)])).board.pieces("wall") == []


def test_gold_adds_up_and_a_leak_pays_nothing():
    enemies = enemy("weak", hp=2, gold=3), enemy("weak", hp=2, gold=3), enemy("strong", hp=1000, gold=100)
    project = siege(">..P TW_.", *enemies, nights=[{"bonus": 25}, {}])
    first = play(project)
    assert [first.gold(tick) for tick in (0, 14, 15, first.last_tick)] == [23, 23, 26, 51]
    assert play(project, 2).result["gold_start"] == 50 - 15 - 5 - 10 + 3 + 3 + 25


@pytest.mark.parametrize(("leaks", "won"), [(0, True), (2, True), (3, False), (7, False)])
def test_a_night_is_won_with_fewer_leaks_than_hearts_and_the_campaign_goes_on(leaks, won):
    project = siege(">.P", *[enemy()] * leaks, delay=1, nights=[{"bonus": 20}, {}])
    for night, gold in ((1, 50), (2, 70)):
        recording = play(project, night)
        assert (recording.result["leaks"], recording.won, recording.result["gold_start"]) == (leaks, won, gold)


def test_a_recording_can_be_read_at_any_tick():
    recording = play(siege(">..P", enemy(), enemy(), delay=1))
    assert [recording.alive(tick)[0].tolist() for tick in (0, 29, 30, 59, 60, 90)] == [
        [0],
        [0],
        [0, 1],
        [0, 1],
        [1],
        [],
    ]
    assert [recording.position(1, tick) for tick in (0, 45, 500)] == [(0, 0), (1.5, 0), (3, 0)]
    assert (recording.leaked(59).tolist(), recording.leaked(60).tolist(), recording.last_tick) == ([], [0], 90)


@pytest.mark.parametrize(
    ("project", "words"),
    [
        (siege(">#P", enemy()), "portal 1 has no way"),
        (siege(">.P", enemy(speed=0)), "speed of walker is 0"),
        (siege(">.P", enemy(hp="1 - n")), "hp of walker is 0"),
        (siege(">.P", enemy(hp="1/(n-1)")), "divides by zero"),
        (siege(">.P", enemy(speed=0.0004)), "past the limit"),
        (siege(">.P", enemy(), nights=[{"groups": [{"steps": [{"spawn": "walkr"}]}]}]), "Did you mean 'walker'"),
        (siege(">.P", enemy(), nights=[]), "no night 1"),
    ],
)
def test_a_night_that_cannot_be_played_says_why(project, words):
    with pytest.raises(DesignError, match=words):
        play(project)


def test_a_cancelled_siege_stops():
    project, progress = siege(">.P", enemy()), Progress()
    progress.cancel()
    with pytest.raises(CancelledError):
        record_night(project, project.players[0], 1, 1, progress)
