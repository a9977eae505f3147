"""Decides how much of an attachment stays readable. A page controls its signs, so this governs redaction only."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from native_host.guards.addresses import Address, parse_address
from native_host.guards.provenance import Exposure
from native_host.language import say

SiteExposure = Literal["private", "shop", "public"]

_PUBLISHED = {
    "article", "newsarticle", "reportagenewsarticle", "analysisnewsarticle", "opinionnewsarticle", "blogposting",
    "liveblogposting", "scholarlyarticle", "techarticle", "apireference", "recipe", "howto", "faqpage", "qapage",
    "book", "movie", "video.movie", "definedterm",
}  # fmt: skip
_PRODUCTS = {"product", "productgroup", "product.item", "product.group", "og:product", "offer", "aggregateoffer"}
_PERSONAL = {"emailmessage", "message", "conversation", "order", "invoice", "checkoutpage", "parceldelivery"}


class Signs(Struct, forbid_unknown_fields=True):
    """Plain facts about a page, as the capture observes them. Leave out what it cannot tell.

    A frame can only make a page private: its types, meta elements and buying controls do not count.
    """

    schema_types: list[str] = []
    """Each schema.org type in JSON-LD, microdata or RDFa, as a name or an address. A product or an offer counts
    only if the page's title or first heading names it."""
    og_type: str = ""
    """The content of the `og:type` meta element."""
    generator: str = ""
    """The content of the `generator` meta element."""
    buy_control: bool = False
    """It shows a control that adds to a cart or buys now. Without one, a signed-in page is no shop."""
    sign_out: bool = False
    """It has a link, button or form that signs out, even in a closed menu."""
    account_menu: bool = False
    """It has a menu or picture for a signed-in user's account. A link to sign in is not one."""
    message_area: bool = False
    """It has an editable area for a message or a document, or a control such as Compose or Inbox. A search box or a
    public comment form is not one."""
    password_field: bool = False
    """It shows a password field."""
    noindex: bool = False
    """It asks search engines not to list it."""
    editor: bool = False
    """It has a rich-text editor of any kind. This decides no exposure, and keeps its text from a decision model."""


class Decided(NamedTuple):
    exposure: Exposure
    why: str


def site_of(url: str) -> str:
    """The name under which a choice for this address is kept; empty if it has none."""
    address = parse_address(url)
    return address.host.removeprefix("www.") if address and address.is_web else ""


def chosen_for(url: str, choices: Mapping[str, SiteExposure]) -> SiteExposure | None:
    """Only `private` reaches subdomains: a public site may have its webmail on one."""
    site = site_of(url) if choices else ""
    if site in choices:
        return choices[site]
    under = any(exposure == "private" and site.endswith(f".{name}") for name, exposure in choices.items())
    return "private" if under else None


def decide_exposure(
    url: str, stated: Exposure | None, signs: Signs | None, choices: Mapping[str, SiteExposure]
) -> Decided:
    chosen = chosen_for(url, choices)
    if chosen and (chosen == "private" or stated is None):
        return Decided(chosen, say("You chose this for the site."))
    if stated:
        return Decided(stated, say("It was attached with this exposure."))
    return _by_signs(parse_address(url), signs or Signs())


def _by_signs(address: Address | None, signs: Signs) -> Decided:
    if address is None or not address.is_web:
        return Decided("private", say("It does not come from a web page."))
    if address.is_private:
        return Decided("private", say("Its address is on a private network."))
    types = {name.strip().rpartition("/")[2].removeprefix("schema:").lower() for name in signs.schema_types}
    types.add(signs.og_type.strip().lower())
    if types & _PERSONAL or any(name.endswith("reservation") for name in types):
        return Decided("private", say("It holds a message, an order or a booking."))
    if signs.message_area:
        return Decided("private", say("It has an area for writing messages."))
    if signs.noindex:
        return Decided("private", say("It asks search engines not to list it."))
    personal = signs.sign_out or signs.account_menu or signs.password_field
    # A bank marks up the account that it shows as a product too.
    if types & _PRODUCTS and (signs.buy_control or not personal):
        return (
            Decided("shop", say("It is a shop that may know you."))
            if personal
            else Decided("public", say("It is a product."))
        )
    if personal:
        return Decided(
            "private", say("It asks for a password.") if signs.password_field else say("You seem to be signed in.")
        )
    if types & _PUBLISHED:
        return Decided("public", say("It is a published article."))
    if signs.generator.lower().startswith(("mediawiki", "docutils", "sphinx", "mkdocs", "docusaurus")):
        return Decided("public", say("It is a wiki or a manual, and you do not seem to be signed in."))
    return Decided("private", say("Nothing shows that it is published."))
