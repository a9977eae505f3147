"""What the recorder tells of a user's task, and what it keeps to itself, in both real browsers."""

import json
import secrets

import msgspec

from native_host.assistant.recipes.drafting import BEFORE_SUBMIT, MISSED, draft
from native_host.assistant.recipes.wording import words_of
from native_host.protocol.methods.browser import Sight
from native_host.protocol.methods.recipe import Recording
from tests.browser.test_capture import frame
from tests.support.browsers.page import until
from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.hands import Hands

FORM = """<h1>Booking</h1><form onsubmit="return false">
    <label>Guest <input id=guest placeholder="Full name"></label> <label>Town <input id=town></label>
    <label>Note <input id=note oninput="this.value += '!'"></label> <label>Room <input id=room></label>
    <label>Size <select id=size><option>Small<option>Large</select></label>
    <fieldset><legend>Meals</legend><label id=meal><input type=checkbox id=lunch> Lunch</label></fieldset>
    <button id=send>Send</button></form><p id=part style="width: 120px"></p>
    <script>part.attachShadow({mode: "open"}).innerHTML = "<input aria-label=Floor style='width: 100%'>"</script>"""
ROWS = """<table><caption>Guests</caption><tr><td id=ann>Ann<td><button>Edit</button>
    <tr><td>Bob<td><button id=bob>Edit</button></table>"""
FORGERY = """const {send, meal, lunch, size, room} = Object.fromEntries(
        [...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
    send.click(); meal.click(); lunch.click(); send.form.requestSubmit();
    size.value = "Large"; size.dispatchEvent(new Event("input", {bubbles: true})); size.value = "Small";
    room.focus(); document.execCommand("insertText", false, "forged");
    for (const type of ["pointerdown", "pointerup"]) send.dispatchEvent(new PointerEvent(type, {bubbles: true}))"""


class Recorder:
    """Drives extension/shared/recording.js in the panel."""

    def __init__(self, browser, tab):
        self.browser, self.tab = browser, tab
        browser.grant_run_access()
        self.panel = browser.open_panel()
        self.panel.run(
            """globalThis.recording = await import("/shared/recording.js");
            globalThis.recording.onRecording((state) => (globalThis.recorded = state))"""
        )
        self.call("startRecording", tab.id)

    def state(self):
        return self.panel.eval("globalThis.recorded")

    def call(self, function, *arguments):
        return self.panel.eval("globalThis.recording[args[0]](...args.slice(1))", function, *arguments)

    def follows(self, selector):
        """Waits until the page that has this element is recorded."""
        self.tab.wait_until("document.querySelector(args[0]) && document.readyState === 'complete'", selector)
        until(lambda: all(self.listening()), "the recorder")

    def listening(self):
        asking = """(await chrome.scripting.executeScript({target: {tabId: args[0], allFrames: true},
            func: () => globalThis.recorder?.ending?.signal.aborted === false})).map(({result}) => result)"""
        return self.browser.control.eval(asking, self.tab.id)

    def type_address(self, url):
        if self.browser.family == "firefox":
            typing = "win.gURLBar.focus(); win.gURLBar.value = args[0]; win.gURLBar.handleCommand()"
            self.browser.driver.chrome(f"const win = Services.wm.getMostRecentBrowserWindow(); {typing}", url)
        else:
            self.tab.command("Page.navigate", url=url, transitionType="typed")

    def stop(self):
        return msgspec.convert({"events": self.call("stopRecording")}, Recording).events


def told(events):
    return [(event.did, event.element and event.element.name, event.value) for event in events]


def cues(holder):
    return {cue.by: cue.text for cue in holder.cues}


