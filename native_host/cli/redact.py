"""sidekeep redact: a text as a cloud model would get it."""

import json
from argparse import ArgumentParser, Namespace
from typing import get_args

import msgspec

from native_host.cli.asking import open_vault
from native_host.cli.reading import add_document, read_document, write_text
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Exposure
from native_host.privacy.choices import PrivacyChoices, choices_for_redacting
from native_host.privacy.known import Rules
from native_host.privacy.redaction import redact_alone
from native_host.vault.home import data_home
from native_host.vault.store import Vault


def arguments(parser: ArgumentParser) -> None:
    add_document(parser)
    parser.add_argument(
        "--exposure", choices=get_args(Exposure), default="private", help="what kind of text it is (default: private)"
    )
    parser.add_argument("--json", action="store_true", help="print {text, spans}; offsets count characters as read")
    parser.epilog = "Exit status: 0 when done, 2 when the input or your own terms cannot be read."


def run(args: Namespace) -> int:
    text, spans = redact_alone(read_document(args.file).text, args.exposure, Rules(_choices()))
    write_text(json.dumps({"text": text, "spans": msgspec.to_builtins(spans)}) + "\n" if args.json else text)
    return 0


def _choices() -> PrivacyChoices:
    vault = Vault(data_home())
    try:
        return choices_for_redacting(vault)
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_LOCKED:
            raise
    open_vault(vault, "Your own terms are")
    return choices_for_redacting(vault)
