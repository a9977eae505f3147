"""Values whose only cue is a header or a label. The examples are model-written."""

import pytest

from native_host.detect.spans import Kind
from tests.support.marked import check

ROWS = [
    ["row", "Name", "Company", "Phone", "Passport No.", "Salary (EUR)", "Street", "ZIP", "City", "Status"],
    ["1", "‹may brown›", "‹Apple›", "‹5550132›", "‹533380006›", "‹52000›", "‹Hohe Luft 3›", "‹1010›", "‹Wien›", "open"],
    ["2", "‹Li›", "n/a", "", "‹X1234567›", "‹-12.5›", "‹Long Acre›", "‹WC2E 9LH›", "‹London›", "closed"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("lead", ["", "\ufeff", "Staff list\n\n"])
def test_cells_are_hidden_by_their_header(separator, line_end, lead):
    check((lead + "\n".join(map(separator.join, ROWS)) + "\n\nThat is all for today.").replace("\n", line_end))


@pytest.mark.parametrize(
    "marked",
    [
        "| Kunde | Betrag | Menge |\n| --- | ---: | --- |\n| ‹Ute Vogel› "
        "| ‹1.200,50› | 3 |\n|  | **‹9,00›** | 4 |\nDanke",
        '"last_name","note","amount"\n"‹Ruiz, Ana›","two\nlines, ""quoted""","‹1,200›"\n\n,,\n"‹Oz›","",‹7›',
        "nom;prénom;téléphone\n‹Petit›;‹Rose›;‹612345678›\n‹Blanc›;‹Aimé›\n",
        "surname;age;phone\n‹Oz›;3;‹5550132›\nSecond floor\n‹Li›;4;‹5550133›",
        "Name        Phone       Salary\n‹Ana Ruiz›    ‹5550132›     ‹52000›\n‹Bo Li›       ‹5550133›     ‹48000›",
        "Profile\nFirst name\n‹Rose›\nSalary\n‹52,000›\nEmployer:\n‹Orange›\nName: ‹Young›",
        "/join?first_name=‹Ana›&zip=‹10001›&page=2",
        'surname,salary\n‹山田›,‹5.2E+04›\n"‹Oz\nLi›",‹about 52000›',
        "id,phone_home,Salary 2026,ok,Note: who wrote it\n1,‹5550132›,‹52000›,y,me",
        "phone\n‹5550132›\n‹5550133›",
        "user,password\nana,‹sunshine›\n",
        "id,ssn\n1,‹078051120›\n\nname,balance\n‹Ana Ruiz›,‹12›",
        '{"firstName": "‹rose›", "company": "‹Blue Sky›", "salary": ‹52000›, "zip_code": "‹02139›", "count": 52000}',
        "<Surname>‹Winter›</Surname><Amount>‹12.50›</Amount>",
        "Full name: ‹Hope Long›\n**Employer:** ‹Orange›\n- Dirección: ‹Los Olivos "
        "4›\nNom du client : ‹Rose Petit›\nRole: Chef",
        "| Field | Value |\n|---|---|\n| Last name | ‹Young› |\n| Balance | ‹410.20› |",
    ],
)
def test_labelled_values_are_found(marked):
    check(marked)


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Type | Default |\n|---|---|---|\n| Max Size | int | 4096 |",
        "file name,size\nAnnual Report,1200",
        "City,Population\nParis,2100000",
        '{"name": "left-pad", "address": "0x7ffe12", "total": 12, "phone": null}',
        "def add(self, name, address, phone,\n        city, amount, price, company):\n    name: str\n    amount: int",
        "Give your name, address, and phone\nto the clerk, then wait, please.",
        "Name\nPhone\nCompany\nAbout us",
    ],
)
def test_other_tables_and_fields_are_left(text):
    check(text)


def test_a_header_names_the_kind():
    spans = check("surname,vendor,phone,vat id\n‹Oz›,‹Acme›,‹5550132›,‹123456789›")
    assert [span.kind for span in spans] == [Kind.PERSON, Kind.COMPANY, Kind.PHONE, Kind.TAXID]


def test_a_public_page_keeps_names_companies_and_prices():
    check("surname,company,price,phone\nCurie,Acme,12.50,‹5550132›\n\nIt costs $20 at ‹203.0.113.7›.", "public")


def test_a_shop_keeps_prices_but_not_a_balance():
    check("Kettle $29.99\nNew Balance shoes $80\nYour balance: ‹$41.20›\nGuthaben\n‹12,00 €›\nPrice: 9.99", "shop")
