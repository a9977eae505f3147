"""The agent's tools. Each class is one verb: its docstring and fields are what the model is told."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.privacy.transcript import Tool

Ref = Annotated[str, Meta(min_length=1, max_length=100)]
Words = Annotated[str, Meta(min_length=1, max_length=4000)]
Value = Annotated[str, Meta(max_length=50_000)]
Url = Annotated[str, Meta(min_length=1, max_length=8000)]
Part = Annotated[int, Meta(ge=1)]
Cell = str | int | float | bool | None


class Verb(Struct, frozen=True, forbid_unknown_fields=True):
    name: ClassVar[str]


class Read(Verb, frozen=True):
    """Reads the current page: its text, or the controls that you can act on. A long page comes in parts.
    Give `frame` to read a frame that was left out."""

    name = "read"
    what: Literal["text", "controls"] = "text"
    part: Part = 1
    frame: str = ""


class ReadSelection(Verb, frozen=True):
    """Reads the text that the user has selected."""

    name = "read_selection"


class ReadTab(Verb, frozen=True):
    """Reads the text of another tab."""

    name = "read_tab"
    tab: int
    part: Part = 1


class Find(Verb, frozen=True):
    """Finds controls anywhere on the page by words of their role, name or value."""

    name = "find"
    query: Words


class ListTabs(Verb, frozen=True):
    """Lists the open tabs."""

    name = "list_tabs"


class OpenTab(Verb, frozen=True):
    """Opens an address in a new tab."""

    name = "open_tab"
    url: Url


class SwitchTab(Verb, frozen=True):
    """Goes on in another of your tabs."""

    name = "switch_tab"
    tab: int


class CloseTab(Verb, frozen=True):
    """Closes one of your tabs."""

    name = "close_tab"
    tab: int


class Navigate(Verb, frozen=True):
    """Loads an address in the current tab."""

    name = "navigate"
    url: Url


class Click(Verb, frozen=True):
    """Clicks a control."""

    name = "click"
    ref: Ref


class Fill(Verb, frozen=True):
    """Replaces the text of a field."""

    name = "fill"
    ref: Ref
    text: Value


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    ref: Ref
    value: Value | bool | int | float


class FillForm(Verb, frozen=True):
    """Fills several fields, without submitting. A value is text, an option's label, or true or false for a box."""

    name = "fill_form"
    fields: Annotated[list[Entry], Meta(min_length=1, max_length=100)]


class Select(Verb, frozen=True):
    """Chooses an option of a list by its label."""

    name = "select"
    ref: Ref
    option: Value


class Check(Verb, frozen=True):
    """Ticks or clears a checkbox, radio button or switch."""

    name = "check"
    ref: Ref
    checked: bool = True


class Press(Verb, frozen=True):
    """Presses a key, such as Enter, Tab, Escape or ArrowDown, in a control or else where the focus is."""

    name = "press"
    key: Annotated[str, Meta(min_length=1, max_length=40)]
    ref: str = ""


class Scroll(Verb, frozen=True):
    """Scrolls the page, or a control."""

    name = "scroll"
    to: Literal["up", "down", "top", "bottom", "into_view"] = "down"
    ref: str = ""


class Wait(Verb, frozen=True):
    """Waits a moment for the page to change."""

    name = "wait"


class Extract(Verb, frozen=True):
    """Hands the user a table of data that you have read. Rows with the same columns join the earlier ones."""

    name = "extract"
    columns: Annotated[list[str], Meta(min_length=1, max_length=100)]
    rows: Annotated[list[list[Cell]], Meta(max_length=10_000)]


class Screenshot(Verb, frozen=True):
    """Shows you the page. Use it only when text and controls are not enough."""

    name = "screenshot"


class Recall(Verb, frozen=True):
    """Looks up what the user has told Sidekeep about themselves."""

    name = "recall"
    query: Words


class AskUser(Verb, frozen=True):
    """Asks the user for something that you cannot find out."""

    name = "ask_user"
    question: Words


class Done(Verb, frozen=True):
    """Ends the task with your answer, or with why it cannot be done."""

    name = "done"
    answer: Value


VERBS: dict[str, type[Verb]] = {
    verb.name: verb
    for verb in (
        Read, ReadSelection, ReadTab, Find, ListTabs, OpenTab, SwitchTab, CloseTab, Navigate, Click, Fill, FillForm,
        Select, Check, Press, Scroll, Wait, Extract, Screenshot, Recall, AskUser, Done,
    )
}  # fmt: skip
# Providers differ in which keywords they take, and llama.cpp turns each bound into a long grammar.
_KEYWORDS = ("type", "enum", "required")


_BY_DESCRIPTION = " `ref` may also be a few words that describe it, with no need to read the controls first."
_DESCRIBED: dict[type[Verb], str] = dict.fromkeys((Click, Fill, Select, Check), _BY_DESCRIPTION)
_DESCRIBED[Find] = " A description in your own words works too."


def tools(images: bool, descriptions: bool = False) -> list[Tool]:
    """`descriptions` says that a decision model is there to tell which control is meant."""
    more = _DESCRIBED if descriptions else {}
    offered = [verb for verb in VERBS.values() if images or verb is not Screenshot]
    schemas, named = msgspec.json.schema_components(offered, ref_template="{name}")
    return [
        Tool(verb.name, " ".join((verb.__doc__ or "").split()) + more.get(verb, ""), _plain(schema, named))
        for verb, schema in zip(offered, schemas, strict=True)
    ]


def parse(name: str, arguments: str) -> Verb:
    """What is raised tells the model what was wrong. It repeats none of the arguments, whose values are restored."""
    if name not in VERBS:
        raise SidekeepError(
            Fault.BAD_INPUT, say("There is no such tool, so nothing was done. Use one of those on offer.")
        )
    try:
        return msgspec.json.decode(arguments, type=VERBS[name], strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        fields = [each.name + "?" * (not each.required) for each in msgspec.structs.fields(VERBS[name])]
        remedy = say("Call it again as {form}.", form=f"{name}({', '.join(fields)})")
        raise SidekeepError(Fault.BAD_INPUT, " ".join((_without_values(str(error)), remedy))) from None


def _without_values(problem: str) -> str:
    if "unknown field" in problem:
        return say("It has an unknown argument.")
    if problem.startswith(("Expected `", "Object missing")):
        return f"{problem}."
    if problem.startswith("Invalid enum"):
        return say("An argument has a value that is not on offer.")
    return say("It is not valid.")


def _plain(schema: dict[str, Any], named: dict[str, Any]) -> dict[str, Any]:
    """The schema without references and unions, and with the keywords that every provider takes."""
    schema = named[schema["$ref"]] if "$ref" in schema else schema
    plain = {"type": "string"} | {key: schema[key] for key in _KEYWORDS if schema.get(key)}
    if "items" in schema:
        return plain | {"items": _plain(schema["items"], named)}
    if "properties" in schema:
        return plain | {"properties": {name: _plain(each, named) for name, each in schema["properties"].items()}}
    return plain
