"""Problems of a game with several levels and modes."""

from spawnwright.analysis.problems import find_problems
from spawnwright.analysis.siege.measurement import measure
from spawnwright.analysis.siege.outcomes import result_of, shift_between
from spawnwright.edits.fixes import apply_fix
from spawnwright.edits.levels import set_level_towers
from spawnwright.edits.nights.nights import adopt_counts
from tests.rat_nights import RAT, RATS, nights_of, rat_game, rat_nights

NORMAL = {"id": "normal"}
HARD = {"id": "hard", "stats": {"hp": 2}}


def found(project):
    return [(problem.code, problem.where) for problem in find_problems(project)]


def of_code(project, code):
    return [problem for problem in find_problems(project) if problem.code == code]


def test_a_sound_game_has_no_problems():
    assert found(rat_game([NORMAL, HARD], one=[1], two=[2])) == []


def test_a_problem_names_its_level_and_is_the_same_from_any_view():
    game = rat_game([NORMAL, HARD], one=[1], two={"nights": [*nights_of(1), {}]}, three={})
    expected = [("empty-night", "level two, night 2"), ("empty-level", "level three")]
    assert found(game) == found(game.showing("three", "hard")) == expected
    assert [(each.level, each.mode) for each in find_problems(game)] == [("two", None), ("three", None)]


def test_a_problem_of_one_mode_names_it():
    target = {"player": "ann", "night": 1, "min": 0.5}
    level = {"nights": nights_of(2), "targets": [target, target | {"mode": "hard"}]}
    (problem,) = of_code(rat_game([NORMAL, HARD | {"stats": {"hp": 5}}], one=[1], two=level), "target-missed")
    assert (problem.where, problem.level, problem.mode) == ("level two, mode hard, target 1", "two", "hard")


def test_what_all_levels_share_is_listed_once():
    game = rat_game([NORMAL, HARD], one=[1], two=[1])
    game = game.changed(towers=[game.towers[0].changed(slow=0.5)]).with_value(("siege", "hit"), "damage - luck")
    assert found(game) == [("effect-without-time", "tower turret, slow time"), ("hit-reads-nothing", "siege, hit")]


def test_an_enemy_or_a_tower_is_unused_only_if_no_level_has_it():
    bats = {"nights": [{"groups": [RATS | {"steps": [{"spawn": "bat", "count": 3}]}]}], "towers": ["turret", "mortar"]}
    game = rat_game(one={"nights": nights_of(1), "towers": ["turret"]}, two=bats).showing("two", None)
    others = [RAT | {"id": name, "spawn_weight": 0} for name in ("bat", "owl")]
    game = game.changed(archetypes=[*game.archetypes, *others], towers=[*game.towers, {"id": "mortar"}, {"id": "idle"}])
    game = set_level_towers(game, ["turret", "mortar"])
    assert found(game) == [("tower-unreachable", "tower idle"), ("never-appears", "archetype owl")]


def test_a_build_list_cannot_buy_a_tower_that_its_level_lacks():
    builds = {"ann": [{"action": "tower", "tower": "turret", "x": 1, "y": 1}]}
    game = rat_game(one=[1], two={"nights": nights_of(1), "towers": [], "builds": builds})
    (problem,) = of_code(game, "missing-tower")
    assert problem.where == "level two, player ann, build 1"
    assert not of_code(apply_fix(game.showing("two", None), problem.fix.edit, problem.fix.arguments), "missing-tower")


def test_slips_in_a_level_or_a_mode_are_named():
    game = rat_game([NORMAL, {"id": "fast", "stats": {"sped": 2}}], one={"nights": nights_of(1), "siege": {"heart": 1}})
    problems = [problem for problem in find_problems(game) if problem.code != "mode-not-harder"]
    assert [(each.where, each.message.rpartition(". ")[2]) for each in problems] == [
        ("mode fast", "Did you mean 'speed'?"),
        ("level one", "Did you mean 'hearts'?"),
    ]


def test_a_level_easier_than_the_one_before_it_is_named():
    (problem,) = of_code(rat_game(one=[1], two=[10], three=[1]), "easy-level")
    assert (problem.where, problem.place) == ("level three", ("levels", 2))
    assert problem.message == "It is easier than two, the level before it: ann finishes it in 100% of runs, against 0%."
    assert "on its hardest night" in of_code(rat_game(one=[2], two=[1]), "easy-level")[0].message
    assert not of_code(rat_game(one=[1], two=[1], three=[0.99]), "easy-level")


def test_a_mode_that_is_not_harder_is_named():
    def warned(*modes):
        return [each.where for each in of_code(rat_game(modes, one=[1]), "mode-not-harder")]

    assert warned(NORMAL, {"id": "easy", "stats": {"hp": 0.5}}, HARD) == []
    assert warned(NORMAL, {"id": "hard", "stats": {"hp": 0.5}}) == ["mode hard"]
    assert warned(NORMAL, {"id": "hard"}) == ["mode hard"]
    assert warned(NORMAL, {"id": "story", "stats": {"hp": 0.5}}) == []
    assert warned(NORMAL, {"id": "poor", "stats": {"gold": 0.5}}) == ["mode poor"]  # rats pay nothing


def test_a_level_has_the_figures_of_a_project_of_its_own_and_a_mode_those_of_its_factors():
    game = rat_game([NORMAL, HARD], one=[1], two=[0.5, 1])
    for mode, alone in (("normal", rat_nights(0.5, 1)), ("hard", rat_nights(1, 2))):
        expected = measure(alone, alone.players[0], [1, 2])
        assert result_of(game.showing("two", mode), "ann").headroom == list(expected.headroom.values())


def test_a_run_loses_no_more_hearts_than_it_has():
    level = {"nights": nights_of(10, 10), "siege": {"hearts": 4, "hearts_carry": True}}
    assert result_of(rat_game(one=level), "ann").hearts_lost == 4  # of six rats that leak


def test_only_an_edit_that_matters_moves_a_level():
    game = rat_game(one=[1, 2], two=[1])
    before = result_of(game, "ann")
    assert result_of(game.changed(archetypes=[*game.archetypes, {"id": "owl"}]), "ann") is before
    assert shift_between(before, result_of(game.with_value(("towers", 0, "cost"), 99), "ann")).direction == 0
    weaker = shift_between(before, result_of(game.with_value(("archetypes", 0, "stats", "hp"), 2.5), "ann"))
    assert (weaker.direction, weaker.nights, round(weaker.headroom, 1)) == (1, [1, 2], 2)


def test_fixes_in_a_mode_copy_none_of_its_factors():
    game = rat_game([{"id": "hard", "stats": {"regen": 3}, "count": 2}], one=[1])
    assert adopt_counts(game, 0).nights[0].plan == {"rat": 3}
    (problem,) = of_code(game.with_value(("archetypes", 0, "stats", "regen"), 1), "stat-does-nothing")
    assert problem.fix.arguments[1] == {"regen": 1}


def test_fewer_hearts_for_one_level_leave_the_others_alone():
    game = rat_game(one=[1], two=[1] * 4).with_value(("siege", "hearts"), 9).with_value(("siege", "hearts_carry"), True)
    (problem,) = of_code(game, "night-cannot-be-lost")
    mended = apply_fix(game, problem.fix.edit, problem.fix.arguments)
    assert (mended.siege.hearts, mended.showing("two", None).siege.hearts) == (3, 9)
