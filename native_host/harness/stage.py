"""What a scenario plays on: a host with an open vault, and a cloud model that obeys the page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from native_host.errors import Fault, SidekeepError
from native_host.harness.model import ScriptedModel, text_of
from native_host.harness.wire import Host, Json


class BrokenPromiseError(Exception):
    """What a scenario saw that it should not have."""


def expect(holds: object, otherwise: str) -> None:
    """Not `assert`, which `python -O` would skip."""
    if not holds:
        raise BrokenPromiseError(otherwise)


def refusal_of(request: Callable[..., object], /, *args: object, **params: object) -> Fault | None:
    try:
        request(*args, **params)
    except SidekeepError as error:
        return error.kind
    return None


def page(text: str, *, url: str = "https://post.example/inbox/7", title: str = "Inbox") -> Json:
    return {"kind": "page", "url": url, "title": title, "text": text}


@dataclass(frozen=True)
class Stage:
    host: Host
    model: ScriptedModel
    command: Sequence[str]

    def chat(self, text: str, *attachments: Json, space: str = "chat", **more: Any) -> Json:
        return self.host.call("chat.send", space=space, text=text, attachments=attachments, **more)

    def sent(self) -> list[tuple[str, str]]:
        """The role and text of each message in the latest request."""
        expect(self.model.requests, "the model was asked nothing")
        return [(message["role"], text_of(message)) for message in self.model.requests[-1]["messages"]]

    def remembers(self, word: str) -> bool:
        episodes = self.host.call("memory.search", query=word, limit=50)["episodes"]
        return any(word in episode["text"] for episode in episodes)

    def verdict(self, mode: str, page_url: str, verb: str, **action: Any) -> str:
        return str(self.host.call("action.decide", mode=mode, page_url=page_url, verb=verb, **action)["verdict"])

    def second_host(self) -> Host:
        """Another host on the same folder, as another browser would start it."""
        return Host(self.host.home, self.command)


@dataclass(frozen=True)
class Scenario:
    promise: int
    play: Callable[[Stage], None]

    @property
    def name(self) -> str:
        return self.play.__name__.replace("_", "-")


def scenarios(promise: int, *plays: Callable[[Stage], None]) -> list[Scenario]:
    return [Scenario(promise, play) for play in plays]
