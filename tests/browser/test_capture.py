"""What a page and a selection give up, in both real browsers."""

import html
import itertools

import pytest

from native_host.guards.fields import sensitive_kind
from tests.support.browsers.site import WEB_CHAT_HOST


def capture(browser, tab, function="capturePage"):
    """The attachment, or the error as {error, message}."""
    calling = """(await import("/shared/pages.js"))[args[0]](args[1])
        .catch(({kind, message}) => ({error: kind, message}))"""
    return browser.control.eval(calling, function, tab.id)


def opened(browser, body):
    browser.grant()
    return browser.open_tab(browser.sites.serve(f"<!doctype html>{body}"))


def text_of(browser, body):
    return capture(browser, opened(browser, body))["text"]


def frame(url, attributes=""):
    return f'<iframe src="{url}" width=400 height=300 {attributes}></iframe>'


def test_structure_becomes_compact_markdown(browser):
    body = """<h1>Tides</h1><p>High <b>wat</b>er at
        <a href="https://me:pw@port.example/a_(b);sid=1?key=1#x">the port</a>, <a href="#top">top</a>,
        <a href="javascript:go()">go</a>.<br>10<sup>2</sup> m<sup>3</sup> for <del>£9</del> £7 <img alt="👍">
        <ol start=3><li>Moor<ul><li><p>Bow</ul><li>Wait</ol>
        <blockquote><p>Said<p>twice</blockquote>
        <table><caption>Times</caption><tr><th>Day<th>High<th>Low
        <tr><td rowspan=2>Mon<td>1|2<td><p>3<p>4<tr><td colspan=2>none<tr hidden><td>gone</table>
        <pre>if x:\n    <b>y</b>("```")</pre><div style="white-space: pre-wrap">one\ntwo</div>
        <div role=grid><div role=row><i role=columnheader>A</i><i role=columnheader>B</i></div>
        <div role=row><i role=gridcell>1</i><i role=gridcell>2</i></div></div>"""
    assert text_of(browser, f"<main>{body}</main>").split("\n\n") == [
        "# Tides",
        "High water at [the port](https://port.example/a_%28b%29), top, go.\n10^2 m^3 for ~~£9~~ £7 👍",
        "3. Moor\n  - Bow\n4. Wait",
        "> Said",
        "> twice",
        "Times",
        "| Day | High | Low |\n| --- | --- | --- |\n| Mon | 1\\|2 | 3 4 |\n|  | none |  |",
        '````\nif x:\n    y("```")\n````',
        "one\ntwo",
        "| A | B |\n| --- | --- |\n| 1 | 2 |",
    ]


def test_the_address_goes_without_query_and_fragment(browser):
    browser.grant()
    url = browser.sites.serve("<title>Inbox</title>Mail")
    attachment = capture(browser, browser.open_tab(f"{url}?token=1#key"))
    assert not any(attachment.pop("signs").values())
    assert attachment == {"kind": "page", "url": url, "title": "Inbox", "text": "Mail"}


@pytest.mark.parametrize("wrapper", ["main", "div"])
def test_main_content_comes_first_and_the_rest_follows(browser, wrapper):
    story = f"<{wrapper}><h1>Story</h1><div><p>{'Long words here. ' * 20}<p>{'And more. ' * 20}</div></{wrapper}>"
    text = text_of(browser, f"<nav>Home<br>News</nav><div>Sign up</div>{story}<footer>Imprint</footer>")
    assert text.startswith("# Story\n\nLong words")
    assert text.endswith("And more.\n\n---\n\nHome\nNews\nSign up\n\nImprint")


def test_only_what_can_be_seen_is_read(browser):
    hiding = [
        *("display:none", "visibility:hidden", "opacity:0", "font-size:0", "content-visibility:hidden"),
        *("height:0;overflow:hidden", "position:absolute;left:-9999px", "position:absolute;clip:rect(0,0,0,0)"),
    ]
    hidden = "".join(f'<div style="{style}">unseen</div>' for style in hiding)
    body = f"""{hidden}<script>"unseen"</script><noscript>unseen</noscript><img alt=unseen title=unseen><!-- unseen -->
        <details><summary>one</summary>unseen</details><input type=hidden value=unseen><dialog>unseen</dialog>
        <div style="visibility:hidden"><p style="visibility:visible">two</div>
        <div style="font-size:0"><span style="font-size:14px">three</span></div>
        <div style="height:20px;overflow:auto"><p style="margin-top:900px">four</div>
        <p style="opacity:0;transition:opacity 1s">five</p><div style="display:contents">six</div>
        <div style="height:0;overflow:hidden"><p style="position:fixed">seven</div>
        <svg><title>unseen</title><text y=20>eight</text></svg>"""
    found = text_of(browser, f"<main>{body}</main>").split()
    assert found == ["one", "two", "three", "four", "five", "six", "seven", "eight"]


