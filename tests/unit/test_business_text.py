"""Whole business documents in four languages, model-written. Names in running text have tests of their own."""

import pytest

from tests.support.marked import check

DOCUMENTS = {
    "invoice-en": """INVOICE 2027-0041, issued 4 January 2027
Bill to: ‹Unit 7, Kestrel House, 48 Tanner's Lane, Reading RG1 4QW›
Registered in England and Wales No. ‹08123456›. VAT Reg. ‹284 7719 03›
| Item | Qty | Unit price | Total |
|---|---|---|---|
| Site survey | 2 | ‹450.00› | ‹900.00› |
VAT at 20%: ‹£180.00›. Please pay within 30 days to sort code ‹40-11-62›, a/c ‹71204458›.
Queries: ‹0118 496 0321›""",
    "invoice-fr": """Facture n° F2027-118 du 12/01/2027
‹ZA des Peupliers, 7 impasse Jean-Moulin
44800 SAINT-HERBLAIN CEDEX 2›
SAS au capital de ‹10 000 €› - SIREN ‹512 034 778› - TVA intracommunautaire : ‹FR 27 512034778›
Total HT : ‹1 840,00›
Net à payer : ‹2 208,00 €› TTC, acompte de ‹500 euros› déduit.""",
    "invoice-de": """Rechnung Nr. 2027/0093 vom 05.01.2027
‹Carl-Zeiss-Ring 17 · D-85737 Ismaning›
Kunden-Nr.: ‹K-40988›
Gesamtbetrag: ‹3.451,00 EUR›, abzüglich Gutschrift ‹-120,- €›
USt-IdNr.: ‹DE 811 907 980›, St.-Nr. ‹143/120/40711›, Tel. ‹089/96 27 41-0›""",
    "invoice-es": """Factura A-2027/55, de 8 de enero de 2027
‹Pol. Ind. Las Salinas, nave 14, 11500 El Puerto de Santa María (Cádiz)›
N.I.F. ‹B11873402›. Base imponible: ‹980,00 €›. IVA (21 %): ‹205,80€›
Tfno. ‹956 87 12 40›""",
    "hr-en": """Welcome aboard! Your employee number is ‹004417› and you start on 1 March at ‹$92,500› a year,
with a ‹5k USD› bonus. We have your social security number as ‹412 55 9087› and your home as
‹903 W 14th St #2B, Austin, Texas 78701›. Your temporary password is ‹Maple-Otter-41›.
The last four digits of your SSN are ‹9087›. Your green card (‹A 204-118-773›) is on file.""",
    "hr-fr": """Bonjour, votre rémunération passe à ‹42 K€› brut.
Votre numéro de sécu est bien le ‹2 91 04 2A 004 112 67› ?
Vous habitez toujours ‹18 Grande Rue, 25000 Besançon› ? Votre matricule : ‹M00812›.""",
    "hr-de": """Ihr Bruttogehalt beträgt ‹4.850 Euro›.
Bitte prüfen Sie Ihre Steuer-Identifikationsnummer (‹86095742719›),
die Rentenversicherungsnummer ‹65 170839 J 003› und die Anschrift ‹An der Mühle 2, 04109 Leipzig›.
Die Krankenversichertennummer lautet ‹A123456780›. Zweitwohnsitz: ‹Straße des 17. Juni 135, 10623 Berlin›""",
    "hr-es": """Su salario será de ‹28.000 euros› brutos. Nº de afiliación a la Seguridad Social: ‹28/12345678/40›.
NIE ‹Y 1234567 X›, con domicilio en ‹Calle de Alcalá 45, 2.º izda., 28014 Madrid›.""",
    "ticket-en": """Ticket 88213: login fails since 2027-01-03 09:14 on build 4.12.0.1187 (error 0x80070005).
Client IP ‹198.51.100.23›, account # ‹7731-002-918›, policy no. ‹HX/449021/B›, MRN: ‹00482913›.
I was charged ‹USD 49.99› twice on the card ending in ‹4417›. my cell is ‹312 555 0188›""",
    "ticket-fr": """Ma commande 4471023 n'est pas arrivée au ‹5 allée des tilleuls 69100 villeurbanne›.
Numéro client ‹C0049217›. Remboursez ‹89€90› svp, je suis au ‹06.41.22.87.10›.""",
    "ticket-de": """Der Router (Firmware 7.57.1.2) bekommt die Adresse ‹192.168.178.34› nicht.
Vertragsnummer ‹550198273›.
Ich wohne ‹Im Winkel 9, 79098 Freiburg›.""",
    "ticket-es": """El pedido 99120
no llegó a ‹Av. Insurgentes Sur 1602, Col. Crédito Constructor, 03940 Ciudad de México›.
Pagué ‹$1,299.00 MXN›. Mi CURP es ‹GOMC850412MDFRRL09›.""",
    "contract-en": """This Agreement is made on 2 January 2027
by a Delaware corporation (Tax I.D. ‹98-7654321›) with offices at
‹One Harbor Plaza, 31st Floor, Boston, MA 02110›. Under Section 4.2.1 the fee is ‹$1.25 million›,
and liability is capped at ‹€ 500.000›. Notices go to ‹400 King Street West, Toronto, ON M5V 1K2, Canada›.""",
    "contract-fr": """La société, immatriculée au RCS de Nanterre sous le numéro ‹B 403 118 552›, dont le siège est
‹Tour Ariane, 5 place de la Pyramide, 92800 Puteaux›, versera ‹1,2 M€› selon l'article 12.3.""",
    "contract-de": """Die Miete für die Wohnung ‹Goethestr. 8, 2. OG links, 80336 München› beträgt ‹€ 1.150,00›.
Nach § 551 BGB ist eine Kaution von ‹3.450 €› auf das Konto ‹0532013000›, BLZ ‹370 400 44›, zu zahlen.""",
    "contract-es": """Con D.N.I. n.º ‹50.123.456-Q› y domicilio en ‹Paseo de Gracia, 21, ático 1ª, 08007 Barcelona›,
abonará ‹1.500.000 €› conforme a la cláusula 7.1 de la Ley 29/1994.""",
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_value_is_found_and_nothing_else(name):
    check(DOCUMENTS[name])


def test_one_full_name_makes_a_name_column_one_of_people():
    check("Id,Name,Remark\n1,‹Bo›,late\n2,‹Ottoline Quarrie›,paid\n3,‹Will›,paid\n4,‹Rose›,late\n")
    check("Id,Name,Remark\n1,Kettle,new\n2,timeout,old\n")


def test_headers_give_away_no_credential_or_machine():
    made_up = "".join(f"{letter}{digit}" for digit, letter in enumerate("mnbvcxz"))
    check(f'{{"headers":{{"cookie":"‹sid={made_up}›","authorization":"Token ‹{made_up}›"}}}}')
    check(f"Proxy-Authorization: NTLM ‹{made_up}==›")
    check(f'Authorization: Digest ‹realm="office", response="{made_up}"›')
    check("Received: from host-‹81-2-69-142›.isp.example by ‹mx1.corp.local› for ‹web03.corp.internal›.")
    check(f"Location: https://app.example/cb?code=‹{made_up}›&state=x")
    check("IP ‹10.0.0.5›.80 > ‹10.0.0.9›.443: Flags [S] MAC=‹00:11:22:33:44:55:66:77:88:99:aa:bb:08:00›")
    check("Authorization: Bearer <token>\nimport k8s.io.internal.api, threading.local, and read .env.local")
