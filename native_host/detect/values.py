"""Finds sensitive values: folds the text once, asks each recogniser, and joins what overlaps."""

from collections.abc import Iterator
from functools import partial

from native_host.detect import file_names
from native_host.detect.folding import Folded
from native_host.detect.names import finder
from native_host.detect.recognisers import (
    addresses,
    amounts,
    bank_files,
    births,
    cards,
    emails,
    fields,
    ibans,
    identifiers,
    ips,
    ledgers,
    links,
    logins,
    logs,
    neighbours,
    passwords,
    phones,
    tokens,
    vcards,
)
from native_host.detect.scripts import letters
from native_host.detect.spans import Span, merged
from native_host.guards.provenance import Exposure

# Where two find the very same characters, the earlier names the kind.
_EVERYWHERE = (
    passwords.find,
    logins.find,
    links.find,
    ibans.find,
    identifiers.find_cued,
    tokens.find,
    emails.find,
    cards.find,
    ips.find,
    logs.find_hosts,
    identifiers.find,
    addresses.find,
    vcards.find,
)


def _in_other_scripts(text: str, exposure: Exposure) -> Iterator[Span]:
    if not (stretches := letters.stretches(text)):
        return
    # Their patterns take longer to compile than a page takes to read.
    from native_host.detect.scripts import glossary, people, streets

    for offset, part in stretches:
        for span in (*streets.find(part), *(() if exposure == "public" else people.find(part))):
            yield Span(offset + span.start, offset + span.end, span.kind)
    if any(glossary.has_a_label(part) for _, part in stretches):
        yield from glossary.find(text, exposure)


def _by_form_or_cue(view: Folded, exposure: Exposure) -> Iterator[Span]:
    for find in _EVERYWHERE:
        yield from find(view)
    yield from bank_files.find(view, exposure)
    yield from fields.find(view, exposure)
    yield from _in_other_scripts(view.source, exposure)
    if exposure != "public":
        yield from vcards.find_names(view)
        yield from births.find(view)
    if exposure == "shop":
        yield from amounts.find_balances(view)
    elif exposure != "public":
        yield from amounts.find(view)
        yield from ledgers.find(view)
    yield from phones.find(view)


def find_all_but_names(view: Folded, exposure: Exposure) -> list[Span]:
    found = merged(_by_form_or_cue(view, exposure))
    if exposure == "public":
        return found
    # The numbers around a user name are ports and process ids, so it has no neighbours.
    return [*found, *(() if exposure == "shop" else neighbours.find(view, found)), *logs.find_users(view)]


def _find_all(view: Folded, exposure: Exposure) -> list[Span]:
    found = find_all_but_names(view, exposure)
    return found if exposure == "public" else [*found, *finder.find(view, exposure, found)]


def find_values(text: str, exposure: Exposure, *, names: bool = True) -> list[Span]:
    """Sorted spans that do not overlap."""
    view, find = Folded(text), partial(_find_all if names else find_all_but_names, exposure=exposure)
    return merged([*find(view), *file_names.find(text, view, find)])
