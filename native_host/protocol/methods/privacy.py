"""The user's standing choices about what is hidden, and the values that a conversation hides."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from native_host.guards.exposure import SiteExposure
from native_host.privacy.choices import PrivacyChoices, SiteConsent
from native_host.privacy.exchange import Chip
from native_host.protocol.catalog import Empty, Method, Params


class PrivacyChange(Params):
    """Each list that is given replaces the whole list."""

    hide: list[str] | UnsetType = UNSET
    """Own terms, of 2 to 200 characters each."""
    never_hide: list[str] | UnsetType = UNSET
    """Terms that stay readable. A credential is refused."""
    exposure_on: dict[str, SiteExposure] | UnsetType = UNSET
    """By host name or address."""
    consents: list[SiteConsent] | UnsetType = UNSET
    """To revoke one, send the list without it."""


class TermAdd(Params):
    term: str
    """A chip's `value`, or any text."""
    hide: bool = True
    """True adds an own term, false a never-hide term. Either takes it off the other list."""


class SiteExposureChange(Params):
    site: str
    """A host name or an address."""
    exposure: SiteExposure | None
    """Null leaves it to the page's signs again."""


class HiddenList(Params):
    conversation: str
    offset: Annotated[int, Meta(ge=0)] = 0
    """How many values to skip."""


class HiddenValues(Struct):
    chips: list[Chip]
    """Up to 100. Those that the last answer seems to have missed come first."""
    total: int


METHODS = [
    Method("privacy.get", Empty, PrivacyChoices, "The standing choices; none while there is no vault."),
    Method("privacy.set", PrivacyChange, PrivacyChoices, "Replaces some of the lists and returns them all."),
    Method("privacy.add_term", TermAdd, PrivacyChoices, "Hides a term, or never hides it, for good."),
    Method("privacy.set_exposure", SiteExposureChange, PrivacyChoices, "Chooses the exposure of one site."),
    Method("privacy.hidden", HiddenList, HiddenValues, "What a conversation hides, to pick from for Reveal and retry."),
]
