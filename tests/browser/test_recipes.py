"""Recipes in the Agent tab, with a real host. What happened is judged by the site's log."""

import json
import secrets
import threading
from base64 import b64encode

import pytest

from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import RUN
from tests.support.browsers.page import until
from tests.support.recipes import Recipes, serve_booking, sign_in
from tests.support.sidebar import PASSPHRASE, connect


def seen(browser):
    return [f"{each.method} {each.path} {each.body}".strip() for each in browser.sites.seen_by("site.test")]


def step(do, url, role, name, **more):
    return {"do": do, "url": url.rpartition("/")[0], "cues": [{"by": "role", "role": role, "text": name}], **more}


def test_five_pages_are_recorded_and_replayed_with_new_values_and_no_secret_is_kept(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    password, code = f"canary-{secrets.token_hex(6)}", str(secrets.randbelow(9 * 10**7) + 10**7)
    tab = browser.open_tab(serve_booking(browser.sites))
    panel = Recipes(browser, width=250)
    panel.record()
    panel.follow(tab, "Ferries")
    tab.click("a", "Plan a trip")
    panel.follow(tab, "Route")
    tab.type("[name=harbour]", "Oban")
    tab.click("button")
    panel.follow(tab, "Sign in")
    sign_in(tab, password, code)
    panel.follow(tab, "Seats")
    panel.click(".recording button", "Extract")
    tab.click("a")
    panel.follow(tab, "Passenger")
    tab.type("[name=traveller]", "First traveller")
    tab.click("[name=bicycle]")
    tab.click("button")
    tab.wait_for("h1", "Reserved")
    panel.wait_until("parseInt(document.querySelector('.recorded-count').innerText) >= 9")
    panel.click(".recording button", "Stop")
    panel.save("Ferry")

    browser.sites.log.clear()
    panel.pick("Ferry")
    panel.wait_for(".recipe-form")
    defaults = panel.eval("[...document.querySelectorAll('[data-parameter]')].map(({value}) => value)")
    assert defaults == ["Oban", "First traveller"]

    def to_the_password():
        panel.replay(harbour="Mallaig", traveller="Second traveller")
        while "Do this part yourself" not in panel.until_handed_over():
            panel.resume()
        return panel.eval("Math.max(...(await chrome.tabs.query({})).map(({id}) => id))")

    working = browser.driver.new_tab(to_the_password)
    panel.click(".agent .held button", "Show the page")
    sign_in(working, password, code)
    panel.resume()
    assert "submits" in panel.until_handed_over()
    assert not [line for line in seen(browser) if "/booked" in line]
    panel.resume()
    ended = panel.finish("once")
    assert (ended.ending, ended.handovers) == ("done", [])
    assert "Twelve seats are left." in ended.result
    assert seen(browser) == [
        "GET /start",
        "GET /route",
        "GET /sign-in?harbour=Mallaig",
        f"POST /seats password={password}&code={code}",
        "GET /passenger",
        "POST /booked traveller=Second+traveller&bicycle=on",
    ]

    (shown,) = browser.call("recipe.list")["recipes"]
    exports = [
        browser.call("recipe.export", id=shown["id"], format=to, with_values=True) for to in ("json", "markdown")
    ]
    kept, stored = json.dumps([shown, exports]), panel.stored()
    assert "Oban" in kept
    assert [each for each in (password, code, "Mallaig", "Second traveller") if each in kept + stored] == []
    assert "Oban" not in stored


@pytest.mark.parametrize("death", ["stop_background", pytest.param("kill_host", marks=pytest.mark.slow)])
def test_an_import_is_accepted_first_and_a_restart_repeats_nothing(browser, death):
    browser.call("vault.create", passphrase=PASSPHRASE)
    start = serve_booking(browser.sites)
    may_answer = threading.Event()
    route = '<h1>Route</h1><label>Harbour <input name="harbour" oninput="fetch(`/typed?${value}`)"></label>'
    browser.sites.serve(lambda _: may_answer.wait(60) and route, path="/route")
    steps = [
        {"do": "navigate", "url": start},
        step("click", start, "link", "Plan a trip"),
        step("fill", start, "textbox", "Harbour", parameter="harbour"),
        {"do": "done"},
    ]
    saved = browser.call("recipe.save", recipe={"name": "Route", "steps": steps, "parameters": [{"name": "harbour"}]})
    exported = browser.call("recipe.export", id=saved["id"], format="json")["text"]
    browser.call("recipe.delete", id=saved["id"])
    words = browser.call("recipe.import", data=b64encode(exported.encode()).decode())["words"]

    panel = Recipes(browser)
    panel.pick("Route")
    assert "site.test" in panel.wait_for(".recipes .question .destination")
    assert panel.texts(".recipes .question li") == words
    panel.wait_for(".recipes .question .primary:enabled")
    panel.run("document.querySelector('.recipes .question .primary').click()")
    assert panel.texts(".recipe-form") == []
    panel.click(".recipes .question .primary")
    panel.replay("allow", harbour="Mallaig")

    until(lambda: "GET /route" in seen(browser), "the click")
    tabs = panel.eval("(await chrome.tabs.query({})).length")
    dying = browser.hosts()
    getattr(browser, death)()
    until(lambda: not set(dying) & set(browser.hosts()), "the old host to end")
    may_answer.set()
    panel.wait_for(".agent .start", "locked")
    panel.wait_for(".held-replay")
    assert "Mallaig" not in panel.stored() + panel.eval("document.body.textContent")
    panel.unlock()
    assert "interrupted" in panel.until_handed_over()
    panel.resume()
    assert panel.finish("once").ending == "done"
    until(lambda: "GET /typed?Mallaig" in seen(browser), "the value to be entered")
    assert seen(browser) == ["GET /start", "GET /route", "GET /typed?Mallaig"]
    assert panel.eval("(await chrome.tabs.query({})).length") == tabs


@pytest.mark.slow
def test_a_replay_is_run_by_keyboard_and_one_stopped_while_locked_does_not_go_on(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    start = serve_booking(browser.sites)
    steps = [{"do": "navigate", "url": start}, {"do": "human", "note": "Look."}]
    browser.call("recipe.save", recipe={"name": "Look", "steps": [*steps, step("click", start, "link", "Help")]})
    panel = Recipes(browser)
    panel.open_list()
    panel.wait_for(".listed-name")
    panel.press("Tab")
    assert panel.focused == "Run Look"
    panel.press("Enter")
    panel.wait_for(".recipe-form")
    assert panel.focused == "Run"
    panel.press("Enter")
    panel.wait_gone(".recipe-form")
    assert panel.until_handed_over() == "Look."
    browser.kill_host()
    panel.click(".held-replay button", "Stop it")
    panel.wait_gone(".held-replay")
    panel.unlock()
    panel.wait_for(".agent:not(.working) .ending", "broke of")
    assert seen(browser) == ["GET /start"]


@pytest.mark.slow
def test_what_a_replay_has_extracted_outlasts_an_interruption(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    seats = serve_booking(browser.sites).replace("/start", "/seats")
    steps = [{"do": "navigate", "url": seats}, {"do": "extract"}, {"do": "human", "note": "Look."}, {"do": "done"}]
    browser.call("recipe.save", recipe={"name": "Seats", "steps": steps})
    panel = Recipes(browser)
    panel.pick("Seats")
    panel.replay()
    assert panel.until_handed_over() == "Look."
    browser.kill_host()
    panel.wait_for(".held-replay")
    panel.unlock()
    panel.wait_for(".agent .held .primary")
    ended = panel.finish("once")
    assert (ended.ending, ended.result.count("Twelve seats are left.")) == ("done", 1)


@pytest.mark.slow
def test_a_finished_task_is_saved_as_a_recipe_with_no_default(browser):
    def script():
        seen = yield use("read", what="controls")
        yield use("fill", ref=seen.ref("textbox", "Harbour"), text="Oban")
        yield use("done", answer="Filled in.")

    with AgentModel(script) as model:
        connect(browser, model, local=True)
        browser.open_tab(browser.sites.serve("<label>Harbour <input></label>"))
        panel = Recipes(browser)
        assert panel.perform("Enter Oban", mode="allow", choice="once").ending == "done"
        panel.click(f"{RUN} button", "Save as a recipe")
        panel.click("[name=parameter]")
        panel.press("Control+a", "Backspace")
        panel.type("[name=parameter]", "port")
        panel.wait_for(".recipe-step", "{port}")
        browser.close_panel()
        panel.panel = browser.open_panel()
        panel.wait_for(".recipe-step", "{port}")
        panel.save("Harbour")
    (shown,) = browser.call("recipe.list")["recipes"]
    assert [each["do"] for each in shown["recipe"]["steps"]] == ["navigate", "fill", "done"]
    assert "Oban" not in json.dumps(shown)


@pytest.mark.slow
def test_a_recording_and_an_unsent_task_outlast_the_panel(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("provider.add", name="Unused", api="openai", url=browser.sites.serve(""), model="none", local=True)
    tab = browser.open_tab(browser.sites.serve("<h1>Route</h1><label>Harbour <input></label><button>Look</button>"))
    panel = Recipes(browser)
    panel.type("#task", "Find a ferry")
    panel.record()
    panel.follow(tab, "Route")
    tab.type("input", "Oban")
    tab.click("button")
    panel.wait_for(".recorded-count", "3 steps")
    panel.panel = browser.open_panel()
    panel.wait_for(".recording h2", "Recording ended")
    panel.click(".recording button", "Review")
    panel.save("Ferry")
    (shown,) = browser.call("recipe.list")["recipes"]
    assert [each["default"] for each in shown["recipe"]["parameters"]] == ["Oban"]
    assert "Oban" not in panel.stored()

    panel.record()
    panel.panel = browser.open_panel()
    panel.click(".recording button", "Discard")
    panel.wait_for("#record")
    panel.reopen()
    panel.wait_until("document.querySelector('#task').value === 'Find a ferry'")
    assert not panel.texts(".recording")