def test_a_task_is_recorded_across_pages_and_a_page_adds_nothing_to_it(browser):
    serve = browser.sites.serve
    # The rig's clicks do not reach another site's frame in Firefox.
    framed_host = "site.test" if browser.family == "firefox" else "other.test"
    inner = serve("<button style='position: fixed; inset: 0; width: 100%'>Inside</button>", framed_host)
    rows = serve(f"{ROWS}{frame(inner)}")
    last = serve(f"<input aria-label=Find id=find><a target=_blank href='{inner}'>More</a>", "other.test")
    tab = browser.open_tab(first := serve(f"{FORM}<a href='{rows}?token=1'>Next</a>"))
    recorder = Recorder(browser, tab)

    tab.run(FORGERY)
    tab.type("#guest", "Ada Lovelace")
    tab.press("Backspace", "y")
    tab.type("#town", "Leeds")
    tab.press("x")
    tab.run("document.all.town.value = 'Leeds'")
    tab.type("#note", "quiet")
    tab.type("#room", "7")
    tab.run("document.all.size.focus()")
    tab.press("L")
    tab.click("#meal")
    tab.type("#part", "3")
    tab.click("a")
    recorder.follows("#bob")
    tab.click("#bob")
    tab.click("iframe")
    until(lambda: "Inside" in json.dumps(recorder.state()), "the click in the frame")
    recorder.call("markExtract")
    tab.run("getSelection().selectAllChildren(document.all.ann)")
    recorder.call("markExtract")
    recorder.type_address(last)
    recorder.follows("#find")
    tab.type("#find", "maps")
    tab.press("Enter")
    tab.click("a")
    until(lambda: recorder.state()["events"][-1]["did"] == "arrive", "the new tab")

    events = recorder.stop()
    assert told(events) == [
        ("navigate", None, None),
        ("fill", "Guest", "Ada Lovelacy"),
        ("fill", "Town", None),
        ("fill", "Note", None),
        ("fill", "Room", None),
        ("select", "Size", "Large"),
        ("check", "Lunch", "true"),
        ("fill", "Floor", "3"),
        ("click", "Next", None),
        ("arrive", None, None),
        ("click", "Edit", None),
        ("click", "Inside", None),
        ("extract", None, None),
        ("extract", "Guests Ann Edit Bob Edit", None),
        ("navigate", None, None),
        ("fill", "Find", "maps"),
        ("enter", "Find", None),
        ("click", "More", None),
        ("arrive", None, None),
    ]
    assert [event.url for event in events if event.did in ("navigate", "arrive")] == [first, rows, last, inner]
    guest = {"role": "Guest", "label": "Guest", "placeholder": "Full name", "question": "Booking", "selector": "#guest"}
    assert cues(events[1]) == guest
    assert (cues(events[6])["question"], cues(events[10])["question"]) == ("Meals", "Bob")
    assert cues(events[13])["role"] == "Guests"
    assert recorder.state() == {"active": False, "events": []}
    until(lambda: not any(recorder.listening()), "the recorder to stop")

    # Replay is given the same cues, and the agent none.
    hands = Hands(browser, browser.open_tab(first))
    sight = msgspec.convert(hands.call("outline", hands.origins, True), Sight)
    listed = {entry.name: entry.cues for entry in sight.outline[0].entries if entry.ref}
    assert all(listed[event.element.name] == event.cues for event in events[1:9])
    assert cues(hands.describe(hands.ref("Guest"))) == guest
    assert not any(entry.cues for entry in hands.sight().outline[0].entries)


