"""Both catalogues are whole, and hold nothing that the source no longer says."""

import ast
import json
import re
import string
from pathlib import Path

import pytest

from native_host import language
from native_host.language import say, say_count, speak

ROOT = Path(__file__).parents[2]
TEXT_ARGUMENTS = {"say": slice(0, 1), "later": slice(0, 1), "say_count": slice(1, 3)}
# Their readers are developers, or users of the command line, which speaks English.
ENGLISH_ONLY = {"cli", "harness", "setup"}


def calls():
    for path in sorted((ROOT / "native_host").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield path.relative_to(ROOT / "native_host"), node


def fields(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name is not None}


def messages(tongue):
    return json.loads((ROOT / "extension/_locales" / tongue / "messages.json").read_bytes())


@pytest.fixture(scope="module")
def source_calls():
    return list(calls())


@pytest.fixture
def french():
    speak("fr")
    yield
    speak("en")


def test_all_that_the_host_says_is_translated(source_calls):
    catalogue = json.loads((language.TRANSLATIONS / "fr.json").read_bytes())
    said = {
        argument.value
        for _, call in source_calls
        for argument in call.args[TEXT_ARGUMENTS.get(call.func.id, slice(0))]
        if isinstance(argument, ast.Constant)
    }
    assert sorted(said - catalogue.keys()) == []
    assert sorted(catalogue.keys() - said) == []
    assert [english for english, translated in catalogue.items() if fields(english) != fields(translated)] == []


def test_each_text_gets_the_values_that_it_names(source_calls):
    wrong = [
        f"{path}:{call.lineno}"
        for path, call in source_calls
        if call.func.id == "say"
        and path.name != "language.py"
        and (
            isinstance(text := call.args[0], ast.JoinedStr | ast.BinOp | ast.IfExp)
            or (
                isinstance(text, ast.Constant)
                and {name for name, _ in fields(text.value)} != {keyword.arg for keyword in call.keywords}
            )
        )
    ]
    assert wrong == []


def test_no_error_bypasses_translation(source_calls):
    bare = [
        f"{path}:{call.lineno}"
        for path, call in source_calls
        if call.func.id == "SidekeepError"
        and path.parts[0] not in ENGLISH_ONLY
        and isinstance(call.args[1], ast.Constant | ast.JoinedStr)
    ]
    assert bare == []


def test_french_groups_digits_and_counts_none_as_singular(french):
    assert say("{rows:,} {port} {name}", rows=12345, port=8080, name="a,b.{c}") == "12\u202f345 8080 a,b.{c}"
    assert say_count(0, "{count} x", "{count} xs") == "0 x"


def test_an_unknown_language_is_english(french):
    speak("../translations/fr")
    assert say_count(0, "{count} x", "{count} xs") == "0 xs"


def test_the_extension_has_each_message_in_both_languages():
    english, translated = messages("en"), messages("fr")
    assert english.keys() == translated.keys()
    assert [key for key in english if fields(english[key]["message"]) != fields(translated[key]["message"])] == []


def test_the_extension_uses_each_message():
    files = [*(ROOT / "extension").rglob("*.js"), *(ROOT / "manifests").glob("*.json")]
    named = set(re.findall(r'"(?:__MSG_)?(\w+?)(?:__)?"', "".join(path.read_text(encoding="utf-8") for path in files)))
    assert [key for key in messages("en") if not {key, re.sub("_(one|other)$", "", key)} & named] == []
