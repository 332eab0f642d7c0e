"""Today's answers are the release's."""

import json
import re

import pytest

from tests.goldens.cases import CASES, RECORDED
from tests.goldens.comparing import recording_of, seen_as


@pytest.mark.parametrize(("topic", "name"), [(topic, name) for topic, cases in CASES.items() for name in cases])
def test_the_answers_are_the_released_ones(topic, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recordings = json.loads((RECORDED / f"{topic}.json").read_bytes())[name]
    answers = CASES[topic][name]()
    assert recordings
    if topic == "exports":
        assert answers.keys() & {"map", "siege"} <= recordings.keys()
        assert not re.search(r'"(turret|spawnwright)_', json.dumps(answers))
    for part, recording in recordings.items():
        assert seen_as(recording, answers[part]) == recording, part


@pytest.mark.parametrize("length", [1, 100], ids=["in full", "as a digest"])
@pytest.mark.parametrize(
    ("today", "passes"),
    [
        ({"id": "rat", "stats": {"hp": 2.0, "armour": 1}, "icon": "rat"}, True),
        ({"id": "rat", "stats": {"hp": 2.000001}}, False),
        ({"id": "rat", "stats": {}}, False),
        ({"id": "rat", "stats": [{"hp": 2}]}, False),
        ({"stats": {"hp": 2}}, False),
    ],
)
def test_an_answer_may_only_gain_keys(length, today, passes):
    recording = recording_of([{"id": "rat", "stats": {"hp": 2}}] * length)
    assert (seen_as(recording, [today] * length) == recording) == passes
