"""Values in the layouts of everyday business documents. The examples are model-written."""

import pytest

from native_host.detect.spans import Kind
from tests.support.marked import check

DOCUMENTS = {
    "payslip": "Basic pay     ‹3,250.00›\nOvertime      ‹412.50›\nIncome tax    ‹-598.20›\nHours  37.50 h",
    "dotted leader": "Salaire de base ........ ‹2 310,00›\nNet à payer avant impôt : ‹1 874,32›",
    "statement": "Kontoauszug\n02.03. Lastschrift      ‹89,00›-\nZahlbar: ‹428,40› bis 30.04.",
    "cued sums": "Head office revenue: ‹12 345 678›. The rent's ‹950›, Selbstbehalt ‹300,-›",
    "sum in words": "La renta será de ‹NOVECIENTOS CINCUENTA EUROS›.",
    "insert": "INSERT INTO t (id, surname, phone) VALUES\n(1, '‹O''Neil›', '‹5550183›'),\n(f(2), NULL, ‹5550119›);",
    "json list": '{"phones": ["‹5551230›", "‹5559870›"], "ports": ["8080"]}',
    "yaml list": "phones:\n  - ‹5551230›\n  - ‹5559870›\nretries: 3",
    "payment file": '<StrtNm>‹Kongens gate›</StrtNm><BldgNb>‹14›</BldgNb><InstdAmt Ccy="EUR">‹18250›</InstdAmt>',
    "html table": "<tr><td>Salary</td><td>‹41000›</td></tr>",
    "short headers": "Str.;Nr.;PLZ;Kaltmiete\n‹Im Winkel›;‹3›;‹26122›;‹640›",
    "form with blanks": "Phone (day) ___‹312 5550187›___",
    "chat": "[10:06] agent: What is your passport number?\n[10:06] cust: it's ‹533104927›",
    "transcript": "Caller: ‹four oh four, five five five, oh one eight two›.",
    "signature": "T ‹04321 9876› | M ‹0171/2 34 56 78›",
    "any register": "Pers.-Nr. ‹10442›, Zählernummer ‹1160482910›, Bestellnummer 4829103",
    "named house": "She is of ‹Old Rectory, Church Lane, Little Snoring, Norfolk NR21 0HZ›.",
    "name and value": "- name: ADMIN_PASSWORD\n  value: ‹opensesame›",
    "logins": "Benutzer admin, Passwort ‹sonnenblume›\nlogin: jsmith / ‹Summer#2026›",
    "old password": "altes passwort war ‹Elbe2020!›, danke",
    "small letters": "es ‹av. del puerto 88 pta 12, valencia›",
    "machines": "‹ip-172-31-40-118.internal› or ip-‹172-31-40-119› has ‹a4c3.f085.12de›",
}


@pytest.mark.parametrize("marked", DOCUMENTS.values(), ids=DOCUMENTS)
def test_values_are_found(marked):
    check(marked)


def test_a_number_with_no_cue_is_hidden_only_near_other_values():
    spans = check("‹ana@example.org› has Frobnitz ‹SWK-0048291› and gets ‹58,400› now")
    assert [span.kind for span in spans] == [Kind.EMAIL, Kind.ID, Kind.AMOUNT]
    check("Frobnitz SWK-0048291 and 58,400")
    check("‹ana@example.org›" + " and so on" * 40 + " Frobnitz SWK-0048291")
    check("‹ana@example.org› has Frobnitz SWK-0048291", "public")


@pytest.mark.parametrize(
    "harmless",
    [
        "2026-03-01 10:30, 01.03.2026, 02/2026, 20260301, 1990-2005",
        "ISBN 978-3-16-148410-0, version 10.0.19045.3803, CVE-2024-123456",
        "order no. 4829103, invoice INV-2026-0412, 1700000000000 ms, 1,200 users",
        "550e8400-e29b-41d4-a716-446655440000, commit 4829103",
    ],
)
def test_harmless_numbers_stay_near_a_value(harmless):
    check(f"‹ana@example.org› wrote of {harmless}")


@pytest.mark.parametrize(
    "text",
    [
        "Lap times\nfirst    12.50\nsecond   13.10",
        "The tax rose by 2.50% in version 3.12.",
        "one two three four five six seven eight nine",
        "INSERT INTO parts (sku, weight) VALUES ('5550183', 12.5);",
    ],
)
def test_other_figures_are_left(text):
    check(text)
