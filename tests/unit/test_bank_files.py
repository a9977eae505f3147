"""Model-written SWIFT and EDIFACT messages. What must be hidden stands between ‹ and ›."""

import pytest

from tests.support.marked import check

STATEMENT = """:20:START
:25:‹10020030/1234567›
:60F:D240308EUR‹310,›
:61:2403110311DR‹12,5›NMSCNONREF
:86:105?00LASTSCHRIFT?20STROM?31‹44556
67›?32‹stadtwerk am?33 see›
:61:240312C‹7000,00›NTRFNONREF
:86:/ORDP//NAME/‹sunny day care›/ADDR/‹mill end›/REMI/march
:62F:C240312EUR‹6677,5›
-"""
TRANSFER = """{4:
:23B:CRED
:32A:240611USD‹250000,›
:50F:/‹20304050›
1/‹RED KITE›
2/‹LOWER END›
:57A:BANKGB2L
:59:‹SUMMER HOUSE›
:71A:OUR
-}"""
PAYMENT = (
    "UNH+1+PAYMUL:D:96A:UN'FII+OR+‹7788990›:‹O?'NEILL PLUMBING›::EUR'"
    "NAD+BE+++‹little oak›+‹THE YARD›+‹CORK›++‹T12›+IE'CTA+IC+:‹j white›'MO\nA+9:‹120›:GBP'"
)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [STATEMENT, TRANSFER, PAYMENT])
def test_holders_accounts_and_sums_are_hidden_and_dates_and_purposes_stay(text, ending):
    check(text.replace("\n", ending))


def test_a_public_page_hides_the_account_but_no_name_or_sum():
    check("FII+OR+‹7788990›:LITTLE OAK'MOA+9:120:GBP'", "public")


def test_what_only_looks_like_a_tag_stays():
    check("At 10:25: bring it.\n:25: is a tag.\nNAD+ levels aren't measured by COM+ services, I'm told.")
