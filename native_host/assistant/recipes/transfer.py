"""A recipe as a file: JSON that can be imported, and a procedure that a person can read."""

import json
import re
from typing import Literal

import msgspec
from msgspec.structs import replace

from native_host.assistant.answer.markdown import to_markdown
from native_host.assistant.recipes.scrubbing import masked
from native_host.assistant.recipes.wording import words_of
from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.protocol.answer import Node
from native_host.protocol.catalog import Params
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.recipes import Parameter, Recipe, RecipeStep

FORMAT = 1
MASKED = later("The address's query was left out.")


class _File(Params):
    sidekeep_recipe: int
    recipe: Recipe


def read(data: bytes) -> Recipe:
    """Its shape only: the rules are checked when it is stored."""
    try:
        document = json.loads(data)
        version = document.get("sidekeep_recipe") if isinstance(document, dict) else None
        if version is None:
            raise SidekeepError(
                Fault.BAD_INPUT, say("That file is not a recipe. Pick a JSON file that Sidekeep exported.")
            )
        if isinstance(version, int) and version != FORMAT:
            raise SidekeepError(
                Fault.BAD_INPUT, say("That recipe has a format that this version cannot read. Update Sidekeep.")
            )
        return msgspec.json.decode(msgspec.json.encode(document), type=_File).recipe
    except json.JSONDecodeError as error:
        message = say(
            "That file is not valid JSON (line {line}, column {column}). Pick a JSON file that Sidekeep exported.",
            line=error.lineno,
            column=error.colno,
        )
        raise SidekeepError(Fault.BAD_INPUT, message) from None
    except msgspec.ValidationError as error:
        raise SidekeepError(
            Fault.BAD_INPUT, say("That recipe is malformed: {cause}. Correct it.", cause=str(error)[:200])
        ) from None
    except (ValueError, RecursionError):
        raise SidekeepError(
            Fault.BAD_INPUT, say("That file is not JSON text in UTF-8. Pick a JSON file that Sidekeep exported.")
        ) from None


def export(recipe: Recipe, format: Literal["json", "markdown"], with_values: bool) -> Exported:
    recipe = recipe if with_values else without_values(recipe)
    name = "-".join(["recipe", *re.findall(r"\w+", recipe.name.lower())])[:60].strip("-")
    if format == "json":
        return Exported(f"{name}.json", msgspec.json.format(msgspec.json.encode(_File(FORMAT, recipe))).decode() + "\n")
    return Exported(f"{name}.md", to_markdown(_procedure(recipe)) + "\n")


def without_values(recipe: Recipe) -> Recipe:
    steps = [_masked(step) for step in recipe.steps]
    return Recipe(recipe.name, steps, [Parameter(each.name) for each in recipe.parameters])


def _masked(step: RecipeStep) -> RecipeStep:
    if not re.search("[?#]", step.url) or (url := masked(step.url)) == step.url:
        return step
    return replace(step, url=url, note=say(MASKED) if step.do == "navigate" else step.note)


def _procedure(recipe: Recipe) -> list[Node]:
    blocks = [Node("h1", [_line(recipe.name)])]
    if recipe.parameters:
        needs = (f"{each.name}: {each.default}" if each.default else each.name for each in recipe.parameters)
        blocks += [Node("h2", [say("Parameters")]), Node("ul", [_item(each) for each in needs])]
    steps = (words_of(step) + f" ({step.note})" * bool(step.note and step.do != "human") for step in recipe.steps)
    return [*blocks, Node("h2", [say("Steps")]), Node("ol", [_item(each) for each in steps])]


def _item(text: str) -> Node:
    return Node("li", [Node("p", [_line(text)])])


def _line(text: str) -> str:
    return " ".join(text.split())
