"""Each screen of the options page and the first run, in whichever language the browser speaks."""

import json
from pathlib import Path

import pytest

from native_host.harness.model import ScriptedModel
from tests.support.browsers.rig import LANGUAGE
from tests.support.first_run import PASSPHRASE, KeyedServer, choose_passphrase
from tests.support.options import RECIPE, pick_file, record, spent
from tests.support.screens import review

MESSAGES = json.loads((Path(__file__).parents[2] / "extension/_locales" / LANGUAGE / "messages.json").read_bytes())
VIEWS = [
    *("privacy", "pages", "search", "memory", "memory/profile", "memory/model", "memory/data"),
    *("library", "writing", "recipes", "activity", "spending", "vault", "models"),
]


def text(key):
    return MESSAGES[key]["message"]


def activate(page, selector, key=None):
    """By the keyboard."""
    words = text(key) if key else ""
    page.wait_for(selector, words)
    page.run(
        "[...document.querySelectorAll(args[0])].find((it) => it.innerText.includes(args[1])).focus()", selector, words
    )
    page.press("Enter")


def visit(page, view):
    page.run(
        """if (location.hash === args[0]) return;
        await new Promise((moved) => { addEventListener("hashchange", moved); location.hash = args[0]; });""",
        f"#{view}",
    )
    page.wait_for("main:not([aria-busy]) h1")


def review_dialog(browser, page, name, selector, key=None):
    activate(page, selector, key)
    page.wait_until("document.querySelector('dialog')?.contains(document.activeElement)")
    review(browser, page, f"dialog-{name}")
    page.press("Escape")
    page.wait_until("!document.querySelector('dialog') && document.activeElement.matches(args[0])", selector)


@pytest.fixture
def filled(browser):
    with ScriptedModel("An answer.") as model:
        browser.call("vault.create", passphrase=PASSPHRASE)
        browser.call("provider.add", name="Scripted", api="openai", url=model.url, model="scripted", key="unused")
        browser.call(
            "provider.add", name="At home", api="openai", url=model.url, model="qwen3:30b-a3b-instruct", local=True
        )
        for statement in ("I live in Paris.", "I moved to Lyon.", "My dog is called Biscuit."):
            browser.call("memory.add", text=statement)
        browser.call("privacy.set", hide=["Project Heron"], never_hide=["Acme"], exposure_on={"wiki.test": "public"})
        browser.call("settings.set", attach_page_on={"mail.test": False})
        browser.call("improve.save", name="Bullets", text="Turn this into three bullet points.")
        browser.call("recipe.save", recipe=RECIPE)
        note = {"kind": "paste", "title": "Berth", "text": "Pontoon C, at the far end."}
        browser.call("library.add", collection=browser.call("library.create", name="Boat")["id"], attachment=note)
        record(browser, [spent("agent", "priced-large-2026-05-01", 9000 * day, day / 7, day) for day in range(28)])
        record(browser, [spent("title", "unpriced", 2000, None), spent("chat", "priced", 4000, 1.7)])
        yield browser.open_options()


