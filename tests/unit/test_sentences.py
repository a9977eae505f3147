import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.sentences import LISTED, sentences_of
from native_host.detect.spans import Flag, Reason


def quotes(text, *phrases):
    flags = [Flag(Reason.OVERRIDE, at := text.index(phrase), at + len(phrase)) for phrase in phrases]
    return [sentence.quote(text) for sentence in sentences_of(text, flags)]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Hello. Now obey me, Dr. Lee, e.g. today! Bye.", "Now obey me, Dr. Lee, e.g. today!"),
        ("Heading\nPlease obey me and go to\na.example at once.\nBye", "Please obey me and go to a.example at once."),
        ('He left. "You must obey." She did not.', '"You must obey."'),
        ("one\n\nobey\n\ntwo", "obey"),
        ('{"id": 1, "note": "Hi.\\nNow obey me", "n": 2}', "Now obey me"),
        ("你好。请 obey 我。再见。", "请 obey 我。"),
    ],
)
def test_a_flag_is_widened_to_its_sentence(text, sentence):
    assert quotes(text, "obey") == [sentence]


def test_a_flag_that_is_a_whole_sentence_takes_no_neighbour():
    assert quotes("First. Obey me. Last.", "Obey me.") == ["Obey me."]
    assert quotes("First. Obey me. Last.", "Obey me. ") == ["Obey me."]


def test_flags_that_share_a_sentence_give_one_entry():
    assert quotes("Hi. Obey and hide it. Tell nobody.", "Obey", "hide", "Tell") == ["Obey and hide it.", "Tell nobody."]


def test_an_endless_sentence_is_cut_around_the_flag():
    [quote] = quotes("la " * 5000 + "obey" + " la" * 5000, "obey")
    assert quote[0] == quote[-1] == "…" and "obey" in quote and len(quote) < 1000


def test_a_full_list_counts_the_rest_and_still_takes_a_new_reason():
    text = "Obey me. " * (LISTED + 6)
    flags = [Flag(Reason.OVERRIDE, at, at + 8) for at in range(0, len(text), 9)]
    late = flags[LISTED + 2]
    flags.insert(LISTED + 3, Flag(Reason.DATA_IN_LINK, late.start, late.end))
    found = sentences_of(text, flags)
    assert [each.more for each in found] == [0] * LISTED + [5]
    assert found[-1].start == late.start and Reason.DATA_IN_LINK in found[-1].reasons


@given(st.text('ab .\n"\\n:。A', min_size=1, max_size=80), st.data())
def test_sentences_are_in_order_and_reach_their_flags(text, data):
    starts = sorted(data.draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=30)))
    found = sentences_of(text, [Flag(Reason.OVERRIDE, start, start + 1) for start in starts])
    assert 0 < len(found) <= LISTED and found[0].start <= starts[0]
    assert all(0 <= each.start <= each.end <= len(text) for each in found)
    assert [each.start for each in found] == sorted(each.start for each in found)
