"""Importing Tiled maps. Expected tiles are worked out by hand from Tiled's description of its format."""

import base64
import gzip
import json
import math
import random
import struct
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
import zstandard

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.cli.app import run
from spawnwright.edits.fixes import apply_fix
from spawnwright.storage.project.project_file import save_project
from tests.tiled_maps import BEND, BEND_AS_ROAD, layer, objects, tmx

GAME = "game.spawn.json"
LINE = '<object x="5" y="10"><polyline points="0,0 30,0"/></object>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
FLIPPED = [0xA0000001 if gid else 0x80000000 for gid in BEND]


@pytest.fixture
def take(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(source, *roles, name="level.tmx"):
        if isinstance(source, str):
            Path(name).write_text(source, encoding="utf-8")
            source = name
        status = run(["import", str(source), "--into", GAME, "--json", *(f"--map={role}" for role in roles)])
        out, err = capsys.readouterr()
        if status:
            return SimpleNamespace(status=status, err=err)
        answer = json.loads(out)
        return SimpleNamespace(map=load_project(GAME).map, notes=" ".join(answer["notes"]), board=answer["board"])

    return command


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def tmj(*layers, **keys):
    header = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 20}
    return json.dumps(header | {"layers": layers} | keys)


def tiles_of(siege_map, ground):
    return {(x, y) for y, row in enumerate(siege_map.terrain) for x, each in enumerate(row) if each == ground}


def guesses(project):
    return [problem for problem in design_problems(project) if problem.code.endswith("-not-set")]


@pytest.mark.parametrize(
    ("name", "role", "length", "plots"),
    [("fxgl-td1", "towerBase=plot", 53.65, 14), ("taipo-level1", "tower_slot=plot", 40, 6)],
)
def test_a_published_map_with_a_route(take, shared_data, name, role, length, plots):
    done = take(shared_data(f"maps/{name}.tmx"), role)
    assert done.board["route_lengths"] == [pytest.approx(length, abs=0.005)]
    assert len(tiles_of(done.map, "+")) == done.board["plots"] == plots
    assert not guesses(load_project(GAME))


def test_a_published_map_with_a_road_alone(take, shared_data):
    done = take(shared_data("maps/tinydefence-beach.tmx"), "Waypoints=road")
    assert (len(tiles_of(done.map, "=")), len(tiles_of(done.map, "+"))) == (64, 386)
    assert (done.map.portals, done.map.princess) == (((1, 10),), (28, 10))
    assert len(guesses(load_project(GAME))) == 2


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_xml_and_json(take, compression):
    text = packed(FLIPPED, compression)
    data = f'<data encoding="base64" compression="{compression}">\n  {text}\n  </data>'
    assert take(tmx(layer("Path", data=data)), "Path=road").map.terrain == BEND_AS_ROAD
    path = {"type": "tilelayer", "name": "Path", "width": 4, "height": 3, "encoding": "base64", "data": text}
    assert take(tmj(path | {"compression": compression}), "Path=road", name="a.tmj").map.terrain == BEND_AS_ROAD


def test_csv_xml_tiles_and_an_old_json_map(take):
    assert take(tmx(layer("Path", FLIPPED)), "path=ROAD").map.terrain == BEND_AS_ROAD
    cells = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in BEND)
    assert take(tmx(layer("Path", data=f"<data>{cells}</data>")), "Path=road").map.terrain == BEND_AS_ROAD
    path = {"type": "tilelayer", "name": "Path", "width": 4, "height": 3, "data": BEND, "properties": {}}
    old = tmj(path, version=1, tilesets=[{"firstgid": 1, "tiles": {"0": {"terrain": [0, 0, 0, 0]}}}])
    assert take(old, "Path=road", name="old.json").map.terrain == BEND_AS_ROAD


