"""Numbers are written as a designer types them, and text is left alone."""

import json
import random

import pytest

from spawnwright.model.errors import MalformedError
from spawnwright.storage.json_text import Columns, read_json, write_json


def test_a_record_takes_one_line_with_plain_numbers():
    record = {'a "2.0"': "1e-05\\", "b": [2.0, -0.0, -10.0, 1.05, -0.01, 1e-05, -2.5e-07, 1e-20, 1e22], "c": "é 3.0"}
    line = r'{"a \"2.0\"": "1e-05\\", "b": [2, 0, -10, 1.05, -0.01, 0.00001, -0.00000025, 1e-20, 1e+22], "c": "é 3.0"}'
    assert write_json({"archetypes": [record]}).decode() == f'{{\n  "archetypes": [\n    {line}\n  ]\n}}\n'


def test_columns_are_written_as_the_records_that_they_stand_for():
    columns = Columns({"id": ["a,\n1.0", "b", "\udcff"], "p": [1.0, 1e-05, -0.0]}, {1: {"caps": {"b": 2}}})
    lines = [r'{"id": "a,\n1.0", "p": 1},', '{"id": "b", "p": 0.00001, "caps": {"b": 2}},', r'{"id": "\udcff", "p": 0}']
    assert write_json({"archetypes": columns}).decode().splitlines()[2:-2] == [f"    {line}" for line in lines]


def test_whatever_is_written_reads_back():
    rng = random.Random(1)

    def text():
        return "".join(rng.choices(['"', "\\", "\0", "\1", "\n", "1.0", "-0.0", "2e-05", ",", "\udcff"], k=5))

    data = {"archetypes": [{text(): text(), "n": rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20)} for _ in range(2000)]}
    assert json.loads(write_json(data)) == data


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": {"x": 1},\n"b": {"x": 1,\n"x": 2}}', "line 3 repeats the key 'x'"),
        ('{"a": "\\ud800",\n"a": 1}', "repeats the key 'a'"),
    ],
)
def test_a_repeated_key_is_named(text, message):
    with pytest.raises(MalformedError, match=message):
        read_json(text.encode())
