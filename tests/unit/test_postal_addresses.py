"""Model-written addresses from many countries, and what only looks like one."""

import pytest

from native_host.detect.spans import Kind
from native_host.detect.values import find_values
from native_host.privacy.mentions import Mentions, Searched


def hidden(text):
    return [text[span.start : span.end] for span in find_values(text, "public")]


@pytest.mark.parametrize(
    "address",
    [
        "Keizersgracht 482-II, 1017 EG Amsterdam",
        "3-14-2 Jingumae, Shibuya-ku, Tokyo 150-0001",
        "Blk 214 Bedok North Street 1 #08-155, Singapore 460214",
        "Bağdat Cad. No:211 D:4, 34728 Kadıköy",
        "Rose Cottage, Nether Wallop, Stockbridge SO20 8EW",
        "Vinohradská 1511/230, 100 00 Praha 10",
        "Jl. Sudirman Kav. 52, Jakarta 12190",
        "ZAC des Portes, bât. C, 77700 Serris",
        "Lieu-dit Kergoat\n29510 Briec",
        "ул. Тверская, д. 7, кв. 12",
        "Nørrebrogade 45, 2. th, 2200 København N",
        "Unit 7, Brackenfield Trading Estate, Leeds LS14 2AB",
    ],
)
def test_the_whole_address_is_hidden(address):
    assert hidden(f"It went to {address} last week.") == [address]


@pytest.mark.parametrize(
    "text",
    [
        "It failed at Line 12, Column 40213.",
        "Result: Passed 120, Failed 3, Skipped 10423",
        "Error in Worker 3, Process 48211",
        "Fixed in Firefox, Bug 1823445",
        "See the note in Billing, Invoice 204817.",
    ],
)
def test_other_numbered_things_stay(text):
    assert hidden(text) == []


def test_a_short_postcode_does_not_spread_to_years():
    mentions = Mentions({"2024": Kind.ADDRESS, "83646": Kind.ADDRESS})
    assert [span.start for span in mentions.find(Searched("In 2024 near 83646"))] == [13]


@pytest.mark.parametrize(
    ("before", "value"),
    [("SESSION_SALT=", "c0ffee-and-biscuits"), ("Le code du portail est ", "4471B"), ("ok amount=", "129.90")],
)
def test_a_cue_gives_the_value(before, value):
    assert [(span.start, span.end) for span in find_values(before + value, "private")] == [
        (len(before), len(before + value))
    ]


@pytest.mark.parametrize(
    "address",
    [
        "Am Sandberg 4, Lüneburg",
        "Hinter der Kirche 2\nCelle",
        "Zur Mühle 3 in Detmold",
        "Vrijthof 18, Maastricht",
        "Długa 15/3, 31-147 Kraków",
        "Vinohradská 48, 120 00 Praha 2",
        "Hohe Bleichen 8 20354 Hamburg",
        "kerkbrink 12, 1211 bx hilversum",
        "Schulberg 2, 35435",
        "42 Oakdene, Macclesfield",
        "2200 Pacific, Tacoma, WA",
        "3 Millbrook GU1 3YA",
    ],
)
def test_a_town_or_a_postcode_shows_a_street_that_has_no_cue(address):
    assert hidden(f"It was sold. {address}.") == [address]


@pytest.mark.parametrize(
    "text",
    [
        "Final score: Wigan 2, Leeds 1.",
        "She joined Channel 4, London, in May.",
        "1 Verstappen, Netherlands",
        "Euro 2024, Berlin",
        "Im Jahr 800 in Rom gekrönt.",
        "Boeing 737, Seattle",
        "Fasanenhof 6, Monday",
    ],
)
def test_a_number_beside_a_town_is_not_always_a_house(text):
    assert hidden(text) == []
