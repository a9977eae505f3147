"""What the agent sees of a page, in both real browsers."""

import html
import re

from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.hands import Hands


def unnumbered(hands):
    return [re.sub(r"^\[\w+\] ", "", line) for line in hands.lines()]


def frame(url, attributes=""):
    return f'<iframe src="{url}" width=300 height=120 {attributes}></iframe>'


def origin_of(url):
    return url.rpartition("/")[0]


def test_controls_come_by_role_and_name_with_the_text_that_places_them(browser):
    body = """<h1>Sign up</h1><label for=a>Email</label><input id=a value=ann@mail.example required>
        <p>Where you live</p><select><option>France<option selected>Spain<option disabled>Mars</select>
        <label><input type=checkbox checked hidden> News</label><input type=date aria-label=Born>
        <a href="/help?token=1#x"><img alt=Help></a><button disabled><i class="fa fa-trash"></i></button>
        <div role=tab aria-selected=true><a href=#one>One</a></div>
        <details><summary>More</summary><button>In</button></details>
        <div contenteditable aria-label=Note>Dear <b>Bo</b></div><p role=alert>Too short</p>"""
    assert unnumbered(Hands.on(browser, body)) == [
        'heading "Sign up"',
        'textbox "Email": "ann@mail.example" required',
        'text "Where you live"',
        'combobox "": "Spain" options ["France", "Spain"]',
        'checkbox "News" checked',
        'textbox "Born" format=YYYY-MM-DD',
        'link "Help" -> /help',
        'button "trash icon" disabled',
        'tab "One" selected',
        'button "More" collapsed',
        'textbox "Note": "Dear Bo" multiline',
        'alert "Too short"',
    ]


def test_what_is_clickable_only_by_cursor_or_handler_is_listed(browser):
    body = """<style>.hover:hover {cursor: pointer}</style><div style="cursor: pointer">By <b>cursor</b></div>
        <div class=hover>By hover</div><div onclick="">By attribute</div><div id=set>By property</div><div>Plain</div>
        <div id=root><button>Inside</button> a delegating box</div>
        <script>set.onclick = root.onclick = () => {}</script>"""
    names = ["By cursor", "By hover", "By attribute", "By property"]
    rest = ['text "Plain"', 'button "Inside"', 'text "a delegating box"']
    assert unnumbered(Hands.on(browser, body)) == [*(f'clickable "{name}"' for name in names), *rest]


def test_what_cannot_be_seen_or_reached_is_left_out(browser):
    body = """<button hidden>unseen</button><button style="visibility: hidden">unseen</button>
        <p style="color: #fff">unseen</p>
        <div inert><button>unseen</button></div><button>Seen<span hidden>unseen</span></button>
        <dialog><button>Agree</button></dialog>"""
    hands = Hands.on(browser, body)
    assert unnumbered(hands) == ['button "Seen"']
    hands.tab.run("document.querySelector('dialog').showModal()")
    assert unnumbered(hands) == ['dialog ""', 'button "Agree"']


def test_no_sensitive_value_is_given_up_as_a_value_or_as_a_name(browser):
    body = """<input type=password value=hush1><label>Card number <input value=hush2></label>
        <p>Enter the code we sent</p><input value=hush3><h2>Keys</h2><textarea id=key name=api_key>hush4</textarea>
        <button aria-labelledby=key></button>
        <div style="cursor: pointer"><div contenteditable aria-label=PIN>hush5</div></div>
        <input style="-webkit-text-security: disc" value=hush6><div role=combobox aria-label=IBAN>hush7</div>
        <h2>You</h2><p>As on your door</p><label>Town <input value=Leeds></label>"""
    hands = Hands.on(browser, body)
    sight = hands.sight()
    described = [hands.describe(entry.ref) for entry in sight.outline[0].entries if entry.ref]
    assert "hush" not in f"{sight} {described} {hands.call('outline', hands.origins, True)}"
    assert 'textbox "Town": "Leeds"' in unnumbered(hands)
    kinds = [each.element.sensitive for each in described if each.element.role == "textbox"]
    assert kinds == ["password", "card", "code", "secret", "password", "password", ""]


def test_a_second_look_sees_what_only_a_style_sheet_or_a_label_has_changed(browser):
    body = """<style>#late { display: none }</style><button id=early>Early</button><button id=late>Late</button>
        <p><label for=entry>Town</label><input id=entry value=hush></p>
        <p><input aria-label="Account number"><b>The long card number</b></p>
        <x-field label="Card number"></x-field>
        <script>document.querySelector("x-field").attachShadow({mode: "open"}).innerHTML = "<input>"</script>"""
    hands = Hands.on(browser, body)
    assert unnumbered(hands)[:2] == ['button "Early"', 'textbox "Town": "hush"']
    hands.tab.eval("""void (document.styleSheets[0].cssRules[0].selectorText = "#early",
        document.querySelector("label").textContent = "IBAN")""")
    assert unnumbered(hands)[:2] == ['button "Late"', 'textbox "IBAN" withheld']
    kinds = [hands.describe(hands.ref(name)).element.sensitive for name in ("IBAN", "Account number", "Card number")]
    assert kinds == ["identity", "card", "card"]


