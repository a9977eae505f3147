"""Judges what one of the extension's pages shows now.

    review(browser, panel, "chat-empty")       # the panel at 250 and 400 px, light and dark
    review(browser, options, "memory-filled")  # a tab; Chromium also narrows it to 400 px

It fails on a serious or critical finding of axe-core, and on anything that makes the page scroll sideways. With
SIDEKEEP_SHOTS naming a folder it also writes the views there, side by side, as `<name>-<family>-<language>.png`.
"""

import io
import os
from pathlib import Path

from PIL import Image

from tests.support.browsers.rig import LANGUAGE

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_GAP = 12
# The page's policy allows only the extension's own scripts, so axe is served from the test's copy of it.
_LOAD = """window.axe || new Promise((onload, onerror) => document.head.append(
    Object.assign(document.createElement("script"), {src: "/axe.js", onload, onerror})))"""
_SETTLE = """await new Promise((go) => { requestAnimationFrame(() => setTimeout(go)); setTimeout(go, 200); });
    for (const moving of document.getAnimations())
        if (moving.effect.getComputedTiming().endTime < Infinity) moving.finish();"""
_FAULTS = """const options = {iframes: false, preload: false, resultTypes: ["violations"], ...args[0]};
    const {violations} = await window.axe.run(document, window.JSON.parse(JSON.stringify(options)));
    return Array.from(violations).filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => Array.from(nodes, (node) => `${id} at ${node.target}: ${node.failureSummary}`));"""
_OVERFLOW = """[...document.querySelectorAll("html, body, main, dialog[open], :popover-open")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `${box.localName} scrolls sideways`)"""


def review(browser, page, name):
    if not (served := browser.extension / "axe.js").exists():
        served.write_bytes(_AXE.read_bytes())
    page.eval(f"!!(await ({_LOAD}))")
    shots = os.environ.get("SIDEKEEP_SHOTS")
    before = page.eval("innerWidth")
    widths = (250, 400) if page is browser.panel else (400, before) if browser.family == "chromium" else (before,)
    faults, pictures = [], []
    for scheme in ("dark", "light"):
        browser.set_scheme(scheme)
        page.wait_until("matchMedia(args[0]).matches", f"(prefers-color-scheme: {scheme})")
        for width in widths:
            _resize(browser, page, width)
            page.run(_SETTLE)
            found = page.eval(_OVERFLOW)
            if width == widths[0]:
                found += page.run(_FAULTS, {"runOnly": ["color-contrast"]} if scheme == "dark" else {})
            faults += [f"{scheme}, {width} px: {fault}" for fault in found]
            if shots:
                pictures.append(Image.open(io.BytesIO(page.picture())))
    _resize(browser, page, before)
    if shots:
        _side_by_side(pictures, Path(shots, f"{name}-{browser.family}-{LANGUAGE}.png"))
    assert not faults, "\n".join([name, *faults])


def _resize(browser, page, width):
    if page.eval("innerWidth") != width:
        browser.driver.set_panel_width(page, width)
        page.wait_until("Math.abs(innerWidth - args[0]) <= 1", width)


def _side_by_side(pictures, path):
    size = sum(picture.width + _GAP for picture in pictures), max(picture.height for picture in pictures)
    sheet, left = Image.new("RGB", size, "grey"), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + _GAP
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)
