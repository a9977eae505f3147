"""Calculations over markers: reading amounts, computing, and showing the result."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.answer.markdown import plain_text, to_markdown
from native_host.assistant.answer.render import render
from native_host.assistant.answer.stream import AnswerStream
from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.sums.money import read_amount
from native_host.language import speak
from native_host.privacy.markers import Markers, unfinished
from native_host.protocol.answer import Node

ONE, TWO = "https://shop.example/one", "https://shop.example/two"
DOLLARS = ("$1,200.50", "$80", "$19.99")


def hidden(amounts):
    values = {f"[AMOUNT_{number}]": amount for number, amount in enumerate(amounts, 1)}
    return Markers(values | {"[PERSON_1]": "Ann", "[PERSON_2]": "Bo [AMOUNT_1]"})


def computed(expression, *amounts):
    """A, B and C stand for the first three markers."""
    calculator = Calculator(hidden(amounts or DOLLARS))
    result = calculator.result(expression.translate({65 + at: f"[AMOUNT_{at + 1}]" for at in range(3)}))
    assert bool(calculator.failed) == ("not calculated" in result)
    return result


def shown(markdown, amounts=DOLLARS):
    markers = hidden(amounts)
    return render(markdown, markers.restore, {ONE, TWO}, Calculator(markers))


def links(content):
    nodes = [child for child in content if isinstance(child, Node)]
    return [href for node in nodes for href in [node.href, *links(node.children)] if href]


@pytest.mark.parametrize(
    ("written", "doubled"),
    [
        ("89€90", "179,80 €"), ("1'250.–", "2'500"), ("4875,50", "9.751,00"),
        ("$1,234.50", "$2,469.00"), ("1.234,50 €", "2.469,00 €"), ("1\u202f234,50\u00a0€", "2 469,00 €"),
        ("CHF 1'234.50", "CHF 2'469.00"), ("Fr. 12.-", "Fr. 24"), ("(120.00)", "-240.00"), ("($120.00)", "-$240.00"),
        ("−30 €", "-60 €"), ("$-30", "-$60"), ("30,00 €-", "-60,00 €"), ("12,- €", "24 €"), ("1.200,- €", "2.400 €"),
        ("$2.5 million", "$5 million"), ("3 Mio. €", "6 Mio. €"), ("40k", "80k"), ("5 M€", "10 M€"),
        ("12 TEUR", "24 TEUR"), ("2 millions d'euros", "4 millions d'euros"), ("2 millones €", "4 millones €"),
        ("2 mil millones de euros", "4 mil millones de euros"), ("₹1,23,456.00", "₹246,912.00"), ("$１２", "$24"),
        ("$1,234", "$2,468"), ("1.234 €", "2.468 €"), ("€1,234", "€2,468"), ("¥1,234", "¥2,468"), ("$.50", "$1.00"),
        ("0,125 €", "0,250 €"), ("$5 CAD", "$10 CAD"), ("5 MXN", "10 MXN"), ("$1.125 million", "$2.25 million"),
        ("1.234.567 €", "2.469.134 €"), ("12 US dollars", "24 US dollars"), ("Rs.500", "Rs.1,000"),
    ],
)  # fmt: skip
def test_a_result_is_written_like_its_operand(written, doubled):
    assert computed("A * 2", written) == doubled


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("$1,234", "1234"), ("1.234 €", "1234"), ("€1,234", "1234"), ("¥1,234", "1234"), ("Fr. 1.234.-", "1234"),
        ("1.200,- €", "1200"), ("1 234 €", "1234"), ("0,125 €", "0.125"), ("$1234.567", "1234.567"),
        ("$1.125 million", "1125000"), ("1.125 Mio. €", "1125000000"), ("1,5 Mrd. €", "1500000000"), ("40k", "40000"),
        ("$2 billion", "2000000000"), ("2 mil euros", "2000"), ("12 TEUR", "12000"), ("₹1,23,456", "123456"),
        ("5 MXN", "5"), ("5 kr", "5"), ("5 KRW", "5"), ("5 BRL", "5"), ("5 bucks", "5"), ("5 k€", "5000"),
    ],
)  # fmt: skip
def test_the_value_of_an_amount(written, value):
    assert read_amount(written, lambda _: set()).value == Fraction(value)


@pytest.mark.parametrize(
    ("expression", "amounts", "result"),
    [
        ("A + B * 2 - C", (), "$1,340.51"),
        ("(A + B) ÷ 2", (), "$640.25"),
        ("-B + $5", (), "-$75"),
        ("B + 19%", (), "$95.20"),
        ("B * (1 + 19%)", (), "$95.20"),
        ("19% of C", (), "$3.80"),
        ("percent(C, B)", (), "24.99%"),
        ("round(percent(C, B), 1)", (), "25.0%"),
        ("A / B", (), "15.01"),
        ("C / B * 100%", (), "24.99%"),
        ("2024 + 1 / 8", (), "2024.125"),
        ("SUM(A, B, C)", (), "$1,300.49"),
        ("sum(A; B; C) / count(A, B, C)", (), "$433.50"),
        ("average(A; B)", (), "$640.25"),
        ("min(A, B, C) + max(B, C)", (), "$99.99"),
        ("round(A)", (), "$1,201"),
        ("round(A * 1.1,-2)", (), "$1,300"),
        ("abs(C - B)", (), "$60.01"),
        ("number(B) * 0.9", (), "72"),
        ('if(A > B and C <= 20, "x", "y")', (), "x"),
        ('if(B >= 100, "over", [PERSON_1])', (), "Ann"),
        ("C < B < A", (), "✓"),
        ('max([PERSON_1]: B, "the rent": C)', (), "Ann ($80)"),
        ("min(one: B, [PERSON_2]: B, three: A)", (), "one ($80); Bo [AMOUNT_1] ($80)"),
        ("sortdesc([PERSON_1]: B + C, 2024: A)", (), "2024 ($1,200.50); Ann ($99.99)"),
        ("sort(A, B, C)", (), "$19.99; $80; $1,200.50"),
        (r"\[amount\_1\] \* 2 + {{amount_2}} + 【amount 3】 + amount_3", (), "$2,520.98"),
        ("A + B", ("$2.5 million", "$40k"), "$2,540,000"),
        ("A + B", ("0,10 €", "0,20 EUR"), "0,30 €"),
        ("A + B + C", ("€900", "€200", "€0,50"), "€1.100,50"),
        ("A + B", ("1.234", "5,50 €"), "1.239,50 €"),
        ("A + B", ("1,859 €", "5,50 €"), "7,359 €"),
        ("A / 10000", ("$1",), "$0.0001"),
        ("A + B", ("(120.00)", "120.00"), "0.00"),
    ],
)
def test_expressions(expression, amounts, result):
    assert computed(expression, *amounts) == result


@pytest.mark.parametrize(
    ("expression", "amounts", "said"),
    [
        ("A + B", ("$5", "6 €"), "$5 + 6 € (not calculated: the currencies differ)"),
        ("max(A, B, C)", ("$5", "7.00", "$6 CAD"), "currencies differ"),
        ("A > B", ("£5", "6 €"), "currencies differ"),
        ("A * 2", ("1.234",), "1.234 can be read in two ways"),
        ("A * 2", ("$1.234",), "two ways"),
        ("A * 2", ("1.234 €", "5.50 €"), "two ways"),
        ("A * 2", ("1,5 billion €",), "two ways"),
        ("sum(A * 0,19)", (), "two ways"),
        ("80 + 19%", (), "two ways"),
        ("A * 0,19", (), "not understood"),
        ("A * 2", ("12,34,5 €",), "not an amount"),
        ("A + [PERSON_1]", (), "Ann is not an amount"),
        ("A + [amount_9]", (), "[AMOUNT_9] is unknown"),
        ("A / (B - B)", (), "division by zero"),
        ("A * B", (), "neither an amount nor a number"),
        ("__import__('os')", (), "not understood"),
        ("A ** 2", (), "not understood"),
        ("(" * 500 + "A" + ")" * 500, (), "too deeply"),
        ("-" * 3000 + "A", (), "too deeply"),
        ("A" + " * 99999999999" * 50, (), "too large"),
        *((f"sum(A{to}C)", (), "a range") for to in ("..", ":", " to ", "-", " – ", "…")),
        ("A * 2", ("five hundred dollars",), "not an amount"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nothing_is_guessed(expression, amounts, said):
    assert said in computed(expression, *amounts)


STYLES = [("${}", ",", "."), ("{} €", ".", ","), ("{} EUR", " ", ","), ("CHF {}", "'", "."), ("£{}", "", ".")]
LEAVES = st.integers(0, 2) | st.tuples(st.just("sum"), st.just(0), st.just(2))
TREES = st.recursive(
    LEAVES,
    lambda tree: (
        st.tuples(st.sampled_from(["+", "-", "min", "max", "average"]), tree, tree)
        | st.tuples(st.sampled_from("*/"), tree, st.integers(1, 9999))
    ),
    max_leaves=12,
)


def worked_out(tree, values):
    """The tree as an expression, and its value."""
    if isinstance(tree, int):
        return "ABC"[tree], values[tree]
    sign, left, right = tree
    if sign == "sum":
        return "sum(A, B, C)", sum(values)
    text, first = worked_out(left, values)
    if sign in "*/":
        factor = Fraction(right, 100)
        return f"({text} {sign} {right / 100})", first * factor if sign == "*" else first / factor
    other, second = worked_out(right, values)
    if sign in "+-":
        return f"({text} {sign} {other})", first + second if sign == "+" else first - second
    return f"{sign}({text}, {other})", {"min": min, "max": max, "average": lambda a, b: (a + b) / 2}[sign](
        first, second
    )


@given(TREES, st.lists(st.integers(-(10**11), 10**11), min_size=3, max_size=3), st.sampled_from(STYLES))
def test_results_agree_with_fractions(tree, cents, style):
    template, group, point = style
    numbers = (f"{abs(each) // 100:,}".replace(",", group) + f"{point}{abs(each) % 100:02}" for each in cents)
    amounts = ["-" * (each < 0) + template.format(number) for each, number in zip(cents, numbers, strict=True)]
    expression, exact = worked_out(tree, [Fraction(each, 100) for each in cents])
    result = read_amount(computed(f"round({expression}, 2)", *amounts), lambda _: set()).value
    assert result * 100 == math.floor(abs(exact) * 100 + Fraction(1, 2)) * (1 if exact > 0 else -1)


PIECES = [
    "A",
    "B",
    "[PERSON_1]",
    "0",
    "1.5",
    '"',
    "x",
    "sum(",
    "if(",
    "max(",
    "round(",
    "percent(",
    "..",
    *"()+-*/%,:<= ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.text("019.,' -()€$kM", max_size=10))
def test_any_expression_gives_a_result_or_a_reason(pieces, amount):
    assert isinstance(computed("".join(pieces), amount, "$3"), str)


ANSWER = """\
Twice is **{{= [AMOUNT_1]*2 + [AMOUNT_2]*2 }}**, or `{{=AMOUNT_2*3}}`, or {{ {{AMOUNT_2}} * 4 }}.

