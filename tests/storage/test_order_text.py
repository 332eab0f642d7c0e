import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import Draw, Group, Repeat, Spawn
from spawnwright.storage.order_text import order_text, parse_order
from tests import strategies
from tests.support import project_of

PROJECT = project_of(
    *({"id": name} for name in (*strategies.IDS, "tank", "harpy", "mod:boss")),
    {"id": "gs", "name": "Goblin Skirmisher"},
    {"id": "twin_a", "name": "Twin"},
    {"id": "twin_b", "name": "Twin"},
)
RATS_THEN_TANK = [{"spawn": "rat", "count": 4}, {"spawn": "tank"}]


def steps_of(data):
    return Group.from_data({"steps": data}).steps


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(f"4 rats{between}1 tank", RATS_THEN_TANK) for between in (" → ", "->", " => ", ", ", ",", "\r\n", "; ")],
        *[(f"{rats} → tank", RATS_THEN_TANK) for rats in ("4x rat", "4 × Rats", "4xrat", "rat x4", "4  RAT")],
        ("- 4 rats\n\n- 1 tank\n", RATS_THEN_TANK),
        ("Wave 2 (hard): 4 rats → 1 tank →", RATS_THEN_TANK),
        ("2 wolves, 2 liches, 2 harpies", [{"spawn": name, "count": 2} for name in ("wolf", "lich", "harpy")]),
        ("2 goblin skirmishers → mod:boss", [{"spawn": "gs", "count": 2}, {"spawn": "mod:boss"}]),
        ("pause 1,5s, wait 2 seconds → 0.5s", [{"pause": 1.5}, {"pause": 2}, {"pause": 0.5}]),
        ("3x (4 rats → 1 tank)", [{"repeat": 3, "steps": RATS_THEN_TANK}]),
        ("draw 2 from floor 3 +a -b", [{"draw": 2, "floor": 3, "required_tags": ["a"], "excluded_tags": ["b"]}]),
    ],
)
def test_forms(text, expected):
    assert parse_order(PROJECT, text).steps == steps_of(expected)


def test_an_open_ended_repeat_and_what_is_left_out_are_reported():
    order = parse_order(PROJECT, "Late: 4 rats → 1 tank → (repeat) — until dawn")
    assert (order.steps, order.open_ended, order.left_out) == (steps_of(RATS_THEN_TANK), True, ["Late", "until dawn"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 rats → 2 tnak", "Step 2, '2 tnak': there is no archetype 'tnak'. Did you mean 'tank'?"),
        ("2 twins", "twin_a, twin_b"),
        ("{-1} rats", "must be 0 or more"),
        (" → ", "no order here"),
        ("3x (1 rat", "unfinished"),
        ("1 rat)", "has no opening bracket"),
        ("1 rat (repeat)\n1 tank", "More steps follow"),
        ("2x (" * 9 + "rat" + ")" * 9, "nested past the limit"),
        ("rat," * 60_000, "longer than the limit"),
    ],
    ids=range(9),
)
def test_what_would_need_a_guess_is_refused(text, words):
    with pytest.raises(MalformedError, match=re.escape(words)):
        parse_order(PROJECT, text)


@given(strategies.step_lists(min_size=1))
def test_an_order_reads_back_as_itself(data):
    assert parse_order(PROJECT, order_text(steps_of(data))).steps == steps_of(data)


@pytest.mark.parametrize(
    "name",
    ["orc (elite)", "x ray", "x", "s", "a->b", "mod:orc", 'the "boss"', "a  b", "**", "repeat", "a -b", "2", "Ørn"],
)
def test_any_id_or_tag_reads_back_as_itself(name):
    steps = (
        Repeat(repeat=2, steps=(Spawn(spawn=name, count=3),)),
        Draw(draw=1, required_tags=(name,)),
        Spawn(spawn=name),
    )
    assert parse_order(project_of({"id": name}), order_text(steps)).steps == steps


WORDS = [
    "rat",
    "3",
    "x",
    "2x (",
    "(",
    ")",
    "→",
    ",",
    ":",
    " ",
    "\n",
    "s",
    "pause",
    "repeat",
    "draw 1 from floor 0",
    "+",
    '"',
]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_any_text_gives_steps_or_a_malformed_error(text):
    try:
        steps = parse_order(PROJECT, text).steps
    except MalformedError as error:
        assert str(error)
    else:
        assert parse_order(PROJECT, order_text(steps)).steps == steps


def test_every_arrow_list_of_the_wave_design_document_gives_the_starters_order(starter, shared_data):
    document = shared_data("../briefs/wave-design.md")
    lines = [line for line in document.read_text(encoding="utf-8").splitlines() if "→" in line]
    orders = [parse_order(starter, line) for line in lines]
    groups = [group for night in starter.nights[1:] for group in night.groups]
    for order, group in zip(orders, groups, strict=True):
        assert order.steps == (group.steps[0].steps if order.open_ended else group.steps)
    assert Counter(order.open_ended for order in orders) == {False: 5, True: 1}