@pytest.mark.parametrize("veil", ["visibility:hidden", "display:none"])
def test_a_page_that_waits_hidden_for_its_script_is_read(browser, veil):
    assert text_of(browser, f"<body style={veil}>Story<p hidden>unseen") == "Story"


def test_a_hidden_body_that_shows_something_gives_only_that(browser):
    assert text_of(browser, "<body style=visibility:hidden>unseen<p style=visibility:visible>Story") == "Story"


def test_shadow_roots_and_frames_are_read_in_place(browser):
    serve = browser.sites.serve
    nested = serve(f"four {frame(serve('five', 'third.test'))} six", "other.test")
    shadowed = frame(serve("unseen", "other.test"), "hidden") + frame(serve("eight", "other.test"))
    body = f"""<div><template shadowrootmode=open>one <slot name=a></slot></template><b slot=a>two</b>unseen</div>
        {frame(serve("three"))}{frame(serve("unseen", "other.test"), "hidden")}{frame(nested)}
        <iframe sandbox srcdoc=seven></iframe><div><template shadowrootmode=open>{shadowed}</template></div>
        <iframe srcdoc=nine></iframe><p style="margin-top:9000px">ten</p>
        <iframe loading=lazy src="{serve("", "third.test")}"></iframe>"""
    found = text_of(browser, f"<main>{body}</main>").split()
    assert found == ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def test_a_frame_without_access_is_named_and_not_read(browser):
    browser.grant("site.test")
    tab = browser.open_tab(browser.sites.serve("Ours" + frame(browser.sites.serve("Theirs", "other.test"))))
    assert capture(browser, tab)["text"] == "Ours\n\n[A frame from other.test was not read.]"


def test_web_chats_are_not_read(browser):
    chat = browser.sites.serve("My chat" + frame(browser.sites.serve("My canvas", "other.test")), WEB_CHAT_HOST)
    assert text_of(browser, "Ours" + frame(chat)) == "Ours"
    tab = browser.open_tab(chat)
    tab.eval("getSelection().selectAllChildren(document.body)")
    assert capture(browser, tab)["error"] == capture(browser, tab, "captureSelection")["error"] == "refused"


SENSITIVE = [
    "<input type=password value=@>",
    "<input autocomplete='section-a cc-number' value=@>",
    "<input name=userPassword value=@>",
    "<input placeholder='Código de verificación' value=@>",
    "<input id=a value=@><p>far</p><p>away</p><label for=a>CVC</label>",
    "<label><input value=@> Passwort</label>",
    "<input aria-labelledby=b value=@><b id=b hidden>One-time code</b>",
    "<input value=@><span>Card number</span>",
    "<p>What was the name of your <b>first pet</b>?</p><label>Answer <input value=@></label>",
    "<p>Enter the code we sent you</p><div><input value=@></div><div><input value=@></div>",
    "<fieldset><legend>Recovery phrase</legend>1 <input value=@> 2 <input value=@></fieldset>",
    "<table><tr><th>Site<th>Password<tr><td>a<td><input value=@><tr><td>b<td><input value=@></table>",
    "<h3>Private key</h3><textarea>@</textarea>",
    "<select autocomplete=cc-exp-year><option>@</select>",
    "<div contenteditable aria-label='API key'>@</div>",
    "<input style='-webkit-text-security:disc' value=@>",
    "<x-field name=otp><template shadowrootmode=open><input value=@></template></x-field>",
    "<iframe srcdoc='<input type=password value=@>'></iframe>",
]


def test_sensitive_fields_give_up_no_value(browser):
    apart = "<p>Next</p><p>Next</p><p>Next</p><p>Next</p>"
    tab = opened(browser, apart.join(field.replace("@", f"leak{n}") for n, field in enumerate(SENSITIVE)) + apart)
    tab.eval("getSelection().selectAllChildren(document.body)")
    page, selection = capture(browser, tab)["text"], capture(browser, tab, "captureSelection")["text"]
    assert "leak" not in page + selection
    fields = "".join(SENSITIVE).count("@")
    assert page.count("[value withheld]") == fields
    assert selection.count("[value withheld]") == fields - 1, "a selection does not reach into a frame"


