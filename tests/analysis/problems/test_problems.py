"""Each kind of problem, and its fix."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems, find_problems, require_no_errors
from spawnwright.edits.fixes import apply_fix
from spawnwright.model.errors import DesignError
from spawnwright.storage.export.contents import export_bytes
from tests import strategies
from tests.support import project_of

WALLED_OFF = {"terrain": [".#.."], "portals": [[3, 0], [0, 0]], "princess": [2, 0]}


def with_orc(**fields):
    return project_of({"id": "rat"}, {"id": "orc", **fields})


def with_rat(**sections):
    return project_of({"id": "rat"}, **sections)


def night(*steps, plan=None, **group):
    return [{"plan": plan or {}, "groups": [{"steps": steps or [{"spawn": "rat", "count": 2}], **group}]}]


def pack(**fields):
    return [{"id": "nest", "members": [{"archetype": "rat"}], **fields}]


def night_only(**stats):
    nights = night() * 3
    return project_of({"id": "rat", "spawn_weight": 0, "stats": stats}, nights=nights, siege={"hearts": 2})


# Project, code, where, words of the message, and whether one click fixes it.
ERRORS = [
    (with_rat(nights=night({"spawn": "rats"})), "missing-archetype", "night 1, group 1, step 1", "'rats'", True),
    (with_rat(nights=night(plan={"imp": 1})), "missing-archetype", "night 1, plan", "'imp'", True),
    (with_rat(packs=pack(members=[{"archetype": "imp"}])), "missing-archetype", "pack nest, member 1", "'imp'", True),
    (with_rat(targets=[{"archetype": "imp", "floor": 1}]), "missing-archetype", "target 1", "'imp'", True),
    (with_rat(nights=night(), targets=[{"player": "ann", "night": 1}]), "missing-player", "target 1", "'ann'", True),
    (with_rat(players=[{"id": "a"}], targets=[{"player": "a", "night": 2}]), "missing-night", "target 1", "2", True),
    (with_orc(spawn_min_floor=5, spawn_max_floor=2), "min-above-max", "archetype orc", "5, is above", True),
    (with_orc(tier=1, spawn_min_floor=5), "min-above-max", "archetype orc", "max floor, 3", False),
    (
        with_orc(more_ranges=[{"min_floor": 3, "max_floor": 2}]),
        "min-above-max",
        "archetype orc, more range 1",
        "3",
        True,
    ),
    (with_rat(packs=pack(min_floor=3, max_floor=2)), "min-above-max", "pack nest", "3", True),
    (with_rat(wanderers={"group_min": 4}), "min-above-max", "wanderers", "4", True),
    (with_rat(targets=[{"turns": 9, "min": 0.5, "max": 0}]), "min-above-max", "target 1", "0.5", True),
    (with_orc(stats={"xp": "1/(n-4)"}), "formula-fails", "archetype orc, stats", "on floor 4", False),
    (with_orc(spawn_weight=0, stats={"hp": "2n"}), "formula-fails", "archetype orc, stats", "cannot be read", False),
    (night_only(hp="sqrt(2-n)"), "formula-fails", "archetype rat, stats", "on night 3", False),
    (with_rat(default_stats={"hp": "level"}), "formula-fails", "default stats", "'level'", False),
    (with_rat(nights=night(), siege={"active_portals": "1/0"}), "formula-fails", "siege", "active portals", False),
    (
        with_rat(nights=night({"draw": 1, "excluded_tags": [], "required_tags": ["x"]})),
        "empty-draw",
        "night 1, group 1, step 1",
        "Floor 1",
        False,
    ),
    (with_rat(nights=night(portal=8)), "portal-missing", "night 1, group 1", "has 7 portals", True),
    (with_rat(nights=night(), map={"portals": []}), "portal-missing", "night 1, group 1", "no portal", False),
    (with_rat(nights=night(portal=4)), "portal-inactive", "night 1, group 1", "only 3", True),
    (with_rat(nights=night(), map=WALLED_OFF), "portal-cut-off", "night 1", "portal 2", False),
]
WARNINGS = [
    (project_of(), "empty-floor", "floors 1–10", "Nothing", False),
    (project_of({"id": "a", "tier": 2}, floors=6), "empty-floor", "floors 1–2", "Nothing", False),
    (project_of({"id": "a", "tier": 1}), "fallback-floor", "floors 4–10", "'unlocked'", False),
    (project_of({"id": "a", "tier": 1, "spawn_min_floor": 2}, floors=3), "fallback-floor", "floor 1", "'tier'", False),
    (with_orc(spawn_weight=0), "never-appears", "archetype orc", "weight is 0", False),
    (with_orc(spawn_min_floor=11), "never-appears", "archetype orc", "floors 1–10", False),
    (with_rat(packs=pack(members=[])), "never-appears", "pack nest", "no members", False),
    (with_rat(packs=pack(), pack_share=0), "never-appears", "pack nest", "share is 0", False),
    (with_rat(packs=pack(min_floor=11)), "never-appears", "pack nest", "floors 1–10", False),
    (with_orc(spawn_shape="peak"), "unlimited-shape", "archetype orc", "'peak'", True),
    (with_orc(more_ranges=[{"shape": "rise"}]), "unlimited-shape", "archetype orc, more range 1", "'rise'", True),
    (with_orc(spawn_min_floor=4, difficulty_level=150), "difficulty-jump", "floor 4", "from 50 to 100", False),
    (
        project_of({"id": "a"}, {"id": "b", "spawn_max_floor": 2}, {"id": "c", "spawn_max_floor": 2}),
        "variety-drop",
        "floor 3",
        "3.0",
        False,
    ),
    (with_rat(room_bonuses=[{"room": "lair", "tags": ["x"]}]), "bonus-matches-nothing", "room bonus 1", "'x'", True),
    (
        with_rat(players=[{"id": "p", "priority_tags": ["x"]}]),
        "tag-matches-nothing",
        "player p, priority tags",
        "'x'",
        False,
    ),
    (with_rat(wanderers={"required_tags": ["x"]}), "no-wanderers", "wanderers", "floors 1–10", False),
    (with_rat(wanderers={"base_chance": 0.1}), "base-above-cap", "wanderers", "10%", False),
    (with_orc(tags=["Undead"]), "similar-tags", "tag undead", "case", True),
    (
        project_of({"id": "a", "tags": ["goblin", "gobiln"]}, {"id": "b", "tags": ["goblin"]}),
        "similar-tags",
        "tag gobiln",
        "typo",
        True,
    ),
    (with_orc(spawn_wieght=2), "unknown-key", "archetype orc", "'spawn_weight'", True),
    (with_orc(weight=2), "unknown-key", "archetype orc", "'spawn_weight'", True),
    (with_orc(weight="heavy"), "unknown-key", "archetype orc", "'spawn_weight'", False),
    (with_orc(weight=2, spawn_weight=3), "unknown-key", "archetype orc", "'spawn_weight'", False),
    (with_rat(nights=night({"spawn": "rat", "cuont": 2})), "unknown-key", "night 1, group 1, step 1", "'count'", True),
    (with_rat(flors=3), "unknown-key", "project", "'floors'", True),
    (with_orc(stats={"hp": "5 - n"}), "stat-not-positive", "archetype orc, stats", "0 on floor 5", False),
    (night_only(speed="1 - n/2"), "stat-not-positive", "archetype rat, stats", "0 on night 2", False),
    (with_rat(nights=night(plan={"rat": 3})), "plan-differs", "night 1", "rat 2 (plan 3)", True),
    (with_rat(nights=[{}]), "empty-night", "night 1", "Nothing", False),
    (with_rat(nights=night(start=3600)), "night-too-long", "night 1", "3,601 s", False),
    (with_rat(nights=night(portal=1), map=WALLED_OFF), "portal-cut-off", "map, portal 2", "(0, 0)", False),
    (
        with_rat(players=[{"id": "p", "builds": [{"action": "pit", "x": 0, "y": 6}]}]),
        "build-blocked",
        "player p, build 1",
        "a portal",
        True,
    ),
    (with_rat(targets=[{"turns": 100, "max": 0.1}]), "target-missed", "target 1", "63.6%", False),
]
CASES = [("error", *case) for case in ERRORS] + [("warning", *case) for case in WARNINGS]


def found(project, severity, code):
    return [each for each in find_problems(project) if (each.severity, each.code) == (severity, code)]


@pytest.mark.parametrize(
    ("severity", "project", "code", "where", "words", "fixable"), CASES, ids=[case[2] for case in CASES]
)
def test_a_problem_is_found_placed_and_fixed(severity, project, code, where, words, fixable):
    (problem,) = found(project, severity, code)
    assert (problem.where, problem.fix is not None) == (where, fixable)
    assert words in problem.message
    if fixable:
        assert found(apply_fix(project, problem.fix.edit, problem.fix.arguments), severity, code) == []
    with pytest.raises(DesignError, match=where) if severity == "error" else contextlib.nullcontext():
        require_no_errors(project)


@pytest.mark.parametrize(
    ("project", "place", "value"),
    [
        (with_rat(nights=night({"spawn": "rats"})), ("nights", 0, "groups", 0, "steps", 0, "spawn"), "rat"),
        (with_rat(nights=night({"spawn": "imp"})), ("archetypes", 1, "id"), "imp"),
        (with_orc(spawn_min_floor=5, spawn_max_floor=3), ("archetypes", 1, "spawn_min_floor"), 3),
        (with_orc(weight=2), ("archetypes", 1, "spawn_weight"), 2),
        (with_rat(nights=night(plan={"rat": 3})), ("nights", 0, "plan"), {"rat": 2}),
    ],
)
def test_a_fix_does_the_obvious_thing(project, place, value):
    fix = next(problem.fix for problem in design_problems(project) if problem.fix)
    assert apply_fix(project, fix.edit, fix.arguments).at(place) == value


@pytest.mark.parametrize(
    "project",
    [
        with_rat(),
        with_orc(tags=["cold", "gold", "act1", "act2"], sprite="orc.png"),
        with_orc(spawn_max_floor=3, stats={"hp": "4 - n", "xp": "1/(n-4)"}),
        with_orc(spawn_conditions={"required_room_tag": "vault"}),
        with_orc(wanderer_only=True),
        night_only(hp="4 - n"),
        with_rat(nights=night(plan={"rat": 2}), packs=pack(), pack_share=0.2, siege={"hearts": 2}),
    ],
)
def test_a_sound_design_has_no_problems(project):
    assert find_problems(project) == []


@given(strategies.projects())
def test_every_fix_applies_and_a_design_without_errors_exports(project):
    problems = design_problems(project)
    assert [each.severity for each in problems] == sorted(each.severity for each in problems)
    for problem in problems:
        if problem.fix:
            assert apply_fix(project, problem.fix.edit, problem.fix.arguments) != project
    if all(problem.severity == "warning" for problem in problems):
        assert export_bytes(project).startswith(b"{")


def test_too_many_enemies_are_refused_before_any_night_is_laid_out(monkeypatch):
    monkeypatch.setattr("spawnwright.analysis.problems.design_problems", lambda *_: pytest.fail("It checked all."))
    with pytest.raises(DesignError, match=r"Nothing was exported\. .* is past the limit of 500,000"):
        require_no_errors(load_project(Path(__file__).parents[2] / "cases" / "slow-refusal.spawn.json"))
