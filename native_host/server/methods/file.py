"""The `file.*` methods."""

from native_host.assistant import opening
from native_host.assistant.files import Files
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.file import FileFetch, FileInfo, FileRead, FileRef, FileWrite
from native_host.server.call import Call


def write(call: Call, params: FileWrite) -> FileRef:
    return FileRef(opening.write(call.services.part(Files), params.file, params.size, params.offset, params.data))


def read(call: Call, params: FileRead) -> FileInfo:
    return opening.read_upload(call.services.part(Files), params.file, params.name, call.progress)


async def fetch(call: Call, params: FileFetch) -> FileInfo:
    return await opening.fetch_pdf(call.services, params.url, call.progress)


def discard(call: Call, params: FileRef) -> Empty:
    call.services.part(Files).discard(params.file)
    return Empty()
