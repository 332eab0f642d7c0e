"""Small sieges in which the cause of a lost night is known, many of them made to suggest another."""

import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.bottleneck import bottleneck_of
from spawnwright.model.project import Project

# A bow beside the road sees an enemy for 5.7 s: 6 shots, and so 12 hp of one that comes alone.
BOW = {"id": "bow", "cost": 10, "refund": 0, "range": 3, "cooldown": 1, "damage": 2}
FLAK = BOW | {"id": "flak", "against": {"ground": 0}}
SPEAR = BOW | {"id": "spear", "against": {"air": 0}}
BARE = "############"
ROAD = "============"
ONE_PLOT = ["#####+######", ROAD, BARE]
FOUR_PLOTS = ["#####++#####", ROAD, "#####++#####"]
OPEN_GROUND = ["............", ROAD, "............"]
FAR = [BARE] * 5 + ["++++++++++++"]
PLANNER = {"skill": 1}


def ogre(hp, **more):
    return {"id": "ogre", "tags": ["ground"], "stats": {"hp": hp, "speed": 1, "gold": 0} | more.pop("stats", {})} | more


BAT = ogre(10) | {"id": "bat", "tags": ["air"], "abilities": {"flies": True}}


def tower(kind, x, y, **more):
    return {"action": "tower", "tower": kind, "x": x, "y": y} | more


def siege(*enemies, gold, terrain=FOUR_PLOTS, towers=(BOW,), player=PLANNER, here=None, **rules):
    """One of each enemy, far apart. Any leak loses the night."""
    level = {
        "id": "main",
        "map": {"terrain": terrain, "portals": [[0, 1]], "princess": [11, 1]},
        "nights": [{"groups": [{"delay": 20, "steps": [{"spawn": each["id"]} for each in enemies]}]}],
        "builds": {"ann": player.get("builds", [])},
        "towers": here,
    }
    return Project.from_file_data(
        {
            "format_version": 3,
            "archetypes": list(enemies),
            "towers": list(towers),
            "siege": {"starting_gold": gold, "hearts": 1, "princess_range": 0} | rules,
            "players": [{"id": "ann"} | {key: value for key, value in player.items() if key != "builds"}],
            "levels": [level],
        }
    )


def limit(project, number=1):
    (player,) = project.players
    found = bottleneck_of(project, player, simulate(project, player, runs=2), number)
    return found and found.cause


def upgradable(cost):
    return [BOW | {"upgrades_to": "big"}, BOW | {"id": "big", "cost": cost, "damage": 50, "upgrade_only": True}]


