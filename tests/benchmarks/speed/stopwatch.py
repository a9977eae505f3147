"""Times inside a page, so that the driver's round trips and polling do not count."""

from tests.benchmarks.speed.scene import pieces
from tests.support.sidebar import LAST

ANSWERED = f".chat:not(.busy) {LAST} .receipt"
_QUESTION = ".question"
_PATIENCE_SECONDS = 180
# What is on the page already does not stop the watch.
_ARM = """const [selector, text] = args, watch = globalThis.stopwatch = {};
    const matches = () => [...document.querySelectorAll(selector)].filter((each) => each.textContent.includes(text));
    const before = new Set(matches()), listening = new AbortController();
    for (const kind of ["keydown", "click", "input", "change", "drop"]) {
        globalThis.addEventListener(kind, (event) => {
            if (event.isTrusted || kind !== "click") watch.began = event.timeStamp;
        }, {capture: true, signal: listening.signal});
    }
    const observer = new MutationObserver(() => {
        if (matches().every((each) => before.has(each))) return;
        observer.disconnect();
        listening.abort();
        requestAnimationFrame(() => setTimeout(() => (watch.took = globalThis.performance.now() - watch.began)));
    });
    observer.observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});"""
_PIECE = """const text = atob(args[0]), bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    (globalThis.pieces ??= []).push(bytes);"""
_HOLD = """globalThis.held = new DataTransfer();
    globalThis.held.items.add(new File(globalThis.pieces.splice(0), args[0]));"""


def shown_after(page, act, selector, text=""):
    """Seconds from the last key, click or drop of `act` to the first frame with a new match."""
    page.run(_ARM, selector, text)
    act()
    try:
        return page.wait_until("globalThis.stopwatch.took", timeout=_PATIENCE_SECONDS) / 1000
    except TimeoutError:
        raise TimeoutError(f"no new {selector!r} with {text!r} in:\n{page.text()[-2000:]}") from None


def answered_after(sidebar, act):
    """The watch stands still while a consent question waits for the user."""
    took = shown_after(sidebar, act, f"{ANSWERED}, {_QUESTION}")
    if sidebar.texts(_QUESTION):
        took += shown_after(sidebar, lambda: sidebar.click(f"{_QUESTION} .primary"), ANSWERED)
    return took


def typed(page, field, text, selector):
    """From text put in the place of the field's own. The page's wait for more typing counts."""

    def act():
        page.run("Object.assign(document.querySelector(args[0]), {value: args[1]})", field, text)
        page.run("document.querySelector(args[0]).dispatchEvent(new Event('input', {bubbles: true}))", field)

    page.wait_for(field)
    return shown_after(page, act, selector)


def hold(page, name, data):
    """Makes a file in the page, as `held`. A large one would not fit in one of the driver's messages."""
    for piece in pieces(data):
        page.run(_PIECE, piece["data"])
    page.run(_HOLD, name)


def dropped(page, name, data, into, selector, text=""):
    event = "new DragEvent('drop', {dataTransfer: globalThis.held, bubbles: true, cancelable: true})"
    hold(page, name, data)
    return shown_after(
        page, lambda: page.run(f"document.querySelector(args[0]).dispatchEvent({event})", into), selector, text
    )


def new_chat(sidebar):
    if sidebar.texts(".turn"):
        sidebar.button("New chat")
        sidebar.wait_gone(".turn")