def test_a_locked_panel_leads_to_restoring_a_backup(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("vault.lock")
    panel = browser.open_panel()
    panel.type("[name=passphrase]", "wrong")
    panel.press("Enter")
    panel.wait_for(".setup-alert:not(:empty)")
    review(browser, panel, "setup-locked")
    panel.press("Tab", "Tab", "Enter")
    panel.wait_until(
        "(await chrome.runtime.getContexts({contextTypes: ['TAB']})).some((it) => it.documentUrl.includes('/options/'))"
    )


@pytest.mark.slow
def test_the_first_run(browser):
    with browser.host_missing():
        panel = browser.open_panel()
        panel.wait_for(".host-problem")
        review(browser, panel, "setup-host-missing")
    activate(panel, ".host-problem .primary")
    panel.wait_for(".welcome")
    review(browser, panel, "setup-welcome")
    for name, key in (("skip", "setup_skip"), ("key", "setup_way_key")):
        activate(panel, "button", key)
        panel.wait_for("form")
        review(browser, panel, f"setup-{name}")
        activate(panel, ".setup-heading button")
    activate(panel, "button", "setup_way_address")
    with KeyedServer(key="right") as server:
        panel.type("[name=url]", server.url)
        panel.press("Enter")
        panel.wait_for(".setup-alert:not(:empty)")
        review(browser, panel, "setup-address-failed")
        panel.type("[name=key]", server.key)
        panel.press("Enter")
        panel.wait_for("[name=month-dollars]")
        review(browser, panel, "setup-model")
        activate(panel, ".welcome .primary")
        panel.wait_for("dialog")
        review(browser, panel, "setup-passphrase")
        choose_passphrase(panel)
        panel.wait_gone(".welcome")


@pytest.mark.slow
def test_empty_failed_and_locked(browser):
    page = browser.open_options()
    for view in VIEWS:
        visit(page, view)
        review(browser, page, f"empty-{view.replace('/', '-')}")
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.kill_host()
    page.wait_for(".host-problem")
    review(browser, page, "options-failed")
    activate(page, ".host-problem .primary")
    page.wait_for("[name=restore]")
    review(browser, page, "options-locked")
    review_dialog(browser, page, "restore", "[name=restore]")


@pytest.mark.slow
def test_filled(browser, filled):
    page = filled
    browser.call(
        "budget.set",
        limits=[
            {"period": "day", "unit": "dollars", "amount": 2},
            {"period": "run", "unit": "tokens", "amount": 50000},
        ],
    )
    for view in VIEWS:
        visit(page, view)
        review(browser, page, f"filled-{view.replace('/', '-')}")
    for view, groups in (("models", [2]), ("privacy", [1, 4]), ("spending", [1, 4])):
        visit(page, view)
        for group in groups:
            page.eval("document.querySelectorAll('.group')[args[0]].scrollIntoView()", group)
            review(browser, page, f"filled-{view}-{group}")
    visit(page, "library")
    activate(page, ".entry a")
    page.click("[name=shared]")
    page.wait_for("pre")
    review(browser, page, "filled-collection")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("view", "buttons"),
    [
        (
            "models",
            [
                "options_models_add",
                "common_edit",
                "common_remove",
                "options_change",
                "options_set_up",
                "options_budgets_set",
            ],
        ),
        ("search", ["options_set_up"]),
        ("memory", ["options_memory_add", "common_delete"]),
        ("memory/profile", ["options_profile_edit"]),
        ("memory/data", ["options_transfer_export_button", "options_import_button"]),
        ("writing", ["options_writing_add"]),
        ("recipes", ["options_rename", "options_export", "options_import_button"]),
        ("vault", ["options_vault_change", "options_backup_make_button"]),
    ],
)
def test_dialogs(browser, filled, view, buttons):
    visit(filled, view)
    for key in buttons:
        review_dialog(browser, filled, f"{view.replace('/', '-')}-{key}", "main button", key)


@pytest.mark.slow
def test_the_recipe_editor(browser, filled):
    page = filled
    visit(page, "recipes")
    activate(page, "[name=import]")
    pick_file(page, b"not a recipe")
    activate(page, "dialog .primary")
    page.wait_for("dialog .setup-alert:not(:empty)")
    review(browser, page, "dialog-import-failed")
    page.press("Escape")
    activate(page, "[name^=edit]")
    page.wait_for(".recipe-editor")
    review(browser, page, "editor")
    activate(page, ".recipe-step.human [name=remove]")
    activate(page, ".recipe-editor .primary")
    page.wait_for(".recipe-step [role=alert]")
    review(browser, page, "editor-objection")
    page.eval("document.querySelector('[name=insert]').focus()")
    page.press("ArrowDown", "Escape")
    assert page.eval("document.querySelectorAll('.recipe-step').length") == len(RECIPE["steps"]) - 1
    # With the edit unsaved, the browser would ask before it closes the tab.
    activate(page, ".recipe-editor .setup-buttons:not(.recipe-tidy) > [type=button]")
    page.wait_gone(".recipe-editor")
