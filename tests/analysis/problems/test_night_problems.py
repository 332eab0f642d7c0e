"""`check` knows what `simulate` and `export` would refuse, on written nights and on nights by rule."""

import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.problems.missed import missed_targets
from spawnwright.analysis.targets import Verdict
from tests.support import project_of

CORRIDOR = {"terrain": ["." * 11], "portals": [[0, 0]], "princess": [10, 0]}
RATS = {"steps": [{"spawn": "rat", "count": 5}]}


def siege(*others, stats=None, abilities=None, **sections):
    rat = {"id": "rat", "spawn_weight": 0, "stats": stats or {}, "abilities": abilities or {}}
    sections.setdefault("nights", [] if "campaign" in sections else [{"groups": [RATS]}])
    return project_of(rat, *others, map=CORRIDOR, **sections)


def by_rule(rule=RATS, **campaign):
    return siege(campaign={"nights": 40, "rules": [rule], **campaign})


def rats(**step):
    return {"steps": [{"spawn": "rat", "count": 5, **step}]}


MITE = {"id": "mite", "spawn_weight": 0, "stats": {"hp": "1 / (n - 1)"}}
SWARM = {"id": "swarm", "spawn_weight": 0, "abilities": {"children": [{"archetype": "dust", "count": 100}]}}
DUST = {"id": "dust", "spawn_weight": 0}
CASES = [
    (siege(stats={"speed": 0.0001}), "stat-not-positive", "archetype rat, stats", "would not cross one tile"),
    (siege(stats={"gold": -100}), "stat-not-positive", "archetype rat, stats", "gold is -100 on night 1"),
    (siege(stats={"size": -1}), "stat-not-positive", "archetype rat, stats", "size is -1 on night 1"),
    # The last of five rats comes at 4 s, walks 10 tiles in 5,000 s and grabs for 1 s.
    (siege(stats={"speed": 0.002}), "night-too-long", "night 1", "until 5,005 s"),
    (siege(MITE, abilities={"children": [{"archetype": "mite"}]}), "formula-fails", "archetype mite, stats", "night 1"),
    # 5 × (1 + 100 × (1 + 100))
    (
        siege(SWARM, DUST, abilities={"children": [{"archetype": "swarm", "count": 100}]}),
        "too-many-spawns",
        "night 1",
        "50,505 enemies, counting children",
    ),
    (by_rule(rats(count="5 + 1 / (n - 7)")), "formula-fails", "campaign, rule 1, step 1", "on night 7"),
    (by_rule(rats(stats={"hp": "30 - n"})), "stat-not-positive", "campaign, rule 1, step 1", "0 on night 30"),
    (by_rule(hp_factor="(35 - n) / 10"), "stat-not-positive", "campaign, hp factor", "0 on night 35"),
    (by_rule(bonus="20 - n"), "stat-not-positive", "campaign, bonus", "-1 on night 21"),
    (by_rule(rats(count="5 if n < 38 else 10**6")), "too-many-spawns", "night 38", "past a limit: 39–40"),
    (by_rule(rats(count=15_000) | {"delay": 0}), "too-many-spawns", "campaign", "Nights 1 to 34 have 510,000 enemies"),
    (by_rule(RATS | {"to_night": 30}), "empty-night", "night 31", "nights 31–40"),
    (by_rule(RATS | {"portal": 2}), "portal-missing", "campaign, rule 1", "On night 1"),
    (siege(campaign={"rules": [RATS | {"from_night": 9}]}), "idle-rule", "campaign, rule 1", "starts on night 9"),
]


@pytest.mark.parametrize(("project", "code", "where", "words"), CASES, ids=[case[3] for case in CASES])
def test_it_is_listed_once_at_its_place(project, code, where, words):
    (problem,) = [problem for problem in design_problems(project) if problem.code == code]
    assert problem.where == where
    assert words in problem.message


def test_sound_nights_by_rule_have_none_of_these():
    codes = {code for _, code, _, _ in CASES}
    assert not [problem for problem in design_problems(by_rule(rats(count="5 + n"))) if problem.code in codes]


def test_check_knows_the_exports_limit_on_hits(monkeypatch):
    # The princess and the turret against the rat make two hits a night.
    monkeypatch.setattr("spawnwright.model.limits.EXPORTED_HITS", 60)
    (problem,) = [problem for problem in design_problems(by_rule()) if problem.code == "export-too-large"]
    assert "By night 31" in problem.message


def test_a_missed_curve_is_one_warning():
    bands = [{"player": "princess alone", "night": night, "min_headroom": 60} for night in (1, 2, 3, 4, 5, 6, 9)]
    project = by_rule().changed(targets=bands)
    (problem,) = missed_targets(project, [Verdict(target, 2.0) for target in project.targets])
    assert (
        "night 1' should be at least 60×; it is 2.00×. The targets of nights 2–6, 9 are missed too." in problem.message
    )