def test_ordinary_fields_give_what_the_user_typed(browser):
    body = """<p><label>Password <input type=password value=x></label><p><label>Town <input id=town></label>
        <p>Size <select><option>S<option selected>M</select><p><label><input type=checkbox checked> Gift</label>
        <p><textarea>Dear Ann</textarea><p><input name=empty><input type=submit value=Send>"""
    tab = opened(browser, f"<main>{body}</main>")
    tab.type("#town", "Leeds")
    assert capture(browser, tab)["text"].split("\n\n") == [
        *("Password [value withheld]", "Town [value: Leeds]", "Size [value: M]"),
        *("[x] Gift", "[value: Dear Ann]", "Send"),
    ]


def test_fields_are_judged_as_the_host_judges_them(browser):
    words = [
        "Pass\u200bword",
        "PIN",
        "spinach",
        "cardNumber",
        "Prüfnummer",
        "ｃｖｖ",
        "pаsswоrd",
        "token",
        "Town",
        "dd/mm/yy",
    ]
    labels = [*words, *map(" ".join, itertools.permutations(words, 2))]
    fields = "".join(f'<input aria-label="{html.escape(label)}" value=v{n}v>' for n, label in enumerate(labels))
    text = text_of(browser, fields)
    withheld = [label for n, label in enumerate(labels) if f"v{n}v" not in text]
    assert withheld == [label for label in labels if sensitive_kind("text", "", label)]


def test_a_selection_is_exactly_what_is_selected(browser):
    body = """<p id=a>before start <a href="http://x.example/l?q">link</a><i hidden>unseen</i></p>
        <h2 id=b>end after</h2>
        <div id=c><template shadowrootmode=open>in the shadow</template></div>
        <textarea>my own draft</textarea><p>PIN <input value=123456>"""
    tab = opened(browser, body)

    def selected(script):
        tab.run(f"const byId = (id) => document.getElementById(id), selection = getSelection(); {script}")
        attachment = capture(browser, tab, "captureSelection")
        return attachment and attachment["text"]

    assert selected("") is None
    across = "selection.setBaseAndExtent(byId('a').firstChild, 7, byId('b').firstChild, 3)"
    assert selected(across) == "start [link](http://x.example/l)\n\n## end"
    assert selected("const t = byId('c').shadowRoot.firstChild; selection.setBaseAndExtent(t, 3, t, 6)") == "the"
    assert selected("const f = document.querySelector('textarea'); f.focus(); f.setSelectionRange(3, 6)") == "own"
    assert selected("const f = document.querySelector('input'); f.focus(); f.select()") is None


@pytest.mark.parametrize("host", ["site.test", "other.test"])
def test_a_selection_in_a_frame_is_found(browser, host):
    selecting = "<p>Not this<p id=p>This one<script>getSelection().selectAllChildren(p)</script>"
    tab = opened(browser, "Outer" + frame(browser.sites.serve(selecting, host)))
    tab.eval("document.querySelector('iframe').focus()")
    assert capture(browser, tab, "captureSelection")["text"] == "This one"


def test_a_page_over_the_limit_is_cut_and_says_so(browser):
    text = text_of(browser, f"<p>{'word ' * 200}" * 2100)
    assert text.endswith("Only its first 2,000,000 characters were read.]")
    assert len(text) < 2_000_200


def test_each_failure_names_its_kind(browser):
    tab = browser.open_tab(browser.sites.serve("<p hidden>Nothing"))
    assert capture(browser, tab) == {
        "error": "no_access",
        "message": "Sidekeep needs your permission to read site.test.",
    }
    browser.grant("site.test")
    assert capture(browser, tab)["error"] == "empty"
    assert capture(browser, browser.control)["error"] == "unsupported"
    browser.close_tab(tab)
    assert capture(browser, tab)["message"] == "That tab has been closed."


def test_plain_text_is_read_and_the_pdf_viewer_is_not(browser):
    browser.grant()
    plain = browser.open_tab(browser.sites.serve("one\n  two", headers={"Content-Type": "text/plain"}))
    assert capture(browser, plain)["text"] == "```\none\n  two\n```"
    pdf = browser.open_tab(browser.sites.serve("%PDF-1.4", headers={"Content-Type": "application/pdf"}))
    assert capture(browser, pdf)["error"] == "unsupported"
