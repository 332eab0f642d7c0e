"""Tables in other languages, waves nested in JSON, and other games' words for towers."""

import json

import pytest

from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.importing import plan_table
from spawnwright.storage.sheets.plan import OpenQuestionError, Options
from spawnwright.storage.sheets.reading.files import read_book
from tests.storage.sheets.test_kinds import book_of, counts, plan_of
from tests.support import project_of


def json_plan(tmp_path, document):
    path = tmp_path / "table.json"
    path.write_text(json.dumps(document))
    return plan_table(project_of(), read_book(path), Options())


@pytest.mark.parametrize(
    "text",
    [
        "Name|Lebenspunkte|Ebenen|Häufigkeit / Wurm|120|ab 7|15",
        "Nom|Points de vie|Étages|Fréquence / Wurm|120|dès 7|15",
        "Имя|Здоровье|Этажи|Вес / Wurm|120|от 7|15",
        "名称|生命值|出现楼层|权重 / Wurm|120|7+|15",
    ],
)
def test_a_roster_in_another_language(text):
    (worm,) = plan_of(text).project.archetypes
    assert (worm.name, worm.stats, worm.spawn_weight) == ("Wurm", {"hp": 120}, 15)
    assert (worm.spawn_min_floor, worm.spawn_max_floor) == (7, None)


@pytest.mark.parametrize(
    "text",
    [
        "Vague|Ennemi|Nombre|Intervalle|Récompense / 1|Orc|5|2|10 / 2|Orc|8|2|15 / Total||13",
        "Волна|Orc|Всего|Интервал (с)|Награда / 1|5|5|2|10 / 2|8|8|2|15 / Итого|13",
        "波次|敌人|数量|间隔\uff08秒\uff09|奖励 / 1|Orc|5|2|10 / 2|Orc|8|2|15",
        "Welle|Gegner|Anzahl|Intervall|Belohnung / Welle 1|Orc|5|2|10 / Welle 2|Orc|8|2|15",
    ],
)
def test_waves_in_another_language(text):
    project = plan_of(text).project
    assert counts(project) == [{"orc": 5}, {"orc": 8}]
    assert [(night.bonus, night.groups[0].delay) for night in project.nights] == [(10, 2), (15, 2)]


@pytest.mark.parametrize(
    "document",
    [
        {"waves": [{"reward": 9, "groups": [{"enemyType": "orc", "amount": 5}, {"enemyType": "imp", "amount": 2}]}]},
        {"rounds": [{"id": 0, "name": "Dusk", "reward": 9, "enemies": {"orc": 5, "imp": 2}}]},
        [{"wave": 1, "reward": 9, "spawns": [{"name": "orc", "count": 5}, {"name": "imp", "count": 2}]}],
    ],
)
def test_waves_that_hold_their_groups(tmp_path, document):
    project = json_plan(tmp_path, document).project
    assert counts(project) == [{"orc": 5, "imp": 2}]
    assert project.nights[0].bonus == 9


def test_an_enemy_that_lists_its_spawns_is_no_wave(tmp_path):
    plan = json_plan(tmp_path, [{"id": "hive", "hp": 9, "spawns": [{"type": "bee", "count": 3}]}])
    assert (plan.kind, plan.added) == ("roster", ["hive"])


def test_a_flag_within_a_group_is_read(tmp_path):
    plan = json_plan(tmp_path, {"bat": {"movement": {"flying": True}}, "ox": {"movement": {"flying": False}}})
    assert [each.abilities.flies for each in plan.project.archetypes] == [True, False]


def test_other_words_for_aiming_and_a_rate_with_its_unit():
    towers = plan_of("Tower|Fire Rate (shots/s)|Targeting / Bow|2|Strong / Bomb|0.4|Close").project.towers
    assert [(each.cooldown, each.aim) for each in towers] == [(0.5, "strongest"), (2.5, "nearest")]
    with pytest.raises(MalformedError, match=r"Row 2, column B.*above 0"):
        plan_of("Tower|Shots per second / Bow|0")


def test_a_rate_without_its_unit_is_asked_about():
    text = "Tower|Cost|Fire rate / Bow|5|4"
    with pytest.raises(OpenQuestionError) as asked:
        plan_of(text)
    question = asked.value.question
    per_second, per_shot, _ = (plan_table(project_of(), book_of(text), each.options) for each in question.answers)
    assert (per_second.project.towers[0].cooldown, per_shot.project.towers[0].cooldown) == (0.25, 4)
    assert not per_second.questions