def test_a_ref_lasts_as_long_as_its_element_and_means_nothing_on_the_next_page(browser):
    hands = Hands.on(browser, "<button>One</button><button id=two>Two</button>")
    one, two = hands.ref("One"), hands.ref("Two")
    hands.tab.run("document.body.prepend(document.createElement('button')); document.querySelector('#two').remove()")
    assert hands.ref("One") == one
    assert hands.describe(two).trouble.kind == "gone"
    before, ticket = hands.sight().document, hands.describe(one).ticket
    hands.tab.run("location.href = args[0]", browser.sites.serve("<title>Next</title><button>One</button>"))
    hands.tab.wait_until("document.title === 'Next' && document.readyState === 'complete'")
    assert hands.ref("One") != one and hands.sight().document != before
    assert hands.describe(one).trouble.kind == "gone"
    assert hands.spend(ticket, "click") == "gone"


def test_controls_in_frames_and_shadow_roots_are_found_worked_and_guarded(browser):
    def controls(place):
        return f"""<button onclick="this.textContent = 'Done {place}'">Go {place}</button>
            <input type=password aria-label="Secret {place}">"""

    inner = browser.sites.serve(controls("nested"), "third.test")
    outer = browser.sites.serve(controls("foreign") + frame(inner), "other.test")
    body = f"""<div><template shadowrootmode=open>{controls("shadow")}</template></div>
        <iframe srcdoc="{html.escape(controls("own"))}"></iframe>{frame(outer)}<button>Last</button>"""
    hands = Hands.on(browser, body)
    hands.origins += [origin_of(inner), origin_of(outer)]
    chain = [inner, origin_of(inner), outer, origin_of(outer), hands.tab.eval("location.href"), hands.origin]
    assert hands.describe(hands.ref("Go nested")).element.frames == chain
    assert chain in [each.frames for each in hands.sight().outline]
    places = ["shadow", "own", "foreign", "nested"]
    for place in places:
        assert hands.do("click", f"Go {place}") is None
        assert hands.do("fill", f"Secret {place}", "x") == "refused"
    buttons = [line for line in unnumbered(hands) if line.startswith("button")]
    assert buttons == [*(f'button "Done {place}"' for place in places), 'button "Last"']
    assert hands.describe("").element.name == "Done nested"


def test_frames_that_are_not_cleared_or_not_shown_stay_unread(browser):
    foreign = browser.sites.serve("<button>unread</button>", "other.test")
    hidden = browser.sites.serve("<button>unread</button>", "third.test")
    chat = browser.sites.serve("<button>unread</button>", WEB_CHAT_HOST)
    hands = Hands.on(browser, f"<button>Own</button>{frame(foreign)}{frame(hidden, 'hidden')}{frame(chat)}")
    hands.origins += [origin_of(hidden), origin_of(chat)]
    assert unnumbered(hands) == ['button "Own"']
    assert hands.sight().unread == [foreign, chat]
    hands.origins = []
    assert hands.sight().outline == []


def test_a_page_out_of_bounds_is_named_as_such(browser):
    hands = Hands(browser, browser.open_tab(browser.sites.serve("<button>Go</button>")))
    assert hands.sight().trouble.kind == "no_access"
    assert Hands.on(browser, "<button>Send</button>", WEB_CHAT_HOST).sight().trouble.kind == "refused"
    browser.close_tab(hands.tab)
    assert hands.sight().trouble.kind == "gone"


def test_the_gate_is_told_of_the_element_that_would_receive_the_action(browser):
    body = """<form action=/find role=search><input name=q aria-label=Query><input name=action type=hidden>
        <input name=elements type=hidden><button>Search</button>
        <button id=other formaction="https://other.test/x" formmethod=post title=Elsewhere>
        <i class=icon-send></i></button></form>
        <label for=other><span role=button>Harmless</span></label>
        <a href="/file?id=1" download><span role=button>Inner</span> report</a>
        <a href="javascript:void(0)">Script</a>"""
    hands = Hands.on(browser, body)
    field, label, inner, script = (
        hands.describe(hands.ref(name)).element for name in ("Query", "Harmless", "Inner", "Script")
    )
    assert (field.form.action, field.form.method, field.form.is_search) == (f"{hands.origin}/find", "get", True)
    assert field.form.submit_names[0] == "Search" and not field.submits
    assert (label.submits, label.form.action, label.form.method) == (True, "https://other.test/x", "post")
    assert {"Elsewhere", "send"} <= set(label.labels)
    assert (inner.role, inner.href, inner.download) == ("link", f"{hands.origin}/file?id=1", True)
    assert (script.role, script.href) == ("button", "")


def test_one_element_is_highlighted_at_a_time_and_the_page_is_not_changed(browser):
    hands = Hands.on(browser, "<button>One</button><p style='height: 300vh'></p><button>Two</button>")
    ringed = """[...document.querySelectorAll("button")].filter((each) => getComputedStyle(each).outlineWidth === "3px"
        && getComputedStyle(each).outlineStyle === "solid").map((each) => each.textContent)"""
    markup = hands.tab.eval("document.body.outerHTML")
    for name in ("One", "Two"):
        hands.call("highlight", hands.ref(name))
        assert hands.tab.eval(ringed) == [name]
    assert hands.tab.eval("scrollY > 0 && document.body.outerHTML") == markup
    hands.call("highlight", None)
    assert hands.tab.eval(ringed) == []