def test_sensitive_pages_and_web_chats_give_nothing_and_closing_the_panel_ends_it(browser):
    serve, canary = browser.sites.serve, secrets.token_hex(6)
    chat = serve("<input id=chat>", WEB_CHAT_HOST)
    card = serve("<input autocomplete=cc-number>", "other.test")
    paying = serve(f"<input id=holder aria-label=Name>{frame(card)}<a href='{chat}'>Chat</a>")
    plain = serve(f"<input id=town aria-label=Town><input type=password hidden><a href='{paying}'>On</a>")
    tab = browser.open_tab(serve(f"""<form action='{plain}'><input id=who name=who><input id=it name=it type=password>
        <button type=button id=show onclick="document.all.it.type = 'text'">Show</button></form>
        <a href='{plain}?it={canary}'>On</a>"""))  # fmt: skip
    recorder = Recorder(browser, tab)
    tab.click("#show")
    tab.type("#who", canary)
    tab.type("#it", canary)
    tab.click("a")
    recorder.follows("#town")
    tab.type("#town", "Leeds")
    tab.click("a")
    recorder.follows("#holder")
    tab.type("#holder", canary)
    tab.click("a")
    tab.type("#chat", canary)
    assert not any(recorder.listening())

    state = recorder.state()
    assert canary not in json.dumps(state)
    assert [(event["did"], event.get("value")) for event in state["events"]] == [
        ("navigate", None),
        *[("sensitive", None)] * 4,
        ("arrive", None),
        ("fill", "Leeds"),
        ("click", None),
        ("arrive", None),
        *[("sensitive", None)] * 2,
    ]
    recorder.type_address(plain)
    recorder.follows("#town")
    browser.close_panel()
    until(lambda: not any(recorder.listening()), "the recorder to stop")


HOLDING_BACK = """const {api} = await import("/shared/browser.js"), frames = api.webNavigation.getAllFrames;
    const held = new Promise((resolve) => (globalThis.letJoin = resolve));
    api.webNavigation.getAllFrames = (tab) => held.then(() => frames(tab))"""


def test_paste_back_redirects_a_scripted_submit_and_early_input_all_reach_the_draft(browser):
    serve = browser.sites.serve
    browser.sites.serve_redirects("site.test", "/go")
    last = serve("<button id=late>Late</button>")
    brief = serve(f"<a id=early href='{last}'>Early</a>")
    aside = serve("<p id=aside>Aside</p>")
    redirect = f"{aside.rpartition('/')[0]}/go?to={aside}"
    first = serve(f"""<textarea id=source>Old Town</textarea><a href='{redirect}'>Aside</a>
        <form method=post action='{brief}'><label>Town <input id=town></label>
        <button type=button id=next onclick="form.submit()">Next</button></form>""")
    tab = browser.open_tab(first)
    recorder = Recorder(browser, tab)

    tab.click("a")
    recorder.follows("#aside")
    tab.run("history.back()")
    recorder.follows("#town")
    tab.click("#source")
    tab.press("Control+a", "Control+c")
    tab.click("#town")
    tab.press("Control+v")
    tab.wait_until("document.all.town.value")
    recorder.panel.run(HOLDING_BACK)
    tab.click("#next")
    tab.click("#early")
    tab.wait_for("#late")
    recorder.panel.run("letJoin()")
    recorder.follows("#late")
    until(lambda: "missed" in json.dumps(recorder.state()), "word of the missed click")
    tab.click("#late")
    recorder.type_address(redirect)
    recorder.follows("#aside")

    recipe = draft(recorder.stop())
    assert [words_of(step) for step in recipe.steps] == [
        f"Open {first}",
        "Click “Aside”",
        f"Open {first}",
        "Fill “Town” with {town}",
        f"Your turn: {BEFORE_SUBMIT}",
        "Click “Next” to submit",
        f"Your turn: {MISSED}",
        "Click “Late”",
        f"Open {redirect}",
        "Finish",
    ]
    assert recipe.parameters[0].default == "Old Town"
    browser.control.wait_until("!(await chrome.scripting.getRegisteredContentScripts()).length")


def test_closing_the_panel_takes_the_recorders_script_out_of_later_pages(browser):
    scripts = "(await chrome.scripting.getRegisteredContentScripts()).length"
    Recorder(browser, browser.open_tab(browser.sites.serve("<p>A page")))
    assert browser.control.eval(scripts) == 1
    browser.close_panel()
    browser.control.wait_until(f"!{scripts}")
