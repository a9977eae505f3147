"""The days that a query speaks of, in English, French, German and Spanish."""

import calendar
import re
import time
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from native_host.retrieval.embedder import Floats

DAY = 86_400
_MONTH_NAMES = """
january jan janvier januar enero, february feb février februar febrero, march mar mars märz marzo,
april apr avril abril, may mai mayo, june jun juin juni junio, july jul juillet juli julio, august aug août agosto,
september sep sept septembre septiembre, october oct octobre oktober octubre, november nov novembre noviembre,
december dec décembre dezember diciembre
"""
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES.split(","), 1) for name in names.split()}
_ALSO_WORDS = {"may", "march", "mar", "mars", "jan", "jun", "mayo", "sept", "april", "june", "august", "julio"}
"""Without a day or a year, these are months only after a word such as "in"."""
_YEAR, _ORDINAL = r"(?:19|20)\d\d", r"(?:st|nd|rd|th|er|\.)?"
_NAMED = re.compile(
    r"\b(?:(?P<lead>in|of|during|last|since|early|late|mid|en|im|de)[ -])?"
    rf"(?:(?P<before>\d\d?){_ORDINAL} (?:of |de )?)?"
    rf"(?P<month>{'|'.join(_MONTHS)})\b\.?(?: (?P<after>\d\d?){_ORDINAL}\b)?(?:(?:, ?| de | of | )(?P<year>{_YEAR})\b)?"
)
_ISO = re.compile(rf"\b({_YEAR})-(\d\d)-(\d\d)\b")
_NUMERIC = re.compile(rf"\b(\d\d?)[./-](\d\d?)[./-]({_YEAR})\b")
_BARE_YEAR = re.compile(rf"\b(?:in|of|during|en|im jahr) ({_YEAR})\b")
_DAYS_AGO = {
    "today|this morning|aujourd'hui|heute|hoy": (0, 0),
    "yesterday|last night|hier soir|gestern|ayer|anoche": (1, 1),
    "this week|last weekend|cette semaine|diese woche|esta semana": (7, 0),
    "last week|la semaine dernière|letzte woche|la semana pasada": (14, 3),
    "last month|le mois dernier|letzten monat|el mes pasado": (60, 14),
}
_RELATIVE = re.compile(r"\b(?:{})\b".format("|".join(f"({words})" for words in _DAYS_AGO)))
_COUNTED = re.compile(r"\b(\d{1,3}|a|one|two|three|four|five|six) (day|week|month)s? ago\b")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_UNITS = {"day": 1, "week": 7, "month": 30}
_TOLD_WITHIN_DAYS, _FORETOLD_WITHIN_DAYS = 4, 1
"""People tell of an event in the days after it, more than in those before."""
_MOST = 8


class Period(NamedTuple):
    first: date
    last: date
    yearly: bool = False
    """No year was named, so it is any year's."""


def periods(query: str, now: float) -> list[Period]:
    text = query.casefold()
    found = [*_written(text), *_relative(text, date.fromtimestamp(now))]
    years = [Period(date(int(year), 1, 1), date(int(year), 12, 31)) for year in _BARE_YEAR.findall(text)]
    return (found or years)[:_MOST]


def nearness(wanted: list[Period], times: NDArray[np.float64]) -> Floats:
    """1 for a time within one of the periods, fading over the days around it. Days are those of the user's clock."""
    best, local = np.zeros(len(times), np.float32), times + time.localtime().tm_gmtoff
    for first, last, yearly in wanted:
        after_start = (local - calendar.timegm(first.timetuple())) / DAY
        if yearly:
            after_start = (after_start + 183) % 365.2425 - 183
        late = (after_start - (last - first).days - 1) / _TOLD_WITHIN_DAYS
        distance = np.maximum(np.maximum(late, -after_start / _FORETOLD_WITHIN_DAYS), 0)
        np.maximum(best, 1 / (1 + distance * distance), out=best)
    return best


def _written(text: str) -> list[Period]:
    days: list[tuple[str | None, int, str | None]] = [
        (year, int(month), day) for year, month, day in _ISO.findall(text)
    ]
    for one, other, year in _NUMERIC.findall(text):
        days += [(year, int(other), one), (year, int(one), other)]
    for named in _NAMED.finditer(text) if not _MONTHS.keys().isdisjoint(re.findall(r"\w+", text)) else ():
        day = named["before"] or named["after"]
        if day or named["year"] or named["lead"] or named["month"] not in _ALSO_WORDS:
            days.append((named["year"], _MONTHS[named["month"]], day))
    return [period for each in days if (period := _period(*each))]


def _period(year: str | None, month: int, day: str | None) -> Period | None:
    try:
        first = date(int(year or 2024), month, int(day or 1))
    except ValueError:
        return None
    return Period(first, first if day else first.replace(day=calendar.monthrange(first.year, month)[1]), not year)


def _relative(text: str, today: date) -> list[Period]:
    spans = list(_DAYS_AGO.values())
    ago = [spans[(found.lastindex or 1) - 1] for found in _RELATIVE.finditer(text)]
    for count, unit in _COUNTED.findall(text):
        days, slack = (_COUNTS.get(count) or int(count)) * _UNITS[unit], _UNITS[unit] // 2
        ago.append((days + slack, days - slack))
    return [Period(today - timedelta(first), today - timedelta(last)) for first, last in ago]
