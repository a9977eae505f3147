"""The bytes are a recipe file. One that is accepted obeys the rules, and comes back from an export as it was."""

import json
import re

import ada_url

from native_host.assistant.recipes import rules, transfer
from native_host.assistant.recipes.wording import shown
from native_host.errors import SidekeepError
from native_host.protocol import frames
from tests.fuzz.inputs import as_bytes
from tests.support.copies import loaded_elsewhere


def _file(*steps, parameters=()):
    return json.dumps({"sidekeep_recipe": 1, "recipe": {"name": "Order", "steps": steps, "parameters": parameters}})


def _cues(text, role="button"):
    return [{"by": "role", "text": text, "role": role}, {"by": "selector", "text": "#a"}]


SEEDS = [
    _file(
        {"do": "navigate", "url": "https://shop.example/list?who=ann#/cart?n=2"},
        {"do": "fill", "url": "https://shop.example", "cues": _cues("Town", "textbox"), "parameter": "town"},
        {"do": "human", "note": "Check it"},
        {"do": "click", "cues": _cues("Place order"), "submits": True},
        parameters=[{"name": "town", "default": "Lyon"}],
    ),
    _file({"do": "check", "cues": _cues("Gift", "checkbox"), "checked": False}, {"do": "extract"}, {"do": "done"}),
    _file({"do": "click", "cues": _cues("Next")}, {"do": "wait"}).encode("utf-16"),
]
WORDS = [
    *"?#/@:\\ \n\t[]()<>!`*.é\u202e",
    *("navigate", "fill", "select", "click", "check", "human", "done", "url", "note", "cues", "submits", "parameter"),
    *("label", "placeholder", "role", "link", "button", "searchbox", "Next", "Pay now", "Delete", "Password", "town"),
    *("https://a.example", "http:a.example", "javascript:", "ann:x@", "?q=1", "#/", "#!/a", "![x](//a.example/i)"),
]


def check(data):
    try:
        recipe = transfer.read(data)
        rules.check(recipe, imported=True)
    except SidekeepError as error:
        assert len(as_bytes(error.message)) < 2000
        return
    list(frames.encode(shown(recipe)))
    for before, step in zip([None, *recipe.steps], recipe.steps, strict=False):
        assert not step.url or re.match("https?://[^/@]+/", ada_url.URL(step.url).href)
        pays = step.do == "click" and any((cue.by, cue.text) == ("role", "Pay now") for cue in step.cues)
        assert not (step.submits or pays) or before.do == "human"
        assert step.do != "fill" or not any((cue.by, cue.text) == ("label", "Password") for cue in step.cues)
    assert _exported(recipe, with_values=True) == recipe
    bare = _exported(recipe, with_values=False)
    rules.check(bare, imported=True)
    assert all(each.default is None for each in bare.parameters) and not any("?" in step.url for step in bare.steps)
    procedure = transfer.export(recipe, "markdown", with_values=False)
    assert re.fullmatch(r"[\w-]+\.md", procedure.filename) and not loaded_elsewhere(procedure.text) & {"<img", "<!--"}


def _exported(recipe, with_values):
    return transfer.read(transfer.export(recipe, "json", with_values).text.encode())
