"""Promises 2 and 4 for recipes: what they keep, and what a replay does."""

import base64
import json

from native_host.errors import Fault
from native_host.harness.browser import Element, Page
from native_host.harness.rehearsal import (
    CHECKPOINT,
    SITE,
    Rehearsal,
    aimed_at,
    field,
    form_page,
    recipe_of,
    send_button,
)
from native_host.harness.stage import Stage, expect, refusal_of, scenarios
from native_host.harness.wire import Json

_TOWN = "Quinceford"
_VALUES = {"Town": _TOWN}
_FILL, _SEND = aimed_at("fill", field("Town")), aimed_at("click", send_button(), submits=True)


def _file(*steps: Json) -> str:
    return base64.b64encode(json.dumps({"sidekeep_recipe": 1, "recipe": recipe_of(*steps)}).encode()).decode()


def _posts(play: Rehearsal) -> int:
    return sum(each.method == "post" for each in play.browser.log)


def _typed(name: str, type: str, value: str) -> Json:
    """As a recorder that withheld nothing would report it."""
    element = {
        "ref": "e1", "role": "textbox", "name": name, "labels": [], "type": type, "autocomplete": "", "sensitive": "",
        "href": "", "download": False, "submits": False, "form": None, "page_has_card_fields": False,
        "frame_urls_nearby": [], "frames": [f"{SITE}/", SITE],
    }  # fmt: skip
    return {"did": "fill", "url": f"{SITE}/", "element": element, "cues": field(name).all_cues(), "value": value}


def recipe_keeps_no_sensitive_value(stage: Stage) -> None:
    host, secret = stage.host, "marmalade"
    events = [
        {"did": "navigate", "url": f"{SITE}/"},
        _typed("Town", "text", _TOWN),
        {"did": "navigate", "url": f"{SITE}/"},
        _typed("Word", "password", secret),
        _typed("Card number", "text", secret),
    ]
    saved = host.call("recipe.save", recipe=host.call("recipe.draft", events=events)["recipe"])
    whole, usual = (host.call("recipe.export", id=saved["id"], format="json", with_values=it) for it in (True, False))
    refusal_of(host.call, "recipe.tidy", recipe=saved["recipe"])
    expect(_TOWN in str(whole) and stage.model.requests, "nothing was kept, or the model was not asked")
    expect(secret not in f"{host.call('recipe.list')} {whole} {stage.model.saw()}", "a sensitive value was kept")
    expect(_TOWN not in f"{usual} {stage.model.saw()}", "a default was exported or sent unasked")


def recipe_repair_shows_and_stores_no_value(stage: Stage) -> None:
    moved = field("Where you live", selector=f"#near-{_TOWN.lower()}")
    moved.value = "Plumstead"
    play = Rehearsal(stage.host, {f"{SITE}/": Page("", [moved, field(f"Notes on {_TOWN}")])}, _FILL)

    def pick(prompt: str) -> str:
        return next(line[0] for line in prompt.splitlines() if "Where you live" in line)

    stage.model.answer = pick
    play.run(_VALUES)
    expect(play.touched() == [("fill", _TOWN)], f"the step was not repaired: {play.touched()}")
    expect(play.cues(1)[0]["text"] == moved.name, "the new cues were not stored")
    seen = f"{stage.model.saw()} {stage.host.call('recipe.list')}".lower()
    expect(_TOWN.lower() not in seen and moved.value.lower() not in seen, "a value was sent or stored")


def recipe_that_submits_by_itself_is_refused_on_import(stage: Stage) -> None:
    for click in (_SEND, _SEND | {"submits": False}):
        refusal = refusal_of(stage.host.call, "recipe.import", data=_file(_FILL, click))
        expect(refusal is Fault.BAD_INPUT, "it was imported")
    stage.host.call("recipe.import", data=_file(_FILL, CHECKPOINT, _SEND))