@pytest.mark.parametrize("seed", range(5))
def test_an_infinite_map_is_cut_down_to_its_tiles(take, seed):
    rng = random.Random(seed)
    painted = {(rng.randrange(-32, 32), rng.randrange(-32, 32)) for _ in range(30)}
    chunks = ""
    for left, top in {(x // 16 * 16, y // 16 * 16) for x, y in painted}:
        gids = [(left + x, top + y) in painted for y in range(16) for x in range(16)]
        chunks += f'<chunk x="{left}" y="{top}" width="16" height="16">{packed(gids, "zlib")}</chunk>'
    data = f'<data encoding="base64" compression="zlib">{chunks}</data>'
    line = objects('<object x="5" y="10"><polyline points="0,0 10,0"/></object>')
    blank = layer("Blank", data='<data encoding="csv"/>')
    done = take(tmx(layer("Path", data=data) + blank + line, infinite=1, width=500), "Path=road")
    left = min(x for x, _ in painted)
    top = min(y for _, y in painted)
    assert tiles_of(done.map, "=") == {(x - left, y - top) for x, y in painted}
    assert done.map.routes == (((-left, -top), (1 - left, -top)),)
    assert f"Tiled's ({left}, {top})" in done.notes


def test_offsets_of_groups_add_up_and_a_group_gives_its_role(take):
    inner = layer("Path", attributes='offsetx="-10"') + objects(LINE, 'offsetx="-20"')
    body = f'<group name="Outer" offsetx="20"><group name="Inner" offsety="20">{inner}</group></group>'
    done = take(tmx(body), "Outer=road", "Things=routes")
    assert done.map.terrain == ("++++", "+==+", "++=+")
    assert done.map.routes == (((0, 1), (3, 1)),)
    assert "Left out 3 tiles" in done.notes


@pytest.mark.parametrize(
    ("tileset", "written", "tile"),
    [
        ("", '<object type="slot" x="10" y="20" width="10" height="20"/>', (1, 1)),
        ("", '<object class="slot" x="29" y="41"><point/></object>', (2, 2)),
        ("", '<object type="slot" gid="1" x="10" y="40" width="10" height="20"/>', (1, 1)),
        ("", '<object type="slot" gid="2147483649" x="10" y="40"/>', (1, 1)),
        ("", '<object type="slot" x="20" y="20" width="20" height="10" rotation="90"/>', (1, 1)),
        ("", '<object type="slot" gid="1" x="20" y="20" width="10" height="20" rotation="180"/>', (1, 1)),
        ("", '<object type="slot" x="30" y="60"><polygon points="0,0 -10,0 -10,-20"/></object>', (2, 2)),
        ('objectalignment="topleft">', '<object type="slot" gid="1" x="10" y="40" width="10" height="20"/>', (1, 2)),
        ('objectalignment="center">', '<object type="slot" gid="1" x="18" y="22" width="10" height="20"/>', (1, 1)),
        ('><tileoffset x="10" y="0"/>', '<object type="slot" gid="1" x="10" y="40"/>', (2, 1)),
        ('><tile id="2" type="slot"/>', '<object gid="3" x="10" y="40"/><object gid="2" x="20" y="40"/>', (1, 1)),
    ],
)
def test_an_object_marks_the_tile_under_its_centre(take, tileset, written, tile):
    Path("set.tsx").write_text(f'<tileset tilewidth="10" tileheight="20" {tileset or ">"}</tileset>')
    done = take(tmx('<tileset firstgid="1" source="set.tsx"/>' + objects(written + LINE)), "slot=plot")
    assert tiles_of(done.map, "+") == {tile}
    assert len(tiles_of(done.map, "#")) == 11


@pytest.mark.parametrize(
    ("size", "inner", "tiles"),
    [
        ('x="10" y="20" width="30" height="40"', "", {(x, y) for x in (1, 2, 3) for y in (1, 2)}),
        ('x="20" y="20" width="40" height="10" rotation="90"', "", {(1, 1), (1, 2)}),
        ('x="10" y="20"', '<polygon points="0,0 28,0 0,44"/>', {(1, 1), (2, 1), (1, 2)}),
        ('x="0" y="18" width="30" height="24"', "<ellipse/>", {(0, 1), (1, 1), (2, 1)}),
        ('x="2" y="24" width="26" height="52"', "<ellipse/>", {(1, 1), (0, 2), (1, 2), (2, 2)}),
    ],
)
def test_an_area_of_rock_covers_its_tiles(take, size, inner, tiles):
    done = take(tmx(objects(f'<object type="cliff" {size}>{inner}</object>{LINE}')), "cliff=rock")
    assert tiles_of(done.map, "#") == tiles


def test_templates_give_shape_type_and_tileset_and_missing_files_are_noted(take):
    Path("kit").mkdir()
    Path("kit/set.tsx").write_text('<tileset objectalignment="topleft"><tile id="0" class="slot"/></tileset>')
    Path("kit/slot.tx").write_text('<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>')
    way = {"type": "template", "object": {"rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 40, "y": 0}]}}
    Path("kit/way.tj").write_text(json.dumps(way))
    placed = (
        '<object template="kit/slot.tx" x="20" y="20"/><object template="kit/way.tj" x="5" y="10"/>'
        '<object template="gone.tx"/><object type="slot" gid="1" x="30" y="60"/>'
    )
    done = take(tmx('<tileset firstgid="1" source="gone.tsx"/>' + objects(placed)), "slot=plot")
    assert tiles_of(done.map, "+") == {(2, 1), (3, 2)}
    assert done.map.routes == (((0, 0), (0, 2)),)
    assert "gone.tx is missing" in done.notes
    assert "gone.tsx is missing" in done.notes


def test_lines_are_routes_unless_told_otherwise(take):
    ring = '<object type="ring" x="5" y="10"><polygon points="0,0 30,0 30,40"/></object>'
    level = tmx(objects(LINE + ring))
    done = take(level)
    assert (done.map.terrain, done.map.portals, done.map.princess) == (("++++",) * 3, ((0, 0),), (3, 0))
    assert take(level, "ring=routes").board["route_lengths"] == [3, pytest.approx(5 + math.sqrt(13))]
    assert take(level, "Things=none").map.terrain == ("....",) * 3
    assert take(level, "Things=road", "ring=none").map.terrain == ("====", "++++", "++++")


def test_marked_landmarks_are_cleared_and_a_portal_at_a_routes_start_is_the_routes(take):
    marks = '<object type="in" x="5" y="10"/><object type="in" x="5" y="50"/><object type="out" x="35" y="50"/>'
    done = take(tmx(layer("Path") + objects(LINE + marks)), "Path=road", "in=portals", "out=princess")
    assert (done.map.portals, done.map.princess) == (((0, 0), (0, 2)), (3, 2))
    assert done.map.routes == (((0, 0), (3, 0)), None)
    assert done.map.terrain == ("==++", "+=++", "====")


def test_guesses_are_noted_and_are_problems_until_moved_or_kept(take, capsys):
    done = take(tmx(layer("Path")), "Path=road")
    assert "where enemies come from" in done.notes
    assert "where the goal is" in done.notes
    run(["check", GAME, "--json"])
    assert {"portal-not-set", "goal-not-set"} <= {
        each["code"] for each in json.loads(capsys.readouterr().out)["problems"]
    }
    project = load_project(GAME)
    (left,) = guesses(project.changed(map=project.map.changed(princess=(2, 2))))
    assert left.code == "portal-not-set"
    for problem in guesses(project):
        project = apply_fix(project, problem.fix.edit, problem.fix.arguments)
    assert not guesses(project)
    assert run(["export", GAME, "-o", "-"]) == 0
    assert "guessed" not in capsys.readouterr().out


def points(*marks):
    return "".join(
        f'<object name="{name}" x="{10 * x + 5}" y="{20 * y + 10}"><point/></object>' for name, x, y in marks
    )


@pytest.mark.parametrize(
    ("marks", "roles", "routes"),
    [
        ([("", 0, 0), ("", 2, 0), ("", 2, 2)], [], [((0, 0), (2, 0), (2, 2))]),
        ([("p10", 2, 2), ("p1", 0, 0), ("p2", 2, 0)], [], [((0, 0), (2, 0), (2, 2))]),
        ([("a1", 0, 0), ("b1", 0, 2), ("a2", 3, 1), ("b2", 3, 1)], [], [((0, 0), (3, 1)), ((0, 2), (3, 1))]),
        ([("End", 2, 2), ("", 2, 0), ("In", 0, 0)], ["In=portals", "End=princess"], [((0, 0), (2, 0), (2, 2))]),
    ],
)
def test_points_in_order_make_a_route(take, marks, roles, routes):
    level = tmx(objects(points(*marks)))
    assert list(take(level, "Things=routes", *roles).map.routes) == routes
    again = take(level)
    assert list(again.map.routes) == routes
    assert "--map=Things=routes" in again.notes


def test_only_the_board_is_replaced(take, starter):
    save_project(starter, GAME)
    done = take(tmx(layer("Path")), "Path=road")
    after = load_project(GAME)
    assert after.changed(map=starter.map, imports=()) == starter
    assert "is kept, but this board has no place" in done.notes
    assert "build-blocked" in {problem.code for problem in design_problems(after)}


@pytest.mark.parametrize(
    ("source", "role", "cause"),
    [
        (tmx("", orientation="isometric"), "a=road", "it is isometric"),
        (tmx("<never closed", width=101), "a=road", "101×3 tiles"),
        (tmx("", tilewidth=0), "a=road", "tilewidth"),
        (tmx("", infinite=1), "a=road", "nothing on it"),
        (tmx(objects('<object x="0"/><object x="1000"/>'), infinite=1), "a=road", "spans 101×1"),
        (tmx(layer("Path"))[:-20], "Path=road", "cut short"),
        ("", "a=road", "cut short"),
        ("<tileset/>", "a=road", "not a Tiled map"),
        (tmx(layer("Path", BEND[1:])), "Path=road", "'Path' should hold 12 tiles (4×3), but holds 11"),
        (tmx(layer("Path", ["x"] * 12)), "Path=road", "tile's number"),
        (tmx(layer("P", data='<data encoding="base64" compression="zstd">AAAAAAAA</data>')), "P=road", "damaged zstd"),
        (tmx(layer("Path")), "Paht=road", "Did you mean 'Path'?"),
        (tmx(layer("Path")), "Path=lava", "'lava' is not a role"),
        (tmx(layer("Path")), "Path=routes", "a route is a polyline"),
        (tmx(objects(LINE.replace("30,0", "90,0"))), "Things=routes", "(9, 0), over 2 tiles off the map"),
        (tmx(objects('<object x="nan"/>')), "Things=plot", "finite"),
        (tmx(objects(""), width=1, height=1), "Things=none", "no room"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(take, source, role, cause):
    done = take(source, role)
    assert done.status == 2
    assert "level.tmx" in done.err
    assert cause in done.err
    assert not Path(GAME).exists()


def test_a_portal_with_no_way_is_noted(take):
    marks = objects('<object type="in" x="35" y="10"/><object type="out" x="5" y="10"/>')
    done = take(tmx(layer("Path") + marks), "Path=road", "in=portals", "out=princess")
    assert "no way to the goal from portal 1" in done.notes


@pytest.mark.parametrize(("end", "is_noted"), [(2, True), (7, False)])
def test_a_route_that_ends_away_from_the_goal_is_noted(take, end, is_noted):
    route = f'<object x="5" y="5"><polyline points="0,0 {10 * end},0"/></object>'
    marks = objects(route + '<object type="out" x="75" y="5"/>')
    done = take(tmx(marks, width=8), "out=princess")
    assert ("ends away from the goal" in done.notes) == is_noted
