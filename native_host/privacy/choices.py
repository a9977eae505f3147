"""The user's standing choices about what is hidden, sealed in the vault."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Struct

from native_host.detect.spans import Kind
from native_host.errors import Fault, SidekeepError
from native_host.guards.exposure import SiteExposure, site_of
from native_host.language import say
from native_host.privacy.spelling import plain
from native_host.vault.store import Table, Vault

_TERM_LENGTHS = range(2, 201)
_MOST_TERMS = 10_000
# Own terms are a kind of record of their own, so that a locked vault can tell whether it holds any.
_OWN_TERMS, _OTHERS = "own-terms", "privacy"


class SiteConsent(Struct, frozen=True, forbid_unknown_fields=True):
    """Values from this site go to this provider as markers, without a question."""

    site: str
    provider: str
    """The provider's id."""


class PrivacyChoices(Struct, frozen=True):
    hide: list[str] = []
    """Own terms, hidden everywhere."""
    never_hide: list[str] = []
    """Terms that stay readable, unless they are found as a credential."""
    exposure_on: dict[str, SiteExposure] = {}
    """By host name without `www.`. It wins over a page's signs."""
    consents: list[SiteConsent] = []
    """The answers of "always for this site"."""


def load_choices(vault: Vault) -> PrivacyChoices:
    if vault.state() == "missing":
        return PrivacyChoices()
    try:
        stored = {name: _table(vault, name).get(name) for name in PrivacyChoices.__struct_fields__}
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_DAMAGED:
            raise
        raise SidekeepError(
            error.kind, say("Your privacy choices are damaged. Enter them again in the options.")
        ) from None
    return msgspec.convert({name: value for name, value in stored.items() if value}, PrivacyChoices)


def choices_for_redacting(vault: Vault) -> PrivacyChoices:
    """A locked vault is in the way only if it holds own terms: without the rest, a lone text hides no less."""
    if vault.holds(_OWN_TERMS):
        return load_choices(vault)
    try:
        return load_choices(vault) if vault.holds(_OTHERS) else PrivacyChoices()
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_LOCKED:
            raise
        return PrivacyChoices()


def replace_choices(vault: Vault, **lists: Any) -> PrivacyChoices:
    """It reads nothing first, so it also mends a damaged list."""
    checks: dict[str, Callable[[Any], object]] = {
        "hide": _terms,
        "never_hide": _harmless_terms,
        "exposure_on": lambda chosen: {_site(name): exposure for name, exposure in chosen.items()},
        "consents": lambda consents: list(dict.fromkeys(consents)),
    }
    checked = {name: checks[name](value) for name, value in lists.items()}
    with vault.transaction():
        for name, value in checked.items():
            if value:
                _table(vault, name).put(name, value)
            else:
                _table(vault, name).delete(name)
    return load_choices(vault)


def add_term(vault: Vault, term: str, hide: bool) -> PrivacyChoices:
    with vault.transaction():
        now = load_choices(vault)
        lists = {
            name: [each for each in terms if plain(each) != plain(term)]
            for name, terms in (("hide", now.hide), ("never_hide", now.never_hide))
        }
        lists["hide" if hide else "never_hide"] += _terms([term]) or _bad_length()
        return replace_choices(vault, **lists)


def choose_exposure(vault: Vault, site: str, exposure: SiteExposure | None) -> PrivacyChoices:
    with vault.transaction():
        chosen = {**load_choices(vault).exposure_on, _site(site): exposure}
        return replace_choices(vault, exposure_on={name: each for name, each in chosen.items() if each})


def add_consents(vault: Vault, sites: Iterable[str], provider: str) -> None:
    with vault.transaction():
        given = load_choices(vault).consents
        replace_choices(vault, consents=[*given, *(SiteConsent(site, provider) for site in sites)])


def _table(vault: Vault, name: str) -> Table[object]:
    return vault.table(_OWN_TERMS if name == "hide" else _OTHERS, object)


def _terms(terms: list[str]) -> list[str]:
    if len(terms) > _MOST_TERMS:
        raise SidekeepError(Fault.TOO_LARGE, say("A list takes {limit:,} terms. Remove some.", limit=_MOST_TERMS))
    kept = {plain(term): " ".join(term.split()) for term in terms if term.strip()}
    usable = all(len(key.strip("-_+ ")) in _TERM_LENGTHS for key in kept)
    return list(kept.values()) if usable else _bad_length()


def _bad_length() -> list[str]:
    raise SidekeepError(Fault.BAD_INPUT, say("A term has 2 to 200 characters. Nothing was changed."))


def _harmless_terms(terms: list[str]) -> list[str]:
    from native_host.detect.values import find_values

    terms = _terms(terms)
    if any(span.kind is Kind.SECRET for span in find_values("\n\n".join(terms), "public")):
        raise SidekeepError(Fault.REFUSED, say("A credential is always hidden. Reveal it in one conversation instead."))
    return terms


def _site(name: str) -> str:
    if site := site_of(name.strip() if "://" in name else f"https://{name.strip()}"):
        return site
    raise SidekeepError(Fault.BAD_INPUT, say("That is not a site. Give a host name, such as example.org."))
