"""Write-assist's popover as a user drives it. It is read from the extension's own world, since the page's cannot."""

from tests.support.browsers.page import until

_READ = """(await chrome.scripting.executeScript({target: {tabId: args[0], allFrames: args[2]}, args: [args[1]],
    func: (label) => {
        const dialog = globalThis.assist?.shown?.dialog;
        if (!dialog?.open) return null;
        const button = [...dialog.querySelectorAll("button, input")].find((each) => each.ariaLabel === label);
        const box = button?.getBoundingClientRect();
        const styled = getComputedStyle(dialog).borderRadius !== "0px";
        return {text: styled ? dialog.textContent : "no styles",
            focused: dialog.getRootNode().activeElement?.ariaLabel ?? "",
            at: box ? [box.x + box.width / 2, box.y + box.height / 2] : null};
    }})).map(({result}) => result).find(Boolean)"""
_FORGE = """chrome.scripting.executeScript({target: {tabId: args[0]}, args: [args[1]], func: (label) =>
    [...assist.shown.dialog.querySelectorAll("button")].find((each) => each.ariaLabel === label).click()})"""

_LOOK = """(await chrome.scripting.executeScript({target: {tabId: args[0]},
    func: () => globalThis.assist?.look?.([])}))[0].result"""


class Popover:
    def __init__(self, browser, tab, frames=False):
        self._browser, self._tab, self._frames = browser, tab, frames

    def open(self, focusing=""):
        self._tab.run(focusing)
        self._browser.press_shortcut(self._tab, "write-assist")
        return self.wait_for("Sidekeep")

    def is_refused(self):
        """Presses the shortcut, and tells whether the frame turns it down."""
        self._browser.press_shortcut(self._tab, "write-assist")
        return until(lambda: self._browser.control.eval(_LOOK, self._tab.id), "the scripts") == "refused"

    @property
    def text(self):
        return self._read().get("text", "")

    @property
    def focused(self):
        return self._read().get("focused", "")

    def wait_for(self, text):
        try:
            return until(lambda: text in (shown := self.text) and shown, text, 20)
        except TimeoutError:
            raise TimeoutError(f"no {text!r} in the popover: {self.text!r}") from None

    def wait_gone(self):
        until(lambda: not self.text, "the popover to close")

    def click(self, label):
        self._tab._click_at(*until(lambda: self._read(label).get("at"), label, 20))

    def forge_click(self, label):
        self._browser.control.eval(_FORGE, self._tab.id, label)

    def _read(self, label=""):
        return self._browser.control.eval(_READ, self._tab.id, label, self._frames) or {}
