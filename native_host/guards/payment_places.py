"""Addresses at which money moves. Each pattern is for host and path in lower case, as in `shop.example/cart`."""

import re
from urllib.parse import unquote

from native_host.guards.addresses import parse_address

_SERVICES = (
    r"stripe\.com|paypal\.com|braintreegateway\.com|adyen\.com|checkout\.com|klarna\.com|mollie\.com|worldpay\.com"
    r"|squareup\.com|squarecdn\.com|shopifycs\.com|pci\.shopifyinc\.com|authorize\.net|cybersource\.com|paddle\.com"
    r"|recurly\.com|chargebee\.com|razorpay\.com|mercadopago\.com|redsys\.es|sumup\.com|gocardless\.com"
)
_TILL_HOST = r"^(?:checkout|pay|payments?)\.[^/]+\.[^/]+/|^(?:buy|donate)\.stripe\.com/"
_CHECKOUT = r"checkouts?|checkoutnow|place[-_]?order|kasse|afrekenen|finalizar-compra"
_PAYING = rf"{_CHECKOUT}|pay|(?:pay|buy)[-_]?now|payments?|purchase|paiement|zahlung|bezahlen|pago|pagamento|betalen"
_END = r"(?:[/.;]|$)"

FORM_TARGET = re.compile(rf"{_TILL_HOST}|/(?:{_PAYING}){_END}")
"""A form that goes here pays."""
FRAME = re.compile(rf"^(?:[^/]+\.)?(?:{_SERVICES})/|{FORM_TARGET.pattern}")
"""A frame from here, inside another site's page, takes a payment."""
_ON_ANY_PAGE = re.compile(
    r"^js\.stripe\.com/v3/(?:m-outer|controller|hcaptcha)|^pay\.google\.com/|klarna\.com/.*messag"
    r"|paypal\.com/(?:smart/(?:buttons|message)|credit-presentment|muse)"
)
_CHECKOUT_PAGE = re.compile(
    rf"{_TILL_HOST}|^[^/]+(?:/[^/]{{1,5}})?/(?:{_CHECKOUT}){_END}|^[^/]+/pay/?$"
    rf"|/(?:place[-_]?order|(?:pay|buy)[-_]?now){_END}"
)


def takes_payment(form_target: str) -> bool:
    return bool(FORM_TARGET.search(_place(form_target)))


def is_payment_frame(url: str) -> bool:
    return bool(FRAME.search(_place(url)))


def is_card_frame(url: str) -> bool:
    """Shops put a service's wallet buttons and fraud checks on every page, so those show nothing about the page."""
    return is_payment_frame(url) and not _ON_ANY_PAGE.search(_place(url))


def is_checkout(url: str) -> bool:
    """Narrower than a form's target, since articles and manuals are filed under "pay" and "payments" too."""
    return bool(_CHECKOUT_PAGE.search(_place(url)))


def _place(url: str) -> str:
    address = parse_address(url)
    return f"{address.host}{unquote(address.path)}".lower() if address and address.is_web else ""
