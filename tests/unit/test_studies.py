import pytest

from native_host.detect.values import find_values
from native_host.guards.provenance import Section
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Known, Rules
from native_host.privacy.mentions import Searched
from native_host.privacy.passages import Passage
from native_host.privacy.studies import LONG_FILE, StudyingRules, locate_in

FILLER = "the jam sets overnight and is stored cold\n" * (LONG_FILE // 40)
TEXT = f"Dear Zofia Okonkwo, write to zofia@post.example\n{FILLER}it ends in kq7vmzplx2w\n"
FILE = Passage(TEXT, "private", "the file", sections=(Section(0, unit="line"),))
QUESTIONS = ["What is it?", "is okonkwo in it?", "Write to omar@post.example", "password: kq7vmzplx2w"]


def located(rules, question):
    passages = [FILE, Passage(question, "typed", "your message", True)]
    spans, _ = locate_in(passages, Known(rules), frozenset())
    return [[each.text[span.start : span.end] for span in spans[each]] for each in passages]


@pytest.mark.parametrize("choices", [PrivacyChoices(), PrivacyChoices(hide=["jam sets"], never_hide=["Zofia Okonkwo"])])
def test_a_kept_study_hides_what_a_fresh_reading_does(choices):
    studying = StudyingRules(choices)
    for question in QUESTIONS:
        assert located(studying, question) == located(Rules(choices), question)
    assert "kq7vmzplx2w" in located(studying, QUESTIONS[-1])[0]
    assert "kq7vmzplx2w" not in located(studying, QUESTIONS[0])[0]


def test_a_long_file_is_read_once_for_many_questions():
    read = []
    rules = StudyingRules(PrivacyChoices(), lambda text, exposure: read.append(text) or find_values(text, exposure))
    for question in QUESTIONS[:3]:
        located(rules, question)
    assert read.count(TEXT) == 1


def test_a_surname_that_is_also_another_value_does_not_have_the_file_searched_again(monkeypatch):
    searched = []
    text = f"Dear Zofia Okonkwo, welcome.\npassword: Okonkwo\n{FILLER}"
    passages = [Passage(text, "private", "the file", sections=FILE.sections)]
    monkeypatch.setattr("native_host.privacy.studies.Searched", lambda text: searched.append(text) or Searched(text))
    spans, _ = locate_in(passages, Known(StudyingRules(PrivacyChoices())), frozenset())
    assert len(spans[passages[0]]) == 2 and not searched
