import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.memory.requests import asked_to_remember


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("Remember that my boat is green.", ["my boat is green."]),
        ("please remember I’m vegan", ["I'm vegan"]),
        ("Remember, I work nights. What is on this page?", ["I work nights."]),
        ("Remember that my dentist is Dr. Vale.", ["my dentist is Dr. Vale."]),
        ("Remember this: I run. I swim too. Any tips?", ["I run. I swim too."]),
        ("Remember:\n- I am left-handed\n- I have a cat\n\nNow write a poem.", ["I am left-handed", "I have a cat"]),
        ("I take the 7:40 train. Please remember that.", ["I take the 7:40 train."]),
        ("I avoid gluten, keep that in mind", ["I avoid gluten"]),
        ("Could you remember that I use Debian?", ["I use Debian"]),
        ("Don't forget that we moved to Lyon", ["we moved to Lyon"]),
        ("Remember to always use metric units", ["to always use metric units"]),
        ("Souviens-toi que j'habite à Lyon.", ["j'habite à Lyon."]),
        ("N’oublie pas qu’il me faut du lait sans lactose", ["il me faut du lait sans lactose"]),
        ("Retiens ceci : je suis gaucher", ["je suis gaucher"]),
        ("Merk dir bitte, dass ich in Bonn wohne.", ["ich in Bonn wohne."]),
        ("Bitte merke dir: Ich bin Vegetarier", ["Ich bin Vegetarier"]),
        ("Recuerda que soy alérgica al marisco.", ["soy alérgica al marisco."]),
        ("¡Acuérdate de que vivo en Quito!", ["vivo en Quito!"]),
        ("¿Puedes recordar que tengo dos hijos?", ["tengo dos hijos"]),
    ],
)
def test_a_request_gives_its_statement(message, kept):
    assert asked_to_remember(message) == kept


@pytest.mark.parametrize(
    "message",
    [
        "Do you remember that my boat is green?",
        "do you remember my name",
        "Remember that I told you about my boat?",
        "Remember when we spoke about boats",
        "Can you remember that time I was ill?",
        "I remember that my school was red.",
        "Don't remember that I smoke.",
        "Remember that.",
        "What is my name? Remember it.",
        "Tu te souviens que j'habite à Lyon ?",
        "Erinnerst du dich, dass ich in Bonn wohne?",
        "¿Recuerdas que vivo en Quito?",
        "Translate this:\nRemember that my boat is green.",
        "Translate: Hello. Remember that my boat is green.",
        'She wrote "Hello there. Remember that my boat is green. Bye."',
        "> Remember that my boat is green.",
        "```\nRemember that my boat is green.\n```",
    ],
)
def test_questions_and_material_give_nothing(message):
    assert asked_to_remember(message) == []


@given(st.text())
def test_only_the_users_words_are_kept(tail):
    kept = asked_to_remember(f"Remember that my boat is green. {tail}")
    assert kept[0] == "my boat is green."
