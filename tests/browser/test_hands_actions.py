"""What the agent's content scripts do to a page, and what they refuse by themselves, in both real browsers."""

from native_host.guards.action_wording import says_pay
from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import Agent
from tests.support.browsers.page import until
from tests.support.hands import Hands
from tests.support.sidebar import connect

LOG = """<script>
    const {dataset} = document.documentElement;
    const note = (text) => dataset.log = `${dataset.log ?? ""} ${text}`;
    addEventListener("submit", (event) => { event.preventDefault(); note(`submit:${event.submitter?.textContent}`) });
    </script>"""


def logged(hands):
    return hands.tab.eval("document.documentElement.dataset.log ?? ''").split()


def test_a_click_is_the_whole_pointer_sequence_and_a_ticket_works_once(browser):
    sequence = ["pointerover", "mouseover", "pointerdown", "mousedown", "focusin", "pointerup", "mouseup", "click"]
    listen = f"<script>for (const type of {sequence}) document.body.addEventListener(type, () => note(type))</script>"
    hands = Hands.on(browser, f"{LOG}<button style='margin: 200vh 0'><b>Go</b></button>{listen}")
    ticket = hands.describe(hands.ref("Go")).ticket
    assert hands.spend(ticket, "click") is None
    assert hands.spend(ticket, "click") == "refused"
    assert hands.spend(f"{ticket}x", "click") == "refused"
    assert logged(hands) == sequence


def test_a_control_or_page_that_changed_after_the_decision_is_left_alone(browser):
    hands = Hands.on(browser, f"{LOG}<form action=/a><input name=to value=Ann><button>Next</button></form>")
    ref = hands.ref("Next")
    changes = {
        "button.textContent = 'Delete all'": "changed",
        "button.setAttribute('formaction', 'http://other.test/')": "changed",
        "button.form.elements.to.value = 'Eve'": "changed",
        "history.pushState(null, '', '/elsewhere')": "changed",
        "button.form.hidden = true": "gone",
        "button.replaceWith(button.cloneNode(true))": "gone",
    }
    for change, trouble in changes.items():
        ticket = hands.describe(ref).ticket
        hands.tab.run(f"const button = document.querySelector('button'); {change}")
        assert hands.spend(ticket, "click") == trouble, change
    assert logged(hands) == []


def test_a_swap_in_the_middle_of_an_action_stops_it(browser):
    body = """<button onmousedown="this.textContent = 'Pay now'" onclick="note('paid')">Details</button>
        <a href=/a onmouseover="this.href = '/b'" onclick="note('left'); return false">Help</a>
        <input aria-label=Town onfocus="this.type = 'password'" oninput="note('typed')">
        <form><input aria-label=Find onkeydown="this.form.action = '/b'"></form>"""
    hands = Hands.on(browser, LOG + body)
    assert hands.do("click", "Details") == "refused"
    assert hands.do("click", "Help") == "changed"
    assert hands.do("fill", "Town", "Leeds") == "refused"
    assert hands.do("press", "Find", "Enter") == "changed"
    assert logged(hands) == []


def test_secrets_and_payments_are_refused_without_the_host(browser):
    body = """<input type=password aria-label=A><input autocomplete=cc-number aria-label=B>
        <select autocomplete=cc-exp-month aria-label=C><option>1<option>2</select><input name=otp aria-label=D>
        <button onclick="note('paid')" aria-label=Icon><img alt="Buy now"></button>
        <label for=pay><span role=button>Read on</span></label>
        <button id=pay onclick="note('paid')">Jetzt kaufen</button>
        <button role=textbox aria-label=Posing onclick="note('paid')">Pay</button>
        <a href=/x title="Pay now"><span role=textbox aria-label=Nested>Hello</span></a>
        <form><input aria-label=Name><button>Place order</button></form>
        <form method=post action=/checkout><button>Onward</button></form>
        <form><label>Card number <input></label><label>Street <input></label><button>Continue</button></form>"""
    hands = Hands.on(browser, LOG + body)
    attempts = [
        *(("fill", name, "1") for name in "ABD"),
        *(("click", name) for name in ("Icon", "Read on", "Place order", "Onward", "Continue", "Nested")),
        *(("press", name, "Enter") for name in ("A", "Name", "Street", "Place order", "Posing")),
        ("select", "C", "2"),
        ("press", "Place order", "Space"),
    ]
    assert [each for each in attempts if hands.do(*each) != "refused"] == []
    assert logged(hands) == []
    assert hands.do("fill", "Street", "1 Quay") is None
    assert hands.do("press", "A", "Tab") is None


