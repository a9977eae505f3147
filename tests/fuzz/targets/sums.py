"""The text is a calculation, in which A, B and C are hidden amounts. If Python can read it too, the results agree."""

import ast
import operator
import re
from fractions import Fraction

from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.sums.notation import LONGEST
from native_host.privacy.markers import Markers
from tests.fuzz.inputs import text_of

SEEDS = [
    "(A + B) * 2 - C / 3",
    "sum(A, -B, average(A, C), abs(C), min(B, 7), max(A, C) * 0.5)",
    "round(A / B, 3) + round(C)",
    'if(A > B and B != 0, sort("x": A, [PERSON_1]: B + 19%), percent(C, $5))',
]
WORDS = [
    *'ABC+-*/(),.:%<>=$€×² 0123٣"',
    *(" + A", " - B", " * C", " / B", " * 3", " / 7", " - 0.5", "0.001", "1000000", ", ", ", 2)", ", -2)", "9" * 30),
    *("sum(", "average(", "min(", "max(", "abs(", "round(", "if(", "percent(", "number(", "sort(", "count(", " and "),
]
_VALUES = {"A": Fraction("1200.5"), "B": Fraction(80), "C": Fraction("-0.07")}
_WRITTEN = [("$1,200.50", "$80", "-$0.07"), ("1.200,50 €", "80 €", "-0,07 €"), ("CHF 1'200.50", "CHF 80", "CHF -0.07")]
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def _round(value, decimals=0):
    if abs(decimals) > 12:
        raise ValueError
    unit = Fraction(10) ** -int(decimals)
    return (abs(value) + unit / 2) // unit * unit * (-1 if value < 0 else 1)


_FUNCTIONS = {
    "sum": lambda *values: sum(values),
    "average": lambda *values: sum(values) / len(values),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
    "round": _round,
}


def check(data):
    text = text_of(data)[:LONGEST]
    expected = _in_python(text)
    for amounts in _WRITTEN:
        calculator = Calculator(Markers({f"[AMOUNT_{n}]": each for n, each in enumerate(amounts, 1)}))
        result = calculator.result(re.sub(r"\b[ABC]\b", lambda name: f"[AMOUNT_{ord(name[0]) - 64}]", text))
        assert bool(calculator.failed) == ("not calculated" in result)
        if expected is not None and not calculator.failed:
            point = "," if "€" in amounts[0] and re.search("[ABC]", text) else "."
            number = re.sub(rf"[^-\d{point}]", "", result).replace(point, ".")
            # It is right to its last digit, and to the cent at least.
            assert abs(Fraction(number) - expected) * 2 * 10 ** max(2, len(number.partition(".")[2])) <= 1


def _in_python(text):
    # Python takes no "1,200" for one number, and nobody means `1e5` or `0x1f` as it does.
    if not re.fullmatch(r"[A-Ca-z\d+*/(),. -]{1,500}", text, re.ASCII) or re.search(r"\d[a-zA-Z]|\d,\d", text):
        return None
    try:
        return _value(ast.parse(text.strip(), mode="eval").body, text.strip())
    except (SyntaxError, ValueError, TypeError, LookupError, ZeroDivisionError, MemoryError):
        return None


def _value(node, source):
    match node:
        case ast.Name(name):
            return _VALUES[name]
        case ast.Constant():
            return Fraction(source[node.col_offset : node.end_col_offset])
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return _value(operand, source) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, source), _value(right, source))
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*(_value(each, source) for each in arguments))
    raise ValueError
