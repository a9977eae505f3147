"""Backing up and restoring from the options page, in both browsers."""

import secrets
from pathlib import Path

import pytest

from native_host.harness.model import ScriptedModel
from native_host.vault.store import FILE_NAME
from tests.support.first_run import PASSPHRASE, choose_passphrase, unnamed
from tests.support.options import downloaded, pick_file
from tests.support.screens import review

OWN = "heron quilt maple dune"
FIELD = "dialog [name='backup passphrase']"


@pytest.fixture
def backup(browser):
    """A backup of more than one piece."""
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("memory.add", text="I sail a dinghy.")
    with ScriptedModel(f"```\n{secrets.token_hex(100_000)}\n```") as model:
        browser.call("provider.add", name="Wordy", api="openai", url=model.url, model="scripted", local=True)
        for _ in range(2):
            browser.call("chat.send", space="chat", text="What is a tide?")
    page = browser.open_options("vault")
    page.click("[name=backup]")
    choose_passphrase(page, OWN)
    content = downloaded(browser, "*.backup")
    assert len(content) > 512 * 1024 and b"dinghy" not in content
    return content


def test_a_backup_is_restored_where_there_is_no_vault(browser, backup):
    browser.reset()
    page = browser.open_options("vault")
    page.click("[name=restore]")
    assert unnamed(page) == []
    pick_file(page, b"some other file")
    page.type(FIELD, "wrong")
    page.press("Enter")
    page.wait_for("dialog [role=alert]", "not a Sidekeep backup")
    pick_file(page, backup)
    page.press("Enter")
    page.wait_for("dialog [role=alert]", "not the backup's passphrase")
    page.press("Backspace")
    page.type(FIELD, OWN)
    page.press("Enter")
    page.wait_for(".news", "Restored the backup of")
    assert browser.call("memory.list", limit=1)["episodes"][0]["text"] == "I sail a dinghy."


def test_a_backup_replaces_a_vault_that_cannot_be_unlocked(browser, backup):
    browser.call("memory.forget_all")
    browser.call("vault.lock")
    page = browser.open_options("vault")
    page.wait_for("[name=passphrase]")
    page.click("button", "Restore a backup")
    pick_file(page, backup)
    page.type(FIELD, OWN)
    page.click("dialog button", "Replace and restore")
    assert str(browser.home) in page.wait_for("dialog .path")
    page.click("dialog button", "Done")
    page.wait_for(".entry", "The vault is open")
    assert browser.call("memory.list", limit=1)["total"] == 1


@pytest.mark.slow
def test_a_backup_replaces_a_vault_whose_file_is_ruined(browser, backup):
    page = browser.open_options("vault")
    page.wait_for(".entry", "The vault is open")
    browser.kill_host()
    for part in browser.home.glob(f"{FILE_NAME}*"):
        part.write_bytes(b"not a database" * 400)
    page.click("button", "Try again")
    page.wait_for(".host-problem", "damaged")
    page.click("button", "Restore a backup")
    pick_file(page, backup)
    page.type(FIELD, OWN)
    page.click("dialog button", "Replace and restore")
    page.click("dialog button", "Done")
    page.wait_for(".entry", "The vault is open")
    assert browser.call("memory.list", limit=1)["total"] == 1


def test_a_forgotten_passphrase_leads_to_a_new_vault(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("vault.lock")
    page = browser.open_options("vault")
    page.click("button", "Start anew")
    page.wait_for("dialog", "set aside, not deleted")
    review(browser, page, "start-anew")
    choose_passphrase(page, OWN)
    assert Path(page.wait_for("dialog .path")).is_file()
    page.click("dialog button", "Done")
    page.wait_for(".entry", "The vault is open")
    browser.call("vault.lock")
    browser.call("vault.unlock", passphrase=OWN)


@pytest.mark.slow
def test_the_sidebar_leads_from_a_ruined_file_to_the_settings(browser):
    browser.home.mkdir(exist_ok=True)
    (browser.home / FILE_NAME).write_bytes(b"not a database" * 400)
    browser.open_panel().click("button", "Restore a backup or start anew")
    page = browser.open_options()
    page.click("button", "Start anew")
    choose_passphrase(page, OWN)
    page.click("dialog button", "Done")
    assert browser.call("vault.status")["state"] == "open"