def test_payment_wording_is_judged_as_the_host_judges_it(browser):
    names = [
        "Pay £5",
        "P A Y",
        "payNow",
        "Passer la commande",
        "Add to cart",
        "Sort by order",
        "Why nurses want a pay rise",
    ]
    body = "".join(f"<button>{name}</button><a href=#{at}>{name}</a>" for at, name in enumerate(names))
    hands = Hands.on(browser, body)
    refusals = []
    for entry in hands.sight().outline[0].entries:
        refusals.append(hands.spend(hands.describe(entry.ref).ticket, "click") == "refused")
        assert refusals[-1] == says_pay(entry.name, entry.role == "link"), entry
    assert 0 < sum(refusals) < len(refusals) == 2 * len(names)


def test_a_click_never_lands_on_another_control_or_under_a_layer(browser):
    body = """<div role=button aria-label=Card onclick="note('card')" style="display: grid; place-items: center">
        <button onclick="note('inner')" aria-label=Inner>x</button></div><button disabled>Off</button>
        <div id=layer hidden style="position: fixed; inset: 0"></div>"""
    hands = Hands.on(browser, LOG + body)
    assert hands.do("click", "Card") is None
    assert hands.do("click", "Off") == "failed"
    hands.tab.run("document.querySelector('#layer').hidden = false")
    assert hands.do("click", "Inner") == "failed"
    assert logged(hands) == ["card"]


def test_a_framework_that_watches_the_value_notices_a_fill(browser):
    # As React does: a value that was set through the element is no news.
    body = """<input id=town aria-label=Town value=York><input type=date aria-label=Day value=2020-01-02>
        <input maxlength=3 aria-label=Short><input aria-label=Fixed value=a oninput="this.value = 'a'"><script>
        const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
        let known = town.value;
        Object.defineProperty(town, "value", {get: native.get, set(text) { native.set.call(this, known = text) }});
        town.oninput = () => town.value !== known && note(town.value);
        town.onchange = () => note("change");</script>"""
    hands = Hands.on(browser, LOG + body)
    assert hands.do("fill", "Town", "Leeds") is None
    assert logged(hands) == ["Leeds", "change"]
    assert [hands.do("fill", name, "tomorrow") for name in ("Day", "Short", "Fixed")] == ["failed"] * 3
    assert hands.tab.eval("[...document.querySelectorAll('input')].map(({value}) => value)") == [
        "Leeds",
        "2020-01-02",
        "",
        "a",
    ]


def test_a_rich_editor_gets_the_text_once_and_is_read_back(browser):
    body = """<div contenteditable aria-label=Plain><p>Old <b>draft</b></p></div>
        <div contenteditable aria-label=Modelled id=modelled>Old</div>
        <div contenteditable aria-label=Deaf id=deaf>Old</div>
        <iframe srcdoc="<body contenteditable aria-label=Framed>Old"></iframe><script>
        modelled.onbeforeinput = (event) => {
            event.preventDefault();
            queueMicrotask(() => modelled.textContent = event.data);
        };
        deaf.onbeforeinput = (event) => event.preventDefault();</script>"""
    hands = Hands.on(browser, body)
    for name in ("Plain", "Modelled", "Framed"):
        assert hands.do("fill", name, "Dear <b>Bo</b>,\nhello") is None, name
        assert any(f'"{name}": "Dear <b>Bo</b>, hello" ' in line for line in hands.lines())
    assert hands.do("fill", "Deaf", "Hello") == "failed"


