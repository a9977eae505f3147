"""Which reader a file gets: by its signature where it has one, and by its name otherwise."""

import re
from pathlib import PurePath
from typing import Literal

from native_host.language import later

Reader = Literal["pdf", "office", "picture", "capture", "foreign", "table", "webpage", "mail", "plain"]

AN_ARCHIVE = later("{name} is an archive. Unpack it first.")
FOREIGN = {
    rb"\{\\rtf\d": later("{name} is in Rich Text Format. Save it as .docx or PDF and try again."),
    rb"\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ\0|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": AN_ARCHIVE,
    rb"\0\0\0.ftyp(?:hei[cx]|mif1)": later("{name} is a HEIC photo. Export it as JPEG and try again."),
}
_SIGNATURES: dict[Reader, bytes] = {
    # Some servers put a few stray bytes before a PDF.
    "pdf": rb"(?:\xef\xbb\xbf)?\s*%PDF-\d|.{0,1024}%PDF-\d\.\d\s+%[\x80-\xff]{4}",
    "office": rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|\0\0\0.ftypavif",
    "capture": rb"\xa1\xb2(?:\xc3\xd4|<M)|(?:\xd4\xc3|M<)\xb2\xa1|\n\r\r\n....(?:\x1a\+<M|M<\+\x1a)",
    "foreign": b"|".join(FOREIGN),
}
_SUFFIXES: dict[Reader, tuple[str, ...]] = {
    "table": (".csv", ".tsv", ".tab"),
    "webpage": (".html", ".htm", ".xhtml"),
    "mail": (".eml", ".mht", ".mhtml"),
}
# Banks and shops export web pages under the names of office files.
_NOT_FOR_TEXT = (".xls", ".xlsx", ".doc", ".docx", "")
_A_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|table|meta)\b", re.IGNORECASE)


def reader_by_signature(data: bytes) -> Reader | None:
    return next((reader for reader, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), None)


def reader_for(name: str, data: bytes) -> Reader:
    if reader := reader_by_signature(data):
        return reader
    suffix = PurePath(name).suffix.lower()
    if suffix == ".pdf":
        return "pdf"
    if suffix in _NOT_FOR_TEXT and _A_WEB_PAGE.match(data):
        return "webpage"
    return next((reader for reader, suffixes in _SUFFIXES.items() if suffix in suffixes), "plain")
