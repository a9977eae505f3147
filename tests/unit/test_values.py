"""Each example marks what must be hidden as ‹value›. They are model-written, and the credentials are made here."""

import random
import re
import string
from itertools import pairwise
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.detect import echoes
from native_host.detect.spans import Kind
from native_host.detect.values import find_values
from tests.support.marked import check


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


HEX = noise(40, "0123456789abcdef")
KEY_HEAD, KEY_END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
EXAMPLES = {
    Kind.EMAIL: [
        "Write to ‹Ana.Ruiz+news@mail.example.org›.",
        "<‹o'neil@example.ie›>, '‹josé.müller@bücher.example›'",
        "请发邮件到‹li@example.cn›谢谢",
        "‹ａｎａ＠ｅｘａｍｐｌｅ．ｏｒｇ›",
        "‹an\u200ba@exam\u00adple.org›",
        "https://x.example/?to=‹jos%C3%A9%40example.org›&a=1",
        '"Hello,\\n‹ana@example.org›"',
        "‹ana&#64;example.org›",
        "‹ana@\nexample.org› or ‹bo@example.\r\ncom› or ‹cy@exam-\nple.com›",
        "‹ana [at] example [dot] org›, ‹bo(at)example.de›, ‹cy at example dot com›, ‹di @ example.com›",
    ],
    Kind.PHONE: [
        "‹+33 6 12 34 56 78›, ‹+49 (0)30 1234-5678›, ‹0034 612 345 678›, ‹+14155550132›",
        "‹06\u202f12\u202f34\u202f56\u202f78› ou ‹01.23.45.67.89›",
        "‹(415) 555-0132 ext. 12› or (‹415-555-0133›)",
        "Zentrale ‹030 / 1234567›, ‹0171 2345678›, ‹(089) 123 456 78›",
        "Llámame al ‹612345678›. Teléfono: ‹91 123 45 67›",
        "Tél. : ‹4455 6677›",
        "Tel‹0301234567›",
        '{"phone_number": "‹4155550132›"}',
        "‹＋８１ ３ １２３４ ５６７８›",
        "tel:‹%2B33612345678›",
        "‹+33 6 12\n34 56 78› et ‹06 12 34\n56 78› et ‹06 12 34 56\n78›, ‹(415)\n555-0132›",
        "Row 78701 ‹512-555-0132› / ‹512-555-0133›",
        "2024-03-01 ‹415-555-0132›",
        "Handy ‹0171 2345678› ‹0172 3456789›",
        "Ana,‹+33 6 12 34 56 78›,42",
        "‹020 7946 0958›",
        "Ana is on ‹4155550132›, Luis en el ‹612345678›, Paul au ‹0145678912›.",
    ],
    Kind.IBAN: [
        "‹FR76 3000 6000 0112 3456 7890 189› BIC AGRIFRPP",
        "pay ‹de89370400440532013000› now",
        "‹ES91 2100 0418 4502 0005 1332› 2025",
        "‹GB82\u00a0WEST\u00a01234\n5698 7654 32›",
        "IBAN‹NL91ABNA0417164300›",
        "mistyped ‹DE00 3704 0044 0532 0130 00›",
        "iban: ‹de00 3704 0044 0532 0130› please",
        "‹BE68-5390-0754-7034›",
        "it is ‹IT60 X054 2811 1010 0000 0123 456›",
    ],
    Kind.CARD: [
        "‹4111 1111 1111 1111› 12/29",
        "row 7 ‹5555-5555-5555-4444› ‹4111111111111111›",
        "‹3782 822463 10005›",
        "‹４１１１\u3000１１１１\u3000１１１１\u3000１１１１›",
        "‹4111 1111\n1111 1111›",
        "Kreditkartennummer: ‹1234 5678 9012 3456›",
        "ma carte ‹4111 1111 1111 1112›, tarjeta ‹41111111 11111112›",
        '‹4111111111111111.0›,"‹4,111,111,111,111,111›",‹4.111111111111111E+15›',
        "Ana,‹4111111111111111›,12/29",
    ],
    Kind.ID: [
        "‹078-05-1120›, ‹QQ 12 34 56 C›, ‹12345678Z›, ‹X-1234567-L›, ‹1 85 05 78 006 084 36›, ‹756.1234.5678.97›",
        "My SSN is ‹078051120› and my passport number is ‹c01x00t47›.",
        "Driver's licence no. ‹D123-4567-8901›, NHS number ‹943 476 5919›",
        "N° de sécurité sociale : ‹185057800608436›, passeport n° ‹12AB34567›",
        "Personalausweisnummer ‹L01X00T47›, Kennzeichen ‹B-AB 1234›, Kundennr. ‹2024-88172›",
        "con DNI núm. ‹12.345.678 Z› y pasaporte ‹PAA123456›",
        "Sort code ‹20-00-00›, account number ‹55779911›, routing number: ‹021000021›",
        '{"employee_id": "‹E-20417›", "passportNumber": "‹533380006›"}',
        "Passport number:\n‹533380006›",
    ],
    Kind.TAXID: [
        "‹DE123456789›, ‹FR 40 303 265 045›, ‹ESB12345678›, ‹NL123456789B01›, ‹CHE-123.456.789›, ‹12-3456789›",
        "SIRET ‹732 829 320 00074›, RCS Lyon ‹732 829 320›",
        "Steuernummer ‹21/815/08150›, Steuer-ID ‹12 345 678 901›, Amtsgericht, ‹HRB 12345›",
        "VAT no. ‹GB 123 4567 89›, company number ‹01234567›, EIN ‹123456789›",
        "CIF: ‹B-12345678›, RFC ‹GODE561231GR8›",
    ],
    Kind.IP: [
        "from ‹203.0.113.7›:443 and ‹10.0.0.12›/24, ip ‹5.6.7.8›.",
        "[‹2001:db8::8a2e:370:7334›] ‹fe80::1› ‹00:1A:2B:3C:4D:5E›",
    ],
    Kind.ADDRESS: [
        "at ‹221B Baker Street, London NW1 6XE›, tomorrow",
        "‹1600 N. Elm Ave., Suite 200\nSan Jose, CA 95110-1234\nUSA›\nThanks",
        "‹Flat 3, 14 Elm Grove\nLeeds\nLS6 2AB›",
        "i live at ‹12 elm street, springfield il 62704› now",
        "au ‹12 bis, rue de l'Église, 75011 Paris› demain, ou ‹3 avenue du 8 Mai 1945›",
        "in der ‹Hauptstraße 5a, 60311 Frankfurt am Main› und ‹Berliner Str. 12-14›",
        "‹Am Alten Hafen 3\n27568 Bremerhaven›",
        "en ‹C/ Mayor, 12, 3º B, 28013 Madrid› o ‹Avda. de la Constitución nº 4›",
        "‹Via Roma 10, 00184 Roma›; ‹Keizersgracht 123, 1015 CJ Amsterdam›; ‹PO Box 1234›",
        "> ‹27 Kaevu 9\n> Apt. 3\n> Pärnu\n>\n> Estonia 80010›\n> Thanks",
        "at ‹the corner of Elm Street and Park Avenue›, or ‹PSC 802 Box 74\nAPO AE 09499›",
        "My postcode is ‹75011›",
    ],
    Kind.AMOUNT: [
        "‹-1.234,50 €›, ‹$2.5 million›, ‹£1,200.00›, ‹EUR 12 500,00›, ‹CHF 1'250.–›, ‹45k€›, ‹US$ 30›",
        "‹1,4 Mrd. Euro›, ‹2 millions d'euros›, ‹3 millones de pesos›, ‹₹1,25,000›, ‹-$40›, ‹$12 USD›",
        "‹Two Hundred Fifty Thousand Dollars› (‹$250,000›), ‹trois mille cinq cents euros›, ‹zweitausend Euro›, ‹$.99›",
        "It costs ‹$5›. Buy 2 ‹$15› tickets, from ‹$10›-‹$20›. Her salary is ‹85,000›.",
    ],
    Kind.SECRET: [
        f"‹ghp_{noise(36)}›, ‹sk-proj-{noise(48)}› and ‹AKIA{noise(16, string.ascii_uppercase)}›.",
        f"‹ghp_{noise(18)}\n{noise(19)}›\nRegards",
        f"‹eyJ{noise(20)}.eyJ{noise(30)}.{noise(43)}›.",
        f"‹{KEY_HEAD}\n{noise(64)}\n{noise(9)}\n{KEY_END}›\nThanks",
        f'"‹{KEY_HEAD}\\n{noise(64)}\\n{KEY_END}›\\n"',
        f"‹{KEY_HEAD}\n{noise(64)}›\nand the rest was cut",
        f"use ‹{noise(40)}› there",
        f"https://x.example/reset/?t=‹{noise(33)}›",
        "My password is ‹sunshine›.",
        "my password is ‹correct horse battery staple›",
        "My bank password is ‹blue›, and our wifi passphrase is ‹i love my dog›. Thanks",
        "Mon mot de passe est ‹le petit chat dort›. Mein Passwort ist ‹Sonne und Mond›.",
        "My seed phrase is ‹witch collapse practice feed shame open despair creek road again ice least›",
        f"https://x.example/reset/‹{HEX}› or https://x.example/invite/‹{noise(12)}›.",
        "https://x.example/users/verify-email/‹550e8400-e29b-41d4-a716-446655440000›?lang=en",
        f"https://discord.com/api/webhooks/‹123456789012345678›/‹{noise(60)}›",
        f"https://hooks.slack.com/services/‹T0AB12CD3›/‹B0AB12CD34E›/‹{noise(24)}›",
        f"https://files.example/a.pdf?Expires=1700000000&Signature=‹{noise(28)}›",
        "The password for the staging server is ‹Tr0ub4dor&3›, by the way.",
        "The password is ‹swordfish›. Mon mot de passe est ‹azerty›, merci. Mein Passwort ist ‹Sonnenschein›.",
        "password: ‹SuperSecret›\npassword: ‹P@ss(word)›\nclient_secret=‹s3cret›\nUse ‹hunter22› as the password",
        "Mot de passe\u00a0: ‹soleil›",
        "Le mot de passe est « ‹petit chat› ».",
        "Das WLAN-Passwort lautet ‹Sommer2024!›",
        "La contraseña es ‹Gato_99› y el PIN es ‹4821›.",
        "Your verification code is ‹123 456›. CVV: ‹123›",
        "The lockbox combination is ‹0815›",
        "I changed the password to ‹hunter22› today",
        "Password:\n‹hunter22›",
        "**Password:** ‹hunter22›",
        "passphrase: ‹correct horse battery staple›",
        f"DB_PASSWORD=‹ab%20cd›\nAPI_KEY=‹{HEX}›\nSMTP_PASS='‹two words›'\nDEBUG=true",
        f"SECRET_KEY=‹{HEX * 20}›",
        '{"password":"‹a\\"b c›","clientSecret": "‹abcdefghijklmnop›"}',
        '"{\\"password\\":\\"‹swordfish›\\"}"',
        "<password>‹swordfish›</password>",
        f"Authorization: Bearer ‹{HEX}›\nAuthorization: Basic ‹YW5hOnB3MQ==›\nCookie: ‹sid=abc; a=b›",
        "postgres://ana:‹p@ss%2Fw0rd›@db.example.org/app redis://:‹hunter2›@cache",
        "Server=db;Password=‹s3cr3t›;User Id=sa",
        f"https://x.example/?access_token=‹{HEX}›&page=2",
        "curl -u ana:‹hunter2› https://x.example\nmysql -uroot -p‹hunter2› shop\nx --password ‹hunter22›",
    ],
}
HONEST = [
    f"commit {HEX} and {HEX[:7]}, sha512-{noise(86)}==",
    "550e8400-e29b-41d4-a716-446655440000 and 12345678-1234-4234-8234-123456789012",
    "version 10.0.19045.3803, 1.2.3-20240101, left-pad@1.3.0, logo@2x.png, git@github.com:a/b.git",
    "ISBN 978-3-16-148410-0, ISBN 0-306-40615-2, ISBN 0306406152",
    "Call on 2024-03-01 10:30, 01.03.2024 or 01/03/2024. Office 09.00 - 17.00. Contact years 1990-2005.",
    "1700000000000 ms, pi 3.14159265358979, 612 345 678 km, +1 200 000, at 48.8566140, +2.3522219",
    "2019 2020 2021 2022",
    "AbstractSingletonProxyFactoryBean2 convertUtf8ToBase64UrlString test_sha256_of_x86_64_v2 sk-fading-circle-wrapper",
    "password = getpass()\ntoken = self.token\npassword: str\napi_key = os.environ['API_KEY']\npassword=new_password",
    "PASSWORD=${DB_PASSWORD}\nAPI_KEY=\nNEXT=value1234\ntoken: <your token>\nPassword: ********\nmax_token: 4096",
    "The password is incorrect. Your password is too short. Forgot password? Password must have 8 characters.",
    "My password is expired. Le mot de passe est obligatoire. Das Passwort ist abgelaufen. La clave es practicar.",
    "The secret is patience. The key is 42. We pass 100000 rows. Pin 13 is ground.",
    f"https://docs.example/d/{noise(44)}/edit data:image/png;base64,{noise(200)}",
    "Follow us @shop.example. Meet me at home. We look at example.com. http://localhost:8080/a@b",
    "Head office visitors: 12 345 678, text length 12345678. The password is case-sensitive. The password is optional.",
    "api_key='ollama'\nGive the token to `add_tool()`. With a passphrase, it first asks on the terminal",
    "My password manager is KeePass. Mon gestionnaire de mots de passe est KeePass. Our password policy is NIST-800.",
    "My password is too short. My password is stored in a safe. My password is not working. My password was changed.",
    f"https://x.example/login/help-with-two-factor-2024 "
    f"https://x.example/a/auth/commit/{HEX} https://y.example/?v={noise(11)}",
    "echo $1 $2; version 10.2.3.4, libc6 2.36.1.20-9, 127.0.0.1, 0.0.0.0, section 4.2.1.3, std::vec, 12:30:45, 1.2.3.4",
    "The 2019 World Tour had 3 Big Keys. A 5 minute walk down the road. Seite 12, 2019 Berlin. RFC 4642 2.2.2",
    "Your passport expires on 12.03.2031. Ein Haus mit 120000 Ziegeln. VAT 20%. It weighs 12 pounds. size 4294967296",
    "Order 112-555-0132, invoice no. 0123 456789",
]


