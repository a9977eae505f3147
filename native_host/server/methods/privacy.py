"""The `privacy.*` methods."""

from msgspec import UNSET
from msgspec.structs import asdict

from native_host.privacy import choices
from native_host.privacy.choices import PrivacyChoices
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import privacy as wire
from native_host.server.call import Call


def get(call: Call, _: Empty) -> PrivacyChoices:
    return choices.load_choices(call.services.vault)


def set_(call: Call, params: wire.PrivacyChange) -> PrivacyChoices:
    given = {name: value for name, value in asdict(params).items() if value is not UNSET}
    return choices.replace_choices(call.services.vault, **given)


def add_term(call: Call, params: wire.TermAdd) -> PrivacyChoices:
    return choices.add_term(call.services.vault, params.term, params.hide)


def set_exposure(call: Call, params: wire.SiteExposureChange) -> PrivacyChoices:
    return choices.choose_exposure(call.services.vault, params.site, params.exposure)


def hidden(call: Call, params: wire.HiddenList) -> wire.HiddenValues:
    from native_host.assistant.revealing import hidden_in

    return hidden_in(call.services, params.conversation, params.offset)
