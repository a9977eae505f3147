"""Judges what one of the extension's pages shows now.

    review(browser, panel, "chat-empty")       # the panel at 250 and 400 px, light and dark
    review(browser, options, "memory-filled")  # a tab; Chromium also narrows it to 400 px
    review_popover(browser, tab, "assist")     # write-assist, in a web page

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
_SHOTS = os.environ.get("SIDEKEEP_SHOTS")
# The page's policy allows only the extension's own scripts, so axe is served from the test's copy of it.
_LOAD = """window.axe || new Promise((onload, onerror) => document.head.append(
    Object.assign(document.createElement("script"), {src: "/axe.js", onload, onerror})))"""
_SETTLE = """await new Promise((go) => { requestAnimationFrame(() => setTimeout(go)); setTimeout(go, 200); });
    for (const moving of document.getAnimations())
        if (moving.effect.getComputedTiming().endTime < Infinity) moving.finish();"""
_FAULTS = """const options = {iframes: false, preload: false, resultTypes: ["violations"], ...args[0]};
    const {violations} = await window.axe.run(window.judged ?? document, window.JSON.parse(JSON.stringify(options)));
    return Array.from(violations).filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => Array.from(nodes, (node) => `${id} at ${node.target}: ${node.failureSummary}`));"""
_OVERFLOW = """[...document.querySelectorAll("html, body, main, dialog[open], :popover-open")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `${box.localName} scrolls sideways`)"""
# axe enters no closed root, and measures no contrast in inert text or outside the body, so it judges a twin.
_POPOVER_FAULTS = f"""const target = {{tabId: args[0]}};
    await chrome.scripting.executeScript({{target, files: ["/axe.js"]}});
    const [{{result}}] = await chrome.scripting.executeScript({{target, func: async (...args) => {{
        const holder = document.body.appendChild(document.createElement("div"));
        const twin = holder.attachShadow({{mode: "open"}});
        twin.append(...Array.from(assist.shown.dialog.getRootNode().children, (each) => each.cloneNode(true)));
        for (const each of twin.querySelectorAll("[inert]")) each.inert = false;
        window.judged = holder;
        try {{ {_FAULTS} }} finally {{ holder.remove(); }}
    }}}});
    return result;"""


def review(browser, page, name):
    _serve_axe(browser)
    page.eval(f"!!(await ({_LOAD}))")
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
            if _SHOTS:
                pictures.append(Image.open(io.BytesIO(page.picture())))
    _resize(browser, page, before)
    _conclude(browser, name, faults, pictures)


def review_popover(browser, tab, name):
    _serve_axe(browser)
    faults, pictures = [], []
    for scheme in ("dark", "light"):
        browser.set_scheme(scheme)
        tab.wait_until("matchMedia(args[0]).matches", f"(prefers-color-scheme: {scheme})")
        faults += [f"{scheme}: {fault}" for fault in browser.control.run(_POPOVER_FAULTS, tab.id)]
        if _SHOTS:
            pictures.append(Image.open(io.BytesIO(tab.picture())))
    _conclude(browser, name, faults, pictures)


def _serve_axe(browser):
    if not (served := browser.extension / "axe.js").exists():
        # Firefox sends back an injected script's value, and fails if it cannot copy that.
        served.write_bytes(_AXE.read_bytes() + b"\n;undefined;")


def _conclude(browser, name, faults, pictures):
    if _SHOTS:
        _side_by_side(pictures, Path(_SHOTS, f"{name}-{browser.family}-{LANGUAGE}.png"))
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
