"""Rewriting: the prompts on offer, and write-assist in a page."""

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params


class Prompt(Struct):
    id: str
    name: str
    text: str
    saved: bool
    """The user's own, and not built in."""


class Prompts(Struct):
    prompts: list[Prompt]


class PromptSave(Params):
    name: str
    text: str
    id: str | None = None
    """The saved prompt to replace."""


class PromptRef(Params):
    id: str


METHODS = [
    Method("improve.prompts", Empty, Prompts, "The built-in prompts, then the user's."),
    Method("improve.save", PromptSave, Prompt, "Saves a prompt of the user's."),
    Method("improve.remove", PromptRef, Empty, "Deletes a saved prompt."),
]
