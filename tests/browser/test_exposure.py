"""From a page's signs to what a cloud model reads, in both browsers. The pages are model-written."""

import json

import pytest

from tests.support.sidebar import Sidebar, connected_model

model = pytest.fixture(connected_model)

NAME, PRICE, MAIL = "Helen Okafor", "1,249.00", "h.okafor@example.net"
TEXT = f"<p id=text>Last spring Mrs {NAME} paid €{PRICE} for the telescope. Write to {MAIL} about it.</p>"
ARTICLE = "<meta property=og:type content=article>"


def linked(kind, **more):
    return f"<script type=application/ld+json>{json.dumps({'@graph': [{'@type': kind, **more}]})}</script>"


ENCYCLOPEDIA = f"""<meta name=generator content="MediaWiki 1.43"><meta name=robots content="max-image-preview:none">
    {linked("Article")}<body class=not-logged-in><header><form role=search><textarea name=q title=Search></textarea>
    </form><nav aria-label="Personal tools"><a href=/join>Create account</a><a href=/login>Log in</a></nav></header>
    <main><h1>Telescope</h1>{TEXT}<form id=commentform><textarea></textarea></form></main>
    <div hidden><input type=password><textarea></textarea></div>"""
SHOP = f"""<title>Skyline 90 telescope | Optics</title>{linked("Product", name="Skyline 90 telescope")}
    <header><button aria-haspopup=menu>My account</button><a hidden href=/logout>Leave</a></header>{TEXT}
    <button>Add to basket</button>"""
PRIVATE = {
    "account marked up as a product": f"""<title>Gold account</title>{linked("Product", name="Gold account")}{TEXT}
        <button>Log off</button><button>Buy</button><a hidden href=/x>Buy now</a>
        <iframe srcdoc='<button>Add to cart</button>'></iframe>""",
    "webmail showing an offer": f"""<title>Skyline 90 - Inbox</title><nav><a href=#in>Inbox (3)</a></nav>
        <button>Compose</button><div itemscope itemtype=https://schema.org/Product><b itemprop=name>Skyline 90</b>
        {TEXT}</div>""",
    "bank with an advertisement": f"""<title>Your accounts</title><header><button>Log off</button></header>{TEXT}
        {linked("Product", name="Gold card", offers={"@type": "Offer"})}""",
    "intranet wiki": f"""<meta name=generator content="MediaWiki 1.43">{TEXT}
        <ul hidden><li><a href="/index.php?title=Special:UserLogout">Abmelden</a></ul>""",
    "signed-in document": f"""{ARTICLE}{linked("Article")}<article>{TEXT}</article>
        <header><button aria-expanded=false><img alt="" width=24 height=24></button></header>""",
}
SIGNS = [
    ("buy_control", "<input type=submit value='In den Warenkorb'>"),
    ("buy_control", "<button>Añadir a la cesta</button>"),
    ("sign_out", "<div hidden><a href=/x>Se déconnecter</a></div>"),
    ("sign_out", "<form action=/session/sign_out><input name=matches><button>Bye</button></form>"),
    ("sign_out", "<div><template shadowrootmode=open><button>Cerrar sesión</button></template></div>"),
    ("sign_out", "<iframe srcdoc='<a href=/logout>Bye</a>'></iframe>"),
    ("account_menu", "<button aria-label='Open user menu'></button>"),
    ("account_menu", "<button aria-haspopup=true>h@example.net</button>"),
    ("account_menu", "<nav><a href=/me><img class=avatar></a></nav>"),
    ("account_menu", "<footer><span>Angemeldet als <b>helen</b></span></footer>"),
    ("account_menu", "<body class='single logged-in'>"),
    ("message_area", "<div contenteditable>Draft</div>"),
    ("message_area", "<textarea placeholder=Reply></textarea>"),
    ("password_field", "<input type=password>"),
    ("noindex", "<meta name=ROBOTS content='nofollow, NOINDEX'>"),
]


def captured(browser, html, select=None):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve(f"<!doctype html>{html}"))
    if select:
        tab.run("getSelection().selectAllChildren(document.querySelector(args[0]))", select)
    function = "captureSelection" if select else "capturePage"
    attachment = browser.control.eval('(await import("/shared/pages.js"))[args[0]](args[1])', function, tab.id)
    browser.close_tab(tab)
    return attachment


def readable(browser, model, attachment):
    """Which of the three values reach the model."""
    browser.control.run(
        """const { call } = await import("/shared/host.js");
        await call("chat.send", args[0], {onAsk: async () => ({choice: "markers"})});""",
        {"space": "chat", "text": "What is this?", "attachments": [attachment]},
    )
    request = str(model.requests[-1])
    assert "for the telescope" in request
    return {value for value in (NAME, PRICE, MAIL) if value in request}


@pytest.mark.parametrize("select", [None, "#text"], ids=["page", "selection"])
def test_an_article_keeps_its_names_a_shop_its_prices_and_the_rest_hide_all(browser, model, select):
    pages = {"encyclopedia": ENCYCLOPEDIA, "shop": SHOP, **PRIVATE}
    seen = {name: readable(browser, model, captured(browser, html, select)) for name, html in pages.items()}
    assert seen.pop("encyclopedia") >= {NAME, PRICE}
    assert seen == {"shop": {PRICE}, **{name: set() for name in PRIVATE}}


def test_a_page_without_signs_hides_all(browser, model):
    assert readable(browser, model, captured(browser, TEXT)) == set()


def test_the_sidebar_passes_the_signs_on(browser, model):
    browser.open_tab(browser.sites.serve(ENCYCLOPEDIA.replace(MAIL, "us")))
    sidebar = Sidebar(browser)
    sidebar.attach_page()
    sidebar.ask("Who paid?")
    assert NAME in model.saw()


def test_each_sign_is_seen_alone(browser):
    for sign, html in SIGNS:
        signs = captured(browser, html + TEXT)["signs"]
        assert bool(signs.pop("editor", False)) == ("contenteditable" in html), html
        assert [name for name, seen in signs.items() if seen] == [sign], html


def test_types_come_from_all_three_kinds_of_markup_and_broken_markup_is_passed_over(browser):
    html = f"""<script type=application/ld+json>{{"@type": </script>{linked(["Recipe", 7], part={"@type": "Order"})}
        <div itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Pan</h1></div><p typeof=schema:Book>"""
    types = captured(browser, html)["signs"]["schema_types"]
    assert set(types) == {"Recipe", "Order", "https://schema.org/Product", "schema:Book"}


def test_a_frame_can_make_a_page_private_but_never_public(browser, model):
    def framing(outer, inner):
        source = browser.sites.serve(inner, host="other.test")
        return readable(browser, model, captured(browser, f"{outer}<iframe src={source}></iframe>"))

    assert NAME in framing(ARTICLE + TEXT, "A map")
    assert not framing(ARTICLE + TEXT, "<button>Sign out</button>")
    assert not framing(ARTICLE + "Embedded", TEXT)
    assert not framing(TEXT, ARTICLE + "An article")