CASES = {
    None: {"held": siege(ogre(30), gold=30), "won with a leak": siege(ogre(30), gold=10, hearts=2)},
    "gold": {
        "one bow of three": siege(ogre(30), gold=10),
        "no gold at all": siege(ogre(30), gold=0),
        "a heart is lost where they carry over": siege(ogre(30), gold=10, hearts=20, hearts_carry=True),
        "plots are full, but there is an upgrade": siege(ogre(99), gold=10, terrain=ONE_PLOT, towers=upgradable(20)),
        "rich, but the upgrade is dearer": siege(ogre(99), gold=900, terrain=ONE_PLOT, towers=upgradable(5000)),
        "the plot is full, but a better kind is for sale": siege(
            ogre(99), gold=10, terrain=ONE_PLOT, towers=[BOW, BOW | {"id": "big", "cost": 200, "damage": 50}]
        ),
        "nothing built hurts it, but a dear kind does": siege(BAT, gold=40, towers=[SPEAR, FLAK | {"cost": 99}]),
        "it takes two kinds together": siege(ogre(20), BAT, gold=10, towers=[SPEAR, FLAK]),
        "only poison hurts it": siege(ogre(9), gold=0, towers=[BOW | {"damage": 0, "poison": 3, "poison_time": 5}]),
        "the unhurt one is not what loses it": siege(
            ogre(30, abilities={"leak_cost": 5}), BAT, gold=10, towers=[SPEAR], hearts=3
        ),
        "it outheals one tower": siege(ogre(20, abilities={"regen": 2.5}), gold=0),
        "open ground": siege(ogre(99), gold=10, terrain=OPEN_GROUND),
        "a list that waits for gold": siege(
            ogre(20), gold=10, player={"builds": [tower("bow", 5, 0), tower("bow", 6, 0)]}
        ),
        "a limit that does not bind": siege(ogre(30), gold=10, player=PLANNER | {"limits": {"towers": 3}}),
    },
    "plots": {
        "full, with gold to spare": siege(ogre(30), gold=500, terrain=ONE_PLOT),
        "full, and no gold is left either": siege(ogre(30), gold=10, terrain=ONE_PLOT),
        "poor, but all four would not do": siege(ogre(99), gold=10),
        "free plots, too far away": siege(ogre(30), gold=50, terrain=ONE_PLOT + FAR),
        "a free plot that barely reaches": siege(ogre(30), gold=50, terrain=[*ONE_PLOT, BARE, ONE_PLOT[0]]),
        "the upgrade is not in this level": siege(
            ogre(99), gold=10, terrain=ONE_PLOT, towers=upgradable(20), here=["bow"]
        ),
    },
    "out of reach": {"all plots are far away": siege(ogre(5), gold=0, terrain=[BARE, ROAD, *FAR])},
    "unhurt": {
        "ignored, and the player is poor": siege(BAT, gold=0, towers=[SPEAR]),
        "ignored, and the plots are full": siege(ogre(99), BAT, gold=10, terrain=ONE_PLOT, towers=[SPEAR]),
        "armour": siege(ogre(5, stats={"armour": 2}), gold=40, hit="damage - armour"),
        "the kind that would is not in this level": siege(BAT, gold=40, towers=[SPEAR, FLAK], here=["spear"]),
        "the kind that would cannot be had": siege(BAT, gold=40, towers=[SPEAR, FLAK | {"upgrade_only": True}]),
        "no towers": siege(ogre(5), gold=40, towers=[]),
    },
    "missed": {
        "slow shells": siege(ogre(5, stats={"speed": 4}), gold=0, towers=[BOW | {"shot": "lobbed", "shot_speed": 1}])
    },
    "hardly hurt": {"it heals every hit": siege(ogre(30, abilities={"regen": 900}), gold=40, terrain=OPEN_GROUND)},
    "build list": {
        "it ends, with gold left": siege(ogre(30), gold=99, player={"builds": [tower("bow", 5, 0)]}),
        "it ends, and more gold would lie idle": siege(ogre(30), gold=10, player={"builds": [tower("bow", 5, 0)]}),
        "it waits for a later night": siege(ogre(9), gold=10, player={"builds": [tower("bow", 5, 0, from_night=2)]}),
        "it buys the wrong kind": siege(BAT, gold=10, towers=[SPEAR, FLAK], player={"builds": [tower("spear", 5, 0)]}),
    },
    "limits": {"one tower at most": siege(ogre(30), gold=99, player=PLANNER | {"limits": {"towers": 1}})},
}


@pytest.mark.parametrize(
    ("project", "cause"),
    [pytest.param(project, cause, id=name) for cause, cases in CASES.items() for name, project in cases.items()],
)
def test_the_true_cause_is_named(project, cause):
    assert limit(project) == cause


def test_gold_that_is_saved_for_a_later_night_is_no_lack_of_gold():
    # It has 70 gold left, and three more bows would stop the ogre. It saves for the tower that stops tomorrow's giant.
    giant = ogre(250, abilities={"leak_cost": 9}) | {"id": "giant"}
    towers = [BOW | {"cost": 20}, BOW | {"id": "big", "cost": 100, "damage": 99}]
    player = PLANNER | {"builds": [tower("bow", 5, 0)]}
    project = siege(ogre(30, abilities={"regen": 1.5}), giant, gold=90, towers=towers, player=player)
    nights = [{"bonus": 30, "groups": [{"steps": [{"spawn": name}]}]} for name in ("ogre", "giant")]
    assert limit(project.changed(nights=nights)) == "spending"


def test_only_the_enemy_that_no_tower_hurts_is_named():
    project = CASES["unhurt"]["ignored, and the plots are full"]
    (player,) = project.players
    assert bottleneck_of(project, player, simulate(project, player, runs=2), 1).archetypes == ("bat",)
