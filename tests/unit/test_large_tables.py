"""What is spared in a large table changes nothing that is hidden. The examples are model-written."""

import csv
import io
import random

import pytest
from faker import Faker
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.detect.folding import Folded
from native_host.detect.names import finder, network
from native_host.detect.spans import Kind, Span, merged
from native_host.detect.values import find_all_but_names
from native_host.privacy import mentions
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Rules
from native_host.privacy.mentions import Mentions, Searched
from native_host.privacy.redaction import redact_alone


def customers(locale, separator, rows=300):
    """A few rows have a note, which repeats a word of another row without its cue."""
    faker, chance = Faker(locale), random.Random(locale)
    faker.seed_instance(1)
    people = [[faker.name(), faker.email(), faker.company(), faker.street_address()] for _ in range(rows)]
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerow(["note", "name", "email", "company", "street"])
    for person in people:
        word = chance.choice(chance.choice(chance.choice(people)).split())
        writer.writerow([chance.choice([word, word.lower()]) if chance.random() < 0.1 else "", *person])
    return text.getvalue()


TABLES = [("en_US", ","), ("de_DE", ";"), ("fr_FR", "\t")]


@pytest.mark.parametrize(("locale", "separator"), TABLES)
def test_leaving_hidden_cells_unread_loses_no_name(locale, separator, monkeypatch):
    monkeypatch.setattr(finder, "_PIECE", 4096)
    view = Folded(customers(locale, separator))
    found = find_all_but_names(view, "private")
    spared, every = list(finder.find(view, "private", found)), list(finder.find(view, "private"))
    assert 0 < len(spared) < len(every) / 2
    assert merged([*found, *spared]) == merged([*found, *every])


def test_a_name_in_a_hidden_cell_still_vouches_for_a_word_in_doubt():
    rows = "Ines Vasquez,ines@post.example\n" + "Anna Berg,anna@post.example\n" * 30
    view = Folded(f"name,email\n{rows}\nwe use vasquez for this")
    names = finder.find(view, "private", find_all_but_names(view, "private"))
    assert [view.source[span.start : span.end] for span in names] == ["vasquez"]


@pytest.mark.parametrize("rest", [", Inc", " Marchand", "-Marchand"])
def test_a_name_that_goes_on_beyond_a_hidden_value_is_found_whole(rest):
    view = Folded(f"Lindqvist{rest}")
    assert [span.end for span in finder.find(view, "private", [Span(0, 9, Kind.PERSON)])] == [len(view.source)]


@pytest.mark.parametrize("choices", [PrivacyChoices(), PrivacyChoices(never_hide=["Smith"])])
@pytest.mark.parametrize(("locale", "separator"), TABLES)
def test_sifting_the_values_of_a_table_loses_no_mention(locale, separator, choices, monkeypatch):
    text = customers(locale, separator)
    whole = redact_alone(text, "private", Rules(choices))
    monkeypatch.setattr(mentions, "_WORTH_SIFTING", 1)
    assert redact_alone(text, "private", Rules(choices)) == whole


PIECES = st.lists(st.sampled_from(["a", "b", "ab", "c", ",", ",", " ", "\u0301"]), max_size=5).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(PIECES, st.booleans()), max_size=12), st.data())
def test_sifting_loses_no_value_that_lies_across_what_was_found(pieces, data):
    text, spans = "", []
    for piece, is_found in pieces:
        spans += [Span(len(text), len(text + piece), Kind.PERSON)] * bool(piece and is_found)
        text += piece
    places = data.draw(st.lists(st.tuples(st.integers(0, len(text)), st.integers(2, 7)), max_size=6))
    known = {text[start : start + length]: Kind.TERM for start, length in places}
    known |= {f"absent {number}": Kind.TERM for number in range(70)}
    whole = list(Mentions(known).find(Searched(text), spans))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mentions, "_WORTH_SIFTING", 1)
        assert list(Mentions(known).find(Searched(text), spans)) == whole


def test_a_credential_is_still_found_inside_a_value_that_may_be_revealed(monkeypatch):
    monkeypatch.setattr(mentions, "_WORTH_SIFTING", 1)
    known = Mentions({"kq7vmz": Kind.SECRET} | {f"absent {number}": Kind.TERM for number in range(20)})
    assert list(known.find(Searched("a,to kq7vmz,b"), [Span(2, 11, Kind.ADDRESS)])) == [Span(5, 11, Kind.SECRET)]


def test_reading_equal_windows_once_finds_the_same_names(monkeypatch):
    chance = random.Random(1)
    view = Folded("".join(chance.choices(["Ines Marchand paid. ", "Send the Report. ", "Acme Ltd\n"], k=900)))
    once = finder.find(view, "private")
    monkeypatch.setattr(network, "_REPEATS", 10**9)
    assert once and finder.find(view, "private") == once
