"""The rewriting prompts on offer: ours, and the user's own, sealed in the vault."""

import secrets
from contextlib import suppress

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.protocol.methods.improve import Prompt
from native_host.vault.store import Vault

NAME_LIMIT = 60
TEXT_LIMIT = 4000
COUNT_LIMIT = 200

_BUILT_IN = [
    (
        "rewrite",
        later("Rewrite"),
        "Rewrite this text so that it is clear and reads well. Keep its meaning and language.",
    ),
    ("shorten", later("Shorten"), "Shorten this text to about half its length. Keep every fact that matters."),
    ("correct", later("Correct"), "Correct the spelling, grammar and punctuation of this text. Change nothing else."),
    (
        "formal",
        later("More formal"),
        "Rewrite this text in a formal, professional tone. Keep its meaning and language.",
    ),
    ("friendly", later("Friendlier"), "Rewrite this text in a warm, friendly tone. Keep its meaning and language."),
    ("direct", later("More direct"), "Rewrite this text in a direct, confident tone. Keep its meaning and language."),
    ("translate", later("Translate to English"), "Translate this text into English. Keep its tone and layout."),
]


def _built_in() -> list[Prompt]:
    return [Prompt(id, say(name), text, saved=False) for id, name, text in _BUILT_IN]


class _Saved(Struct):
    name: str
    text: str


class SavedPrompts:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._table = vault.table("prompt", _Saved)

    def on_offer(self) -> list[Prompt]:
        """Only ours while the vault cannot be opened."""
        with suppress(SidekeepError):
            self._vault.ensure_open()
        return [*_built_in(), *(self._own() if self._vault.state() == "open" else [])]

    def save(self, name: str, text: str, id: str | None) -> Prompt:
        name, text = " ".join(name.split()), text.strip()
        if not name or not text:
            raise SidekeepError(Fault.BAD_INPUT, say("A prompt needs a name and an instruction."))
        if len(name) > NAME_LIMIT or len(text) > TEXT_LIMIT:
            raise SidekeepError(
                Fault.TOO_LARGE,
                say(
                    "A prompt's name may have {name} characters, and its instruction {text:,}. Shorten it.",
                    name=NAME_LIMIT,
                    text=TEXT_LIMIT,
                ),
            )
        with self._vault.transaction():
            own = self._own()
            others = [each for each in own if each.id != id]
            if id is not None and len(others) == len(own):
                raise SidekeepError(Fault.NOT_FOUND, say("That saved prompt is no longer there. Save it as a new one."))
            if any(each.name.casefold() == name.casefold() for each in (*_built_in(), *others)):
                raise SidekeepError(Fault.BAD_INPUT, say("A prompt of that name exists. Choose another name."))
            if len(others) >= COUNT_LIMIT:
                raise SidekeepError(
                    Fault.TOO_LARGE, say("You can save {limit} prompts. Delete one first.", limit=COUNT_LIMIT)
                )
            id = id or secrets.token_hex(8)
            self._table.put(id, _Saved(name, text))
        return Prompt(id, name, text, saved=True)

    def remove(self, id: str) -> None:
        """Twice is no fault: another browser may have been first."""
        if any(each.id == id for each in _built_in()):
            raise SidekeepError(Fault.REFUSED, say("A built-in prompt cannot be deleted."))
        self._table.delete(id)

    def _own(self) -> list[Prompt]:
        own = (Prompt(id, each.name, each.text, saved=True) for id, each in self._table.items())
        return sorted(own, key=lambda each: each.name.casefold())
