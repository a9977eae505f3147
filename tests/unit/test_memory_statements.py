import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.memory.prose import own_lines
from native_host.memory.statements import stated
from native_host.memory.topics import repeats, supersedes
from tests.support.statements import score


@pytest.mark.parametrize("half", ["development", "held_out"])
def test_most_statements_are_kept_and_little_else(half):
    result = score(half)
    assert result.precision >= 0.85 and result.recall >= 0.85


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("I'm vegetarian, what should I cook?", ["I'm vegetarian"]),
        ("I live in Ghent and I have two cats.", ["I live in Ghent", "I have two cats."]),
        ("I'm a nurse. Translate this: I am a pilot.", ["I'm a nurse."]),
        ("Is it far? Soy de Lugo, ¿qué tren tomo?", ["Soy de Lugo"]),
    ],
)
def test_only_the_statement_is_kept(message, kept):
    assert stated(message) == kept


@given(st.lists(st.sampled_from([*"\"'`:,.?¿(\n ", "I live in Ghent", " and ", "my ", "what ", "si "]) | st.text()))
def test_what_is_kept_stands_in_the_message(pieces):
    message = "".join(pieces)
    assert all(each in "\n".join(own_lines(message)) for each in stated(message))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I live in Paris.", "I moved to Lyon"),
        ("J'habite à Paris", "J'ai déménagé à Lyon."),
        ("Ich wohne in Bonn.", "Letzten Monat bin ich nach Kiel gezogen."),
        ("Vivo en Quito", "Me mudé a Lima."),
        ("I live in Paris", "Ich wohne jetzt in Kiel"),
        ("I work at Acme.", "I just started a new job at Initech"),
        ("I'm a teacher", "I now work as a translator"),
        ("I'm vegetarian", "I'm vegan now"),
        ("I'm vegetarian", "I'm not vegetarian anymore"),
        ("I'm 34", "I just turned 35"),
        ("My favourite colour is green.", "My favorite color is blue"),
        ("my favourite spice is sumac", "My favourite spice is now cumin"),
        ("My dentist is Dr. Vale", "My new dentist is Dr. Osei"),
        ("I like tea", "I don't like tea anymore"),
        ("I hate olives", "I love olives now"),
        ("I prefer tea to coffee", "I prefer coffee to tea"),
        ("I have two cats", "I now have three cats."),
        ("I smoke", "I quit smoking"),
        ("I use Vim", "I switched from Vim to Emacs."),
        ("I have a motorbike", "I sold my motorbike."),
        ("Me gusta el café", "Ya no me gusta el café"),
        ("I drive a Golf", "I now drive a Zoe"),
    ],
)
def test_a_newer_statement_supersedes(old, new):
    assert supersedes(new, old) and not repeats(new, old)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I like jazz", "I like tea"),
        ("My daughter is called Ada", "My daughter is called Bea"),
        ("My son is 4", "My son Tom is 9"),
        ("I'm allergic to nuts", "I'm allergic to pollen"),
        ("I live in Paris", "My sister moved to Lyon"),
        ("I live in Paris", "My sister is a nurse and moved to Lyon"),
        ("I live in Paris", "I live in a small flat"),
        ("I live in Paris", "I moved to Lyon in 2009"),
        ("I live in Paris", "I don't live in Lyon"),
        ("I live in Paris and have two cats", "I moved to Lyon"),
        ("I work at Acme", "I work at night"),
        ("My dentist is Dr. Vale", "My dentist is expensive"),
        ("My favourite colour is green", "My favourite film is Alien"),
        ("My brother smokes", "I quit smoking"),
        ("I have two sons", "I have one daughter"),
        ("I write C", "I write C++"),
        ("I take vitamin D", "I take vitamin A"),
        ("I have a cat", "We had a cat"),
    ],
)
def test_other_statements_stand_side_by_side(old, new):
    assert not supersedes(new, old) and not repeats(new, old)


@pytest.mark.parametrize(
    ("old", "new"),
    [("I'm vegetarian", "I am a vegetarian."), ("I live in Lyon with my wife", "i live in lyon")],
)
def test_other_wording_is_a_repeat(old, new):
    assert repeats(new, old)


@pytest.mark.parametrize(
    ("old", "new", "replaces"),
    [
        ("I live in Leeds.", "i moved to york last week", True),
        ("I live in Leeds.", "I moved to the Netherlands.", True),
        ("Vivo en Lima.", "Me acabo de mudar a Bilbao.", True),
        ("Vivo en Lima.", "Vivo en Almería.", True),
        ("Ich wohne in Bonn.", "ich in Kiel wohne.", True),
        ("J'habite à Paris.", "J'habite Lyon maintenant.", True),
        ("I live in Leeds.", "I live in fear of spiders.", False),
        ("I live in Leeds.", "I live in the suburbs.", False),
        ("I live in Leeds.", "We moved to Basecamp at work.", False),
        *(("I live in Leeds.", f"I moved to {to}.", False) for to in ("Basecamp", "Jira", "Vodafone", "Finance")),
        *(("I live in Leeds.", f"I moved to {to}.", True) for to in ("Bath", "New York", "new york", "the Azores")),
        ("I live in Leeds.", "my sister thinks I live in York.", False),
        ("J'habite à Paris.", "J'habite au troisième étage.", False),
        ("Vivo en Lima.", "Vivo en pareja.", False),
        ("I work at Acme.", "I work for eight hours a day.", False),
        ("I drive a Golf.", "I drive a lot for work.", False),
        ("My name is Ana.", "My name is hard to spell.", False),
        ("I'm a nurse.", "I'm a terrible chef.", False),
        ("I love Berlin.", "I left Berlin.", False),
        ("I'm a doctor.", "I don't have a doctor.", False),
    ],
)
def test_only_another_answer_to_the_same_question_supersedes(old, new, replaces):
    assert supersedes(new, old) is replaces


def test_having_does_not_repeat_being():
    assert not repeats("I'm a manager.", "I have a manager.")
    assert repeats("I've moved to Lyon.", "I moved to Lyon")


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("I use Vim as my editor.", ["I use Vim as my editor."]),
        ("Bin Lehrerin und suche Bastelideen.", ["Bin Lehrerin"]),
        ("Trabajo en una panadería.", ["Trabajo en una panadería."]),
        ("Étant gaucher, quelle guitare choisir ?", ["Étant gaucher"]),
        ("Mein Kollege meint, ich bin zu langsam.", []),
        ("Me encanta, gracias", []),
        ("Going forward, use metric.", ["Going forward, use metric."]),
        ("In the future, what will cars run on?", []),
    ],
)
def test_clipped_speech_is_kept_whole_and_hearsay_is_not(message, kept):
    assert stated(message) == kept