@pytest.mark.parametrize(("kind", "marked"), [(kind, text) for kind, texts in EXAMPLES.items() for text in texts])
def test_a_value_is_found_exactly(kind, marked):
    assert {span.kind for span in check(marked)} == {kind}


@pytest.mark.parametrize("text", HONEST)
def test_what_only_looks_sensitive_is_left(text):
    check(text)


@pytest.mark.parametrize("exposure", ["private", "shop", "public", "typed"])
def test_identifiers_are_hidden_under_every_exposure(exposure):
    assert [span.kind for span in find_values("ana@example.org +33612345678", exposure)] == [Kind.EMAIL, Kind.PHONE]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["ana@example.org", "+33 6 12 34 56 78", "DE89370400440532013000", "4111 1111 1111 1111"]),
    st.text("é😀\u200b\u0301中%\\ ", max_size=9),
    st.data(),
)
def test_a_disguised_value_maps_back(value, lead, data):
    spellings = [(c, f"{c}\u200b", f"%{ord(c):02X}", "\u00a0" if c == " " else chr(ord(c) + 0xFEE0)) for c in value]
    check(f"{lead} ‹{''.join(data.draw(st.sampled_from(ways)) for ways in spellings)}› end")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([text for texts in EXAMPLES.values() for text in texts]) | st.text(), max_size=6))
