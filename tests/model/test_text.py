import pytest
from hypothesis import given
from hypothesis import strategies as st

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import number_text, parse_number, percent_text, spans_text, unused_name


@pytest.mark.parametrize(("text", "value"), [("1,5", 1.5), (" .5 ", 0.5), ("−2", -2), ("1e3", 1000)])
def test_numbers_are_read_in_either_locale(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1_000", "1.2.3"])
def test_what_is_no_finite_number_is_refused(text):
    with pytest.raises(MalformedError):
        parse_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_reads_back_as_itself(value):
    assert parse_number(number_text(value)) == value


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (1e-6, "0.0001%"), (0.005, "0.5%"), (0.1, "10%"), (0.99999, ">99.9%"), (1, "100%")]
)
def test_a_percentage_never_rounds_to_never_or_always(share, text):
    assert percent_text(share) == text


def test_runs_of_numbers():
    assert spans_text([1, 2, 3, 7, 9, 10]) == "1–3, 7, 9–10"


@pytest.mark.parametrize(("wanted", "free"), [("orc", "orc"), ("rat", "rat_3"), ("rat_2", "rat_3")])
def test_an_unused_name(wanted, free):
    assert unused_name(wanted, {"rat", "rat_2"}) == free