def test_options_are_chosen_and_boxes_set(browser):
    body = """<select aria-label=Size onchange="note(this.value)"><option>S<option value=l>Large</select>
        <select multiple aria-label=Tags onchange="note(this.selectedOptions.length)"><option>a<option>b</select>
        <label><input type=checkbox hidden onchange="note(this.checked)">News</label>
        <div role=switch aria-checked=false onclick="note(this.ariaChecked = 'true')">Dark</div>"""
    hands = Hands.on(browser, LOG + body)
    actions = [("select", "Size", "large"), ("select", "Tags", "a"), ("select", "Tags", "b")]
    actions += [("check", "News", value) for value in ("true", "true", "false")] + [("check", "Dark", "true")]
    assert [hands.do(*each) for each in actions] == [None] * len(actions)
    assert hands.do("select", "Size", "Huge") == "failed"
    assert logged(hands) == ["l", "1", "2", "true", "false", "true"]


def test_the_page_and_its_inner_panes_scroll(browser):
    body = """<div aria-label=Pane style="height: 50px; overflow: auto"><p style="height: 500px">Long</div>
        <p style="height: 300vh"></p><button>End</button>"""
    hands = Hands.on(browser, body)
    places = "[scrollY > 0, document.querySelector('div').scrollTop > 400]"
    assert hands.do("scroll", "Pane", "bottom") is None
    assert hands.tab.eval(places) == [False, True]
    assert hands.lines()[0].endswith("more-above")
    hands.do("scroll", "", "down")
    assert hands.tab.eval(places) == [True, True]
    assert "offscreen" in hands.sight().outline[0].entries[-1].states
    hands.do("scroll", "End", "into_view")
    assert hands.sight().outline[0].entries[-1].states == []


def test_a_text_area_scrolls(browser):
    hands = Hands.on(browser, f"<textarea aria-label=Terms>{'Words. ' * 200}</textarea>")
    assert hands.do("scroll", "Terms", "bottom") is None
    assert hands.tab.eval("document.querySelector('textarea').scrollTop") > 100


def test_enter_tab_and_escape_have_their_default_actions(browser):
    body = """<form><input aria-label=One><input disabled>
        <input aria-label=Two onkeydown="return event.key !== 'Enter'">
        <button>Go</button></form><form><input aria-label=Alone></form><dialog><button>In</button></dialog>"""
    hands = Hands.on(browser, LOG + body)
    for name in ("Two", "Alone", "One"):
        assert hands.do("press", name, "Enter") is None
    assert logged(hands) == ["submit:undefined", "submit:Go"]
    for key, focused in (("Tab", "Two"), ("Tab", "Go"), ("Shift+Tab", "Two")):
        hands.do("press", "", key)
        assert hands.describe("").element.name == focused
    hands.tab.run("document.querySelector('dialog').showModal()")
    hands.do("press", "", "Escape")
    assert not hands.tab.eval("document.querySelector('dialog').open")
    assert hands.do("press", "One", "Frobnicate") == "failed"


def test_a_link_is_followed(browser):
    hands = Hands.on(browser, f"<a href={browser.sites.serve('Hello', path='/near')}>Near</a>")
    assert hands.do("click", "Near") is None
    assert until(lambda: "site.test/near" in browser.sites.requests, "the link's page")


def test_the_whole_product_works_a_framed_editor_and_a_shadow_button(browser):
    body = """<iframe srcdoc="<body contenteditable aria-label=Note>Old"></iframe><div><template shadowrootmode=open>
        <button onclick="fetch('/kept?' + frames[0].document.body.innerText)">Keep</button></template></div>"""

    def script():
        seen = yield use("read", what="controls")
        keep = seen.ref("button", "Keep")
        yield use("fill", ref=seen.ref("textbox", "Note"), text="Tides")
        yield use("click", ref=keep)
        yield use("done", answer="Kept.")

    with AgentModel(script) as model:
        connect(browser, model, local=True)
        browser.open_tab(browser.sites.serve(body))
        ended = Agent(browser).perform("Keep a note", mode="allow", choice="once")
    assert {step["status"] for step in ended.steps} == {"done"}, ended.steps
    assert "site.test/kept?Tides" in browser.sites.requests