def test_spans_are_in_order_and_inside_the_text(pieces):
    text = re.sub("[‹›]", "", "".join(pieces))
    spans = find_values(text, "private")
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["password: ", "key ", "Xk29-plum ", "12 rue de la ", "Name: Ana\n", "é\u200b", '"']),
        min_size=1,
        max_size=4,
    )
)
def test_text_that_repeats_itself_gets_the_verdicts_that_each_place_would(pieces):
    text = "".join(pieces) * (6000 // len("".join(pieces)))
    with mock.patch.object(echoes, "_REMEMBERED", 0):
        expected = find_values(text, "private")
    assert find_values(text, "private") == expected


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Auszug_DE89370400440532013000_Mai (1).pdf", ["DE89370400440532013000"]),
        ("card_4086530700104610_may.csv", ["4086530700104610"]),
        ("Contract_Maria_Gonzalez_2024.docx", ["Maria_Gonzalez"]),
        ("scan_10.20.0.7_ports.xml", ["10.20.0.7"]),
        ("ann.roe@fastmail.com.png", ["ann.roe@fastmail.com"]),
        ("old_sk_" + "live_aaaabbbbccccdddd.txt", ["sk_" + "live_aaaabbbbccccdddd"]),
        ("IMG_20240501_123456.jpg, password_reset_guide.pdf, Annual_Report_2024.xlsx, logo@2x.png", []),
    ],
)
def test_the_name_of_a_file_is_read_as_words(name, values):
    text = f"Reçu: sales_by_region.csv; {name}; see above\nTitle: {name}"
    assert [text[each.start : each.end] for each in find_values(text, "private")] == values * 2
