"""The first run, in the real panel. No test here calls a cloud provider or a port that it did not open."""

import pytest

from native_host.harness.model import ScriptedModel
from tests.support.first_run import PASSPHRASE, KeyedServer, choose, choose_passphrase, focused, unnamed, value


@pytest.fixture
def model():
    with ScriptedModel("Hello.") as running:
        yield running


def welcome_that_searches(browser, *addresses):
    """The first run, made to look at these addresses in place of the usual ports."""
    panel = browser.open_panel()
    panel.wait_for(".welcome")
    panel.run(
        """const {welcome} = await import("/shared/setup/welcome.js");
        document.querySelector(".welcome").replaceWith(welcome({onDone() {}, addresses: args}));""",
        *addresses,
    )
    return panel


def enter_address(panel, url):
    panel.click("button", "Enter a server address")
    panel.type("[name=url]", url)
    panel.press("Enter")


def test_the_keyboard_alone_leads_from_an_address_to_an_answer(browser, model):
    panel = browser.open_panel(width=250)
    panel.click("h1", "Welcome")
    panel.press("Tab", "Tab", "Tab", "Enter")
    assert focused(panel) == "url"
    panel.type("[name=url]", model.url)
    panel.press("Enter")
    panel.wait_for(".setup-place", "Cloud")
    assert focused(panel) == "model"
    assert unnamed(panel) == []
    assert panel.eval(
        "[...document.querySelectorAll('.welcome *')].every((it) => it.getBoundingClientRect().right <= innerWidth)"
    )
    assert browser.call("hello")["vault"] == "missing"
    panel.press("Tab", "Tab", "Tab", "Tab", "Enter")
    panel.wait_for("dialog", "cannot be recovered")
    choose_passphrase(panel)
    panel.type("textarea", "Hi")
    panel.press("Enter")
    panel.wait_for("main", "Hello.")
    [provider] = browser.call("provider.list")["providers"]
    assert (provider["url"], provider["model"], provider["local"]) == (model.url, "scripted", None)
    settings = browser.call("settings.get")
    assert (settings["welcomed"], settings["memory"], settings["attach_page"]) == (True, True, False)


def test_a_local_server_is_looked_for_only_when_asked_and_the_choices_are_kept(browser):
    with KeyedServer(models=[]) as server:
        panel = welcome_that_searches(browser, server.url)
        assert server.keys == []
        panel.click("button", "Find a local model")
        panel.wait_for("[role=status]", "has no chat model yet")
        server.models = ["small"]
        panel.click("button", "Look again")
        panel.wait_for(".setup-place", "Cloud")
        panel.click("[name=local]")
        panel.wait_for(".setup-place", "Local")
        panel.click("[name=attach_page]")
        panel.wait_until("chrome.permissions.contains({origins: ['https://*/*']})")
        panel.click("[name=memory]")
        panel.click("button", "Start")
        choose_passphrase(panel)
        panel.wait_until("(await (await import('/shared/host.js')).call('settings.get')).welcomed")
    settings = browser.call("settings.get")
    assert (settings["memory"], settings["attach_page"]) == (False, True)
    assert browser.call("provider.list")["providers"][0]["local"] is True


def test_finding_nothing_says_what_to_do(browser):
    panel = welcome_that_searches(browser)
    panel.click("button", "Find a local model")
    panel.wait_for("[role=status]", "No model server is running")
    panel.click("[aria-label=Back]")
    panel.wait_for("h1", "Welcome")


def test_a_pasted_key_names_its_provider_and_enter_does_not_send_it(browser):
    panel = browser.open_panel()
    panel.click("button", "Paste an API key")
    panel.wait_until("document.querySelector('[name=provider]').length > 1")
    # Even a broken guard must send nothing, so a submission is noted and stopped.
    panel.run("addEventListener('submit', (e) => { e.preventDefault(); e.stopPropagation(); window.sent = 1 }, true)")
    for prefix, name in [("sk-", "OpenAI"), ("sk-or-", "OpenRouter"), ("zz", ""), ("sk-ant-", "Anthropic")]:
        panel.click("[name=key]")
        panel.press("Control+a", "Backspace")
        panel.type("[name=key]", prefix + "x" * 12)
        panel.press("Enter")
        assert value(panel, "provider") == name
        assert focused(panel) == (f"Test with {name}" if name else "provider")
    panel.wait_for(".hint", "only to api.anthropic.com")
    choose(panel, "provider", "Mistral")
    panel.wait_for(".hint", "looks like a key for Anthropic")
    assert not panel.eval("window.sent")
    panel.click("button", "Test with Mistral")
    panel.wait_until("window.sent")


def test_a_wrong_key_is_named_and_can_be_mended(browser):
    with KeyedServer(key="right") as server:
        panel = browser.open_panel()
        enter_address(panel, server.url)
        panel.wait_for(".setup-alert", "needs an API key")
        assert focused(panel) == "key"
        assert value(panel, "url") == server.url
        panel.type("[name=key]", " right ")
        panel.press("Enter")
        panel.click("button", "Start")
        choose_passphrase(panel)
        panel.wait_for("textarea")
    assert browser.call("provider.list")["providers"][0]["has_key"]


def test_a_server_with_no_list_takes_a_model_by_name(browser):
    with KeyedServer() as server:
        panel = browser.open_panel()
        enter_address(panel, f"{server.url}/unlisted")
        panel.click("button", "Name a model myself")
        panel.type("input[name=model]", "house-blend")
        panel.press("Enter")
        choose_passphrase(panel)
        panel.wait_for("textarea")
    assert browser.call("provider.list")["providers"][0]["model"] == "house-blend"


def test_skipping_makes_no_vault(browser):
    panel = browser.open_panel()
    panel.click("button", "Skip for now")
    panel.wait_for(".setup-choices", "Memory is on")
    assert focused(panel) == "Without a model"
    panel.click("button", "Start")
    panel.wait_for("textarea")
    assert browser.call("hello")["vault"] == "missing"


def test_switching_memory_off_is_stored_even_with_no_model(browser):
    panel = browser.open_panel()
    panel.click("button", "Skip for now")
    panel.click("[name=memory]")
    panel.click("button", "Start")
    panel.type("dialog [name=passphrase]", "one")
    panel.type("dialog [name=again]", "other")
    panel.press("Enter")
    panel.wait_for("dialog [role=alert]", "differ")
    panel.click("dialog button", "Cancel")
    panel.wait_gone("[aria-disabled]")
    assert browser.call("hello")["vault"] == "missing"
    panel.click("button", "Start")
    choose_passphrase(panel)
    panel.wait_for("textarea")
    assert browser.call("settings.get")["memory"] is False


def test_a_locked_vault_takes_its_passphrase_only(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("settings.set", welcomed=True)
    browser.call("vault.lock")
    panel = browser.open_panel()
    panel.type("[name=passphrase]", "wrong")
    panel.press("Enter")
    panel.wait_for("[role=alert]", "not the vault's passphrase")
    panel.press("Backspace")
    panel.type("[name=passphrase]", PASSPHRASE)
    panel.press("Enter")
    panel.wait_for("textarea")


def test_a_missing_host_names_the_command_and_recovers(browser):
    with browser.host_missing():
        panel = browser.open_panel()
        panel.wait_for(".host-problem code", "sidekeep install")
    panel.click("button", "Try again")
    panel.wait_for("h1", "Welcome")
