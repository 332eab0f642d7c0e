import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.fixes import apply_fix
from tests.support import project_of

ARROW = {"id": "arrow"}


def game(*others, count=5, towers=(ARROW,), siege=(), players=(), nights=2, **ogre):
    return project_of(
        {"id": "ogre", **ogre},
        *others,
        towers=list(towers),
        siege=dict(siege),
        players=list(players),
        room_bonuses=[],
        campaign={"nights": nights, "rules": [{"steps": [{"spawn": "ogre", "count": count}]}]},
    )


def bearing(archetype, count=1):
    return {"children": [{"archetype": archetype, "count": count}]}


def buying(tower):
    return [{"id": "ann", "builds": [{"action": "tower", "tower": tower, "x": 3, "y": 3}]}]


def codes(project):
    return [problem.code for problem in design_problems(project)]


FIXABLE = [
    ("night-cannot-be-lost", "1 of 3 hearts", game(count=1)),
    ("night-cannot-be-lost", "0 of 3 hearts", game(abilities={"leak_cost": 0}, siege={"hearts_carry": True})),
    ("night-cannot-be-lost", "10 of 20 hearts", game(siege={"hearts": 20, "hearts_carry": True})),
    ("stat-does-nothing", "'armour'", game(stats={"armour": 2})),
    ("stat-does-nothing", "'Shield'", game(stats={"Shield": "5 * n"})),
    ("stat-does-nothing", "'resist'", game(stats={"resist": 0.2})),
    ("stat-does-nothing", "'Leak cost'", game(stats={"lives": 5})),
    ("stat-does-nothing", "'Regenerates'", game(stats={"regen": 2})),
    ("enemy-unhurt", "nights 1–2", game(tags=["air"], towers=[ARROW | {"against": {"air": 0}}])),
    ("enemy-unhurt", "night 2: the hit", game(stats={"armour": "n"}, siege={"hit": "damage - armour"})),
    (
        "children-cycle",
        "ogre → imp → ogre",
        game({"id": "imp", "abilities": bearing("ogre")}, abilities=bearing("imp")),
    ),
    ("upgrade-cycle", "a → b → a", game(towers=[{"id": "a", "upgrades_to": "b"}, {"id": "b", "upgrades_to": "a"}])),
    ("missing-tower", "'cannon'", game(towers=[ARROW | {"upgrades_to": "cannon"}])),
    ("missing-tower", "'arow'", game(players=buying("arow"))),
    ("hit-reads-nothing", "'plate'", game(siege={"hit": "damage - plate"})),
    ("hit-reads-nothing", "'plates'", game(stats={"plate": 1}, siege={"hit": "damage - plates"})),
    ("effect-without-time", "slow", game(towers=[ARROW | {"slow": 0.5}])),
    ("effect-without-time", "poison", game(towers=[ARROW | {"poison": 1}])),
    ("tower-unreachable", "upgrade only", game(towers=[ARROW, {"id": "bolt", "upgrade_only": True}])),
]


@pytest.mark.parametrize(("code", "words", "project"), FIXABLE, ids=[words for _, words, _ in FIXABLE])
def test_a_problem_is_listed_once_and_its_fix_ends_it(code, words, project):
    (problem,) = design_problems(project)
    assert problem.code == code
    assert words in problem.message
    assert codes(apply_fix(project, problem.fix.edit, problem.fix.arguments)) == []


@pytest.mark.parametrize(
    "project",
    [
        game(count=3),
        game(count=1, abilities={"leak_cost": 3}),
        game({"id": "imp"}, count=1, abilities=bearing("imp", 3)),
        game(count=2, siege={"hearts_carry": True}),
        game({"id": "knight", "stats": {"armour": 5}}, stats={"armour": 0}),
        game(towers=[ARROW | {"damage": 0, "poison": 1, "poison_time": 1}]),
    ],
)
def test_what_works_is_not_a_problem(project):
    assert codes(project) == []


@pytest.mark.parametrize(
    ("project", "place", "words"),
    [
        (
            game(tags=["air"], towers=[ARROW | {"damage": "1/0", "against": {"air": 0}}]),
            ("towers", 0, "damage"),
            "zero",
        ),
        (game(siege={"hit": "damage -"}), ("siege", "hit"), "cannot be read"),
        (game(siege={"hit": "damage / (n - 2)"}), ("siege", "hit"), "against ogre on night 2"),
        (game(towers=[ARROW | {"damage": "4 / (2 - n)"}]), ("towers", 0, "damage"), "n = 2"),
        (game(towers=[ARROW | {"damage": "level"}], nights=0), ("towers", 0, "damage"), "'level' is not known"),
    ],
)
def test_a_formula_that_fails_is_an_error_at_its_place(project, place, words):
    (problem,) = [each for each in design_problems(project) if each.severity == "error"]
    assert problem.place == place
    assert words in problem.message


def test_a_short_draft_is_offered_fewer_hearts_and_keeps_its_enemies():
    project = game(nights=1, siege={"hearts": 20, "hearts_carry": True})
    (problem,) = design_problems(project)
    after = apply_fix(project, problem.fix.edit, problem.fix.arguments)
    assert after.siege.hearts == 5
    assert after.archetypes == project.archetypes


def test_a_speed_in_pixels_is_named_whether_or_not_a_night_uses_it():
    project = game({"id": "imp", "stats": {"speed": 30}}, {"id": "hound", "stats": {"speed": 6}}, stats={"speed": 55})
    ogre, imp = design_problems(project)
    assert (ogre.code, ogre.place[1], imp.code, imp.place[1]) == ("enemy-too-fast", 0, "enemy-too-fast", 1)
    assert "55 tiles a second" in ogre.message
    assert "pixels" in ogre.message
