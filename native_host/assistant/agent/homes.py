"""Where each hidden value came from."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from msgspec.structs import replace

from native_host.detect.spans import Kind
from native_host.privacy.arguments import change_arguments
from native_host.privacy.markers import LITERAL, MARKER_SHAPE, Markers, marker_in

_MAY_HOLD_PERCENT = tuple(f"[{word}_" for word in (Kind.SECRET.name, Kind.TERM.name, LITERAL))


class Homes:
    def __init__(self, markers: Markers) -> None:
        self._markers = markers
        self._texts: dict[str, set[str]] = {}

    def note(self, text: str, sources: Collection[str]) -> None:
        """The model is given this text, from these origins or other sources of `guards.flow`."""
        self._texts.setdefault(text, set()).update(sources)

    def values_in(self, arguments: str) -> list[str]:
        """The values of the markers in a call's JSON, read just as `restore_arguments` reads it."""
        markers: dict[str, None] = {}

        def collect(_: str, text: str) -> str:
            markers.update(dict.fromkeys(map(marker_in, MARKER_SHAPE.finditer(text))))
            return text

        change_arguments(arguments, collect)
        return [self._markers.values[marker] for marker in markers if marker in self._markers.values]

    def of(self, value: str) -> frozenset[str]:
        return frozenset(source for text, sources in self._texts.items() if value in text for source in sources)

    def to_type(self) -> Markers:
        """The markers, with each value that was met in an address as a person would type it."""
        values = {marker: _unescaped(marker, value) for marker, value in self._markers.values.items()}
        return replace(self._markers, values=values)

    def address(self, written: str) -> str:
        """The address with its values back. One in the query stays one value, whatever signs it holds."""

        def escaped(found: re.Match[str]) -> str:
            value = self._markers.values.get(marker := marker_in(found))
            return found[0] if value is None else quote(_unescaped(marker, value), safe="")

        path, mark, query = written.partition("?")
        return self._markers.restore(path) + mark + MARKER_SHAPE.sub(escaped, query)


def _unescaped(marker: str, value: str) -> str:
    try:
        return value if marker.startswith(_MAY_HOLD_PERCENT) else unquote(value, errors="strict")
    except UnicodeError:
        return value
