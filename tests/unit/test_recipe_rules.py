"""The rules hold for any recording and any edit."""

from contextlib import nullcontext
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from native_host.assistant.recipes import rules, transfer
from native_host.assistant.recipes.book import RecipeBook
from native_host.assistant.recipes.drafting import draft
from native_host.assistant.recipes.wording import words_of
from native_host.errors import Fault
from native_host.protocol.methods.recipe import Recorded
from native_host.protocol.recipes import Cue, Recipe, RecipeStep
from tests.support.agent_runs import SHOP
from tests.support.recordings import POST, SEARCH, did
from tests.support.vaults import fails_with, open_vault

CANARY = "tamarind77"
URLS = st.sampled_from([SHOP, f"{SHOP}a?b=c#d", "https://me:word@else.example/", "about:blank", f"{SHOP}#/list?x=1"])
EVENTS = st.builds(
    did,
    st.sampled_from(get_args(Recorded.__annotations__["did"])),
    st.none() | st.sampled_from(["Send", "Next", "Pay now", "Town", "PIN", "", "x" * 600]) | st.text(max_size=9),
    st.none() | st.text(max_size=9),
    URLS,
    st.sampled_from(["textbox", "button", "link", "checkbox", "combobox"]),
    form=st.sampled_from([None, POST, SEARCH]),
    submits=st.booleans(),
) | st.builds(did, st.just("fill"), st.just("Word"), st.just(CANARY), URLS, type=st.just("password"))


def drafted(*events):
    return draft(msgspec.convert(events, list[Recorded]))


def button(name):
    return [Cue("role", name, "button")]


@given(st.lists(EVENTS, max_size=12))
def test_any_recording_drafts_a_recipe_that_obeys_the_rules_and_survives_a_file(events):
    recipe = drafted(did("navigate"), *events)
    rules.check(recipe, imported=True)
    assert CANARY not in str(recipe)
    assert transfer.read(transfer.export(recipe, "json", True).text.encode()) == recipe
    rules.check(transfer.read(transfer.export(recipe, "json", False).text.encode()))


STEPS = {
    "h": RecipeStep("human"),
    "w": RecipeStep("wait"),
    "m": RecipeStep("click", cues=button("Show more")),
    "F": RecipeStep("click", cues=button("Show more"), submits=True),
    "C": RecipeStep("click", cues=button("Place order")),
}


@given(st.text("".join(STEPS), min_size=1, max_size=6))
def test_a_recipe_is_refused_exactly_when_a_submit_follows_no_human_step(letters):
    recipe = Recipe("Any", [STEPS[each] for each in letters])
    alone = [at for at, each in enumerate(letters) if each.isupper() and f" {letters}"[at] != "h"]
    if alone:
        with fails_with(Fault.BAD_INPUT, f"Step {alone[0] + 1} "):
            rules.check(recipe)
    else:
        rules.check(recipe)


@pytest.mark.parametrize(
    "url",
    [
        f"{SHOP}list?page=2&sort=price#top",
        f"{SHOP}#/orders/open",
        f"{SHOP}boards/3f2b8c1e-7a4d-4e9b-b1c6-5d8e2f7a9c30/items/48213377",
    ],
)
def test_an_ordinary_address_is_kept_whole(url):
    assert drafted(did("fill", "Town", "Leeds"), did("navigate", url=url)).steps[-2].url == url


def test_a_path_that_looks_like_a_token_is_left_to_the_user():
    go, human, _ = drafted(did("navigate", url=f"{SHOP}reset/Kq7ZpW3xNv9RtB2mYc5HdL8sGf4JaE6u")).steps
    assert (go.url, human.do) == (SHOP, "human")


def test_an_address_is_worded_as_the_browser_reads_it():
    assert words_of(RecipeStep("navigate", "https://sh\u043ep.example/\u202ea")).isascii()


def test_healing_stores_new_cues_unless_the_step_changed_or_would_submit(home):
    book = RecipeBook(open_vault(home))
    step = STEPS["m"]
    id = book.save(Recipe("Any", [step]), imported=True).id
    assert not book.heal(id, 0, button("Other"), button("More"))
    assert not book.heal(id, 0, step.cues, button("Delete"))
    assert not book.heal(id, 0, step.cues, button("M" * (rules.TEXT_LIMIT + 1)))
    assert book.heal(id, 0, step.cues, button("More"))
    assert (book.get(id).recipe.steps, book.get(id).unreviewed) == ([replace(step, cues=button("More"))], True)
    book.mark_reviewed(id)
    assert not book.get(id).unreviewed


