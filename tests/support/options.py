"""For tests of the options page that fill it, move files or change text."""

import base64
import time

from native_host.vault.ledger import Ledger, LedgerRow
from native_host.vault.store import Vault
from tests.support.browsers.page import until
from tests.support.first_run import PASSPHRASE

DAY = 86400
SITE = "https://library.example"


def record(browser, rows):
    """As another host on the same vault would."""
    vault = Vault(browser.home)
    vault.unlock(PASSPHRASE)
    ledger = Ledger(vault)
    for row in rows:
        ledger.add(lambda row=row: row)
    ledger.settle()


def spent(purpose, model, tokens, cost, days_ago=0):
    return LedgerRow(time.time() - days_ago * DAY, purpose, model, tokens, 0, cost, 1.5, "ok", cloud=True)


def step(do, role, name, **more):
    return {"do": do, "url": SITE, "cues": [{"by": "role", "role": role, "text": name}], **more}


RECIPE = {
    "name": "Reserve a book",
    "steps": [
        {"do": "navigate", "url": f"{SITE}/reserve?branch=harbour"},
        step("fill", "textbox", "Title", parameter="title"),
        step("select", "combobox", "Collect from", parameter="branch"),
        step("check", "checkbox", "Large print"),
        {"do": "human", "note": "Check the reservation."},
        step("click", "button", "Submit", submits=True),
        {"do": "done"},
    ],
    "parameters": [{"name": "title", "default": "Moby-Dick"}, {"name": "branch"}],
}


def retype(page, name, text):
    page.click(f"dialog [name={name}]")
    page.press("Control+a", "Backspace")
    page.type(f"dialog [name={name}]", text)


def pick_file(page, content):
    """Fills the dialog's file field, whose picker a headless browser does not draw."""
    page.wait_for("dialog [type=file]")
    page.run(
        """const [field, picked] = [document.querySelector("dialog [type=file]"), new DataTransfer()];
        picked.items.add(new File([Uint8Array.from(atob(args[0]), (it) => it.charCodeAt(0))], "picked"));
        field.files = picked.files;
        field.dispatchEvent(new Event("change", {bubbles: true}));""",
        base64.b64encode(content).decode(),
    )


def downloaded(browser, pattern):
    def finished():
        partial = [path for path in browser.downloads.iterdir() if path.suffix in (".part", ".crdownload")]
        return not partial and next((path.read_bytes() for path in browser.downloads.glob(pattern)), None)

    return until(finished, "the download")
