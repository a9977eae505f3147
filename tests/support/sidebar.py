"""The real sidebar as a user drives it."""

from base64 import b64encode

from native_host.harness.model import ScriptedModel
from tests.support.browsers.page import until

PASSPHRASE = "a long enough phrase"
LAST = ".turn:last-child"


def connect(browser, model, /, **more):
    """Makes a vault, and adds a scripted model to it: as a cloud model unless `local=True`."""
    browser.call("vault.create", passphrase=PASSPHRASE)
    provider = {"name": "Scripted", "api": "openai", "url": model.url, "model": "scripted", **more}
    return browser.call("provider.add", **provider)["id"]


def connected_model(browser):
    """For `model = pytest.fixture(connected_model)`."""
    with ScriptedModel("An answer.") as model:
        connect(browser, model)
        yield model


class Sidebar:
    """Opens the panel and waits for the chat. Whatever is not defined here is the panel's own (page.py)."""

    def __init__(self, browser, **where):
        self.browser = browser
        self._where = where
        self.reopen()

    def __getattr__(self, name):
        return getattr(self.panel, name)

    def reopen(self):
        self.panel = self.browser.open_panel(**self._where)
        self.wait_for("#message")

    def unlock(self):
        self.type("input[type=password]", PASSPHRASE)
        self.press("Enter")
        self.wait_for("#message")

    @property
    def draft(self):
        return self.eval("document.querySelector('#message').value")

    @property
    def page_on(self):
        return self.eval("document.querySelector('#page-chip').ariaPressed") == "true"

    @property
    def focused(self):
        """The accessible name of what has the focus."""
        return self.eval("document.activeElement.ariaLabel ?? document.activeElement.innerText")

    def texts(self, selector):
        return self.eval("[...document.querySelectorAll(args[0])].map((found) => found.innerText)", selector)

    def button(self, label):
        self.click(f'button[aria-label="{label}"]')

    def menu(self, item):
        self.click('.bar button[aria-label="More"]')
        self.click(".menu button", item)

    def attach_page(self):
        self.click("#page-chip")
        self.wait_for("#page-chip[aria-pressed=true]")

    def enter(self, space):
        self.click("#space")
        self.click(".menu button", space)
        self.wait_for(f'#space[aria-label="Space: {space}"]')

    def give(self, name, data, by="drop", into="#message"):
        """Hands over a file by `drop` or `paste`. The event is a script's, since no driver drags from the desktop."""
        self.run(
            """const [name, data, kind, into] = args, files = new DataTransfer();
            files.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name));
            const event = new Event(kind, {bubbles: true, cancelable: true});
            Object.defineProperty(event, kind === "drop" ? "dataTransfer" : "clipboardData", {value: files});
            document.querySelector(into).dispatchEvent(event);""",
            name,
            b64encode(data).decode(),
            by,
            into,
        )

    def send(self, text):
        self.type("#message", text)
        self.press("Enter")

    def answer(self, text=""):
        """Waits for the last answer to end, and returns its text."""
        self.wait_for(f".chat:not(.busy) {LAST}:has(.receipt) .answer", text)
        return self.text(f"{LAST} .answer")

    def ask(self, text):
        turns = len(self.texts(".turn"))
        self.send(text)
        until(lambda: len(self.texts(".turn")) > turns, "the message to show")
        return self.answer()

    def receipt(self):
        """Opens the last receipt, and returns all its text."""
        self.click(f"{LAST} .receipt > summary")
        self.wait_for(f"{LAST} .receipt-body")
        return self.text(f"{LAST} .receipt")

    def paste(self, text, into="#message"):
        """Pastes through the real clipboard."""
        self.run(
            """const field = document.body.appendChild(document.createElement("textarea"));
            Object.assign(field, {id: "source", value: args[0]}).select();
            field.focus();""",
            text,
        )
        self.press("Control+c")
        self.run("document.querySelector('#source').remove(); document.querySelector(args[0]).focus()", into)
        self.press("Control+v")

    def copy(self, label):
        """Presses a copy button, and returns what a paste into the empty message box then gives."""
        self.run("document.querySelector('#announcer').replaceChildren()")
        self.button(label)
        self.wait_until("document.querySelector('#announcer').textContent === 'Copied'")
        self.click("#message")
        self.press("Control+v")
        return self.wait_until("document.querySelector('#message').value")