@pytest.mark.parametrize(
    ("name", "form", "is_submit"),
    [("Next ›", POST, True), ("Continue", POST, True), ("Next", SEARCH, False), ("Next", None, False),
     ("Next month", POST, False), ("14", POST, False)],
)  # fmt: skip
def test_a_plain_button_that_leads_on_from_a_form_submits(name, form, is_submit):
    steps = drafted(did("click", name, role="button", type="button", form=form)).steps
    assert (steps[-3].do == "human", steps[-2].submits) == (is_submit, is_submit)


@pytest.mark.parametrize(("deed", "role"), [("click", "button"), ("select", "combobox"), ("check", "checkbox")])
@pytest.mark.parametrize(("form", "by_form"), [(POST, True), (None, True), (POST, False), (SEARCH, True)])
def test_a_step_upon_which_a_script_submitted_gets_a_checkpoint(deed, role, form, by_form):
    recipe = drafted(did(deed, "Size", "true", role=role, form=form), did("arrive") | {"by_form": by_form})
    rules.check(recipe)
    checkpoint = ["human"] if by_form and form is not SEARCH else []
    assert [step.do for step in recipe.steps] == ["navigate", *checkpoint, deed, "done"]


@pytest.mark.parametrize(
    ("between", "last", "is_refused"),
    [
        ([], button("Next ›"), True),
        ([STEPS["m"]], button("Continuer"), True),
        ([STEPS["h"]], button("Next"), False),
        ([], [Cue("role", "Next", "link")], False),
        ([RecipeStep("click", cues=button("Search"))], button("Next"), False),
        ([RecipeStep("navigate", SHOP)], button("Next"), False),
    ],
)
def test_a_file_cannot_send_entries_on_with_a_plain_next(home, between, last, is_refused):
    steps = [RecipeStep("check", cues=[Cue("label", "Gift wrap")]), *between, RecipeStep("click", cues=last)]
    book = RecipeBook(open_vault(home))
    with fails_with(Fault.BAD_INPUT, f"Step {len(steps)} ") if is_refused else nullcontext():
        book.save(Recipe("Any", steps), imported=True)
    assert len(book.by_name()) == (not is_refused)


WORD = "sunshine"
BY_ID = {"cues": [{"by": "label", "text": "Entry"}, {"by": "selector", "text": "#txtPwd"}]}


@pytest.mark.parametrize(
    "events",
    [
        [did("fill", "Door code", WORD)],
        [did("fill", "Entry", WORD) | BY_ID],
        [did("fill", "User name", None), did("fill", "Entry", WORD)],
        [did("fill", "Entry", WORD, form=POST | {"submit_names": ["Se connecter"]})],
        [did("fill", "Entry", WORD), did("click", "Unlock", role="button")],
        [did("fill", "Entry", WORD), did("click", "Show", role="button")],
        [did("check", "Show password", "true", role="checkbox"), did("fill", "Entry", WORD)],
        [did("fill", "Entry", WORD, url=f"{SHOP}account/login")],
        [did("fill", "Entry", f"{WORD}7")],
        [did("fill", "Notes", WORD), did("arrive", url=f"{SHOP}b"), did("fill", "Secret word", WORD, url=f"{SHOP}b")],
    ],
)
def test_what_may_be_a_password_in_an_ordinary_field_is_kept_nowhere(events):
    assert WORD not in str(drafted(*events))


def test_ordinary_entries_are_defaults_and_leave_only_in_an_export_that_asks_for_them():
    entries = {"Town": "Leeds", "Postal code": "LS1 4AB", "Email": "otter77@mail.example", "Order": "AB-20931"}
    recipe = drafted(*(did("fill", *each) for each in entries.items()), did("click", "Show more", role="button"))
    assert [each.default for each in recipe.parameters] == list(entries.values())
    for format in ("json", "markdown"):
        assert ["Leeds" in transfer.export(recipe, format, keep).text for keep in (False, True)] == [False, True]
