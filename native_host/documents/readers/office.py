"""The two containers of office files: ZIP, and the compound file of older or encrypted ones."""

from io import BytesIO
from zipfile import ZipFile

from native_host.documents.document import Document
from native_host.documents.readers import word, workbook
from native_host.documents.readers.formats import AN_ARCHIVE
from native_host.documents.readers.limits import MAX_UNPACKED_MEGABYTES
from native_host.documents.readers.source import Source
from native_host.language import later

_OTHER_KIND = later(
    "{name} is an office file of a kind that is not read. Save it as PDF, .docx or .xlsx and try again."
)


def read(source: Source) -> Document:
    return _read_zip(source) if source.data.startswith(b"PK") else _read_compound(source)


def _read_zip(source: Source) -> Document:
    archive = ZipFile(BytesIO(source.data))
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise source.encrypted()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
        raise source.too_large(
            later("{name} unpacks to more than {limit:,} MB. Split it and try again."), MAX_UNPACKED_MEGABYTES
        )
    folders = {part.filename.partition("/")[0] for part in parts}
    if "word" in folders:
        return word.read(source, archive)
    if "xl" in folders or ("mimetype" in folders and archive.read("mimetype").endswith(b".spreadsheet")):
        return workbook.read(source, archive)
    raise source.refusal(_OTHER_KIND if folders & {"mimetype", "ppt", "Index"} else AN_ARCHIVE)


def _read_compound(source: Source) -> Document:
    def has(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in source.data

    if has("EncryptedPackage"):
        raise source.encrypted()
    if has("__properties_version1.0"):
        raise source.refusal(later("{name} is an Outlook message. Save it as .eml and try again."))
    if has("WordDocument"):
        raise source.refusal(later("{name} is in Word's old format. Save it as .docx and try again."))
    if has("Workbook") or has("Book"):
        return workbook.read(source, None)
    raise source.refusal(_OTHER_KIND) if has("Root Entry") else source.damaged()
