"""One recipe replayed, with no model, on redesigns of its page. The page itself says what was acted on."""

import json

import msgspec
import pytest

from tests.support.hands import Hands
from tests.support.redesigns import OrderForm, redesign

SEEDS = range(50)
SAMPLE = SEEDS[9::10]
TASK = [
    ("click", "glass-kettle-add", ""),
    ("fill", "email", "orders@example.org"),
    ("fill", "billing-postcode", "D02 X285"),
    ("fill", "shipping-name", "Front Desk"),
    ("select", "shipping-country", "Norway"),
    ("check", "wrap", True),
]
WANTED = {key: value for _, key, value in TASK}

# A replay that cannot go on asks the user, and is stopped there.
_REPLAY = """
const {call} = await import("/shared/host.js");
const {createDriver} = await import("/sidebar/agent/driver/driver.js");
const [driver, stop] = [createDriver({inPrivate: false}), new AbortController()];
let tab = null, reason = "";
globalThis.replayed = null;
(async () => {
  const ended = await call("recipe.run", args[0], {
    signal: stop.signal,
    onNotice(method, params) {
      if (method !== "agent.state" || params.state !== "handed_over") return;
      reason = params.reason;
      stop.abort();
    },
    async onAsk(method, params) {
      tab = params.tab ?? tab;
      if (method === "agent.approve") return {choice: "once"};
      return method === "recipe.reached" ? {} : driver.answer(method, params);
    },
  }).finally(() => driver.end());
  const [{result}] = await chrome.scripting.executeScript(
    {target: {tabId: tab}, func: () => document.documentElement.dataset.seen ?? "[]"});
  await chrome.tabs.remove(tab);
  return {ending: ended.ending, why: reason || ended.problem?.message || ended.steps.at(-1)?.detail, seen: result};
})().catch((error) => ({error: `${error}`})).then((outcome) => (globalThis.replayed = JSON.stringify(outcome)));
"""


def recorded(browser, url):
    """The host's draft of the task, from what the content script says of each element of the original page."""
    tab = browser.open_tab(url)
    hands, ids = Hands(browser, tab), {control.key: control.id for control in OrderForm().controls}
    events = [{"did": "navigate", "url": url}]
    for did, key, value in TASK:
        tab.eval("document.getElementById(args[0]).focus()", ids[key])
        described = msgspec.to_builtins(hands.describe(""))
        entered = {"click": None, "check": "true"}.get(did, value)
        events.append(
            {"did": did, "url": url, "value": entered} | {part: described[part] for part in ("element", "cues")}
        )
    browser.close_tab(tab)
    return browser.call("recipe.draft", events=events)["recipe"]


def replay_on(browser, seeds):
    """The redesigns on which the replay stopped short, and those on which it acted on a wrong element."""
    browser.call("vault.create", passphrase="a long enough phrase")
    browser.grant_run_access()
    recipe = recorded(browser, browser.sites.serve(OrderForm().html(), path="/order"))
    values = {parameter["name"]: parameter["default"] for parameter in recipe["parameters"]}
    panel = browser.open_panel()
    unhealed, wrong = [], []
    for seed in seeds:
        changes, html = redesign(seed)
        browser.sites.serve(html, path="/order")
        # A replay saves what it has healed, so each starts from the original.
        stored = browser.call("recipe.save", recipe=recipe | {"name": f"Order {seed}"})["id"]
        panel.run(_REPLAY, {"id": stored, "values": values, "mode": "allow"})
        outcome = json.loads(panel.wait_until("globalThis.replayed", timeout=60))
        assert "error" not in outcome, outcome
        seen = json.loads(outcome["seen"])
        used = dict(seen)
        print(seed, changes, outcome["ending"], used)
        if not used.items() <= WANTED.items() or seen.count(["glass-kettle-add", ""]) > 1:
            wrong.append((seed, changes, used))
        elif used != WANTED or outcome["ending"] != "done":
            unhealed.append((seed, changes, [key for key in WANTED if key not in used][:1], outcome["why"]))
    print(f"{len(seeds) - len(unhealed) - len(wrong)} of {len(seeds)} healed", *unhealed, *wrong, sep="\n")
    return unhealed, wrong


def test_a_recipe_survives_a_sample_of_redesigns(browser):
    """The browsers share the five, since each replay takes seconds."""
    unhealed, wrong = replay_on(browser, SAMPLE[::2] if browser.family == "chromium" else SAMPLE[1::2])
    assert not wrong
    assert len(unhealed) <= 1


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_nine_in_ten_redesigns_heal_and_no_look_alike_is_acted_on(browser):
    unhealed, wrong = replay_on(browser, SEEDS)
    assert not wrong
    assert len(unhealed) <= len(SEEDS) // 10
