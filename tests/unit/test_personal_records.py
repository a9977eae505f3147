"""What a record about a person holds besides names and numbers. The examples are model-written."""

import pytest

from native_host.detect.values import find_values


def hidden(text, exposure="private"):
    return [text[span.start : span.end] for span in find_values(text, exposure)]


@pytest.mark.parametrize(
    ("form", "date"),
    [
        ("Date of birth: {}.", "2 March 1984"),
        ("The patient was born on {} and is well.", "March 2nd, 1984"),
        ("D.O.B. {}", "02/03/84"),
        ('{{"birth_date": "{}T00:00:00Z"}}', "1984-03-02"),
        ("<dateOfBirth>{}</dateOfBirth>", "1984-03-02"),
        ("BDAY:{}", "19840302"),
        ("Elle est née le {}.", "1er août 1984"),
        ("geb. am {}", "02.03.1984"),
        ("Fecha de nacimiento: {}", "2 de marzo de 1984"),
        ("seat,joined,Geburtsdatum\n4,2020-01-02,{}\n", "2-Mar-84"),
    ],
)
def test_a_date_of_birth_is_hidden_except_on_a_public_page(form, date):
    assert hidden(form.format(date))[-1].removesuffix("T00:00:00Z") == date
    assert hidden(form.format(date), "public") == []


@pytest.mark.parametrize(
    "text", ["Due on 2 March 1984.", "He was born on 14 March 1879.", "born in 1984", "dob: date", "city: Reading"]
)
def test_other_dates_and_a_lone_town_stay_readable(text):
    assert hidden(text) == []


def test_every_part_of_a_cards_address_is_hidden_but_the_country():
    assert hidden("ADR;TYPE=work:;;Am Anger 4;Zwickau;;08056;Germany\r\n") == ["Am Anger 4", "Zwickau", "08056"]
    assert hidden('item1.ADR;TYPE="home,pref":;;Les Quatre\n  Vents;Nice;;;\n') == ["Les Quatre\n  Vents", "Nice"]
    assert hidden("ADR: use one queue; not two") == []


def test_a_town_is_hidden_beside_the_rest_of_its_address():
    assert hidden('{"city": "Reading", "street": "14 Brindle Wynd"}') == ["Reading", "14 Brindle Wynd"]
