"""What a run did in the browser, in the terms of a recording. It lives no longer than the run."""

from typing import Literal

from native_host.protocol.methods.browser import Described
from native_host.protocol.methods.recipe import Recorded


class Trace:
    def __init__(self) -> None:
        self.events: list[Recorded] = []
        self.private: list[str] = []
        """The private values that the run restored, which a recipe must not keep."""

    def note(self, did: Literal["navigate", "extract", "sensitive"], url: str = "") -> None:
        self.events.append(Recorded(did, url))

    def acted(self, verb: str, value: str, url: str, described: Described) -> None:
        if verb == "press" and (element := described.element) and value in ("Enter", " ", "Space"):
            is_pressed = element.role in ("button", "link") or element.submits
            verb = "click" if is_pressed else "enter" if value == "Enter" else ""
        for did in ("fill", "select", "click", "check", "enter"):
            if did == verb:
                self.events.append(Recorded(did, url, described.element, described.cues, value))
