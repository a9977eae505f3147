"""People and companies. The examples are model-written; «» marks a person and ‹› a company."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.detect.folding import Folded
from native_host.detect.names import finder
from native_host.detect.names.mentions import parts_of
from native_host.detect.spans import Kind

MARKED = re.compile("«(.*?)»|‹(.*?)›")


def found(text, exposure="private"):
    return [(text[span.start : span.end], span.kind) for span in finder.find(Folded(text), exposure)]


def check(marked, exposure="private"):
    expected = [(person or firm, Kind.PERSON if person else Kind.COMPANY) for person, firm in MARKED.findall(marked)]
    assert found(re.sub("[«»‹›]", "", marked), exposure) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "Hi «Tobias»,\n\nthe draft is attached.\n\nBest,\n«Ngozi Adebayo»\nHead of Finance, ‹Brightwell Logistics Ltd›",
        "From: «Ines Marchand» <im@example.org>\nSubject: Quarterly Budget Review",
        "Please ask Dr. «Wojciechowski» whether «Mei Ling Tan» has signed.",
        "Account holder: «KAROLINA VESTERGAARD»\nStatus: Active",
        "hi, my name is «rahul deshpande» and my card was declined",
        '{"id": 7, "customer": "«Aurelio Benvenuti»", "employer": "‹Kestrel Analytics›", "plan": "Premium"}',
        "[09:14] «Priya»: can you ping «Marek» about the release?",
        "This Agreement is made between ‹Halvorsen Marine, Inc›. and «Peter J. O'Malley».",
        "The audit was done by ‹Whitlock & Pena› last spring.",
        "We met «Anneke van der Meulen» in Lisbon on Tuesday.",
        "Sehr geehrte Frau «Koch»,\n\ndie ‹Lindner Haustechnik GmbH› liefert.\n\nViele Grüße\n«Jörg Weiß»",
        "Nach der Sitzung erklärte «Sabine Hollerbach», die Kosten seien gestiegen.",
        "Bonjour Madame «Lefèvre»,\n\nle devis de ‹Morvan Conseil SARL› est prêt.\n\nCordialement,\n«Jean-Luc Perrin»",
        "Estimado Sr. «Ibáñez»:\n\nLe escribe «María José Quintero», de ‹Talleres Urrutia S.L›.",
        "Signed by «Ｍａｒｔａ Kowal\u200bska» and «Rene\u0301 Dubois».",
    ],
)
def test_names_are_found_whole(marked):
    check(marked)


@pytest.mark.parametrize(
    "text",
    [
        "Inbox\nStarred\nSent Mail\nAccount Settings\nMark as Unread\nSign Out",
        "How to Build a Better Morning Routine\n\nGetting Started With Container Gardening",
        "class PaymentGateway(BaseHandler):\n    def charge(self, order: OrderLine) -> HttpResponse:",
        "2026-03-01 10:22:31 ERROR [ConnectionPool] Timeout while waiting for Redis",
        "Die Regierung will den Ausbau der Stromnetze beschleunigen, doch Bauern und Gemeinden fürchten Mehrkosten.",
        "Le conseil a voté le budget mardi. Les travaux commenceront au printemps.",
        "El informe llegará el lunes. Gracias por su paciencia.",
        "The Company shall pay the Lenders Fifty Thousand Dollars under the Loan Documents.",
        "May I pay the bill in April? Will it cost more in Paris?",
        "Сегодня хорошая погода. Завтра будет дождь.",
        "",
        " \r ",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "marked",
    [
        "Who was Marie Curie?",
        "Is Microsoft bigger than Apple?",
        "Compare Einstein with Isaac Newton and Angela Merkel.",
        "Compare Google and Microsoft. Is Google Maps free on Saturn?",
        "Reply to ‹Darwin Plumbing Ltd› for me.",
        "write to «Ines Marchand»",
        "Who is «Ines Marchand»?",
        "Summarise the offer from ‹Brightwell Logistics Ltd› and the one from Siemens.",
        "My landlord «Michael Jackson» wants the rent.",
    ],
)
def test_only_widely_known_names_stay_in_typed_text(marked):
    check(marked, "typed")


def test_a_name_that_ends_like_a_defined_term_is_hidden():
    names = [name for name, _ in found("The loan was made by Harbour Credit Company to James Bond.")]
    assert names == ["Harbour Credit Company", "James Bond"]


def test_a_famous_name_is_hidden_in_private_text():
    check("Yesterday «Marie Curie» wrote to ‹Microsoft›.")


def test_a_shop_keeps_its_brands_and_hides_its_customer():
    check(
        "Hello, «Tomasz»\nDeliver to «Tomasz Wieczorek»\nBosch Cordless Drill 18V\nTommy Hilfiger Slim Fit Shirt\n"
        "Sold by Northfield Tools Ltd\nAdd to Cart",
        "shop",
    )


@pytest.mark.parametrize("shift", range(-12, 4, 3))
def test_a_name_is_found_where_a_long_text_is_cut(shift):
    filler = ("the weather is mild today. " * 5000)[: finder._PIECE + shift - 12]
    assert found(f"{filler}. Write to Ines Marchand today. {filler}") == [("Ines Marchand", Kind.PERSON)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["Anna", " ", "Berg", " GmbH", ", ", "and", "\n", "Mr."]) | st.text(max_size=4)))
def test_spans_are_ordered_and_inside_the_text(pieces):
    text = "".join(pieces)
    edges = [edge for span in finder.find(Folded(text), "private") for edge in (span.start, span.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize(
    ("name", "kind", "parts"),
    [
        ("Ines Marchand", Kind.PERSON, ["Ines", "Marchand"]),
        ("Anneke van der Meulen", Kind.PERSON, ["Anneke", "Meulen"]),
        ("Müller, Jörg", Kind.PERSON, ["Müller", "Jörg"]),
        ("Theresa May", Kind.PERSON, ["Theresa"]),
        ("Will J. Brown", Kind.PERSON, []),
        ("Sabine Koch", Kind.PERSON, ["Sabine"]),
        ("Okafor", Kind.PERSON, []),
        ("Halvorsen Marine, Inc.", Kind.COMPANY, ["Halvorsen Marine", "Halvorsen"]),
        ("Blue River Foods Ltd", Kind.COMPANY, ["Blue River Foods"]),
        ("Lindner GmbH & Co. KG", Kind.COMPANY, ["Lindner"]),
        ("Berlin Logistics", Kind.COMPANY, []),
        ("Target Corp", Kind.COMPANY, []),
        ("Ines Marchand", Kind.EMAIL, []),
    ],
)
def test_parts_that_give_a_name_away(name, kind, parts):
    assert parts_of(name, kind) == parts