| Who | Over |
|---|---|
| [PERSON_1] | {{= if([AMOUNT_2]<100 and [AMOUNT_1]>5, "no", "yes") }} |
"""


def test_a_calculation_survives_markdown_and_is_copied_as_its_result():
    assert to_markdown(shown(ANSWER)) == (
        "Twice is **$2,561.00**, or $240, or $320.\n\n| Who | Over |\n| --- | --- |\n| Ann | no |"
    )


def test_a_sign_beside_a_result_is_not_doubled():
    answer = "${{= [AMOUNT_2] * 2 }} is {{= percent(1, 4) }} % or {{= 100 / 4 }}% of it."
    assert plain_text(shown(answer)) == "$160 is 25% or 25% of it."


def test_no_split_of_the_stream_shows_a_formula():
    markers = hidden(DOLLARS)
    for split in range(len(ANSWER)):
        calculator = Calculator(markers)
        stream = AnswerStream(markers.restore, (), unfinished, calculator)
        stream.feed(ANSWER[:split])
        so_far = plain_text((stream.flush() or (0, []))[1])
        assert not any(raw in so_far for raw in ("{", "}", "=", "AMOUNT", "1,200")), so_far
        stream.feed(ANSWER[split:])
        assert stream.finish() == shown(ANSWER) and not calculator.failed


@pytest.mark.parametrize(
    "markdown", ["```\n{{= 1 + 2 }}\n```", "`{{= 1 + 2 }}`", "Hello {{ name }} and {{= it.name }}", "{{ 1 + 2 }}"]
)
def test_other_braces_stay(markdown):
    assert to_markdown(shown(markdown)) == markdown


@pytest.mark.parametrize(
    "markdown",
    [
        f'{{{{= if([AMOUNT_2] > 50, "{ONE}", "{TWO}") }}}}',
        'https://shop.example/{{= if([AMOUNT_2] > 50, "one", "two") }}',
        f'{ONE}{{{{= if([AMOUNT_2] > 50, "", "x") }}}}',
        f'{ONE}.{{{{= if([AMOUNT_2] > 50, " ", "x") }}}}',
        f'{{{{= if([AMOUNT_2] > 50, " ", "x") }}}}{ONE}',
        f'[{{{{= if([AMOUNT_2] > 50, "Open", "") }}}}]({ONE}) [*{{{{= if([AMOUNT_2] > 50, "", "Open") }}}}*]({TWO})',
        "[Open](https://shop.example/{{=[AMOUNT_1]+1}}) <https://shop.example/{{=[AMOUNT_1]+1}}>",
        '{{= if([AMOUNT_2] > 50, "[Open](https://shop.example/one)", "") }}',
        "![{{= [AMOUNT_2] * 2 }}](https://shop.example/one)",
        'shop{{= if([AMOUNT_2] > 50, ".example/one", "") }}',
    ],
)
@pytest.mark.parametrize("amount", ["$1", "$99"])
def test_no_link_depends_on_a_result(markdown, amount):
    blocks = shown(markdown, ("$5", amount))
    assert not links(blocks)
    assert not links(shown(to_markdown(blocks)))


def test_links_beside_a_result_stay_live():
    assert links(shown(f"Pay {{{{= [AMOUNT_1] * 2 }}}} at {ONE} or [here]({TWO}), {{{{= 1 + 1 }}}} ways.")) == [
        ONE,
        TWO,
    ]


def test_results_failures_and_unknown_markers_have_a_style_each():
    markers = hidden(DOLLARS)
    written = "{{= [AMOUNT_2] * 2 }}, {{= [AMOUNT_2] / 0 }} and [EMAIL_9] at https://a.example/b ⟨unknown email⟩"
    [block] = render(written, markers.restore_to_show, set(), Calculator(markers))
    spans = [(child.style, child.children[0][:15]) for child in block.children if isinstance(child, Node)]
    assert spans == [("calculated", "$160"), ("not_calculated", "$80 / 0 (not ca"), ("unrestored", "⟨unknown email⟩")]
    assert block.children[-1] == " at a[.]example/b ⟨unknown email⟩"


def test_no_link_forms_across_the_edge_of_a_result():
    copied = to_markdown(shown('[a{{= if(1 > 0, "]", "") }}{{= if(1 > 0, "(x:y)", "") }}'))
    assert copied == "[a]\\(x:y)"


def test_thousands_that_no_amount_shows_are_grouped_as_the_reader_does():
    speak("fr")
    try:
        assert computed("A + B", "900,00 €", "350,50 €") == "1 250,50 €"
        assert computed("A + B", "1.900,00 €", "350,50 €") == "2.250,50 €"
    finally:
        speak("en")
