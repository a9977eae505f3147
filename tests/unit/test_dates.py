import time
from datetime import UTC, date, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.retrieval.dates import Period, nearness, periods

NOW = datetime(2024, 3, 15, 12).timestamp()


@pytest.mark.parametrize(
    "query",
    ["on 8 May, 2023", "May 8th 2023", "the 8th of May 2023", "2023-05-08", "le 8 mai 2023", "am 8. Mai 2023"],
)
def test_reads_a_day(query):
    assert periods(query, NOW) == [Period(date(2023, 5, 8), date(2023, 5, 8))]


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("en febrero de 2024", date(2024, 2, 1), date(2024, 2, 29)),
        ("What did I do in 2022?", date(2022, 1, 1), date(2022, 12, 31)),
        ("on 31.12.2023", date(2023, 12, 31), date(2023, 12, 31)),
        ("Yesterday's plan", date(2024, 3, 14), date(2024, 3, 14)),
        ("two weeks ago", date(2024, 2, 27), date(2024, 3, 4)),
    ],
)
def test_reads_a_period(query, first, last):
    assert periods(query, NOW) == [Period(first, last)]


@pytest.mark.parametrize("query", ["May I ask?", "Ask April about Mars", "31 February 2023", "port 2024"])
def test_other_words_are_no_dates(query):
    assert periods(query, NOW) == []


def test_today_is_the_users_own_day():
    evening, morning, day_before = (
        datetime(2024, 3, *at, tzinfo=UTC).timestamp() for at in [(16, 4), (15, 16), (15, 4)]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        near = nearness(periods("today", evening), np.array([evening, morning, day_before]))
    time.tzset()
    assert near[0] == near[1] == 1 > near[2]


def test_a_month_without_a_year_is_any_years():
    times = [datetime(year, month, 10, tzinfo=UTC).timestamp() for year, month in [(2019, 5), (2031, 5), (2024, 8)]]
    assert nearness(periods("in May", NOW), np.array(times)) == pytest.approx([1, 1, 0], abs=0.01)


@given(st.lists(st.sampled_from(["may", "0", "99", "1900", "2099-13-00", "in", "999 months ago", "٣"]) | st.text()))
def test_any_text_gives_a_nearness_from_zero_to_one(words):
    assert 0 <= nearness(periods(" ".join(words), NOW), np.array([NOW]))[0] <= 1
