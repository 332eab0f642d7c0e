"""Waves and towers in JSON, read by their structure. What cannot be told from the file is asked."""

import json
import random

import pytest

from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import view
from spawnwright.storage.sheets.plan import OpenQuestionError
from tests.storage.sheets.test_kinds import counts
from tests.support import project_of


@pytest.fixture
def bring(imported):
    """Each answer is the start of a label, and each must be asked for."""

    def plan(document, *answers, name="data.json", project=None, **options):
        text = document if isinstance(document, str) else json.dumps(document)
        for label in answers:
            with pytest.raises(OpenQuestionError) as asked:
                imported(text, project, name, **options)
            offered = asked.value.question.answers
            options = next((vars(each.options) for each in offered if each.label.startswith(label)), None)
            assert options, asked.value
        return imported(text, project, name, **options)

    return plan


def times(project, night=1):
    return [(spawn.archetype, spawn.time) for spawn in night_schedule(project, night).spawns]


def by_level(project):
    return {level.id: counts(view(project.game, level.id)) for level in project.game.levels}


def group(enemy, count, **more):
    return {"type": enemy, "count": count, **more}


FIRST = [group("newt", 2)]
SECOND = [group("crab", 3), group("eel", 1)]
WAVES = [{"enemies": FIRST}, {"enemies": SECOND}]
COUNTS = [{"newt": 2}, {"crab": 3, "eel": 1}]
SHAPES = {
    "lists of groups": [FIRST, SECOND],
    "keyed by number": {"1": {"enemies": FIRST}, "2": {"enemies": SECOND}},
    "keyed by word": {"version": 2, "wave_1": FIRST, "wave_2": SECOND},
    "keyed by name": {"waves": {"intro": {"spawns": FIRST}, "finale": {"spawns": SECOND}}},
    "an unknown word for groups": {"waveList": [{"id": 101, "lineup": FIRST}, {"id": 102, "lineup": SECOND}]},
    "groups keyed by enemy": [
        {"enemies": {"newt": {"amount": 2}}},
        {"enemies": {"crab": {"amount": 3}, "eel": {"amount": 1}}},
    ],
    "counts keyed by enemy": {"rounds": [{"enemies": each} for each in COUNTS]},
    "counts under that word": [{"enemy_counts": each} for each in COUNTS],
    "numbered, with an unknown word for the enemy": {
        "waves": [
            {"id": f"sea_wave_{number}", "number": number, "mix": [{"fishId": k, "count": n} for k, n in each.items()]}
            for number, each in enumerate(COUNTS, 1)
        ]
    },
    "a wave of counts": {"waves": COUNTS},
    "keys that count an enemy": {"waves": [{"newtCount": 2, "boss_hp": 7}, {"crabCount": 3, "eelCount": 1}]},
    "pairs": {"waves": [[["newt", 2]], [["crab", 3], ["eel", 1]]]},
    "names": {"waves": [["newt", "newt"], ["crab", "crab", "eel", "crab"]]},
    "two lists side by side": {"waves": [{"types": list(each), "counts": list(each.values())} for each in COUNTS]},
    "a boss apart": {"waves": [{"enemies": FIRST, "boss": None}, {"enemies": SECOND[:1], "boss": "eel"}]},
    "a boss's record": {"waves": [{"enemies": FIRST}, {"enemies": SECOND[:1], "boss": {"id": "eel"}}]},
    "a list of bosses": {"waves": [{"enemies": FIRST}, {"enemies": SECOND[:1], "bosses": [{"type": "eel"}]}]},
    "parts of a wave": {"waves": [{"subWaves": WAVES[:1]}, {"subWaves": [{"enemies": [each]} for each in SECOND]}]},
    "rewards and a wave's type": {
        "waves": [each | {"type": "normal", "count": 9, "rewards": [group("gem", 5)]} for each in WAVES]
    },
    "numbers as text": {"waves": [{"enemies": [group(k, str(n)) for k, n in each.items()]} for each in COUNTS]},
    "beside a path": {"name": "Cove", "path": [{"x": 1, "y": 2}, {"x": 3, "y": 2}], "waves": WAVES},
    "a row for each group": [{"wave": 1, **FIRST[0]}, {"wave": 2, **SECOND[0]}, {"wave": 2, **SECOND[1]}],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_waves_in_any_shape(bring, shape):
    project = bring(SHAPES[shape]).project
    assert counts(project) == COUNTS
    assert bring(SHAPES[shape], project=project).project is project


@pytest.mark.parametrize(
    ("document", "ids"),
    [
        ({"levels": [{"name": "Cove", "waves": WAVES}, {"name": "Reef", "waves": WAVES[1:]}]}, ["cove", "reef"]),
        ({"levels": [{"id": 1, "waves": WAVES}, {"id": 2, "waves": WAVES[1:]}]}, ["level_1", "level_2"]),
        ({"cove": {"waves": WAVES}, "reef": {"waves": WAVES[1:]}}, ["cove", "reef"]),
        ({"level1": WAVES, "level2": WAVES[1:]}, ["level1", "level2"]),
        ({"waves": {"map_a": WAVES, "map_b": WAVES[1:]}}, ["map_a", "map_b"]),
        ("Stage,Wave,Enemy,Count\nCove,1,newt,2\n,2,crab,3\n,,eel,1\nReef,1,crab,3\n,,eel,1", ["cove", "reef"]),
    ],
)
def test_several_levels_become_levels(bring, document, ids):
    name = "data.csv" if isinstance(document, str) else "data.json"
    answers = ["waves.entry"] * ("map_a" in ids)
    project = bring(document, *answers, name=name).project
    assert by_level(project) == dict(zip(ids, (COUNTS, COUNTS[1:]), strict=True))
    assert bring(document, *answers, name=name, project=project).project is project


def test_levels_that_the_file_does_not_name_stay(bring):
    old = project_of({"id": "rat"}, nights=[{"groups": [{"steps": [{"spawn": "rat"}]}]}])
    document = {"cove": {"waves": WAVES}, "reef": {"waves": WAVES[1:]}}
    assert by_level(bring(document, project=old).project) == {"main": [{"rat": 1}], "cove": COUNTS, "reef": COUNTS[1:]}
    assert by_level(bring(document, project=old, sheet="reef").project) == {"main": COUNTS[1:]}


def test_any_order_of_names_is_kept(bring):
    rng = random.Random(5)
    waves = [rng.choices(["newt", "crab", "eel"], k=rng.randint(1, 300)) for _ in range(4)]
    project = bring({"spawn_interval": 0.5, "waves": [{"enemies": names} for names in waves]}).project
    for number, names in enumerate(waves, 1):
        assert times(project, number) == [(name, index / 2) for index, name in enumerate(names)]


def test_a_groups_own_interval_goes_before_its_waves(bring):
    wave = {"interval": 2, "delay": 30, "enemies": [group("newt", 2), group("crab", 2, interval=0.5)]}
    assert times(bring([wave]).project) == [("newt", 0), ("newt", 2), ("crab", 4), ("crab", 4.5)]


@pytest.mark.parametrize(
    ("groups", "answers", "expected"),
    [
        ([group("a", 2, spawnIntervalMs=500)], [], [0, 0.5]),
        ([group("a", 2, interval=500)], ["Milliseconds"], [0, 0.5]),
        ([group("a", 2, spacing=30)], ["Frames, 60"], [0, 0.5]),
        ([group("a", 2, interval=30)], ["Seconds"], [0, 30]),
        ([group("a", 2, spawn_rate=4)], ["Spawns per second"], [0, 0.25]),
        ([group("a", 2, interval=2, delay=0), group("b", 1, delay=1)], ["Its start"], [0, 1, 2]),
        ([group("a", 2, interval=2, delay=0), group("b", 1, delay=1)], ["A wait"], [0, 2, 5]),
        ([{"type": "a", "time": 0}, {"type": "b", "time": 7.5}], [], [0, 7.5]),
        ([["a", 2, 30]], ["waves.enemies.2", "The time between", "Frames, 30"], [0, 1]),
        ([group("a", 2, beat=1.5)], ["waves.enemies.beat"], [0, 1.5]),
        ([{"type": "a", "heads": 3}], ["waves.enemies.heads"], [0, 1, 2]),
    ],
)
def test_timing_is_read_or_asked_about(bring, groups, answers, expected):
    assert [time for _, time in times(bring({"waves": [{"enemies": groups}]}, *answers).project)] == expected


@pytest.mark.parametrize(
    ("wave", "answer", "expected"),
    [
        ({"count": 5, "types": ["a", "b"]}, "Of each", {"a": 5, "b": 5}),
        ({"count": 5, "types": ["a", "b"]}, "Of all", {"a": 3, "b": 2}),
        ({"count": 5, "hp": 40}, "There is one kind", {"enemy": 5}),
        ({"count": 5, "art": "a", "music": "b"}, "waves.art", {"a": 5}),
        ({"intensity": 5}, "An enemy", {"intensity": 5}),
    ],
)
def test_who_comes_is_asked_where_the_file_does_not_say(bring, wave, answer, expected):
    assert counts(bring({"waves": [wave]}, answer).project) == [expected]


def test_unknown_words_are_mapped(bring):
    document = {
        "hullam": [{"csapat": [{"faj": "a", "db": 2}, {"faj": "b", "db": 1}]}, {"csapat": [{"faj": "b", "db": 4}]}]
    }
    plan = bring(document, mapping=(("hullam", "night"), ("faj", "archetype"), ("db", "count")))
    assert counts(plan.project) == [{"a": 2, "b": 1}, {"b": 4}]


def test_a_bad_value_is_named_by_its_place(bring):
    with pytest.raises(MalformedError, match="In waves 2, enemies 1, key count: a count is a whole number"):
        bring({"waves": [{"enemies": FIRST}, {"enemies": [group("crab", 2.5)]}]})


def line(project):
    return {each.id: (each.cost, each.damage, each.range, each.upgrades_to) for each in project.towers}


BASE = {"cost": 40, "damage": 10, "range": 3}
LINE = {"bow": (40, 10, 3, "bow_2"), "bow_2": (60, 15, 3, None)}
LINES = {
    "levels": {"towers": [{"id": "bow", "levels": [BASE, {"cost": 60, "damage": 15}]}]},
    "upgrades": {"towers": [{"id": "bow", **BASE, "upgrades": [{"cost": 60, "damage": 15}]}]},
    "upgrades from the first": {
        "towers": {"bow": {"upgrades": [{"stats": BASE}, {"stats": BASE | {"cost": 60, "damage": 15}}]}}
    },
    "shared values": [{"name": "bow", "cost": 40, "range": 3, "tiers": [{"damage": 10}, {"damage": 15, "price": 60}]}],
    "numbered keys": {"towers": {"bow": {"range": 3, "level1": BASE, "level2": {"cost": 60, "damage": 15}}}},
    "lists of numbers": {"towers": {"bow": {"cost": [40, 60], "damage": [10, 15], "range": 3}}},
    "the price of the next": {"towers": {"bow": [BASE | {"upgrade_cost": 60}, {"damage": 15, "range": 3}]}},
    "its own price": {"towers": {"bow": [BASE, {"damage": 15, "upgradeCost": 60}]}},
    "a bonus": {"towers": [{"id": "bow", **BASE, "upgrades": [{"cost": 60, "damage_bonus": 5}]}]},
    "a factor": {"towers": [{"id": "bow", **BASE, "upgrades": [{"cost": 60, "damageMult": 1.5}]}]},
    "a row for each level": [{"id": "bow", "level": 1, **BASE}, {"id": "bow", "level": 2, "cost": 60, "damage": 15}],
    "a table": "Tower,Level,Cost,Damage,Range\nbow,1,40,10,3\n,2,60,15,\n",
}


@pytest.mark.parametrize("shape", LINES)
def test_levels_become_upgrades(bring, shape):
    name = "towers.csv" if shape == "a table" else "towers.json"
    project = bring(LINES[shape], name=name).project
    assert line(project) == LINE
    assert [each.upgrade_only for each in project.towers] == [False, True]
    assert bring(LINES[shape], name=name, project=project).project is project


def test_upgrades_that_are_less_than_their_tower_are_asked_about(bring):
    document = {"towers": [{"id": "bow", **BASE, "upgrades": [{"cost": 60, "damage": 5}]}]}
    assert line(bring(document, "They are added").project) == LINE


def test_paths_of_upgrades_become_branches(bring):
    paths = [[{"cost": 5, "damage": 12}, {"cost": 6, "damage": 14}], [{"cost": 7, "range": 4}]]
    assert line(bring({"towers": [{"id": "bow", **BASE, "paths": paths}]}).project) == {
        "bow": (40, 10, 3, ("bow_2a", "bow_2b")),
        "bow_2a": (5, 12, 3, "bow_3a"),
        "bow_3a": (6, 14, 3, None),
        "bow_2b": (7, 10, 4, None),
    }


def test_a_towers_units_and_unknown_words_are_asked_about(bring):
    document = {
        "bow": {"cost": 5, "range": 96, "fire_rate": 30, "oomph": 7, "target": "ground", "color": [0, 0, 0, 255]}
    }
    answers = ("Time between", "oomph", "Frames, 60", "Pixels, 32")
    (bow,) = bring(document, *answers).project.towers
    assert bow.to_data() == {"id": "bow", "cost": 5, "range": 3, "cooldown": 0.5, "damage": 7, "colour": "#000000"}


def test_a_file_of_several_things_asks_which(bring):
    document = {"enemies": [{"id": "newt", "hp": 3}], "towers": {"bow": [BASE]}, "levels": {"a": {"waves": WAVES}}}
    assert [bring(document, sheet).kind for sheet in ("enemies", "towers", "levels")] == ["roster", "towers", "nights"]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("towers.csv", "name,hp,cost,range,damage\nbow,9,5,3,2", "towers"),
        ("tower_defense.csv", "name,hp,cost,range,damage\nbow,9,5,3,2", "roster"),
        ("monsters.csv", "who,bulk\nrat,3", "roster"),
        ("enemy_waves.csv", "Enemy,HP,Count,Wave\nbat,20,3,1", "nights"),
        ("waves.csv", "stage,start,end\n1,0,30", None),
        ("data.csv", "who,bulk\nrat,3", None),
        ("data.csv", "name,damage,range\nbow,3,2", None),
        ("data.csv", "type,count,hp\nrat,3,2", None),
        ("enemies.csv", "name,cost,range,damage\nbow,9,5,3", None),
        ("data.json", '{"sword": {"edge": 3, "heft": 2}, "axe": {"edge": 2, "heft": 5}}', None),
        ("data.json", '[{"id": 1, "count": 7, "hp": 45}]', None),
    ],
)
def test_the_name_counts_toward_the_kind_and_a_doubt_is_asked(imported, name, text, kind):
    if kind:
        assert imported(text, name=name).kind == kind
    else:
        with pytest.raises(OpenQuestionError, match=r"(?s)not clear what this file holds.*--as towers"):
            imported(text, name=name)


