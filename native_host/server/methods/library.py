"""The `library.*` methods."""

import shutil
import sysconfig

from native_host.assistant import intake
from native_host.assistant.trail import Trail
from native_host.documents.library import contents
from native_host.documents.library.library import Library
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.library import (
    Collection,
    CollectionChange,
    CollectionCreate,
    CollectionRef,
    Collections,
    ItemRef,
    ItemText,
    LibraryAdd,
    LibraryItem,
    LibraryItems,
    LibraryPassage,
    LibraryPassages,
    LibrarySearch,
    McpServer,
)
from native_host.retrieval.extras import install_command
from native_host.server.call import Call


def list_(call: Call, _: Empty) -> Collections:
    return Collections([Collection(*each) for each in _library(call).collections()])


def create(call: Call, params: CollectionCreate) -> Collection:
    return Collection(*_library(call).create(params.name))


def change(call: Call, params: CollectionChange) -> Collection:
    return Collection(*_library(call).change(params.collection, params.name, params.shared, call.progress))


def delete(call: Call, params: CollectionRef) -> Empty:
    _library(call).delete(params.collection)
    return Empty()


def items(call: Call, params: CollectionRef) -> LibraryItems:
    return LibraryItems([_item(each) for each in _library(call).items(params.collection)])


def add(call: Call, params: LibraryAdd) -> LibraryItem:
    services, trail = call.services, Trail(call.services.vault, "library", temporary=False)
    sites = services.findings.rules().choices.exposure_on
    try:
        [taken] = intake.take_attachments([params.attachment], sites, services, trail)
    finally:
        trail.write()
    item = _library(call).add(
        params.collection,
        taken.outside,
        call.progress,
        reasons=taken.checked.reasons,
        address=params.attachment.url,
        replacing=params.replace,
    )
    return _item(item)


def get(call: Call, params: ItemRef) -> ItemText:
    return ItemText(_item(_library(call).item(params.item)), _library(call).text(params.item).text)


def remove(call: Call, params: ItemRef) -> Empty:
    _library(call).remove(params.item)
    return Empty()


def search(call: Call, params: LibrarySearch) -> LibraryPassages:
    found = _library(call).search(params.query, params.collections, params.limit)
    return LibraryPassages([LibraryPassage(each.item, each.title, each.url, each.place, each.text) for each in found])


def server(call: Call, _: Empty) -> McpServer:
    command = shutil.which("sidekeep", path=sysconfig.get_path("scripts")) or shutil.which("sidekeep") or "sidekeep"
    # Clients pass on few variables, so the data folder is named.
    return McpServer(command, ["mcp"], {"SIDEKEEP_HOME": str(call.services.vault.home)}, install_command("mcp"))


def _library(call: Call) -> Library:
    return call.services.part(Library)


def _item(item: contents.Item) -> LibraryItem:
    return LibraryItem(item.id, item.kind, item.title, item.url, item.words, item.updated)
