"""The text is what a model wrote, and then what a page wrote, in a conversation that has markers."""

import json

from native_host.errors import SidekeepError
from native_host.privacy.arguments import restore_arguments
from native_host.privacy.markers import Markers, Restorer
from tests.fuzz.inputs import cuttings, text_of

SEEDS = [
    "Write to [EMAIL_1] and \\[PERSON\\_1b\\], not to EMAIL_12 or myEMAIL_1.",
    "【id 1】 {{ amount-01 }} ⟦IP_1⟧ ip_1 [PERSON_7] [TEXT_1]",
]
WORDS = [
    *'[]\\_- {}【】⟦⟧01b2xé\n"',
    *("{{", "}}", "\\[", "\\]", "\\_", "EMAIL", "email", "PERSON", "ID", "IP", "TAXID", "AMOUNT", "TEXT", "_1"),
    *("[EMAIL_1]", "EMAIL_1", "[PERSON_1b]", "id_1", "[TEXT_1]", "TEXT_2", "000000", "a" * 30),
]
_VALUES = {"EMAIL": "ann@mail.example", "PERSON": "Ann [EMAIL_1]", "ID": 'x"\\1', "IP": "ID_1", "AMOUNT": "$5"}


def _markers():
    markers = Markers()
    for word, value in _VALUES.items():
        markers.assign(word, value, word)
    markers.assign("PERSON", "ANN", "PERSON")
    return markers


def check(data):
    text, markers = text_of(data), _markers()
    whole = markers.restore(text)
    halves = ([text[:at], text[at:]] for at in range(min(len(text), 60)))
    for pieces in (*cuttings(text), *halves):
        restorer = Restorer(markers)
        assert "".join(map(restorer.feed, pieces)) + restorer.finish() == whole
    assert markers.unknown_in(text) or markers.restore_to_show(text) == whole
    try:
        assert json.loads(restore_arguments(json.dumps({"text": [text]}), markers)) == {"text": [whole]}
        assert not markers.unknown_in(text)
    except SidekeepError:
        assert markers.doubtful_in(text)
    # A page that spells a marker never gets its value, now or when more values have been hidden.
    inert = markers.make_inert(text)
    for word in _VALUES:
        markers.assign(word, f"another {word}")
    assert markers.restore(inert) == text
