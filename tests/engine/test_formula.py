import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spawnwright.engine.formula import FormulaError, evaluate


@pytest.mark.parametrize(
    ("formula", "n", "value"),
    [
        ("2 if n == 1 else 3 + 2*n", 1, 2),
        ("2 if n == 1 else 3 + 2*n", 4, 11),
        ("2 + floor(n/2)", 5, 4),
        ("ceil(n/2) + abs(-n) + sqrt(n + 4)", 5, 11),
        ("min(n, 3, 7) * max(1, n)", 5, 15),
        ("n // 2 + n % 2 - -n ** 2", 5, 28),
        ("(n > 2) + (1 < n <= 3) + (n != 3)", 3, 2),
        ("5 if n >= 2 and not n == 4 or n == 1 else 6", 4, 6),
        ("round(n / 2)", 5, 3),
        ("round(1.005 * n, 2)", 1, 1.01),
        ("round(n / 4, 100)", 1, 0.25),
        ("round(1234 * n, -2)", 1, 1200),
        ("0.1 * n", 3, 0.3),
        ("ceil(0.1 * n * 10)", 3, 3),
        ("  3 × n − 1 ", 2, 5),
        ("1 if n == 1 else 1 / (n - 1)", 1, 1),
    ],
)
def test_allowed_forms(formula, n, value):
    assert evaluate(formula, n) == value


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        *[(text, "may use only") for text in ("n.real", "'a' * 9", "[n]", "lambda: 1", "True", "1j", "1 << n")],
        *[(text, "may use only") for text in ("f'{n}'", "(x := 1)", "max(*n)", "round(n, digits=1)", "n is n")],
        *[(text, "cannot be read") for text in ("", "2n", "3 +", "n = 1", "n; n", "n\0")],
        ("pow(2, n)", "'pow' is not one of the functions"),
        ("level + 1", "'level' is not known"),
        ("min", "'min' is not known"),
        ("n ^ 2", r"as \*\*"),
        ("1,5 * n", "with a point"),
        ("1 / (n - 1)", "divides by zero at n = 1"),
        ("0 ** -n", "no value"),
        ("sqrt(-n)", "no value"),
        ("(-n) ** 0.5", "no value"),
        ("abs(n, n)", "wrong number of values"),
        ("min()", "wrong number of values"),
        ("9**9**9", "exponent is past the limit"),
        ("(9**999)**999", "past the limit"),
        ("1e999", "past the limit"),
        ("n+" * 100 + "n", "longer than the limit"),
    ],
)
def test_refused_forms(formula, words):
    with pytest.raises(FormulaError, match=words):
        evaluate(formula, 1)


def compound(inner):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%", "**", "<", "==", "and", "if n else"])
    functions = st.sampled_from(["min", "max", "floor", "ceil", "round", "abs", "sqrt", "-"])
    call = st.builds("{}({})".format, functions, st.lists(inner, max_size=3).map(", ".join))
    return st.builds("({} {} {})".format, inner, operators, inner) | call


ATOMS = st.sampled_from(["n", "0", "-1", "0.5", "999", "1e308", "1e999", "1e-320", "9" * 40])


@settings(max_examples=500)
@given(st.text() | st.text("n019.e+-*/()<=, '[]\\\n") | st.recursive(ATOMS, compound, max_leaves=8))
def test_any_text_gives_a_bounded_number_or_a_formula_error(formula):
    with contextlib.suppress(FormulaError):
        value = evaluate(formula, 3)
        assert type(value) is float and abs(value) <= 1e9
