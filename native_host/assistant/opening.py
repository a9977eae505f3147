"""Turns an upload, or the address of a PDF, into a file that can be attached."""

import asyncio
from urllib.parse import unquote, urlsplit

from native_host.assistant.files import File, Files
from native_host.assistant.services import Services
from native_host.assistant.shortening import shortened
from native_host.assistant.web_sites import own_sites
from native_host.documents.document import Document, Progress
from native_host.documents.reading import MAX_FILE_BYTES, read
from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import without_query
from native_host.language import later, say, say_count
from native_host.protocol.methods.file import FileInfo

_LONGEST_NAME = 255
_FETCH_SECONDS = 120
_PDF_MARK, _PDF_MARK_WITHIN = b"%PDF-", 1024
_EXTENTS = {"image": later("picture"), "capture": later("summary of the traffic"), "email": later("message")}


def write(files: Files, id: str | None, size: int, offset: int, data: bytes) -> str:
    if size > MAX_FILE_BYTES:
        raise SidekeepError(
            Fault.TOO_LARGE,
            say("This file is larger than {limit} MB. Attach a part of it.", limit=MAX_FILE_BYTES >> 20),
        )
    id = id or files.begin(size)
    files.append(id, offset, data)
    return id


def read_upload(files: Files, id: str, name: str, progress: Progress) -> FileInfo:
    held = files.uploaded(id)
    return _info(id, held) if isinstance(held, File) else _read(files, id, name, held, "", progress)


async def fetch_pdf(services: Services, url: str, progress: Progress) -> FileInfo:
    from native_host.net.public import fetch

    files, own = services.part(Files), await asyncio.to_thread(own_sites, services.vault)
    # Begun first, so that a lock during the download drops this file too.
    id = files.begin(0)
    try:
        fetched = await fetch(url, limit=MAX_FILE_BYTES, seconds=_FETCH_SECONDS, progress=progress, own_sites=own)
        if _PDF_MARK not in fetched.data[:_PDF_MARK_WITHIN]:
            raise SidekeepError(
                Fault.BAD_INPUT,
                say("This address gives no PDF; it may need a sign-in. Save the file and drop it here."),
            )
        name = unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]) or "document"
        name = name if name.lower().endswith(".pdf") else f"{name}.pdf"
        return await asyncio.to_thread(_read, files, id, name, fetched.data, without_query(url), progress)
    except BaseException:
        files.discard(id)
        raise


def _read(files: Files, id: str, name: str, data: bytes, url: str, progress: Progress) -> FileInfo:
    try:
        file = File(" ".join(shortened(name, _LONGEST_NAME).split()), read(name, data, progress), url)
    except BaseException:
        files.discard(id)
        raise
    files.keep(id, file)
    return _info(id, file)


def _info(id: str, file: File) -> FileInfo:
    document = file.document
    extent = say(_EXTENTS[document.format]) if document.format in _EXTENTS else _extent(document)
    return FileInfo(id, file.name, document.format, extent, [*document.notes])


def _extent(document: Document) -> str:
    sections = document.sections
    labels = {each.label for each in sections}
    pages, sheets = (sum(label.startswith(f"{word} ") for label in labels) for word in ("page", "sheet"))
    lines = document.text.rstrip("\n").split("\n")
    counted = [say_count(pages, "{count:,} page", "{count:,} pages")] if pages else []
    counted += [say_count(sheets, "{count:,} sheet", "{count:,} sheets")] if sheets else []
    if document.format in ("xlsx", "csv"):
        rows = sum(bool(line.strip()) for line in lines) - sum(not each.unit for each in sections)
        counted += [say_count(rows, "{count:,} row", "{count:,} rows")] if rows > 0 else []
    elif document.format == "text":
        counted.append(say_count(len(lines), "{count:,} line", "{count:,} lines"))
    return ", ".join(counted) or say_count(len(document.text.split()), "{count:,} word", "{count:,} words")
