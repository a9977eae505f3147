"""For tests of the options page that move files or change text."""

import base64

from tests.support.browsers.page import until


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
