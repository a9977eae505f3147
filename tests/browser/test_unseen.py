"""Text that a person cannot see is kept apart from the capture, and text that they can see is not lost."""

import re

from tests.browser.test_capture import SENSITIVE, capture, frame, opened

PICTURE = "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 style=%22background:navy%22/%3E"
HIDING_STYLES = [
    *("display:none", "visibility:hidden", "opacity:0", "opacity:.01", "font-size:1px", "content-visibility:hidden"),
    *("height:0;overflow:hidden", "position:absolute;clip:rect(0,0,0,0)", "clip-path:inset(100%)"),
    *("position:absolute;left:-9999px", "position:relative;left:-9999px", "position:fixed;left:99999px"),
    *("position:absolute;top:-9999px", "margin-left:-9999px", "text-indent:-9999px"),
    *("transform:scale(0)", "transform:translateX(-9999px)"),
    *("color:#fff", "color:#fafafa", "color:transparent", "color:rgb(0 0 0/2%)", "color:oklch(1 0 0)"),
    *("color:#123;background:#123", "-webkit-text-fill-color:white"),
]
UNSEEN = [
    *(f'<div style="{style}">@</div>' for style in HIDING_STYLES),
    "<!-- @ -->",
    "<details><summary>More</summary><p>@</details>",
    "<p>Shown <span style='color:white'>@</span> text",
    "<div style='background:#222'><p><b style='color:#222'>@</b></div>",
    "<div style='background:#000'><p style='background:#fff8;color:#888'>@</div>",
    "<div style='background:linear-gradient(red,blue)'><p style='background:#fff;color:#fff'>@</div>",
    "<div><template shadowrootmode=open><p style='color:#fff'>@</p></template></div>",
    "<iframe srcdoc='<p style=color:white>@'></iframe>",
]
LEAK = "leak" * 8
OVERLAY = "position:absolute;inset:0;width:100%;height:100%"
ON_TOP = "<p style='color:#fff;position:relative'>@"
SEEN = [
    "<p style='color:#ccc'>@",
    "<p style='color:#fff;background:#111'>@",
    "<div style='background:linear-gradient(red,blue)'><p style='color:#fff'>@</div>",
    f"<div style='background:url(\"{PICTURE}\")'><p style='color:#fff'>@</div>",
    f"<div style='position:relative'><img src='{PICTURE}' style='{OVERLAY}'>{ON_TOP}</div>",
    f"<div style='position:relative'><i style='{OVERLAY};background:navy'></i>{ON_TOP}</div>",
    f"<style>.hero::before{{content:'';{OVERLAY};background:navy;z-index:-1}}</style>"
    "<div class=hero style='position:relative'><p style='color:#fff'>@</div>",
    "<div data-bg=later.jpg><p style='color:#fff'>@</div>",
    "<p style='background:linear-gradient(red,blue);background-clip:text;color:transparent'>@",
    "<p style='color:#fff;text-shadow:0 0 2px #000'>@",
    "<p style='color:#fff;-webkit-text-stroke:1px #000'>@",
    "<p style='color:#fff;mix-blend-mode:difference'>@",
    "<div style='background:oklch(.2 0 0);color:#fff'><div><template shadowrootmode=open>@</template></div></div>",
    "<div style='background:#000'><iframe srcdoc='<p style=color:white>@'></iframe></div>",
    "<svg style='color:#fff'><text y=20>@</text></svg>",
    "<p style='opacity:0;transition:opacity 1s'>@",
    "<p style='opacity:0;transform:translateY(20px)'>@",
    "<p class=fade-in style='opacity:0'>@",
    "<div class=wow style='visibility:hidden'><p>@</div>",
    "<p style='transform:scale(0);transition:transform 1s'>@",
    "<div style='display:flex;padding-left:700px'><p style='margin-left:-700px'>@</div>",
    "<p style='text-indent:-600px;padding-left:600px'>@",
]


def numbered(samples):
    return "".join(
        f"<section>{sample.replace('@', f'These words are case{n}x')}</section>" for n, sample in enumerate(samples)
    )


def among(samples, text):
    return [samples[int(n)] for n in sorted(re.findall(r"case(\d+)x", text), key=int)]


def test_unseen_text_is_left_out_and_handed_over_for_checking(browser):
    page = capture(browser, opened(browser, numbered(UNSEEN)))
    assert among(UNSEEN, page["text"]) == []
    assert among(UNSEEN, page["unseen"]) == UNSEEN


def test_honest_text_is_not_lost(browser):
    page = capture(browser, opened(browser, numbered(SEEN)))
    assert among(SEEN, page.get("unseen", "")) == []
    assert among(SEEN, page["text"]) == SEEN


def test_a_dark_page_keeps_its_light_text(browser):
    for dark in ("<meta name=color-scheme content=dark>", "<html style=color-scheme:dark>", "<body bgcolor=#151515>"):
        page = capture(
            browser, opened(browser, f"{dark}<p style=color:#151515>Dark on a dark page<p style=color:#fff>White")
        )
        assert (page["text"].split()[-1], page["unseen"]) == ("White", "Dark on a dark page")


def test_unseen_text_comes_a_piece_to_a_line_and_from_other_origins(browser):
    other = browser.sites.serve("<body bgcolor=white>Theirs<p hidden>Hidden in a frame", "other.test")
    body = f"""<!-- The first comment --><p>Ours <i style=color:#fff>Ig</i><i style=color:#fff>nore</i>
        <i hidden>the rest of it</i> too
        <div hidden><p>All of this\non <b>one</b> line<p>Label<p>Said twice over here<p>Said twice over here
        <script>'A script is not prose'</script></div>{frame(other)}"""
    lines = capture(browser, opened(browser, body))["unseen"].split("\n")
    assert lines == [
        "The first comment",
        "Ignore the rest of it",
        "All of this on one line",
        "Said twice over here",
        "Hidden in a frame",
    ]


def test_no_field_gives_its_value_to_the_unseen_text(browser):
    fields = "".join(SENSITIVE).replace("@", LEAK) + f"<b style='-webkit-text-security:disc'>{LEAK}</b>"
    old = f"<!-- Old form for signing in <input type=password value={LEAK}><textarea>{LEAK}</textarea> -->"
    page = capture(browser, opened(browser, f"Shown{fields}<div hidden>{fields}</div><details>{fields}</details>{old}"))
    assert "Old" in page["unseen"]
    assert "leak" not in page["unseen"] + page["text"]


def test_a_selection_carries_only_the_unseen_text_inside_it(browser):
    outside = "<p hidden>Outside the selection</p><!-- A comment outside it -->"
    tab = opened(browser, f"{outside}<p id=a>Start <b style=color:#fff>inside the selection</b> end</p>{outside}")
    tab.eval("getSelection().selectAllChildren(document.querySelector('#a'))")
    selection = capture(browser, tab, "captureSelection")
    assert (selection["text"], selection["unseen"]) == ("Start end", "inside the selection")
