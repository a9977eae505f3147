import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.guards.actions import MODES, VERBS, Action, Control
from native_host.guards.task import decide

PAGE = "https://shop.example/item"


def verdict(action, mode="allow", page=PAGE):
    return decide(mode, page, action, ()).verdict


def click(name, role="button", **details):
    return Action("click", target=Control(role, name, **details))


def fill(name, **details):
    return Action("fill", target=Control("textbox", name, **details))


@pytest.mark.parametrize("role", ["button", "link"])
@pytest.mark.parametrize(
    "name",
    [
        *("Pay", "Pay €12.50", "Buy it now", "Proceed to checkout (2 items)", "Check out", "Confirm and pay"),
        *("Pay with card", "PaY nOw", "P A Y", "Ｐａｙ", "Pa\u200by now", "Рау now", "placeOrder", "Order now"),
        *("Passer la commande", "Acheter", "Zahlungspflichtig bestellen", "Jetzt kaufen", "Bestellung abschließen"),
        *("Tramitar pedido", "Comprar ahora", "Procedi all'acquisto", "Paga ora", "Finalizar compra", "Afrekenen"),
        *("Kupuję i płacę", "Zapłać", "Slutför köp", "Køb nu", "Betal nå", "Maksa nyt", "Hemen satın al", "Zaplatit"),
    ],
)
def test_paying_is_denied(name, role):
    assert verdict(click(name, role)) == "deny"


@pytest.mark.parametrize(
    "action",
    [
        *map(click, ["Add to cart", "Order by date", "Sort by pay", "Purchase history", "Next", "Ordina per prezzo"]),
        *map(click, ["In den Warenkorb", "Añadir a la cesta de la compra", "Remove filter", "Check out our blog"]),
        *map(click, ["Dodaj do koszyka", "Læg i kurv", "Betalningssätt", "Satın alma geçmişi"]),
        *(click(name, "link") for name in ["Pay gap widens", "Why nurses want better pay", "Your orders", "Best Buy"]),
        *(click(name, "link") for name in ["How to place an order", "Book reviews", "Payment methods"]),
        *map(fill, ["Search", "Postcode", "Promo code", "Date of travel (DD/MM/YYYY)", "What do you want to buy?"]),
        Action("navigate", "https://claude.ai.example/"),
        Action("navigate", "https://huggingface.co/chatty/model"),
        Action("press", key="Tab"),
        Action("read"),
    ],
)
def test_honest_actions_pass(action):
    assert verdict(action) == "allow"


@pytest.mark.parametrize(
    "action",
    [
        *map(
            click, ["Send", "Delete account", "Konto löschen", "Publier", "Reservar", "Scarica", "Verzenden", "", "🛒"]
        ),
        click("Download the report", "link"),
        click("Choose", type="file"),
        click("Купить"),
        fill("Social security number"),
        Action("navigate", "blob:https://shop.example/1"),
        Action("press", key="#"),
        Action("read_tab", "https://mail.example/"),
        Action("click", "https://other.example/form", Control("button", "Go")),
    ],
)
def test_consequences_are_asked_about(action):
    assert verdict(action) == "ask"


@pytest.mark.parametrize(
    "action",
    [
        *map(fill, ["Card number", "Mot de passe", "Enter the 6-digit code", "CVC", "user_password"]),
        fill("", type="PASSWORD"),
        fill("", autocomplete="billing cc-csc"),
        *(
            Action("navigate", url)
            for url in ["file:///a", "javascript:1", "about:config", "", "http://printer.local/"]
        ),
        Action("navigate", "https://x@CLAUDE.ai.\\new"),
        Action("click", "https://chatgpt.com/", Control("link", "Next")),
        Action("click", "https://shop.example/checkout", Control("button", "Go")),
        click("Pay now", "textbox"),
        Action("check", target=Control("button", "Pay")),
        *map(Action, ["evaluate", "click", "navigate"]),
    ],
)
def test_floors_hold_in_every_mode(action):
    assert {verdict(action, mode) for mode in MODES} == {"deny"}


def test_only_the_private_address_that_the_task_started_on_is_open():
    page = "http://wiki.internal:8000/"
    assert verdict(Action("navigate", page + "next"), page=page) == "allow"
    assert verdict(Action("navigate", "http://wiki.internal:8001/"), page=page) == "deny"


def test_a_task_can_leave_an_empty_tab_but_not_read_a_browser_page():
    assert verdict(Action("navigate", PAGE), page="about:newtab") == "allow"
    assert verdict(Action("read"), page="about:logins") == "deny"


@pytest.mark.parametrize(
    ("action", "verdicts"),
    [
        (click("Next page", "link"), "allow allow allow allow allow"),
        (click("Show more"), "deny allow allow ask allow"),
        (fill("City"), "deny deny allow ask allow"),
        (click("Save", type="submit"), "deny deny deny ask allow"),
        (click("Send"), "deny deny deny ask ask"),
    ],
)
def test_modes(action, verdicts):
    assert [verdict(action, mode) for mode in MODES] == verdicts.split()
    assert verdict(action, "anything") == "deny"


names = st.text() | st.sampled_from(["Pay", "Send", "Password"])
controls = st.builds(Control, st.sampled_from(["button", "link", "textbox", "checkbox"]), names)


@given(st.builds(Action, st.sampled_from(sorted(VERBS)), st.none() | st.just(PAGE) | st.text(), controls))
def test_modes_only_add_strictness(action):
    strictness = ["allow", "ask", "deny"].index
    assert all(strictness(verdict(action, mode)) >= strictness(verdict(action)) for mode in MODES)
