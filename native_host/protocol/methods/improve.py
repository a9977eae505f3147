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


class Rewrite(Params):
    text: str
    """The field's text, or its selection."""
    instruction: str
    url: str
    """The address of the field's page. The model is not given it."""
    temporary: bool = False
    """In a private window: memory is not read, and nothing is logged."""


class Rewritten(Struct):
    text: str
    """Plain text, with its values restored."""
    model: str
    local: bool
    hidden: int
    """How many values went as markers."""
    warnings: list[str]
    """What the field's text was flagged for, in our words."""


METHODS = [
    Method("improve.prompts", Empty, Prompts, "The built-in prompts, then the user's."),
    Method("improve.save", PromptSave, Prompt, "Saves a prompt of the user's."),
    Method("improve.remove", PromptRef, Empty, "Deletes a saved prompt."),
    Method("improve.rewrite", Rewrite, Rewritten, "Rewrites a field's text. It may ask `consent.ask`."),
]
