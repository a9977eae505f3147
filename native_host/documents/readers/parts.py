"""The XML parts of an office file."""

from typing import TypeAlias
from zipfile import ZipFile

from lxml import etree

Element: TypeAlias = etree._Element


def part(archive: ZipFile, path: str) -> Element:
    """Empty if the file has no such part."""
    if path not in archive.NameToInfo:
        return etree.Element("missing")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(path), parser)


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form of the standard."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    pairs: list[tuple[str, str]] = [] if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def setting(element: Element | None, *path: str) -> str | None:
    return attribute(child(element, *path), "val")