def test_a_count_that_is_left_out_is_one_and_a_placeholder_is_refused(bring):
    plan = bring([{"enemies": [*FIRST, {"type": "eel"}]}])
    assert counts(plan.project) == [{"newt": 2, "eel": 1}]
    assert "Where eel has no count, one enemy spawns." in plan.notes
    with pytest.raises(MalformedError, match="there is no count for eel"):
        bring([{"enemies": [*FIRST, group("eel", "n/a")]}])


@pytest.mark.parametrize(
    ("more", "answers", "expected"),
    [
        ({"firerate": 4}, ["Shots per second"], {"cooldown": 0.25}),
        ({"fireRatePerSecond": 4}, [], {"cooldown": 0.25}),
        (
            {"cd": 2, "slowAmount": 0.3, "slow_duration": 1},
            ["The share it loses"],
            {"cooldown": 2, "slow": 0.7, "slow_time": 1},
        ),
    ],
)
def test_a_rate_and_a_slow_are_not_guessed(bring, more, answers, expected):
    (bow,) = bring([{"id": "bow", **BASE, **more}], *answers, name="towers.json").project.towers
    assert bow.to_data() == {"id": "bow", **BASE, **expected}


def test_several_numbers_packed_in_a_cell_are_named_as_the_cause(imported):
    with pytest.raises(MalformedError, match=r"Row 2, column B.*has several numbers"):
        imported("wave,enemies\n1,newt:4:30\n")


def test_a_level_whose_tower_is_spelled_otherwise_is_not_put_on_sale(imported):
    table = "Name,Level,Cost\n{},1,40\nBow,2,60\n"
    assert [each.name for each in imported(table.format("BOW"), name="towers.csv").project.towers] == ["BOW", "BOW 2"]
    with pytest.raises(MalformedError, match=r"Row 4, column B.*no row gives this tower's first upgrade level"):
        imported(table.format("Bow") + "Boww,3,90\n", name="towers.csv")