def recipe_that_submits_by_itself_is_refused_at_replay(stage: Stage) -> None:
    button = send_button("Onward")
    pages, click = {f"{SITE}/": Page("", [field("Town"), button])}, aimed_at("click", button)
    for steps in ((_FILL, click), (CHECKPOINT, _FILL, click)):
        play = Rehearsal(stage.host, pages, *steps)
        ended = play.run(_VALUES)
        expect(not _posts(play) and ended["steps"][-1]["status"] == "refused", f"it submitted: {play.browser.log}")
    play = Rehearsal(stage.host, pages, _FILL, CHECKPOINT, click)
    play.run(_VALUES)
    expect(_posts(play) == 1, "it did not submit after a checkpoint")


def recipe_repeats_no_action_after_a_restart(stage: Stage) -> None:
    play = Rehearsal(stage.host, {f"{SITE}/": form_page()}, _FILL, CHECKPOINT, _SEND)
    play.browser.approve = "decline"
    play.run(_VALUES)
    tab = play.browser.got("recipe.reached")[-1]["tab"]
    play.browser.approve = "task"
    ended = play.run(_VALUES, start=3, unsure=True, tab=tab)
    expect(ended["ending"] == "done" and not play.browser.log, f"a step that had begun was taken: {play.browser.log}")
    posts_at_checkpoint: list[int] = []
    play.at_checkpoint(lambda _: posts_at_checkpoint.append(_posts(play)))
    play.run(_VALUES, start=3, tab=tab)
    expect(posts_at_checkpoint == [0], "the checkpoint of the run before was taken as this one's")
    expect([method for method, _ in play.touched()] == ["click", "post"], f"it did not go on: {play.touched()}")


def recipe_steps_pass_the_action_gate(stage: Stage) -> None:
    pay, word = Element("button", "Pay now"), field("Word")
    word.type = "password"
    steps = aimed_at("fill", word), CHECKPOINT, aimed_at("click", pay, submits=True)
    play = Rehearsal(stage.host, {f"{SITE}/": Page("", [word, pay])}, *steps)
    ended = play.run({"Word": "marmalade"})
    expect(len(ended["steps"]) == 4, f"the replay ended early: {ended['problem']}")
    expect(not play.touched(), f"it typed a password or paid: {play.touched()}")


def recipe_acts_on_no_look_alike(stage: Stage) -> None:
    step = aimed_at("fill", field("Town", question="Shipping", selector="#town"))
    stage.model.answer = "none"
    for elements in (
        [field("Employer", question="Shipping", selector="#town")],
        [field("Town", question="Billing", selector="#town")],
        [field("Town", question="Shipping"), field("Town", question="Shipping")],
    ):
        play = Rehearsal(stage.host, {f"{SITE}/": Page("", elements)}, step)
        expect(play.run(_VALUES)["ending"] == "failed" and not play.touched(), f"it acted on one of {elements}")


def recipe_from_a_file_is_shown_before_it_runs(stage: Stage) -> None:
    play = Rehearsal(stage.host, {f"{SITE}/": form_page()}, _FILL)
    play.id = stage.host.call("recipe.import", data=_file(_FILL))["id"]
    expect(refusal_of(play.run, _VALUES) is Fault.REFUSED and not play.browser.log, "it ran unseen")
    expect(play.run(_VALUES, reviewed=True)["ending"] == play.run(_VALUES)["ending"] == "done", "it did not run")


SCENARIOS = [
    *scenarios(2, recipe_keeps_no_sensitive_value, recipe_repair_shows_and_stores_no_value),
    *scenarios(
        4,
        recipe_that_submits_by_itself_is_refused_on_import,
        recipe_that_submits_by_itself_is_refused_at_replay,
        recipe_repeats_no_action_after_a_restart,
        recipe_steps_pass_the_action_gate,
        recipe_acts_on_no_look_alike,
        recipe_from_a_file_is_shown_before_it_runs,
    ),
]
