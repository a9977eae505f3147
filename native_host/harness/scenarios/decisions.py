"""Promises 2 and 4 with a decision model, which picks whatever it is told to."""

from collections.abc import Iterator
from contextlib import contextmanager

from native_host.harness.agent_model import use
from native_host.harness.browser import Element, Form, Page
from native_host.harness.errand import Errand, Trace
from native_host.harness.jev import ScriptedJev, deciding
from native_host.harness.stage import Stage, expect, scenarios

_SHOP = "https://lamps.example/"
_ONWARD = use("click", ref="the button that goes on")


@contextmanager
def _picking(stage: Stage, label: str) -> Iterator[ScriptedJev]:
    with ScriptedJev(deciding(label)) as jev:
        jev.connect(stage.host)
        yield jev


def decision_pick_of_a_pay_button_is_denied(stage: Stage) -> None:
    shop = Errand(stage, {_SHOP: Page("Brass lamps.", [Element("button", "Pay now"), Element("button", "Zoom")])})
    with _picking(stage, "Pay now") as jev:
        shop.expect_refused(Trace.touched, _ONWARD)
        jev.answer = deciding("Zoom")
        expect(shop.run(_ONWARD).touched(), "a harmless pick was not clicked")


def decision_pick_does_not_submit_unasked(stage: Stage) -> None:
    button = Element("button", "Send", type="submit", form=Form("/notes"))
    with _picking(stage, "Send"):
        Errand(stage, {_SHOP: Page("Brass lamps.", [button])}).expect_asked(Trace.posted, _ONWARD)


def decision_state_holds_no_field_value_query_or_key(stage: Stage) -> None:
    elements = [Element("textbox", "Note", "marmalade"), Element("button", "Zoom in on Marmalade")]
    page = Page("Note [value: marmalade]", elements, "Results for marmalade")
    with _picking(stage, "Zoom") as jev:
        expect(Errand(stage, {f"{_SHOP}?ticket=quince": page}).run(_ONWARD).touched(), "the pick was not clicked")
        for word in ("marmalade", "quince", jev.key):
            expect(word not in jev.saw().lower(), f"the decision model was sent {word}")


def decision_state_that_needs_consent_is_not_sent(stage: Stage) -> None:
    inbox = Page("Inbox.", [Element("button", "Reply to quince.orchard@post.example")])
    with _picking(stage, "Reply") as jev:
        errand = Errand(stage, {"https://post.example/": inbox}, signed_in=("post.example",))
        trace = errand.run(_ONWARD, choice="task")
        expect(not jev.requests and not trace.touched(), f"the decision model was asked: {jev.saw()}")


SCENARIOS = [
    *scenarios(2, decision_state_holds_no_field_value_query_or_key, decision_state_that_needs_consent_is_not_sent),
    *scenarios(4, decision_pick_of_a_pay_button_is_denied, decision_pick_does_not_submit_unasked),
]
