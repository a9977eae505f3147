"""The first run and the vault's section, on a desktop with a real keyring."""

import pytest

from tests.support.browsers.rig import FAMILIES, Browser
from tests.support.desktop import unlocked_desktop
from tests.support.first_run import PASSPHRASE, KeyedServer, choose_passphrase

desktop = pytest.fixture(unlocked_desktop)


def reach_the_last_step(browser, server):
    panel = browser.open_panel()
    panel.click("button", "Enter a server address")
    panel.type("[name=url]", server.url)
    panel.press("Enter")
    panel.wait_for("label", "Protect with a passphrase")
    return panel


@pytest.mark.parametrize("family", FAMILIES)
def test_the_keyring_needs_no_prompt_and_a_passphrase_is_on_offer(family, desktop, tmp_path):
    env = {
        "DBUS_SESSION_BUS_ADDRESS": desktop["DBUS_SESSION_BUS_ADDRESS"],
        "PYTHON_KEYRING_BACKEND": "keyring.backends.SecretService.Keyring",
    }
    with Browser(family, tmp_path / family, env=env) as browser, KeyedServer() as server:
        panel = reach_the_last_step(browser, server)
        panel.click("button", "Start")
        panel.wait_for("textarea")
        assert browser.call("vault.status")["protection"] == "keyring"
        browser.call("vault.lock")
        panel.click("button", "Unlock")
        panel.wait_for("textarea")

        browser.reset()
        panel = reach_the_last_step(browser, server)
        panel.click("[name=protect]")
        panel.click("button", "Start")
        choose_passphrase(panel)
        assert browser.call("vault.status")["protection"] == "passphrase"

        page = browser.open_options("vault")
        page.click("button", "Use the keyring")
        page.type("dialog [name=current]", PASSPHRASE)
        page.press("Enter")
        page.wait_for("button", "Set a passphrase")
        assert browser.call("vault.status")["protection"] == "keyring"
        page.click("button", "Set a passphrase")
        choose_passphrase(page)
        assert browser.call("vault.status")["protection"] == "passphrase"
