from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import native_host
from native_host.detect.spans import Kind
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.cleared import Cleared
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import Markers, Restorer
from native_host.privacy.redaction import hide, locate, marked
from native_host.privacy.transcript import Destination
from tests.support.chat import EMAIL, IBAN, TOKEN

KNOWN = {f"some {kind} value": kind for kind in Kind} | {"Rina Okonkwo": Kind.PERSON}
PIECES = [
    *KNOWN,
    *map(str.upper, KNOWN),
    "Okonkwo",
    "project-falcon",
    "[EMAIL_1b]",
    "PERSON_1",
    "【id 1】",
    "{{",
    "b",
    EMAIL,
    EMAIL.upper(),
    IBAN,
    TOKEN,
    "[EMAIL_1]",
    "email_2",
    "[TEXT_1]",
    "IBAN",
    "_",
    "1",
    "[",
    "]",
    "\\",
    " ",
    "\n",
    "é",
    "x",
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def redact(text, markers):
    known = Known(Rules(PrivacyChoices(hide=["Project Falcon"])))
    known.learn(marked(markers) | KNOWN)
    [spans] = locate([(text, "private")], known)
    return hide(text, spans, markers, known)


@given(st.lists(texts, max_size=3))
def test_restoring_undoes_redacting_at_every_split(conversation):
    markers = Markers()
    for text, sent in [(text, redact(text, markers)) for text in conversation]:
        assert markers.restore(sent) == text
        for cut in range(len(sent)):
            restorer = Restorer(markers)
            assert restorer.feed(sent[:cut]) + restorer.feed(sent[cut:]) + restorer.finish() == text


@pytest.mark.parametrize(
    "written", [r"\[EMAIL\_1\]", "[email 1]", "EMAIL_1", "email_1", "[EMAIL-01]", "【EMAIL_1】", "{{EMAIL_1}}"]
)
def test_mangled_markers_are_restored_character_by_character(written):
    markers = Markers()
    redact(EMAIL, markers)
    restorer = Restorer(markers)
    assert "".join(map(restorer.feed, f"to {written}.")) + restorer.finish() == f"to {EMAIL}."


def test_words_that_only_resemble_a_marker_stay():
    markers = Markers()
    redact(EMAIL, markers)
    text = "EMAIL_12, myEMAIL_1, email 1 of 3, [EMAIL_2]"
    assert markers.restore(text) == text


def test_only_the_gate_clears_a_request():
    with pytest.raises(TypeError):
        Cleared(object(), Destination("p", "m", False), "", ())
    naming = {path.name for path in Path(native_host.__file__).parent.rglob("*.py") if "GATE_SEAL" in path.read_text()}
    assert naming == {"cleared.py", "gate.py"}
